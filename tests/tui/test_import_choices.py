"""Matching, picking and rehearsing an import."""

import json

import pytest

from domain.state.campaign import Match
from tests.support.keys import playing
from tests.tui.test_importing import campaign_of, exported, run
from tui.cli import main
from tui.launch import make_app

ROSTER = "Name,XP,Edges,Gear\nAnna,5,Wall of Oak,2 x Rattle (loud)\nBoris,0,,\n"


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "game.warband"
    assert run(path, "new") == 0
    return path


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "roster.csv").write_text(ROSTER)
    return path


@pytest.fixture
def answer(save, capsys):
    def imported(*arguments):
        capsys.readouterr()
        assert run(save, "import", *arguments, "--json") == 0
        return json.loads(capsys.readouterr().out)

    return imported


def bestiary(file):
    file.write_text("Name,XP\n" + "".join(f"Rat {n},0\n" for n in range(100)) + "Dire Wolf,5\n")
    return file


def test_what_is_unknown_is_listed_for_its_fighter(save, file, answer, capsys):
    anna, boris = answer(file, "--dry-run")["fighters"]
    assert {"kind": "edges", "text": "Wall of Oak"} in anna["unknown"]
    assert boris["unknown"] == []
    run(save, "import", file)
    told = capsys.readouterr().out
    assert '? Anna: not understood: edge "Wall of Oak"' in told
    assert told.count("Wall of Oak") == 1


def test_a_stat_blocks_unknown_word_is_told_once(save, file, capsys):
    dice = "Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d8"
    file.write_text(f"Tom\nAttributes: {dice}\nEdges: Moon Dancer\nGear: lute\n")
    assert run(save, "import", file, "--dry-run") == 0
    told = capsys.readouterr().out
    assert (told.count("Moon Dancer"), told.count("lute")) == (1, 1)
    assert "kept in the fighter's notes" in told


def test_a_match_is_remembered_exported_forgotten_and_undone(save, file, answer):
    def edges(*arguments):
        return answer(file, *arguments)["fighters"][0]["edges"]

    kept = (Match("wall of oak", "edges", "block"),)
    assert edges("--match", "wall of oak=Block") == edges() == ["block"]
    assert run(copy := save.with_name("copy.warband"), "import", exported(save)) == 0
    assert campaign_of(copy).matches == kept
    assert edges("--match", "WALL OF OAK=") == []
    assert campaign_of(save).matches == ()
    assert run(save, "undo") == 0
    assert campaign_of(save).matches == kept


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("--match", "block"), "TEXT=ID"),
        (("--match", "Wall of Oak=dagger"), "Choose from"),
        (("--only", "Clara"), "no fighter called"),
        (("--only", ""), "no fighter called"),
        (("--encoding", "rot13"), "koi8-r"),
    ],
)
def test_a_bad_choice_is_told(save, file, capsys, arguments, told):
    assert run(save, "import", file, *arguments) == 2
    assert told in capsys.readouterr().err


def test_a_dry_run_shows_the_names_that_they_would_get(save, file, answer):
    answer(file)
    before = campaign_of(save)
    rehearsed = answer(file, "--dry-run", "--match", "Rattle=club")
    assert campaign_of(save) == before
    assert rehearsed == answer(file, "--match", "Rattle=club")
    assert rehearsed["fighters"][0]["name"] != "Anna"


def test_a_dry_run_refuses_a_bestiary_as_the_import_does(save, file, answer, capsys):
    assert run(save, "import", bestiary(file)) == 1
    told = capsys.readouterr().err
    assert run(save, "import", file, "--dry-run") == 1
    assert capsys.readouterr().err == told
    assert main(["import", str(file), "--dry-run"]) == 1
    assert len(answer(file, "--list")["fighters"]) == 101
    chosen = answer(file, "--only", "wolf", "--only", "rat 1")["fighters"]
    assert [one["name"] for one in chosen] == ["Rat 1", "Dire Wolf"]


def test_a_dry_run_of_a_restore_minds_the_save_that_is_there(save):
    file, copy = exported(save), save.with_name("copy.warband")
    assert run(save, "import", file, "--dry-run") == 2
    assert run(copy, "import", file, "--dry-run") == 0
    assert not copy.exists()


async def previewed(player, file):
    await player.press("I enter")
    await player.paste(str(file))
    await player.press("enter")


async def test_the_preview_takes_an_encoding_and_a_match(save, file):
    file.write_bytes(ROSTER.replace("Anna", "Bożena").encode("cp1250"))
    async with playing(make_app(save, "en")) as player:
        await previewed(player, file)
        assert 'Not understood: edge "Wall of Oak"' in player.text
        await player.press("e")
        await player.type("1250")
        await player.press("enter m enter")
        await player.type("block")
        await player.press("enter enter")
        campaign = player.app.shelf.desk.campaign
        assert (campaign.fighters[0].name, campaign.fighters[0].sheet.edges) == (
            "Bożena",
            ("block",),
        )
        assert campaign.matches == (Match("Wall of Oak", "edges", "block"),)


async def test_one_beast_is_picked_from_a_bestiary(save, file):
    async with playing(make_app(save, "ru")) as player:
        await previewed(player, bestiary(file))
        await player.press("f")
        await player.type("wolf")
        await player.press("tab enter enter")
        assert [one.name for one in player.app.shelf.desk.campaign.fighters] == ["Dire Wolf"]
