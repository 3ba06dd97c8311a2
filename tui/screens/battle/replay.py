"""A battle stepped through turn by turn: the map, both squads, the turn's log, and the luck."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from domain.core.say import say
from domain.replay.turns import Turn, TurningPoint
from saves.play.replays import replay_of
from tui.actions import Command
from tui.screens.battle import map_view, replay_luck, replay_panes
from tui.screens.parts.banner import band_role
from tui.widgets.cursor import scroll_hint
from tui.widgets.layout import beside, box, fill, rule
from tui.widgets.lines import Line, Span, line, width_of
from tui.widgets.page import Page
from tui.widgets.panels import BORDER, WIDE, Panel, stack

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

T = TypeVar("T")
_PADDING = 4  # The columns that a box takes.
_LEAST_LOG, _LEAST_SQUADS, _LEAST_CHART, _LEAST_TEXT = 8, 26, 8, 58
_ROOMY_LOG = 16


class ReplayPage(Page):
    """Shows the battle as the journal had it when the page was opened."""

    help = say("replay.help")

    def __init__(self, desk: "Desk", battle: int) -> None:
        self.replay = replay_of(desk.session, battle)
        super().__init__(desk.app)
        self.desk, self.title = desk, say("replay.title", battle=battle)
        self.at = 0
        self.point: TurningPoint | None = None
        self._shows_luck = self._shows_story = False
        self._top: int | None = 0  # The log's first row in view; None to find the turning point.
        self._room = 1
        self._drawn: dict[Hashable, object] = {}

    @property
    def turn(self) -> Turn:
        return self.replay.turns[self.at]

    def side_roles(self) -> tuple[str, str] | None:
        first, second = (band_role(self.desk.campaign, one) for one in self.replay.warbands)
        return first, second

    def _kept(self, draw: Callable[[], T], *key: Hashable) -> T:
        if (key := (self.at, self.voice.language, *key)) not in self._drawn:
            self._drawn[key] = draw()
        return cast(T, self._drawn[key])

    def draw(self, width: int, height: int) -> list[Line]:
        top = replay_panes.time_line(self.voice, self.replay, self.at, width)
        if self._shows_luck:
            luck = partial(self._luck, width, height - 1)
            return [top, *self._kept(luck, "luck", width, height, self.point)]
        return [top, *(self._wide if width >= WIDE else self._narrow)(width, height - 1)]

    def _narrow(self, width: int, height: int) -> list[Line]:
        key = ("above the log", width, height)
        above = self._kept(partial(self._field_and_squads, width, height - _LEAST_LOG), *key)
        return above + self._log(width, height - len(above))

    def _field_and_squads(self, width: int, height: int) -> list[Line]:
        voice, replay = self.voice, self.replay
        ground = self._map(width - _LEAST_SQUADS - 2, height)
        left = max(map(width_of, ground), default=0)
        size = width - left - 2
        squads = replay_panes.squads(voice, replay, self.at, size)
        luck = [
            rule(size, Span(voice("replay.luck.title"), "heading")),
            *replay_luck.sparklines(voice, replay, self.at, size),
        ]
        rows = max(len(ground), min(len(squads) + len(luck), height))
        right = fill(squads, rows - len(luck)) + luck if len(squads) + len(luck) <= rows else squads
        return beside((ground, left), (fill(right, rows), size), gap=1)

    def _map(self, width: int, height: int) -> list[Line]:
        board, frame = self.replay.board, self.turn.frame
        return replay_panes.field(board, self.turn, frame, width, height) if board and frame else []

    def _wide(self, width: int, height: int) -> list[Line]:
        left = width // 2
        if board := self.replay.board:  # It takes more, if that buys larger cells.
            room = (width - _LEAST_TEXT - _PADDING, height - BORDER)
            columns, _ = map_view.full_size(board, map_view.largest_scale(board, *room))
            left = max(left, min(columns, room[0]) + _PADDING)
        ground = self._kept(partial(self._ground, left, height), "ground", left, height, self.point)
        squads = self._kept(partial(self._squads, width - left, height), "squads", width, height)
        right = squads + self._story(width - left, height - len(squads) - _ROOMY_LOG)
        right += self._log(width - left, height - len(right))
        return beside((ground, left), (right, width - left))

    def _prose(self, width: int) -> list[Line]:
        return self._kept(partial(replay_panes.prose, self.voice, self.turn, width), "prose", width)

    def _story(self, width: int, height: int) -> list[Line]:
        """Above the log, where it fits whole."""
        rows = [] if self._shows_story else self._prose(width - _PADDING)
        fits = rows and len(rows) + BORDER <= height
        return box(rows, width, title=self.voice("replay.story")) if fits else []

    def _ground(self, width: int, height: int) -> list[Line]:
        """The map, and under it as much of the luck as there is room for."""
        voice, inner = self.voice, width - _PADDING
        rows = self._map(inner, height - BORDER)
        boxed = box(rows, width, title=voice(self.title)) if rows else []
        room = height - len(boxed)
        points = self._points(inner)
        for_chart = room - len(points.rows) - 2 * BORDER
        if for_chart >= _LEAST_CHART:
            luck = self._charts(inner, for_chart)
        else:
            luck = replay_luck.sparklines(voice, self.replay, self.at, inner)
        return boxed + stack([Panel(voice("replay.luck.title"), luck), points], width, room)

    def _squads(self, width: int, height: int) -> list[Line]:
        rows = replay_panes.squads(self.voice, self.replay, self.at, width - _PADDING)
        size = min(len(rows) + BORDER, height - _LEAST_LOG)
        return box(rows, width, size, self.voice("replay.squads")) if rows else []

    def _points(self, width: int) -> Panel:
        rows = replay_luck.points(self.voice, self.replay, self.point, width)
        return Panel(self.voice("replay.points"), rows)

    def _charts(self, width: int, height: int) -> list[Line]:
        size = (width - 3) // 2
        chart = partial(replay_luck.chart, self.voice, self.replay)
        return beside(*((chart(side, self.at, size, height), size) for side in (1, 2)), gap=3)

    def _luck(self, width: int, height: int) -> list[Line]:
        points = self._points(width - _PADDING)
        charts = self._charts(width - _PADDING, height - len(points.rows) - 2 * BORDER)
        return stack([Panel(self.voice("replay.luck.chart"), charts), points], width, height)

    def _log(self, width: int, height: int) -> list[Line]:
        voice, inner, self._room = self.voice, width - _PADDING, max(height - BORDER, 1)
        rows = self._prose(inner) if self._shows_story else self._dice(inner)
        top = self._top = max(0, min(self._top or 0, len(rows) - self._room))
        title = voice("replay.story" if self._shows_story else "replay.log")
        note = line(scroll_hint(top, self._room, len(rows)))
        if not any(turn.frame for turn in self.replay.turns):
            note = line(Span(voice("replay.no.frames"), "dim"), " ", note)
        shown = rows[top:] or [line(Span(voice("replay.quiet"), "dim"))]
        return box(shown, width, height, title, note)

    def _dice(self, width: int) -> list[Line]:
        draw = partial(replay_panes.log, self.voice, self.replay, self.at, width)
        rows, chosen = self._kept(draw, "log", width), self.point.roll.place if self.point else -1
        if self._top is None:
            self._top = sum(place < chosen for place, _ in rows)
        return [replay_panes.lit(row, width) if place == chosen else row for place, row in rows]

    def _go(self, turn: int) -> None:
        if (turn := max(0, min(turn, len(self.replay.turns) - 1))) != self.at:
            self.at, self.point, self._top = turn, None, 0

    def _scroll(self, rows: int) -> None:
        self._top = max(0, (self._top or 0) + rows)

    def _next_point(self) -> None:
        """After the last comes the first again."""
        points, chosen = self.replay.turning_points, self.point
        later = (one for one in points if (one > chosen if chosen else one.turn >= self.at))
        self.point = next(later, points[0])
        self.at, self._top, self._shows_story = self.point.turn, None, False

    def _toggle_luck(self) -> None:
        self._shows_luck = not self._shows_luck

    def _toggle_story(self) -> None:
        self._shows_story, self._shows_luck, self._top = not self._shows_story, False, 0

    def commands(self) -> list[Command]:
        no_points = None if self.replay.turning_points else say("replay.no.points")
        to_field = say("replay.key.field") if self._shows_luck else None
        other_log = say("replay.log" if self._shows_story else "replay.story")
        return [
            Command("left", lambda: self._go(self.at - 1), label=say("replay.key.earlier")),
            Command("right", lambda: self._go(self.at + 1), label=say("replay.key.later")),
            Command("turning_point", self._next_point, no_points),
            Command("replay_luck", self._toggle_luck, label=to_field),
            Command("details", self._toggle_story, label=other_log),
            Command("first", lambda: self._go(0), shown=False),
            Command("last", lambda: self._go(len(self.replay.turns)), shown=False),
            Command("up", lambda: self._scroll(-1), shown=False),
            Command("down", lambda: self._scroll(1), shown=False),
            Command("page_up", lambda: self._scroll(-self._room), shown=False),
            Command("page_down", lambda: self._scroll(self._room), shown=False),
        ]
