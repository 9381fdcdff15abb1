import numpy as np
import pytest

from kernlab_edu import datasets, kernels
from kernlab_edu.kernels import Mixture, Wavelet, bank, wavelet_bank
from kernlab_edu.kernels.expansion import Expansion

X = np.random.default_rng(0).uniform(size=(30, 2))
FINE = (np.arange(2**14)[:, None] + 0.5) / 2**14


def test_a_bank_has_each_kernel_on_each_set_of_features():
    listed = bank([1, 2], degrees=[1, 3], features=[None, *range(2)])
    assert len(listed) == 12 and listed[7](X) == pytest.approx(
        (np.outer(X[:, 0], X[:, 0]) + 1) ** 3
    )


def test_a_mixture_is_the_weighted_sum_on_points_and_on_a_grid():
    listed, d = bank([0.3], degrees=[1], features=[None, 0, 1]), [0.5, 0, 2, 1, 3, 0.25]
    mixed = Mixture(listed, d)
    assert mixed(X) == pytest.approx(sum(w * k(X) for w, k in zip(d, listed, strict=True)))
    f, xs, ys = Expansion(mixed, np.zeros(2), X, X[:, 0] - 0.5, 1.0), np.arange(3.0), np.arange(2.0)
    assert f.on_grid(xs, ys).ravel() == pytest.approx(f(np.array([[x, y] for y in ys for x in xs])))


def test_wavelets_inside_the_interval_are_orthonormal_and_blind_to_cubics():
    Phi = np.c_[
        2**2 * Wavelet(4, range(6)).features(FINE), 2**2.5 * Wavelet(5, range(22)).features(FINE)
    ]
    assert Phi.T @ Phi / len(FINE) == pytest.approx(np.eye(28), abs=2e-3)
    assert (FINE**3).T @ Phi / len(FINE) == pytest.approx(0, abs=1e-6)


def test_splitting_a_level_keeps_its_sum_and_no_shift_is_missed():
    x = X[:, :1]
    whole, split = (sum(k(x) for k in wavelet_bank(split=s)) for s in (False, True))
    assert split == pytest.approx(whole) and kernels.positivity(whole)
    assert Wavelet(2)(x) == pytest.approx(Wavelet(2, range(-30, 30))(x))
    assert Wavelet(2)([[1 + 2e-16]]) == pytest.approx(Wavelet(2)([[1]]))


@pytest.mark.parametrize("name", ["linchirp", "wave", "blocks", "spikes"])
def test_a_signal_is_standardized_before_its_noise(name):
    clean, noisy = datasets.signal(name, 5000, noise=0).y, datasets.signal(name, 5000).y
    assert [clean.mean(), clean.std(), np.std(noisy - clean)] == pytest.approx(
        [0, 1, 0.2], abs=0.01
    )


def test_noise_features_leave_the_others_alone_and_share_no_draws_with_them():
    plain = datasets.blobs(2000)
    noisy = plain.with_noise(2)
    assert np.array_equal(noisy.X[:, :2], plain.X) and noisy.feature_names[-1] == "noise 2"
    assert abs(np.corrcoef(noisy.X.T)[:2, 2:]).max() < 0.1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bank(2.0), "must be a list"),
        (lambda: Mixture(["linear", kernels.Spectrum()], [1, 1]), "points and strings"),
        (lambda: Wavelet()([[2]]), "from 0 to 1"),
        (lambda: Wavelet()(X), "one feature"),
        (lambda: Wavelet(11), "10 at most"),
        (lambda: Wavelet(wavelet="morlet"), "'haar'"),
        (lambda: datasets.signal("spike"), "Did you mean 'spikes'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ValueError, match=words):
        call()
