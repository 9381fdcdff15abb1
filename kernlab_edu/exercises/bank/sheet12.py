"""The minimum enclosing ball."""

from functools import partial

import numpy as np

from ... import datasets
from ..._validation import Array
from ...kernels import Linear
from ...solvers import meb
from ..comparing import Answer, compare
from .balls import DISTANCE_SLIPS, judge_solver, training_distances


def _grams() -> list[Array]:
    few = np.array([[-1.0, 0], [4, 1], [2, 3], [1, -1]])
    return [Linear()(X) for X in (few, datasets.cloud(12, seed=2).X + 1)]


def check_by_hand(answer: Answer) -> None:
    def R2(h: float) -> float:
        return meb(np.array([[-1, 0], [1, 0], [0, h]])).radius_squared

    slips: dict[str, Answer] = {
        "That is R. Return R².": lambda h: R2(h) ** 0.5,
        "The circle through all three is not always the smallest: try a flat triangle.": (
            lambda h: ((h**2 + 1) / (2 * h)) ** 2
        ),
        "The centre is not the mean of the points.": lambda h: max(1 + h**2 / 9, 4 * h**2 / 9),
        "The centre need not stay at the origin.": lambda h: max(1, h**2),
    }
    hint = "The centre is (0, t). When does the third point push it off t = 0?"
    compare(answer, R2, [{"h": h} for h in (2.0, 0.5, 1.0, 5.0, 1.1, 0.9)], slips=slips, hint=hint)


def check_from_qp(answer: Answer) -> None:
    slips: dict[str, Answer] = {
        "That is R. Return R².": lambda c, rho: (c @ c - 2 * rho) ** 0.5,
        "ρ has a ½ in it, so R² has 2ρ.": lambda c, rho: c @ c - rho,
        "ρ falls as R² grows: check its sign.": lambda c, rho: c @ c + 2 * rho,
        "That is the QP's cost, which is half of R².": lambda c, rho: c @ c / 2 - rho,
        "‖c‖ must be squared.": lambda c, rho: np.linalg.norm(c) - 2 * rho,
    }
    cases = [{"c": np.array([3.0, 4]), "rho": 8.0}, {"c": np.array([1.0, 0, -2]), "rho": -1.5}]
    compare(answer, lambda c, rho: c @ c - 2 * rho, cases, slips=slips, hint="ρ = ½(‖c‖² − R²).")


def check_distances(answer: Answer) -> None:
    slips = {hint: partial(training_distances, d=d) for hint, d in DISTANCE_SLIPS.items()}
    shares = (np.array([0.5, 0.25, 0.25, 0]), np.random.default_rng(0).dirichlet(np.ones(12)))
    cases = [{"K": K, "alpha": alpha} for K, alpha in zip(_grams(), shares, strict=True)]
    hint = "Expand ‖xᵢ − c‖², and write each of its three terms with K."
    compare(answer, training_distances, cases, slips=slips, hint=hint)


def check_solver(answer: Answer) -> None:
    square = Linear()([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    judge_solver(answer, [{"K": K} for K in (*_grams(), square)])


def check_chase(answer: Answer) -> None:
    def chase(K: Array, steps: int, slip: str = "") -> Array:
        alpha = np.eye(len(K))[0]
        for t in range(1, steps + (slip != "short")):
            d = -K @ alpha if slip == "diagonal" else training_distances(K, alpha)
            share = 1 / {"share": t, "late": t + 2}.get(slip, t + 1)
            target = np.eye(len(K))[d.argmin() if slip == "nearest" else d.argmax()]
            alpha = (1 - share * (slip != "sum")) * alpha + share * target
        return alpha

    hints = {
        "short": "One step is missing: t runs up to `steps`, inclusive.",
        "diagonal": "The distance includes k(xᵢ, xᵢ), which differs from point to point.",
        "share": "The share is 1/(t + 1), with t counted from 1: the first step goes half way.",
        "late": "The first step, t = 1, goes half way.",
        "nearest": "Move towards the farthest point, not the nearest.",
        "sum": "α must still sum to 1: shrink the old shares as the new one is added.",
    }
    slips = {hint: partial(chase, slip=slip) for slip, hint in hints.items()}
    # Step 1 ends midway between two points. A third must lie farther, or those two would tie.
    few = Linear()([[-1, 0], [4, 1], [2, 4], [1, -1]])
    K = Linear()(np.random.default_rng(1).standard_normal((30, 12)) + 1)
    cases = [{"K": few, "steps": 2}, {"K": K, "steps": 1}, {"K": K, "steps": 5}]
    hint = "Moving c a share s of the way to xⱼ turns α into (1 − s)α, then adds s to αⱼ."
    compare(answer, chase, cases, slips=slips, hint=hint)
