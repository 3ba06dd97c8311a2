"""The end of the evening: the yield and the upkeep, and then what the round has come to."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.streets.round_in_town import CloseBooks
from domain.ruleset.townsfolk import RAISED, SUCCEEDED
from domain.state.aftermath import Aftermath
from domain.streets.steps import town_steps
from tui.actions import Command
from tui.screens.camp.round_books import books_lines, signed
from tui.screens.streets.evening_step import Step
from tui.screens.streets.pointers import Pointer, pointers
from tui.widgets.cursor import Cursor
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, spread, wrap
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_OWN_LINE = ("event", "yield", "upkeep")  # Any other source of coins is an errand.
_SCOUTED = {SUCCEEDED: "streets.scouted", RAISED: "streets.scouted_well"}


class BooksStep(Step):
    @property
    def title(self) -> Say:
        return say("evening.books.title")

    def commands(self) -> list[Command]:
        order = CloseBooks(self.desk.warband)
        return [Command("close_books", partial(self.desk.give, order), self.desk.refusal(order))]

    def draw(self, width: int, height: int) -> list[Line]:
        return self.desk.cached(("books", width, height), partial(self._lines, width, height))

    def _lines(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        kinds = [one.kind for one in town_steps(desk.campaign, desk.rules, desk.warband)]
        warnings = [
            row
            for kind in ("event", "errand")
            if kind in kinds
            for text in [self.voice(f"evening.books.{kind}_left", count=kinds.count(kind))]
            for row in wrap(Span(text, "warn"), width)
        ]
        return [*books_lines(desk, width, height - len(warnings)), *warnings]


class Closed(Step):
    """Nothing is left to take, so the list is of places to go."""

    has_pointers_beside = False

    def __init__(self, desk: "Desk", account: Aftermath) -> None:
        super().__init__(desk)
        self._account = account
        self.cursor = Cursor(lambda: len(self._places()))

    @property
    def title(self) -> Say:
        return say("evening.closed.title")

    def note(self) -> str:
        return self.cursor.hint

    def _places(self) -> list[Pointer]:
        desk, battle = self.desk, self._account.battle
        onward = Pointer(say("evening.closed.onward", step=desk.next_step.text), desk.lead_on)
        for band in () if desk.session.seat else desk.campaign.warbands:
            if band.abroad == battle and not band.computer:  # The other side, at this keyboard.
                text = say("evening.closed.other_side", warband=band.name)
                onward = Pointer(text, partial(desk.view, band.id))
        return [onward, *pointers(desk)]

    def commands(self) -> list[Command]:
        place = self.cursor.index
        go = Command("open" if place else "go_on", self._places()[place].go)
        return [go, *self.cursor.commands()]

    def draw(self, width: int, height: int) -> list[Line]:
        voice = self.voice
        sums = {"battle": self._account.coins, "event": 0, "errands": 0, "yield": 0, "upkeep": 0}
        for gain in (one for one in self._account.gains if one.kind == "coins"):
            sums[gain.source if gain.source in _OWN_LINE else "errands"] += gain.amount
        rows = [spread(voice(f"evening.closed.{key}"), signed(n), width) for key, n in sums.items()]
        whole = Span(voice("evening.closed.whole"), "title")
        rows += [spread(whole, signed(sum(sums.values())), width), []]
        rows.append(rule(width, Span(voice("evening.closed.where"), "heading")))
        places = [line(Span(voice(one.text), one.role)) for one in self._places()]
        rows += self.cursor.draw(places, width, height - len(rows))
        ahead = [row for one in self._ahead() for row in said(voice, one, width, indent=2)]
        ahead.insert(0, rule(width, Span(voice("evening.closed.ahead"), "heading")))
        if len(rows) + len(ahead) > height:
            return rows
        return [*rows, *([[]] if len(rows) + len(ahead) < height else []), *ahead]

    def _ahead(self) -> Iterator[Say]:
        """What the warband takes with it into its next battle."""
        band, roster = self.desk.band, self.desk.campaign.roster(self.desk.warband)
        yield say("evening.closed.fit", fit=sum(one.is_fit for one in roster), of=len(roster))
        if bennies := sum(one.amount for one in band.favours if one.kind == "bennies"):
            yield say("streets.bennies", n=bennies)
        for kind, what, amount in map(astuple, band.favours):
            if kind == "scouted":
                yield say(_SCOUTED.get(amount, "streets.spotted"), warband=band.name)
            elif kind == "lean":
                yield say("streets.leaned_on", district=term("districts", what), count=amount)
