"""Old-school stat lines as `doors` fighters."""

from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter
from saves.importers.doors.bestiary import Bestiary
from saves.importers.doors.enlist import enlist
from saves.importers.doors.lines import stat_lines
from saves.importers.doors.names import identify
from saves.importers.found import Found
from saves.importers.markup import plain

__all__ = ["Bestiary", "identify", "read_json", "read_text", "with_points_spent"]


def read_text(text: str, rules: Rules) -> Found:
    return enlist(stat_lines(plain(text), rules), rules)


def read_json(data: object, rules: Rules) -> Found:
    raise BadInput("statline.no_json")


def with_points_spent(fighter: Fighter, spent: bool) -> Fighter:
    """A sheet states its level, so there is nothing to count as spent."""
    return fighter
