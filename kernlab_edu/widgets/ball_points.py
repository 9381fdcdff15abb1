"""The points of a one-class lab: targets, and perhaps some negative examples."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from .._validation import check_points, check_targets
from ..datasets.dataset import Dataset
from ..datasets.one_class import SAMPLERS, Sample
from .points import HELD_OUT, Points, own_points

UNLABELLED = {name: name for name in SAMPLERS} | {
    "disc": "disc and outliers",
    "surrounded": "disc, outliers all around",
    "iris": "iris (real)",
    "breast_cancer": "breast cancer (real)",
    "empty": "empty board",
}
MENU = {"negatives": "cloud and negatives"} | UNLABELLED


def ball_points(
    X: Any,
    y: ArrayLike | None = None,
    X_test: ArrayLike | None = None,
    y_test: ArrayLike | None = None,
    feature_names: Sequence[str] | None = None,
) -> Points:
    """Check a user's arrays. All points are targets, unless y marks some with −1."""
    density = X.name if isinstance(X, Sample) and X.feature_names == ("x₁", "x₂") else None
    if isinstance(X, Dataset):
        X, feature_names = X.X, feature_names or X.feature_names
    y = check_targets(y, len(check_points(X)))
    if X_test is not None:
        y_test = check_targets(y_test, len(check_points(X_test, "X_test")))
    names = ("negative", "target")
    return own_points(
        X, y, X_test, y_test, feature_names, classes=(-1, 1), names=names, density=density
    )


@cache
def ball_menu(name: str) -> Points:
    """A set from the menu. Held-out points of class −1 are the novelties to detect."""
    if name == "empty":
        return ball_points(np.empty((0, 2)))
    if name in ("iris", "breast_cancer"):
        return _real(name)
    if name == "negatives":
        X, hole = datasets.cloud(90).X, datasets.cloud(8, seed=1).X / 4 + [0.9, 0.4]
        X = X[np.hypot(*(X - [0.9, 0.4]).T) > 0.6]
        return ball_points(np.vstack([X, hole]), np.repeat([1, -1], [len(X), len(hole)]))
    if name in ("disc", "surrounded"):
        sample = datasets.disc(outliers=4, at=(5, 0))
        if name == "surrounded":
            around = 4 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
            sample = sample._as(Sample, X=np.vstack([sample.X[:-4], around]))
        return ball_points(sample, X_test=datasets.disc(HELD_OUT, outliers=0, seed=1).X)
    return ball_points(SAMPLERS[name](), X_test=SAMPLERS[name](HELD_OUT, seed=1).X)


def _real(name: str) -> Points:
    """Train on one class alone: versicolor irises, or benign tumours, standardized on their own."""
    data = datasets.load(name)
    if name == "iris":
        data = data.features("petal length (cm)", "petal width (cm)")
    classes = ("virginica", "versicolor") if name == "iris" else ("malignant", "benign")
    train, test = data.two_classes(*classes).split()
    X, X_test = train.X[train.y > 0], test.X
    if name != "iris":
        X, X_test = ((Z - X.mean(axis=0)) / X.std(axis=0) for Z in (X, X_test))
    return ball_points(X, None, X_test, test.y, data.feature_names)
