"""The round's event: what has happened, and each course with its cost, effect and chance."""

from typing import TYPE_CHECKING

from domain.core.dice import total
from domain.core.say import Say, say, term, worded
from domain.orders.streets.round_in_town import MeetEvent
from domain.state.town_tables import Course, TownEvent, Windfall
from domain.streets.districts import held_by
from domain.streets.errands import best_at, likely
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from domain.streets.upkeep import income, upkeep
from domain.streets.windfalls import effects, worth
from tui.actions import Command
from tui.screens.camp.round_books import signed
from tui.screens.streets.evening_step import Step, roll_commands
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, bar, rule, table
from tui.widgets.lines import Cell, Line, Span, line, spread, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_BAR, _INDENT = 11, 4


class EventStep(Step):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self._event.courses))

    @property
    def _id(self) -> str:
        desk = self.desk
        return desk.cached("event", lambda: event_of(desk.campaign, desk.rules.pack, desk.warband))

    @property
    def _event(self) -> TownEvent:
        return self.desk.rules.pack.events[self._id]

    @property
    def title(self) -> Say:
        return term("events", self._id)

    def commands(self) -> list[Command]:
        desk, order = self.desk, MeetEvent(self.desk.warband, self.cursor.index)
        label = None if self._event.courses else say("evening.event.so_be_it")
        meet = roll_commands(
            "meet_event", lambda t: desk.give(order, t), desk.refusal(order), label
        )
        return [*meet, *self.cursor.commands()]

    def draw(self, width: int, height: int) -> list[Line]:
        event, at = self._event, self.cursor.index
        rows = wrap(self.voice(worded(event.text)), width)
        if event.gives != Windfall() or not event.courses:
            rows += [[], *wrap(self._effect(event.gives), width)]
        blocks = [self._course(n, course, width) for n, course in enumerate(event.courses)]
        if len(rows) + sum(map(len, blocks)) > height:
            blocks = [block if n == at else block[:1] for n, block in enumerate(blocks)]
        listed = [row for block in blocks for row in block]
        rows += [[]] if listed and len(rows) + len(listed) < height else []
        rows = [*rows[: max(height - len(listed), 1)], *listed]
        ahead = self.desk.cached(("ahead", width), lambda: self._ahead(width))
        spare = height - len(rows) - len(ahead)
        return [*rows, *([] for _ in range(spare)), *ahead] if spare >= 0 else rows

    def _effect(self, gives: Windfall) -> Span:
        campaign, rules, band = self.desk.campaign, self.desk.rules, self.desk.warband
        value, told = worth(campaign, rules, band, gives), effects(gives)
        if gives.per_district or gives.per_fighter:
            coins = gives.coins + gives.per_district * len(held_by(campaign, rules.pack, band))
            coins += gives.per_fighter * sum(not one.held_by for one in campaign.roster(band))
            told = say("evening.event.in_all", gives=told, n=coins)
        role = "good" if value > 0 else "bad" if value < 0 else "plain"
        return Span(self.voice.value(told), role)

    def _course(self, place: int, course: Course, width: int) -> list[Line]:
        desk, voice = self.desk, self.voice
        name: Cell = Span(voice(worded(course.name)), "title")
        if desk.refusal(MeetEvent(desk.warband, place)) and course.cost:
            name = Span(f"({voice(worded(course.name))})", "dim")
        cost = Span(voice("evening.event.cost", coins=course.cost), "bad") if course.cost else ""
        heading = spread(name, cost, width - 2) if cost else line(name)
        inner, told = width - _INDENT, [line(self._effect(course.gives))]
        if course.trait:
            best = best_at(desk.campaign, desk.rules, desk.warband, course.trait)
            who = say("evening.event.nobody")
            if best:
                who = say("evening.event.roller", name=best[0].name, trial=best[1].explained)
            chance = bar(best[1].success if best else 0, _BAR, "good")
            otherwise = Span(voice("evening.event.otherwise") + " ", "dim")
            told = [
                spread(Span(voice(who), "dim"), chance, inner),
                *told,
                line(otherwise, self._effect(course.fails)),
            ]
        below = [line(" " * _INDENT, row) for one in told for row in wrap(one, inner)]
        return [marked(heading, width, place == self.cursor.index), *below]

    def _ahead(self, width: int) -> list[Line]:
        """What the rest of the evening holds, if it is left to its defaults."""
        campaign, rules, band = self.desk.campaign, self.desk.rules, self.desk.warband
        rows: list[list[Cell]] = []
        for step in (one for one in town_steps(campaign, rules, band) if one.kind == "errand"):
            fighter = campaign.fighter(step.fighter)
            if option := likely(campaign, rules, fighter):
                errand = Span(self.voice(term("errands", option.errand)), "dim")
                rows.append([fighter.name, errand, bar(option.trial.success, _BAR, "good")])
        net = total(income(campaign, rules, band)) - total(upkeep(campaign, rules, band))
        return [
            rule(width, Span(self.voice("evening.event.ahead"), "heading")),
            *table([Column(flex=True), Column(flex=True), Column()], rows, width),
            spread(self.voice("evening.books.title"), signed(net), width),
        ]
