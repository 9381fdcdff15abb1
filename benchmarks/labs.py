"""The frames of each lab against its own recipe: `interact`, a stock model and a new figure.

Set KERNLAB_EDU_LABS to some names of `CASES`, separated by commas, to time only those.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

from kernlab_edu import widgets
from kernlab_edu._validation import check_choice
from kernlab_edu.datasets.dataset import Dataset
from kernlab_edu.widgets.base import Lab
from kernlab_edu.widgets.shift_world import Training

from .recipes import curves, kernels, margins
from .timing import Figure, interleaved

FRAMES = 6  # in a sweep


class Case(NamedTuple):
    """How to open a lab, its recipe, and the values that each control goes through."""

    open: Callable[[], Lab]
    recipe: Callable[..., None]
    sweeps: dict[str, list[Any]]
    target: float = 5


def log(first: float, last: float) -> list[float]:
    return np.geomspace(first, last, FRAMES).tolist()


def even(first: Any, last: Any) -> list[Any]:
    """Numbers; or tuples, between two tuples."""
    return [_frozen(value) for value in np.linspace(first, last, FRAMES).tolist()]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def whole(first: int, last: int) -> list[int]:
    return sorted(set(map(round, even(first, last))))


def opener(kind: type[Lab], data: Dataset, test: Dataset, **options: Any) -> Callable[[], Lab]:
    return partial(kind, *data, X_test=test.X, y_test=test.y, **options)


MOONS = (margins.MOONS, margins.MOONS_TEST)
WAVE = (curves.WAVE, curves.WAVE_TEST)
ACROSS, UP = even((-1.5, -1), (1.5, 1.2)), even((3, -1), (7, 3))  # drags: in a plane, on a curve
TANH = {"C": log(0.1, 100), "scale": even(0.5, 4)}

CASES = {
    "MarginLab": Case(
        partial(widgets.MarginLab, *margins.APART, handles=((-1, 1), (1, -1)), reveal=True),
        margins.margin,
        {
            "handles": even(((-1, 0.4), (1, -0.4)), ((-0.4, 1), (0.4, -1))),
            "point": even((1.5, 1.5), (0.1, 0.1)),
        },
    ),
    "LagrangeLab": Case(
        widgets.LagrangeLab,
        margins.lagrange,
        {"constraint": even(-3.5, 0.5), "trial": even((0, 0.2), (2, 0.2))},
    ),
    "LossLab": Case(
        opener(widgets.LossLab, margins.BLOBS, margins.BLOBS_TEST),
        margins.loss,
        {"C": log(1e-3, 100), "point": ACROSS},
    ),
    "SolverLab": Case(
        partial(widgets.SolverLab, *margins.MOONS, bandwidth=0.5, step=-1),
        margins.solver,
        {"C": log(0.1, 1e3), "bandwidth": log(0.05, 5), "step": whole(2, 200)},
    ),
    "TuningLab": Case(
        opener(widgets.TuningLab, *MOONS, bandwidth=0.5),
        margins.tuning,
        {"C": log(0.01, 1e4), "bandwidth": log(0.02, 50)},
    ),
    "L0SVDDLab": Case(
        partial(
            widgets.L0SVDDLab, margins.DISC, kernel="gaussian", mu0=0.05, gamma=0.3, bandwidth=8
        ),
        margins.l0,
        {"mu0": log(0.01, 0.15), "gamma": log(0.03, 3), "bandwidth": log(1, 50)},
    ),
    "KernelLab": Case(
        partial(widgets.KernelLab, *margins.BLOBS, bandwidth=2),
        kernels.kernel,
        {"bandwidth": log(0.05, 100), "point": ACROSS},
    ),
    "FeatureMapLab": Case(
        opener(widgets.FeatureMapLab, kernels.CIRCLES, kernels.CIRCLES_TEST),
        kernels.feature_map,
        {"turn": even(-170, 170), "tilt": even(-80, 80), "point": ACROSS},
    ),
    "GraphKernelLab": Case(
        widgets.GraphKernelLab, kernels.graph, {"bandwidth": log(0.01, 100), "node": whole(0, 33)}
    ),
    "MKLLab": Case(
        opener(widgets.MKLLab, *MOONS),
        kernels.mkl,
        {
            "C": log(0.1, 1e3),
            "d": even((0.01, 0.33, 0.33, 0.33), (0.91, 0.03, 0.03, 0.03)),
            "step": whole(0, 5),
        },
    ),
    "RegressionLab": Case(
        opener(widgets.RegressionLab, *WAVE, bandwidth=2),
        curves.regression,
        {"lam": log(1e-4, 100), "bandwidth": log(0.1, 100), "point": UP},
    ),
    "SVRLab": Case(
        opener(widgets.SVRLab, *WAVE, C=1, epsilon=0.3, bandwidth=2),
        curves.svr,
        {"C": log(0.01, 1e3), "epsilon": log(0.02, 1), "bandwidth": log(0.1, 100), "point": UP},
    ),
    "KreinLab": Case(
        opener(widgets.KreinLab, curves.SINC, curves.SINC_TEST, bandwidth=2, step=10),
        curves.krein,
        {"bandwidth": log(0.1, 20), "step": whole(1, 150), "point": even((-2, 0), (2, 1))},
    ),
    "NPSVMLab": Case(widgets.NPSVMLab, kernels.npsvm, TANH | {"offset": even(-4, -0.5)}),
    "NPSVMLab (Constraint)": Case(
        partial(widgets.NPSVMLab, method="constraint"),
        partial(kernels.npsvm, method="constraint"),
        TANH,
    ),
    "NPSVMLab (two SVC panels)": Case(widgets.NPSVMLab, kernels.two_svcs, TANH, target=1),
    "ShiftLab": Case(
        partial(widgets.ShiftLab, Training(*curves.SOURCE)),
        curves.shift,
        {
            "mean": even(0, 2.5),
            "deviation": even(0.1, 1),
            "gamma": even(0, 1),
            "bandwidth": log(0.01, 3),
        },
    ),
}


def change(lab: Any, control: str, value: Any) -> None:
    """Move a slider, or drag row 0 of the points or of the constraints."""
    if control == "point":
        lab.move_point(0, *(value if lab.X.shape[1] == 1 else [value]))
    elif control == "constraint":
        lab.set_constraint(0, lab.problem.B[0], value)
    else:
        setattr(lab, control, value)


def sweep(case: Case, control: str) -> np.ndarray:
    """Milliseconds at each value, the quicker of two passes: a row for the lab, one for the recipe.

    Both passes begin with a jump from the last value.
    """

    def draw(value: Any) -> None:
        case.recipe(**{control: value})
        plt.show()
        drawn.append(value)

    values, lab, drawn = case.sweeps[control], case.open(), []
    change(lab, control, values[-1])
    display(lab)
    slider = ipywidgets.SelectionSlider(options=[(str(v), v) for v in values], value=values[-1])
    ipywidgets.interact(draw, value=slider)
    rivals = {"lab": partial(change, lab, control), "usual": partial(setattr, slider, "value")}
    passes = [[list(interleaved(rivals, [v]).values()) for v in values] for _ in range(2)]
    lab.close()
    if drawn[-2 * len(values) :] != 2 * values:  # `interact` hides errors
        raise RuntimeError(f"{case.recipe} failed at some value of {control}.")
    return np.min(passes, axis=0).T


def figures_of(name: str) -> list[Figure]:
    """The control with the lowest mean ratio, and the frame that comes nearest to the recipe's."""
    case = CASES[name]
    times = {control: sweep(case, control) for control in case.sweeps}
    means = {control: ms.mean(axis=1) for control, ms in times.items()}
    gains = {control: theirs / ours for control, (ours, theirs) in means.items()}
    slowest, *others = sorted(gains, key=gains.__getitem__)
    mean = "{}: {:.0f} ms against {:.0f} ms".format(slowest, *means[slowest])
    mean += "".join(f"; {control} {gains[control]:.1f} ×" for control in others)
    frames = [(a / b, control, a, b) for control, ms in times.items() for a, b in ms.T]
    share, *which = max(frames)
    worst = "{}: {:.0f} ms against {:.0f} ms".format(*which)
    return [
        Figure(f"{name}, slowest control", gains[slowest], "× faster", mean, case.target),
        Figure(f"{name}, worst frame", share, "of the recipe's", worst, at_most=1),
    ]


def measure(names: Sequence[str] = ()) -> list[Figure]:
    asked = [name.strip() for name in os.environ.get("KERNLAB_EDU_LABS", "").split(",") if name]
    chosen = [check_choice("A lab", name, CASES) for name in names or asked or CASES]
    return [figure for name in chosen for figure in figures_of(name)]
