"""Filling a matrix of pairs with no array of n × n × d differences."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from .._validation import Array
from .inputs import Inputs

FEW_FEATURES = 10  # up to here, differences are as quick as a matrix product
ROWS = 256  # worked on at once


def squared_distances(X: Array, Z: Array) -> Array:
    """‖xᵢ − zⱼ‖² for all i and j, accurate for close pairs and far from the origin too."""
    if X.shape[1] <= FEW_FEATURES or min(len(X), len(Z)) < ROWS:
        return cdist(X, Z, "sqeuclidean")
    # ‖s − t‖² = ‖s‖² + ‖t‖² − 2sᵀt is quick, but cancels where t is much nearer to s than 0 is.
    centre = Z.mean(axis=0)
    S, T = X - centre, Z - centre
    s2, t2 = np.vecdot(S, S), np.vecdot(T, T)
    D = np.c_[-2 * S, s2, np.ones(len(S))] @ np.c_[T, np.ones(len(T)), t2].T
    if Z is X:
        np.fill_diagonal(D, np.inf)
    close = np.flatnonzero(D.min(axis=1) < s2 / 8)
    for rows in np.array_split(close, 1 + len(close) // ROWS):
        D[rows] = cdist(X[rows], Z, "sqeuclidean")
    if Z is X:
        np.fill_diagonal(D, 0)
    return D


def by_rows(row: Callable[[Any, Inputs], Any], X: Inputs, Z: Inputs) -> Array:
    """The matrix of a symmetric k, where `row(s, T)` gives k(s, t) for each t in T."""
    if len(X) > len(Z):
        return by_rows(row, Z, X).T  # fewer, longer rows are quicker
    K = np.empty((len(X), len(Z)))
    for i, s in enumerate(X):
        if Z is X:
            K[i, i:] = K[i:, i] = row(s, Z[i:])
        else:
            K[i] = row(s, Z)
    return K
