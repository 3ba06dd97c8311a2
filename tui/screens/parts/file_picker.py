"""Choosing a file: walk through folders, type to narrow the list, or type a whole path."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from domain.core.say import BadInput, Say, fold, say
from tui.actions import Command, Key
from tui.widgets.cursor import Cursor
from tui.widgets.layout import fill, rule
from tui.widgets.lines import Line, Span, cells, crop, line, wrap
from tui.widgets.page import Dialog, Label
from tui.widgets.page_app import PageApp
from tui.widgets.text_field import TextField

_LONGEST_PATH = 1000


class _Listed(NamedTuple):
    name: str
    is_folder: bool


def typed_path(text: str, folder: Path) -> Path:
    """A path as a person types or pastes it: relative to the folder, with `~`, or in quotes."""
    # `Path.expanduser` raises on an unknown user, where a shell leaves the name as it is.
    return folder / os.path.expanduser(text.strip().strip("\"'"))  # noqa: PTH111


def working_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:
        return Path.home()


class FilePicker(Dialog):
    """A `Problem` from `chosen` keeps it open. `start` is a folder, or a file to open on.

    Only files with one of the `suffixes` are listed, but any file can be named in full.
    """

    dialog_width = 76
    help = say("picker.help")

    def __init__(
        self,
        app: PageApp,
        title: Label,
        chosen: Callable[[Path], object],
        suffixes: tuple[str, ...] = (),
        start: Path | None = None,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.field = TextField(limit=_LONGEST_PATH)
        self.cursor = Cursor(lambda: len(self._matches))
        self._chosen, self._suffixes = chosen, suffixes
        self._matches: list[_Listed] = []
        self._listing: tuple[Path, list[_Listed] | None] | None = None
        start = (start or working_folder()).absolute()
        folder = next(one for one in (start, *start.parents) if os.path.isdir(one))  # noqa: PTH112
        self._enter(folder, "" if folder == start else start.name)

    def _enter(self, folder: Path, cursor_on: str = "") -> None:
        self.folder = Path(os.path.normpath(folder))
        self.field.set("")
        self._narrow()
        names = [one.name for one in self._matches]
        first_file = next((n for n, one in enumerate(self._matches) if not one.is_folder), 0)
        self.cursor.index = names.index(cursor_on) if cursor_on in names else first_file

    def _typed(self) -> tuple[Path, str]:
        """The folder that the text leads to, and what is typed after it."""
        text = self.field.text.strip().strip("\"'")
        cut = max(text.rfind("/"), text.rfind(os.sep)) + 1
        return typed_path(text[:cut], self.folder), text[cut:]

    def _contents(self, folder: Path) -> list[_Listed] | None:
        """None if it cannot be read. Pipes and devices are left out: reading one could hang."""
        if self._listing is None or self._listing[0] != folder:
            try:
                with os.scandir(folder) as entries:
                    found = [_Listed(one.name, os.path.isdir(one)) for one in entries]  # noqa: PTH112
            except OSError:
                self._listing = folder, None
            else:
                found.sort(key=lambda one: (not one.is_folder, one.name.casefold()))
                usable = [one for one in found if one.is_folder or _is_file(folder / one.name)]
                self._listing = folder, usable
        return self._listing[1]

    def _narrow(self) -> None:
        folder, typed = self._typed()
        wanted = fold(typed)

        def fits(one: _Listed) -> bool:
            is_kind = one.is_folder or one.name.lower().endswith(self._suffixes or "")
            is_hidden = one.name.startswith(".") and not typed.startswith(".")
            return one.name == typed or (is_kind and not is_hidden and wanted in fold(one.name))

        found = sorted(
            filter(fits, self._contents(folder) or ()),
            key=lambda one: (one.name != typed, not fold(one.name).startswith(wanted)),
        )
        goes_up = typed in ("", "..") and folder != folder.parent
        self._matches = [_Listed("..", True)] * goes_up + found
        self.cursor.index = 0

    def wants(self, key: Key) -> bool:
        return key.character != "?" and self.field.wants(key)

    def take(self, key: Key) -> None:
        self.field.take(key)
        self._narrow()

    def paste(self, text: str) -> None:
        self.field.insert(text)
        self._narrow()

    def commands(self) -> list[Command]:
        none = None if self._matches else say("ui.nothing_found")
        return [
            Command("open", self._open),
            Command("next", self._complete, none, say("picker.complete")),
            *self.cursor.commands(),
        ]

    def _complete(self) -> None:
        one, text = self._matches[self.cursor.index], self.field.text.strip().strip("\"'")
        self.field.set(text.removesuffix(self._typed()[1]) + one.name + "/" * one.is_folder)
        self._narrow()

    def _open(self) -> None:
        folder, typed = self._typed()
        if not self._matches:
            if os.path.isdir(whole := typed_path(self.field.text, self.folder)):  # noqa: PTH112
                self._enter(whole)
                return
            raise BadInput("files.missing", file=str(folder / typed))
        one = self._matches[self.cursor.index]
        if one.is_folder:
            self._enter(folder / one.name, folder.name if one.name == ".." else "")
        else:
            self.app.finish(self, lambda: self._chosen(folder / one.name))

    def note(self) -> str:
        return self.cursor.hint

    def _remark(self, folder: Path) -> Say | None:
        if self._contents(folder) is None:
            return say("picker.unreadable")
        return None if self._matches else say("ui.nothing_found")

    def draw(self, width: int, height: int) -> list[Line]:
        folder, room = self._typed()[0], height - 3
        shown = self.voice.value(str(folder))
        place = crop(Span(shown, "title"), max(cells(shown) - width, 0), cells(shown))
        search = line(Span(self.voice("picker.prompt"), "dim"))
        rows = [
            line(Span(self.voice.value(name) + "/", "dim") if is_folder else self.voice.value(name))
            for name, is_folder in self._matches
        ]
        body = self.cursor.draw(rows, width, room)
        if remark := self._remark(folder):
            body += wrap(Span("  " + self.voice(remark), "dim"), width)
        typed = self.field.draw(width) if self.field.text else search
        return [place, typed, rule(width), *fill(body, room)]


def _is_file(path: Path) -> bool:
    """`Path.is_file` raises in a folder that may be listed but not entered."""
    return os.path.isfile(path)  # noqa: PTH113
