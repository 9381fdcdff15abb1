"""A feature space of three dimensions, seen from any side.

The projection is done here, on plain Axes: matplotlib's 3-D ones are too slow to turn by hand.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.text import Text

from .._validation import Array
from . import style
from .marks import line, marks, recycled

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array(
    [(a, b) for a in CORNERS for b in CORNERS if (b - a).sum() == abs(b - a).sum() == 2]
)


@dataclass(frozen=True, eq=False)
class Camera:
    """It scales each feature so that the points fill a cube, which keeps planes flat."""

    middle: Array
    half: Array
    rotation: Array  # its rows point right, up, and at the viewer

    @classmethod
    def on(cls, Phi: Array, turn: float, tilt: float) -> Self:
        """Turned about the third axis, and raised above the horizon, by angles in degrees."""
        low, high = Phi.min(axis=0), Phi.max(axis=0)
        (ca, cb), (sa, sb) = np.cos(np.radians([turn, tilt])), np.sin(np.radians([turn, tilt]))
        rotation = np.array([[ca, sa, 0], [-sa * sb, ca * sb, cb], [sa * cb, -ca * cb, sb]])
        return cls((low + high) / 2, np.where(high > low, 0.52 * (high - low), 1.0), rotation)

    def in_cube(self, Phi: Array) -> Array:
        return (Phi - self.middle) / self.half

    def screen(self, U: Array) -> Array:
        return U @ self.rotation[:2].T

    def edge_on(self, w: Array) -> float:
        """The turn from which, with no tilt, a plane of normal w looks like a line."""
        a, b, _ = w * self.half
        return (float(np.degrees(np.arctan2(b, a))) + 90) % 180 - 90


def space_axes(ax: Axes) -> None:
    ratio = ax.bbox.width / ax.bbox.height
    ax.set(xlim=(-1.75 * ratio, 1.75 * ratio), ylim=(-1.75, 1.75))
    style.dress(ax, title="feature space: drag to turn it")
    ax.set_axis_off()


def frame(ax: Axes, camera: Camera, names: tuple[str, ...]) -> list[Artist]:
    """The cube, with each feature's name on one of its edges."""
    ends = camera.screen(EDGES)
    drawn = [line(ax, *strokes(ends).T, color=style.PALE, linewidth=1.2, zorder=0, clip_on=False)]
    for axis, name in enumerate(names):
        if np.hypot(*camera.rotation[:2, axis]) < 0.25:
            continue  # seen end on
        middles = ends[EDGES[:, 0, axis] != EDGES[:, 1, axis]].mean(axis=1)
        x, y = middles[np.argmin(middles @ ([1, 0.01] if axis == 2 else [0.01, 1]))]
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": style.FONT, "zorder": 8}
        label = recycled(ax, Text, text=name, parse_math=False, clip_on=False, **look)
        label.set(position=(x - 0.13, y) if axis == 2 else (x, y - 0.15), rotation=90 * (axis == 2))
        drawn.append(label)
    return drawn


def strokes(curves: Array) -> Array:
    """Several curves of equal length as one, with a row of NaN after each."""
    gaps = np.full((len(curves), 1, curves.shape[2]), np.nan)
    return np.concatenate([curves, gaps], axis=1).reshape(-1, curves.shape[2])


def thread(ax: Axes, camera: Camera, Phi: Array, **look: Any) -> Artist:
    """A curve in the space, as far as it lies in the cube."""
    U = camera.in_cube(Phi)
    return line(ax, *camera.screen(np.where(abs(U) <= 1, U, np.nan)).T, **look)


def cloud(ax: Axes, camera: Camera, Phi: Array, y: Array, w: Array | None) -> list[Artist]:
    """The points, and the plane wᵀ(φ, 1) = 0, which veils those behind it."""
    U = camera.in_cube(Phi)
    if w is None:
        return marks(ax, camera.screen(U), y, None, 8)
    normal, offset = w[:3] * camera.half, w[:3] @ camera.middle + w[3]
    behind = (U @ normal + offset) * (camera.rotation[2] @ normal) < 0
    sheet = recycled(ax, Polygon, xy=((0, 0),), fc="#7fceb5", alpha=0.4, lw=0, zorder=2.2)
    outline = camera.screen(section(normal, offset))
    sheet.set_xy(outline if len(outline) else np.zeros((1, 2)))
    rim = np.vstack([outline, outline[:1]])
    drawn = [sheet, line(ax, *rim.T, color=style.ACCENT, lw=2.5, zorder=2.3, gid="plane")]
    for sign, (rows, zorder) in product((-1, 1), ((behind, 2), (~behind, 3))):
        look = style.EXTRAS["points"] | {"color": style.FILL[sign][0], "zorder": zorder}
        drawn.append(line(ax, *camera.screen(U[rows & (y == sign)]).T, gid="cloud", **look))
    return drawn


def section(normal: Array, offset: float) -> Array:
    """The corners, in order, of the polygon that a plane cuts from the cube."""
    a, b = (EDGES @ normal + offset).T
    cut = (a > 0) != (b > 0)
    if not cut.any():
        return np.empty((0, 3))
    share = (a[cut] / (a - b)[cut])[:, None]
    corners = EDGES[cut, 0] + share * (EDGES[cut, 1] - EDGES[cut, 0])
    flat = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1)
    return corners[np.argsort(np.arctan2(*flat.T))]
