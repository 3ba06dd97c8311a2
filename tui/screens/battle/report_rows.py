"""The rows of the report form, in their order, each with the field that edits it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from domain.core.say import say, term
from domain.state.fighter import Fighter
from domain.state.record import STRANGER
from tui.screens.battle.report_draft import SideDraft
from tui.screens.battle.report_sheet import Sheet
from tui.screens.battle.stake import mission_choices
from tui.widgets.fields import Field, Number, Select, Text, Toggle
from tui.widgets.pick import Choice

_MOST_LOOT = _MOST_RATING = 99_999


class Row(NamedTuple):
    """`field` holds the attribute `field.key` of `side`, or else of the draft itself."""

    kind: str
    section: int = -1  # The place of the side under whose heading it stands.
    side: SideDraft | None = None
    field: Field | None = None
    fighter: Fighter | None = None


def rows_of(sheet: Sheet) -> list[Row]:
    sides = sheet.draft.sides
    if sheet.only:
        place = next(n for n, side in enumerate(sides) if side.warband == sheet.only)
        return list(_fighters(sheet, place)) or [Row("nobody", place, sides[place])]
    rows = list(_whole_battle(sheet))
    for place, side in enumerate(sides):
        if place > 1:
            rows += _who(sheet, side, place, "side")
        if side.warband or sides[2:] or not place:
            rows.append(Row("outcome", place, side))
        if side.warband:
            loot = Number("loot", say("aftermath.report.loot"), side.loot, high=_MOST_LOOT)
            rows.append(Row("loot", place, side, loot))
        if not place:
            rows += _who(sheet, sides[1], place, "opponent")
        rows += _fighters(sheet, place)
    return rows


def _whole_battle(sheet: Sheet) -> Iterator[Row]:
    draft, district = sheet.draft, sheet.desk.rules.pack.districts.get(sheet.draft.district)
    local = [*(district.missions if district else ()), sheet.fresh.mission, draft.mission]
    missions = mission_choices(sheet.desk, local)
    if not (sheet.record and sheet.record.mission):  # An amendment cannot take a mission away.
        missions.insert(0, Choice(say("record.menu.no_mission"), ""))
    if sheet.record:
        yield Row("reason", field=Text("reason", say("record.form.reason"), draft.reason))
    mission = Select("mission", say("record.form.mission"), missions, draft.mission)
    yield Row("mission", field=mission)
    if sheet.districts:
        places = [Choice(term("districts", key), key) for key in sheet.districts]
        if not sheet.paired_district:
            places.insert(0, Choice(say("town_map.no_district"), ""))
        chosen = draft.district or sheet.paired_district
        yield Row("district", field=Select("district", say("town_map.district"), places, chosen))
    if draft.sides[2:]:
        yield Row("allies", field=Toggle("allies", say("record.form.allies"), draft.allies))


def _who(sheet: Sheet, side: SideDraft, section: int, kind: str) -> Iterator[Row]:
    label = say("aftermath.report.opponent" if kind == "opponent" else "record.form.side")
    row: Callable[..., Row] = partial(Row, section=section, side=side)
    if side.warband == STRANGER:
        rating = Number("rating", say("aftermath.report.rating"), side.rating, high=_MOST_RATING)
        yield row(kind, field=Text("name", label, side.name))
        yield row("rating", field=rating)
    else:
        yield row(kind)
        yield row("worked_out")


def _fighters(sheet: Sheet, place: int) -> Iterator[Row]:
    side = sheet.draft.sides[place]
    return (Row("fighter", place, side, fighter=one) for one in sheet.fighters(side))
