"""The solvers as scikit-learn estimators: for pipelines, grid searches and any labels."""

from .ball_classifiers import MultiClassSVDD, TwoClassSVDD
from .clustering import SVDDClustering
from .detectors import L0SVDD, L2SVDD, SVDD
from .logistic import KernelLogistic
from .ridge import KernelRidge
from .svm import SVM

__all__ = [
    "L0SVDD",
    "L2SVDD",
    "SVDD",
    "SVM",
    "KernelLogistic",
    "KernelRidge",
    "MultiClassSVDD",
    "SVDDClustering",
    "TwoClassSVDD",
]
