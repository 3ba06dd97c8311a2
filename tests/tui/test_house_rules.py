import json
from pathlib import Path

import pytest

from data.words.voice import LANGUAGES, Voice
from domain.core.say import term
from saves.campaigns.sample import create_sample
from tests.support.house import full_starter
from tests.support.keys import playing
from tests.support.saves import start_battle
from tui.cli import main
from tui.launch import make_app

QUICK = 'rules = "town"\nfigures.pace = 9\ngear.club.name = "Cosh [/]"'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("packs").mkdir()
    Path("packs/quick.toml").write_text(QUICK)
    Path("packs/notes.txt").write_text("")


@pytest.fixture
def save(tmp_path):
    create_sample(path := tmp_path / "game.warband", "en").close()
    return path


@pytest.fixture
def warband(capsys):
    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return run


@pytest.mark.parametrize("language", LANGUAGES)
async def test_adopt_after_a_preview_then_undo(save, language):
    async with playing(make_app(save, language, 1)) as player:
        voice = player.app.voice
        await player.press("O H")
        assert voice("house.page.stock") in player.text
        await player.press("a")
        await player.type("pac")
        await player.press("enter")
        assert ("quick.toml" in player.text, "notes.txt" in player.text) == (True, False)
        await player.press("enter")
        assert "6 -> 9" in player.text
        assert voice(term("gear", "club")) != "Cosh [/]"
        await player.press("enter")
        assert "pace 6 -> 9" in player.text
        assert voice(term("gear", "club")) == "Cosh [/]"
        await player.press("u")
        assert voice("house.page.stock") in player.text
        assert voice(term("gear", "club")) != "Cosh [/]"
        await player.press("U s enter")
        assert voice("house.page.stock") in player.text


async def test_write_a_starter_break_it_and_mend_it(save):
    async with playing(make_app(save, "en", 1)) as player:
        await player.press("H n enter")
        Path("house-rules.toml").write_text('rules = "town"\ngear.club.prise = 1')
        await player.press("a enter")
        assert '"prise"' in player.text
        Path("house-rules.toml").write_text(full_starter(), encoding="utf-8")
        await player.press("enter enter")
        assert "In force: Our house rules" in player.text
        await player.press("n enter")
        assert "exists already" in " ".join(player.text.split())


async def test_the_picker_takes_a_typed_path_and_completes_it(save):
    async with playing(make_app(save, "en", 1)) as player:
        await player.press("H a")
        await player.type("nowhere/")
        assert "no such folder" in player.text
        await player.press("ctrl+u")
        await player.paste(f"'{save.parent}/pa'")
        await player.press("tab q enter")
        assert "What will change" in player.text


async def test_in_a_battle_adopting_is_refused_with_the_reason(save):
    async with playing(app := make_app(save, "en", 1)) as player:
        app.attempt(lambda: app.shelf.desk.give(start_battle(app.shelf.desk.session)))
        await player.press("H a")
        assert app.notice[0].id == "camp.in_battle"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_commands_write_and_check_a_starter(warband, language):
    warband(f"--lang {language} pack new")
    assert "house-rules.toml" in warband("pack new", status=2)
    assert Voice(language)("house.sound", file="house-rules.toml") in warband(
        f"--lang {language} pack check house-rules.toml"
    )
    for command in ("new", "check", "adopt", "reset"):
        assert "--json" in warband(f"--lang {language} pack {command} --help")


def test_the_commands_adopt_and_reset(warband, save):
    adopt = "--save game.warband pack adopt packs/quick.toml"
    assert "pace 6 -> 9" in warband(f"{adopt} --dry-run")
    done = warband(f"{adopt} --json")
    assert {"old": 6, "new": 9} in [one["figures"]["pace"] for one in done["fighters"]]
    assert "already" in warband(adopt, status=1)
    assert "pace 9 -> 6" in warband("--save game.warband pack reset")
    warband("--save game.warband check")


def test_a_new_campaign_can_start_with_a_pack(warband):
    Path("rich.toml").write_text('rules = "town"\neconomy.treasury = 9000')
    warband("--save a.warband new --pack rich.toml")
    assert warband("--save a.warband show --json")["warbands"][0]["treasury"] == 9000
    warband("--save b.warband new --pack packs/notes.txt", status=2)
    assert not Path("b.warband").exists()
