"""Both sides, the map's legend and the mission, on one page."""

from data.words.voice import Voice
from domain.state.battle import Unit
from tui.screens.battle import map_view
from tui.screens.battle.briefing import briefing
from tui.screens.battle.legend import legend_page
from tui.screens.battle.position import Position
from tui.widgets.layout import Column, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, wrap

_NAME_WIDTH = 24


def _row(voice: Voice, position: Position, unit: Unit) -> list[Cell]:
    state = voice.value(position.card(unit.id).headline)
    if unit.is_standing and unit.done and unit.side == position.battle.turn:
        state = voice("field.overview.done", state=state)
    return [map_view.token(position, unit), clip(unit.name, _NAME_WIDTH), str(unit.at or ""), state]


def _sides(voice: Voice, position: Position, width: int) -> list[Line]:
    columns = [Column(), Column(), Column(width=5), Column(flex=True)]
    units = list(position.units.values())
    laid_out = table(columns, [_row(voice, position, unit) for unit in units], width)
    rows: list[Line] = []
    for number, side in enumerate(position.battle.sides, 1):
        rows.append(rule(width, Span(side.name, f"side{number}")))
        rows += [row for unit, row in zip(units, laid_out, strict=True) if unit.side == number]
    return rows


def _table_legend(voice: Voice, position: Position, width: int) -> list[Line]:
    return [
        rule(width, Span(voice("field.overview.legend"), "title")),
        *wrap(voice("field.overview.letters"), width),
        *wrap(voice(position.rules.combat.legend), width),
    ]


def overview(voice: Voice, position: Position, width: int) -> list[Line]:
    mission = position.mission
    is_at_table = position.battle.is_at_table
    title = voice("field.table.title") if is_at_table else mission.name.in_language(voice.language)
    names = [side.name for side in position.battle.sides]
    return [
        *_sides(voice, position, width),
        *(_table_legend if is_at_table else legend_page)(voice, position, width),
        rule(width, Span(title, "title")),
        *briefing(voice, mission, names, width),
    ]
