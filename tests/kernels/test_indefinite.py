import numpy as np
import pytest
from numpy.testing import assert_allclose

from kernlab_edu import kernels as k

X = np.random.default_rng(0).standard_normal((30, 3))
g, lin = k.Gaussian(2), k.Linear()
r2 = ((X[:, None] - X) ** 2).sum(axis=2)


@pytest.mark.parametrize(
    ("kernel", "K"),
    [
        (k.Epanechnikov(3, 2), np.where(r2 < 3, (1 - r2 / 3) ** 2, 0)),
        (k.GaussianDifference(2, 0.7, 5), np.exp(-r2 / 2) - 0.7 * np.exp(-r2 / 10)),
        (k.Minkowski(), X @ np.diag([1, 1, -1]) @ X.T),
        (k.Minkowski(3), -X @ X.T),
        (g - lin, g(X) - lin(X)),
        (g - (lin - g), 2 * g(X) - lin(X)),
        (g - 1, g(X) - 1),
        (1 - g, 1 - g(X)),
        (-g, -g(X)),
        (g + -2 * lin, g(X) - 2 * lin(X)),
        (k.Mixture([g, lin], [1, -0.5]), g(X) - lin(X) / 2),
    ],
)
def test_formulas_and_that_none_claims_to_be_positive(kernel, K):
    assert_allclose(kernel(X), K, atol=1e-12)
    assert_allclose(kernel(X[:4], X), K[:4], atol=1e-12)
    assert_allclose(kernel.diagonal(X), K.diagonal(), atol=1e-12)
    assert not k.positivity(kernel, X)
    assert not any(built.positive for built in (kernel, kernel + g, kernel * g, kernel**3))


def test_a_difference_has_parameters():
    assert (g - lin).with_params(k1__bandwidth=5) == k.Gaussian(5) - lin != k.Gaussian(5) + lin


def test_decomposition():
    parts = k.krein_decomposition(K := k.Minkowski()(X))
    assert_allclose(parts.plus - parts.minus, K, atol=1e-12)
    assert_allclose(parts.plus @ parts.minus, 0, atol=1e-11)
    assert k.positivity(parts.plus) and k.positivity(parts.minus) and parts.signature == (2, 1)
    assert (np.diff(abs(parts.eigenvalues)) <= 0).all()
    assert k.krein_decomposition(np.diag([3, -1, 0])).negative_share == 0.25
    assert k.krein_decomposition([[0]]).signature == (0, 0)


@pytest.mark.parametrize("b", [1e-8, 1, 30, 1e8])
def test_transforms_against_their_closed_forms(b):
    w = np.linspace(0.01, 30, 200)
    bell = np.sqrt(np.pi) * np.exp(-(w**2) / 4)
    for kernel, exact in {
        k.Gaussian(b): bell,
        k.Rational(b): np.pi * np.exp(-w),
        k.Laplacian(b**0.5): 2 / (1 + w**2),
        k.Epanechnikov(b): 4 * (np.sin(w) - w * np.cos(w)) / w**3,
        k.GaussianDifference(b, 0.8): bell - 1.6 * np.sqrt(np.pi) * np.exp(-(w**2)),
    }.items():
        found = k.fourier_transform(kernel, w / b**0.5) / b**0.5
        assert_allclose(found, exact, atol=0.01 * abs(exact).max())
        assert (found.min() > -1e-12) == kernel.positive


def test_a_difference_of_gaussians_turns_indefinite_where_it_should():
    line = np.linspace(-40, 40, 200)[:, None]
    assert k.positivity(k.GaussianDifference(1, 0.5), line)
    assert not k.positivity(k.GaussianDifference(1, 0.51), line)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: k.Minkowski(4)(X), "subtracts 4 features, but X has 3"),
        (lambda: k.Epanechnikov(1, 0), "degree"),
        (lambda: k.krein_decomposition([[1, 2], [0, 1]]), "not symmetric"),
        (lambda: k.fourier_transform("tanh", [0]), "s − t alone"),
        (lambda: k.fourier_transform(g + 1, [0]), "dies away"),
        (lambda: k.fourier_transform(g * (lin + 1), [0]), "s − t alone"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
