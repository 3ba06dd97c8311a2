"""Dice, named modifiers, and the campaign's generator."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from domain.core.say import Arg, BadInput, Say, say

_TERM = re.compile(r"([+-]?)(?:(\d{0,2})[dкд](\d{1,3})|(\d{1,3}))")
MOST_DICE = 12


class Mod(NamedTuple):
    """A part of a roll or a figure, with the reason for it."""

    value: int
    why: Say


Mods = tuple[Mod, ...]


def mod(value: int, why: str, /, **args: Arg) -> Mod:
    return Mod(value, Say(why, args))


def total(mods: Iterable[Mod]) -> int:
    return sum([part.value for part in mods])


def named(mods: Iterable[Mod]) -> tuple[Say, ...]:
    return tuple(say("core.mod", value=part.value, why=part.why) for part in mods if part.value)


def aside(mods: Iterable[Mod]) -> Arg:
    """The modifiers in brackets, to follow a roll in a sentence; nothing if there are none."""
    parts = named(mods)
    return say("core.aside", parts=parts) if parts else ""


class Dice(NamedTuple):
    """A handful, such as `d8+d6+1`."""

    sides: tuple[int, ...]
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        compact = text.lower().replace(" ", "")
        terms = list(_TERM.finditer(compact))
        sides: list[int] = []
        plus = 0
        sound = "".join(found[0] for found in terms) == compact and all(t[1] for t in terms[1:])
        for sign, count, size, number in (found.groups() for found in terms):
            if number:
                plus += int(sign + number)
            else:
                sides += [int(size)] * int(count or 1)
                sound = sound and sign != "-" and 2 <= int(size) <= 100
        if not sound or not 1 <= len(sides) <= MOST_DICE:
            raise BadInput("core.bad_dice", text=text, most=MOST_DICE)
        return cls(tuple(sides), plus)

    def __str__(self) -> str:
        counts = {size: self.sides.count(size) for size in self.sides}
        dice = "+".join(f"{count if count > 1 else ''}d{size}" for size, count in counts.items())
        return f"{dice}{self.plus:+}" if self.plus else dice


@dataclass
class Generator:
    """A seed and a counter, so that undo can put it back and a repeated order rolls the same."""

    seed: int
    counter: int = 0
    stream: str = ""

    def roll(self, sides: int) -> int:
        self.counter += 1
        digest = blake2b(f"{self.seed}/{self.stream}/{self.counter}".encode(), digest_size=8)
        return int.from_bytes(digest.digest()) % sides + 1
