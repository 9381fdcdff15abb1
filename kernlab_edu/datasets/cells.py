"""From the bytes of a spreadsheet or a text file to a grid of cells, as they were typed."""

import csv
import io
import re
import zipfile
from collections import Counter
from typing import Any

from .._validation import InputError, check_choice

MAX_BYTES = 8_000_000
MAX_CELLS = 2_000_000
SEPARATORS = "\t;|,"  # the comma is last, since it may be a decimal mark


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"it has {rows:,} rows and {columns:,} columns, and the limit is {MAX_CELLS:,} cells. "
            "Keep a sample of the rows, or fewer columns."
        )


def text_of(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError("it is not text, nor an xlsx workbook. Save it as CSV UTF-8, or as xlsx.")
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def from_text(text: str, decimal: str | None) -> tuple[Any, str]:
    """A data frame of strings, whose index and columns count from 1; and the separator."""
    import pandas as pd

    if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = stated[1], text[stated.end() - 1 :]
    else:
        separator = _separator([line for line in text.split("\n", 200)[:200] if line.strip()])
        if separator == decimal and '"' not in text:  # one column, of numbers such as 1,5
            separator = ";"
    text = re.sub(r"^# *", "", text)  # as NumPy writes a header
    lines = text.split("\n")
    width = max(len(line.split(None if separator == " " else separator)) for line in lines)
    check_cells(len(lines), width)
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(1, width + 2),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise InputError(f"{error}. Look for a quotation mark that is not closed.") from None
    grid.index += 1
    return grid, separator


def _separator(lines: list[str]) -> str:
    """The first that splits most of the lines."""
    for separator in SEPARATORS:
        fields = Counter(
            len(next(csv.reader([line[:9999]], delimiter=separator))) > 1 for line in lines
        )
        if fields[True] >= max(fields[False], 1):
            return separator
    return " " if sum(len(line.split()) > 1 for line in lines) > len(lines) / 2 else ","


def from_workbook(data: bytes, sheet: str | None) -> Any:
    """The same for an xlsx file. Its numbers stay numbers."""
    import pandas as pd

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 5 * MAX_BYTES:
                raise InputError(f"it unpacks to over {MAX_BYTES // 200_000} MB. Keep a sample.")
        with pd.ExcelFile(io.BytesIO(data), engine="openpyxl") as book:
            names = book.sheet_names
            names = names if sheet is None else [check_choice("sheet", sheet, names)]
            grids = pd.read_excel(book, names, header=None, dtype=object, na_filter=False)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise InputError(f"it is not a sound xlsx workbook ({error}). Save it again.") from None
    used = {name: grid for name, grid in grids.items() if grid.size}
    if len(used) > 1:
        raise InputError(
            f"it has the sheets {', '.join(map(repr, used))}. Choose one with sheet=, or save "
            "that one alone."
        )
    grid = next(iter(used.values()), pd.DataFrame())
    check_cells(*grid.shape)
    return grid.set_axis(range(1, len(grid) + 1)).set_axis(range(1, grid.shape[1] + 1), axis=1)
