"""A table of monsters. Each row is a stat line whose labels stand in the header."""

from collections.abc import Sequence

from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from domain.state.fighter import clean_name
from saves.importers import cells
from saves.importers.cells import Cell
from saves.importers.doors.enlist import Tables, enlist_named
from saves.importers.doors.lines import Field, StatLine
from saves.importers.doors.names import aliases
from saves.importers.found import Found
from saves.importers.spelling import bare, key


class Bestiary:
    def __init__(self, rules: Rules) -> None:
        self._tables = Tables(rules)
        labels = aliases()["labels"]
        self._kinds = {key(word): kind for kind, words in labels.items() for word in words}

    def read(self, row: Sequence[Cell]) -> Found | None:
        """None for a row with a class, or with no sign of a monster: that is a roster's."""
        given = [(self._kind(cell), cell) for cell in row if not cells.is_none(cell.text)]
        kinds = {kind for kind, _ in given}
        is_monster = "hit_dice" in kinds or any(cell.stands_in for cell in row)
        if "class" in kinds or not is_monster:
            return None
        name = " ".join(cells.unguarded(cell.text) for cell in row if cell.key == "name")
        if not name:
            raise BadInput("imports.nameless")
        fields = tuple(
            Field(kind, f"{cell.heading}: ", cells.unguarded(cell.text), place)
            for place, (kind, cell) in enumerate(given)
            if kind not in ("name", "notes", "warband")
        )
        notes = " ".join(cells.unguarded(cell.text) for kind, cell in given if kind == "notes")
        return enlist_named(clean_name(name), StatLine("", "", "", fields, notes), self._tables)

    def _kind(self, cell: Cell) -> str:
        return self._kinds.get(key(bare(cell.heading))) or cell.key or "other"
