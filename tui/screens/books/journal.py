"""The journal: everything that has happened, the newest at the bottom."""

from functools import partial
from typing import NamedTuple

from domain.core.say import Say, say
from domain.core.table import Event
from saves.play.session import JournalLine
from tui.actions import Command
from tui.screens.books.journal_panels import ledger_panel, line_panels
from tui.screens.shell.battle_panels import is_milestone
from tui.screens.shell.league_panels import league_panels, sign
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.tab import Tab
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, fit, line, styled, width_of, wrap
from tui.widgets.page import titled
from tui.widgets.panels import side_width, stack
from tui.widgets.pick import Choice, Pick

PAGE = 80
_OF_A_FIGHTER = ("career", "fighter")
_VIEWS = ("all", "warband", *_OF_A_FIGHTER, "ledger")
_TURNING_POINTS = ("battle.begins", "battle.won", "battle.drawn")


class _Row(NamedTuple):
    entry: JournalLine
    text: Line


class JournalScreen(Tab):
    """Holds the newest page, and reads an older one whenever the cursor nears the top."""

    title = titled("keys.tab_journal")
    help = say("journal.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        view, _, fighter = desk.recall("journal").partition(" ")
        self.view = view if view in _VIEWS else "all"
        self.fighter = int(fighter) if fighter.isdecimal() else 0
        self.cursor = Cursor(lambda: len(self._rows))
        self._entries: list[JournalLine] = []
        self._rows: list[_Row] = []
        self._has_older = False
        self._read_for: object = None
        self._wrapped_for = (0, "")

    def follow(self, fighter: int, *, career: bool = True) -> None:
        self._turn_to("career" if career else "fighter", fighter)

    def own_commands(self) -> list[Command]:
        named = self._named()
        nobody = None if named else say("journal.names_nobody")
        career = say("journal.his_career")
        return [
            Command("line_rule", self._explain, None if self._rows else say("journal.empty")),
            Command("journal_all", partial(self._turn_to, "all")),
            Command("journal_warband", partial(self._turn_to, "warband")),
            Command("journal_career", partial(self._pick_fighter, "career")),
            Command("journal_fighter", partial(self._pick_fighter, "fighter")),
            Command("journal_ledger", partial(self._turn_to, "ledger")),
            Command("fighter_journal", partial(self.follow, named), nobody, career, False),
            *self.cursor.commands(),
        ]

    def body(self, width: int, height: int) -> list[Line]:
        if not (side := side_width(width)):
            return self._lines(width, height)
        rows = self._lines(width - side, height)
        return beside((rows, width - side), (self._beside(side, height), side))

    def _beside(self, width: int, height: int) -> list[Line]:
        desk, inner = self.desk, width - 4
        panels = []
        if self.view == "ledger":
            panels.append(ledger_panel(desk, inner, [one.event for one in self._entries]))
        if self._rows:
            entry = self._rows[self.cursor.index].entry
            about = partial(line_panels, desk, inner, entry.event, self._named())
            panels += desk.cached(("journal line", entry.id, inner), about)
        return stack([*panels, *league_panels(desk, inner)], width, height)

    def _lines(self, width: int, height: int) -> list[Line]:
        inner, room = width - 4, height - 2
        self._catch_up(inner - 2, room)
        at = self.cursor.index
        rows = [marked(self._rows[n].text, inner, n == at) for n in self.cursor.window(room)]
        empty = wrap(Span(self.voice("journal.empty"), "dim"), inner)
        # The count would be only of what has been read so far.
        arrows = self.cursor.hint.partition(" ")[0]
        return box(rows or empty, width, height, self.voice(self._heading()), arrows)

    def _explain(self) -> None:
        self.desk.show_rules(self._rows[self.cursor.index].entry.event.say)

    def _turn_to(self, view: str, fighter: int = 0) -> None:
        self.view, self.fighter = view, fighter
        self._read_for = None
        self.desk.remember("journal", f"{view} {fighter}")

    def _names(self) -> dict[int, str]:
        fighters = self.desk.campaign.fighters
        return self.desk.cached("fighter names", lambda: {one.id: one.name for one in fighters})

    def _named(self) -> int:
        """The first fighter of the line under the cursor who is still in the campaign."""
        named = self._rows[self.cursor.index].entry.event.fighters if self._rows else ()
        return next((fighter for fighter in named if fighter in self._names()), 0)

    def _pick_fighter(self, view: str) -> None:
        campaign, own = self.desk.campaign, self.desk.warband
        fighters = sorted(campaign.fighters, key=lambda one: (one.warband != own, one.dead))
        choices = []
        for one in fighters:
            band = campaign.warband(one.warband).name
            note = say("journal.dead_of", warband=band) if one.dead else band
            choices.append(Choice(one.name, one.id, note))
        chosen = partial(self._turn_to, view)
        start = self.fighter or self._named()
        self.app.open(Pick(self.app, say("journal.whose"), choices, chosen, start=start))

    def _heading(self) -> Say:
        desk = self.desk
        if self.view in _OF_A_FIGHTER:
            name = self._names()[self.fighter]
        else:
            name = desk.campaign.name if self.view == "all" else desk.band.name
        return say(f"journal.view.{self.view}", name=name)

    def _catch_up(self, width: int, room: int) -> None:
        """Brings the rows up to date with the save, the filter, the language and the cursor."""
        if self.view in _OF_A_FIGHTER and self.fighter not in self._names():
            self._turn_to("all")
        state = (self.desk.session.revision, self.desk.warband)
        if self._read_for != state:
            self._read_for = state
            self._entries, self._rows, self._has_older = [], [], True
        if self._wrapped_for != (width, self.voice.language):
            self._wrapped_for = (width, self.voice.language)
            self._rewrap()
        while self._has_older and self.cursor.index < room:
            self._read_older()

    def _rewrap(self) -> None:
        under = self._rows[self.cursor.index].entry if self._rows else None
        self._rows = self._wrapped(self._entries)
        self.cursor.index = next((n for n, row in enumerate(self._rows) if row.entry is under), 0)

    def _read_older(self) -> None:
        older = self.desk.session.journal(
            before=self._entries[0].id if self._entries else None,
            limit=PAGE,
            fighter=self.fighter,
            warband=self.desk.warband if self.view in ("warband", "ledger") else 0,
            career=self.view == "career",
            ledger=self.view == "ledger",
            live=self.view in ("career", "ledger"),
        )
        self._has_older = len(older) == PAGE
        rows, at = self._wrapped(older), self.cursor.index if self._rows else -1
        self._entries[:0], self._rows[:0] = older, rows
        self.cursor.index = at + len(rows)

    def _wrapped(self, entries: list[JournalLine]) -> list[_Row]:
        width, campaign = self._wrapped_for[0], self.desk.campaign
        owners = {one.id: one.warband for one in campaign.fighters}
        rows = []
        for entry in entries:
            event = entry.event
            band = event.warband or next((owners[n] for n in event.fighters if n in owners), 0)
            flag = sign(campaign, band) if band else Span(glyphs.DOT, "dim")
            coins = _coins(event.coins if self.view != "ledger" and not entry.undone else 0)
            first, *rest = wrap(self._told(entry), width - 2 - width_of(coins), indent=2)
            rows.append(
                _Row(entry, line(flag, " ", fit(first, width - 2 - width_of(coins)), coins))
            )
            rows += [_Row(entry, line("  ", row)) for row in rest]
        return rows

    def _told(self, entry: JournalLine) -> Line:
        event = entry.event
        if entry.undone:
            return styled(self.voice("journal.undone", line=event.say), "dim")
        if self.view == "ledger":
            return line(_coins(event.coins), "  ", self.voice(event.say))
        return [Span(self.voice(event.say), _role(event))]


def _coins(coins: int) -> Line:
    return [Span(f"{coins:+6}", "good" if coins > 0 else "bad")] if coins else []


def _role(event: Event) -> str:
    """The league's own news stands out, then a fighter's milestones; dice recede."""
    area, _, name = event.say.id.partition(".")
    if area in ("league", "season") or event.say.id in _TURNING_POINTS:
        return "heading"
    return "info" if is_milestone(event) else "dim" if name.endswith("roll") else "plain"


JournalTab = JournalScreen  # Its released name.
