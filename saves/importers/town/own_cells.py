"""A fighter's own weapons in the cell of a table."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter
from domain.town.die import parse_die
from domain.town.own_weapons import MOST_ARMS, OwnWeapon, as_line, from_line, from_lines
from domain.town.sheet import Sheet
from saves.importers.town.arming import Thing, from_ability, from_gear


def arms_cell(fighter: Fighter) -> str:
    return "\n".join(map(as_line, cast(Sheet, fighter.sheet).arms))


def arms_in(line: str) -> tuple[OwnWeapon, ...]:
    """As an export writes them: `Bite: Str+d8, AP 1`. Nothing for any other line."""
    with suppress(BadInput):
        return from_lines(line)
    with suppress(BadInput):  # Its name may hold both a colon and a semicolon.
        return (from_line(line),)
    return ()


def thing_in(table: str, text: str, strength: str, rules: Rules) -> Thing:
    """An item of a list of gear or abilities, read as it would be in a stat block."""
    if table == "gear":
        return from_gear(text, "", parse_die(strength), rules)
    return from_ability(text, parse_die(strength), rules) if table == "abilities" else Thing()


def armed(fighter: Fighter, arms: list[OwnWeapon]) -> Fighter:
    if len(arms) > MOST_ARMS:
        raise BadInput("arms.too_many", most=MOST_ARMS)
    return replace(fighter, sheet=replace(cast(Sheet, fighter.sheet), arms=tuple(arms)))
