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
from tui.screens.parts.card import card_lines
from tui.screens.shell.battle_panels import line_up_panel
from tui.screens.shell.entry_meanings import about
from tui.screens.shell.league_panels import own_battles_panel
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.evening_step import roll_commands
from tui.screens.streets.town_panels import books_panel
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, bar, beside, box, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.names import said
from tui.widgets.panels import BORDER, NARROW, Panel, above, stack, with_side

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LINES_SEARCHED, _BAR, _SHORT_BAR = 100, 21, 8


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
        if isinstance(order, Operate) and self.desk.app.size.width >= NARROW:
            self.desk.app.notice = None  # The lower pane tells it already.

    def draw(self, width: int, height: int) -> list[Line]:
        return with_side(self._main, self._side, width, height)

    def _main(self, width: int, height: int) -> list[Line]:
        chart = self._chart(width)
        left, lower = width // 2, height - len(chart)
        if width < NARROW:
            return chart + self._in_one_column(width, lower)
        needed = max(len(self._list(left - 4, lower)), len(self._told(width - left - 4))) + BORDER
        return chart + above(self._pair, needed, self._town, width, lower)

    def _in_one_column(self, width: int, height: int) -> list[Line]:
        """The patients come first. A notice tells how an operation went."""
        needed = len(self._list(width - 4, height - BORDER)) + BORDER
        if needed + len(self._told(width - 4)) + BORDER > height:
            return self._listed(width, height)
        return self._listed(width, needed) + self._outcome(width, height - needed)

    def _pair(self, width: int, height: int) -> list[Line]:
        left, right = width // 2, width - width // 2
        return beside((self._listed(left, height), left), (self._outcome(right, height), right))

    def _listed(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        fee = surgeon.fee(desk.campaign, desk.rules, desk.warband)
        title = desk.app.voice("evening.surgeon.patients", coins=fee)
        return box(self._list(width - 4, height - BORDER), width, height, title, self.cursor.hint)

    def _operation(self, width: int) -> list[Line]:
        return self.desk.cached(("operation", width), partial(self._last_operation, width))

    def _told(self, width: int) -> list[Line]:
        rules = Span(self.desk.app.voice("evening.surgeon.rules"), "dim")
        return self._operation(width) or wrap(rules, width)

    def _outcome(self, width: int, height: int) -> list[Line]:
        title = self.desk.app.voice("evening.surgeon.last") if self._operation(width - 4) else ""
        return box(self._told(width - 4), width, height, title)

    def _town(self, width: int, height: int) -> list[Line]:
        return stack([own_battles_panel(self.desk, width - 4, self.desk.warband)], width, height)

    def _side(self, width: int, height: int) -> list[Line]:
        desk, inner, panels = self.desk, width - 4, []
        if self._patients:
            patient = self._patients[self.cursor.index][0]
            card = card_lines(desk.app.voice, desk.rules.sheets.card(patient), inner)
            panels.append(Panel(patient.name, card))
        panels += [books_panel(desk, inner), line_up_panel(desk, inner, desk.warband)]
        return stack(panels, width, height)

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
            rows.append(
                [
                    totals,
                    voice(name),
                    bar(chance, _BAR if width >= NARROW else _SHORT_BAR, _role(row)),
                    meaning,
                ]
            )
            low = row.high + 1
        lines = table(
            [Column(align="right"), Column(), Column(), Column(flex=True)],
            rows,
            width - 4,
            1 if width < NARROW else 2,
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
