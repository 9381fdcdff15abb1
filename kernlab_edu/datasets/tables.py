"""A user's table: CSV, TSV, xlsx or LIBSVM."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .._validation import Array, InputError, check_choice, suggest
from . import cells
from .dataset import Dataset
from .grid import LABELS, Column, columns_of
from .numerals import MISSING, TWO_WAYS, likely_mark, number

LIBSVM = re.compile(r"(\s*#.*\n)*\s*([+-]?[\d.]+\s+)+(qid:\d+\s+)?\d+:[\d.eE+-]+(\s|$)")


@dataclass(frozen=True, eq=False, repr=False)
class Table(Dataset):
    """`label` names the column of y, if there is one. `notes` tell what was set aside."""

    label: str | None
    notes: tuple[str, ...]

    def _summary(self) -> dict[str, Any]:
        notes = {f"note {i + 1}": note for i, note in enumerate(self.notes)}
        return super()._summary() | {"label": self.label} | notes


def read_table(
    path: str | PathLike[str],
    label: str | bool | None = None,
    *,
    features: Sequence[str] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a table with a row per example, of 8 MB and two million cells at most.

    label     the column of y. By default, one named label, class, target or y; or else the only
              column of repeated words; or else the last. With False, y is all ones.
    features  the columns of X; by default, all the others
    header    whether the first row holds names, where that is not plain to see
    decimal   "." or ",", where the numbers do not tell
    sheet     which sheet of a workbook, if several are filled

    Names match whatever their case and spacing. What is unusable or ambiguous is refused, with its
    row and column. What is set aside, such as a title or a saved index, is listed in `notes`.
    """
    options = {"features": features, "header": header, "decimal": decimal, "sheet": sheet}
    return parse_table(read_bytes(path), Path(path).name, label, **options)


def read_bytes(path: str | PathLike[str]) -> bytes:
    """Enough of a file to read it, or to know that it is too large."""
    if not isinstance(path, str | PathLike) or not Path(path).expanduser().is_file():
        raise InputError(f"There is no file {str(path)[:200]!r}. Names start from {Path.cwd()}.")
    with Path(path).expanduser().open("rb") as file:
        return file.read(cells.MAX_BYTES + 1)


def parse_table(data: bytes, name: str, label: Any = None, **options: Any) -> Table:
    """`read_table`, for a file's bytes. With `skip_words`, a feature of words is set aside."""
    try:
        return _parse(data, label, **options)
    except InputError as error:
        raise InputError(f"Cannot read {name}: {error}") from None


def _parse(
    data: bytes,
    label: Any,
    features: Any = None,
    header: Any = None,
    decimal: Any = None,
    sheet: Any = None,
    skip_words: bool = False,
) -> Table:
    if len(data) > cells.MAX_BYTES:
        raise InputError(f"it is over {cells.MAX_BYTES // 10**6} MB. Keep a sample of its rows.")
    header, separator = check_choice("header", header, (None, True, False)), ""
    if data.startswith(b"PK\x03\x04"):
        columns, notes = columns_of(cells.from_workbook(data, sheet), header)
    elif LIBSVM.match((text := cells.text_of(data))[:5000]):
        columns, notes = _libsvm(text), []
    else:
        grid, separator = cells.from_text(text, decimal)
        columns, notes = columns_of(grid, header)

    target = None if label is False else _label(columns, label, notes)
    chosen = [column for column in columns if column is not target]
    if features is not None:
        names = [features] if isinstance(features, str) else features
        chosen = [_find(columns, name) for name in names]
    else:
        notes += [f"The column {column.name!r} is empty." for column in chosen if column.empty]
        chosen = [column for column in chosen if not column.empty]
    chosen = [_from_booleans(column, notes) for column in chosen]
    if skip_words:
        notes += [f"The column {c.name!r} is not numeric." for c in chosen if not c.numeric]
        chosen = [column for column in chosen if column.numeric]
    if not chosen or target in chosen:
        raise InputError("it needs a feature apart from the label. With no label, say label=False.")
    read = Reader([*chosen, *filter(None, [target])], decimal, separator)
    X = np.column_stack([read.numbers(column) for column in chosen])
    y = read.labels(target) if target else np.ones(len(X), dtype=int)
    return Table(X, y, tuple(c.name for c in chosen), target.name if target else None, tuple(notes))


def _from_booleans(column: Column, notes: list[str]) -> Column:
    if not column.boolean:
        return column
    notes.append(f"In {column.name!r}, true is read as 1 and false as 0.")
    return replace(column, cells=[float(str(cell).casefold() == "true") for cell in column.cells])


def _libsvm(text: str) -> list[Column]:
    """In this format, a value that is left out is 0."""
    from sklearn.datasets import load_svmlight_file

    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()))
    except (ValueError, OverflowError):
        for row, line in enumerate(text.split("\n"), start=1):
            if not re.fullmatch(r"\s*([+-]?[\d.]+(\s+(\d{1,8}|qid):[\d.eE+-]+)*)?\s*(#.*)?", line):
                raise InputError(f"row {row} is not 'label 1:value 2:value …'. Mend it.") from None
        raise InputError("each LIBSVM row must list numbers, by rising feature. Mend it.") from None
    cells.check_cells(*X.shape)
    rows = list(range(1, len(y) + 1))
    named = [(f"feature {j + 1}", values) for j, values in enumerate(X.toarray().T)]
    return [Column(name, values.tolist(), rows) for name, values in (*named, ("label", y))]


def _label(columns: list[Column], label: Any, notes: list[str]) -> Column:
    if label is not None:
        return _find(columns, label)
    named = [column for name in LABELS for column in columns if column.name.casefold() == name]
    words = [column for column in columns if not (column.numeric or column.empty or column.boolean)]
    words = [c for c in words if len(set(c.cells)) < max(len(c.cells), 3)]  # not names, nor dates
    names = {column.name.casefold() for column in columns}
    plain = named and not (named[0].name.casefold() == "y" and "x" in names and len(words) == 1)
    guess = named[0] if plain else words[0] if len(words) == 1 else columns[-1]
    if guess.name.casefold() not in LABELS[:3]:
        notes.append(f"The label is taken to be {guess.name!r}.")
    return guess


def _find(columns: list[Column], name: Any) -> Column:
    names, wanted = [column.name for column in columns], " ".join(str(name).split()).casefold()
    for column in columns:
        if column.name.casefold() == wanted:
            return column
    listed = ", ".join(map(repr, names[:30])) + ", …" * (len(names) > 30)
    raise InputError(f"it has no column {name!r}. Choose among {listed}.{suggest(name, names)}")


class Reader:
    """Turns cells into values, with one decimal mark for the whole table."""

    def __init__(self, columns: list[Column], decimal: Any, separator: str) -> None:
        stated = check_choice("decimal", decimal, (None, ".", ","))
        seen = stated or likely_mark({c for column in columns for c in column.cells})
        self.mark = seen or "."
        # With no other number to go by, 1.234 is safe unless semicolons suggest decimal commas.
        self.trusted = ".," if stated else seen or ("" if separator == ";" else ".")

    def numbers(self, column: Column) -> Array:
        values = {cell: number(cell, self.mark) for cell in set(column.cells)}
        for i, cell in enumerate(column.cells):
            if values[cell] is None:
                raise InputError(self._fault(column, i))
            if isinstance(cell, str) and TWO_WAYS.fullmatch(cell) and cell[-4] not in self.trusted:
                raise InputError(
                    f"{column.at(i)} holds {cell}, which may be near 1 or near 1000 times that. "
                    "Save the numbers with no thousands mark, or pass decimal='.' or ','."
                )
        return np.array([values[cell] for cell in column.cells], dtype=float)

    def _fault(self, column: Column, i: int) -> str:
        cell = column.cells[i]
        if str(cell).casefold() in MISSING:
            found = f" ({cell!r})" * bool(cell)
            return f"{column.at(i)} has no value{found}. Fill it in, or remove that row."
        if number(cell, ",."[self.mark == ","]) is not None:
            return f"{column.at(i)} holds {cell}, but the decimal mark is {self.mark!r}. Use one."
        remedy = (
            "Correct it, or remove that row."
            if column.numeric
            else "Code that column as numbers, make it the label, or leave it out of features=."
        )
        return f"{column.at(i)} holds {str(cell)[:60]!r}, which is not a number. {remedy}"

    def labels(self, column: Column) -> Any:
        """Whole numbers, real numbers, or words. A code such as 007 is a word."""
        if column.numeric and not any(re.match(r"0\d", str(cell)) for cell in set(column.cells)):
            y = self.numbers(column)
            return y.astype(int) if (y == y.round()).all() and abs(y).max() < 1e15 else y
        words = [f"{cell:.15g}" if isinstance(cell, float) else cell for cell in column.cells]
        spellings: dict[str, str] = {}
        for i, word in enumerate(words):
            if word.casefold() in MISSING - {"-", "none"}:
                raise InputError(self._fault(column, i))
            if spellings.setdefault(word.casefold(), word) != word:
                raise InputError(
                    f"{column.at(i)} holds {word!r}, but an earlier row has "
                    f"{spellings[word.casefold()]!r}. Spell each class in one way."
                )
        return np.array(words)
