"""The SVM as a scikit-learn classifier."""

from dataclasses import replace
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from .._validation import Array, InputError, check_weights
from ..kernels.custom import KernelLike
from ..kernels.expansion import Basis
from ..solvers.svm import SVMSolution, svm_dual
from .base import KernelEstimator


class SVM(ClassifierMixin, KernelEstimator):
    """A support vector classifier. With many classes, an SVM for each pair of them votes.

    kernel        a kernel, its name, or a function of (X, Z). None and "gaussian" take
                  the sum of the features' variances as the bandwidth. With a kernel on strings,
                  nodes or graphs, X is a list of those.
    C, p          as in `svm_dual`
    class_weight  a factor on C for each class, as a dict, or "balanced"

    After `fit`:

    classes_      the labels, sorted. Of two classes, the first is −1 to the solver.
    kernel_       the kernel that was used
    solution_     with two classes, the result of `svm_dual` on all the rows
    solutions_    a dict from each pair of labels to its result, on the rows of those two classes
    support_      the rows that are support vectors for some pair

    >>> svm = SVM("linear", C=10).fit([[0], [2], [5]], ["no", "yes", "yes"])
    >>> svm.predict([[0.9], [1.1]]).tolist(), svm.support_
    (['no', 'yes'], array([0, 1]))
    """

    def __init__(
        self,
        kernel: KernelLike | None = None,
        C: float = 1.0,
        *,
        p: int = 1,
        class_weight: dict[Any, float] | str | None = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.p = p
        self.class_weight = class_weight

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on the points X with labels y. A weight of 2 is the same as a repeated row."""
        points, labels = self._training(X, y)
        check_classification_targets(labels)
        weights = check_weights(sample_weight, len(labels), "sample weights")
        kernel = self._kernel_for(points, weights)
        weights = weights * self._class_factors(labels, weights)
        classes = np.unique(labels[weights > 0])
        if len(classes) < 2:
            raise InputError(
                f"An SVM needs two classes or more, but has only one class, {classes.tolist()}. "
                "Add points of another class, with a positive weight."
            )
        solutions, functions, support = {}, [], np.zeros(len(labels), dtype=bool)
        for negative, positive in combinations(classes.tolist(), 2):
            rows = np.flatnonzero((labels == negative) | (labels == positive))
            if len(classes) == 2:
                rows = np.arange(len(labels))  # keep the row numbers: any others weigh nothing
            basis, signs = Basis(kernel, points[rows]), np.where(labels[rows] == positive, 1, -1)
            svm = svm_dual(
                basis.K,
                signs,
                self.C,
                p=self.p,
                weights=weights[rows],
                check_psd=not kernel.positive,
            )
            functions.append(basis.expansion(svm.coef, svm.bias))
            solutions[negative, positive] = replace(svm, bias=functions[-1].uncentred_bias)
            support[rows[svm.support]] = True
        self.classes_, self.kernel_, self.solutions_ = classes, kernel, solutions
        self.support_, self._functions = np.flatnonzero(support), functions
        return self

    def _class_factors(self, labels: NDArray[Any], weights: Array) -> Array:
        if self.class_weight is None:
            return np.ones(len(labels))
        kept, factors = weights > 0, np.zeros(len(labels))
        classes, index = np.unique(labels[kept], return_inverse=True)
        factors[kept] = compute_class_weight(
            self.class_weight, classes=classes, y=labels[kept], sample_weight=weights[kept]
        )[index]
        return check_weights(factors, len(labels), "class weights")

    @property
    def solution_(self) -> SVMSolution:
        check_is_fitted(self)
        if len(self.solutions_) > 1:
            raise AttributeError("With many classes there is an SVM per pair: see solutions_.")
        return next(iter(self.solutions_.values()))

    def decision_function(self, X: Any) -> Array:
        """f(x) + b for two classes. For more, each class's votes, plus under ⅓ to break ties."""
        points = self._inputs(X)
        values = [f(points) for f in self._functions]
        if len(self.classes_) == 2:
            return values[0]
        votes, confidence = np.zeros((2, len(points), len(self.classes_)))
        for (i, j), f in zip(combinations(range(len(self.classes_)), 2), values, strict=True):
            votes[:, i] += f <= 0
            votes[:, j] += f > 0
            confidence[:, i] -= f
            confidence[:, j] += f
        return votes + confidence / (3 * (1 + np.abs(confidence)))

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of each point. One exactly on a border goes to the earlier class."""
        scores = self.decision_function(X)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]
