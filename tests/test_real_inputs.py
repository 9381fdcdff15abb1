"""Data as people have it: years, timestamps, dates, masks, and tables with named rows."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from kernlab_edu import datasets, estimators, kernels, solvers, widgets

YEARS = np.arange(1960.0, 2021)
BOWL = (YEARS - 1990) ** 2
DAYS = pd.date_range("2020", periods=len(YEARS))


@pytest.mark.parametrize("lam", [0, 1e-20])
def test_the_primal_fits_a_cubic_in_years(lam):
    fit = solvers.least_squares_primal(np.vander(YEARS, 4), BOWL, lam)
    assert fit.converged and fit.w == pytest.approx([0, 1, -3980, 1990**2], rel=1e-4, abs=1e-7)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: solvers.least_squares_dual(np.vander(YEARS, 3), BOWL),
        lambda: solvers.least_squares_dual(np.vander(1.6e9 + 60 * YEARS, 2), YEARS),
        lambda: solvers.kernel_ridge(kernels.Polynomial(2)(YEARS[:, None]), BOWL, lam=0),
    ],
)
def test_a_direction_lost_to_rounding_is_not_taken_for_a_zero(fit):
    with pytest.warns(solvers.ConvergenceWarning, match="centre"):
        assert not fit().converged


def test_the_bowl_works_on_map_coordinates():
    X, y = datasets.circles()
    near, far = (widgets.FeatureMapLab(100 * X + shift, y) for shift in (0, [5e5, 5e6]))
    assert far.solution.residuals == pytest.approx(near.solution.residuals, abs=1e-4)
    near.close(), far.close()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solvers.smoothing_spline(DAYS, BOWL), "dates"),
        (lambda: solvers.smoothing_spline(YEARS, BOWL)(DAYS.to_numpy()), "dates"),
        (lambda: kernels.Gaussian()(pd.DataFrame({"t": DAYS - DAYS[0], "x": YEARS})), "dates"),
        (lambda: estimators.KernelRidge().fit(DAYS.to_frame(), BOWL), "dates"),
        (lambda: solvers.smoothing_spline(YEARS, np.ma.masked_equal(BOWL, 0)), "masked"),
        (lambda: estimators.KernelRidge().fit(YEARS[:, None], np.ma.masked_equal(BOWL, 0)), "mask"),
    ],
)
def test_what_only_looks_like_numbers_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_data_frame_names_its_nodes_whatever_the_order_of_its_rows():
    graph = nx.path_graph([1, 2, 3, 4])
    table = nx.to_pandas_adjacency(graph).loc[[2, 1, 4, 3]]
    assert kernels.Diffusion(table)([1, 2]) == pytest.approx(kernels.Diffusion(graph)([1, 2]))


@pytest.mark.parametrize(("kernel", "alike"), [("diffusion", "1"), ("pseudo_inverse", "none")])
def test_nodes_out_of_reach_are_not_called_alike(kernel, alike):
    lab = widgets.GraphKernelLab(nx.Graph([(0, 1), (2, 3), (3, 4)]), kernel=kernel)
    assert lab.status.endswith(f"most like it: {alike}")
    lab.close()


def test_points_without_labels_take_one_more():
    lab = widgets.KernelLab(np.eye(2))
    lab.add_point([1, 1])
    assert lab.y.tolist() == [1, 1, 1]
    lab.close()
