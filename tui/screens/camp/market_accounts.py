"""The market's accounts: what makes up the rating, and where every coin went."""

from typing import TYPE_CHECKING

from domain.streets.parts import DISTRICTS, UPKEEP
from domain.warband.economy import fighter_rating, gear_worth
from saves.play.session import JournalLine
from tui.actions import Command
from tui.screens.camp.round_books import books_lines
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_PAGE = 100
_WIDEST_BOOKS = 100
_FOOT_LINES = 2


class Rating(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(desk.campaign.roster(desk.warband)))

    def commands(self) -> list[Command]:
        return self.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        desk, economy, inner = self.desk, self.desk.rules.pack.economy, width - 4
        heading, *rows = desk.cached(("rating rows", inner), lambda: self._table(inner - 2))
        about = desk.app.voice(
            "market.rating.about",
            gap=economy.underdog_gap,
            steps=economy.underdog_steps,
            coins=economy.underdog_coins,
        )
        foot = [rule(inner), *wrap(about, inner)]
        room = height - 3 - len(foot)
        listed = fill(self.cursor.draw(rows, inner, room), room)
        return box([line("  ", heading), *listed, *foot], width, height, note=self.cursor.hint)

    def _table(self, width: int) -> list[Line]:
        voice, rules = self.desk.app.voice, self.desk.rules
        columns = [Column(voice("roster.name"), flex=True)]
        columns += [
            Column(voice(f"market.rating.{part}"), align="right") for part in ("own", "gear", "sum")
        ]
        rows = []
        for one in self.desk.campaign.roster(self.desk.warband):
            parts = rules.sheets.worth(one), gear_worth(rules, one.gear), fighter_rating(rules, one)
            rows.append([one.name, *map(str, parts)])
        return table(columns, rows, width, gap=3)


class Round(Section):
    """What the town will pay and cost when the round is closed."""

    @property
    def is_shown(self) -> bool:
        return bool({DISTRICTS, UPKEEP} & set(self.desk.campaign.town))

    def draw(self, width: int, height: int) -> list[Line]:
        desk, size = self.desk, (min(width - 4, _WIDEST_BOOKS), height - 2)
        rows = desk.cached(("round", size), lambda: books_lines(desk, *size))
        return box(rows, width, height, desk.app.voice("market.round.heading"))


class Ledger(Section):
    """The newest entry comes first, so balances count back from the treasury, a page at a time."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._entries: list[tuple[JournalLine, int]] = []
        self._has_older = True
        self._read_for = (-1, 0)
        self.cursor = Cursor(lambda: len(self._entries))

    def commands(self) -> list[Command]:
        return [
            command._replace(run=self._to_oldest) if command.action == "last" else command
            for command in self.cursor.commands()
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        voice, inner, room = self.desk.app.voice, width - 4, height - 4 - _FOOT_LINES
        self._catch_up(room)
        columns = [
            Column(voice("market.ledger.sum"), 8, align="right"),
            Column(voice("market.ledger.balance"), 8, align="right"),
            Column(voice("market.ledger.what"), flex=True),
        ]
        shown, at = self.cursor.window(room), self.cursor.index
        heading, *rows = table(columns, [self._row(n) for n in shown], inner - 2, gap=2)
        listed = [marked(row, inner, n == at) for n, row in zip(shown, rows, strict=True)]
        in_full = wrap(voice(self._entries[at][0].event.say), inner) if self._entries else []
        inside = [line("  ", heading), *fill(listed, room), rule(inner), *in_full]
        # The count would be only of what has been read so far.
        return box(inside, width, height, note=self.cursor.hint.partition(" ")[0])

    def _row(self, place: int) -> list[Cell]:
        entry, balance = self._entries[place]
        coins = Span(f"{entry.event.coins:+}", "good" if entry.event.coins > 0 else "bad")
        return [coins, str(balance), self.desk.app.voice(entry.event.say)]

    def _to_oldest(self) -> None:
        while self._has_older:
            self._read_older()
        self.cursor.move(len(self._entries))

    def _catch_up(self, room: int) -> None:
        state = (self.desk.session.revision, self.desk.warband)
        if self._read_for != state:
            self._read_for, self._entries, self._has_older = state, [], True
            self.cursor.index = 0
        while self._has_older and len(self._entries) <= self.cursor.index + room:
            self._read_older()

    def _read_older(self) -> None:
        before, balance = None, self.desk.band.treasury
        if self._entries:
            oldest, after = self._entries[-1]
            before, balance = oldest.id, after - oldest.event.coins
        older = self.desk.session.journal(
            before=before, limit=_PAGE, warband=self.desk.warband, ledger=True, live=True
        )
        self._has_older = len(older) == _PAGE
        for entry in reversed(older):
            self._entries.append((entry, balance))
            balance -= entry.event.coins
