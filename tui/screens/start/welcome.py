"""The first page that a new player sees."""

from functools import partial
from pathlib import Path

from tui.actions import Command
from tui.screens.shell.campaign_switcher import Shelf
from tui.screens.start.founding import ask_new_campaign, ask_sample, open_sample
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, line, styled, wrap
from tui.widgets.page import Page, titled

_WIDTH = 72


class WelcomePage(Page):
    """With a `path`, the campaign is created there and not among the player's others."""

    title = titled("shell.welcome.title")

    def __init__(self, shelf: Shelf, path: Path | None) -> None:
        super().__init__(shelf.app)
        self.path = path
        self.ways = [
            Command("sample_town", partial(open_sample, shelf, path)),
            Command("new_campaign", partial(ask_new_campaign, shelf, path)),
            Command("import", partial(shelf.ask_import_file, path)),
        ]
        self.samples = Command("sample_campaign", partial(ask_sample, shelf, path), shown=False)
        self.cursor = Cursor(lambda: len(self.ways))

    def commands(self) -> list[Command]:
        choose = Command("choose", self.ways[self.cursor.index].run)
        return [choose, *self.ways, self.samples, *self.cursor.commands()]

    def draw(self, width: int, height: int) -> list[Line]:
        outer = min(_WIDTH, width)
        voice, inner = self.voice, outer - 4
        rows: list[Line] = [[], *wrap(voice("shell.welcome.about"), inner), []]
        for n, way in enumerate(self.ways):
            name = line(Span(way.keys[0], "key"), "  ", voice(f"shell.welcome.{way.action}"))
            rows.append(marked(name, inner, n == self.cursor.index))
            about = wrap(voice(f"shell.welcome.{way.action}_text"), inner - 5)
            rows += [*(line(" " * 5, styled(row, "dim")) for row in about), []]
        samples = line(Span(self.samples.keys[0], "key"), "  ", voice("shell.welcome.samples"))
        rows += [line("  ", samples, "     ", Span("L", "key"), "  ", voice("keys.language")), []]
        if self.path:
            rows += wrap(voice("shell.welcome.path", path=str(self.path)), inner)[:3]
        rows += wrap(voice("shell.welcome.saving"), inner)
        if len(rows) > height - 2:
            rows = [row for row in rows if row][: height - 2]
        boxed = box(rows, outer, title=voice.value(self.title))
        above: list[Line] = [[] for _ in range((height - len(boxed)) // 2)]
        return above + [line(" " * ((width - outer) // 2), row) for row in boxed]
