"""The keys of the one form that reports a battle, amends it, or corrects a side's own fates."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from domain.core.say import BadInput, Say, say
from domain.orders.reports import MOST_SIDES, Report, needs_no_word
from domain.state.campaign import Fate
from domain.state.fighter import Fighter
from domain.state.pack import OUTCOMES
from domain.state.record import BattleRecord
from tui.actions import Command, Key
from tui.screens.battle.report_draft import STAYED_BEHIND, SideDraft
from tui.screens.battle.report_rows import Row, rows_of
from tui.screens.battle.report_sheet import Sheet
from tui.screens.battle.report_view import ReportView
from tui.screens.parts.endings import endings_page
from tui.widgets.cursor import Cursor
from tui.widgets.dialogs import Confirm
from tui.widgets.fields import Text
from tui.widgets.lines import Line
from tui.widgets.page import Page, titled
from tui.widgets.pick import Pick
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

T = TypeVar("T")
_MOST_COUNTED = 99
_DIGITS = frozenset("0123456789")


class ReportPage(Page):
    title = titled("aftermath.report.title")
    help = say("aftermath.report.help")

    def __init__(
        self,
        desk: "Desk",
        record: BattleRecord | None = None,
        only: int = 0,
        *,
        enemy: int = 0,
        district: str = "",
    ) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.sheet = Sheet(desk, record, only)
        if enemy and all(side.warband != enemy for side in self.sheet.draft.sides):
            self.sheet.pick(self.sheet.draft.sides[1], enemy)
        self.sheet.draft.district = district or self.sheet.draft.district
        self.rows = rows_of(self.sheet)
        self.cursor = Cursor(lambda: len(self.rows), self._start)
        self._view = ReportView(self, self.sheet)

    @property
    def _start(self) -> int:
        return next((n for n, row in enumerate(self.rows) if row.kind == "outcome"), 0)

    @property
    def _row(self) -> Row:
        return self.rows[self.cursor.index]

    @property
    def _is_picking(self) -> bool:
        """On a side's name, the arrows and Space choose a warband until something is typed."""
        row = self._row
        return row.kind in ("opponent", "side") and not (row.field and row.field.read())

    def settled(self) -> None:
        """Whatever changed a field, be it a key, a paste or a list, it reaches the draft here."""
        draft, allies = self.sheet.draft, self.sheet.draft.allies
        ground = draft.mission, draft.district
        for row in self.rows:
            if row.field:
                setattr(row.side or draft, row.field.key, row.field.read())
        if draft.allies != allies:
            draft.agree()
        if self.sheet.districts and ground != (draft.mission, draft.district):
            self._lay_out()  # Each of the two bears on the other's choices.
        self.sheet.keep()

    def focused_field(self) -> TextField | None:
        return self._row.field.editor if self._row.field else None

    def wants(self, key: Key) -> bool:
        if self._is_picking and key.name in ("left", "right", "space"):
            return False
        if field := self._row.field:
            return field.wants(key)
        return self._row.fighter is not None and key.name in _DIGITS

    def take(self, key: Key) -> None:
        row = self._row
        if row.side and row.fighter:
            xp = self.sheet.fate_of(row.side, row.fighter).objective_xp
            self._count(row.side, row.fighter, int(key.name), xp)
        else:
            super().take(key)

    def commands(self) -> list[Command]:
        moves = [
            *(move for move in self.cursor.commands() if move.action != "first"),
            Command("first", self._home, shown=False),
            Command("next", partial(self.cursor.move, 1), shown=False),
            Command("previous", partial(self.cursor.move, -1), shown=False),
        ]
        onward = partial(self._move, partial(self.cursor.move, 1))
        return [
            Command("done", onward, label=say("keys.next"))
            if isinstance(self._row.field, Text)
            else Command("done", self._submit, self._nobody(), self._submit_label()),
            Command("back", self._leave, label=say("aftermath.report.leave")),
            # The legend shows the keys of the row, so the footer does not.
            *(edit._replace(shown=False) for edit in self._edits(self._row)),
            *self._explaining(),
            *([] if self.sheet.only else self._side_commands()),
            Command("start_over", self._ask_to_start_over),
            *(move._replace(run=partial(self._move, move.run)) for move in moves),
        ]

    def _explaining(self) -> list[Command]:
        """For the fighter under the cursor, or else for the first on the form."""
        row = next((row for row in (self._row, *self.rows) if row.fighter), None)
        return [Command("explain_endings", partial(self._explain, row))] if row else []

    def _explain(self, row: Row) -> None:
        assert row.fighter
        after, fighter = self.sheet.forecast()[row.section][0], replace(row.fighter, dead=False)
        self.app.open(endings_page(self.app, self.desk.rules, fighter, after))

    def _nobody(self) -> Say | None:
        sheet, sides = self.sheet, self.sheet.draft.sides
        for side in (one for one in sides if one.warband and not sheet.party(one).fates):
            if sheet.fighters(side) or not sheet.record:
                named = say("record.form.nobody", warband=sheet.name_of(side))
                return say("camp.nobody_fought") if side is sides[0] else named
        return None

    def _submit_label(self) -> Say:
        if self.sheet.record:
            return say("record.form.preview")
        campaign, seat = self.desk.campaign, self.desk.session.seat
        is_final = all(needs_no_word(campaign, s.warband, seat) for s in self.sheet.draft.sides)
        return say("aftermath.report.submit" if is_final else "record.form.propose")

    def _edits(self, row: Row) -> list[Command]:
        side, fighter = row.side, row.fighter
        if side and self._is_picking:
            listing = Command("mark", partial(self._list, side), label=say("ui.list"))
            return [listing, *_turns(partial(self._turn_side, side))[1:]]
        if row.field:
            return row.field.commands(self)
        if side and row.kind == "outcome":
            return _turns(partial(self._turn_outcome, side))
        if not (side and fighter):
            return []
        fate, count = self.sheet.fate_of(side, fighter), partial(self._count, side, fighter)
        kills, xp = fate.kills, fate.objective_xp
        return [
            *_turns(partial(self._turn_ending, side, fighter)),
            Command("more_objective", partial(count, kills, xp + 1)),
            Command("less_objective", partial(count, kills, xp - 1)),
            Command("more_kills", partial(count, kills + 1, xp)),
            Command("less_kills", partial(count, kills - 1, xp)),
            Command("clear_counts", partial(count, 0, 0)),
        ]

    def _side_commands(self) -> list[Command]:
        sides, place = self.sheet.draft.sides, self._row.section
        full = say("record.form.full", most=MOST_SIDES) if sides[MOST_SIDES - 1 :] else None
        needed = None if place > 0 and sides[2:] else say("record.form.two_sides")
        return [
            Command("add_side", self._add_side, full),
            Command("drop_side", partial(self._drop_side, place), needed, shown=not needed),
        ]

    def _move(self, move: Callable[[], object]) -> None:
        move()
        if editor := self.focused_field():
            editor.set(editor.text, selected=True)

    def _home(self) -> None:
        self.cursor.index = self._start if self.cursor.index > self._start else 0

    def _lay_out(self) -> None:
        """After a change of sides. The cursor keeps to its row if that is still there."""
        was, self.rows = self._row, rows_of(self.sheet)
        same = (n for n, r in enumerate(self.rows) if r.kind == was.kind and r.side is was.side)
        self.cursor.index = next(same, self.cursor.index)

    def _add_side(self) -> None:
        self.sheet.draft.sides.append(SideDraft())
        self._lay_out()
        self.cursor.index = max(n for n, row in enumerate(self.rows) if row.kind == "side")

    def _drop_side(self, place: int) -> None:
        draft = self.sheet.draft
        del draft.sides[place]
        draft.allies &= bool(draft.sides[2:])
        draft.agree()
        self._lay_out()

    def _pick(self, side: SideDraft, warband: int) -> None:
        self.sheet.pick(side, warband)
        self._lay_out()

    def _list(self, side: SideDraft) -> None:
        title, choices = say("aftermath.report.opponent"), self.sheet.choices(side)
        self.app.open(Pick(self.app, title, choices, partial(self._pick, side)))

    def _turn_side(self, side: SideDraft, steps: int) -> None:
        bands = [choice.value for choice in self.sheet.choices(side)]
        self._pick(side, _turned(bands, side.warband, steps))

    def _turn_outcome(self, side: SideDraft, steps: int) -> None:
        self.sheet.draft.set_outcome(side, _turned(OUTCOMES, side.outcome, steps))

    def _turn_ending(self, side: SideDraft, fighter: Fighter, steps: int) -> None:
        fate = self.sheet.fate_of(side, fighter)
        ended = _turned([*self.sheet.endings(side, fighter), STAYED_BEHIND], fate.ended, steps)
        side.fates[fighter.id] = replace(fate, ended=ended)

    def _count(self, side: SideDraft, fighter: Fighter, kills: int, objective_xp: int) -> None:
        """Whoever scores has taken part."""
        ended = self.sheet.fate_of(side, fighter).ended
        kills, objective_xp = (max(0, min(n, _MOST_COUNTED)) for n in (kills, objective_xp))
        if ended == STAYED_BEHIND and kills + objective_xp > 0:
            ended = self.sheet.endings(side, fighter)[0]
        side.fates[fighter.id] = Fate(fighter.id, ended, kills, objective_xp)

    def _ask_to_start_over(self) -> None:
        self.app.open(Confirm(self.app, say("aftermath.report.start_over"), self._start_over))

    def _start_over(self) -> None:
        self.sheet.draft = self.sheet.new_draft()
        self.rows = rows_of(self.sheet)

    def _leave(self) -> None:
        self.app.back()
        if not self.sheet.is_fresh:
            self.app.tell(say("aftermath.report.kept"))

    def _close(self) -> None:
        self.app.restack([page for page in self.app.pages if page is not self])

    def _submit(self) -> None:
        for place, row in enumerate(self.rows):
            try:
                if row.field:
                    row.field.check()
            except BadInput:
                self._move(partial(self.cursor.move, place - self.cursor.index))
                raise
        order = self.sheet.order()
        if isinstance(order, Report):
            self.desk.give(order)
            self._close()
        else:
            self.desk.open("record_preview", order, self._close)

    def draw(self, width: int, height: int) -> list[Line]:
        return self._view.draw(self.rows, self.cursor.index, width, height)


def _turns(turn: Callable[[int], None]) -> list[Command]:
    return [
        Command("mark", partial(turn, 1), label=say("ui.change")),
        Command("more", partial(turn, 1), label=say("ui.change")),
        Command("less", partial(turn, -1), label=say("ui.previous_choice")),
    ]


def _turned(ring: Sequence[T], now: T, steps: int) -> T:
    return ring[(ring.index(now) + steps) % len(ring)]
