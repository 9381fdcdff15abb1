import re

import numpy as np
import pytest

from kernlab_edu import datasets


def test_curves():
    X, y = datasets.wave(50, noise=0)
    assert y == pytest.approx(np.sin(X[:, 0]) + X[:, 0] / 5) and (X[:, 0] // 0.2 == range(50)).all()
    X, y = datasets.step(2000, noise=0.3)
    assert np.std(y - np.sign(X[:, 0] - 5)) == pytest.approx(0.3, rel=0.1)


def test_the_motif_is_planted_with_its_changes():
    X, y = datasets.motif(40, length=8, mutations=2)
    assert {sum(map(str.__ne__, s, "gattacca")) for s in X[y > 0]} == {2}
    X, y = datasets.motif(40, length=11, insertions=3)
    assert all(re.fullmatch(".*".join("gattacca"), s) for s in X[y > 0])
    assert (datasets.motif().X == datasets.motif().X).all() and len(
        datasets.motif().split()[1].X
    ) == 30


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: datasets.motif(word="xyz"), "letters a, c, g and t"),
        (lambda: datasets.motif(length=9, insertions=2), "10 or more"),
        (lambda: datasets.motif(mutations=9), "cannot take 9"),
        (lambda: datasets.motif().split(standardize=True), "Strings cannot"),
        (lambda: datasets.load("wave"), "generated"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
