"""Importing: where the fighters come from, a file or a paste box."""

from pathlib import Path

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from domain.core.say import BadInput, say
from domain.ruleset.protocol import Rules
from saves.archives.archive import Archive, moving_in, restore
from saves.campaigns import library
from saves.importers import reading
from saves.importers.found import Found
from saves.importers.source import Source
from tui.actions import Command, Key
from tui.screens.parts.file_picker import FilePicker
from tui.screens.shell.campaign_switcher import Shelf
from tui.screens.shell.open_campaign import Desk
from tui.screens.transfer.importing_preview import PreviewPage
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.page import Page, titled
from tui.widgets.pick import Choice, Pick
from tui.widgets.text_box import TextBox

_LONGEST_PASTE = 200_000
_TAB = "⇥"


class Importer:
    """With a `path`, a restored campaign is kept there and not among the player's others."""

    def __init__(self, shelf: Shelf, path: Path | None = None) -> None:
        self.shelf, self.app, self.path = shelf, shelf.app, path

    @property
    def rules(self) -> Rules:
        desk = self.shelf.desk
        return desk.rules if desk else make_rules(stock_pack(RULE_SETS[0]))

    def ask_source(self) -> None:
        no_files = say("seats.no_files") if self.shelf.is_remote else None
        ways = [
            Choice(say("imports.from_file"), self.ask_file, refusal=no_files),
            Choice(say("imports.from_paste"), lambda: self.app.open(PastePage(self))),
        ]
        self.app.open(Pick(self.app, say("imports.title"), ways, lambda way: way()))

    def ask_file(self) -> None:
        self.shelf.require_host("seats.no_files")
        self.app.open(FilePicker(self.app, say("imports.pick_file"), self._read))

    def _read(self, path: Path) -> None:
        self.read(Source.of_file(path))

    def read(self, source: Source) -> None:
        desk = self.shelf.desk
        self.offer(source.read(self.rules, desk.campaign.matches if desk else ()), source)

    def offer(self, found: Found | Archive, source: Source | None = None) -> None:
        """Shows what was read. Nothing changes until the player agrees."""
        desk = self.shelf.desk
        if isinstance(found, Archive) and (found.is_campaign or desk is None):
            self.shelf.require_host()
            question = say("imports.ask_restore", name=found.name, count=len(found.fighters))
            self.app.open(Confirm(self.app, question, lambda: self._restore(found)))
        elif desk is None:
            raise BadInput("imports.campaign_first")
        elif isinstance(found, Archive):
            reading.require_rules(found.campaign.rules, desk.campaign.rules)
            self.app.open(
                PreviewPage.of_warband(desk, found, lambda name: _move(desk, found, name))
            )
        else:
            self.app.open(PreviewPage(desk, found, source))

    def _restore(self, archive: Archive) -> None:
        path = self.path or library.new_path(archive.name)
        self.shelf.take(restore(archive, path))
        self.app.tell(say("imports.restored", name=archive.name, file=str(path)))


def _move(desk: Desk, archive: Archive, name: str) -> None:
    played = desk.give(moving_in(archive, name))
    desk.view(played.campaign.warbands[-1].id)
    desk.show("roster")


class PastePage(Page):
    """It stays under the preview, so that Escape there comes back to the text."""

    title = titled("imports.paste.title")
    help = say("imports.paste.help")

    def __init__(self, importer: Importer) -> None:
        super().__init__(importer.app)
        self.importer = importer
        self.editor = TextBox(limit=_LONGEST_PASTE)

    @property
    def unsaved(self) -> bool:
        return bool(self.editor.text.strip())

    def wants(self, key: Key) -> bool:
        return self.editor.wants(key)

    def take(self, key: Key) -> None:
        self.editor.take(key)

    def paste(self, text: str) -> None:
        if len(self.editor.text) + len(text) > _LONGEST_PASTE:
            raise BadInput("imports.paste.too_long")
        # The box would turn the tabs of cells copied from a spreadsheet into spaces.
        self.editor.insert(text.replace("\t", _TAB))

    def commands(self) -> list[Command]:
        empty = None if self.unsaved else say("imports.paste.prompt")
        return [Command("read_pasted", self._read, empty), Command("back", self._leave)]

    def _read(self) -> None:
        text = self.editor.text.replace(_TAB, "\t")
        self.importer.read(Source(text))

    def _leave(self) -> None:
        if self.unsaved:
            self.app.open(Confirm(self.app, say("imports.paste.discard"), self.app.back))
        else:
            self.app.back()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.editor.draw(width - 4, height - 2)
        if not self.editor.text:
            lines += [[], *wrap(Span(self.voice("imports.paste.prompt"), "dim"), width - 4)]
        return box(lines, width, height, self.voice.value(self.title), self.editor.hint)
