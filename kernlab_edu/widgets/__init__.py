"""Live labs for Jupyter. End a cell with one to show it."""

from .l0_lab import L0SVDDLab
from .scene import load
from .svdd_lab import SVDDLab
from .svm_lab import SVMLab

__all__ = ["L0SVDDLab", "SVDDLab", "SVMLab", "load"]
