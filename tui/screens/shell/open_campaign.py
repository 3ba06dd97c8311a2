"""The open campaign as the screens see it: what is in view, and the way to give orders."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, TypeVar, cast

from domain.core.say import Say, say
from domain.orders.engine import Order, Played, refusal
from domain.orders.next_step import Step, next_step
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from saves.play.history import is_a_players
from saves.play.session import Session
from tui.screens.shell.other_players import Company
from tui.screens.shell.places import PAGES, TABS, changed_warbands, tab_of_change, tabs_of
from tui.screens.shell.question import QuestionPanel
from tui.screens.shell.rival_turns import Rivals
from tui.screens.shell.visitors import Visitors
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.screens.shell.campaign_switcher import Shelf
    from tui.screens.shell.tab import Tab

T = TypeVar("T")


class Desk:
    """Its methods raise `Problem`s, which the app turns into notices: a page need not catch them.

    `warband` is the id of the warband in view. No tab is shown while the campaign has none.
    """

    def __init__(self, shelf: "Shelf", session: Session) -> None:
        self.shelf = shelf
        self.app = shelf.app
        self.session = session
        self.afterwards: Callable[[], None] | None = None  # Run when the open order is done.
        self.computer_waits = session.can_redo  # Paused. Its next order would drop what was undone.
        self.rivals = Rivals(self)
        self._panel: QuestionPanel | None = None
        self._tabs: dict[str, Tab] = {}
        self._unwritten: dict[str, str] = {}
        self._cache: dict[Hashable, object] = {}
        self._cached_at = session.revision
        tab, warband = session.recall("tab"), session.recall("warband")
        self.tab = tab if tab in tabs_of(self.campaign) else "roster"
        self._warband = session.seat or (int(warband) if warband.isdecimal() else 0)
        session.viewed = self.warband
        self.asked_after = session.last_step  # The step before the order that was last left open.
        self.visitors = Visitors(self)
        self.company = Company(self)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def rules(self) -> Rules:
        return self.session.rules

    @property
    def warband(self) -> int:
        ids = [band.id for band in self.campaign.warbands]
        return self._warband if self._warband in ids else next(iter(ids), 0)

    @property
    def band(self) -> Warband:
        return self.campaign.warband(self.warband)

    @property
    def question(self) -> QuestionPanel:
        """The open question, with what has been typed so far. Only while `session.pending`."""
        pending = self.session.pending
        assert pending is not None
        if self._panel is None or self._panel.pending is not pending:
            self._panel = QuestionPanel(self, pending)
        return self._panel

    @property
    def next_step(self) -> Step:
        return self.cached("next_step", lambda: next_step(self.campaign, self.rules, self.warband))

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """`make()`, worked out once for this state of the campaign, warband and language."""
        if self._cached_at != self.session.revision:
            self._cached_at = self.session.revision
            self._cache.clear()
        key = (key, self.warband, self.app.voice.language)
        if key not in self._cache:
            self._cache[key] = make()
        return cast(T, self._cache[key])

    def forget_drawn(self) -> None:
        """For a change that `cached` does not go by, such as one of keys."""
        self._cache.clear()

    def refusal(self, order: Order) -> Say | None:
        """Why the order cannot be given now. Cached, so `commands` may ask on every key."""
        return self.cached(
            repr(order),
            lambda: self.session.why_not(order) or refusal(order, self.campaign, self.rules),
        )

    def recall(self, key: str, default: str = "") -> str:
        """What `remember` was told, in this run or an earlier one. Ask once, in `__init__`."""
        return self._unwritten[key] if key in self._unwritten else self.session.recall(key, default)

    def remember(self, key: str, value: str) -> None:
        """Costs nothing: it reaches the save with the next order or change of tab, or on quit."""
        self._unwritten[key] = value

    def view(self, warband: int) -> None:
        """Puts another warband in view, on the same tab."""
        self._warband = self.session.viewed = warband
        self.remember("warband", str(warband))

    def show(self, tab: str = "", section: str = "") -> None:
        """Closes every page and shows a tab of `places.TABS`; by default, the current one."""
        wanted = tab or self.tab
        self.tab = wanted if wanted in tabs_of(self.campaign) else "roster"
        self.session.viewed = self.warband
        self.remember("tab", self.tab)
        if self.warband:
            if tab:
                self._page(self.tab).arrive(section)
            self.app.restack([self._page(self.tab), *(p for p in self.app.pages if p.stays_open)])
        else:
            self.app.reset(cast(Page, PAGES["warbands"](self)))
        self._write_place()

    def lead_on(self) -> None:
        """Shows the tab of the next step, or turns to a warband with an aftermath to see to."""
        waiting = [one.id for one in self.campaign.warbands if one.aftermath and not one.computer]
        if waiting and self.session.has_seats:  # Other battles are their own players' business.
            last = [one.battle for one in self.campaign.results_of(self.warband)[-1:]]
            owing = ((one.id, one.aftermath) for one in self.campaign.warbands if one.id in waiting)
            waiting = [b for b, own in owing if own and (b == self.warband or own.battle in last)]
        if (
            waiting
            and self.warband not in waiting
            and self.tab == "battle"
            and self.session.is_referee
        ):
            self.view(waiting[0])
        self.show(self.next_step.place)

    def show_journal(self, fighter: int, *, career: bool = True) -> None:
        """Opens the journal on one fighter: his career, or every line that names him."""
        self._page("journal").follow(fighter, career=career)
        self.show("journal")

    def open(self, place: str, *arguments: object) -> None:
        """Opens one of `places.PAGES`."""
        if isinstance(page := PAGES[place](self, *arguments), Page):
            self.app.open(page)

    def show_rules(self, about: Say | None = None) -> None:
        """Opens the rule book, on the rules behind a line of the log or a refusal if given."""
        self.open("rulebook", about)

    def show_house_rules(self) -> None:
        self.open("house_rules")

    def give(self, order: Order, typed: bool | None = None, by_computer: bool = False) -> Played:
        """Gives an order; `typed` overrides the player's setting for typed dice.

        If `question` is set in the result, the order is still open and the tab is now asking.
        Either way `Tab.played` is called when it is done.
        """
        if not by_computer:
            self.company.require_seen()
        if order.starts_battle:
            self.rivals.make_ready()
        before = self.campaign
        played = self.session.give(order, typed=typed, by_computer=by_computer)
        self.computer_waits = False
        return self._after(order, before, played)

    def answer(self, *answers: str) -> Played:
        """Answers the open question; several faces go to successive dice."""
        self.company.require_seen()
        before, pending = self.campaign, self.session.pending
        played = self.session.answer(*answers)
        assert pending is not None  # Or the session would have refused.
        self._after(pending.order, before, played)
        if played.question is None and self.afterwards:
            go_on, self.afterwards = self.afterwards, None
            go_on()
        return played

    def undo(self) -> None:
        """The referee is asked first if the order is a player's."""
        undoing = self.session.next_undo if self.session.is_referee else None
        if undoing and is_a_players(undoing.author):
            self.open("whose_undo", undoing)
        else:
            self.take_back()

    def take_back(self, *, own: bool = False) -> None:
        self._travel(lambda: self.session.undo(own=own))

    def redo(self) -> None:
        self._travel(self.session.redo)

    def toggle_typed_dice(self) -> None:
        self.session.typed_dice = not self.session.typed_dice
        self.app.tell(say("shell.typed_on" if self.session.typed_dice else "shell.typed_off"))

    def close(self) -> None:
        try:
            self.company.mark_read()
            self._write_place()
        finally:
            self.visitors.leave()
            self.session.close()

    def _page(self, tab: str) -> "Tab":
        if tab not in self._tabs:
            self._tabs[tab] = cast("Tab", TABS[tab](self))
        return self._tabs[tab]

    def _write_place(self) -> None:
        unwritten, self._unwritten = self._unwritten, {}
        for key, value in unwritten.items():
            self.session.remember(key, value)

    def _after(self, order: Order, before: Campaign, played: Played) -> Played:
        self.asked_after = self.session.last_step
        self.session.viewed = self.warband  # The one in view may have come or gone.
        if played.question or not self.warband:
            self.show()
        if played.question is None:
            if played.events and not before.is_fighting(order.warband):
                self.app.tell(played.events[-1].say)
            if self.campaign.is_fighting(self.warband) and not before.is_fighting(self.warband):
                self.show("battle")  # First, so that it hears of a battle begun on another tab.
            if self.tab in self._tabs:
                self._tabs[self.tab].played(order, played)
            self._lead_after(order, before, played)
            self.rivals.go_on()
        self._write_place()
        return played

    def _lead_after(self, order: Order, before: Campaign, played: Played) -> None:
        """A battle that ends on the map stays in view, so that its last blow can be read."""
        if _has_decided(played, before) and not before.is_fighting(order.warband):
            self.view(order.warband or self.warband)
            self.show(self.next_step.place)

    def _travel(self, step: Callable[[], Say]) -> None:
        self.company.require_seen()
        before, arrivals = self.campaign, self.session.arrivals
        self.app.tell(step())
        self.session.viewed = self.warband
        self.afterwards = None
        self.computer_waits = True
        self.rivals.go_on()
        after, tab, warband = self.campaign, self.tab, self.warband
        changed = changed_warbands(before, after)
        if self.session.seat or self.session.arrivals != arrivals:  # The rest may be others' doing.
            changed = [band for band in changed if band in (self.session.seat, warband)]
        rivals = {band.id for band in after.warbands if band.computer} - {warband}
        if changed := [band for band in changed if band not in rivals]:
            if self.warband not in changed:
                self.view(changed[0])
            if tab != "journal":
                found = tab_of_change(before, after, self.rules, self.warband)
                # These show a change of gear or coins as well as the roster does.
                tab = tab if tab in ("market", "town") and found == "roster" else found
        if (
            len(self.app.pages) == 1
            or tab not in tabs_of(after)
            or not self.warband
            or (tab, warband) != (self.tab, self.warband)
        ):
            self.show("" if tab == self.tab else tab)


def _has_decided(played: Played, before: Campaign) -> bool:
    """Whether this order decided a battle. Others' may have ended while it was being given."""
    owed = {band.aftermath.battle for band in before.warbands if band.aftermath}
    is_its_own = any(event.battle and event.battle not in owed for event in played.events)
    return is_its_own and played.campaign.battles_played > before.battles_played
