"""What reading a file has found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from domain.core.say import BadInput, Say
from domain.state.fighter import Fighter

MOST_FIGHTERS = 1000
T = TypeVar("T")


@dataclass(frozen=True)
class Unknown:
    """Something of one fighter's that was not understood, in the file's own words.

    `kind` is the pack's table that it was looked for in: `edges`, `hindrances`, `abilities`,
    `spells`, `prayers`, `skills` or `gear`. It is `other` for what no entry could stand for.
    """

    kind: str
    text: str


@dataclass(frozen=True)
class Found:
    """Fighters who have no ids yet. What could not be used is in their notes, with a warning."""

    fighters: tuple[Fighter, ...]
    warnings: tuple[Say, ...] = ()
    unknown: tuple[tuple[Unknown, ...], ...] = ()  # Of each fighter, in their order.

    def unknown_of(self, index: int) -> tuple[Unknown, ...]:
        return self.unknown[index] if index < len(self.unknown) else ()


def numbered(entries: Iterable[T]) -> Iterator[tuple[int, T]]:
    """Counts a file's fighters from 1, and stops a file of too many before all are worked out."""
    for number, entry in enumerate(entries, 1):
        if number > MOST_FIGHTERS:
            raise BadInput("imports.too_many", most=MOST_FIGHTERS)
        yield number, entry
