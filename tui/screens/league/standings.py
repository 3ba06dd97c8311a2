"""The season's table with its tie-breaks, and the cross table of who has met whom."""

from domain.core.say import Say, say
from domain.league.season import meetings_of, results_in
from domain.state.campaign import Standing
from tui.actions import Command
from tui.screens.league.season_sections import FIGURES, OUTCOME_ROLES, OfSeason
from tui.widgets.cursor import marked
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, fit, line, styled, wrap
from tui.widgets.pick import Choice, Pick

_LOWEST_CHART = 9
_ABOUT_LINES = 2
_NAME_WIDTH = 22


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
    """The chart takes whatever room the table leaves, if that is enough to read it."""

    def commands(self) -> list[Command]:
        return [Command("sort_standings", self._ask_order), *self.viewed.cursor.commands()]

    def _ask_order(self) -> None:
        app, viewed = self.desk.app, self.viewed
        choices = [Choice(say(f"rounds.figure.{one}"), one) for one in ("place", "name", *FIGURES)]
        title = say("keys.sort_standings")
        app.open(Pick(app, title, choices, viewed.sort_by, start=viewed.order))

    def draw(self, width: int, height: int) -> list[Line]:
        viewed, voice, inner = self.viewed, self.desk.app.voice, width - 4
        key = ("standings", viewed.season.number, viewed.order, inner)
        heading, *rows = self.desk.cached(key, lambda: self._table(inner - 2))
        spare = height - len(rows) - 4 - _ABOUT_LINES
        chart = viewed.chart(width, spare) if spare >= _LOWEST_CHART else []
        own = height - len(chart)
        room = own - 4 - _ABOUT_LINES
        listed = fill(viewed.cursor.draw(rows, inner, room), room)
        why = deciding(viewed.rows[viewed.cursor.index], viewed.season.standings) if rows else ""
        inside = [line("  ", heading), *listed, rule(inner), *wrap(voice.value(why), inner)]
        by = say(f"rounds.figure.{viewed.order}")
        title = "" if viewed.order == "place" else voice("rounds.sorted", by=by)
        return box(inside, width, own, title, viewed.cursor.hint) + chart

    def _table(self, width: int) -> list[Line]:
        viewed, voice = self.viewed, self.desk.app.voice
        columns = [Column(align="right"), Column(voice("season.column.warband"), flex=True)]
        columns += [
            Column(voice(f"rounds.short.{part}").rjust(2), align="right") for part in FIGURES
        ]
        active = {band.id for band in self.desk.campaign.warbands if not band.retired}

        def cells(row: Standing) -> list[Cell]:
            is_in = viewed.is_past or row.warband in active
            mark = [] if is_in else [Span(voice("rounds.retired_mark") + " ", "dim")]
            return [
                str(row.place),
                line(Span(viewed.letter(row), "title"), " ", mark, row.name),
                *(
                    Span(str(getattr(row, part)), "title" if part == "points" else "plain")
                    for part in FIGURES
                ),
            ]

        return table(columns, [cells(row) for row in viewed.rows], width)


class CrossTable(OfSeason):
    """The columns scroll with the rows, so the warband under the cursor keeps its own in view."""

    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed, voice, inner = self.viewed, self.desk.app.voice, width - 4
        rows, at = viewed.rows, viewed.cursor.index
        met = self.desk.cached(("cross table", viewed.season.number), self._met)
        size = min(max(map(len, met.values()), default=1), 6)
        fits = max((inner - 2 - _NAME_WIDTH) // (size + 1), 1)
        start = max(min(at - fits // 2, len(rows) - fits), 0)
        shown = rows[start : start + fits]

        def cell(row: Standing, other: Standing) -> Line:
            none = [Span("\\" if row is other else ".", "dim")]
            return line(" ", fit(met.get((row.warband, other.warband), none)[-size:], size))

        def drawn(row: Standing) -> Line:
            name = fit(line(Span(viewed.letter(row), "title"), " ", row.name), _NAME_WIDTH)
            return line(name, *(cell(row, other) for other in shown))

        letters = line(*(line(" ", fit(viewed.letter(one), size)) for one in shown))
        heading = line(" " * (_NAME_WIDTH + 2), styled(letters, "title"))
        listed = [marked(drawn(rows[n]), inner, n == at) for n in viewed.cursor.window(height - 3)]
        title = voice("rounds.cross.title")
        return box([heading, *listed], width, height, title, viewed.cursor.hint)

    def _met(self) -> dict[tuple[int, int], Line]:
        campaign, voice = self.desk.campaign, self.desk.app.voice
        met: dict[tuple[int, int], Line] = {}
        for result, enemy in meetings_of(campaign, results_in(campaign, self.viewed.season.number)):
            mark = Span(voice(f"rounds.cross.{result.outcome}"), OUTCOME_ROLES[result.outcome])
            met.setdefault((result.warband, enemy), []).append(mark)
        return met
