"""A fighter's own weapons and natural attacks: on his sheet, so never sold or stashed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from domain.core.dice import Dice
from domain.core.say import BadInput, fold, is_visible, printable

STRENGTH = "Str"
MOST_ARMS = 12
LONGEST_NAME = 80
MOST = {"ap": 99, "reach": 9, "reload": 9, "range": 9999}
_LONGEST_DAMAGE = 60
_STRENGTH = re.compile(r"(?:^|\+)@?(?:strength|str|сила|сил)\.?(?=[+-]|$)")
_FLAT = re.compile(r"(?:[+-]\d{1,3})*")
_SIGNS = str.maketrans("\u2212\u2013\u2014", "---")
# How a line may spell each property. The first is how it is written.
_NUMBERS = {
    "ap": ("AP", "бб", "бронебойность"),
    "reach": ("reach", "досягаемость", "длина"),
    "reload": ("reload", "перезарядка"),
}
_FLAGS = {
    "two_hands": ("two hands", "two handed", "2 hands", "двуручное", "две руки"),
    "is_natural": ("natural", "природное", "естественное"),
}
_IDS = {"skill": ("skill", "навык"), "like": ("like", "как")}
_RANGE = re.compile(
    r"(?:(?:range|дистанция|дальность) ?)?(\d{1,9}) ?/ ?(\d{1,9}) ?/ ?(\d{1,9})", re.IGNORECASE
)
_NUMBERED = re.compile(r"(\D+?) ?(\d{1,9})")


class BadWeapon(BadInput, ValueError):
    """Also a `ValueError`, so that a file's reader says where in the file it stood."""


@dataclass(frozen=True, kw_only=True)
class OwnWeapon:
    name: str
    damage: str  # As `parse_damage` gives it: "Str+d6", "Str+d8+2", "Str", "2d6+1".
    range: tuple[int, int, int] | None = None
    reach: int = 0
    ap: int = 0
    skill: str = ""  # Of a ranged one. Without it: Throwing if Strength counts, or else Shooting.
    two_hands: bool = False
    reload: int = 0
    is_natural: bool = False
    like: str = ""  # The pack's weapon whose other properties it has.

    def __post_init__(self) -> None:
        name = self.name
        if not is_visible(name) or len(name) > LONGEST_NAME or name != printable(name):
            raise BadWeapon("arms.bad_name", most=LONGEST_NAME)
        if parse_damage(self.damage) != self.damage:
            raise BadWeapon("arms.bad_damage", text=self.damage)
        for figure in _NUMBERS:
            if not 0 <= getattr(self, figure) <= MOST[figure]:
                raise BadWeapon(f"arms.bad_{figure}", weapon=name, most=MOST[figure])
        if self.range and not 1 <= self.range[0] <= self.range[1] <= self.range[2] <= MOST["range"]:
            raise BadWeapon("arms.bad_range", weapon=name, most=MOST["range"])


def split_damage(text: str) -> tuple[bool, Dice]:
    """Whether the Strength die is rolled, and what else is."""
    compact = "".join(text.lower().translate(_SIGNS).split())
    rest, strengths = _STRENGTH.subn("", compact)
    if len(compact) <= _LONGEST_DAMAGE and strengths <= 1:
        if strengths and _FLAT.fullmatch(rest):
            return True, Dice((), sum(map(int, re.findall(r"[+-]\d+", rest))))
        try:
            return bool(strengths), Dice.parse(rest)
        except BadInput:
            pass
    raise BadWeapon("arms.bad_damage", text=text[:_LONGEST_DAMAGE])


def parse_damage(text: str) -> str:
    """`Сила + к8` and `@str+1d8` are both `Str+d8`."""
    has_strength, dice = split_damage(text)
    if not has_strength:
        return str(dice)
    return f"{STRENGTH}{'+' if dice.sides else ''}{dice}"


def as_line(weapon: OwnWeapon) -> str:
    """Such as `Bite: Str+d8, AP 1, natural`. `from_line` reads it back whole."""
    parts = [weapon.damage]
    if weapon.range:
        parts.append(f"range {'/'.join(map(str, weapon.range))}")
    for key, words in (_NUMBERS | _FLAGS | _IDS).items():
        if value := getattr(weapon, key):
            parts.append(words[0] if key in _FLAGS else f"{words[0]} {value}")
    return f"{weapon.name}: {', '.join(parts)}"


def from_line(line: str) -> OwnWeapon:
    """In either language. The name ends at the last colon, so it may hold anything."""
    name, colon, rest = printable(line).rpartition(":")
    if not colon:
        raise BadWeapon("arms.bad_line", text=line.strip()[:LONGEST_NAME])
    name = " ".join(name.split())
    damage, *parts = (" ".join(part.split()) for part in rest.split(","))
    found = dict(_property(name, part) for part in parts if part)
    return OwnWeapon(name=name, damage=parse_damage(damage), **found)


def _property(weapon: str, text: str) -> tuple[str, Any]:
    def among(table: dict[str, Any], word: str) -> str:
        return next((key for key, words in table.items() if fold(word) in map(fold, words)), "")

    if bands := _RANGE.fullmatch(text):
        return "range", tuple(map(int, bands.groups()))
    if key := among(_FLAGS, text):
        return key, True
    if (numbered := _NUMBERED.fullmatch(text)) and (key := among(_NUMBERS, numbered[1])):
        return key, int(numbered[2])
    word, _, entry = text.partition(" ")
    if entry and (key := among(_IDS, word)):
        return key, entry
    raise BadWeapon("arms.bad_property", weapon=weapon[:LONGEST_NAME], text=text[:LONGEST_NAME])


def as_lines(arms: Iterable[OwnWeapon]) -> str:
    """All of them in one cell of a table."""
    return "; ".join(map(as_line, arms))


def from_lines(text: str) -> tuple[OwnWeapon, ...]:
    """A semicolon or a new line ends a weapon, unless it stands in a name."""
    lines = re.findall(r"[^\s;][^:\n]*(?::[^;\n]*)?", text)
    if len(lines) > MOST_ARMS:
        raise BadWeapon("arms.too_many", most=MOST_ARMS)
    return tuple(map(from_line, lines))
