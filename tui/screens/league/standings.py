"""The season's table with its tie-breaks, and the cross table of who has met whom."""

from functools import partial

from domain.core.say import Say, say
from domain.league.season import meetings_of, results_in
from domain.state.campaign import Standing
from tui.actions import Command
from tui.screens.league.season_sections import FIGURES, OfSeason, Viewed, about_lines
from tui.screens.shell.league_panels import FORM, OUTCOME_ROLES, form, outcome_mark
from tui.widgets import glyphs
from tui.widgets.layout import Column, beside, box, fill, rule, table
from tui.widgets.line_chart import sparkline
from tui.widgets.lines import Cell, Line, Span, fit, line, width_of, wrap
from tui.widgets.panels import Panel, above, side_width, stack, striped, with_side
from tui.widgets.pick import Choice, Pick

_LOWEST_CHART = 9
_NAME_WIDTH, _LONGEST_NAME = 22, 30
_TIE_BREAKS = ("byes", "between", "opponents", "margin")
_ROOM_FOR_ALL, _ROOM_FOR_FORM, _ROOM_FOR_TREND = 64, 72, 90
_TREND = 10


def deciding(row: Standing, rows: tuple[Standing, ...]) -> Say:
    """What sets it apart from its nearest neighbour on equal points: the one above, if any."""
    at = rows.index(row)
    level = [one for one in (*rows[:at][-1:], *rows[at + 1 :][:1]) if one.points == row.points]
    if not level:
        return say("rounds.decides.points", points=row.points)
    other = level[0]
    if bool(row.played) != bool(other.played):
        return say("rounds.decides.fought", other=other.name)
    for part in ("between", "opponents", "margin", "won", "rating"):
        own, theirs = getattr(row, part), getattr(other, part)
        if own != theirs:
            told = "rounds.decides.above" if own > theirs else "rounds.decides.below"
            what = say(f"rounds.figure.{part}")
            return say(told, other=other.name, what=what, own=own, theirs=theirs)
    return say("rounds.decides.shared", other=other.name)


class Standings(OfSeason):
    """The room that the table leaves goes to the chart, the games and the cross table."""

    def commands(self) -> list[Command]:
        return [Command("sort_standings", self._ask_order), *self.viewed.cursor.commands()]

    def _ask_order(self) -> None:
        app, viewed = self.desk.app, self.viewed
        choices = [Choice(say(f"rounds.figure.{one}"), one) for one in ("place", "name", *FIGURES)]
        title = say("keys.sort_standings")
        app.open(Pick(app, title, choices, viewed.sort_by, start=viewed.order))

    def draw(self, width: int, height: int) -> list[Line]:
        needed = len(self.viewed.rows) + 4 + about_lines(width)
        side = min(side_width(width), width - _ROOM_FOR_FORM - 6)
        left, column = width - side, self._side(side, height) if side > 0 else []
        if not column:
            return above(self._listed, needed, self._below, width, height)
        return beside(
            (above(self._listed, needed, self._chart, left, height), left), (column, side)
        )

    def _chart(self, width: int, height: int) -> list[Line]:
        return self.viewed.chart(width, height) if height >= _LOWEST_CHART else []

    def _below(self, width: int, height: int) -> list[Line]:
        return self._chart(width, height) or stack(self.viewed.games(width - 4), width, height)

    def _side(self, width: int, height: int) -> list[Line]:
        viewed, inner = self.viewed, width - 4
        *now, latest = viewed.games(inner)
        cross = self.desk.cached(
            ("cross panel", viewed.season.number, viewed.order, inner), lambda: self._cross(inner)
        )
        return stack([*now, cross, viewed.own_battles(inner), latest], width, height)

    def _cross(self, width: int) -> Panel:
        """Only if every column fits."""
        grid, title = _Grid(self.viewed, width), self.desk.app.voice("season.section.cross")
        fits = grid.met and grid.fits >= len(self.viewed.rows)
        return Panel(title, grid.lines(0) if fits else [], is_whole=True)

    def _listed(self, width: int, height: int) -> list[Line]:
        viewed, voice, inner = self.viewed, self.desk.app.voice, width - 4
        key = ("standings", viewed.season.number, viewed.order, inner)
        heading, *rows = self.desk.cached(key, lambda: self._table(inner - 2))
        room = height - 4 - about_lines(width)
        listed = fill(viewed.cursor.draw(rows, inner, room), room)
        why = deciding(viewed.rows[viewed.cursor.index], viewed.season.standings) if rows else ""
        inside = [line("  ", heading), *listed, rule(inner), *wrap(voice.value(why), inner)]
        by = say(f"rounds.figure.{viewed.order}")
        title = "" if viewed.order == "place" else voice("rounds.sorted", by=by)
        return box(inside, width, height, title, viewed.cursor.hint)

    def _table(self, width: int) -> list[Line]:
        """A narrow one leaves the tie-breaks to the line under it, unless it is sorted by one."""
        viewed, voice = self.viewed, self.desk.app.voice
        figures = [
            part
            for part in FIGURES
            if width >= _ROOM_FOR_ALL or part not in _TIE_BREAKS or part == viewed.order
        ]
        columns = [Column(align="right"), Column(voice("season.column.warband"), flex=True)]
        columns += [
            Column(voice(f"rounds.short.{part}").rjust(2), align="right") for part in figures
        ]
        columns += [Column(voice("overview.form"), FORM)] * (width >= _ROOM_FOR_FORM)
        columns += [Column(voice("overview.trend"), _TREND)] * (width >= _ROOM_FOR_TREND)
        active = {band.id for band in self.desk.campaign.warbands if not band.retired}

        def cells(row: Standing) -> list[Cell]:
            is_in = viewed.is_past or row.warband in active
            mark = [] if is_in else [Span(" " + voice("rounds.retired_mark"), "dim")]
            flag, name = viewed.name(row)
            ratings = [rating for _, rating in viewed.history(row)]
            every: list[Cell] = [
                Span(str(row.place), "dim"),
                line(flag, mark, name),
                *(_figure(part, getattr(row, part)) for part in figures),
                form(self.desk, row.warband, viewed.season.number),
                sparkline([one - min(ratings) for one in ratings], _TREND, flag.role),
            ]
            return every[: len(columns)]

        heading, *rows = table(columns, [cells(row) for row in viewed.rows], width)
        return [heading, *striped(rows, width)]


def _figure(part: str, value: int) -> Span:
    roles = {"points": "figure", "rating": "info", **OUTCOME_ROLES}
    usual = "dim" if part in _TIE_BREAKS else "plain"
    return Span(str(value), roles.get(part, usual) if value or part == "points" else "dim")


class _Grid:
    """Each row's results against each column. A column is headed by its row's number and sign."""

    def __init__(self, viewed: Viewed, width: int) -> None:
        self.viewed, count = viewed, len(viewed.rows)
        self.met = viewed.desk.cached(("cross table", viewed.season.number), self._met)
        self._digits = len(str(count))
        self._size = max(min(max(map(len, self.met.values()), default=1), 6), self._digits + 1)
        self.fits = max((width - _NAME_WIDTH // 2 - self._digits) // (self._size + 1), 1)
        if self.fits < count:
            self.fits = max((width - _NAME_WIDTH) // (self._size + 1), 1)
        across = min(self.fits, count)
        self._name = min(width - across * (self._size + 1), _LONGEST_NAME)
        self._size = max(min((width - self._name) // across - 1, 6), self._size)

    def _met(self) -> dict[tuple[int, int], Line]:
        desk, number = self.viewed.desk, self.viewed.season.number
        met: dict[tuple[int, int], Line] = {}
        for result, enemy in meetings_of(desk.campaign, results_in(desk.campaign, number)):
            met.setdefault((result.warband, enemy), []).append(outcome_mark(desk, result.outcome))
        return met

    def lines(self, at: int) -> list[Line]:
        """The heading and every row, with the columns that are nearest to row `at`."""
        viewed, rows, size = self.viewed, list(enumerate(self.viewed.rows, 1)), self._size
        start = max(min(at - self.fits // 2, len(rows) - self.fits), 0)
        shown = rows[start : start + self.fits]

        def cell(row: Standing, other: Standing) -> Line:
            none = [Span("\\" if row is other else glyphs.DOT, "dim")]
            return line(" ", fit(self.met.get((row.warband, other.warband), none)[-size:], size))

        def drawn(n: int, row: Standing) -> Line:
            name = line(Span(f"{n:>{self._digits}} ", "dim"), viewed.name(row))
            return line(fit(name, self._name), *(cell(row, other) for _, other in shown))

        heads = (line(Span(str(n), "dim"), viewed.name(one)[0]) for n, one in shown)
        heading = line(" " * self._name, *(line(" ", fit(head, size)) for head in heads))
        return [heading, *striped([drawn(*one) for one in rows], width_of(heading))]


class CrossTable(OfSeason):
    """The columns scroll with the rows, so the warband under the cursor keeps its own in view."""

    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed = self.viewed

        def battles(width: int, height: int) -> list[Line]:
            return stack([viewed.own_battles(width - 4)], width, height)

        def side(width: int, height: int) -> list[Line]:
            return stack([viewed.table(width - 4), *viewed.games(width - 4)], width, height)

        main = partial(above, self._grid, len(viewed.rows) + 3, battles)
        fits = _Grid(viewed, width - side_width(width) - 6).fits >= len(viewed.rows)
        return with_side(main, side, width, height) if fits else main(width, height)

    def _grid(self, width: int, height: int) -> list[Line]:
        viewed, inner, at = self.viewed, width - 4, self.viewed.cursor.index
        key = ("cross lines", viewed.season.number, viewed.order, at, inner)
        heading, *rows = self.desk.cached(key, lambda: _Grid(viewed, inner - 2).lines(at))
        listed = viewed.cursor.draw(rows, inner, height - 3)
        title = self.desk.app.voice("rounds.cross.title")
        return box([line("  ", heading), *listed], width, height, title, viewed.cursor.hint)
