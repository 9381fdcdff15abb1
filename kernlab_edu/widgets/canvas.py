"""The one widget with JavaScript: it shows pictures and reports the pointer, for any lab."""

from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    """Python sets `frame`, `tip` and `text`. The browser sets `pointer`, and sends three messages.

    "press" and "release" bracket a gesture; "rest" says that input has stopped. Moves travel as a
    trait because the browser then keeps only the latest while the kernel is busy.
    Python may answer a rest with "unfinished", to be sent another, after a `wait` in ms if given.
    """

    # As text, not as paths: anywidget watches paths, and would keep every canvas alive.
    _esm = (_HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (_HERE / "canvas.css").read_text(encoding="utf-8")

    frame = traitlets.Bytes().tag(sync=True)  # a JPEG while things move, a PNG at rest
    tip = traitlets.Unicode().tag(sync=True)  # about the point under the pointer
    text = traitlets.Unicode().tag(sync=True)  # what the picture shows, for a screen reader
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)

    def __repr__(self) -> str:
        return "Canvas()"  # the default holds a memory address, which nbval would compare
