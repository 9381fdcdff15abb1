"""FeatureMapLab, KernelLab and GraphKernelLab."""

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import expm

from kernlab_edu import datasets, kernels
from kernlab_edu.plots import similarity
from kernlab_edu.widgets import FeatureMapLab, GraphKernelLab, KernelLab, SVMLab
from tests.cases import column
from tests.widgets.mouse import click, drawn, send


def shown(lab, gid, panel="plane"):
    xy = np.vstack([a.get_xydata() for a in drawn(lab, gid, panel) if a.get_visible()])
    return xy[~np.isnan(xy).any(axis=1)]


def image(lab, panel):
    (picture,) = (a for a in lab._painter.axes[panel].images if a.get_visible())
    return np.asarray(picture.get_array())


@pytest.mark.parametrize("name", FeatureMapLab.feature_map.options)
@pytest.mark.parametrize("dataset", ["circles", "xor", "iris"])
def test_the_border_is_the_planes_and_edge_on_shows_a_line(name, dataset):
    lab = FeatureMapLab(dataset=dataset, feature_map=name)
    Phi = np.c_[lab._map(lab.X), np.ones(len(lab.y))]
    assert lab.solution.w == pytest.approx(np.linalg.lstsq(Phi, lab.y)[0])
    border = shown(lab, "border")
    assert np.abs(lab._map(border) @ lab.solution.w[:3] + lab.solution.w[3]).max() < 0.01
    lab.edge_on()
    rim = shown(lab, "plane", "space")
    _, sizes, (_, normal) = np.linalg.svd(rim - rim[0])
    assert sizes[1] < 1e-9 < sizes[0] and lab.tilt == 0 and lab.figure and lab.figure
    above = np.count_nonzero((shown(lab, "cloud", "space") - rim[0]) @ normal > 0)
    positive = np.count_nonzero(Phi @ lab.solution.w > 0)
    assert above in (positive, len(Phi) - positive)


def test_the_quadratic_map_is_the_squared_inner_product():
    lab = FeatureMapLab(feature_map="quadratic")
    assert kernels.Linear()(lab._map(lab.X)) == pytest.approx((lab.X @ lab.X.T) ** 2)


def test_a_drag_turns_the_space_and_is_undone_at_once():
    lab = FeatureMapLab()
    X, frame = lab.X, lab.frame
    for kind, xy in (("press", (0, 0)), ("move", (0.5, 0)), ("release", (1, -1))):
        send(lab, kind, xy, panel="space")
    assert lab.turn < 0 and lab.tilt > 40 and lab.X is X and lab.frame != frame
    lab.undo()
    assert (lab.turn, lab.tilt, lab.frame) == (30, 20, frame)
    lab.turn = 400.5
    assert lab.turn == 400.5 and lab._widgets["turn"].children[0].max == 400


@pytest.mark.parametrize(
    ("mine", "note"),
    [
        (lambda X: X, "shape (100, 2), not (100, 3)"),
        (lambda X: X.oops, "raised AttributeError"),
        (lambda X: np.log(X[:, [0, 1, 1]]), "holds NaN"),
    ],
)
def test_a_feature_map_that_fails_is_a_note(mine, note):
    lab = FeatureMapLab(feature_map=mine)
    assert note in lab.status and lab.solution is None
    lab.edge_on()
    lab._widgets["feature_map"].value = "bowl"
    assert lab.solution and lab._widgets["feature_map"].options[0] == ("your function", mine)


def test_the_feature_lab_from_an_empty_board():
    lab = FeatureMapLab(dataset="empty")
    assert "no points" in lab.status
    click(lab, (0, 0))
    assert "one class" in lab.status
    lab.add_point([1, 1], -1)
    assert "training error 0.0%" in lab.status
    with pytest.raises(ValueError, match="maps two features, but X has 1"):
        FeatureMapLab(column(0, 1), [-1, 1])


@pytest.mark.parametrize("name", KernelLab.kernel.options)
def test_the_three_panels_show_one_kernel(name):
    lab = KernelLab(*datasets.checkerboard(20), kernel=name, chosen=3)
    K, order = lab.kernel(lab.X), np.lexsort((lab.X[:, 0], lab.y))
    assert lab.solution.eigenvalues == pytest.approx(np.linalg.eigvalsh(K))
    assert lab.solution.ok == (name != "tanh") == (not len(shown(lab, "negative", "spectrum")))
    assert (image(lab, "gram") == similarity.shades(K[order][:, order])).all()
    top = shown(lab, "positive", "spectrum")[:2, 1]
    assert top == pytest.approx(lab.solution.eigenvalues[:-3:-1] / lab.solution.eigenvalues[-1])
    along, heights = shown(lab, "profile", "profile").T
    x = np.interp(along, [0, 1], lab._painter.axes["plane"].get_xlim())
    values = lab.kernel(np.c_[x, 0 * x + lab.X[3, 1]], lab.X[3:4])[:, 0]
    assert heights == pytest.approx(values / np.abs(values).max())


def test_the_bandwidth_runs_from_the_identity_to_all_ones():
    lab = KernelLab(datasets.cloud(20).X, bandwidth=1e-6)
    assert "20 of 20" in lab.status
    lab.bandwidth = 1e6
    assert "1 of 20" in lab.status and "as it is on any" in lab.status


def test_a_press_chooses_a_point_which_survives_a_deletion():
    lab = KernelLab(column(0, 1, 2, 3))
    click(lab, (2, 0))
    assert lab.chosen == 2
    lab.remove_point(0)
    assert lab.X[lab.chosen] == 2
    for _ in range(3):
        lab.remove_point(-1)
    assert lab.solution is None and "no points" in lab.status
    with pytest.raises(ValueError, match="no row 5"):
        lab.chosen = 5
    with pytest.raises(ValueError, match="1,000 points at most"):
        KernelLab().use_data(np.zeros((1001, 2)), np.ones(1001), subsample=1001)


def test_a_students_kernel_gets_its_witness():
    lab = KernelLab(column(0, 1, 2), kernel=lambda X, Z, bandwidth: abs(X - Z.T) < bandwidth)
    lab.bandwidth = 0.5
    assert "proves nothing of others" in lab.status
    lab.bandwidth = 1.5
    assert "αᵀKα = -0.414" in lab.status and "witness α = 0.5" in lab._describe(0)
    lab.kernel = "chi_squared"
    lab.move_point(0, [-1])
    assert "no negative value" in lab.status and lab.solution is None


@pytest.mark.parametrize("kernel", ["laplacian", "chi_squared", "cosine", kernels.Linear() ** 2])
def test_the_svm_lab_takes_the_other_kernels(kernel):
    lab = SVMLab(dataset="checkerboard", kernel=kernel, C=100, hide="path")
    assert lab.solution.converged and not lab._status.notes and lab.figure


@pytest.mark.parametrize("dataset", GraphKernelLab.dataset.options)
def test_each_graph_and_kernel(dataset):
    lab = GraphKernelLab(dataset=dataset, bandwidth=0.7, epsilon=0.2, node=3)
    L = lab._network.graph.laplacian
    inverse = np.linalg.inv(L + 0.2 * np.eye(len(L)))
    for lab.kernel, K in {
        "diffusion": expm(-0.7 * L),
        "regularized": inverse,
        "pseudo_inverse": np.linalg.pinv(L, rtol=1e-10),
    }.items():
        assert lab.solution == pytest.approx(K, abs=1e-10)
        (discs,) = (a for a in drawn(lab, "nodes", "graph") if a.get_visible())
        assert discs.get_facecolor() == pytest.approx(similarity.shades(K[3]) / 255, abs=0.01)


def test_clicking_and_hovering_over_nodes():
    places = {"Ann": (0, 0), "<b>$é$": (1, 0), "Cy": (2, 1)}
    lab = GraphKernelLab(nx.path_graph(list(places)), positions=places)
    click(lab, (1, 0), panel="graph")
    assert lab.node == "<b>$é$" and "&lt;b&gt;" in lab._status.widget.value
    click(lab, (1, 0.6), panel="graph")
    send(lab, "move", (2, 1), gesture="a late one", panel="graph")
    assert lab.node == "<b>$é$"
    click(lab, (0, 2), panel="gram")
    send(lab, "move", (0, 0), gesture=None, panel="graph")
    assert lab.node == "Cy" and lab._canvas.tip == f"node Ann: k = {lab.solution[2, 0]:.3g}"
    lab.dataset = "path"
    assert lab.node == 0
    lab.undo()
    assert lab.node == "Cy"


def test_a_students_graph_kernel():
    lab = GraphKernelLab(kernel=lambda L, bandwidth: expm(-bandwidth * L))
    assert "Your K is positive" in lab.status and "e-1" in lab.status
    lab.kernel = lambda L, bandwidth: np.exp(-bandwidth * L)
    assert "Your K is not positive" in lab.status
    lab.kernel = lambda L: L
    assert "raised TypeError" in lab.status and lab.solution is None


@pytest.mark.parametrize("graph", [[[0]], np.zeros((3, 3)), nx.path_graph(2), nx.cycle_graph(120)])
def test_odd_graphs(graph):
    lab = GraphKernelLab(graph)
    assert lab.solution.sum(axis=1) == pytest.approx(1) and np.isfinite(lab._network.xy).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GraphKernelLab([[0, 1], [0, 0]]), "not symmetric"),
        (lambda: GraphKernelLab(nx.Graph()), "1 to 499 nodes"),
        (lambda: GraphKernelLab("karate"), "dataset='karate'"),
        (lambda: GraphKernelLab(node=34), "no node of the graph"),
        (lambda: GraphKernelLab(bandwidth=0), "positive"),
        (lambda: GraphKernelLab(kernel=kernels.Diffusion([[0]])), "makes its kernel"),
        (lambda: GraphKernelLab(kernel=kernels.Gaussian()), "makes its kernel"),
        (lambda: GraphKernelLab([[0]], positions={1: (0, 0)}), "no place for node 0"),
        (lambda: GraphKernelLab([[0]], dataset="path"), "either a graph"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
