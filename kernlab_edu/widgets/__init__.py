"""Live labs for Jupyter. End a cell with one to show it."""

from .feature_lab import FeatureMapLab
from .graph_lab import GraphKernelLab
from .kernel_lab import KernelLab
from .l0_lab import L0SVDDLab
from .regression_lab import RegressionLab
from .scene import load
from .svdd_lab import SVDDLab
from .svm_lab import SVMLab

__all__ = [
    "FeatureMapLab",
    "GraphKernelLab",
    "KernelLab",
    "L0SVDDLab",
    "RegressionLab",
    "SVDDLab",
    "SVMLab",
    "load",
]
