"""What waits for the player, or for whom the league waits, and the news since he was last here."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from domain.core.say import Say, say
from domain.league.inbox import Waiting, holding_up, waiting_for
from domain.league.records import stored_record
from tui.actions import Command
from tui.screens.shell.battle_panels import battle_panel
from tui.screens.shell.league_panels import league_panels, own_battles_panel, sign
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.places import tabs_of
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import box, rule
from tui.widgets.lines import Line, Span, fit, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.panels import BORDER, Draw, above, side_width, stack, with_side

_ON_RECORD = ("challenge", "report", "motion", "disputed")


class Item(NamedTuple):
    text: Say
    place: str = ""  # A tab, or `record`.
    warband: int = 0
    battle: int = 0


def open_if_news(desk: Desk) -> None:
    """At the start. His own chores, such as points to spend, are no reason to open it."""
    page = InboxPage(desk)
    if desk.company.last_here:
        is_due = bool(page.news)
    else:  # On a first visit the whole past is news, so only a game to play counts.
        is_due = any(one.text.id.endswith((".open", ".postponed")) for one in page.waiting)
    if is_due or any(one.place == "record" for one in page.waiting):
        desk.app.open(page)


def _own(desk: Desk, warband: int) -> Iterator[Item]:
    if warband in desk.session.asked:
        yield Item(say("rounds.inbox.asked"), _asked_on(desk, warband), warband)
    for one in waiting_for(desk.campaign, desk.rules, warband):
        yield Item(one.text, _place(one), warband, one.battle)


def _referees(desk: Desk) -> Iterator[Item]:
    campaign = desk.campaign
    names = {band.id: band.name for band in campaign.warbands}
    for record in campaign.records:
        if record.stage == "disputed":
            text = say("league.waits.disputed", battle=record.id, reason=record.reason)
            yield Item(text, "record", battle=record.id)
    for band in desk.session.asked:
        if band in names:
            text = say("rounds.holds.asked", warband=names[band])
            yield Item(text, _asked_on(desk, band), band)
    seen: set[tuple[object, ...]] = set()
    for one in holding_up(campaign, desk.rules):
        if one.kind == "game":  # Both of its players owe it, and it is listed once.
            args = one.text.args
            key = (args["round"], frozenset((names[one.warband], args["enemy"])))
            if key in seen:
                continue
            seen.add(key)
        if one.kind != "disputed":
            kind = one.text.id.rpartition(".")[2]
            text = Say(f"rounds.holds.{kind}", {**one.text.args, "warband": names[one.warband]})
            yield Item(text, _place(one), one.warband, one.battle)


def _place(one: Waiting) -> str:
    return "record" if one.kind in _ON_RECORD else "battle" if one.kind == "game" else one.place


def _asked_on(desk: Desk, warband: int) -> str:
    return "battle" if desk.campaign.is_fighting(warband) else desk.tab


class InboxPage(Page):
    title = titled("keys.inbox")
    help = say("rounds.inbox.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.cursor = Cursor(lambda: len(self.waiting) + len(self.news))
        self._top = 0

    @property
    def _is_referees(self) -> bool:
        session = self.desk.session
        return not session.seat and self.desk.cached("has seats", lambda: session.has_seats)

    @property
    def waiting(self) -> list[Item]:
        desk = self.desk
        own = desk.session.seat or desk.warband
        if self._is_referees:
            return desk.cached("holding up", lambda: list(_referees(desk)))
        return desk.cached("waiting", lambda: list(_own(desk, own)))

    @property
    def news(self) -> list[Item]:
        """The latest order first, with its lines as they were told."""
        desk = self.desk

        def read() -> list[Item]:
            lines = desk.session.news(desk.company.last_here)
            events = [one.event for one in sorted(lines, key=lambda one: -one.step)]
            return [
                Item(one.say, "record", battle=one.battle)
                if stored_record(desk.campaign, one.battle)
                else Item(one.say, "season" if one.say.id.startswith("league.") else "journal")
                for one in events
            ]

        return desk.cached("news", read)

    def shown(self) -> None:
        self.desk.company.mark_read()

    def commands(self) -> list[Command]:
        items = [*self.waiting, *self.news]
        go = [Command("open", partial(self._go, items[self.cursor.index]))] if items else []
        tabs = (
            Command(f"tab_{tab}", partial(self.desk.show, tab), shown=False)
            for tab in tabs_of(self.desk.campaign)
        )
        return [*go, *tabs, Command("inbox", self.app.back, shown=False), *self.cursor.commands()]

    def _go(self, item: Item) -> None:
        if item.place == "record":
            self.desk.open("record", item.battle)
        else:
            self.desk.view(item.warband or self.desk.warband)
            self.desk.show(item.place)

    def draw(self, width: int, height: int) -> list[Line]:
        if side_width(width):
            return with_side(partial(self._over, self._battles), self._beside, width, height)
        return self._over(self._beside, width, height)

    def _over(self, rest: Draw, width: int, height: int) -> list[Line]:
        needed = len(self._rows(width - 4)[0]) + BORDER
        return above(self._list, needed, rest, width, height)

    def _battles(self, width: int, height: int) -> list[Line]:
        return stack(league_panels(self.desk, width - 4)[-1:], width, height)

    def _beside(self, width: int, height: int) -> list[Line]:
        """The battle that the chosen line speaks of, and the league as it stands."""
        desk, items, inner = self.desk, [*self.waiting, *self.news], width - 4
        record = stored_record(desk.campaign, items[self.cursor.index].battle) if items else None
        own = [battle_panel(desk, inner, record)] if record else []
        league = [*league_panels(desk, inner)[:-1], own_battles_panel(desk, inner, desk.warband)]
        return stack([*own, *league], width, height)

    def _list(self, width: int, height: int) -> list[Line]:
        rows, start, end = self._rows(width - 4)
        room, count = height - BORDER, len(self.waiting) + len(self.news)
        self._top = max(min(self._top, start, len(rows) - room), end - room, 0)
        note = f"{self.cursor.index + 1}/{count}" if len(rows) > room else ""
        return box(rows[self._top :], width, height, self.voice.value(self.title), note)

    def _told(self, item: Item, width: int) -> list[Line]:
        """Behind the signs of the warbands that it concerns."""
        campaign = self.desk.campaign
        record = stored_record(campaign, item.battle)
        bands = [item.warband] if item.warband else record.warbands[:2] if record else []
        signs = fit([sign(campaign, band) for band in bands] or Span(glyphs.DOT, "dim"), 3)
        text = Span(self.voice(item.text), "title" if item in self.waiting else "plain")
        return [line("   " if n else signs, row) for n, row in enumerate(wrap(text, width - 3))]

    def _rows(self, inner: int) -> tuple[list[Line], int, int]:
        """With the lines at which the chosen item starts and ends."""
        voice, first = self.voice, "holding" if self._is_referees else "waiting"
        rows: list[Line] = []
        n = start = end = 0
        for part, items in ((first, self.waiting), ("news", self.news)):
            rows.append(rule(inner, Span(voice(f"rounds.inbox.{part}"), "heading")))
            if not items:
                rows.append(line("  ", Span(voice("rounds.inbox.nothing"), "dim")))
            for item in items:
                head, *rest = self.desk.cached(
                    ("inbox", repr(item), inner), partial(self._told, item, inner - 2)
                )
                if is_at := n == self.cursor.index:
                    start, end = len(rows) - 1 if n else 0, len(rows) + 1 + len(rest)
                rows += [marked(head, inner, is_at), *(line("  ", row) for row in rest)]
                n += 1
            rows.append([])
        return rows[:-1], start, end
