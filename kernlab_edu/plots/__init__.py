"""Plain matplotlib functions. Each draws on the Axes it is given, and changes no global style."""

from .balls import ball, level_set, outline
from .conditions import kkt_shape
from .paths import alpha_path, error_curves, radius_path
from .plane import points, svm
from .relaxed import relaxations
from .style import legend, subplots
from .uses import change_scores, images, regions, series

__all__ = [
    "alpha_path",
    "ball",
    "change_scores",
    "error_curves",
    "images",
    "kkt_shape",
    "legend",
    "level_set",
    "outline",
    "points",
    "radius_path",
    "regions",
    "relaxations",
    "series",
    "subplots",
    "svm",
]
