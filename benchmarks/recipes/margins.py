"""Recipes for the labs on margins, duality, losses, solvers and tuning."""

from functools import cache, lru_cache

import cvxpy as cp
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC, OneClassSVM

from kernlab_edu import datasets

from .common import Place, accuracy, field, logarithmic, moved, panels, scatter, tabulate

APART = datasets.blobs(200, noise=0.4)
BLOBS, BLOBS_TEST = datasets.blobs(200), datasets.blobs(500, seed=1)
MOONS, MOONS_TEST = datasets.moons(200), datasets.moons(500, seed=1)
DISC = datasets.disc(194, at=(5, 0)).X
LOSSES = {
    "hinge": lambda z: np.maximum(1 - z, 0),
    "squared hinge": lambda z: np.maximum(1 - z, 0) ** 2,
    "exponential": lambda z: np.exp(-z),
    "sigmoid": lambda z: 2 * expit(-2 * z),
}


def margin(handles: tuple[Place, Place] = ((-1, 1), (1, -1)), point: Place = None) -> None:
    X, y, (first, second) = moved(APART.X, point), APART.y, np.array(handles, dtype=float)
    svc = SVC(kernel="linear", C=1e6).fit(X, y)
    (w,), (b,) = svc.coef_, svc.intercept_
    normal = (second - first)[::-1] * [-1, 1] / np.linalg.norm(second - first)
    m = (y * ((X - first) @ normal)).min()
    axes = panels("AB")
    field(axes["A"], svc.decision_function, X, y, 2)
    for shift, dashes in ((0, "-"), (m, ":"), (-m, ":")):
        axes["A"].axline(first + shift * normal, second + shift * normal, color="m", ls=dashes)
    axes["A"].plot(*np.transpose(handles), "ms")
    primal = f"Primal\nmin ½‖w‖²\nyᵢ(wᵀxᵢ + b) ≥ 1\n3 unknowns\n{len(y)} constraints"
    dual = f"Dual\nmax Σα − ½αᵀGα\nα ≥ 0,  yᵀα = 0\n{len(y)} unknowns\n{len(y)} signs, 1 equality"
    axes["B"].text(0, 0.3, f"{primal}\n\n{w @ w / 2:.5g}\nw = {w.round(2)}\nb = {b:.3g}")
    axes["B"].text(0.55, 0.3, f"{dual}\n\n{w @ w / 2:.5g}\n{len(svc.support_)} α\nare not 0")
    axes["B"].text(0.2, 0.1, f"your line costs {0.5 / m**2:.5g}")
    axes["B"].set_axis_off()


def lagrange(constraint: float = -2, trial: Place = None) -> None:
    B, e, z = np.array([[-1, -1], [-1, 1]]), np.array([constraint, 1]), cp.Variable(2)
    best = cp.Problem(cp.Minimize(cp.sum_squares(z) / 2), [rule := B @ z <= e]).solve()
    alpha = rule.dual_value if trial is None else np.array(trial)
    axes, t, along = panels("AB;AC"), np.linspace(-1.5, 3.5, 100), np.linspace(0, 3, 80)
    axes["A"].contour(t, t, np.add.outer(t**2, t**2) / 2, levels=13, colors="grey")
    axes["A"].plot(*z.value, "k*", *(-alpha @ B), "mX")
    axes["A"].arrow(*z.value, *-z.value, head_width=0.1)
    for i, row in enumerate(B):
        edge = (e[i] - row[0] * t) / row[1]
        axes["A"].plot(t, edge)
        axes["A"].fill_between(t, edge, 9 * row[1], alpha=0.2)
        axes["A"].arrow(*z.value, *-rule.dual_value[i] * row, head_width=0.1, color=f"C{i}")
        tried = np.where(np.arange(2) == i, along[:, None], alpha)
        axes["C"].plot(along, -((tried @ B) ** 2).sum(axis=1) / 2 - tried @ e)
    axes["A"].set(xlim=t[[0, -1]], ylim=t[[0, -1]], xlabel="z1", ylabel="z2", aspect="equal")
    axes["B"].barh(["0", "1"], rule.dual_value)
    axes["B"].set(xlabel="multiplier α", ylabel="constraint")
    axes["C"].axhline(best, color="k", ls="--")
    axes["C"].set(xlabel="one multiplier", ylabel="dual function g")


def _linear_fit(X: np.ndarray, y: np.ndarray, C: float, name: str) -> np.ndarray:
    """(w, b)"""
    if "hinge" in name:
        model = (SVC(kernel="linear", C=C) if name == "hinge" else LinearSVC(C=C)).fit(X, y)
        return np.r_[model.coef_[0], model.intercept_]
    Y = y[:, None] * np.c_[X, np.ones(len(y))]
    return minimize(lambda v: v[:2] @ v[:2] / 2 + C * LOSSES[name](Y @ v).sum(), np.zeros(3)).x


def _norm_and_loss(X: np.ndarray, y: np.ndarray, v: np.ndarray) -> tuple[float, float]:
    return np.hypot(*v[:2]), LOSSES["hinge"](y * (X @ v[:2] + v[2])).mean()


@cache
def _trade_off() -> np.ndarray:
    fits = (_linear_fit(*BLOBS, C, "hinge") for C in np.geomspace(1e-3, 1e2, 49))
    return np.array([_norm_and_loss(*BLOBS, v) for v in fits])


def loss(C: float = 1, point: Place = None) -> None:
    X, y, axes, Z = moved(BLOBS.X, point), BLOBS.y, panels("AB;AC"), np.linspace(-4, 3, 141)
    scatter(axes["A"], X, y)
    axes["B"].plot(Z, Z <= 0, color="grey")
    for j, (name, paid) in enumerate(LOSSES.items()):
        v = _linear_fit(X, y, C, name)
        axes["A"].axline((0, -v[2] / v[1]), slope=-v[0] / v[1], color=f"C{j}")
        z = y * (X @ v[:2] + v[2])
        axes["B"].plot(Z, paid(Z), f"C{j}", z, paid(z), f"C{j}o")
        print(name, accuracy(BLOBS_TEST.X @ v[:2] + v[2], BLOBS_TEST.y))
        if name == "hinge":
            axes["C"].plot(*_trade_off().T, "k", *_norm_and_loss(X, y, v), "go")
    axes["B"].set(xlim=(-4, 3), ylim=(0, 5), xlabel="z", ylabel="loss")
    axes["C"].set(xlabel="‖w‖", ylabel="mean loss")


@lru_cache(1)
def _smo(C: float, bandwidth: float) -> list[tuple[np.ndarray, float, float, float]]:
    """β, b, the objective and the violation at each step: to libsvm's tolerance, or 500 steps."""
    y, K, steps = MOONS.y, rbf_kernel(MOONS.X, gamma=1 / bandwidth), []
    beta, low, high = np.zeros(len(y)), np.minimum(C * y, 0), np.maximum(C * y, 0)
    for _ in range(500):
        g = K @ beta - y
        i, j = np.where(beta < high, g, np.inf).argmin(), np.where(beta > low, g, -np.inf).argmax()
        steps.append((beta.copy(), -(g[i] + g[j]) / 2, beta @ (g - y) / 2, g[j] - g[i]))
        if g[j] - g[i] < 1e-3:
            break
        t = min((g[j] - g[i]) / (2 - 2 * K[i, j]), high[i] - beta[i], beta[j] - low[j])
        beta[[i, j]] += t, -t
    return steps


def solver(C: float = 3, bandwidth: float = 0.5, step: int = -1) -> None:
    steps, axes = _smo(C, bandwidth), panels("AB;AC")
    beta, b, _, _ = steps[step := min(step, len(steps) - 1) % len(steps)]
    used = MOONS.X[beta != 0]
    field(axes["A"], lambda Z: rbf_kernel(Z, used, 1 / bandwidth) @ beta[beta != 0] + b, *MOONS)
    for panel, column, name in (("B", 2, "objective"), ("C", 3, "violation")):
        axes[panel].plot([s[column] for s in steps], "k", step, steps[step][column], "ko")
        axes[panel].set(xlabel="step", title=name)
    logarithmic(axes["C"], "y")


@cache
def _map() -> list[list[float]]:
    Cs, gammas = np.geomspace(1e-2, 1e4, 13), np.geomspace(1e2, 1e-2, 13)
    return [[SVC(C=C, gamma=g).fit(*MOONS).score(*MOONS_TEST) for C in Cs] for g in gammas]


def tuning(C: float = 1, bandwidth: float = 0.5) -> None:
    svc, axes = SVC(C=C, gamma=1 / bandwidth).fit(*MOONS), panels("AB")
    field(axes["A"], svc.decision_function, *MOONS)
    axes["B"].imshow(_map(), extent=(-2, 4, -2, 2), origin="lower", aspect="auto")
    axes["B"].plot(np.log10(C), np.log10(bandwidth), "ro")
    axes["B"].set(xlabel="log C", ylabel="log bandwidth")
    print(svc.score(*MOONS_TEST))


@lru_cache(1)
def _dc_loop(mu0: float, gamma: float, bandwidth: float) -> list[tuple]:
    """The model, F, the slacks and the weights at each step."""
    K, w, steps = rbf_kernel(DISC, gamma=1 / bandwidth), np.ones(len(DISC)), []
    while len(steps) < 2 or steps[-2][1] - steps[-1][1] > 1e-4 * steps[-1][1]:
        svm = OneClassSVM(nu=1 / (mu0 * w.sum()), gamma=1 / bandwidth).fit(DISC, sample_weight=w)
        alpha, S = mu0 * svm.dual_coef_[0], svm.support_
        xi = np.maximum(-2 * mu0 * svm.decision_function(DISC), 0)
        R2 = 1 + alpha @ K[np.ix_(S, S)] @ alpha - 2 * mu0 * svm.offset_[0]
        steps.append((svm, R2 + mu0 * gamma * np.log1p(xi / gamma).sum(), xi, w))
        w = gamma / (gamma + xi)
    return steps


def l0(mu0: float = 0.05, gamma: float = 0.3, bandwidth: float = 8) -> None:
    steps, axes, t = _dc_loop(mu0, gamma, bandwidth), panels("AB;AC;AD"), np.linspace(0, 1, 120)
    svm, _, xi, w = steps[-1]
    table = tabulate(svm.decision_function, DISC, 100)
    axes["A"].contourf(*table, levels=[0, np.inf], colors="wheat")
    axes["A"].contour(*table, levels=[0], colors="k")
    axes["A"].contour(*tabulate(steps[0][0].decision_function, DISC, 100), levels=[0], colors="b")
    scatter(axes["A"], DISC, xi > 0)
    axes["B"].plot([F for _, F, _, _ in steps], "ko-")
    axes["B"].set(xlabel="step", ylabel="F")
    axes["C"].plot(t, gamma / (gamma + t), "k", xi, w, "o")
    axes["C"].set(xlabel="slack ξ", ylabel="weight")
    axes["D"].plot(t, np.log1p(t / gamma) / np.log1p(1 / gamma), t, t, t, t > 0)
    axes["D"].set(xlabel="slack ξ", ylabel="h(ξ)")
