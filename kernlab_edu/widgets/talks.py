"""Each lab's prepared scenes: a title, a caption, and the options that open it."""

from typing import Any, NamedTuple


class Talk(NamedTuple):
    lessons: str
    subject: str
    scenes: dict[str, tuple[str, dict[str, Any]]]


def _scene(caption: str, **options: Any) -> tuple[str, dict[str, Any]]:
    return caption, options


# fmt: off
TALKS = {
    "FeatureMapLab": Talk("01", "A circle becomes a plane", {
        "No line will do": _scene(
            "With the features as they are, no flat cut parts the two rings.", feature_map="flat"),
        "Lift the points": _scene(
            "On a bowl, the outer ring stands higher. A flat cut there is a circle here.",
            feature_map="bowl"),
        "Another problem, another map": _scene(
            "XOR needs the product of the two features: a saddle.",
            dataset="xor", feature_map="saddle"),
    }),
    "KernelLab": Talk("02", "Profile, Gram matrix and spectrum", {
        "Too narrow": _scene(
            "Each point is like itself alone: K is near the identity, and its spectrum is flat.",
            bandwidth=0.003),
        "About right": _scene("The two clouds show as two blocks of K.", bandwidth=3),
        "Too wide": _scene(
            "Every point is like every other, and one eigenvalue dwarfs the rest.", bandwidth=300),
        "Not a positive kernel": _scene(
            "tanh has negative eigenvalues, in green. No feature map gives it.", kernel="tanh"),
    }),
    "GraphKernelLab": Talk("03", "Heat spreads on a graph", {
        "A short time": _scene("At first, heat reaches only the neighbours.", bandwidth=0.1),
        "A longer time": _scene("Later it fills the node's community.", bandwidth=1),
        "A bottleneck": _scene(
            "Little heat crosses the bridge, so the two ends are unlike.",
            dataset="barbell", bandwidth=1),
    }),
    "RegressionLab": Talk("04, 05", "A function is a sum of bumps", {
        "A bump per point": _scene(
            "The fit is the sum of the thin curves, one on each example.", dataset="few", lam=0.01),
        "The representer theorem": _scene(
            "Add a g that is 0 on the data. The errors stay, and only the norm grows.",
            dataset="few", lam=0.01, orthogonal=1),
        "Overfitting": _scene(
            "With a narrow kernel and almost no penalty, the curve follows the noise.",
            lam=1e-5, bandwidth=0.3, show_bumps=False),
        "Smoothing": _scene(
            "A price on the norm gives up some training error for less held-out error.",
            lam=0.1, show_bumps=False),
    }),
    "LagrangeLab": Talk("06", "A multiplier wakes", {
        "One wall": _scene(
            "The wall pushes back as hard as the cost pulls. Drag it past the centre.",
            dataset="one"),
        "Two walls": _scene("Only a wall that is touched has a multiplier.", dataset="two"),
        "Weak duality": _scene(
            "Any other multipliers give a lower bound on the optimum.",
            dataset="two", trial=[0.3, 0.8]),
    }),
    "MarginLab": Talk("07", "Draw a line, and lose to the QP", {
        "Your turn": _scene("Drag the line, to make its margin as wide as you can."),
        "The optimum": _scene(
            "A few points hold the widest band. Primal and dual agree.", reveal=True),
        "Real flowers": _scene("Try again, on two kinds of iris.", dataset="setosa"),
    }),
    "SVMLab": Talk("00, 08, 10", "The support vector machine", {
        "Three groups": _scene(
            "Dots are useless, diamonds lie on the margin, and triangles pull with all of C.",
            dataset="blobs", kernel="linear", hide=["path"]),
        "A small C": _scene(
            "Slack is cheap, so the margin is wide and many points are suspicious.",
            dataset="blobs", kernel="linear", C=0.02),
        "A kernel": _scene(
            "The same QP with a Gaussian kernel bends the border around a checkerboard.",
            dataset="checkerboard", C=100, bandwidth=0.5, hide=["path", "kkt"]),
        "The path": _scene(
            "Each α is piecewise linear in C. At every kink, a point changes group.", C=10),
        "Overfitting": _scene(
            "A narrow kernel makes no training error, and more held-out error.",
            C=100, bandwidth=0.03, path_shows="errors", show_held_out=True),
    }),
    "LossLab": Talk("09", "One wrong label, many losses", {
        "The hinge": _scene(
            "A far, mislabelled point gets no more α than any other error.", rivals=[]),
        "Squares": _scene(
            "Under the squared hinge, its pull grows with its distance.",
            loss="squared_hinge", rivals=["hinge"]),
        "Logistic": _scene(
            "The logistic loss caps each pull too, but leaves no point useless.",
            loss="logistic", rivals=["hinge"]),
    }),
    "SolverLab": Talk("11", "Inside the solver", {
        "The start": _scene("Every α is 0. Press Next, and follow the ringed point."),
        "Against SMO": _scene(
            "The active set ends exactly. SMO takes cheaper steps, and only gets near.",
            show_smo=True, step=-1),
        "A warm start": _scene(
            "From the solution for a nearby C, a few steps are enough.", start="warm", start_C=2),
    }),
    "SVDDLab": Talk("12, 13, 15", "Balls around one class", {
        "The enclosing ball": _scene(
            "Two or three points hold the smallest circle.",
            dataset="cloud", kernel="linear", mu=float("inf"), hide=["path", "radius"]),
        "Slack": _scene(
            "With a cap μ on each α, up to 1/μ points may stay outside.",
            dataset="cloud", kernel="linear", mu=0.1),
        "A kernel": _scene(
            "A ball in feature space follows a level set of the density.", show_level_set=True),
        "Negative examples": _scene(
            "The blue points must stay outside, and push the border in.",
            dataset="negatives", mu=10, bandwidth=3),
    }),
    "L0SVDDLab": Talk("14", "Outliers that do not pull", {
        "Plain SVDD": _scene("Each outlier drags the ball towards itself.", step=0),
        "Counting the outliers": _scene(
            "Step by step, the far points lose their weight, and the ball comes home.", step=-1),
        "No gain": _scene(
            "Outliers on all sides cancel out, and plain SVDD was already right.",
            dataset="surrounded", step=-1),
    }),
    "TuningLab": Talk("16", "A map of C and the bandwidth", {
        "Cross-validation": _scene("Click the map. The good settings form a valley."),
        "Radius and margin": _scene(
            "A bound that needs no held-out point. It is loose, but smooth.",
            criterion="radius_margin"),
        "The span": _scene("An estimate of leave-one-out, from a single fit.", criterion="span"),
    }),
    "MKLLab": Talk("17", "Learning the kernel", {
        "By hand": _scene(
            "Mix the three kernels, to bring the objective down.",
            dataset="xor", kernels="features"),
        "SimpleMKL": _scene(
            "Neither feature is of use alone, so their weights go to 0.",
            dataset="xor", kernels="features", step=-1),
        "Bandwidths": _scene("The same loop chooses among widths.", step=-1),
    }),
    "SVRLab": Talk("18", "Regression in a tube", {
        "The tube": _scene("Points inside it cost nothing, and are useless.", epsilon=0.3),
        "No tube": _scene("With ε = 0, every point is a support vector.", epsilon=0),
        "A wide tube": _scene("A few points are enough, for a flatter curve.", epsilon=0.8),
    }),
    "KreinLab": Talk("19", "Kernels that are not positive", {
        "Negative eigenvalues": _scene(
            "A harmless-looking bump has a Fourier transform that dips below 0.", step=0),
        "Stop early": _scene("The seven largest eigenvalues fit the curve.", step=7),
        "The interpolant": _scene("The small ones, of either sign, fit the noise.", step=-1),
    }),
    "NPSVMLab": Talk("20", "The SVM in a Krein space", {
        "One kernel, two solvers": _scene(
            "libsvm slides down the saddle. NPSVM looks for where it is flat."),
        "Repairing the kernel": _scene(
            "A flip of the spectrum works too, but its predictions need every point.",
            rival="ksvm", hide=["cost"]),
        "Not the C-SVM": _scene(
            "Even with a positive kernel, the two have different support vectors.",
            kernel="gaussian", bandwidth=0.5, hide=["cost"]),
    }),
    "ShiftLab": Talk("21", "Covariate shift", {
        "No weights": _scene(
            "The best line for the training points is absurd in the green band.",
            ratio="true", gamma=0),
        "Importance weights": _scene(
            "Weight each point by the ratio of the densities. Drag the green one.", ratio="true"),
        "Estimated weights": _scene(
            "The same for an SVM, with a ratio that is learnt from the inputs alone.",
            dataset="classification"),
        "When they harm": _scene(
            "A flexible model has no bias to remove, and the weights only add variance.",
            model="kernel", seed=1),
    }),
}
# fmt: on
