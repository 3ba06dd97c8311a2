"""The cells for what is a `town` fighter's own: his weapons, and how his spells look."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from data.words.voice import Voice
from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter
from domain.town.own_weapons import MOST_ARMS, OwnWeapon, as_line, from_line, from_lines
from domain.town.sheet import Sheet

_IN_BRACKETS = re.compile(r"([^():]+)\(([^()]+)\)")
_PICKED, TYPED = "trapping.", "own_trapping."


def arms_cell(fighter: Fighter) -> str:
    sheet = fighter.sheet
    return "\n".join(map(as_line, sheet.arms)) if isinstance(sheet, Sheet) else ""


def arms_in(line: str) -> tuple[OwnWeapon, ...]:
    """`Bite: Str+d8, AP 1` or `Bite (Str+d8, AP 1)`. Nothing for what is no weapon."""
    with suppress(BadInput):
        if printed := _IN_BRACKETS.fullmatch(line):
            return (from_line(f"{printed[1]}: {printed[2]}"),)
        return from_lines(line)
    with suppress(BadInput):  # Its name may hold both a colon and a semicolon.
        return (from_line(line),)
    return ()


def armed(fighter: Fighter, arms: list[OwnWeapon]) -> Fighter:
    if len(arms) > MOST_ARMS:
        raise BadInput("arms.too_many", most=MOST_ARMS)
    return replace(fighter, sheet=replace(fighter.sheet, arms=tuple(arms))) if arms else fighter


def trappings(fighter: Fighter, rules: Rules, voice: Voice) -> Iterator[tuple[str, str]]:
    """Each spell that has a look, with the look in words."""
    for field in rules.sheets.form(fighter):
        if field.value and field.id.startswith((_PICKED, TYPED)):
            look = dict(field.choices).get(field.value, field.value)
            yield field.id.partition(".")[2], voice.value(look)
