"""Any terminal, a dropped line and an unexpected error."""

import os
import re
from pathlib import Path

import pytest

from data.words.voice import WORDS
from saves.campaigns import library
from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from tests.support.bare_terminal import PATIENCE, on_terminal
from tests.support.keys import playing
from tui.cli import main
from tui.launch import make_app
from tui.terminal.driver import HUNG_UP, Keyboard
from tui.widgets import glyphs
from tui.widgets.charset import Charset

BROKEN_ROSTER = (
    "from tui.screens.camp.roster import RosterScreen\nRosterScreen.draw = lambda *_: 1 / 0"
)
NO_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "sample.warband"
    create_sample(path, "en").close()
    library.set_last_opened(path)
    return path


def test_the_linux_console_gets_only_sequences_that_it_knows(save):
    with on_terminal(TERM="linux", NO_COLOR="1", LC_ALL="C", COLUMNS="80", LINES="24") as terminal:
        terminal.expect("Roster")
        terminal.resize(40, 10)
        terminal.expect("60x20")
        terminal.resize(250, 70)
        terminal.expect("Roster")
        terminal.send(b"\xff\xd0q")
        assert terminal.status() == 0
        assert terminal.is_sane
    known = rb"\x1b\[([\d;]*[HJ]|[0-7;]*m|[0-7;]*([34]9;?)+m|\?(7|25|1049|2004)[hl])"
    assert not re.findall(rb"\x1b.{0,12}", re.sub(known, b"", terminal.received))
    assert not re.search(rb"[\[;][34][0-8](;\d+)*m", terminal.received)


def test_an_ascii_locale_gets_ascii_even_in_russian():
    with on_terminal("--lang", "ru", **NO_UTF8) as terminal:
        terminal.expect("????")
        terminal.send(b"s\r")
        terminal.expect("[8 ???")
        terminal.send(b"q")
        assert terminal.status() == 0
    assert terminal.received.isascii()


def test_a_dumb_terminal_gets_one_message():
    with on_terminal(TERM="dumb") as terminal:
        assert terminal.status() == 2
    assert b"ssh -t" in terminal.received
    assert terminal.received.count(b"\n") == 1


def test_a_dropped_line_ends_the_process_without_any_signal(save):
    with on_terminal(before="import signal; signal.signal(1, signal.SIG_IGN)") as terminal:
        terminal.expect("Roster")
        os.close(terminal.line)
        terminal.line = None
        assert terminal.process.wait(PATIENCE) == HUNG_UP
    assert not check(save)


def test_a_page_that_cannot_be_drawn_is_logged_and_traps_nobody(save):
    with on_terminal(before=BROKEN_ROSTER) as terminal:
        assert terminal.status() == 70
        assert terminal.is_sane
    assert b"Traceback" not in terminal.received
    message = terminal.received.rpartition(b"\x1b[?25h")[2].decode()
    assert message.count("\n") == 1
    assert "ZeroDivisionError" in Path(message.split()[-1]).read_text()
    assert not check(save)
    with on_terminal(before=BROKEN_ROSTER) as terminal:
        terminal.expect("The last start ended in an error")
    with on_terminal(before=BROKEN_ROSTER) as terminal:
        terminal.expect("[6 Journal]")
        terminal.send(b"1")
        assert terminal.status() == 70
        assert terminal.is_sane


def test_an_error_in_a_command_is_logged_too(save):
    with on_terminal(
        "check", before="import saves.campaigns.check; saves.campaigns.check.check = None"
    ) as terminal:
        assert terminal.status() == 70
    [log] = (library.home() / "logs").iterdir()
    assert terminal.received.decode().endswith(f"{log}\r\n")
    assert terminal.received.count(b"\n") == 1
    assert "TypeError" in log.read_text()


@pytest.mark.parametrize(
    ("encoding", "reads", "keys"),
    [
        ("utf-8", [b"\xd0", b"\xb9"], ["й"]),
        ("utf-8", [b"\xe9", b"q\x1b[A"], ["\ufffd", "q", "up"]),
        ("utf-8", [b"\x1bq\x1b\x1b[B"], ["escape", "q", "escape", "down"]),
        ("ascii", ["й".encode()], ["й"]),
        ("koi8-r", ["й".encode("koi8-r")], ["й"]),
    ],
)
def test_bytes_become_keys(encoding, reads, keys):
    keyboard = Keyboard(encoding)
    events = [event for read in reads for event in keyboard.feed(read)]
    assert [event.character if event.is_printable else event.key for event in events] == keys


def test_a_paste_arrives_whole():
    [paste] = Keyboard("utf-8").feed(b"\x1b[200~one\ntwo\x1b[201~")
    assert paste.text == "one\ntwo"


async def test_a_small_window_holds_keys_and_timers(save):
    rung = []
    async with playing(make_app(save, "en")) as player:
        player.app.later(1, lambda: rung.append(True))
        await player.resize(60, 19)
        await player.press("6")
        player.tick()
        assert "60x20" in player.text
        assert not rung
        await player.resize(200, 60)
        player.tick()
        assert "[1 Roster]" in player.text
        assert rung == [True]


def test_every_sign_has_a_stand_in_of_its_own_width():
    words = "".join(file.read_text(encoding="utf-8") for file in WORDS.glob("*/*.toml"))
    drawn = "".join(value for name, value in vars(glyphs).items() if name.isupper())
    signs = "".join(sign for sign in set(words + drawn) if not sign.isalpha())
    shown = Charset(ascii=True).shown(signs)
    assert shown.isascii()
    assert len(shown) == len(signs)


def test_letters_stay_as_far_as_the_encoding_has_them():
    assert Charset(True, "koi8-r").shown("«Яé剣»") == '"Я???"'


@pytest.mark.parametrize("way", ["option", "variable", "setting"])
def test_commands_speak_ascii_when_asked(way, monkeypatch, capsys):
    if way == "variable":
        monkeypatch.setenv("WARBAND_ASCII", "1")
    if way == "setting":
        library.home().mkdir()
        (library.home() / "settings.toml").write_text("ascii = true")
    main([*["--ascii"] * (way == "option"), "--lang", "ru", "nonsense"])
    assert '"nonsense"' in capsys.readouterr().err
