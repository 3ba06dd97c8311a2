"""A character as his source gives him, before any of it is matched with the pack."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.say import Arg
from domain.town.die import DICE, LARGEST

DIE = r"(?:1?[dkкд] ?)?\d{1,6}(?: ?[+-] ?\d{1,3}(?![\ddкд]))?"
LARGEST_FIGURE = 99
_DIE = re.compile(r"(?:1?[dkкд])?(\d{1,2})([+-]\d{1,2})?")


class Trait(NamedTuple):
    die: int
    bonus: int = 0  # What is printed after the die and is no part of it, as in d6+2.


def trait_of(text: str) -> Trait | None:
    found = _DIE.fullmatch("".join(text.lower().split()))
    if not found or int(found[1]) not in DICE:
        return None
    sides, plus = int(found[1]), int(found[2] or 0)
    if sides == 12 and plus > 0:
        return Trait(sides + plus) if sides + plus <= LARGEST else None
    return Trait(sides, plus)


@dataclass
class Printed:
    name: str = ""
    tier: str = "extra"
    attributes: dict[str, Trait] = field(default_factory=dict)
    skills: list[tuple[str, Trait]] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)  # Toughness includes the armour.
    edges: list[str] = field(default_factory=list)
    hindrances: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    stowed: list[str] = field(default_factory=list)  # Owned, but not worn or carried.
    rank: str = ""
    xp: int | None = None
    advances: int = 0
    remarks: list[str] = field(default_factory=list)
    ids: dict[str, str] = field(default_factory=dict)  # A program's own id for a listed name.
    details: list[str] = field(default_factory=list)  # What was read otherwise than printed.
    glyph: str = ""  # A letter before his name that was taken for a Wild Card's mark.
    lowest: list[Arg] = field(default_factory=list)  # Traits that were below d4.
    passing: list[str] = field(default_factory=list)  # Effects that were on him only for a while.
