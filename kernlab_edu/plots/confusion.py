"""A classifier's errors, by kind."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._validation import InputError, check_points
from . import style
from .similarity import shades


def confusion(ax: Axes, counts: ArrayLike, classes: Sequence[Any], *, title: str = "") -> None:
    """Draw a confusion matrix, with a row per true class and a column per predicted one."""
    counts, names = check_points(counts, "counts"), list(map(str, classes))
    if counts.shape != (len(names),) * 2:
        raise InputError(f"counts has shape {counts.shape}. Pass a row and a column per class.")
    ax.imshow(shades(np.sqrt(abs(counts)), depth=0.5))
    for (i, j), count in np.ndenumerate(counts):
        ax.text(j, i, f"{count:g}", ha="center", va="center", size=style.FONT + 4, color=style.INK)
    ax.set_xticks(range(len(names)), names, parse_math=False)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    style.dress(ax, "predicted", "true", title)
