"""The agenda as it stands under the map: the offers, the battle that is fixed, or a sentence."""

from typing import TYPE_CHECKING

from domain.core.say import term
from domain.streets.stakes import Stake, chance_to_win
from tui.actions import KEYS
from tui.screens.streets.agenda import Agenda
from tui.screens.streets.district_notes import named, temper
from tui.screens.streets.skylines import LARGE, skyline
from tui.widgets.cursor import marked
from tui.widgets.layout import Column, beside, rule, table
from tui.widgets.lines import Cell, Line, Span, line
from tui.widgets.names import said
from tui.widgets.panels import NARROW

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_HALL = 15


def agenda_lines(desk: "Desk", agenda: Agenda, here: str, width: int) -> list[Line]:
    voice, inner = desk.app.voice, width - 2
    title = line(Span(voice(agenda.title), "heading"))
    if agenda.enemy:
        mood = temper(desk, agenda.enemy)
        title += line(" ", named(desk, agenda.enemy), Span(f" ({mood})" if mood else "", "dim"))
    inner -= _HALL * agenda.is_finale
    text = said(voice, agenda.text, inner) if agenda.text else []
    if agenda.is_finale:
        if agenda.enemy:
            chance = chance_to_win(desk.campaign, desk.rules, desk.warband, agenda.enemy)
            text.append(line(voice("town_map.odds", chance=chance)))
        hall = [line(Span(row, "warn")) for row in skyline("town_hall", LARGE)]
        text = beside((hall, _HALL), ([[], *text], inner))
    listed = [*agenda.stakes, *filter(None, [agenda.rescue])]
    columns = [Column(), Column(flex=True), Column(), Column(align="right")]
    cells = [_row(desk, agenda, one) for one in listed]
    if width < NARROW and agenda.is_choice:  # A district's details tell its mission.
        columns, cells = [columns[1], *columns[2:]], [[row[0], *row[2:]] for row in cells]
    rows = table(columns, cells, width - 3, gap=1 if width < NARROW else 2)
    offers = [
        marked(row, width - 1, agenda.is_choice and one.district == here)
        for one, row in zip(listed, rows, strict=True)
    ]
    return [rule(width, title), *(line(" ", row) for row in text), *offers]


def _row(desk: "Desk", agenda: Agenda, stake: Stake) -> list[Cell]:
    voice = desk.app.voice
    place: Cell = Span(voice(term("districts", stake.district)) if stake.district else "-", "title")
    told = "unheld" if stake.district else "nothing"
    if stake.holder:
        whose = "own" if stake.holder == desk.warband else "theirs"
        told = whose if stake.district else f"captives_{whose}"
    if stake is agenda.rescue:
        place = line(Span(KEYS["rescue_captives"][0], "key"), " ", voice("keys.rescue_captives"))
    return [
        place,
        voice(term("missions", stake.mission)) if stake.mission else "",
        Span(voice(f"town_map.stake.{told}", coins=stake.gain), "info"),
        Span(voice("town_map.stake.odds", chance=stake.chance), "figure"),
    ]
