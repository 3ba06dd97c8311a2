"""After the battle: the round's event, the errands and the books, beside what they have brought."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say, term
from domain.league.records import account_of
from domain.orders.engine import Order, Played
from domain.orders.streets.errands import RunErrand, taking
from domain.orders.streets.round_in_town import CloseBooks, MeetEvent
from domain.state.aftermath import Aftermath
from domain.streets.errands import runners
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from tui.actions import Command
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.evening_books import BooksStep, Closed
from tui.screens.streets.evening_errand import ErrandStep
from tui.screens.streets.evening_event import EventStep
from tui.screens.streets.evening_step import Step
from tui.screens.streets.evening_story import Story
from tui.widgets import glyphs
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, cells, clip, line, text_of

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_STEP_WIDTH, _WIDEST_STEP = 47, 66
_Key = tuple[str, int]  # The kind of a step, and its fighter.
_CLOSED = ("closed", 0)


class Evening(Section):
    help = say("evening.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._story = Story(desk)
        self._seen: Aftermath | None = None
        self._own: object = None  # The warband and its roster, as the step in view found them.
        self._key = _CLOSED
        self._step: Step | None = None

    @property
    def account(self) -> Aftermath | None:
        """Of the warband's last battle, for as long as it has begun no other."""
        desk, band = self.desk, self.desk.band
        if band.aftermath or desk.campaign.is_fighting(band.id):
            return None
        last = band.abroad or sum(one.battle for one in desk.campaign.results_of(band.id)[-1:])
        account = account_of(desk.campaign, last, band.id) if last else None
        return account if account and (band.abroad or account.gains) else None

    @property
    def is_shown(self) -> bool:
        return self.desk.cached("evening account", lambda: self.account) is not None

    def _due(self) -> list[_Key]:
        desk = self.desk
        steps = desk.cached("steps", lambda: town_steps(desk.campaign, desk.rules, desk.warband))
        return [(one.kind, one.fighter) for one in steps]

    def _open_steps(self) -> list[_Key]:
        """Those that are due, and the Extras who could go instead of the one named."""
        desk, due = self.desk, self._due()
        able = desk.cached("runners", lambda: runners(desk.campaign, desk.rules, desk.warband))
        spare = [("errand", one.id) for one in able if ("errand", one.id) not in due]
        return [*due[:-1], *(spare if desk.rules.pack.errands else ()), *due[-1:]] or [_CLOSED]

    def _current(self) -> Step:
        """Whatever is done, undone or redone, the first step that is left comes into view."""
        account, keys = (
            self.desk.cached("evening account", lambda: self.account),
            self._open_steps(),
        )
        own = (self.desk.band, self.desk.campaign.roster(self.desk.warband))
        if self._step and (account, own) == (self._seen, self._own) and self._key in keys:
            return self._step
        self._seen, self._own, pending = account, own, self.desk.session.pending
        asked = pending and pending.order
        key = ("errand", asked.fighter) if isinstance(asked, RunErrand) else _CLOSED
        return self._turn_to(key if key in keys else next(iter(self._due()), _CLOSED))

    def _turn_to(self, key: _Key) -> Step:
        desk, (kind, fighter) = self.desk, key
        assert self._seen is not None  # Or the section would not be shown.
        self._key, self._step = key, Closed(desk, self._seen)
        if kind == "errand":
            self._step = ErrandStep(desk, fighter)
        elif key != _CLOSED:
            self._step = EventStep(desk) if kind == "event" else BooksStep(desk)
        return self._step

    def _turn(self, steps: int) -> None:
        keys = self._open_steps()
        self._turn_to(keys[(keys.index(self._key) + steps) % len(keys)])

    def commands(self) -> list[Command]:
        desk, own = self.desk, [*self._story.commands(), *self._current().commands()]
        if len(self._open_steps()) == 1:
            return own
        return [
            *own,
            Command("do_the_rest", self._do_the_rest, desk.refusal(CloseBooks(desk.warband))),
            Command("right", partial(self._turn, 1), label=say("evening.later")),
            Command("left", partial(self._turn, -1), label=say("evening.earlier"), shown=False),
        ]

    def _do_the_rest(self) -> None:
        desk, band = self.desk, self.desk.warband
        while steps := town_steps(desk.campaign, desk.rules, band):
            played = desk.give(taking(steps[0], band), typed=False)
            while played.question:
                played = desk.answer(played.question.default)

    def played(self, order: Order, played: Played) -> None:
        if (
            isinstance(order, MeetEvent | RunErrand | CloseBooks)
            and order.warband == self.desk.warband
        ):
            self.desk.app.notice = None  # The story tells it already.

    def draw(self, width: int, height: int) -> list[Line]:
        step, account, voice = self._current(), self._seen, self.desk.app.voice
        assert account is not None
        left = min(max(_STEP_WIDTH, width // 2), _WIDEST_STEP)
        inside = step.draw(left - 4, height - 3)
        pane = box(inside, left, height - 1, voice.value(step.title), step.note())
        story = self._story.draw(account, width - left, height - 1, points=step.has_pointers_beside)
        return [self._trail(account, width), *beside((pane, left), (story, width - left))]

    def _trail(self, account: Aftermath, width: int) -> Line:
        """The evening's steps in a row: those done, the one in view, and those to come."""
        kinds = {"event": "event", "yield": "books"}
        done = [(kinds.get(g.source, "errand"), g.by) for g in account.gains if g.kind == "done"]
        left = [key for key in self._open_steps() if key in (*self._due(), self._key)]
        keys = [key for key in (*done, *left) if key != _CLOSED]
        names = [self._name(key, account) for key in keys]
        fits = (n for n in range(width, 4, -1) if sum(min(cells(x), n) + 3 for x in names) <= width)
        longest, row = next(fits, 4), line()
        for key, name in zip(keys, names, strict=True):
            shown = clip(Span(name, "good" if key in done else "dim"), longest)
            if key == self._key:
                shown = line(Span(f"[{text_of(shown)}]", "key"))
            row += line(Span(f" {glyphs.RIGHT} " if row else " ", "dim"), shown)
        return row

    def _name(self, key: _Key, account: Aftermath) -> str:
        campaign, voice, (kind, fighter) = self.desk.campaign, self.desk.app.voice, key
        if kind == "errand":
            return next((one.name for one in campaign.fighters if one.id == fighter), "-")
        if kind == "books":
            return voice("evening.books.step")
        met = (one.what for one in account.gains if (one.source, one.kind) == ("event", "done"))
        event = next(met, "") or event_of(campaign, self.desk.rules.pack, self.desk.warband)
        return voice(term("events", event))
