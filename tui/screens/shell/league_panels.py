"""The league at a glance, as panels for whatever room a page has to spare."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from domain.core.say import say, term
from domain.league.records import all_records, enemies_of, name_of
from domain.league.rounds import Game, games, present_round
from domain.league.season import results_in, season_so_far
from domain.state.campaign import Campaign, Season
from domain.state.record import BattleRecord, Party
from tui.screens.parts.banner import band_sign
from tui.widgets.layout import Column, table
from tui.widgets.lines import Cell, Line, Span, line, width_of
from tui.widgets.panels import Panel, striped

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

OUTCOME_ROLES = {"won": "good", "drawn": "plain", "lost": "bad"}
STATE_ROLES = {
    **dict.fromkeys(("proposed", "postponed"), "warn"),
    "disputed": "bad",
    "live": "good",
    "void": "dim",
    "open": "info",
}
FORM = 5  # The last battles that show how a warband is doing.
_LATEST = 40
_CRAMPED, _ROOMY = 36, 64  # The widths at which a panel loses or gains columns.


def sign(campaign: Campaign, warband: int) -> Span:
    """A record outlives its warbands, and a stranger never had a banner."""
    if all(band.id != warband for band in campaign.warbands):
        return Span("-", "dim")
    return band_sign(campaign, warband)


def flagged(campaign: Campaign, warband: int, name: str = "") -> Line:
    """Its sign and name in its colour. `name` is the one on record, if that is wanted."""
    mark = sign(campaign, warband)
    name = name or next((band.name for band in campaign.warbands if band.id == warband), "?")
    return line(mark, Span(f" {name}", mark.role))


def party(desk: "Desk", side: Party) -> Line:
    name = name_of(desk.campaign, side) or desk.app.voice("record.stranger")
    return flagged(desk.campaign, side.warband, name)


def outcome_mark(desk: "Desk", outcome: str) -> Span:
    return Span(desk.app.voice(f"rounds.cross.{outcome}"), OUTCOME_ROLES[outcome])


def form(desk: "Desk", warband: int, season: int) -> Line:
    """The latest last."""
    own = [one for one in results_in(desk.campaign, season) if one.warband == warband]
    return [outcome_mark(desk, one.outcome) for one in own[-FORM:]]


def present_season(desk: "Desk") -> Season:
    return desk.cached("season so far", lambda: season_so_far(desk.campaign, desk.rules))


def records_of(desk: "Desk", season: int = 0) -> list[BattleRecord]:
    """Of one season, or of all; the latest first."""
    return desk.cached(
        ("records", season),
        lambda: [one for one in reversed(all_records(desk.campaign)) if season in (0, one.season)],
    )


def table_panel(desk: "Desk", width: int, season: Season | None = None) -> Panel:
    voice, season = desk.app.voice, season or present_season(desk)
    figures = ("played", *OUTCOME_ROLES, "rating") if width >= _ROOMY else ()
    columns = [
        Column(align="right"),
        Column(voice("season.column.warband"), flex=True),
        Column(voice("overview.form")),
        *(Column(voice(f"rounds.short.{one}"), align="right") for one in (*figures, "points")),
    ]
    rows: list[list[Cell]] = [
        [
            Span(str(row.place), "dim"),
            flagged(desk.campaign, row.warband, row.name),
            form(desk, row.warband, season.number),
            *(str(getattr(row, one)) for one in figures),
            Span(str(row.points), "figure"),
        ]
        for row in season.standings
    ]
    heading, *lines = table(columns, rows, width, 2 if figures else 1)
    title = voice("season.section.standings")
    return Panel(title, [heading, *striped(lines, width)] if rows[1:] else [])


def round_panel(desk: "Desk", width: int) -> Panel:
    now = present_round(desk.campaign)
    if now is None:
        return Panel("", [])
    own = (game for game in games(desk.campaign) if game.round.number == now.number)
    rows = [_game(desk, game) for game in own]
    if now.bye:
        bye = Span(desk.app.voice("rounds.state.bye"), "dim")
        rows.append([flagged(desk.campaign, now.bye), "", bye, ""])
    title = desk.app.voice("town_map.title.round", round=now.number)
    return Panel(title, _meetings(rows, width))


def _meetings(rows: Sequence[Sequence[Cell]], width: int) -> list[Line]:
    """Each row is a side, the score, the other side and a note, which gives way to the names."""
    needed = sum(max(width_of(row[n]) for row in rows) + 1 for n in range(4)) if rows else 0
    if needed > width + 1:
        return table([Column(flex=True), Column(), Column(flex=True)], [r[:3] for r in rows], width)
    return table([Column(), Column(), Column(), Column(flex=True, align="right")], rows, width)


def _game(desk: "Desk", game: Game) -> list[Cell]:
    a, b = game.pairing.warbands
    state = Span(desk.app.voice(f"rounds.state.{game.state}"), STATE_ROLES.get(game.state, "dim"))
    return [flagged(desk.campaign, a), score(desk, game), flagged(desk.campaign, b), state]


def score(desk: "Desk", game: Game) -> Line:
    """Such as `W-L`, in the order of the pairing."""
    sides = [game.record.side_of(band) for band in game.pairing.warbands] if game.record else []
    return _score(desk, [side.outcome if side else None for side in sides])


def _score(desk: "Desk", outcomes: Iterable[str | None]) -> Line:
    a, b, *_ = *(outcome_mark(desk, one) if one else Span(" ") for one in outcomes), " ", " "
    return line(a, Span("-", "dim"), b)


def _fought(records: Iterable[BattleRecord]) -> list[BattleRecord]:
    return [one for one in records if one.stage == "decided"][:_LATEST]


def _where(desk: "Desk", record: BattleRecord) -> Span:
    where = term("missions", record.mission) if record.mission else say("season.elsewhere")
    where = term("districts", record.district) if record.district else where
    return Span(desk.app.voice(where), "dim")


def _stranger(desk: "Desk") -> Line:
    return [Span(desk.app.voice("record.stranger"), "dim")]


def battles_panel(desk: "Desk", width: int, title: str, records: Iterable[BattleRecord]) -> Panel:
    """Those that were fought to an end, a line each, with the first two of their sides."""
    rows: list[list[Cell]] = []
    for record in _fought(records):
        a, b, *_ = *(party(desk, side) for side in record.sides), _stranger(desk)
        outcomes = _score(desk, (side.outcome for side in record.sides))
        rows.append([a, outcomes, b, _where(desk, record)])
    return Panel(desk.app.voice(title), _meetings(rows, width))


def latest_panel(desk: "Desk", width: int, season: int = 0) -> Panel:
    return battles_panel(desk, width, "overview.latest", records_of(desk, season))


def own_battles_panel(desk: "Desk", width: int, warband: int, season: int = 0) -> Panel:
    rows: list[list[Cell]] = []
    for record in _fought(one for one in records_of(desk, season) if one.side_of(warband)):
        own = next(side for side in record.sides if side.warband == warband)
        enemies = enemies_of(record.sides, own, record.allies)
        enemy = party(desk, enemies[0]) if enemies else _stranger(desk)
        rows.append([outcome_mark(desk, own.outcome or "drawn"), enemy, _where(desk, record)])
    columns = [Column(), Column(flex=True), Column(flex=True, align="right")]
    title = line(desk.app.voice("overview.its_battles"), " ", flagged(desk.campaign, warband))
    shown = len(columns) - (width < _CRAMPED)
    return Panel(title, table(columns[:shown], [row[:shown] for row in rows], width))


def league_panels(desk: "Desk", width: int) -> list[Panel]:
    return desk.cached(
        ("league panels", width),
        lambda: [round_panel(desk, width), table_panel(desk, width), latest_panel(desk, width)],
    )
