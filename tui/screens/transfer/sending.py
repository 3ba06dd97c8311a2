"""A text on its way out: to the player's own clipboard, or to a file."""

from functools import partial
from pathlib import Path

from domain.core.say import Say, say
from saves.exporters.writing import would_overwrite, write_bytes
from tui.actions import Command
from tui.screens.parts.file_picker import typed_path, working_folder
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.reader import Reader

# Terminals drop a longer OSC 52 message without a word: some at 8 kB encoded, many at 100 kB.
SURELY_COPIED = 6_000
MOST_COPIED = 74_000
MOST_SHOWN = 40_000


def send(desk: Desk, text: str, suggested_file_name: str, messages: tuple[str, ...] = ()) -> None:
    desk.app.open(SendingPage(desk, text, suggested_file_name, messages))


class SendingPage(Reader):
    help = say("sending.help")

    def __init__(
        self, desk: Desk, text: str, file_name: str, messages: tuple[str, ...] = ()
    ) -> None:
        super().__init__(desk.app, file_name, self._preview)
        self.desk = desk
        self.text = text
        self._messages, self._copied = messages if messages[1:] else (), 0
        content = text.encode(errors="replace")
        self._byte_count, self._file = len(content), FileToWrite(desk, content, file_name)

    def _preview(self, width: int) -> list[Line]:
        shown = self.text[:MOST_SHOWN].replace("\u200b", "").lstrip("\ufeff").splitlines()
        rows = [row for part in shown for row in wrap(self.voice.value(part), width)]
        if len(self.text) > MOST_SHOWN:
            rows += [[], *wrap(Span(self.voice("sending.cut"), "dim"), width)]
        return rows

    def _with_size(self, message: str) -> Say:
        return say(message, kilobytes=-(-self._byte_count // 1000))

    def commands(self) -> list[Command]:
        too_long = (
            self._with_size("sending.too_long")
            if self._byte_count > MOST_COPIED and not self._messages
            else None
        )
        return [
            Command("copy_text", self._copy_next if self._messages else self._copy, too_long),
            Command("write_file", self._file.ask_where),
            *super().commands(),
        ]

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self.text.lstrip("\ufeff"))
        is_long = self._byte_count > SURELY_COPIED
        self.app.tell(self._with_size("sending.copied_long" if is_long else "sending.copied"))

    def _copy_next(self) -> None:
        """After the last message it begins again."""
        count = len(self._messages)
        self._copied = self._copied % count + 1
        self.app.copy_to_clipboard(self._messages[self._copied - 1])
        told = "news.copied" if self._copied < count else "news.copied_last"
        self.app.tell(say(told, number=self._copied, of=count))


class FileToWrite:
    """Asks for a name, and asks again before a file is replaced."""

    def __init__(self, desk: Desk, content: bytes, file_name: str) -> None:
        self.desk, self.app = desk, desk.app
        self._content, self._file_name = content, file_name

    def ask_where(self) -> None:
        self.desk.shelf.require_host("seats.no_files")
        prompt = say("sending.where", folder=str(working_folder()))
        title = say("keys.write_file")
        self.app.open(Ask(self.app, title, self._chosen, self._file_name, prompt, limit=1000))

    def _chosen(self, typed: str) -> None:
        self._file_name = typed or self._file_name
        file = typed_path(self._file_name, working_folder())
        if would_overwrite(file):
            question = say("sending.overwrite", file=str(file))
            self.app.open(Confirm(self.app, question, partial(self._write, file), self.ask_where))
        else:
            self._write(file)

    def _write(self, file: Path) -> None:
        write_bytes(file, self._content)
        self.app.tell(say("sending.written", file=str(file)))
