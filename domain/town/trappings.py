"""T9: how a caster's spell looks. It changes no figure, only the telling."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.core.say import BadInput, Say, fold, printable, say, term, verbatim, worded
from domain.ruleset.forms import NOTHING
from domain.ruleset.views import Field
from domain.town.pack import Power, TownPack
from domain.town.sheet import Sheet

LONGEST_TRAPPING = 60


def spoken(power: Power, trapping: str) -> Say:
    """One of the pack's by its id, or else the player's own words."""
    return worded(power.trappings[trapping]) if trapping in power.trappings else verbatim(trapping)


def fields(pack: TownPack, sheet: Sheet) -> Iterator[Field]:
    """For each of his spells, a list to pick from and a line to type in."""
    spells = {key: pack.spells[key] for key in sheet.spells if key in pack.spells}
    if spells:
        yield Field("trappings.heading", say("town.form.trappings"), "heading")
    for key, power in spells.items():
        name, now = term("spells", key), sheet.trappings.get(key, "")
        picked, typed = (now, "") if now in power.trappings else ("", now)
        if choices := tuple((one, spoken(power, one)) for one in power.trappings):
            yield Field(f"trapping.{key}", name, "choice", picked, (NOTHING, *choices))
        yield Field(f"own_trapping.{key}", say("town.form.own_trapping", spell=name), "text", typed)


def from_fields(pack: TownPack, sheet: Sheet, given: Mapping[str, Any]) -> dict[str, str]:
    """For the spells that he is left with. Of the list and the line, the one just changed wins."""
    found = {}
    for key in given["spells"]:
        was, picked = sheet.trappings.get(key, ""), given.get(f"trapping.{key}", "")
        typed = _cleaned(pack.spells[key], given.get(f"own_trapping.{key}", ""))
        if trapping := typed if typed not in ("", was) else picked or typed:
            found[key] = trapping
    return found


def _cleaned(power: Power, text: str) -> str:
    """The name of one of the pack's, in either language, stands for that one."""
    text = " ".join(printable(text).split())
    if len(text) > LONGEST_TRAPPING:
        raise BadInput("town.no.long_trapping", most=LONGEST_TRAPPING)
    known = {
        fold(name): key for key, one in power.trappings.items() for name in (one.en, one.ru) if name
    }
    return known.get(fold(text), text)
