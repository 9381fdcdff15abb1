"""Data: seeded generators of points, curves and strings, and scikit-learn's real sets."""

from .curves import sinc, step, wave
from .generated import blobs, checkerboard, checkers, circles, clown, moons, xor
from .one_class import banana, cloud, disc, islands, ring
from .real import load
from .sequences import motif
from .shifted import shifted_classes, shifted_curve
from .signals import signal

__all__ = [
    "shifted_classes",
    "shifted_curve",
    "banana",
    "blobs",
    "checkerboard",
    "checkers",
    "circles",
    "cloud",
    "clown",
    "disc",
    "islands",
    "load",
    "moons",
    "motif",
    "ring",
    "signal",
    "sinc",
    "step",
    "wave",
    "xor",
]
