"""L2: every change that a word on a battle would make, shown before it is given."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from domain.core.say import Problem, Refusal, Say, say
from domain.league.records import record_of
from domain.orders.engine import Played, play
from domain.orders.records import AmendBattle, ConfirmBattle, RecordOrder
from tui.actions import Command
from tui.screens.battle.briefing import briefing
from tui.screens.league.record_lines import RecordLines
from tui.widgets.lines import Line
from tui.widgets.names import said
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class LiveReader(Reader):
    """Its text is laid out afresh whenever the campaign has changed."""

    def __init__(self, desk: "Desk", title: Say, text: Callable[[int], list[Line]]) -> None:
        super().__init__(desk.app, title, text)
        self.desk = desk
        self._revision = desk.session.revision

    def draw(self, width: int, height: int) -> list[Line]:
        if self._revision != self.desk.session.revision:
            self._revision = self.desk.session.revision
            self.shown()
        return super().draw(width, height)


class PreviewPage(LiveReader):
    """Only `y` accepts, so the Enter that opened it cannot. `then` runs once the order is given."""

    help = say("record.preview.help")

    def __init__(
        self, desk: "Desk", order: RecordOrder, then: Callable[[], object] = lambda: None
    ) -> None:
        if why := desk.refusal(order):
            raise Refusal(why.id, **why.args)
        super().__init__(desk, say("record.preview.title", battle=order.battle), self._changes)
        self._plain, self._then = order, then
        self._is_deadly = False

    @property
    def _amendment(self) -> AmendBattle | None:
        order = self._plain
        motion = record_of(self.desk.campaign, order.battle).motion
        if isinstance(order, ConfirmBattle) and motion and motion.sides:
            return AmendBattle(
                0, order.battle, motion.sides, motion.mission, motion.allies, motion.reason
            )
        return order if isinstance(order, AmendBattle) else None

    @property
    def _order(self) -> RecordOrder:
        amendment = self._amendment if self._is_deadly else None
        return replace(amendment, deadly=True) if amendment else self._plain

    def _played(self, order: RecordOrder) -> Played:
        desk = self.desk
        return desk.cached(
            ("preview", repr(order)),
            lambda: play(order, desk.campaign, desk.rules, unattended=True),
        )

    def _changes(self, width: int) -> list[Line]:
        try:
            return self._told(self._order, width)
        except Problem as problem:
            return said(self.voice, problem.why, width, "bad")

    def _told(self, order: RecordOrder, width: int) -> list[Line]:
        desk, voice = self.desk, self.voice
        was, played = record_of(desk.campaign, order.battle), self._played(order)
        if was.is_open and was.kind != "report" and isinstance(order, ConfirmBattle):
            # Its events would give away the opening dice.
            rows = said(voice, say("record.preview.begins"), width, "warn")
            rows += RecordLines(voice, desk.campaign, desk.rules, width).whole(was)
            if was.kind == "map":
                names = [say("core.verbatim", text=side.name) for side in was.sides]
                rows += [[], *briefing(voice, desk.rules.pack.missions[was.mission], names, width)]
            return rows
        rows = []
        if record_of(played.campaign, order.battle).motion:
            rows = [*said(voice, say("record.preview.once_agreed"), width, "warn"), []]
            played = self._played(replace(order, warband=0))
            played = replace(played, events=played.events[isinstance(order, ConfirmBattle) :])
        rows += [row for event in played.events for row in said(voice, event.say, width, indent=2)]
        now = record_of(played.campaign, order.battle)
        if now.stage != "void":
            rows += RecordLines(voice, played.campaign, desk.rules, width).sides(now)
        return rows

    @property
    def _spares(self) -> bool:
        if self.desk.refusal(self._plain) or not self._amendment:
            return False
        events = self._played(replace(self._plain, warband=0)).events
        return any(event.say.id == "league.amended.spared" for event in events)

    def _toggle(self) -> None:
        self._is_deadly = not self._is_deadly
        self.shown()

    def _accept(self) -> None:
        self.app.finish(self, lambda: self.desk.give(self._order))
        self._then()

    def commands(self) -> list[Command]:
        own = [
            Command("yes", self._accept, self.desk.refusal(self._order), say("record.preview.yes")),
            Command("no", self.app.back, label=say("keys.back"), shown=False),
        ]
        if self._spares:
            why = say("seats.referee_only") if self.desk.session.seat else None
            label = say("record.preview.spare") if self._is_deadly else None
            own.append(Command("record_deadly", self._toggle, why, label))
        return [*own, *super().commands()]
