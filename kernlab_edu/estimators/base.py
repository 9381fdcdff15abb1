"""What every kernel estimator shares: a frozen kernel whose parameters can still be searched."""

from typing import Any, Self

from sklearn.base import BaseEstimator

from .._validation import Array
from ..kernels.base import Kernel
from ..kernels.custom import KernelLike, as_kernel
from ..kernels.standard import Gaussian, spread


class KernelEstimator(BaseEstimator):
    """An estimator with a `kernel`. None or "gaussian" is a Gaussian as wide as the data."""

    kernel: KernelLike | None
    _width = 1.0  # of that Gaussian, relative to the data

    def set_params(self, **params: Any) -> Self:
        """As in scikit-learn. Kernels are frozen, so `kernel__bandwidth` replaces the kernel."""
        nested = [key for key in params if key.startswith("kernel__")]
        if nested:
            changes = {key.removeprefix("kernel__"): params.pop(key) for key in nested}
            kernel = params.get("kernel", self.kernel)
            kernel = Gaussian() if kernel is None else as_kernel(kernel)
            params["kernel"] = kernel.with_params(**changes)
        return super().set_params(**params)

    def _kernel_for(self, X: Array, weights: Array) -> Kernel:
        kernel = "gaussian" if self.kernel is None else self.kernel
        by_name = isinstance(kernel, str) and kernel.lower() == "gaussian"
        return Gaussian(self._width * spread(X, weights)) if by_name else as_kernel(kernel)
