"""Lays out one casualty's roll: the list, his table, the dice, and more where there is room."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from domain.core.say import say, term
from domain.state.aftermath import Aftermath, Fate
from domain.warband.injury_outlook import as_he_fell
from tui.screens.aftermath.injury_story import (
    outlook_of,
    rolled,
    stake_lines,
    sum_lines,
    sum_of,
    verdict_lines,
)
from tui.screens.aftermath.injury_summary import strength_lines, summary_lines
from tui.screens.aftermath.injury_table import heap_lines, table_lines
from tui.screens.parts.card import card_lines
from tui.screens.parts.endings import ROLE_OF, compared, meaning
from tui.widgets.cursor import Cursor
from tui.widgets.dice_faces import DIE_HEIGHT, dice_faces, dice_in_a_line
from tui.widgets.layout import Column, beside, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, line, width_of
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_TWO_COLUMNS, _WIDE, _TALL = 78, 110, 28
_STAGE, _HEAP_WIDTH, _HEAP_HEIGHT = 9, 37, 9


class Stage:
    """One frame. While the dice are `tumbling`, it shows him as he was before the roll."""

    def __init__(
        self,
        desk: "Desk",
        fates: list[Fate],
        cursor: Cursor,
        tumbling: tuple[int, ...],
        held: dict[object, list[Line]],
    ) -> None:
        after, fate = desk.band.aftermath, fates[cursor.index]
        ahead = outlook_of(desk, fate, after) if after else None
        assert after is not None  # Or there would be no casualties.
        assert ahead is not None
        self.desk, self.voice = desk, desk.app.voice
        self.fates, self.cursor, self.tumbling = fates, cursor, tumbling
        self.held = held  # Outlasts the frame: see `_unspoilt`.
        self.after: Aftermath = after
        self.fate, self.ahead = fate, ahead
        self.fighter = desk.campaign.fighter(fate.fighter)
        self.result = "" if tumbling else fate.injury
        self.faces = rolled(desk, fate, after).faces if self.result else ()
        self.before = as_he_fell(desk.rules, self.fighter, after) if fate.injury else self.fighter

    def draw(self, width: int, height: int) -> list[Line]:
        if width < _TWO_COLUMNS:
            return self._in_one_column(width, height)
        if width >= _WIDE and height >= _TALL:
            return self._at_large(width, height)
        left, upper = max(width * 3 // 8, 30), min(len(self.ahead.rows) + 2, height - 8)
        upper += height - upper > _STAGE  # A line for the table's heading.
        panes = beside(
            (self._list(left, upper, with_meaning=True), left),
            (self._table(width - left, upper), width - left),
        )
        return [*panes, *self._dice_box(width, height - upper)]

    def _in_one_column(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        reachable = sum(bool(row.totals or row.detours) for row in self.ahead.rows)
        rows = self._rows(inner, max(min(reachable, height - 7), height - _STAGE))
        inside = [*rows, rule(inner), *self._dice_and_words(inner, height - 3 - len(rows))]
        place = f"{self.cursor.index + 1}/{len(self.fates)}"
        return box(inside, width, height, self._title(width), place)

    def _at_large(self, width: int, height: int) -> list[Line]:
        left = min(width * 2 // 7, 44)
        right, listed = width - left, min(len(self.fates) + 2, height // 2)
        upper = min(len(self.ahead.rows) + 3, height - _STAGE - _HEAP_HEIGHT)
        rest = height - upper - _STAGE
        middle = _HEAP_HEIGHT if rest >= 2 * _HEAP_HEIGHT else rest
        main = [
            *self._table(right, upper),
            *self._dice_box(right, _STAGE),
            *self._heap_and_ending(right, middle),
            *(self._so_far(right, rest - middle) if rest > middle else []),
        ]
        side = [*self._list(left, listed), *self._card_and_strength(left, height - listed)]
        return beside((side, left), (main, right))

    def _title(self, width: int) -> Line:
        ended = self.voice(self.desk.rules.careers.endings[self.fate.ended])
        return line(clip(self.fighter.name, width // 2), f": {ended}")

    def _is_told(self, fate: Fate) -> bool:
        return bool(self.result if fate == self.fate else fate.injury)

    def _standing(self, fate: Fate) -> Cell:
        if not self._is_told(fate):
            return Span(self.voice("aftermath.injuries.to_roll"), "dim")
        gravity = rolled(self.desk, fate, self.after).gravity
        return Span(self.voice(term("injuries", fate.injury)), ROLE_OF[gravity])

    def _list(self, width: int, height: int, *, with_meaning: bool = False) -> list[Line]:
        voice, fighter, inner = self.voice, self.desk.campaign.fighter, width - 4
        rows = [[fighter(fate.fighter).name, self._standing(fate)] for fate in self.fates]
        lines = table([Column(flex=True), Column()], rows, inner - 2)
        shown = self.cursor.draw(lines, inner, height - 2)
        told = said(voice, meaning(self.desk.rules, self.fighter, self.fate.ended), inner, "dim")
        if with_meaning and len(shown) + len(told) < height - 2:
            shown = [*fill(shown, height - 2 - len(told)), *told]
        done = sum(map(self._is_told, self.fates))
        title = voice("aftermath.injuries.casualties", done=done, of=len(self.fates))
        return box(shown, width, height, title, self.cursor.hint)

    def _rows(self, width: int, height: int) -> list[Line]:
        pack, ahead = self.desk.rules.pack, self.ahead
        return self.desk.cached(
            ("injury table", self.fate, self.result, width, height),
            lambda: table_lines(self.voice, pack, ahead, self.result, width, height),
        )

    def _table(self, width: int, height: int) -> list[Line]:
        title = self.voice("aftermath.injuries.chances", roll=self.ahead.chart.formula)
        has_detours = any(row.detours for row in self.ahead.rows)
        note = Span(self.voice("aftermath.table.detour") if has_detours else "", "dim")
        return box(self._rows(width - 4, height - 2), width, height, title, note)

    def _dice_box(self, width: int, height: int) -> list[Line]:
        return box(self._dice_and_words(width - 4, height - 2), width, height, self._title(width))

    def _dice_and_words(self, width: int, height: int) -> list[Line]:
        """The dice are drawn if that leaves room for all the words."""
        faces = self.tumbling or self.faces or (0,) * len(self.ahead.dice.sides)
        role = "figure" if self.faces else "plain" if self.tumbling else "dim"
        dice = dice_faces(faces, role, plain=self.desk.app.charset.ascii)
        size = width_of(dice[0])
        room = width - size - 2
        summed, words = sum_lines(self.desk, self.ahead, self.faces, room), self._words(room)
        if len(summed) + sum(map(len, words)) > height:  # The modifiers give way first.
            summed = [self._figure()]
        parts = [summed, *words]
        needed = sum(map(len, parts if self.result else parts[:2]))
        if needed <= height >= DIE_HEIGHT:
            gap: list[Line] = [[]] if sum(map(len, parts)) + len(parts) - 1 <= height else []
            told = [row for part in parts for row in (*part, *gap)]
            margin: list[Line] = [[]] * ((height - DIE_HEIGHT) // 2)
            return beside(([*margin, *dice], size), (told, room), gap=2)
        small = dice_in_a_line(faces, role)
        return [
            line(small, " ", self._figure()),
            *(row for part in self._words(width) for row in part),
        ]

    def _figure(self) -> Line:
        return line(sum_of(self.desk, self.ahead, self.faces))

    def _words(self, width: int) -> list[list[Line]]:
        if self.result:
            return [verdict_lines(self.desk, self.fate, self.after, width)]
        hint = "aftermath.injuries.tumbling" if self.tumbling else "aftermath.injuries.prompt"
        return [
            stake_lines(self.desk, self.fate, self.ahead, width),
            said(self.voice, say(hint), width, "dim"),
        ]

    def _heap_and_ending(self, width: int, height: int) -> list[Line]:
        voice, rules, ended = self.voice, self.desk.rules, self.fate.ended
        heap = heap_lines(self.ahead, sum(self.faces), min(height, _HEAP_HEIGHT) - 2)
        heap = [*fill([], height - 2 - len(heap)), *heap]
        room = width - _HEAP_WIDTH
        endings = self.desk.cached(
            ("endings", self.fate.fighter, room),
            lambda: compared(voice, rules, self.before, self.after, room - 4),
        )
        others = (one for one in endings if one in rules.careers.downed and one != ended)
        told = endings.get(ended, [])
        for other in others:  # For comparison, as many as fit.
            if len(told) + len(endings[other]) <= height - 2:
                told = [*told, *([Span(s.text, "dim") for s in row] for row in endings[other])]
        return beside(
            (box(heap, _HEAP_WIDTH, height, voice("aftermath.table.heap")), _HEAP_WIDTH),
            (box(told, room, height, voice("aftermath.injuries.ending")), room),
        )

    def _card_and_strength(self, width: int, height: int) -> list[Line]:
        is_whole = self.tumbling or self.fighter.dead
        card = self.desk.rules.sheets.card(self.before if is_whole else self.fighter)
        rows = [*card_lines(self.voice, card, width - 4), []]
        strength = self._unspoilt(strength_lines, width - 4)
        if len(rows) + len(strength) <= height - 2:
            rows = [*fill(rows, height - 2 - len(strength)), *strength]
        return box(rows, width, height, self.fighter.name)

    def _so_far(self, width: int, height: int) -> list[Line]:
        rows = self._unspoilt(summary_lines, width - 4)
        return box(rows, width, height, self.voice("aftermath.summary.so_far"))

    def _unspoilt(self, draw: Callable[["Desk", int], list[Line]], width: int) -> list[Line]:
        """Lines that would give the roll away stay as they were until the dice land."""
        if not self.tumbling:
            self.held[draw] = self.desk.cached((draw, width), lambda: draw(self.desk, width))
        return self.held.get(draw, [])
