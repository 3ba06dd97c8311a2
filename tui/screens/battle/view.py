"""Lays the battle out: the top line, the map or the lists, the pane beside it and the log below."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from data.words.voice import Voice
from domain.core.grid import Cell
from domain.state.battle import Battle
from tui.screens.battle import map_view, panes
from tui.screens.battle.field import Field
from tui.screens.battle.lists import Lists
from tui.widgets import glyphs
from tui.widgets.layout import fill
from tui.widgets.lines import Line, Span, clip, fit

T = TypeVar("T")
_NARROWEST_PANE, _WIDEST_PANE = 29, 48  # With its border.
_LOG_ROWS = 4
_FEWEST_MAP_ROWS = 8
_LISTS_WIDTH, _FEWEST_LIST_ROWS = 64, 14  # Short lists still leave the pane room for a card.


class FieldView:
    def __init__(self, field: Field, voice: Voice) -> None:
        self.field = field
        self.voice = voice
        self.is_at_table = field.position.battle.is_at_table
        self._window = map_view.Window()
        self._lists = Lists(field)
        self._kept: dict[Hashable, object] = {}
        self._kept_for: Hashable = None

    def _cached(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])

    def is_of(self, battle: Battle) -> bool:
        shown = self.field.position.battle
        return (shown.number, shown.is_at_table) == (battle.number, battle.is_at_table)

    def draw(self, width: int, height: int) -> list[Line]:
        field, voice = self.field, self.voice
        position = field.position
        if self._kept_for != (state := (position, voice.language, width)):
            self._kept_for, self._kept = state, {}
        top = self._cached("top", lambda: panes.top_lines(voice, position, width))
        height -= len(top)
        map_width, map_height = self._full_size()
        pane_width = max(_NARROWEST_PANE, min(width - map_width - 1, _WIDEST_PANE))
        left = min(width - pane_width, map_width + 1)
        inner = pane_width - 2
        usual = min(map_height, height - max(_LOG_ROWS + 1 - len(top), height // 5))
        pane = self._pane(inner, usual, height)

        def map_rows(log_width: int) -> int:
            news = field.log.rows_of_news(voice, log_width) if field.reading else 0
            return min(usual, max(height - news, _FEWEST_MAP_ROWS))

        # A pane that must be seen whole runs down beside the log. A card gives way to the news.
        is_urgent = field.desk.session.pending or field.aiming or position.battle.is_over
        is_tall = bool(is_urgent) and len(pane) > map_rows(width)
        log_width = left if is_tall else width
        rows = map_rows(log_width)
        # A question is about the last thing that happened.
        from_start = field.reading and not field.desk.session.pending
        log = field.log.draw(voice, log_width, height - rows, from_start)
        column = [*fill(self._map(left, rows), rows), *log]
        edge = Span(glyphs.UPRIGHT + " ", "border")
        for y, row in enumerate(fill(pane, height if is_tall else rows)):
            column[y] = [*fit(column[y], left), edge, *row]
        return top + column

    def _full_size(self) -> tuple[int, int]:
        if self.is_at_table:
            return _LISTS_WIDTH, max(self._lists.height, _FEWEST_LIST_ROWS)
        return map_view.full_size(self.field.position.board)

    def _pane(self, width: int, usual: int, most: int) -> list[Line]:
        field, voice, desk = self.field, self.voice, self.field.desk
        position = field.position
        if desk.session.pending:
            title = clip(Span(desk.question.title, "warn"), width)
            return [title, *desk.question.lines(width, most - 1, events=False)]
        if position.battle.is_over:
            return self._cached("result", lambda: panes.result_pane(voice, field, width))
        ground = [] if self.is_at_table else [panes.ground(voice, field, width)]
        hint = panes.hint_lines(voice, field, width)
        if field.aiming:
            head = ground + hint
            return head + panes.aim_pane(voice, field, field.aiming, width, most - len(head))
        unit = field.pointed or field.unit
        card = self._cached(unit.id, lambda: panes.card_pane(voice, position, unit, width))
        advice = hint or panes.advice(voice, field, width)
        room = usual - len(ground) - len(advice)
        return [*ground, *fill(panes.cut(voice, card, width, room), room), *advice]

    def _map(self, width: int, height: int) -> list[Line]:
        if self.is_at_table:
            return self._lists.draw(self.voice, width, height)
        field, board = self.field, self.field.position.board
        tiles = map_view.lit(board, self._tiles(), field.cursor, "pointer")
        return self._window.draw(board, tiles, field.cursor, width, height)

    def _tiles(self) -> map_view.Tiles:
        field, position, aiming = self.field, self.field.position, self.field.aiming
        board = position.board
        pieces = self._cached("pieces", lambda: map_view.pieces(position))
        reach = aiming.reach if aiming else position.zone
        tiles = self._cached(reach, lambda: map_view.shaded(board, pieces, reach, map_view.REACH))
        if aiming:
            preview = aiming.preview(field.target)
            chosen = (t if isinstance(t, Cell) else position.units[t].at for t in aiming.chosen)
            tiles = map_view.shaded(board, tiles, filter(None, chosen), map_view.CHOSEN)
            tiles = map_view.shaded(board, tiles, preview.area, map_view.AREA)
            tiles = map_view.shaded(board, tiles, preview.path, map_view.PATH)
        at = field.unit.at
        return (
            map_view.lit(board, tiles, at, "typed") if at and not position.battle.is_over else tiles
        )
