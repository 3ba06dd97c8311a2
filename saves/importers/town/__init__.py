"""Savage Worlds characters as `town` fighters: stat blocks, Foundry VTT actors, savaged.us JSON."""

from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from saves.importers.found import Found
from saves.importers.town import foundry, savaged, statblocks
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
    return enlist((_character(one, n, rules) for n, one in enumerate(actors, 1)), rules)


def _character(data: object, number: int, rules: Rules) -> Printed:
    if foundry.is_actor(data):
        return foundry.character(data, rules)
    if savaged.is_character(data):
        return savaged.character(data)
    raise BadInput("statblock.not_an_actor", n=number)
