# SPDX-License-Identifier: GPL-2.0-only
"""A study's table, as CSV for programs and as the manual shows it."""

import math
from dataclasses import dataclass
from typing import Any, Callable, Union

from reporting.content import Picture
from reproducing.runner import Row
from text_files import format_csv

CODE = "``{}``"
COUNT = "{:,.0f}"
PERCENT = "{:.0%}"


def is_missing(value: Any) -> bool:
    return value is None or isinstance(value, float) and math.isnan(value)


def round_readably(value: float) -> str:
    """To three digits, or to a whole number if it has more."""
    return f"{value:,.0f}" if value >= 99.95 or value == 0 else f"{value:#.3g}"


@dataclass
class Column:
    key: str  # in the rows
    heading: str
    form: Union[str, Callable[[Any], str]] = "{}"

    def show(self, row: Row) -> str:
        value = row.get(self.key)
        if is_missing(value):
            return ""
        return self.form.format(value) if isinstance(self.form, str) else self.form(value)


@dataclass
class Sheet:
    name: str  # of its files, without the suffix
    caption: str
    columns: list[Column]  # none if the manual does not show it
    rows: list[Row]

    def format_csv(self) -> bytes:
        """It has all that the rows hold, shown or not."""
        def trim(value: Any) -> Any:
            if is_missing(value):
                return None
            return f"{value:.7g}" if isinstance(value, float) else value

        keys = list(dict.fromkeys(key for row in self.rows for key in row))
        return format_csv([keys, *([trim(row.get(key)) for key in keys] for row in self.rows)])

    def format_text(self) -> str:
        """Return a simple table of reStructuredText, which also reads well as it is."""
        cells = [[column.heading for column in self.columns]]
        cells += [[column.show(row) for column in self.columns] for row in self.rows]
        widths = [max(2, *map(len, column)) for column in zip(*cells)]
        rule = ["=" * width for width in widths]
        return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n"
                       for line in (rule, cells[0], rule, *cells[1:], rule))


Product = Union[Sheet, Picture]
