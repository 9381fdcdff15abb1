"""Real data, read from the files that scikit-learn installs. No network is needed."""

from .._validation import InputError, check_choice
from .curves import CURVES
from .dataset import Dataset
from .generated import GENERATORS
from .one_class import SAMPLERS

BUNDLED = ("breast_cancer", "diabetes", "digits", "iris", "wine")


def load(name: str) -> Dataset:
    """One of "breast_cancer", "diabetes", "digits", "iris" and "wine", unscaled.

    Labels are the classes' names; for digits, the digit; for diabetes, a quantity to regress.
    scikit-learn's `load_<name>().DESCR` credits the people who collected each set.

    >>> iris = load("iris")
    >>> iris.X.shape, str(iris.y[0])
    ((150, 4), 'setosa')
    """
    if name in [*GENERATORS, *SAMPLERS, *CURVES, "motif"]:
        raise InputError(f"{name!r} is generated, not loaded: call datasets.{name}().")
    check_choice("The data set", name, BUNDLED)
    from sklearn import datasets

    if name == "diabetes":
        table = datasets.load_diabetes(scaled=False)
        y = table.target
    else:
        table = getattr(datasets, f"load_{name}")()
        y = table.target_names[table.target]
    return Dataset(table.data, y, tuple(map(str, table.feature_names)))
