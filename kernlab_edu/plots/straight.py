"""Straight things on the plane: whole lines, strips between two of them, arrows and handles."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .._validation import Array
from .marks import line, recycled


def across(ax: Axes, normal: Array, level: float) -> Array:
    """Two points of the line normalᵀx = level, beyond the picture on either side."""
    corners, size = ax.viewLim.get_points(), np.hypot(*normal)
    middle, unit, reach = corners.mean(axis=0), normal / size, np.ptp(corners, axis=0).sum()
    foot = middle + np.clip(level / size - unit @ middle, -reach, reach) * unit
    return foot + np.outer([-reach, reach], [-unit[1], unit[0]])


def straight(ax: Axes, normal: Array, level: float, **look: Any) -> Artist:
    """The line normalᵀx = level."""
    return line(ax, *across(ax, normal, level).T, **look)


def strip(ax: Axes, normal: Array, low: float, high: float, **look: Any) -> Artist:
    """Fill low ≤ normalᵀx ≤ high. Either may be infinite."""
    patch = recycled(ax, Polygon, xy=((0, 0),), linewidth=0, zorder=0.5, **look)
    patch.set_xy(np.r_[across(ax, normal, low), across(ax, normal, high)[::-1]])
    return patch


def arrow(ax: Axes, start: Array, by: Array, **look: Any) -> Artist:
    """An arrow whose head keeps its size, unless the arrow is shorter than that."""
    end, size = start + by, np.hypot(*by)
    back = -by * min(0.035 * ax.viewLim.height / (size or 1.0), 0.6)
    side = np.array([-back[1], back[0]]) / 2
    xy = np.array([start, end, end + back + side, end, end + back - side])
    return line(ax, *xy.T, solid_joinstyle="round", solid_capstyle="round", **look)


def handles(ax: Axes, xy: Array, colour: str, shape: str = "o", size: float = 17) -> Artist:
    """Things to take hold of."""
    look: dict[str, Any] = {"mfc": "white", "mec": colour, "mew": 3, "ms": size, "zorder": 8}
    return line(ax, *np.atleast_2d(xy).T, linestyle="none", marker=shape, **look)
