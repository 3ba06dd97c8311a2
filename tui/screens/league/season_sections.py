"""The sections of the season tab, which all show the same season."""

from functools import partial
from string import ascii_uppercase
from typing import TYPE_CHECKING

from domain.core.say import term
from domain.league.season import rating_history, results_in, season_so_far
from domain.state.campaign import Result, Season, Standing
from tui.actions import Command
from tui.screens.league.season_honours import honours
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, beside, box, table
from tui.widgets.line_chart import Series, line_chart
from tui.widgets.lines import Cell, Line, Span, line, spread, wrap
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_FIGURES = ("played", "won", "drawn", "lost", "points", "rating")
_LOWEST_CHART = 9
_OUTCOME_ROLES = {"won": "good", "drawn": "plain", "lost": "bad"}


class Viewed:
    """The season in view, and the warband picked out in its standings and chart."""

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.cursor = Cursor(lambda: len(self.season.standings))
        self._number = 0

    def turn_to(self, number: int) -> None:
        """0 is the present season, whichever that is."""
        self._number = number
        self.cursor.index = 0

    @property
    def is_past(self) -> bool:
        return 0 < self._number <= len(self.desk.campaign.seasons)

    @property
    def season(self) -> Season:
        desk = self.desk
        if self.is_past:
            return desk.campaign.seasons[self._number - 1]
        return desk.cached("season so far", lambda: season_so_far(desk.campaign, desk.rules))

    def letter(self, row: Standing) -> str:
        """By the order of founding, so that it does not change with the standings."""
        elders = sum(other.warband < row.warband for other in self.season.standings)
        return ascii_uppercase[elders % len(ascii_uppercase)]

    def chart(self, width: int, height: int) -> list[Line]:
        desk, season, at = self.desk, self.season, self.cursor.index

        def drawn() -> list[Line]:
            series = [
                Series(self.letter(row), rating_history(desk.campaign, season, row), n == at)
                for n, row in enumerate(season.standings)
            ]
            end = desk.app.voice("season.chart.end" if self.is_past else "season.chart.now")
            rows = line_chart(series, width - 4, height - 2, end)
            return box(rows, width, height, desk.app.voice("season.chart.title"))

        return desk.cached(("rating chart", season.number, at, width, height), drawn)


class _OfSeason(Section):
    def __init__(self, viewed: Viewed) -> None:
        super().__init__(viewed.desk)
        self.viewed = viewed


class Standings(_OfSeason):
    """The chart takes whatever room the table leaves, if that is enough to read it."""

    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed, voice = self.viewed, self.desk.app.voice
        columns = [Column(align="right"), Column(voice("season.column.warband"), flex=True)]
        columns += [Column(voice(f"season.column.{part}"), align="right") for part in _FIGURES]
        cells: list[list[Cell]] = [
            [
                str(row.place),
                line(Span(viewed.letter(row), "title"), " ", row.name),
                *(str(getattr(row, part)) for part in _FIGURES),
            ]
            for row in viewed.season.standings
        ]
        heading, *rows = table(columns, cells, width - 6, gap=2)
        spare = height - len(rows) - 3
        chart = viewed.chart(width, spare) if spare >= _LOWEST_CHART else []
        own = height - len(chart)
        listed = [line("  ", heading), *viewed.cursor.draw(rows, width - 4, own - 3)]
        return box(listed, width, own, note=viewed.cursor.hint) + chart


class Chart(_OfSeason):
    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed, side = self.viewed, min(width * 3 // 10, 40)
        names = [
            spread(f"{viewed.letter(row)} {row.name}", str(row.rating), side - 4)
            for row in viewed.season.standings
        ]
        legend = [[], *viewed.cursor.draw(names, side - 2, height - 2)]
        return beside((viewed.chart(width - side, height), width - side), (legend, side - 1), gap=1)


class Battles(_OfSeason):
    """Each warband's line for each battle, the latest first."""

    def __init__(self, viewed: Viewed) -> None:
        super().__init__(viewed)
        self.cursor = Cursor(lambda: len(self._results()))

    def commands(self) -> list[Command]:
        return self.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        voice, results, inner = self.desk.app.voice, self._results(), width - 4
        if not results:
            return box(wrap(voice("season.nothing_played"), inner), width, height)
        heading, *rows = self.desk.cached(
            ("season battles", self.viewed.season.number, inner), lambda: self._table(inner - 2)
        )
        at = self.cursor.index
        listed = [marked(rows[n], inner, n == at) for n in self.cursor.window(height - 3)]
        return box([line("  ", heading), *listed], width, height, note=self.cursor.hint)

    def _results(self) -> list[Result]:
        results = results_in(self.desk.campaign, self.viewed.season.number)
        return sorted(results, key=lambda result: -result.battle)

    def _table(self, width: int) -> list[Line]:
        voice = self.desk.app.voice
        columns = [
            Column(voice("season.column.battle"), align="right"),
            Column(voice("season.column.warband"), flex=True),
            Column(voice("season.column.outcome")),
            Column(voice("season.column.opponent"), flex=True),
            Column(voice("season.column.mission"), flex=True),
            Column(voice("season.column.rating"), align="right"),
        ]
        return table(columns, [self._row(result) for result in self._results()], width)

    def _row(self, result: Result) -> list[Cell]:
        voice = self.desk.app.voice
        elsewhere = Span(voice("season.forfeit" if result.forfeit else "season.elsewhere"), "dim")
        return [
            str(result.battle),
            self.desk.campaign.warband(result.warband).name,
            Span(voice(f"camp.outcome.{result.outcome}"), _OUTCOME_ROLES[result.outcome]),
            result.opponent or Span("-", "dim"),
            voice(term("missions", result.mission)) if result.mission else elsewhere,
            str(result.rating),
        ]


class Honours(_OfSeason):
    def commands(self) -> list[Command]:
        return self._reader().commands()

    def draw(self, width: int, height: int) -> list[Line]:
        return self._reader().draw(width, height)

    def _reader(self) -> Reader:
        desk, season = self.desk, self.viewed.season
        text = partial(honours, desk, season)
        return desk.cached(("honours", season.number), lambda: Reader(desk.app, "", text))
