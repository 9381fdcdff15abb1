"""Each lab as a lecturer would write it without this package: a function for `interact`.

A recipe fits a stock model, and draws a new figure with the lab's panels and grids, but no key.
Its parameters are named after the lab's controls, and `point` is where row 0 has been dragged.
What a lab computes only at rest, its recipe computes once. A change of step solves nothing.
"""
