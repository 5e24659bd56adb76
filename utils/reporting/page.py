# SPDX-License-Identifier: GPL-2.0-only
"""Write a report as one HTML page that needs no other file and runs no script."""

import base64
import html
import re
from typing import Sequence

from reporting.content import Item, Note, Picture, Sections, Table
from text_files import Cell, printable

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h1, p, figcaption, summary { overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.2rem; margin-top: 2.5rem; border-bottom: 1px solid #ccc; }
nav a { margin-right: 1rem; display: inline-block; }
a { color: #005a8f; }
figure { margin: 1.5rem 0; break-inside: avoid; }
img { width: 100%; }
figcaption, summary, .note { color: #505050; }
summary { cursor: pointer; }
details { margin: 1rem 0; overflow-x: auto; }
.warning { background: #fff1e5; border-left: 4px solid #d55e00; padding: .5rem .8rem; }
table { border-collapse: collapse; font-size: 14px; margin-top: .5rem; }
th, td { padding: .15rem .7rem; border-bottom: 1px solid #e3e3e3; text-align: left; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
"""
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def escape(text: str) -> str:
    return html.escape(printable(text))


def format_cell(cell: Cell) -> str:
    if cell is None:
        return "&ndash;"
    if isinstance(cell, str):
        # A long SPEC may break between its parts.
        return "<wbr>".join(map(escape, re.split("(?<=[,+/])", cell)))
    return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.4g}"


def format_table(table: Table) -> str:
    numeric = [not any(isinstance(cell, str) for cell in column[1:]) for column in zip(*table.rows)]

    def format_row(row: Sequence[Cell], tag: str) -> str:
        return "<tr>" + "".join(
            f"<{tag}{' class=number' * right}>{format_cell(cell)}</{tag}>"
            for cell, right in zip(row, numeric)
        ) + "</tr>\n"

    return (
        f"<details{' open' * (not table.folded)}><summary>{escape(table.caption)}</summary><table>"
        + format_row(table.rows[0], "th")
        + "".join(format_row(row, "td") for row in table.rows[1:])
        + "</table></details>"
    )


def format_item(item: Item) -> str:
    if isinstance(item, Note):
        return f"<p class={'warning' if item.warns else 'note'}>{escape(str(item))}</p>"
    if isinstance(item, Picture):
        source = base64.b64encode(item.formats["svg"]).decode()
        return (
            f'<figure><img alt="{item.name}" src="data:image/svg+xml;base64,{source}">'
            f"<figcaption><b>{item.name}</b> &middot; {escape(item.caption)}</figcaption></figure>"
        )
    return format_table(item)


def format_page(title: str, sections: Sections) -> bytes:
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>",
        f"<body><h1>{escape(title)}</h1><nav>",
        *(f'<a href="#s{number}">{heading}</a>' for number, heading in enumerate(sections)),
        "</nav>",
    ]
    for number, (heading, items) in enumerate(sections.items()):
        lines += [f'<h2 id="s{number}">{heading}</h2>', *map(format_item, items)]
    return "\n".join([*lines, "</body></html>\n"]).encode()
