"""SVMLab and SVDDLab on 2,000 points, against themselves on 200."""

import time
from functools import partial

from IPython.display import display

from kernlab_edu import datasets
from kernlab_edu.widgets import SVDDLab, SVMLab

from . import balls, frames
from .timing import Figure, interleaved


def svm(n: int) -> SVMLab:
    return SVMLab(*datasets.moons(n), bandwidth=frames.BANDWIDTH)


def svdd(n: int) -> SVDDLab:
    return SVDDLab(datasets.islands(n).X, mu=balls.MU * 200 / n, bandwidth=balls.BANDWIDTH)


def move(lab, name: str, value: float) -> None:
    """μ goes as 1/n, so that the same share of the points may stay outside."""
    frames.move(lab, name, value * 200 / len(lab.X) if name == "mu" else value)


def longest_waits(lab) -> tuple[float, float]:
    """The longest step at rest, in ms: while the path is computed, and while it is drawn."""
    waits = {True: 0.0, False: 0.0}
    while True:
        start, computing = time.perf_counter(), lab._slow.stale
        lab._rest()
        computing = computing and lab._slow.stale
        waits[computing] = max(waits[computing], 1000 * (time.perf_counter() - start))
        if not lab._settling.stale:
            return waits[True], waits[False]


def measure() -> list[Figure]:
    figures = []
    for make, sweeps in ((svm, frames.SWEEPS), (svdd, balls.SWEEPS)):
        for name, values in (sweeps | {"a point": frames.DRAG}).items():
            labs = {n: make(n) for n in (200, 2000)}
            display(*labs.values())
            ms = interleaved({n: partial(move, lab, name) for n, lab in labs.items()}, values)
            title = f"{type(labs[200]).__name__} at n = 2,000"
            ratio, detail = ms[2000] / ms[200], f"{ms[2000]:.0f} ms against {ms[200]:.0f} ms"
            figures.append(
                Figure(f"{title}, moving {name}", ratio, "× the time", detail, at_most=5)
            )
        (_, small), (computing, drawing) = map(longest_waits, labs.values())
        ratio, detail = computing / ms[200], f"{computing:.0f} ms"
        figures += [
            Figure(f"{title}, longest slice of the path", ratio, "× a frame", detail, at_most=5),
            Figure(f"{title}, longest step of drawing", drawing, "ms", f"{small:.0f} ms at 200"),
        ]
    return figures
