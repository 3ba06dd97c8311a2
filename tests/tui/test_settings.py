"""Remapping keys."""

import json
import re
from pathlib import Path

import pytest

from data.words.voice import WORDS
from tests.support.bare_terminal import on_terminal
from tui import settings
from tui.actions import DEFAULT_KEYS, GROUPS
from tui.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")


def write(text):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_text(text, encoding="utf-8")


def test_the_app_its_footer_and_its_sentences_follow_the_settings():
    write(
        'ascii = true\n[keys]\nundo = "ctrl+z"\nquit = "f10"\n'
        'sample_campaign = "ф"\nadd_rival = "b"\njournal_all = "e"'
    )
    with on_terminal() as terminal:
        terminal.expect("ctrl+z undoes it")
        terminal.send(b"qa")
        terminal.expect("+--")
        terminal.send(b"\x1b[21~")
        assert terminal.status() == 0
    assert b"f10" in terminal.received
    assert all(sign.isascii() or sign.isalpha() for sign in terminal.received.decode())


def test_keys_lists_what_is_in_force(capsys):
    write('[keys]\nundo = "U"\nredo = "u"\nback = "f4"\ndeed.move = "M"')
    assert main(["keys", "--json"]) == 0
    keys = json.loads(capsys.readouterr().out)["keys"]
    assert (keys["undo"], keys["deed.move"], keys["back"]) == (["U"], ["M"], ["f4", "escape"])
    assert main(["keys"]) == 0
    listing = capsys.readouterr().out
    assert re.search(r"undo +U +Undo", listing)
    assert str(settings.path()) in listing


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[keys]\nunod = "z"', 'Did you mean "undo"?'),
        ('[keys]\nundo = "pagup"', 'undo: There is no key "pagup". Did you mean "pageup"?'),
        ('[keys]\nundo = "ctrl+m"', "cannot be used"),
        ('[keys]\nhire = "down"', "cannot be the key of hire"),
        ('[keys]\nhire = "a"\nequip = "a"', "the key of equip"),
        ("[keys]\nundo = []", "in quotes"),
        ("[keys]\nundo = 1", "in quotes"),
        ("keys = 1", "table"),
        ('ascii = "yes"', "ascii: "),
        ("asci = true", 'Did you mean "ascii"?'),
        ("[keys\n", "line 1"),
    ],
)
def test_a_mistake_gets_one_message(text, complaint, capsys):
    write(text)
    assert main(["keys"]) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.startswith(str(settings.path()))
    assert complaint in message


def test_a_default_key_gives_way_to_the_players_own(capsys):
    write('[keys]\nhire = "+"\ndeed.move = "M"')
    assert main(["keys", "--json"]) == 0
    keys = json.loads(capsys.readouterr().out)["keys"]
    assert (keys["lower_fighter"], keys["looks"]) == (["="], ["f12"])


def test_no_action_is_in_two_groups():
    assert sum(map(len, GROUPS.values())) == len(DEFAULT_KEYS)


def test_sentences_name_real_actions():
    words = "".join(file.read_text(encoding="utf-8") for file in WORDS.glob("*/*.toml"))
    assert {"undo"} <= set(re.findall(r"\{@(.*?)\}", words)) <= set(DEFAULT_KEYS)


def test_the_manual_is_true():
    tables = MANUAL.partition("## Typing")[0]
    cells = re.findall(r"\| ((?:`[^`]+`[, ]*)+)\|", tables)
    named = {key for cell in cells for key in re.findall("`(.+?)`", cell)}
    in_use = {key for keys in DEFAULT_KEYS.values() for key in keys}
    assert len(named) > 20
    assert named - in_use == set()
    write(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert settings.load().keys["hire"] == ("+", "f2")
