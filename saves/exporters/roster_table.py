"""Rosters as a table that imports back: what the CSV files and the workbook are written from."""

from collections.abc import Sequence
from typing import Any

from data.words.voice import Voice
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from saves.exporters.roster import trappings
from saves.importers import cells
from saves.importers.columns import CAREER, OWN, Columns

# Programs read the table by its columns, so these come last, and only if somebody fills them.
_OCCASIONAL = ("range", "morale", *OWN)


def roster_table(
    campaign: Campaign, rules: Rules, warbands: Sequence[int], voice: Voice
) -> list[list[str | int]]:
    """The header, then a row for each of the living. No text is guarded yet."""
    columns = Columns(rules)
    fighters = [
        _values(fighter, columns, voice) | {"warband": campaign.warband(warband).name}
        for warband in warbands
        for fighter in campaign.listed(warband)
    ]
    sheet = [
        key for key, one in columns.form.items() if one.kind != "heading" and key not in _OCCASIONAL
    ]
    filled = [key for key in _OCCASIONAL if any(one.get(key) for one in fighters)]
    keys = ["name", "warband", *sheet, "gear", "profile", *CAREER, "benched", "notes", *filled]
    fields = [columns.fields[key] for key in keys]
    return [
        [_heading(field, columns, voice) for field in fields],
        *([_cell(field, one[field.id], columns, voice) for field in fields] for one in fighters),
    ]


def _values(fighter: Fighter, columns: Columns, voice: Voice) -> dict[str, object]:
    looks = (
        f"{_name(columns.fields['spells'], spell, columns, voice)}: {look}"
        for spell, look in trappings(fighter, columns.rules, voice)
    )
    return {
        **{field.id: field.value for field in columns.rules.sheets.form(fighter)},
        **{key: getattr(fighter, key) for key in ("name", "profile", "notes", *CAREER)},
        "gear": fighter.kinds,
        "benched": "yes" if fighter.benched else "no",
        "arms": columns.own.arms_cell(fighter) if columns.own else "",
        "trappings": "\n".join(looks),
    }


def _heading(field: Field, columns: Columns, voice: Voice) -> str:
    """Its label or, where that would read back as another column, a heading of its own."""
    label = voice(field.label)
    if columns.exactly(label) != field.id and voice.knows(own := f"imports.heads.{field.id}"):
        label = voice(own).partition("|")[0]
    return label if columns.exactly(label) == field.id else field.id


def _cell(field: Field, value: Any, columns: Columns, voice: Voice) -> Any:
    if field.kind in ("number", "text"):
        return value
    keys = value if field.kind == "many" else filter(None, [value])
    return "; ".join(_name(field, key, columns, voice) for key in keys)


def _name(field: Field, key: str, columns: Columns, voice: Voice) -> str:
    """A choice's name or, where that would read back as something else, its id."""
    name = voice.value(dict(field.choices).get(key, key))
    is_one_item = key == "no" or list(cells.items(name)) == [name]
    return name if is_one_item and columns.chosen(field, name) == key else key
