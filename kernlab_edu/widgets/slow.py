"""Work that is too slow for a moving frame, done in slices with no thread."""

import time
from collections.abc import Callable, Generator
from typing import Any


class Slow:
    """The latest result of a generator that yields wherever it may be paused.

    `value` stays as it was until a newer result is complete; meanwhile `stale` is True.
    """

    def __init__(self) -> None:
        self.value: Any = None
        self._key: Any = None
        self._job: Generator[None, None, Any] | None = None

    @property
    def stale(self) -> bool:
        return self._job is not None

    def want(self, key: Any, job: Callable[[], Generator[None, None, Any]]) -> None:
        """Start over if `key`, which holds all that the result depends on, has changed."""
        if key != self._key:
            self._key, self._job = key, job()

    def drop(self) -> None:
        """There is nothing to compute, nor to show."""
        self.value = self._key = self._job = None

    def advance(self, seconds: float) -> None:
        """Work until done, or until another step like the last would take longer than this."""
        deadline = time.perf_counter() + seconds
        try:
            while self._job is not None:
                before = time.perf_counter()
                next(self._job)
                if (now := time.perf_counter()) + (now - before) > deadline:
                    return
        except StopIteration as done:
            self.value, self._job = done.value, None
        except BaseException:
            self.drop()
            raise
