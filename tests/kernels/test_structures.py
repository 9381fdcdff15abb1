"""Kernels on strings, nodes and graphs, against brute force."""

import pickle
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.linalg import expm

from kernlab_edu import kernels as k

WORDS = ["", "a", "aaaa", "gattaca", "tacgat", "été ☕", "😀é😀\0", "Aa"]
STRINGS = [k.Spectrum(2), k.Subsequence(2, 0.7), k.LocalAlignment(0.8, 1, -0.5, 1.5, 0.4)]
TRIANGLE = 1 - np.eye(3)


def table(f):
    return np.array([[f(s, t) for t in WORDS] for s in WORDS])


def features(s, length, weight):
    phi = Counter()
    for places in combinations(range(len(s)), length):
        phi["".join(s[i] for i in places)] += weight(places[-1] - places[0] + 1)
    return phi


@pytest.mark.parametrize("length", [1, 2, 3, 4, 9])
def test_spectrum_and_subsequence(length):
    for kernel, weight in [
        (k.Spectrum(length), lambda span: span == length),
        (k.Subsequence(length, 0.6), lambda span: 0.6**span),
        (k.Subsequence(length, 1), lambda span: 1),
    ]:
        phi = {s: features(s, length, weight) for s in WORDS}
        K = table(lambda s, t, phi=phi: sum(phi[s][u] * phi[t][u] for u in phi[s]))
        assert kernel(WORDS) == pytest.approx(K, rel=1e-12)
        assert kernel(WORDS, WORDS[:4]) == pytest.approx(K[:, :4], rel=1e-12)
        assert kernel.diagonal(WORDS) == pytest.approx(K.diagonal())


@pytest.mark.parametrize("costs", [(1.5, 0.4), (0, 0), (0.2, 3)])
def test_local_alignment_sums_over_every_alignment(costs):
    def gaps(places):
        return sum(costs[0] + (n - 1) * costs[1] for n in np.diff(places) - 1 if n)

    def total(s, t):
        return 1 + sum(
            np.exp(0.8 * (pairs - gaps(I) - gaps(J)))
            for n in range(1, min(len(s), len(t)) + 1)
            for I in combinations(range(len(s)), n)  # noqa: E741
            for J in combinations(range(len(t)), n)
            for pairs in [sum(1 if s[i] == t[j] else -0.5 for i, j in zip(I, J, strict=True))]
        )

    kernel, K = k.LocalAlignment(0.8, 1, -0.5, *costs), table(total)
    assert kernel(WORDS) == pytest.approx(K, rel=1e-12)
    assert kernel(WORDS, WORDS[:4]) == pytest.approx(K[:, :4], rel=1e-12)


@pytest.mark.parametrize("kernel", STRINGS, ids=str)
def test_string_kernels_are_positive(kernel):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        words = ["".join(rng.choice(list("ab"), rng.integers(7))) for _ in range(20)]
        assert kernel.positive and k.positivity(k.Normalized(kernel), words).ok


def test_an_alignment_that_prefers_mismatches_is_not_positive():
    kernel = k.LocalAlignment(match=0, mismatch=1)
    assert not kernel.positive and not k.positivity(kernel, ["a", "b"]).ok


@pytest.mark.parametrize("kernel", STRINGS, ids=str)
def test_strings_in_any_container(kernel):
    words = WORDS[:6]
    frame = pd.DataFrame({"text": words}, index=range(5, 11))
    typed_apart = [*words[:5], "e\u0301te\u0301 ☕"]
    for given in (np.array(words), np.c_[words], frame, frame.text, tuple(words), typed_apart):
        assert (kernel(given) == kernel(words)).all()


def test_normalizing_a_string_with_no_features():
    assert k.Normalized(k.Spectrum(3))(["ac", "acgt"]) == pytest.approx(np.diag([0, 1]))
    assert k.Normalized(k.Spectrum(3))([""], ["ac"]) == 0


def test_long_strings_do_not_overflow_the_spectrum():
    assert k.Spectrum(1)(["a" * 100_000]) == 1e10


def test_strings_mix_with_functions():
    def same_start(S, T):
        return np.array([[s[:1] == t[:1] for t in T] for s in S])

    lengths = k.Mapped("linear", lambda words: [len(w) for w in words])
    kernel = k.Mapped(k.Spectrum(1), lambda words: [w.lower() for w in words])
    assert (lengths + kernel * same_start)(["Aa"], ["A", "a"]).tolist() == [[4, 2]]
    assert k.as_kernel(lambda S, T: np.array([[len(s & t) for t in T] for s in S]))([{1, 2}]) == 2


def random_graph(seed, n=9):
    rng = np.random.default_rng(seed)
    A = np.triu(rng.uniform(0.2, 3, (n, n)) * (rng.uniform(size=(n, n)) < rng.uniform(0, 0.6)))
    return A + A.T  # often in pieces, and with loops


@pytest.mark.parametrize("seed", range(12))
def test_node_kernels(seed):
    A = random_graph(seed)
    L, nodes = np.diag(A.sum(axis=1)) - A, range(len(A))
    for graph in (A, sparse.csr_array(A), nx.from_numpy_array(A), pd.DataFrame(A)):
        for kernel, K in [
            (k.Diffusion(graph, 0.7), expm(-0.7 * L)),
            (k.RegularizedLaplacian(graph, 0.3), np.linalg.inv(L + 0.3 * np.eye(len(L)))),
            (k.LaplacianPseudoInverse(graph), np.linalg.pinv(L, rtol=1e-12)),
        ]:
            assert kernel(nodes) == pytest.approx(K, abs=1e-11)
            assert kernel([4, 4, 1], np.c_[[0, 2]]) == pytest.approx(K[[4, 4, 1]][:, [0, 2]])
            assert kernel.diagonal(nodes) == pytest.approx(K.diagonal())
            assert kernel.positive and k.positivity(kernel, nodes).ok
    for bandwidth in (1e-3, 1, 1e30):
        assert k.Diffusion(A, bandwidth)(nodes).sum(axis=1) == pytest.approx(1)


def test_heat_spreads_to_the_neighbours():
    assert k.Diffusion(nx.path_graph(3), 1)([0], [1]) == pytest.approx(0.317, abs=5e-4)


def test_the_pseudo_inverse_gives_resistances():
    G = nx.karate_club_graph()
    K = k.LaplacianPseudoInverse(G)([0, 33])
    resistance = nx.resistance_distance(G, 0, 33, weight="weight", invert_weight=False)
    assert K[0, 0] + K[1, 1] - 2 * K[0, 1] == pytest.approx(resistance)


def test_nodes_go_by_their_labels():
    K = k.Diffusion(nx.path_graph(3))(range(3))
    for labels in ([2, 0, 1], ["é", "b", "c"], [(0, 0), (0, 1), (1, 1)]):
        G = nx.path_graph(labels)
        for nodes in (labels, G, G.nodes, np.array(labels)):
            assert k.Diffusion(G)(nodes) == pytest.approx(K)


def test_a_node_kernel_is_frozen_and_tunable():
    kernel = k.Diffusion(G := nx.path_graph(3))
    G.add_edge(0, 2)
    assert kernel == pickle.loads(pickle.dumps(kernel)) == k.Diffusion(nx.path_graph(3))
    assert kernel != k.Diffusion(G) and len({kernel, k.Diffusion(nx.path_graph(3))}) == 1
    assert repr(kernel.with_params(bandwidth=2)) == (
        "Diffusion(graph=<3 nodes, 2 edges>, bandwidth=2.0)"
    )


def test_random_walks_on_the_product_graph():
    graphs = [random_graph(seed, seed % 6) for seed in range(14)]

    def series(A, B):
        W, walks, total = np.kron(A, B), np.ones(len(A) * len(B)), 0
        for _ in range(200):
            total, walks = total + walks.sum(), 0.005 * W @ walks
        return total

    K, kernel = np.array([[series(A, B) for B in graphs] for A in graphs]), k.RandomWalk(0.005)
    assert kernel(graphs) == pytest.approx(K) and k.positivity(kernel, graphs).ok
    assert kernel(map(nx.from_numpy_array, graphs), graphs[:3]) == pytest.approx(K[:, :3])
    assert kernel.diagonal(graphs) == pytest.approx(K.diagonal())
    assert kernel(np.array(graphs[3::6])) == pytest.approx(K[3::6, 3::6])


def test_a_walk_series_past_its_convergence():
    assert k.RandomWalk(0.1)([nx.cycle_graph(3)], [TRIANGLE.tolist()]) == pytest.approx(15)
    for decay in (0.5, 0.25):
        with pytest.raises(ValueError, match=r"diverges.*limit 0\.25\.$"):
            k.RandomWalk(decay)([TRIANGLE])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: k.Spectrum(0), "whole number"),
        (lambda: k.Spectrum()("acgt"), "list of strings, not a single str"),
        (lambda: k.Spectrum()(["a", None]), "Row 1 of X has the type NoneType"),
        (lambda: k.Spectrum()(["a"], [b"a"]), "Row 0 of Z.*decode"),
        (lambda: k.Spectrum()(np.eye(2)), "compares strings"),
        (lambda: k.Spectrum() + k.Gaussian(), "compares strings.*compares points.*Mapped"),
        (lambda: k.Subsequence(decay=1.5), "1 at most"),
        (lambda: k.Subsequence()(["", "a" * 3001]), "Row 1 of X has 3,001 letters"),
        (lambda: k.Subsequence()(["a" * 2000] * 60), "the limit is 1e"),
        (lambda: k.LocalAlignment(beta=0), "beta must be a positive"),
        (lambda: k.LocalAlignment(gap_open=-11), "costs"),
        (lambda: k.LocalAlignment(beta=9)(["a" * 100]), "overflows. Lower"),
        (lambda: k.Diffusion([[0, 1], [0, 0]]), "not symmetric.*node 0 to 1 is 1, but 0"),
        (lambda: k.Diffusion(nx.DiGraph([("a", "b")])), "node 'a' to 'b'.*to_undirected"),
        (lambda: k.Diffusion([[1, -1], [-1, 1]]), "not the Laplacian"),
        (lambda: k.Diffusion([(0, 1), (1, 2), (2, 3)]), "list of edges"),
        (lambda: k.Diffusion(nx.Graph([(0, 1, {"weight": "heavy"})])), "real numbers"),
        (lambda: k.Diffusion(nx.path_graph(3001)), "the limit is 3,000"),
        (lambda: k.Diffusion(TRIANGLE, 0), "bandwidth must be a positive"),
        (lambda: k.RegularizedLaplacian(TRIANGLE, -1), "epsilon must be a positive"),
        (lambda: k.Diffusion(TRIANGLE)([0, -1]), "-1 at row 1, which is no node"),
        (lambda: k.Diffusion(TRIANGLE)(0), "list of nodes"),
        (lambda: k.Diffusion(nx.path_graph(["Ann", "Bob"]))(["bob"]), "Did you mean 'Bob'"),
        (lambda: k.Diffusion([[0, 1, 0], [1, 0, 1e-20], [0, 1e-20, 0]])([0]), "lightest edges"),
        (lambda: k.RandomWalk()(nx.path_graph(3)), "brackets"),
        (lambda: k.RandomWalk()(TRIANGLE), "brackets"),
        (lambda: k.RandomWalk()([TRIANGLE, np.triu(TRIANGLE)]), "Graph 1 of X is not symmetric"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
