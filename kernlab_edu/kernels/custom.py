"""Whatever a user passes as `kernel=`: one of ours, its name, or a function of their own."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._validation import Array, InputError, check_array, check_choice, check_positive
from .base import Kernel
from .indefinite import Epanechnikov, GaussianDifference, Minkowski
from .inputs import Inputs
from .non_negative import ChiSquared, CubicSpline, HistogramIntersection
from .projective import Affine, Correlation, Cosine, Linear, Polynomial, Tanh
from .radial import Gaussian, Laplacian, LocalGaussian, Rational

KernelLike = Kernel | str | Callable[..., Any]

NAMED: dict[str, type[Kernel]] = {
    "linear": Linear,
    "polynomial": Polynomial,
    "gaussian": Gaussian,
    "tanh": Tanh,
    "laplacian": Laplacian,
    "rational": Rational,
    "local_gaussian": LocalGaussian,
    "affine": Affine,
    "cosine": Cosine,
    "correlation": Correlation,
    "chi_squared": ChiSquared,
    "histogram_intersection": HistogramIntersection,
    "cubic_spline": CubicSpline,
    "epanechnikov": Epanechnikov,
    "gaussian_difference": GaussianDifference,
    "minkowski": Minkowski,
}


@dataclass(frozen=True, repr=False)
class Function(Kernel):
    """A user's `function(X, Z)`, which returns the matrix of k(xᵢ, zⱼ)."""

    function: Callable[..., Any]

    _takes = None

    def _matrix(self, X: Inputs, Z: Inputs) -> Array:
        options = self.get_params()
        function = options.pop("function")
        rule = f"A kernel takes two arrays of points, X and Z, and here returns {len(X)} × {len(Z)}"
        try:
            with np.errstate(all="ignore"):  # the result is judged, not the way to it
                K = function(X.copy(), Z.copy(), **options)
        except Exception as error:
            raise InputError(
                f"Your kernel {self} raised {type(error).__name__}: {error}. {rule} values."
            ) from error
        if getattr(K, "shape", None) != (len(X), len(Z)):
            got = f"shape {K.shape}" if hasattr(K, "shape") else f"a {type(K).__name__}"
            raise InputError(f"Your kernel {self} returned {got}. {rule} values, as an array.")
        return check_array(f"The matrix from your kernel {self}", K).copy()

    def __repr__(self) -> str:
        return name_of(self.function)


def name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", type(function).__name__)


@dataclass(frozen=True, repr=False)
class FunctionWithBandwidth(Function):
    """A user's `function(X, Z, bandwidth)`, which a slider or a grid search can tune."""

    bandwidth: float = 1.0

    def __post_init__(self) -> None:
        self._keep(bandwidth=check_positive("bandwidth", self.bandwidth))


def as_kernel(kernel: KernelLike) -> Kernel:
    """Turn a name, or your own function of (X, Z) or (X, Z, bandwidth), into a `Kernel`.

    >>> k = as_kernel(lambda X, Z: np.minimum(X, Z.T)) + 1
    >>> k([[2], [5]])
    array([[3., 3.],
           [3., 6.]])
    """
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, str):
        if kernel == "rbf":
            raise InputError("Here 'rbf' is called 'gaussian', and its bandwidth is 1 / gamma.")
        return NAMED[check_choice("A kernel's name", kernel.lower(), NAMED)]()
    if isinstance(kernel, type):
        raise InputError(f"{kernel.__name__} is a class. Call it: kernel={kernel.__name__}().")
    if not callable(kernel):
        raise InputError(
            f"kernel must be a kernel such as Gaussian(1.0), its name, or a function of (X, Z), "
            f"not a {type(kernel).__name__}."
        )
    parameters = inspect.signature(kernel).parameters
    for extra in list(parameters.values())[2:]:
        required = extra.default is extra.empty and extra.kind is extra.POSITIONAL_OR_KEYWORD
        if required and extra.name != "bandwidth":
            raise InputError(
                f"A kernel function takes (X, Z) or (X, Z, bandwidth), but yours needs "
                f"{extra.name!r}. Rename it to bandwidth, or give it a default."
            )
    if (bandwidth := parameters.get("bandwidth")) is None:
        return Function(kernel)
    unset = bandwidth.default in (bandwidth.empty, None)
    return FunctionWithBandwidth(kernel, 1.0 if unset else bandwidth.default)
