"""The line under a lab's picture: facts about the solution, and notes on what went wrong."""

import html
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets

from .._validation import InputError


class Status:
    """Add sentences to `facts` and `notes`. They are text, and never taken for HTML."""

    def __init__(self) -> None:
        self.facts: list[str] = []
        self.notes: list[str] = []
        self.remarks: list[str] = []  # on the data, whatever was solved
        self.widget = ipywidgets.HTML().add_class("kernlab-status")

    def __str__(self) -> str:
        return "\n".join([*self.notes, *self.facts, *self.remarks])

    def note(self, message: object) -> None:
        if str(message) not in self.notes:
            self.notes.append(str(message))

    def judge(self, good: bool, sentence: str) -> None:
        """Good news is a fact, and bad news a note."""
        (self.facts if good else self.notes).append(sentence)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn refusals and warnings into notes: they are part of the lesson."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                yield
            except InputError as error:
                self.note(error)
        for warning in caught:
            self.note(warning.message)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Update the widget at the end. A bug shows there and is raised too, so that tests fail."""
        try:
            yield
        except Exception as error:
            self.notes = [f"The lab met a bug, {type(error).__name__}: {error}. Undo may recover."]
            raise
        finally:
            lines = [f'<span class="kernlab-note">{html.escape(n)}</span>' for n in self.notes]
            lines += map(html.escape, self.facts + self.remarks)
            self.widget.value = '<div role="status">' + "\n".join(lines) + "</div>"
