"""One battle at a glance: how it went, or how the two sides compare before it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from data.words.voice import percent
from domain.core.say import say, term
from domain.core.table import Event
from domain.league.records import as_reported, state_of
from domain.state.record import BattleRecord, Party
from domain.streets.stakes import chance_to_win
from domain.warband.economy import fighter_rating
from tui.screens.shell.league_panels import (
    OUTCOME_ROLES,
    STATE_ROLES,
    battles_panel,
    flagged,
    form,
    outcome_mark,
    party,
    present_season,
    records_of,
    sign,
)
from tui.widgets import glyphs
from tui.widgets.layout import Column, table
from tui.widgets.lines import Cell, Line, Span, fit, line, spread, width_of, wrap
from tui.widgets.names import said
from tui.widgets.panels import Panel, slim_gauge

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LONGEST_GAUGE, _MOST_MILESTONES = 24, 200
_ROUTINE = ("camp.fought", "camp.awarded")


def is_milestone(event: Event) -> bool:
    """Of a career, and not one of the lines that every battle writes for every fighter."""
    return event.career and event.say.id not in _ROUTINE


def sides_line(desk: "Desk", record: BattleRecord) -> Line:
    """Each with the letter of its outcome."""
    row = line()
    for side in record.sides:
        mark = line(outcome_mark(desk, side.outcome), " ") if side.outcome else line()
        row += line("  " if row else "", mark, party(desk, side))
    return row


def battle_panel(desk: "Desk", width: int, record: BattleRecord) -> Panel:
    """Where it was fought, and for each side who struck and who fell."""
    voice, campaign = desk.app.voice, desk.campaign
    state = state_of(campaign, record)
    where = [term("missions", record.mission)] if record.mission else []
    where += [term("districts", record.district)] if record.district else []
    where += [say("town_map.title.round", round=record.round)] if record.round else []
    rows = wrap(Span(f" {glyphs.DOT} ".join(map(voice, where)), "info"), width) if where else []
    for side in as_reported(campaign, record):
        rows += _side(desk, width, side)
    shown = Span(voice(f"league.state.{state}"), STATE_ROLES.get(state, "dim"))
    return Panel(line(voice("record.title", battle=record.id), " ", shown), rows)


def _side(desk: "Desk", width: int, side: Party) -> list[Line]:
    voice, campaign = desk.app.voice, desk.campaign
    name = party(desk, side)
    outcome = Span("")
    if side.outcome:
        outcome = Span(voice(f"aftermath.outcome.{side.outcome}"), OUTCOME_ROLES[side.outcome])
    names = {one.id: one.name for one in campaign.fighters}
    fates = [fate for fate in side.fates if fate.fighter in names]
    told: list[Line] = []
    if kills := tuple(
        say("evening.story.tally", name=names[fate.fighter], n=fate.kills)
        for fate in sorted(fates, key=lambda fate: -fate.kills)
        if fate.kills
    ):
        told += said(voice, say("evening.story.kills", tallies=kills), width - 2)
    for fate in (one for one in fates if one.injury):
        hurt = say(
            "evening.story.hurt", name=names[fate.fighter], injury=term("injuries", fate.injury)
        )
        told += said(voice, hurt, width - 2, "dim")
    return [spread(name, outcome, width), *(line("  ", row) for row in told)]


def milestones_panel(desk: "Desk", width: int, battle: int) -> Panel:
    """The lines of that battle which stand in its fighters' careers."""
    voice = desk.app.voice
    lines = desk.session.journal(battle=battle, career=True, live=True, limit=_MOST_MILESTONES)
    rows = [
        line(sign(desk.campaign, one.event.warband) if not n else " ", " ", row)
        for one in lines
        if is_milestone(one.event)
        for n, row in enumerate(said(voice, one.event.say, width - 2))
    ]
    return Panel(voice("overview.milestones"), rows)


def match_panel(desk: "Desk", width: int, pair: tuple[int, int]) -> Panel:
    """Two warbands of the campaign as they would take the field, figure against figure."""
    voice, campaign, rules = desk.app.voice, desk.campaign, desk.rules
    standing = {row.warband: row for row in present_season(desk).standings}
    figures: dict[str, Callable[[int], int]] = {
        "fit": lambda band: len(campaign.fielded(band)),
        "strength": lambda band: sum(fighter_rating(rules, f) for f in campaign.fielded(band)),
        "points": lambda band: standing[band].points,
    }
    labels = {key: Span(voice(f"overview.match.{key}"), "dim") for key in (*figures, "chance")}
    middle = max(map(width_of, labels.values())) + 2
    half = (width - middle) // 2
    size = min(half - 6, _LONGEST_GAUGE)

    def row(left: Cell, label: Cell, right: Cell) -> Line:
        return line(fit(left, half, "right"), fit(label, middle, "centre"), fit(right, half))

    def bars(key: str, values: list[float], shown: Callable[[float], str]) -> Line:
        a, b = (
            slim_gauge(value / (max(values) or 1), size, sign(campaign, band).role)
            for band, value in zip(pair, values, strict=True)
        )
        left, right = (Span(shown(value), "figure") for value in values)
        return row(line(a[::-1], fit(left, 6, "right")), labels[key], line(fit(right, 6), b))

    chance, each = chance_to_win(campaign, rules, *pair), (width - 3) // 2
    first, second = (flagged(campaign, band) for band in pair)
    forms = [form(desk, band, campaign.season) for band in pair]
    rows = [line(fit(first, each, "right"), Span(" - ", "dim"), fit(second, each))]
    rows += [bars(key, list(map(figure, pair)), str) for key, figure in figures.items()]
    rows.append(bars("chance", [chance, 1 - chance], percent))
    rows += [row(forms[0], Span(voice("overview.form").lower(), "dim"), forms[1])] * any(forms)
    return Panel(voice("overview.match.title"), rows)


def meetings_panel(desk: "Desk", width: int, pair: tuple[int, int]) -> Panel:
    met = (one for one in records_of(desk) if set(pair) <= set(one.warbands))
    return battles_panel(desk, width, "overview.meetings", met)


def line_up_panel(desk: "Desk", width: int, warband: int) -> Panel:
    """Who would take the field."""
    voice, rules = desk.app.voice, desk.rules
    rows: list[list[Cell]] = [
        [
            one.name,
            Span(voice.value(rules.sheets.card(one).headline or ""), "dim"),
            Span(str(fighter_rating(rules, one)), "figure"),
        ]
        for one in desk.campaign.fielded(warband)
    ]
    columns = [Column(flex=True), Column(flex=True), Column(align="right")]
    return Panel(flagged(desk.campaign, warband), table(columns, rows, width))
