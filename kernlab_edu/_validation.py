"""Input checks shared by every layer. Each error names the cause and the remedy."""

import difflib
import math
import numbers
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import null_space
from scipy.linalg.lapack import dpotrf

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

MAX_POINTS = 10_000  # in a dense Gram matrix
WIDEST = 1e100  # for a scale parameter or its inverse, so that squares do not overflow
MAX_SPECTRUM = 3_000  # rows of a matrix whose eigenvectors are all computed
PSD_SAMPLE = 1_000  # rows on which positivity is tested


class InputError(ValueError):
    """A refusal that we mean. Labs show it as a lesson; any other exception is a bug."""


def as_floats(name: str, value: Any) -> Array:
    """Return `value` as floats, copying only if its type must change."""
    if type(value) is np.ndarray and value.dtype.kind in "fi":
        return value.astype(float, copy=False)
    if hasattr(value, "toarray"):
        raise InputError(f"{name} is sparse. Pass the dense {name}.toarray().")
    check_plain(name, value)
    try:
        if np.asarray(value).dtype.kind == "c":
            raise TypeError("it is complex")
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be an array of real numbers, with rows of equal length ({error})."
        ) from None


def check_array(name: str, value: Any) -> Array:
    """Return `value` as finite floats."""
    array = as_floats(name, value)
    if np.count_nonzero(np.isfinite(array)) < array.size:
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        bad = np.atleast_1d(array)[tuple(where)]
        place = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), where, strict=False))
        raise InputError(
            f"{name} holds {'NaN' if np.isnan(bad) else 'an infinite value'} at {place}. "
            "Remove or replace that value."
        )
    return array


def check_plain(name: str, value: Any) -> None:
    """Refuse what would turn into floats without a murmur, and into the wrong ones."""
    if np.ma.is_masked(value):
        raise InputError(f"{name} has masked values. Remove those rows, or fill them in.")
    kinds = list(value.dtypes) if hasattr(value, "columns") else [getattr(value, "dtype", None)]
    if any(getattr(kind, "kind", None) in ("M", "m") for kind in kinds):
        raise InputError(
            f"{name} holds dates or durations. Count them in a unit of your choice, such as "
            'days: (t - t[0]) / np.timedelta64(1, "D").'
        )


def check_points(X: ArrayLike, name: str = "X") -> Array:
    """A matrix with a row per point."""
    X = check_array(name, X)
    if X.ndim != 2 or X.shape[1] == 0:
        raise InputError(
            f"{name} must have a row per point and a column per feature, but its shape is "
            f"{X.shape}. Use reshape(-1, 1) for a single feature, reshape(1, -1) for one point."
        )
    return X


def check_vector(name: str, value: ArrayLike, n: int, per: str = "point") -> Array:
    """A vector of exactly n numbers."""
    vector = check_array(name, value)
    if vector.shape != (n,):
        raise InputError(
            f"{name} has shape {vector.shape}, not ({n},). Pass a flat array, one value per {per}."
        )
    return vector


def check_units(y: ArrayLike, n: int, remedy: str) -> Array:
    """n labels, each -1 or +1."""
    if isinstance(first := next(iter(_loosely(y).flat), 0), str):
        raise InputError(f"Labels must be -1 or +1, but row 0 has {str(first)!r}. {remedy}")
    y = check_vector("y", y, n)
    if (wrong := (abs(y) != 1).nonzero()[0]).size:
        raise InputError(
            f"Labels must be -1 or +1, but row {wrong[0]} has {y[wrong[0]]:g}. {remedy}"
        )
    return y


def _loosely(values: Any) -> NDArray[Any]:
    """An array of whatever was passed, to look at before it is checked."""
    return values if type(values) is np.ndarray else np.asarray(values, dtype=object)


def check_targets(y: ArrayLike | None, n: int) -> Array:
    """+1 for a point that belongs in a ball, as all do by default; -1 for a negative example."""
    remedy = "Use np.where(y == target_class, 1, -1): -1 marks a negative example."
    return np.ones(n) if y is None else check_units(y, n, remedy)


def check_signs(y: ArrayLike, n: int) -> Array:
    """n labels, each -1 or +1, of both kinds."""
    remedy = "Use np.where(y == positive_class, 1, -1), or estimators.SVM, which takes any labels."
    y = check_units(y, n, remedy)
    if n == 0:
        raise InputError("There are no points. Add at least one of each class.")
    if np.count_nonzero(y > 0) in (0, n):
        raise InputError(
            f"There is only one class: every label is {y[0]:+g}. Add a point of class {-y[0]:+g}."
        )
    return y


def check_weights(weights: ArrayLike | None, n: int, name: str = "weights") -> Array:
    """n weights, none negative and not all zero; ones by default."""
    if weights is None:
        return np.ones(n)
    weights = check_vector(name, weights, n)
    if (wrong := np.flatnonzero(weights < 0)).size:
        raise InputError(
            f"{name} cannot be negative, but row {wrong[0]} has {weights[wrong[0]]:g}. "
            "Use 0 to leave a point out."
        )
    if not weights.any():
        raise InputError(f"All {name} are zero. Give some points a positive weight.")
    return weights


def check_number(name: str, value: Any) -> float:
    """A finite real number."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def check_positive(name: str, value: Any, *, allow_inf: bool = False) -> float:
    """A number above zero, and of a size that we can compute with."""
    if not isinstance(value, numbers.Real) or not float(value) > 0:
        raise InputError(f"{name} must be a positive number, such as 1.0, not {value!r}.")
    if not 1 / WIDEST <= float(value) <= WIDEST and value != math.inf:
        raise InputError(f"{name} must lie between {1 / WIDEST:g} and {WIDEST:g}, not {value!r}.")
    return float(value) if allow_inf else check_number(name, value)


def check_whole(name: str, value: Any, least: int) -> int:
    """A whole number, `least` or more."""
    if not check_number(name, value).is_integer() or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> Any:
    """The one of `choices` that equals `value`."""
    choices = list(choices)
    if (type(value) in (str, int) or np.ndim(value) == 0) and value in choices:
        return choices[choices.index(value)]
    raise InputError(
        f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}."
        + suggest(value, choices)
    )


def suggest(word: Any, choices: Iterable[Any]) -> str:
    """A sentence that offers the nearest spelling, if any is near."""
    known = {str(choice).lower(): choice for choice in choices if isinstance(choice, str)}
    near = difflib.get_close_matches(str(word).lower(), known, n=1)
    return f" Did you mean {known[near[0]]!r}?" if near else ""


def check_cross(K_cross: ArrayLike, n: int) -> Array:
    """Kernel values between new points and the n training points."""
    K_cross = check_array("K_cross", K_cross)
    if K_cross.shape[-1:] != (n,):
        raise InputError(
            f"K_cross has shape {K_cross.shape}, but needs a column for each of the "
            f"{n} training points. Pass kernel(X_new, X), in that order."
        )
    return K_cross


def check_size(rows: int, columns: int) -> None:
    """Refuse a kernel matrix that is too large, before it is allocated."""
    if rows * columns > MAX_POINTS**2:
        raise InputError(
            f"A {rows:,} × {columns:,} kernel matrix would take {8e-9 * rows * columns:.1f} GB; "
            f"the limit is {MAX_POINTS:,} points. Use a subsample, or scikit-learn's Nystroem "
            "features with a linear SVM."
        )


def check_bank_size(count: int, n: int) -> None:
    """Refuse many Gram matrices that are too large together, before they are allocated."""
    if count * n**2 > MAX_POINTS**2:
        raise InputError(
            f"{count:,} Gram matrices of {n:,} points would take {8e-9 * count * n**2:.1f} GB; the "
            f"limit is {8e-9 * MAX_POINTS**2:.1f} GB. Use fewer kernels, or a subsample."
        )


def check_gram(
    K: ArrayLike,
    y: ArrayLike | None = None,
    *,
    check_psd: bool,
    Q: Array | None = None,
    finite: bool = True,
) -> Array:
    """A square matrix, with a row per label if any; symmetric and positive too, if `check_psd`.

    With Q, it need be positive only on the α for which Qᵀα = 0.
    """
    if callable(K):
        raise InputError("K must be the Gram matrix, not the kernel. Pass kernel(X).")
    shape = getattr(K, "shape", ())
    if len(shape) == 2:
        check_size(*shape)
    single = getattr(K, "dtype", None) == np.float32
    K = check_array("K", K) if finite or check_psd else as_floats("K", K)
    n = len(np.atleast_1d(K if y is None else _loosely(y)))
    if K.size == n == 0:
        return np.zeros((0, 0))
    if K.shape != (n, n):
        square = K.ndim == 2 and K.shape[0] == K.shape[1]
        raise InputError(
            f"K has shape {K.shape}, but the Gram matrix of {n} points has shape ({n}, {n}). "
            + ("Pass one label per row." if square else "If these are features, pass kernel(X).")
        )
    if check_psd:
        _check_psd(K, 1e-6 if single else 1e-10, Q)
    return K


def check_symmetric(K: ArrayLike, y: ArrayLike | None = None) -> Array:
    """A Gram matrix that may be indefinite, and is small enough to factor."""
    if (n := max(getattr(K, "shape", (0,))[:1], default=0)) > MAX_SPECTRUM:
        raise InputError(
            f"The methods for indefinite kernels take {MAX_SPECTRUM:,} points at most, not {n:,}. "
            "Use a subsample."
        )
    rounding = 1e-6 if getattr(K, "dtype", None) == np.float32 else 1e-10
    if not len(K := check_gram(K, y, check_psd=False)):
        raise InputError("There are no points. Add some.")
    _check_mirrored(K, np.arange(len(K)), rounding * np.abs(K).max())
    return K / 2 + K.T / 2


def _check_mirrored(block: Array, rows: Rows, epsilon: float) -> None:
    if (skew := block - block.T).max() > epsilon:
        a, b = sorted(np.unravel_index(skew.argmax(), skew.shape))
        i, j = rows[a], rows[b]
        raise InputError(
            f"K is not symmetric: K[{i}, {j}] = {block[a, b]:.9g} but K[{j}, {i}] = "
            f"{block[b, a]:.9g}. Pass kernel(X), for a kernel with k(s, t) = k(t, s); or, for a "
            "one-sided similarity, (K + K.T) / 2."
        )


def _check_psd(K: Array, rounding: float, Q: Array | None) -> None:
    """K is positive up to rounding when K + εI has a Cholesky factor."""
    rows = np.linspace(0, len(K) - 1, min(len(K), PSD_SAMPLE)).round().astype(int)
    block = K[np.ix_(rows, rows)] if len(rows) < len(K) else K
    epsilon = rounding * (max(block.max(), -block.min()) or 1.0)
    _check_mirrored(block, rows, epsilon)
    subject = "K" if len(rows) == len(K) else f"a sample of {len(rows):,} rows of K"
    if Q is not None and Q.any():
        N = null_space((Q[rows] / (np.abs(Q).max(axis=0) + ~Q.any(axis=0))).T)
        block, subject = N.T @ block @ N, f"on the α with Qᵀα = 0, {subject}"
    lifted = block.copy()
    lifted.flat[:: len(block) + 1] += epsilon * len(rows)
    if dpotrf(lifted.T, lower=True, clean=False, overwrite_a=True)[1]:
        raise InputError(
            f"The kernel is not positive: {subject} has the eigenvalue "
            f"{np.linalg.eigvalsh(block)[0]:.4g}, so the problem is not convex. Use a positive "
            "kernel, such as the Gaussian, and do not round its values. An indefinite kernel "
            "needs another machine: npsvm and NPSVMLab to classify (lesson 20), krein_spline and "
            "KreinLab to regress (lesson 19)."
        )
