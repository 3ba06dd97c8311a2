"""Reads the JSON that savaged.us exports for a character or a creature."""

from typing import Any

from domain.core.say import say
from domain.town.sheet import ATTRIBUTES, RANKS
from saves.importers.spelling import key
from saves.importers.town.described import listed
from saves.importers.town.loose import (
    amount,
    at,
    checked_trait,
    keep_figure,
    number,
    prose,
    rows,
    words,
)
from saves.importers.town.names import meaning
from saves.importers.town.printed import Printed

_TOTALS = {
    "pace": "paceTotal",
    "parry": "parryTotal",
    "toughness": "toughnessTotal",
    "armor": "armorValue",
}
_ABOUT = ("raceGenderAndProfession", "description", "background")
_GEAR = ("weapons", "armor", "shields", "gear")
_PLACEHOLDERS = ("unarmed", "unarmored", "unskilled")


def is_character(data: object) -> bool:
    return isinstance(at(data, "attributes"), list)


def character(data: object) -> Printed:
    printed = Printed(words(data, "name"), "wild" if at(data, "wildcard") else "extra")
    given = {meaning("attributes", words(row, "name")): row for row in rows(data, "attributes")}
    for name in ATTRIBUTES:
        trait = say(f"town.attribute.{name}")
        printed.attributes[name] = checked_trait(printed, trait, _die(given.get(name)))
    for row in _named(data, "skills"):
        if row.get("dieValue") != 0:
            printed.skills.append((row["name"], checked_trait(printed, row["name"], _die(row))))
    for figure, path in _TOTALS.items():
        keep_figure(printed, figure, number(data, path))
    printed.edges = [row["name"] for row in _named(data, "edges")]
    printed.hindrances = [row["name"] for row in _named(data, "hindrances")]
    printed.abilities = [
        f"{row['name']}: {prose(row, 'description')}".strip(": ")
        for row in _named(data, "abilities")
    ]
    for background in rows(data, "abs"):
        printed.powers += [row["name"] for row in _named(background, "powers")]
    _gear(printed, data)
    _career(printed, data)
    printed.remarks = [prose(data, path) for path in _ABOUT]
    return printed


def _named(data: object, path: str) -> list[dict[str, Any]]:
    return [row for row in rows(data, path) if not _is_placeholder(row)]


def _is_placeholder(row: object) -> bool:
    """Everyone is listed as "Unarmed", but a brawler's fists have a die of their own."""
    name = key(words(row, "name"))
    return not name or (name in _PLACEHOLDERS and "+" not in words(row, "damage"))


def _die(row: object) -> str:
    return words(row, "value") or f"d{amount(row, 'dieValue')}"


def _with_figures(name: str, row: object) -> str:
    """Newer exports keep a weapon's figures in its first profile."""
    row = row if words(row, "damage") else next(iter(rows(row, "profiles")), row)
    numbers = {"AP": amount(row, "ap"), "Reach": amount(row, "reach")}
    return listed(name, words(row, "damage"), words(row, "range"), prose(row, "notes"), **numbers)


def _gear(printed: Printed, data: object) -> None:
    for path in _GEAR:
        for row in sorted(_named(data, path), key=lambda row: not row.get("equipped")):
            is_off = path in ("armor", "shields") and row.get("equipped") is False
            count = amount(row, "quantity")
            name = row["name"] + f" x{count}" * (count > 1)
            if path == "weapons":
                name = _with_figures(name, row)
            (printed.stowed if is_off else printed.gear).append(name)
            for inner in _GEAR:
                printed.stowed += [one["name"] for one in _named(row, f"contains.{inner}")]
    for path in ("cyberware", "vehicles", "alliedExtras"):
        printed.stowed += [row["name"] for row in _named(data, path)]


def _career(printed: Printed, data: object) -> None:
    rank = number(data, "rank")
    by_number = RANKS[min(rank, len(RANKS) - 1)] if rank and rank > 0 else ""
    printed.rank = meaning("ranks", words(data, "rankName")) or by_number
    printed.advances = max(amount(data, "advancesCount"), 0) or len(rows(data, "advances"))
    if at(data, "usesXP") and amount(data, "xp") > 0:
        printed.xp = amount(data, "xp")
