"""For sheet 21: right answers unlike the sheet's own, and slips in those."""

import numpy as np
from scipy.stats import norm
from sklearn.metrics.pairwise import rbf_kernel


def normal_equations(x, y, w):
    dx = x - np.average(x, weights=w)
    slope = (w * dx) @ y / (w @ dx**2)
    return slope, np.average(y - slope * x, weights=w)


def by_outer_products(X, T, bandwidth):
    A, B = (rbf_kernel(Z, T, gamma=1 / bandwidth) for Z in (X, T))
    H = np.mean([np.outer(row, row) for row in A], axis=0)
    w = A @ (np.linalg.inv(H + np.eye(len(T)) / 10) @ B.sum(axis=0)).clip(0)
    return list(len(w) * w / w.sum())


ANOTHER_WAY = [
    ("21.by_hand", lambda x, mean: np.exp(norm.logpdf(x, mean) - norm.logpdf(x))),
    ("21.worth", lambda w, gamma: len(w) / (1 + np.var(w**gamma / np.mean(w**gamma)))),
    ("21.line", normal_equations),
    ("21.dual_matrix", lambda K, y, w, C: (y * K).T * y + np.linalg.inv(C * np.diag(w))),
    ("21.ratio", by_outer_products),
]

SLIPS = {
    "21.by_hand": [
        ("return np", "return 1 / np", "Upside down"),
        (" - mean**2 / 2)", ")", "constant"),
        ("(mean * x - mean**2 / 2)", "(x**2 - (x - mean) ** 2)", "½"),
        ("(mean * x - mean**2 / 2)", "(-((x - mean) ** 2) / 2) / np.exp(-(x**2) / 2)", "0/0"),
    ],
    "21.worth": [
        ("w**gamma", "w", "Flatten first"),
        (" ** 2 /", " /", "squared"),
        ("v.sum() ** 2 / np.sum", "v.mean() ** 2 / np.mean", "share of n"),
    ],
    "21.line": [
        ("np.sqrt(w)", "w", "squared"),
        ("np.sqrt(w)", "w**0", "no part"),
        ("root * y", "y", "column of ones"),
        ("x, np.ones(len(x))]", "np.ones(len(x)), x]", "slope first"),
    ],
    "21.dual_matrix": [
        ("1 / (C * w)", "w / C", "invert W"),
        ("1 / (C * w)", "C / w", "C divides"),
        ("np.outer(y, y) * ", "", "yᵢyⱼ"),
        ("np.diag", "", "diagonal only"),
    ],
    "21.ratio": [
        (" / len(X)", "", "not a sum"),
        ("np.maximum(a, 0)", "a", "Clip"),
        (" / w.mean()", "", "mean of 1"),
        ("w.mean()", "w.sum()", "not their sum"),
        ("/ bandwidth", "* bandwidth", "Divide"),
    ],
}
