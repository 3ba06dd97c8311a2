"""What a terminal emulator shows, with the speed-up and on Textual's public API alone."""

import os
import re
import select
import signal
from importlib import import_module
from inspect import getsource
from pathlib import Path
from pkgutil import walk_packages
from random import Random

import pyte
import pytest
from rich.color import ColorSystem
from textual.app import App
from textual.screen import ModalScreen, Screen

import tui
import tui.screens
from saves.campaigns.sample import create_sample
from tests.support.bare_terminal import PATIENCE, on_terminal
from tests.support.keys import playing
from tui.launch import make_app
from tui.terminal import speed_up
from tui.terminal.patcher import Patcher
from tui.terminal.plain_driver import PlainDriver
from tui.widgets.canvas import cleaned
from tui.widgets.charset import Charset
from tui.widgets.lines import Span
from tui.widgets.page import Page
from tui.widgets.page_app import PageApp
from tui.widgets.palettes import LANTERN
from tui.widgets.theme import ROLES, TERMINAL, colours_of

either_way = pytest.mark.parametrize("speed", ["1", "0"], ids=["sped up", "public"])


@pytest.fixture
def save(tmp_path):
    create_sample(tmp_path / "shown.warband", "en").close()
    return tmp_path / "shown.warband"


class Emulator:
    def __init__(self, terminal):
        self.terminal, self.screen = terminal, pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def until(self, holds):
        while not holds():
            assert select.select([self.terminal.line], [], [], PATIENCE)[0], self.text
            self.stream.feed(os.read(self.terminal.line, 65536))


@either_way
async def test_the_terminal_shows_what_the_app_draws(save, tmp_path, speed):
    steps = {"down": b"\x1b[B", "h": b"h", "escape": b"\x1b", "6": b"6", "?": b"?", "L": b"L"}
    twin = tmp_path / "twin.warband"
    twin.write_bytes(save.read_bytes())
    async with playing(make_app(twin, "en")) as player:
        with on_terminal("--save", save, WARBAND_SPEED_UP=speed) as terminal:
            emulator = Emulator(terminal)
            for key, sent in steps.items():
                emulator.until(lambda: emulator.text == player.text)
                await player.press(key)
                terminal.send(sent)
            emulator.until(lambda: emulator.text == player.text)
            emulator.stream.feed(b"\x1b[3;1HBroadcast message from root")
            assert emulator.text != player.text
            terminal.send(b"\x0c")
            emulator.until(lambda: emulator.text == player.text)


@either_way
def test_a_field_has_the_terminals_own_cursor(save, speed):
    with on_terminal("--save", save, WARBAND_SPEED_UP=speed) as terminal:
        emulator = Emulator(terminal)
        screen = emulator.screen
        emulator.until(lambda: "Roster" in emulator.text and screen.cursor.hidden)
        terminal.send(b"rRed Anna\x1bb")
        emulator.until(
            lambda: (
                screen.display[screen.cursor.y][screen.cursor.x :].startswith("Anna")
                and not screen.cursor.hidden
            )
        )
        terminal.send(b"\r")
        emulator.until(lambda: screen.cursor.hidden and "Red Anna" in emulator.text)


@either_way
def test_ctrl_z_gives_the_terminal_back_and_takes_it_again(save, speed):
    with on_terminal("--save", save, WARBAND_SPEED_UP=speed) as terminal:
        terminal.expect("Roster")
        terminal.send(b"\x1a")
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        assert terminal.is_sane
        terminal.process.send_signal(signal.SIGCONT)
        emulator = Emulator(terminal)
        emulator.until(lambda: "[1 Roster]" in emulator.text and not terminal.is_sane)


@pytest.mark.parametrize(("value", "is_coloured"), [("", True), ("1", False)])
def test_only_a_no_color_that_is_not_empty_switches_colour_off(save, value, is_coloured):
    with on_terminal("--save", save, NO_COLOR=value) as terminal:
        terminal.expect("Help")
    assert (b"38;" in terminal.received) == is_coloured


@pytest.mark.parametrize("theme", [TERMINAL, LANTERN], ids=lambda theme: theme.name)
def test_patches_add_up_to_a_whole_frame(theme):
    random, colours = Random(1), colours_of(theme)

    def seen(screen):
        """A blank shows only its background."""
        cells = (screen.buffer[y][x] for y in range(4) for x in range(30))
        return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]

    def emulated():
        screen = pyte.Screen(30, 4)
        feed = pyte.Stream(screen).feed
        feed("\x1b[?7l")
        return screen, Patcher(feed, lambda shown: None, ColorSystem.TRUECOLOR)

    def row():
        words = random.choices(["Anna ", "Борис", "剣", "  ", "█░"], k=5)
        return [Span(word, random.choice(list(ROLES))) for word in words]

    patched, patcher = emulated()
    rows = [row() for _ in range(4)]
    for _ in range(150):
        rows[random.randrange(4)][random.randrange(5)] = row()[0]
        whole, fresh = emulated()
        for painter in (patcher, fresh):
            painter.paint(cleaned(rows, 30, 4, Charset()), colours)
        assert seen(patched) == seen(whole)


@pytest.mark.parametrize("version", ["9.0.0", "8.3.0", "8.20.1", ""])
def test_the_speed_up_is_off_on_a_textual_that_it_does_not_know(version, monkeypatch):
    monkeypatch.setattr(speed_up, "textual_version", lambda: version)
    assert speed_up.driver_class() is PlainDriver


def test_only_the_terminal_folder_has_private_names_of_textual():
    """Nor may a page or the app take one for its own, by chance."""
    root = Path(tui.__file__).parent
    for path in set(root.rglob("*.py")) - set(root.glob("terminal/*.py")):
        assert not re.search(r"textual\._|\bapp\._", path.read_text(encoding="utf-8")), path
    for module in walk_packages(tui.screens.__path__, "tui.screens."):
        import_module(module.name)
    for theirs, kinds in ((ModalScreen(), [Page]), (App(), [PageApp])):
        for kind in kinds:
            kinds += [one for one in kind.__subclasses__() if one.__module__.startswith("tui.")]
            used = re.findall(r"(?:self\.|def )(_[a-z]\w*)", getsource(kind))
            assert not set(used) & set(dir(theirs)), kind


async def test_tabs_are_screens_and_dialogs_are_modal_on_textuals_own_stack(save):
    async with playing(make_app(save, "en")) as player:
        app, names = player.app, []
        for key in "2341":
            await player.press(key)
            names.append(type(app.screen).__name__)
        assert names == ["BattleScreen", "InjuriesScreen", "AdvancesScreen", "RosterScreen"]
        await player.press("h")
        assert isinstance(app.screen, ModalScreen)
        assert isinstance(app.screen_stack[-2], Screen)
        await app.pop_screen()
        assert app.pages == [app.screen]


async def test_colours_come_from_the_theme(save):
    async with playing(make_app(save, "en")) as player:
        player.app.theme = "terminal"
        assert player.app.colours.style("bad").color.number == 1
        player.app.theme = "nord"
        assert player.app.colours.style("bad").color.triplet.hex == "#bf616a"
