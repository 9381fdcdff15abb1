"""Finding the table in a grid of cells: its title, its header, and any saved index."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._validation import InputError
from .numerals import MISSING, is_number, tidy

LABELS = ("label", "class", "target", "y")  # names that mark the label's column
TOTALS = ("total", "totals", "sum", "mean", "average")


@dataclass(frozen=True)
class Column:
    """Its cells, with the row number of each in the file."""

    name: str
    cells: list[str | float]
    rows: list[int]

    @property
    def numeric(self) -> bool:
        return _mostly_numbers(self.cells)

    @property
    def empty(self) -> bool:
        return all(cell == "" for cell in self.cells)

    @property
    def boolean(self) -> bool:
        return {str(cell).casefold() for cell in self.cells} <= {"true", "false"}

    def at(self, i: int) -> str:
        return f"row {self.rows[i]}, column {self.name!r}"


def columns_of(grid: Any, header: bool | None) -> tuple[list[Column], list[str]]:
    """The table's columns, and a sentence for each thing that was set aside."""
    grid, notes = _with_row_names(_without_blanks(grid.map(tidy))), []
    if titles := _title_rows(grid):
        last = grid.index[titles - 1]
        notes.append(f"Down to row {last} is a title: {str(max(grid.iloc[0], key=bool))[:60]!r}.")
        grid = _without_blanks(grid.iloc[titles:])
        if all(map(is_number, grid.iloc[0])) and (header or _split_decimals(grid)):
            raise InputError(
                f"row {last} could be a title, or a header that is too short. Name every column; "
                "or, for one column with decimal commas, pass decimal=','."
            )
    if grid.size and (_has_header(grid) if header is None else header):
        names, grid = [_name(cell) for cell in grid.iloc[0]], grid.iloc[1:]
    else:
        names = [f"column {j + 1}" for j in range(grid.shape[1])]
        notes.append("There is no header, so the columns are numbered from 1.")
    if not grid.size:
        raise InputError("it has no rows of data. Save the table with its values.")

    rows = grid.index.tolist()
    totals = [cell for cell in grid.iloc[-1] if _name(cell).casefold() in TOTALS]
    if totals and (grid == totals[0]).to_numpy().sum() == 1:
        raise InputError(f"row {rows[-1]}, {totals[0]!r}, seems to sum up the rest. Remove it.")
    if grid.shape[1] == 1 and (gaps := np.flatnonzero(np.diff(rows) > 1)).size:
        notes.append(f"Row {rows[gaps[0]] + 1} is empty. All such rows are skipped.")
    columns = [Column(name, grid[j].tolist(), rows) for name, j in zip(names, grid, strict=True)]
    while len(columns) > 1 and _is_index(columns[0]):
        notes.append(f"The first column, {columns.pop(0).name or 'unnamed'}, is a saved index.")
    columns = [column for column in columns if column.name or not column.empty]
    seen = set()
    for column in columns:
        if not column.name:
            i = next(i for i, cell in enumerate(column.cells) if cell != "")
            raise InputError(
                f"row {rows[i]} has {column.cells[i]!r} in a column with no name. Name that "
                "column, or look in that row for a separator too many."
            )
        if column.name.casefold() in seen:
            raise InputError(f"two columns are named {column.name!r}. Rename one.")
        seen.add(column.name.casefold())
    return columns, notes


def _without_blanks(grid: Any) -> Any:
    filled = grid != ""
    return grid.loc[filled.any(axis=1), filled.any(axis=0)]


def _with_row_names(grid: Any) -> Any:
    """R's write.table numbers the rows, and writes one name too few. Move the names along."""
    short = len(grid) > 1 and grid.iloc[0, -1] == "" and (grid.iloc[0, :-1] != "").all()
    numbered = short and list(map(_name, grid.iloc[1:, 0])) == list(map(str, range(1, len(grid))))
    if numbered and not _split_decimals(grid.iloc[1:]):
        grid = grid.astype(object)
        grid.iloc[0] = ["", *grid.iloc[0, :-1]]
    return grid


def _split_decimals(grid: Any) -> bool:
    """Whether this could be one column of numbers such as 1,5, cut at their commas."""
    return grid.shape[1] == 2 and all(str(cell).isdigit() for cell in grid.iloc[:, 1])


def _title_rows(grid: Any) -> int:
    """How many rows at the top start with words, and are far shorter than the table is wide."""
    filled = (grid != "").to_numpy()
    width = np.sort(filled.sum(axis=1))[len(grid) * 3 // 4] if len(grid) else 0
    for i, row in enumerate(filled):
        short = row.sum() <= width - 2 or (width == 2 and row.sum() == 1 and row[0])
        if not short or is_number(grid.iloc[i, row.argmax()]):
            return i
    return 0


def _has_header(grid: Any) -> bool:
    """Names are words that stand over numbers."""
    top = grid.iloc[0].tolist()
    over = [cell for cell, j in zip(top, grid, strict=True) if _mostly_numbers(grid[j].iloc[1:])]
    given = [cell for cell in over if _name(cell).casefold() not in MISSING]
    if len(grid) == 1 or not over or 2 * sum(not is_number(cell) for cell in given) > len(given):
        return not all(map(is_number, top))
    numbers = [_name(cell) for cell in top if is_number(cell)]
    counting = len(numbers) > 2 and numbers == list(map(str, range(len(numbers))))
    years = len(numbers) > 1 and all(n.isdigit() and 1900 <= int(n) <= 2100 for n in numbers)
    years = years and numbers == sorted(set(numbers))
    if any(_name(cell).casefold() in LABELS[:3] for cell in top) or (counting and top[0] == ""):
        return True
    if counting or years or any(not is_number(cell) for cell in over):
        raise InputError(
            f"row {grid.index[0]} could hold names or data: {', '.join(map(_name, top[:6]))}. Name "
            "every column with a word, or say which with header=True or header=False."
        )
    return False


def _mostly_numbers(cells: Any) -> bool:
    sample = [cell for cell in list(cells)[:500] if cell != ""]
    return 2 * sum(map(is_number, sample)) >= max(len(sample), 1)


def _is_index(column: Column) -> bool:
    """As pandas and R save one: unnamed, or named by pandas, and with no value twice."""
    name, cells = column.name.casefold(), column.cells
    counts = name == "index" and list(map(_name, cells)) == list(map(str, range(len(cells))))
    measured = any(is_number(cell) and not _name(cell).isdigit() for cell in cells)
    unnamed = not name or name.startswith("unnamed: ")
    return counts or (unnamed and not measured and len(set(cells)) == len(cells))


def _name(cell: str | float) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"
