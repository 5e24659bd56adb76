# SPDX-License-Identifier: GPL-2.0-only
"""The things that a report is made of."""

from dataclasses import dataclass, field
from typing import Iterable, Sequence, Union

from text_files import Cell


@dataclass
class Note:
    text: str
    folders: list[str] = field(default_factory=list)  # the names of those that it is about
    warns: bool = False

    def __str__(self) -> str:
        return f"{', '.join(self.folders)}: {self.text}" if self.folders else self.text


@dataclass
class Picture:
    name: str  # of its file, without the suffix
    caption: str
    formats: dict[str, bytes]


@dataclass
class Table:
    name: str  # of its file, without the suffix
    caption: str
    rows: Sequence[Sequence[Cell]]  # the first is the header
    folded: bool = False


Item = Union[Note, Picture, Table]
Sections = dict[str, list[Item]]


def arrange(items: Iterable[Item]) -> list[Item]:
    """Put the notes first, and say once what several folders have in common."""
    notes: dict[str, Note] = {}
    rest: list[Item] = []
    for item in items:
        if not isinstance(item, Note):
            rest.append(item)
        elif notes.setdefault(item.text, item) is not item:
            notes[item.text].folders += item.folders
    return [*notes.values(), *rest]
