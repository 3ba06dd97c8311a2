"""What the battle tab offers a warband that is not on the field."""

from collections.abc import Callable
from typing import NamedTuple

from domain.core.say import Refusal, Say, say
from domain.orders.aftermath import Forfeit
from domain.orders.camp import in_camp
from tui.actions import KEYS, Command
from tui.screens.battle.muster import MusterPage, muster_refusal
from tui.screens.battle.tabletop_forms import TablePage, table_refusal
from tui.screens.shell.open_campaign import Desk
from tui.widgets.cursor import Cursor, marked
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, line, wrap

_INDENT = 5


class _Entry(NamedTuple):
    id: str
    run: Callable[[], object]
    refusal: Say | None = None

    @property
    def command(self) -> Command:
        return Command(f"battle_{self.id}", self.run, self.refusal, shown=False)


class Menu:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.cursor = Cursor(lambda: len(self._entries))

    @property
    def _entries(self) -> list[_Entry]:
        return self.desk.cached("battle.menu", self._list)

    def _list(self) -> list[_Entry]:
        desk = self.desk
        alone = None if desk.campaign.warbands[1:] else say("simulate.alone")
        entries = [
            _Entry("elsewhere", self._report, self._report_refusal()),
            _Entry("here", lambda: desk.app.open(MusterPage(desk)), muster_refusal(desk)),
            _Entry("table", lambda: desk.app.open(TablePage(desk)), table_refusal(desk)),
            _Entry("forfeit", self._forfeit, desk.refusal(Forfeit(desk.warband))),
            _Entry("fair", self._weigh, say("seats.referee_only") if desk.session.seat else alone),
        ]
        if battle := desk.campaign.live_battle:
            entries.append(_Entry("join", lambda: desk.view(battle.side(battle.turn).warband)))
        return entries

    def _report_refusal(self) -> Say | None:
        try:
            in_camp(self.desk.campaign, self.desk.warband)
        except Refusal as refused:
            return refused.why
        return None

    def _report(self) -> None:
        from tui.screens.battle.report import ReportPage

        self.desk.app.open(ReportPage(self.desk))

    def _weigh(self) -> None:
        from tui.screens.battle.fairness import FairnessForm

        self.desk.app.open(FairnessForm(self.desk))

    def _forfeit(self) -> None:
        desk = self.desk
        question = say("field.ask.forfeit")
        desk.app.open(Confirm(desk.app, question, lambda: desk.give(Forfeit(desk.warband))))

    def commands(self) -> list[Command]:
        current = self._entries[self.cursor.index]
        return [
            Command("choose", current.run, current.refusal),
            *(entry.command for entry in self._entries),
            *self.cursor.commands(),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        voice, inner = self.desk.app.voice, width - 4
        rows: list[Line] = []
        for n, entry in enumerate(self._entries):
            command = entry.command
            name = Span(voice(command.name), "dim" if entry.refusal else "title")
            head = line(Span(KEYS[command.action][0], "key"), "  ", name)
            about = Span(voice(f"field.menu.about.{entry.id}"))
            if entry.refusal:
                about = Span(voice("field.menu.not_now", why=entry.refusal), "dim")
            said = [line(" " * _INDENT, row) for row in wrap(about, inner - _INDENT)[:2]]
            rows += [marked(head, inner, n == self.cursor.index), *said, []]
        if len(rows) > height - 1:
            rows = [row for row in rows if row]
        return box(rows, width, height, voice("field.menu.title"))
