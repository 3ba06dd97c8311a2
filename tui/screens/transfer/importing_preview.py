"""What an import would add, before anything is added."""

from collections.abc import Callable
from typing import Self

from domain.core.say import Say, say
from domain.orders.enlist import Enlist
from domain.state.fighter import Fighter, clean_name
from saves.archives.archive import Archive
from saves.importers import reading
from saves.importers.found import Found
from tui.actions import Command
from tui.screens.parts.card import card_lines
from tui.screens.shell.open_campaign import Desk
from tui.widgets.cursor import Cursor
from tui.widgets.dialogs import Ask
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, clip, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.reader import Reader

_LIST_WIDTH = 30
_WARNING_LINES = 4


class PreviewPage(Page):
    title = titled("imports.title")
    help = say("imports.preview.help")

    def __init__(self, desk: Desk, found: Found) -> None:
        super().__init__(desk.app)
        self.desk, self.rules = desk, desk.rules
        self.found = self._as_read = found
        self.spent = True
        self.left_out: set[int] = set()
        self.cursor = Cursor(lambda: len(self.found.fighters))
        self._named = ""
        self._move_in: Callable[[str], object] | None = None

    @classmethod
    def of_warband(cls, desk: Desk, archive: Archive, move_in: Callable[[str], object]) -> Self:
        """An exported warband comes whole, with its points as they are."""
        page = cls(desk, Found(tuple(archive.fighters)))
        page.rules, page._named, page._move_in = archive.rules, archive.name, move_in
        return page

    @property
    def chosen(self) -> tuple[Fighter, ...]:
        return tuple(one for n, one in enumerate(self.found.fighters) if n not in self.left_out)

    def commands(self) -> list[Command]:
        whole = say("imports.preview.whole") if self._move_in else None
        nobody = None if self.chosen or whole else say("imports.nobody")
        add = self._add if self.desk.warband and not whole else self._ask_name
        return [
            Command("enlist", add, nobody),
            Command("leave_out", self._leave_out, whole),
            Command("points_spent", self._switch_points, whole),
            Command("import_details", self._details),
            Command("enlist_anew", self._ask_name, nobody),
            *self.cursor.commands(),
        ]

    def _leave_out(self) -> None:
        self.left_out ^= {self.cursor.index}

    def _switch_points(self) -> None:
        self.spent = not self.spent
        self.found = self._as_read if self.spent else reading.unspent(self._as_read, self.rules)

    def _ask_name(self) -> None:
        title = say("imports.preview.name")
        self.app.open(Ask(self.app, title, self._move_in or self._found, self._named))

    def _add(self) -> None:
        self.desk.give(Enlist(self.desk.warband, self.chosen))
        self.desk.show("roster")

    def _found(self, name: str) -> None:
        played = self.desk.give(Enlist(0, self.chosen, founding=clean_name(name)))
        self.desk.view(played.campaign.warbands[-1].id)
        self.desk.show("roster")

    def _details(self) -> None:
        def text(width: int) -> list[Line]:
            warned = self._warnings(self.found.warnings, width)
            return [*warned, *([[]] if warned else []), *self._card(width, compact=False)]

        self.app.open(Reader(self.app, say("keys.import_details"), text))

    def _warnings(self, warnings: tuple[Say, ...], width: int) -> list[Line]:
        spans = (Span("! " + self.voice(warning), "warn") for warning in warnings)
        return [row for span in spans for row in wrap(span, width, indent=2)]

    def _card(self, width: int, compact: bool = True) -> list[Line]:
        if not self.found.fighters:
            return []
        fighter = self.found.fighters[self.cursor.index]
        return [
            *wrap(Span(self.voice.value(fighter.name), "title"), width),
            *card_lines(self.voice, self.rules.sheets.card(fighter), width, compact),
            *(wrap(Span(fighter.notes, "dim"), width) if fighter.notes else []),
        ]

    def _heading(self) -> str:
        count, voice = len(self.chosen), self.voice
        if self._move_in:
            return voice("imports.preview.moving", count=count, warband=self._named)
        points = say("imports.preview.spent" if self.spent else "imports.preview.unspent")
        if self.desk.warband:
            band = self.desk.band.name
            return voice("imports.preview.joining", count=count, warband=band, points=points)
        return voice("imports.preview.founding", count=count, points=points)

    def _warning_box(self, width: int) -> list[Line]:
        if not (warnings := self.found.warnings):
            return []
        # Those about the fighter under the cursor come first.
        name = self.found.fighters[self.cursor.index].name
        first = sorted(warnings, key=lambda one: one.args.get("name") != name)[: _WARNING_LINES + 1]
        rows = self._warnings(tuple(first), width - 4)
        note = self.voice("imports.preview.more") if len(rows) > _WARNING_LINES else ""
        title = self.voice("imports.preview.warnings", count=len(warnings))
        return box(rows, width, _WARNING_LINES + 2, title, note)

    def draw(self, width: int, height: int) -> list[Line]:
        warned = self._warning_box(width)
        room, rest = height - 1 - len(warned), width - _LIST_WIDTH
        names = [
            line("[ ] " if n in self.left_out else "[x] ", self.voice.value(one.name))
            for n, one in enumerate(self.found.fighters)
        ]
        listed = self.cursor.draw(names, _LIST_WIDTH - 4, room - 2)
        card = self._card(rest - 4)
        more = self.voice("imports.preview.more") if len(card) > room - 2 else ""
        title = self.voice.value(self.title)
        panes = beside(
            (box(listed, _LIST_WIDTH, room, title, self.cursor.hint), _LIST_WIDTH),
            (box(card, rest, room, note=more), rest),
        )
        return [clip(line(" ", self._heading()), width), *panes, *warned]
