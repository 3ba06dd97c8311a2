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
from tui.screens.shell.league_panels import league_panels, own_battles_panel
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.evening_books import BooksStep, Closed
from tui.screens.streets.evening_errand import ErrandStep
from tui.screens.streets.evening_event import EventStep
from tui.screens.streets.evening_step import Step
from tui.screens.streets.evening_story import Story
from tui.screens.streets.town_panels import books_panel, town_panels
from tui.widgets import glyphs
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, cells, clip, line, text_of
from tui.widgets.panels import BORDER, NARROW, WIDEST, above, side_width, stack
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_STEP_WIDTH, _WIDEST_STEP, _TALLEST_STEP, _SHORTEST_STORY = 47, 66, 25, 20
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

    @property
    def _is_narrow(self) -> bool:
        """Then the story has no pane: a notice tells each step, and a page the whole."""
        return self.desk.app.size.width < NARROW

    def _reading(self) -> Command:
        def read() -> None:
            assert self._seen is not None
            title = say("evening.story.title", battle=self._seen.battle)
            text = partial(self._story.lines, self._seen)
            self.desk.app.open(Reader(self.desk.app, title, text, at_end=True))

        return Command("evening_story", read)

    def commands(self) -> list[Command]:
        desk, own = self.desk, self._current().commands()
        own = [*own, self._reading()] if self._is_narrow else [*self._story.commands(), *own]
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
            and not self._is_narrow
        ):
            self.desk.app.notice = None  # The story tells it already.

    def draw(self, width: int, height: int) -> list[Line]:
        step, account = self._current(), self._seen
        assert account is not None
        trail, height = self._trail(account, width), height - 1
        if width < NARROW:
            return [trail, *self._pane(step, width, height)]
        third = side_width(width) if width >= WIDEST else 0
        left = min(max(_STEP_WIDTH, (width - third) // 2), _WIDEST_STEP)
        right = width - third - left
        story = partial(self._story.draw, account, points=step.has_pointers_beside)
        columns = [
            (above(partial(self._pane, step), _TALLEST_STEP, self._books, left, height), left),
            (
                story(right, height)
                if third
                else above(story, _SHORTEST_STORY, self._town, right, height),
                right,
            ),
        ]
        if third:
            panels = [*town_panels(self.desk, third - 4), *league_panels(self.desk, third - 4)]
            columns.append((stack(panels, third, height), third))
        return [trail, *beside(*columns)]

    def _pane(self, step: Step, width: int, height: int) -> list[Line]:
        inside = step.draw(width - 4, height - BORDER)
        return box(inside, width, height, self.desk.app.voice.value(step.title), step.note())

    def _books(self, width: int, height: int) -> list[Line]:
        """What the evening will end with, until it is the step in view."""
        desk, inner = self.desk, width - 4
        ahead = [] if self._key[0] in ("books", "closed") else [books_panel(desk, inner)]
        return stack([*ahead, own_battles_panel(desk, inner, desk.warband)], width, height)

    def _town(self, width: int, height: int) -> list[Line]:
        return stack(town_panels(self.desk, width - 4), width, height)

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
