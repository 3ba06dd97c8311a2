"""The market's accounts: what makes up the rating, and where every coin went."""

from typing import TYPE_CHECKING

from domain.streets.parts import DISTRICTS, UPKEEP
from domain.warband.economy import fighter_rating, gear_worth
from saves.play.session import JournalLine
from tui.actions import Command
from tui.screens.camp.gear_choices import striped
from tui.screens.camp.market_charts import rating_pane, stacked_bar, treasury_pane
from tui.screens.camp.round_books import books_lines
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, beside, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_PAGE = 100
_WIDE = 110  # From here on, charts stand beside the lists.
_WIDEST_BOOKS, _LEAST_CHART = 100, 7
_FOOT_LINES = 2


class Rating(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(desk.campaign.listed(desk.warband)))

    def commands(self) -> list[Command]:
        return self.cursor.commands()

    def draw(self, width: int, height: int) -> list[Line]:
        if width < _WIDE:
            return self._fighters(width, height)
        left = width * 11 // 20
        key = ("rivals' ratings", width, height)
        right = self.desk.cached(key, lambda: rating_pane(self.desk, width - left, height))
        return beside((self._fighters(left, height), left), (right, width - left))

    def _fighters(self, width: int, height: int) -> list[Line]:
        desk, economy, inner = self.desk, self.desk.rules.pack.economy, width - 4
        heading, *rows = desk.cached(("rating rows", inner), lambda: self._table(inner - 2))
        about = desk.app.voice(
            "market.rating.about",
            gap=economy.underdog_gap,
            steps=economy.underdog_steps,
            coins=economy.underdog_coins,
        )
        foot = [rule(inner), *wrap(Span(about, "dim"), inner)]
        room = height - 3 - len(foot)
        listed = fill(self.cursor.draw(rows, inner, room), room)
        return box([line("  ", heading), *listed, *foot], width, height, note=self.cursor.hint)

    def _table(self, width: int) -> list[Line]:
        voice, rules = self.desk.app.voice, self.desk.rules
        roster, size = self.desk.campaign.listed(self.desk.warband), width * 2 // 5 - 4
        columns = [Column(voice("roster.name"), flex=True), Column(width=size)]
        columns += [
            Column(voice(f"market.rating.{part}"), align="right") for part in ("own", "gear", "sum")
        ]
        most = max((fighter_rating(rules, one) for one in roster), default=0)
        rows: list[list[Cell]] = []
        for one in roster:
            own, gear = rules.sheets.worth(one), gear_worth(rules, one.gear)
            bar = stacked_bar(((own, "info"), (gear, "warn")), most, size)
            whole = Span(str(fighter_rating(rules, one)), "figure")
            rows.append([one.name, bar, Span(str(own), "info"), Span(str(gear), "warn"), whole])
        return table(columns, rows, width, gap=2)


class Round(Section):
    """What the town will pay and cost when the round is closed."""

    @property
    def is_shown(self) -> bool:
        return bool({DISTRICTS, UPKEEP} & set(self.desk.campaign.town))

    def draw(self, width: int, height: int) -> list[Line]:
        return self.desk.cached(("round", width, height), lambda: self._drawn(width, height))

    def _drawn(self, width: int, height: int) -> list[Line]:
        rows = books_lines(self.desk, min(width - 4, _WIDEST_BOOKS), height - 2)
        title, left = self.desk.app.voice("market.round.heading"), height - len(rows) - 2
        if left < _LEAST_CHART:
            return box(rows, width, height, title)
        return box(rows, width, None, title) + treasury_pane(self.desk, width, left)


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
        if width < _WIDE:
            return self._list(width, height)
        left = width * 3 // 5
        key = ("treasury's chart", width, height)
        right = self.desk.cached(key, lambda: treasury_pane(self.desk, width - left, height))
        return beside((self._list(left, height), left), (right, width - left))

    def _list(self, width: int, height: int) -> list[Line]:
        voice, inner, room = self.desk.app.voice, width - 4, height - 4 - _FOOT_LINES
        self._catch_up(room)
        columns = [
            Column(voice("market.ledger.sum"), 8, align="right"),
            Column(voice("market.ledger.balance"), 8, align="right"),
            Column(voice("market.ledger.what"), flex=True),
        ]
        shown, at = self.cursor.window(room), self.cursor.index
        heading, *rows = table(columns, [self._row(n) for n in shown], inner - 2, gap=2)
        listed = [
            striped(marked(row, inner, n == at), n) for n, row in zip(shown, rows, strict=True)
        ]
        in_full = wrap(voice(self._entries[at][0].event.say), inner) if self._entries else []
        inside = [line("  ", heading), *fill(listed, room), rule(inner), *in_full]
        # The count would be only of what has been read so far.
        return box(inside, width, height, note=self.cursor.hint.partition(" ")[0])

    def _row(self, place: int) -> list[Cell]:
        entry, balance = self._entries[place]
        coins = Span(f"{entry.event.coins:+}", "good" if entry.event.coins > 0 else "bad")
        return [coins, Span(str(balance), "figure"), self.desk.app.voice(entry.event.say)]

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
