"""A whole DC loop on 200 points: warm-started active set against the same loop on cvxpy."""

from functools import partial

import numpy as np

from kernlab_edu import datasets, kernels, solvers

from .timing import Figure, interleaved

SETTINGS = {
    "linear": (kernels.Linear(), 0.12, 1.0),
    "Gaussian": (kernels.Gaussian(100), 0.16, 0.01),
}


def measure() -> list[Figure]:
    figures = []
    for name, (kernel, mu0, gamma) in SETTINGS.items():
        Ks = [kernel(datasets.disc(194, seed=seed).X) for seed in range(10)]
        ours = partial(solvers.l0_svdd, mu=mu0 * gamma, gamma=gamma)
        theirs = partial(ours, method="cvxpy")
        loops = [(ours(K), theirs(K)) for K in Ks]  # which also imports cvxpy
        assert all(np.isclose(a.objective, b.objective, rtol=1e-5) for a, b in loops)
        steps = np.mean([[len(a.steps), len(b.steps)] for a, b in loops], axis=0)
        ms = interleaved({"ours": ours, "cvxpy": theirs}, Ks)
        detail = (
            f"{ms['ours']:.1f} ms against {ms['cvxpy']:.0f} ms; {steps[0]:g} and {steps[1]:g} steps"
        )
        figures.append(Figure(f"DC loop, {name}", ms["cvxpy"] / ms["ours"], "× faster", detail, 10))
    return figures
