"""The letter that stands for each fighter on the map."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from unicodedata import combining, east_asian_width

from domain.state.battle import Unit


def _letters_in(name: str) -> list[str]:
    """Those that take one cell and have a capital and a small form, as capitals."""
    capitals = (letter.upper() for letter in name)
    cased = (c for c in capitals if len(c) == len(c.lower()) == 1 and c != c.lower())
    return [c for c in cased if east_asian_width(c) not in ("W", "F") and not combining(c)]


def _wishes(name: str) -> list[str]:
    initials = [found[0] for word in name.split() if (found := _letters_in(word))]
    return [*initials, *_letters_in(name), *ascii_uppercase]


# A Cyrillic letter and its Latin double cannot be told apart, so they count as one.
_SHAPE = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY")


def letters(units: Sequence[Unit], terrain: Iterable[str] = ()) -> dict[int, str]:
    """Capitals for side 1, small letters for side 2. Initials are given out first.

    A letter that is also a symbol of the `terrain` is passed over.
    """
    given: dict[int, str] = {}
    for side in (1, 2):
        wishes = {unit.id: _wishes(unit.name) for unit in units if unit.side == side}
        taken = {symbol.upper() for symbol in terrain if symbol.isupper() == (side == 1)}
        for depth in (1, None):
            for fighter, wished in wishes.items():
                free = (c for c in wished[:depth] if c.translate(_SHAPE) not in taken)
                if fighter not in given and (letter := next(free, "")):
                    given[fighter] = letter
                    taken.add(letter.translate(_SHAPE))
        for fighter, wished in wishes.items():
            letter = given.get(fighter, wished[0])
            given[fighter] = letter if side == 1 else letter.lower()
    return given
