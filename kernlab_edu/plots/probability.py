"""Class probabilities over the plane."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from .._validation import Array, InputError, check_array
from . import style
from .plane import FINE, contours_of, curves, open_plane, shade
from .similarity import column_key
from .uses import SHAPES

LEVELS, DEPTHS = (0.5, 0.7, 0.9, np.inf), (0.12, 0.24, 0.38)
COLOURS = (style.CLASS[-1], style.CLASS[1], *style.MANY[2:])


def probabilities(
    ax: Axes,
    X: ArrayLike,
    labels: ArrayLike,
    probability: Callable[[Array], Any],
    *,
    title: str = "",
    feature_names: Sequence[str] = (),
) -> None:
    """Draw points of two features, and shade each class where its probability passes ½, 0.7, 0.9.

    `probability` takes rows of points and returns a column per class, sorted, as `predict_proba`
    does. Lines part the likeliest classes. Labels that are words get a key.
    """
    X, _, _ = open_plane(ax, X, None, title, feature_names)
    if X.shape[1] != 2:
        raise InputError(f"Probabilities are drawn for two features, not {X.shape[1]}. Choose two.")
    if (labels := np.asarray(labels)).shape != (len(X),):
        raise InputError(f"labels has shape {labels.shape}, not ({len(X)},). Pass one per point.")
    xs, ys = np.linspace(*ax.get_xlim(), FINE), np.linspace(*ax.get_ylim(), FINE)
    grid, classes = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2), np.unique(labels)
    P = check_array("The probabilities", probability(grid))
    if P.shape != (len(grid), len(classes)):
        raise InputError(
            f"The probabilities have shape {P.shape}, not {(len(grid), len(classes))}. Return a "
            "row for each point, and a column for each class."
        )
    P = P.T.reshape(-1, FINE, FINE)
    keyed: list[Line2D] = []
    for c, name in enumerate(classes):
        colour, shape = COLOURS[c % len(COLOURS)], SHAPES[c % len(SHAPES)]
        shade(ax, contours_of(xs, ys, P[c]), LEVELS, to_rgba_array([colour] * len(DEPTHS), DEPTHS))
        lead = P[c] - np.delete(P, c, axis=0).max(axis=0, initial=0)
        ax.plot(*curves(contours_of(xs, ys, lead), 0).T, color=style.INK, lw=1.8, gid="border")
        keyed += ax.plot(*X[labels == name].T, shape, color=colour, ms=5, label=str(name), zorder=3)
    if labels.dtype.kind in "UO":
        column_key(ax, keyed)
