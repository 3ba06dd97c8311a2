"""The season that the tab's sections all show, with its chart and its honours."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import fold
from domain.league.season import rating_history
from domain.state.campaign import Season, Standing
from tui.actions import Command
from tui.screens.league.season_honours import honours, laurels
from tui.screens.shell.league_panels import (
    OUTCOME_ROLES,
    flagged,
    latest_panel,
    own_battles_panel,
    present_season,
    round_panel,
    sign,
    table_panel,
)
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor
from tui.widgets.layout import beside, box
from tui.widgets.line_chart import Series, line_chart
from tui.widgets.lines import Line, Span, spread
from tui.widgets.panels import BORDER, NARROW, Panel, above, side_width, stack
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

__all__ = ["OUTCOME_ROLES"]  # Released from here.

FIGURES = (
    *("played", "won", "drawn", "lost", "points", "byes"),
    *("between", "opponents", "margin", "rating"),
)
_LEGEND = 36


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
        return present_season(desk)

    def letter(self, row: Standing) -> str:
        """Its sign."""
        return sign(self.desk.campaign, row.warband).text

    def name(self, row: Standing) -> Line:
        return flagged(self.desk.campaign, row.warband, row.name)

    @property
    def chosen(self) -> int:
        """The warband under the cursor."""
        return self.rows[self.cursor.index].warband

    def history(self, row: Standing) -> list[tuple[int, int]]:
        desk, season = self.desk, self.season
        key = ("rating history", season.number, row.warband)
        return desk.cached(key, lambda: rating_history(desk.campaign, season, row))

    def games(self, width: int) -> list[Panel]:
        """The round that is on, and the latest battles."""
        desk, number = self.desk, self.season.number

        def made() -> list[Panel]:
            now = [] if self.is_past else [round_panel(desk, width)]
            return [*now, latest_panel(desk, width, number)]

        return desk.cached(("games", number, width), made)

    def own_battles(self, width: int) -> Panel:
        desk, key = self.desk, (self.chosen, self.season.number)
        return desk.cached(
            ("own battles", key, width), lambda: own_battles_panel(desk, width, *key)
        )

    def table(self, width: int) -> Panel:
        desk, season = self.desk, self.season
        return desk.cached(
            ("table", season.number, width), lambda: table_panel(desk, width, season)
        )

    def chart(self, width: int, height: int) -> list[Line]:
        desk, season, at = self.desk, self.season, self.cursor.index

        def drawn() -> list[Line]:
            series = [
                Series(self.letter(row), self.history(row), n == at, self.name(row)[0].role)
                for n, row in enumerate(self.rows)
            ]
            end = desk.app.voice("season.chart.end" if self.is_past else "season.chart.now")
            rows = line_chart(series, width - 4, height - 2, end)
            return box(rows, width, height, desk.app.voice("season.chart.title"))

        return desk.cached(("rating chart", season.number, self.order, at, width, height), drawn)


def about_lines(width: int) -> int:
    """Under a table, for the words on its chosen row."""
    return 3 if width < NARROW else 2


class OfSeason(Section):
    def __init__(self, viewed: Viewed) -> None:
        super().__init__(viewed.desk)
        self.viewed = viewed


class Chart(OfSeason):
    def commands(self) -> list[Command]:
        return self.viewed.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        viewed = self.viewed
        if width < NARROW:
            below = min(len(viewed.rows) + BORDER, height // 3)
            return viewed.chart(width, height - below) + self._legend(width, below)
        side = side_width(width) or min(width * 2 // 5, _LEGEND)
        column = above(self._legend, len(viewed.rows) + BORDER, self._battles, side, height)
        return beside((viewed.chart(width - side, height), width - side), (column, side))

    def _legend(self, width: int, height: int) -> list[Line]:
        viewed = self.viewed
        names = [
            spread(viewed.name(row), Span(str(row.rating), "figure"), width - 6)
            for row in viewed.rows
        ]
        rows = viewed.cursor.draw(names, width - 4, height - BORDER)
        title = self.desk.app.voice("rounds.short.rating")
        return box(rows, width, height, title, viewed.cursor.hint)

    def _battles(self, width: int, height: int) -> list[Line]:
        return stack([self.viewed.own_battles(width - 4)], width, height)


class Honours(OfSeason):
    def commands(self) -> list[Command]:
        return self._reader().commands()

    def draw(self, width: int, height: int) -> list[Line]:
        desk, season = self.desk, self.viewed.season
        if width < NARROW:
            return self._reader().draw(width, height)
        side = width * 3 // 7
        panels = desk.cached(
            ("laurels", season.number, side), lambda: laurels(desk, season, side - 4)
        )
        if not (column := stack(panels, side, height)):
            return self._reader().draw(width, height)
        left = width - side

        def table(width: int, height: int) -> list[Line]:
            panels = [self.viewed.table(width - 4), *self.viewed.games(width - 4)[-1:]]
            return stack(panels, width, height)

        told = desk.cached(
            ("honours", season.number, left), lambda: honours(desk, season, left - 4)
        )
        own = above(self._reader().draw, len(told) + BORDER, table, left, height)
        return beside((own, left), (column, side))

    def _reader(self) -> Reader:
        desk, season = self.desk, self.viewed.season
        text = partial(honours, desk, season)
        return desk.cached(("honours", season.number), lambda: Reader(desk.app, "", text))
