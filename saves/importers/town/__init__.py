"""Savage Worlds characters as `town` fighters: stat blocks, Foundry VTT actors, savaged.us JSON."""

from dataclasses import replace

from domain.core.say import BadInput, say
from domain.ruleset.protocol import Rules
from saves.importers.found import Found
from saves.importers.town import compendium, foundry, savaged, statblocks
from saves.importers.town.enlist import enlist, with_points_spent
from saves.importers.town.loose import at
from saves.importers.town.names import identify
from saves.importers.town.printed import Printed

__all__ = ["identify", "read_json", "read_text", "with_points_spent"]


def read_text(text: str, rules: Rules) -> Found:
    return enlist(statblocks.characters(text, rules), rules)


def read_json(data: object, rules: Rules) -> Found:
    """One actor, a list of them, or an adventure that has such a list."""
    listed = at(data, "actors") or data
    actors = listed if isinstance(listed, list) and listed else [data]
    documents = list(enumerate(compendium.standing(actors), 1))
    fighters = [(n, one) for n, one in documents if not compendium.is_bystander(one)]
    if not fighters:
        raise BadInput("statblock.not_an_actor", n=1)
    found = enlist((_character(one, n, rules) for n, one in fighters), rules)
    if left := len(documents) - len(fighters):
        return replace(found, warnings=(*found.warnings, say("statblock.bystanders", count=left)))
    return found


def _character(data: object, number: int, rules: Rules) -> Printed:
    if foundry.is_actor(data):
        return foundry.character(data, rules)
    if savaged.is_character(data):
        return savaged.character(data)
    raise BadInput("statblock.not_an_actor", n=number)
