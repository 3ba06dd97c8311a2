"""What reading a file has found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from domain.core.say import BadInput, Say
from domain.state.fighter import Fighter

MOST_FIGHTERS = 1000
T = TypeVar("T")


@dataclass(frozen=True)
class Found:
    """Fighters who have no ids yet. What could not be used is in their notes, with a warning."""

    fighters: tuple[Fighter, ...]
    warnings: tuple[Say, ...] = ()


def numbered(entries: Iterable[T]) -> Iterator[tuple[int, T]]:
    """Counts a file's fighters from 1, and stops a file of too many before all are worked out."""
    for number, entry in enumerate(entries, 1):
        if number > MOST_FIGHTERS:
            raise BadInput("imports.too_many", most=MOST_FIGHTERS)
        yield number, entry
