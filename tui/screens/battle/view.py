"""Lays the battle out: the top line, the map or the lists, the pane beside it and the log below."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar, cast

from data.words.voice import Voice
from domain.core.grid import Cell
from domain.state.battle import Battle
from tui.screens.battle import map_view, panes
from tui.screens.battle.field import Field
from tui.screens.battle.intents import intent_pane
from tui.screens.battle.legend import legend_panel
from tui.screens.battle.lists import Lists
from tui.screens.battle.overlay_view import Overlay, Overlays
from tui.screens.battle.scenery import SMALL, Scale
from tui.screens.battle.squad import squad_panel
from tui.widgets import glyphs
from tui.widgets.layout import fill
from tui.widgets.lines import Line, Span, clip, fit, line, width_of

T = TypeVar("T")
_NARROWEST_PANE, _WIDEST_PANE = 29, 48  # With its border.
_LOG_ROWS = 4
_ROOMY_LOG = 6  # Rows that the log keeps before the legend or the pane may have any.
_FEWEST_MAP_ROWS, _FEWEST_CARD_ROWS, _TALLEST_CARD = 8, 6, 13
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
        if self._kept_for != (state := (position, voice.language, width, height)):
            self._kept_for, self._kept = state, {}
        top = self._cached("top", lambda: panes.top_lines(voice, position, width))
        height -= len(top)
        most = height - max(_LOG_ROWS + 1 - len(top), height // 5 * self.is_at_table)
        scale, map_width, map_height = self._cached("size", lambda: self._size(width, most))
        pane_width = max(_NARROWEST_PANE, min(width - map_width - 1, _WIDEST_PANE))
        left, inner, rows = (
            min(width - pane_width, map_width + 1),
            pane_width - 2,
            min(map_height, most),
        )
        # Where the log has rows to spare, the pane runs down beside it.
        is_roomy = not self.is_at_table and height - rows >= _ROOMY_LOG
        legend = [line(" ", row) for row in self._legend(left - 2, height - rows - _ROOMY_LOG)]
        overlay = self._overlays(inner).shown(field) if field.overlay else None
        pane = self._pane(overlay, inner, height if is_roomy else rows, height, not legend)

        # So does a pane that must be seen whole.
        is_urgent = field.desk.session.pending or field.aiming or field.intending
        is_tall = is_roomy or (
            bool(is_urgent or overlay or position.battle.is_over)
            and len(pane) > self._rows(rows, width, height)
        )
        log_width = left if is_tall else width
        rows = self._rows(rows, log_width, height)
        # A question is about the last thing that happened.
        from_start = field.reading and not field.desk.session.pending
        log = field.log.draw(voice, log_width, height - rows - len(legend), from_start)
        if self._is_free(overlay) and (spilt := self._spilt(inner, rows, log_width, len(log))):
            pane, log = spilt[0], fill(spilt[1], len(log))
        column = [*self._padded(self._map(overlay, scale, left, rows), left, rows), *log, *legend]
        edge = Span(glyphs.UPRIGHT + " ", "border")
        for y, row in enumerate(fill(pane, height if is_tall else rows)):
            column[y] = [*(column[y] if y < rows else fit(column[y], left)), edge, *row]
        return top + column

    def _padded(self, rows: list[Line], width: int, height: int) -> list[Line]:
        """A map's rows are all of one width, and measuring each would slow every key."""
        if self.is_at_table or not rows:
            return [fit(row, width) for row in fill(rows, height)]
        margin = Span(" " * (width - width_of(rows[0])))
        return [[*row, margin] if row else fit(row, width) for row in fill(rows, height)]

    def _is_free(self, overlay: Overlay | None) -> bool:
        """Whether the pane has only a card to show, which can wait while the news is read."""
        field = self.field
        is_busy = field.desk.session.pending or field.aiming or field.intending or field.hint
        return field.reading and not (
            is_busy or overlay or self.is_at_table or field.position.battle.is_over
        )

    def _spilt(
        self, width: int, height: int, log_width: int, log_height: int
    ) -> tuple[list[Line], list[Line]] | None:
        """News too long for the log begins in the pane, and ends under the map."""
        field, voice = self.field, self.voice
        if not (count := field.log.overflow(voice, log_width, log_height)):
            return None
        advice = panes.advice(voice, field, width)
        room = height - len(advice)
        head, tail = field.log.split(voice, count, (width, room), log_width)
        return self._over_squad([*head, *advice], width, height), tail

    def _size(self, width: int, height: int) -> tuple[Scale, int, int]:
        if self.is_at_table:
            return SMALL, _LISTS_WIDTH, max(self._lists.height, _FEWEST_LIST_ROWS)
        board = self.field.position.board
        scale = map_view.largest_scale(board, width - _NARROWEST_PANE - 1, height)
        return scale, *map_view.full_size(board, scale)

    def _rows(self, usual: int, log_width: int, height: int) -> int:
        """Lists give way to the news. A map never does."""
        field = self.field
        if not (self.is_at_table and field.reading):
            return usual
        news = field.log.rows_of_news(self.voice, log_width)
        return min(usual, max(height - news, _FEWEST_MAP_ROWS))

    def _legend(self, width: int, room: int) -> list[Line]:
        if self.is_at_table or room < 1:
            return []
        position = self.field.position
        return self._cached(
            ("legend", width, room), lambda: legend_panel(self.voice, position, width, room)
        )

    def _overlays(self, width: int) -> Overlays:
        return self._cached("overlays", lambda: Overlays(self.voice, self.field.position, width))

    def _pane(
        self, overlay: Overlay | None, width: int, usual: int, most: int, has_legend: bool
    ) -> list[Line]:
        field, voice, desk = self.field, self.voice, self.field.desk
        position = field.position
        if desk.session.pending:
            title = clip(Span(desk.question.title, "warn"), width)
            return [title, *desk.question.lines(width, most - 1, events=False)]
        if position.battle.is_over:
            result = self._cached("result", lambda: panes.result_pane(voice, field, width))
            return self._over_squad(result, width, usual)
        if field.intending:
            return intent_pane(voice, field, width, most)
        ground, hint = self._ground(width), panes.hint_lines(voice, field, width)
        if field.aiming:
            head = ground + hint
            rows = head + panes.aim_pane(voice, field, field.aiming, width, most - len(head))
            rows = [*rows, [], *overlay.rows][:most] if overlay else rows
            return self._over_squad(rows, width, usual)
        if overlay:
            return self._over_squad([*ground, *hint, *overlay.rows][:most], width, usual)
        advice = hint or panes.advice(voice, field, width)
        squad = self._squad(width, usual - 2 - _FEWEST_CARD_ROWS)
        room = usual - len(ground) - len(advice) - len(squad)
        unit = field.pointed or field.unit
        legend = self._legend(width, (usual - len(squad) - _TALLEST_CARD) * has_legend)
        room -= len(legend)
        card = self._cached(
            (unit.id, room), lambda: panes.card_pane(voice, position, unit, width, room)
        )
        return [*ground, *fill(card, room), *advice, *squad, *legend]

    def _ground(self, width: int) -> list[Line]:
        if self.is_at_table:
            return []
        position, cell = self.field.position, self.field.cursor
        return self._cached(
            ("ground", cell), lambda: panes.ground_lines(self.voice, position, cell, width)
        )

    def _squad(self, width: int, height: int) -> list[Line]:
        if self.is_at_table:
            return []
        field = self.field
        state = (width, height, field.selected, frozenset(field.marked))
        return self._cached(
            ("squad", state), lambda: squad_panel(self.voice, field.position, *state)
        )

    def _over_squad(self, rows: list[Line], width: int, height: int) -> list[Line]:
        """With the squad panel at the foot, if that has room."""
        squad = self._squad(width, height - len(rows))
        room = height - len(squad)
        return [*fill(rows, room), *squad] if squad and len(rows) <= room else rows

    def _map(self, overlay: Overlay | None, scale: Scale, width: int, height: int) -> list[Line]:
        if self.is_at_table:
            return self._lists.draw(self.voice, width, height)
        field, position = self.field, self.field.position
        board, tiles = position.board, self._tiles(scale)
        for fighter, tint in overlay.lit.items() if overlay else ():
            tiles = map_view.lit(board, tiles, position.units[fighter].cell, tint, scale)
        tiles = map_view.lit(board, tiles, field.cursor, "pointer", scale)
        wash = overlay.wash if overlay else None
        return self._window.draw(board, tiles, field.cursor, width, height, scale, wash)

    def _tiles(self, scale: Scale) -> map_view.Tiles:
        field, position, aiming = self.field, self.field.position, self.field.aiming
        board, marked = position.board, frozenset(field.marked)
        shaded = partial(map_view.shaded, board, scale=scale)
        reach = aiming.reach if aiming else position.zone
        tiles = self._cached(
            ("tiles", reach, marked),
            lambda: shaded(map_view.pieces(position, scale, marked), reach, map_view.REACH),
        )
        if aiming:
            preview = aiming.preview(field.target)
            chosen = (t if isinstance(t, Cell) else position.units[t].at for t in aiming.chosen)
            tiles = shaded(tiles, filter(None, chosen), map_view.CHOSEN)
            tiles = shaded(tiles, preview.area, map_view.AREA)
            tiles = shaded(tiles, preview.path, map_view.PATH)
        if field.sketches:
            tiles = map_view.sketched(position, tiles, field.sketches, scale)
        at = field.unit.at
        if at and not position.battle.is_over:
            return map_view.lit(board, tiles, at, "typed", scale)
        return tiles
