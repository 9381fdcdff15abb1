"""Numbers as people write them: 1.5 or 1,5, with or without marks between the thousands."""

import math
import re
from collections.abc import Iterable
from typing import Any

MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is about one, or about a thousand
_FORMS = {
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


def tidy(cell: Any) -> str | float:
    """A number from a workbook; or text, with one plain space between its words."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell) if cell == cell else ""
    return " ".join(str(cell).replace("\u200b", "").replace("\ufeff", "").split())


def number(cell: str | float, mark: str) -> float | None:
    """Its value if `mark` is the decimal mark; None if it is no number."""
    if isinstance(cell, str):
        if not _FORMS[mark].fullmatch(cell := cell.replace("−", "-")):
            return None
        cell = float(re.sub(rf"[^\deE+{mark}-]", "", cell).replace(",", "."))
    return cell if math.isfinite(cell) else None


def is_number(cell: str | float) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def likely_mark(cells: Iterable[str | float]) -> str | None:
    """The decimal mark that more of these cells need; None if none needs either."""
    marked = [cell for cell in cells if isinstance(cell, str) and ("," in cell or "." in cell)]
    votes = [(number(cell, ".") is None) - (number(cell, ",") is None) for cell in marked]
    return None if not any(votes) else "," if sum(votes) > 0 else "."
