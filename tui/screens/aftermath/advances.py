"""The Advances tab: the award after a battle, and otherwise who has points to spend."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.aftermath import Award
from domain.orders.engine import Order, Played
from domain.orders.roster import Spend
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.aftermath.advance_choice import AdvancePage
from tui.screens.aftermath.award import award_lines
from tui.screens.aftermath.leader import choose_leader, needs_leader
from tui.screens.parts.card import card_lines
from tui.screens.shell.tab import Tab
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, beside, box, gauge, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_GAUGE, _WIDEST_CARD = 5, 70


class AdvancesScreen(Tab):
    title = titled("keys.tab_advances")
    help = say("aftermath.advances.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(self._count)
        self._listed: tuple[int, bool] | None = None

    @property
    def _roster(self) -> list[Fighter]:
        return self.desk.campaign.roster(self.desk.warband)

    def _count(self) -> int:
        after = self.desk.band.aftermath
        return len(after.fates if after else self._roster)

    def _ready(self) -> list[int]:
        """The places in the roster of those who have points."""
        points = self.desk.rules.careers.points
        return [n for n, fighter in enumerate(self._roster) if points(fighter) > 0]

    def _settle(self) -> None:
        """A list that is new to the player opens on the first fighter with something to spend."""
        awarding = self.desk.band.aftermath is not None
        if self._listed != (self.desk.warband, awarding):
            self._listed = (self.desk.warband, awarding)
            self.cursor.index = 0 if awarding else next(iter(self._ready()), 0)

    @property
    def fighter_in_view(self) -> int:
        after = self.desk.band.aftermath
        ids = [fate.fighter for fate in after.fates] if after else [one.id for one in self._roster]
        return ids[self.cursor.index] if ids else 0

    def own_commands(self) -> list[Command]:
        self._settle()
        desk = self.desk
        if desk.band.aftermath:
            why = desk.refusal(Award(desk.warband))
            award = Command("award", partial(self._award, desk.band.aftermath.battle), why)
            is_early = desk.next_step.place != "advances"
            back = [Command("to_injuries", desk.lead_on)] if is_early else []
            if not is_early and needs_leader(desk):
                return [
                    Command("choose_leader", partial(choose_leader, desk)),
                    *self.cursor.commands(),
                ]
            return [*back, award, *self.cursor.commands()]
        if not self._roster:
            return [Command("go_on", desk.lead_on)]
        ready = self._ready()
        label = None if self.cursor.index in ready else say("aftermath.advances.look")
        nobody = None if ready else say("aftermath.advances.nobody_ready")
        return [
            Command("spend", self._open, label=label),
            Command("next", self._next_ready, nobody, say("aftermath.advances.next_ready")),
            *self.cursor.commands(),
        ]

    def _open(self) -> None:
        self.app.open(AdvancePage(self.desk, self._roster[self.cursor.index].id))

    def _next_ready(self) -> None:
        ready = self._ready()
        self.cursor.index = next((n for n in ready if n > self.cursor.index), ready[0])

    def _award(self, battle: int) -> None:
        desk, own = self.desk, self.desk.band.name
        desk.give(Award(desk.warband))
        if desk.next_step.place == "town":
            desk.show("town")
        if desk.session.seat:  # The other side is another player's.
            return
        for band in desk.campaign.warbands:
            owes = band.aftermath and band.aftermath.battle == battle and not band.computer
            if owes and not self.asking:
                desk.view(band.id)
                desk.lead_on()
                self.app.tell(say("aftermath.award.other_side", done=own, warband=band.name))

    def played(self, order: Order, played: Played) -> None:
        if isinstance(order, Spend):
            told = tuple(with_short_names(event.say) for event in played.events)
            self.app.tell(say("aftermath.advances.taken", events=told))

    def body(self, width: int, height: int) -> list[Line]:
        self._settle()
        desk, voice = self.desk, self.voice
        if after := desk.band.aftermath:
            return award_lines(desk, after, self.cursor, width, height)
        if not self._roster:
            return box(wrap(voice("aftermath.advances.nobody"), width - 4), width, height)
        right = min(width // 2, _WIDEST_CARD)
        left = width - right
        heading, *rows = desk.cached(("advancing", left), partial(self._table, left - 6))
        listed = [line("  ", heading), *self.cursor.draw(rows, left - 4, height - 3)]
        fighter = self._roster[self.cursor.index]
        card = card_lines(voice, desk.rules.sheets.card(fighter), right - 4, compact=True)
        return beside(
            (box(listed, left, height, note=self.cursor.hint), left),
            (box(card, right, height, fighter.name), right),
        )

    def _table(self, width: int) -> list[Line]:
        voice, rules = self.voice, self.desk.rules
        rows: list[list[Cell]] = []
        for fighter in self._roster:
            points, progress = rules.careers.points(fighter), rules.sheets.card(fighter).progress
            share = progress.done / progress.needed if progress and progress.needed else 0
            spendable = Span(str(points), "good title") if points > 0 else Span("-", "dim")
            rows.append([fighter.name, str(fighter.xp), gauge(min(share, 1), _GAUGE), spendable])
        columns = [
            Column(voice("aftermath.column.name"), flex=True),
            Column(voice("aftermath.column.xp"), align="right"),
            Column(),
            Column(voice("aftermath.column.points"), align="right"),
        ]
        return table(columns, rows, width)


AdvancesTab = AdvancesScreen  # Its released name.
