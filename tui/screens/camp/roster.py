"""The roster: who is in the warband, with the card of the fighter under the cursor."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.engine import Order, Played
from domain.orders.roster import Hire, TakeVolunteer, WriteIn
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.camp.fighter_actions import fighter_commands
from tui.screens.camp.fighter_pane import card_box, pane_width, short_standing
from tui.screens.camp.fresh_start import start_again_command
from tui.screens.camp.hiring import hire, joining_refusal, take_volunteer, volunteer_refusal
from tui.screens.parts.card import packed
from tui.screens.shell.tab import Tab
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, box, fill, table
from tui.widgets.lines import Line, Span, clip, line, spread, width_of, wrap
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class RosterScreen(Tab):
    title = titled("keys.tab_roster")
    help = say("roster.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self.fighters))
        last = desk.recall("roster")
        self.cursor.index = next((n for n, f in enumerate(self.fighters) if str(f.id) == last), 0)

    @property
    def fighters(self) -> list[Fighter]:
        desk = self.desk
        return desk.cached("roster", lambda: desk.campaign.roster(desk.warband))

    @property
    def current(self) -> Fighter | None:
        return self.fighters[self.cursor.index] if self.fighters else None

    def played(self, order: Order, played: Played) -> None:
        if isinstance(order, Hire | TakeVolunteer | WriteIn):
            self.cursor.index = len(self.fighters) - 1

    @property
    def fighter_in_view(self) -> int:
        return self.current.id if self.current else 0

    def own_commands(self) -> list[Command]:
        return self.desk.cached(("roster.commands", self.cursor.index), self._commands)

    def _commands(self) -> list[Command]:
        desk, fighter = self.desk, self.current
        closed = joining_refusal(desk)
        joining = [
            Command("hire", partial(hire, desk), closed),
            Command("write_in", self._write_in, closed, shown=fighter is None),
        ]
        camp = [
            Command(
                "volunteer", partial(take_volunteer, desk), volunteer_refusal(desk), shown=False
            ),
            Command("treasury", self._treasury, shown=False),
            Command("graveyard", self._graveyard, shown=False),
        ]
        again = start_again_command(desk)
        if desk.band.wiped_out:
            joining.insert(0, again)
        else:
            camp.append(again)
        if fighter is None:
            return joining + camp
        own = fighter_commands(desk, fighter.id)
        return [
            Command("open", partial(self._open, fighter.id)),
            *joining,
            *(command._replace(shown=command.action == "equip") for command in own),
            *camp,
            *self.cursor.commands(),
        ]

    def _open(self, fighter: int) -> None:
        from tui.screens.camp.fighter import FighterPage

        self.app.open(FighterPage(self.desk, fighter))

    def _write_in(self) -> None:
        from tui.screens.camp.fighter_form import write_in

        write_in(self.desk)

    def _treasury(self) -> None:
        from tui.screens.camp.treasury import adjust_treasury

        adjust_treasury(self.desk)

    def _graveyard(self) -> None:
        from tui.screens.camp.graveyard import GraveyardPage

        self.app.open(GraveyardPage(self.desk))

    def body(self, width: int, height: int) -> list[Line]:
        fighter = self.current
        if fighter is None:
            return box(self._how_to_start(width - 4), width, height)
        self.desk.remember("roster", str(fighter.id))
        right = pane_width(width)
        card = card_box(self.desk, fighter, right, height)
        return [a + b for a, b in zip(self._list(width - right, height), card, strict=True)]

    def _list(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        heading, *rows = self.desk.cached(("roster.rows", inner), lambda: self._table(inner - 2))
        lines = [line("  ", heading), *self.cursor.draw(rows, inner, height - 3)]
        made_for = ("roster.keys", inner, self.cursor.index)
        keys = self.desk.cached(made_for, lambda: self._more_keys(inner))
        if len(lines) + len(keys) < height - 2:
            lines = fill(lines, height - 2 - len(keys)) + keys
        return box(lines, width, height, note=self.cursor.hint)

    def _table(self, width: int) -> list[Line]:
        sheets, voice = self.desk.rules.sheets, self.voice
        columns = [Column(voice(title)) for title in sheets.columns]
        rows = [[voice.value(cell) for cell in sheets.row(one)] for one in self.fighters]
        # The rule set's columns give way only once the names are down to a third of the list.
        rest = table(columns, rows, width * 2 // 3)
        room = width - width_of(rest[0]) - 1
        names = [line(Span(voice("roster.name"), "dim"))]
        names += [self._marked_name(fighter, room) for fighter in self.fighters]
        return [spread(name, row, width) for name, row in zip(names, rest, strict=True)]

    def _marked_name(self, fighter: Fighter, width: int) -> Line:
        """The name gives way to the marks, which must always be seen."""
        marks = short_standing(self.desk, fighter)
        return line(clip(fighter.name, width - width_of(marks)), marks)

    def _more_keys(self, width: int) -> list[Line]:
        """The keys that the footer has no room for."""
        parts = [
            line(
                Span(command.keys[0], "dim" if command.refusal else "key"),
                " ",
                Span(self.voice(command.name), "dim"),
            )
            for command in self.own_commands()
            if not command.shown and len(command.keys[0]) == 1
        ]
        return packed(parts, width)

    def _how_to_start(self, width: int) -> list[Line]:
        title = "roster.empty.wiped_out" if self.desk.band.wiped_out else "roster.empty.title"
        rows = [[], *wrap(Span(self.voice(title), "title"), width), []]
        for command in self.own_commands():
            offered = command.action != "start_again" or not command.refusal
            if offered and self.voice.knows(text := f"roster.empty.{command.action}"):
                rows += wrap(line(Span(command.keys[0], "key"), "  ", self.voice(text)), width, 3)
        return rows


RosterTab = RosterScreen  # Its released name.
