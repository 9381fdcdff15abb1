import numpy as np
import pytest

from kernlab_edu import datasets
from kernlab_edu.datasets.one_class import SAMPLERS, tabulated


@pytest.mark.parametrize("name", SAMPLERS)
def test_the_points_come_from_the_stated_density(name):
    lines, heights = tabulated(name)
    assert heights.sum() * (lines[1] - lines[0]) ** 2 == pytest.approx(1, abs=2e-3)
    sample = SAMPLERS[name](20_000)
    density = sample.density(sample.X[sample.y > 0])
    for mass in (0.3, 0.9):
        expected = 1 if name == "disc" else mass  # a flat density has one level set
        assert np.mean(density >= sample.level(mass)) == pytest.approx(expected, abs=0.012)
    assert (SAMPLERS[name](5).X == SAMPLERS[name](5).X).all()
    assert (SAMPLERS[name](5).X != SAMPLERS[name](5, seed=1).X).all()


def test_the_disc_labels_its_outliers():
    X, y = datasets.disc(10, outliers=200, at=(0, 7))
    assert (np.hypot(*X[y > 0].T) <= 1).sum() == 10
    assert X[y < 0].mean(axis=0) == pytest.approx([0, 7], abs=0.3)
