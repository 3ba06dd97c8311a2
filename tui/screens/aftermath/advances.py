"""The Advances tab: the award after a battle, and otherwise who has points to spend."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.aftermath import Award
from domain.orders.engine import Order, Played
from domain.orders.goals import SetGoal, SpendForAll, like_him, steps_due
from domain.orders.roster import Spend
from domain.state.battle import Deed
from domain.state.campaign import Warband
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.aftermath.advance_choice import AdvancePage
from tui.screens.aftermath.advice import Counsellor
from tui.screens.aftermath.award import award_lines
from tui.screens.aftermath.goals import choose_goal
from tui.screens.aftermath.leader import choose_leader, needs_leader
from tui.screens.camp.life import career_lines
from tui.screens.parts.card import card_lines
from tui.screens.shell.tab import Tab
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, beside, box, gauge, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import titled
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_GAUGE, _WIDEST_LIST, _LEAST_CARD = 5, 60, 7
_ONE_COLUMN_BELOW, _CARD_FROM, _CAREER_FROM = 72, 110, 140


class AdvancesScreen(Tab):
    title = titled("keys.tab_advances")
    help = say("advances.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(self._count)
        self._listed: tuple[int, bool] | None = None
        self._against = 0
        self._chosen: tuple[Fighter, Deed] | None = None  # The latest advance, and him before it.
        self._opened: Fighter | None = None

    @property
    def _roster(self) -> list[Fighter]:
        return self.desk.campaign.listed(self.desk.warband)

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
        label = None if self.cursor.index in ready else say("advances.look")
        nobody = None if ready else say("advances.nobody_ready")
        him, dropping = self._fighter, SetGoal(desk.warband, self._fighter.id, "")
        rivals = None if self._opponents() else say("advances.no_rivals")
        return [
            Command("spend", self._open, label=label),
            *self._for_several(),
            Command("set_goal", partial(choose_goal, desk, him.id)),
            Command("drop_goal", partial(desk.give, dropping), desk.refusal(dropping), shown=False),
            Command("against", self._choose_opponent, rivals),
            Command("next", self._next_ready, nobody, say("advances.next_ready")),
            *self.cursor.commands(),
        ]

    @property
    def _fighter(self) -> Fighter:
        return self._roster[self.cursor.index]

    def _for_several(self) -> list[Command]:
        desk, commands = self.desk, []
        alike = desk.cached(("alike", id(self._chosen)), self._alike)
        for action, advances in (("same_for_alike", alike), ("follow_goals", self._steps_due())):
            order, count = SpendForAll(desk.warband, advances), len(dict(advances))
            label = say(f"advances.{action}", count=count) if count else None
            why = desk.refusal(order)
            commands.append(Command(action, partial(desk.give, order), why, label, not why))
        return commands

    def _alike(self) -> tuple[tuple[int, Deed], ...]:
        if not self._chosen or self._chosen[0].warband != self.desk.warband:
            return ()
        before, deed = self._chosen
        others = like_him(self.desk.campaign, self.desk.rules, before, deed)
        return tuple((one.id, deed) for one in others)

    def _steps_due(self) -> tuple[tuple[int, Deed], ...]:
        rules = self.desk.rules
        return self.desk.cached(
            "steps due",
            lambda: tuple((one.id, deed) for one in self._roster for deed in steps_due(rules, one)),
        )

    def _opponents(self) -> list[Warband]:
        campaign = self.desk.campaign
        others = (band for band in campaign.warbands if band.id != self.desk.warband)
        return [band for band in others if campaign.listed(band.id)]

    @property
    def _opponent(self) -> int:
        return self._against if any(self._against == one.id for one in self._opponents()) else 0

    def _choose_opponent(self) -> None:
        choices = [Choice(band.name, band.id) for band in self._opponents()]
        choices.insert(0, Choice(say("advances.next_opponent"), 0))
        chosen = partial(setattr, self, "_against")
        self.app.open(Pick(self.app, say("keys.against"), choices, chosen, start=self._opponent))

    def _open(self) -> None:
        self._opened = self._fighter
        self.app.open(AdvancePage(self.desk, self._fighter.id, self._opponent))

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
        if not isinstance(order, Spend | SpendForAll):
            return
        if isinstance(order, Spend):
            self._chosen = (self._opened, order.deed) if self._opened else None
            told = tuple(with_short_names(event.say) for event in played.events)
            self.app.tell(say("advances.taken", events=told))
        else:
            names = {one: self.desk.campaign.fighter(one).name for one, _ in order.advances}
            self.app.tell(with_short_names(say("advances.all_taken", names=tuple(names.values()))))
        if (ready := self._ready()) and self.cursor.index not in ready:
            self._next_ready()

    def body(self, width: int, height: int) -> list[Line]:
        self._settle()
        desk, voice = self.desk, self.voice
        if after := desk.band.aftermath:
            return award_lines(desk, after, self.cursor, width, height)
        if not self._roster:
            return box(wrap(voice("advances.nobody"), width - 4), width, height)
        if width < _ONE_COLUMN_BELOW:
            listed = min(len(self._roster) + 3, height // 2)
            return [*self._list(width, listed), *self._counsel(width, height - listed)]
        left = min(width // 2 if width < _CARD_FROM else width * 2 // 5, _WIDEST_LIST)
        right = width - left if width < _CAREER_FROM else (width - left) // 2
        listed = len(self._roster) + 3
        first = self._list(left, height)
        if height - listed >= _LEAST_CARD:
            card = desk.rules.sheets.card(self._fighter)
            rows = card_lines(voice, card, left - 4, compact=width < _CARD_FROM)
            first = [*self._list(left, listed), *box(rows, left, height - listed)]
        panes = [(first, left), (self._counsel(right, height), right)]
        if rest := width - left - right:
            career = career_lines(desk, self._fighter, rest - 4, height - 2)
            panes.append((box(career, rest, height, voice("advances.career")), rest))
        return beside(*panes)

    def _list(self, width: int, height: int) -> list[Line]:
        heading, *rows = self.desk.cached(("advancing", width), partial(self._table, width - 6))
        listed = [line("  ", heading), *self.cursor.draw(rows, width - 4, height - 3)]
        return box(listed, width, height, note=self.cursor.hint)

    def _counsel(self, width: int, height: int) -> list[Line]:
        him, against = self._fighter, self._opponent

        def drawn() -> list[Line]:
            counsellor = Counsellor(self.desk, him, against)
            return box(counsellor.overview(width - 4, height - 2), width, height, him.name)

        return self.desk.cached(("overview", him.id, against, width, height), drawn)

    def _table(self, width: int) -> list[Line]:
        voice, rules = self.voice, self.desk.rules
        has_goals = any(one.goal for one in self._roster)
        rows: list[list[Cell]] = []
        for fighter in self._roster:
            points, progress = rules.careers.points(fighter), rules.sheets.card(fighter).progress
            share = progress.done / progress.needed if progress and progress.needed else 0
            spendable = Span(str(points), "good title") if points > 0 else Span("-", "dim")
            bar = gauge(min(share, 1), _GAUGE, "info")
            goal = voice(rules.counsel.goal_name(fighter.goal)) if fighter.goal else ""
            aimed = [Span(goal, "info")] * has_goals
            rows.append([fighter.name, str(fighter.xp), bar, spendable, *aimed])
        columns = [
            Column(voice("advances.column.name"), flex=True),
            Column(voice("advances.column.xp"), align="right"),
            Column(),
            Column(voice("advances.column.points"), align="right"),
            *[Column(voice("keys.set_goal"), flex=True)] * has_goals,
        ]
        return table(columns, rows, width)


AdvancesTab = AdvancesScreen  # Its released name.
