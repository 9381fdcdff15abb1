"""Data: seeded generators in the plane, and the real sets that come with scikit-learn."""

from .generated import blobs, checkerboard, circles, clown, moons, xor
from .one_class import banana, cloud, disc, islands, ring
from .real import load

__all__ = [
    "banana",
    "blobs",
    "checkerboard",
    "circles",
    "cloud",
    "clown",
    "disc",
    "islands",
    "load",
    "moons",
    "ring",
    "xor",
]
