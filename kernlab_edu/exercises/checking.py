"""`check`: the one line in a check cell."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .verdicts import NotAttempted, WrongAnswer, as_failure


def check(exercise: str | Callable[[Any], Any], answer: Any) -> None:
    """Say that an answer is right, or raise with a hint.

    `exercise` is the name of one of the course's checks, or a function of your own that takes the
    answer and raises, or returns False, unless it is right.

    >>> check("08.dual_matrix", lambda K, y: np.outer(y, y) * K)
    ✓ 08.dual_matrix: right.
    """
    __tracebackhide__ = True
    if callable(exercise):
        judge, name = exercise, getattr(exercise, "__name__", "check").removeprefix("check_")
    else:
        from .bank import find

        judge, name = find(exercise), exercise
    try:
        if answer is None or answer is Ellipsis:
            raise NotAttempted
        verdict = judge(answer)
        if verdict is not None and not np.all(verdict):
            raise WrongAnswer("It does not pass the check.")
    except (Exception, SystemExit) as error:
        failure = as_failure(error)
    else:
        print(f"✓ {name}: right.")
        return
    failure.name = name
    raise failure
