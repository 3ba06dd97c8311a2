"""The season that the tab's sections all show, with its chart and its honours."""

from functools import partial
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING

from domain.core.say import fold
from domain.league.season import rating_history, season_so_far
from domain.state.campaign import Season, Standing
from tui.actions import Command
from tui.screens.league.season_honours import honours
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor
from tui.widgets.layout import beside, box
from tui.widgets.line_chart import Series, line_chart
from tui.widgets.lines import Line, spread
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

FIGURES = (
    *("played", "won", "drawn", "lost", "points", "byes"),
    *("between", "opponents", "margin", "rating"),
)
OUTCOME_ROLES = {"won": "good", "drawn": "plain", "lost": "bad"}
_LETTERS = ascii_uppercase + ascii_lowercase


class Viewed:
    """The season in view, and the warband picked out in its standings and chart."""

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.cursor = Cursor(lambda: len(self.season.standings))
        self.order = "place"  # Or `name`, or one of `FIGURES`.
        self._number = 0

    def sort_by(self, order: str) -> None:
        self.order, self.cursor.index = order, 0

    @property
    def rows(self) -> list[Standing]:
        rows, order = self.season.standings, self.order
        if order == "name":
            return sorted(rows, key=lambda row: fold(row.name))
        return sorted(rows, key=lambda row: getattr(row, order), reverse=order != "place")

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
        return _LETTERS[elders % len(_LETTERS)]

    def chart(self, width: int, height: int) -> list[Line]:
        desk, season, at = self.desk, self.season, self.cursor.index

        def drawn() -> list[Line]:
            series = [
                Series(self.letter(row), rating_history(desk.campaign, season, row), n == at)
                for n, row in enumerate(self.rows)
            ]
            end = desk.app.voice("season.chart.end" if self.is_past else "season.chart.now")
            rows = line_chart(series, width - 4, height - 2, end)
            return box(rows, width, height, desk.app.voice("season.chart.title"))

        return desk.cached(("rating chart", season.number, self.order, at, width, height), drawn)


class OfSeason(Section):
    def __init__(self, viewed: Viewed) -> None:
        super().__init__(viewed.desk)
        self.viewed = viewed


class Chart(OfSeason):
    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed, side = self.viewed, min(width * 3 // 10, 40)
        names = [
            spread(f"{viewed.letter(row)} {row.name}", str(row.rating), side - 4)
            for row in viewed.rows
        ]
        legend = [[], *viewed.cursor.draw(names, side - 2, height - 2)]
        return beside((viewed.chart(width - side, height), width - side), (legend, side - 1), gap=1)


class Honours(OfSeason):
    def commands(self) -> list[Command]:
        return self._reader().commands()

    def draw(self, width: int, height: int) -> list[Line]:
        return self._reader().draw(width, height)

    def _reader(self) -> Reader:
        desk, season = self.desk, self.viewed.season
        text = partial(honours, desk, season)
        return desk.cached(("honours", season.number), lambda: Reader(desk.app, "", text))
