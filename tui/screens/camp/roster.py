"""The roster: the warband's grid, and under it the fighter who is chosen."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.orders.engine import Order, Played
from domain.orders.roster import Bench
from domain.state.fighter import Fighter
from tui.actions import Command, Key
from tui.screens.camp import roster_panes
from tui.screens.camp.fighter_actions import fighter_commands
from tui.screens.camp.roster_actions import camp_commands, joining_commands, marked_commands
from tui.screens.camp.roster_grid import grid
from tui.screens.camp.roster_rows import Row, rows_of
from tui.screens.camp.roster_sifting import Sifting
from tui.screens.parts.card import as_many_as_fit, packed
from tui.screens.shell.tab import Tab
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor
from tui.widgets.layout import box, fill
from tui.widgets.lines import Line, Span, line, width_of, wrap
from tui.widgets.page import titled
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

VIEWS = ("both", "grid", "card")
_ON_THE_EDGE = ("sort_roster", "filter_roster", "mark", "compare", "roster_view")
_JOINING = ("camp.joins", "camp.volunteers")
_FRAME = 3  # The grid's two borders and its heading.


class RosterScreen(Tab):
    title = titled("keys.tab_roster")
    help = say("roster.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.sifting = Sifting(desk)
        self.cursor = Cursor(lambda: len(self.rows))
        self.marks: frozenset[int] = frozenset()
        view, last = desk.recall("roster view"), desk.recall("roster")
        self.view = view if view in VIEWS else VIEWS[0]
        self._chosen = int(last) if last.isdecimal() else 0
        self._warband = desk.warband
        self._rows: list[Row] = []

    @property
    def rows(self) -> list[Row]:
        """Those shown. However they have changed, the cursor stays with its fighter."""
        if self._warband != self.desk.warband:
            self._warband = self.desk.warband
            self.sifting.drop_filter()
        rows = self.sifting.rows
        if rows is not self._rows:
            self._rows, ids = rows, [row.fighter.id for row in rows]
            self.marks &= {row.fighter.id for row in rows_of(self.desk)}
            if self._chosen in ids:
                self.cursor.index = ids.index(self._chosen)
        return rows

    @property
    def fighters(self) -> list[Fighter]:
        return [row.fighter for row in self.rows]

    @property
    def current(self) -> Fighter | None:
        return self.rows[self.cursor.index].fighter if self.rows else None

    @property
    def fighter_in_view(self) -> int:
        return self.current.id if self.current else 0

    def played(self, order: Order, played: Played) -> None:
        """The cursor goes to a newcomer, whom no filter may hide."""
        joined = [event.fighters[0] for event in played.events if event.say.id in _JOINING]
        if joined and order.warband == self._warband:
            self._chosen = joined[-1]
            self.sifting.drop_filter()

    def focused_field(self) -> TextField | None:
        return self.sifting.field if rows_of(self.desk) else None

    def take(self, key: Key) -> None:
        super().take(key)
        self.sifting.typed()

    def paste(self, text: str) -> None:
        super().paste(text)
        self.sifting.typed()

    def own_commands(self) -> list[Command]:
        if self.focused_field():
            return [*self.sifting.typing_commands(), *self.cursor.commands()]
        key = ("roster commands", self.fighter_in_view, self.marks, self.sifting.sieve)
        return self.desk.cached(key, self._commands)

    def _commands(self) -> list[Command]:
        desk, fighter = self.desk, self.current
        joining, camp = joining_commands(desk), camp_commands(desk)
        if not rows_of(desk):
            return joining + camp
        if fighter is None:
            return [*self._way_back(), *self.sifting.commands(), *joining, *camp]
        marked = [row.fighter for row in rows_of(desk) if row.fighter.id in self.marks]
        for_all = marked_commands(desk, marked or [fighter], are_marked=bool(marked))
        taken = {command.action for command in for_all}
        own = [c for c in fighter_commands(desk, fighter.id) if c.action not in taken]
        return [
            *(for_all if marked else []),
            *self._way_back(),
            Command("open", partial(self._open, fighter.id)),
            *joining,
            *(command._replace(shown=command.action == "equip") for command in own),
            *self.sifting.commands(),
            *self._list_commands(fighter),
            *([] if marked else for_all),
            *camp,
            *self.cursor.commands(),
        ]

    def _list_commands(self, fighter: Fighter) -> list[Command]:
        alone = say("roster.no.alone") if len(rows_of(self.desk)) < 2 else None
        fixed = self._why_fixed(fighter)
        commands = [
            Command("mark", self._mark),
            Command("mark_all", self._mark_all),
            Command("compare", partial(self._compare, fighter.id), alone),
            Command("roster_view", self._next_view, label=say("roster.view")),
            Command("raise_fighter", partial(self._move, fighter.id, -1), fixed),
            Command("lower_fighter", partial(self._move, fighter.id, 1), fixed),
        ]
        return [command._replace(shown=False) for command in commands]

    def _why_fixed(self, fighter: Fighter) -> Say | None:
        desk, sieve = self.desk, self.sifting.sieve
        if sieve.narrows or sieve.sort is not None:
            return say("roster.no.sifted")
        if fighter.id == desk.band.leader:
            return say("roster.no.leader_first")
        return desk.refusal(Bench(desk.warband, fighter.id, not fighter.benched))

    def _way_back(self) -> list[Command]:
        """Escape lets go of the marks, then of the filter, then of the sorting."""
        sifting = self.sifting
        if self.marks:
            return [Command("back", self._unmark, label=say("roster.marks.drop"))]
        if sifting.sieve.narrows:
            return [Command("back", sifting.drop_filter, label=say("roster.filter.drop"))]
        if sifting.sieve.sort is not None:
            return [Command("back", sifting.drop_sort, label=say("roster.sort.own"))]
        return []

    def _mark(self) -> None:
        self.marks ^= {self.fighter_in_view}
        self.cursor.move(1)

    def _mark_all(self) -> None:
        shown = {one.id for one in self.fighters}
        self.marks = self.marks - shown if shown <= self.marks else self.marks | shown

    def _unmark(self) -> None:
        self.marks = frozenset()

    def _next_view(self) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]
        self.desk.remember("roster view", self.view)

    def _move(self, fighter: int, steps: int) -> None:
        from domain.orders.roster_order import MoveInRoster

        self.desk.give(MoveInRoster(self.desk.warband, fighter, steps))

    def _open(self, fighter: int) -> None:
        from tui.screens.camp.fighter import FighterPage

        self.app.open(FighterPage(self.desk, fighter))

    def _compare(self, chosen: int) -> None:
        """The marked come first, then the chosen one, then those after him."""
        from tui.screens.camp.comparison import ComparisonPage

        ids = [row.fighter.id for row in rows_of(self.desk)]
        at = ids.index(chosen)
        marked = [one for one in ids if one in self.marks]
        first, second, *_ = dict.fromkeys([*marked, *ids[at:], *ids[:at]])
        self.app.open(ComparisonPage(self.desk, first, second))

    def body(self, width: int, height: int) -> list[Line]:
        desk, everyone, fighter = self.desk, rows_of(self.desk), self.current
        if not everyone:
            return box(self._how_to_start(width - 4), width, height)
        if fighter is None:
            return self._grid_box(width, height)
        self._chosen = fighter.id
        desk.remember("roster", str(fighter.id))
        if self.view == "grid" or (self.view == "card" and self.sifting.field):
            return self._grid_box(width, height)
        row = self.rows[self.cursor.index]
        if self.view == "card":
            top = _FRAME + 1
        else:
            wanted = _FRAME + len(everyone) + len(self.sifting.lines(width - 4))
            top = min(wanted, height - roster_panes.least_height(width, height))
        keys = self._other_keys()
        return self._grid_box(width, top) + roster_panes.panes(desk, row, width, height - top, keys)

    def _grid_box(self, width: int, height: int) -> list[Line]:
        desk, sieve, inner = self.desk, self.sifting.sieve, width - 4
        made = desk.cached(
            ("roster grid", inner, sieve.sort, self.marks),
            lambda: grid(desk, rows_of(desk), inner - 2, sieve, self.marks),
        )
        lines = [*self.sifting.lines(inner), line("  ", made.heading)]
        rows = [made.lines[row.fighter.id] for row in self.rows]
        lines += self.cursor.draw(rows, inner, height - 2 - len(lines))
        if not rows:
            lines += [[], *wrap(Span(self.voice("roster.filter.nobody"), "warn"), inner)]
        elif self.view == "grid":
            keys = packed(self._other_keys(), inner)
            if len(lines) + len(keys) < height - 2:
                lines = fill(lines, height - 2 - len(keys)) + keys
        title = desk.cached(("roster title", inner, sieve, self.marks), lambda: self._title(inner))
        return box(lines, width, height, title, self._edge(inner))

    def _title(self, width: int) -> Line:
        marked = [Span(self.voice("roster.marks.count", count=len(self.marks)), "marked")]
        parts = [*([marked] if self.marks else []), *self.sifting.title()]
        return as_many_as_fit(parts, Span(f" {glyphs.DOT} ", "dim"), width)

    def _edge(self, width: int) -> Line:
        """The list's own keys, and where the cursor is in it."""
        commands = {command.action: command for command in self.own_commands()}
        keys = [self._key(commands[one]) for one in _ON_THE_EDGE if one in commands]
        hint = line("  ", self.cursor.hint) if self.cursor.hint else []
        return as_many_as_fit(keys, Span("  "), width - width_of(hint)) + hint

    def _other_keys(self) -> list[Line]:
        """Those that neither the footer nor the grid's edge has room for."""
        unshown = (c for c in self.own_commands() if not c.shown and c.action not in _ON_THE_EDGE)
        return [self._key(one) for one in unshown if one.keys and len(one.keys[0]) == 1]

    def _key(self, command: Command) -> Line:
        key = Span(command.keys[0] if command.keys else "", "dim" if command.refusal else "key")
        return line(key, " ", Span(self.voice(command.name), "dim"))

    def _how_to_start(self, width: int) -> list[Line]:
        title = "roster.empty.wiped_out" if self.desk.band.wiped_out else "roster.empty.title"
        rows = [[], *wrap(Span(self.voice(title), "title"), width), []]
        for command in self.own_commands():
            offered = command.action != "start_again" or not command.refusal
            if offered and self.voice.knows(text := f"roster.empty.{command.action}"):
                rows += wrap(line(Span(command.keys[0], "key"), "  ", self.voice(text)), width, 3)
        return rows


RosterTab = RosterScreen  # Its released name.
