# SPDX-License-Identifier: GPL-2.0-only
"""Write files whole, with users' names in them as text."""

import csv
import io
import os
import re
from pathlib import Path
from typing import Iterable, Sequence, Union

from command_line import BadInput

MANIFEST = ".report-files"

Cell = Union[str, float, None]


def printable(text: str) -> str:
    """Replace control characters, and the bytes of a path that were not UTF-8."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


def defuse(cell: Cell) -> Cell:
    """Keep a spreadsheet from reading text as a formula."""
    if not isinstance(cell, str):
        return cell
    is_formula = re.match(r"\s*[-+=@]", cell) and not re.fullmatch(r"[-+][\d.]+(e[-+]?\d+)?", cell)
    return printable("'" + cell if is_formula else cell)


def format_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(defuse, row) for row in rows)
    return text.getvalue().encode()


def write_whole(path: Path, content: bytes) -> None:
    """Leave all of the content at path, or none of it."""
    draft = path.with_name(path.name + ".new")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def replace_report(folder: Path, files: dict[str, bytes]) -> None:
    """Remove the files of the last report first, and only those, so that two never mix."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / MANIFEST).exists():
        for name in os.fsdecode((folder / MANIFEST).read_bytes()).split():
            (folder / Path(name).name).unlink(missing_ok=True)
    write_whole(folder / MANIFEST, "\n".join(files).encode())
    for name, content in files.items():
        write_whole(folder / name, content)
