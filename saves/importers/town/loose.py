"""Reads JSON whose shape differs from one version of a program to the next."""

import re
from typing import Any

from domain.core.say import Arg, BadInput, say
from domain.state.fighter import LONGEST_NOTES
from saves.importers.markup import one_line, plain
from saves.importers.town.printed import LARGEST_FIGURE, Printed, Trait, trait_of

_BELOW_D4 = re.compile(r"d[1-3](?:[+-]\d\d?)?")
_NUMBER = re.compile(r"\s?([+-]?\d{1,9})")


def at(data: object, path: str) -> Any:
    for step in path.split("."):
        data = data.get(step) if isinstance(data, dict) else None
    return data


def rows(data: object, path: str) -> list[dict[str, object]]:
    found = at(data, path)
    listed = list(found.values()) if isinstance(found, dict) else found
    return [row for row in listed if isinstance(row, dict)] if isinstance(listed, list) else []


def words(data: object, path: str) -> str:
    found = at(data, path)
    return found if isinstance(found, str) else ""


def prose(data: object, path: str) -> str:
    return one_line(plain(words(data, path)[: 4 * LONGEST_NOTES]))


def number(data: object, path: str) -> int | None:
    """A whole number, also from a string such as "13(3)"."""
    found = at(data, path)
    if isinstance(found, str):
        return int(digits[1]) if (digits := _NUMBER.match(found)) else None
    is_number = isinstance(found, int | float) and not isinstance(found, bool)
    return int(found) if is_number and abs(found) < 1e9 else None


def amount(data: object, path: str) -> int:
    return number(data, path) or 0


def checked_trait(printed: Printed, trait: Arg, die: str) -> Trait:
    found = trait_of(die)
    if found is None and _BELOW_D4.fullmatch(die):
        printed.lowest.append(trait)
        return Trait(4)
    if found is None:
        name = printed.name[:60] or "?"
        raise BadInput("statblock.actor_die", name=name, trait=trait, text=die[:30])
    return found


def keep_figure(printed: Printed, figure: str, value: int | None) -> None:
    if value is None:
        return
    if not 0 <= value <= LARGEST_FIGURE:
        raise BadInput(
            "statblock.actor_figure",
            name=printed.name[:60] or "?",
            figure=say(f"statblock.figure.{figure}"),
            value=value,
            most=LARGEST_FIGURE,
        )
    printed.figures[figure] = value
