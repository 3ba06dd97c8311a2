"""Rosters as a spreadsheet that imports back."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from data.words.voice import Voice
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from saves.importers import cells
from saves.importers.columns import CAREER, Columns


def csv_roster(campaign: Campaign, rules: Rules, warbands: Sequence[int], voice: Voice) -> str:
    """The living, a row each. It begins with the mark by which Excel knows UTF-8."""
    columns = Columns(rules)
    sheet = [key for key, field in columns.form.items() if field.kind != "heading"]
    keys = ["name", "warband", *sheet, "gear", "profile", *CAREER, "benched", "notes"]
    fields = [columns.fields[key] for key in keys]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_heading(field, columns, voice) for field in fields)
    for warband in warbands:
        for fighter in campaign.listed(warband):
            values = _values(fighter, rules) | {"warband": campaign.warband(warband).name}
            writer.writerow(_cell(field, values[field.id], columns, voice) for field in fields)
    return "\ufeff" + text.getvalue()


def _values(fighter: Fighter, rules: Rules) -> dict[str, object]:
    return {
        **{field.id: field.value for field in rules.sheets.form(fighter)},
        **{key: getattr(fighter, key) for key in ("name", "profile", "notes", *CAREER)},
        "gear": fighter.kinds,
        "benched": "yes" if fighter.benched else "no",
    }


def _heading(field: Field, columns: Columns, voice: Voice) -> str:
    """Its label or, where that would read back as another column, a heading of its own."""
    label = voice(field.label)
    if columns.exactly(label) != field.id and voice.knows(own := f"imports.heads.{field.id}"):
        label = voice(own).partition("|")[0]
    return cells.guarded(label) if columns.exactly(label) == field.id else field.id


def _cell(field: Field, value: Any, columns: Columns, voice: Voice) -> str:
    if field.kind == "number":
        return str(value)
    if field.kind == "text":
        return cells.guarded(value)
    keys = value if field.kind == "many" else filter(None, [value])
    return cells.guarded("; ".join(_name(field, key, columns, voice) for key in keys))


def _name(field: Field, key: str, columns: Columns, voice: Voice) -> str:
    """A choice's name or, where that would read back as something else, its id."""
    name = voice.value(dict(field.choices).get(key, key))
    is_one_item = key == "no" or list(cells.items(name)) == [name]
    return name if is_one_item and columns.chosen(field, name) == key else key
