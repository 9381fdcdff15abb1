import os
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def public_folder():
    """The folder KERNLAB_EDU_DATA, of public CSV files."""
    folder = os.environ.get("KERNLAB_EDU_DATA")
    if not folder:
        pytest.skip("KERNLAB_EDU_DATA does not name a folder of public data sets")
    return Path(folder)


@pytest.fixture
def public_data(public_folder):
    """Read X and y from one of those files."""

    def read(name):
        table = np.loadtxt(public_folder / f"{name}.csv", delimiter=",", skiprows=1)
        return table[:, :-1], table[:, -1]

    return read
