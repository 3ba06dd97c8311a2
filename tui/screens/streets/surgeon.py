"""The surgeon: who could go under the knife, his fee and odds, and how it went."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.dice import aside
from domain.core.say import Say, say, term, worded
from domain.orders.engine import Order, Played
from domain.orders.streets.surgeon import Operate
from domain.ruleset.townsfolk import Harm
from domain.state.fighter import Fighter
from domain.state.town_tables import Surgery
from domain.streets import parts, surgeon
from tui.actions import Command
from tui.screens.shell.entry_meanings import about
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.evening_step import roll_commands
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, bar, beside, box, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LINES_SEARCHED, _BAR = 100, 21


def _role(row: Surgery) -> str:
    return "good" if row.cures else "bad" if row.dies or row.misses else "plain"


class Surgeon(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self._patients))

    @property
    def is_shown(self) -> bool:
        return parts.SURGEON in self.desk.campaign.town and bool(self.desk.rules.pack.surgery)

    @property
    def _patients(self) -> list[tuple[Fighter, Harm]]:
        desk = self.desk
        return desk.cached(
            "patients", lambda: surgeon.patients(desk.campaign, desk.rules, desk.warband)
        )

    @property
    def _order(self) -> Operate:
        fighter, harm = self._patients[self.cursor.index]
        return Operate(self.desk.warband, fighter.id, harm.id)

    def commands(self) -> list[Command]:
        if not self._patients:
            return []
        operate, why = partial(self.desk.give, self._order), self.desk.refusal(self._order)
        return [*roll_commands("operate", operate, why), *self.cursor.commands()]

    def played(self, order: Order, played: Played) -> None:
        if isinstance(order, Operate):
            self.desk.app.notice = None  # The lower pane tells it already.

    def draw(self, width: int, height: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        chart = self._chart(width)
        left, lower = width // 2, height - len(chart)
        fee = surgeon.fee(desk.campaign, desk.rules, desk.warband)
        title = voice("evening.surgeon.patients", coins=fee)
        listed = box(self._list(left - 4, lower - 2), left, lower, title, self.cursor.hint)
        inner = width - left - 4
        told = desk.cached(("operation", inner), partial(self._last_operation, inner))
        last = voice("evening.surgeon.last") if told else ""
        told = told or wrap(Span(voice("evening.surgeon.rules"), "dim"), inner)
        return [
            *chart,
            *beside((listed, left), (box(told, width - left, lower, last), width - left)),
        ]

    def _chart(self, width: int) -> list[Line]:
        desk, voice, surgery = self.desk, self.desk.app.voice, self.desk.rules.pack.surgery
        chart = surgeon.chart(desk.campaign, desk.rules, desk.warband)
        rows: list[list[Cell]] = []
        low = 2
        for (name, chance), row in zip(chart.odds, surgery.values(), strict=True):
            totals = f"{low}-{row.high}" if low < row.high else str(row.high)
            totals = f"{low}+" if len(rows) == len(surgery) - 1 else totals
            effect = [
                say(f"evening.surgeon.{'dies' if row.dies else 'cures' if row.cures else 'stays'}")
            ]
            effect += [say("evening.surgeon.misses", count=row.misses)] if row.misses else []
            meaning = Span(voice.value(tuple(effect)), "dim")
            rows.append([totals, voice(name), bar(chance, _BAR, _role(row)), meaning])
            low = row.high + 1
        lines = table(
            [Column(align="right"), Column(), Column(), Column(flex=True)], rows, width - 4, 2
        )
        title = voice("evening.surgeon.chances", roll=chart.formula, mods=aside(chart.mods))
        return box(lines, width, title=title)

    def _list(self, width: int, height: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        if not self._patients:
            return wrap(voice("evening.surgeon.nobody"), width)
        why, harm = desk.refusal(self._order), self._patients[self.cursor.index][1]
        below = said(voice, why, width, "bad") if why else []
        below += wrap(Span(about(desk, harm.name), "dim"), width)
        names = [[one.name, voice(harm.name)] for one, harm in self._patients]
        rows = table([Column(flex=True), Column(flex=True)], names, width - 2)
        return [*self.cursor.draw(rows, width, max(height - len(below) - 1, 3)), [], *below]

    def _last_operation(self, width: int) -> list[Line]:
        """Read from the journal, so that it outlasts a restart and goes with an undo."""
        desk, voice, journal = self.desk, self.desk.app.voice, self.desk.session.journal
        career = journal(warband=desk.warband, career=True, live=True, limit=_LINES_SEARCHED)
        done = next(
            (one for one in reversed(career) if one.event.say.id == "streets.operated"), None
        )
        if done is None:
            return []
        args, rows = done.event.say.args, list[Line]()
        rows += said(voice, Say("evening.surgeon.patient", args), width, "title")
        rows += said(voice, Say("evening.surgeon.roll", args), width)
        for key, row in desk.rules.pack.surgery.items():
            if term("surgery", key) == args["result"]:
                result = Span(voice(args["result"]) + ". ", f"title {_role(row)}")
                rows += wrap(line(result, voice(worded(row.text))), width)
        his = journal(fighter=done.event.fighters[0], live=True, limit=_LINES_SEARCHED)
        after = (one.event.say for one in his if one.step == done.step and one.id > done.id)
        return rows + [row for told in after for row in said(voice, told, width)]
