"""A fighter's own weapons in the cell of a table."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import cast

from domain.core.say import BadInput
from domain.state.fighter import Fighter
from domain.town.own_weapons import MOST_ARMS, OwnWeapon, as_line, from_line, from_lines
from domain.town.sheet import Sheet

_IN_BRACKETS = re.compile(r"([^():]+)\(([^()]+)\)")


def arms_cell(fighter: Fighter) -> str:
    return "\n".join(map(as_line, cast(Sheet, fighter.sheet).arms))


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
    return replace(fighter, sheet=replace(cast(Sheet, fighter.sheet), arms=tuple(arms)))
