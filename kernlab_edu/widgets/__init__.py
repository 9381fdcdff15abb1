"""Live labs for Jupyter. End a cell with one to show it."""

from .feature_lab import FeatureMapLab
from .graph_lab import GraphKernelLab
from .kernel_lab import KernelLab
from .l0_lab import L0SVDDLab
from .lagrange_lab import LagrangeLab
from .loss_lab import LossLab
from .margin_lab import MarginLab
from .regression_lab import RegressionLab
from .scene import load
from .solver_lab import SolverLab
from .svdd_lab import SVDDLab
from .svm_lab import SVMLab

__all__ = [
    "FeatureMapLab",
    "GraphKernelLab",
    "KernelLab",
    "L0SVDDLab",
    "LagrangeLab",
    "LossLab",
    "MarginLab",
    "RegressionLab",
    "SVDDLab",
    "SVMLab",
    "SolverLab",
    "load",
]
