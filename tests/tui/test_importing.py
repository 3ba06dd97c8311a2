import io
import json
from pathlib import Path

import pytest

from saves.play.session import Session
from tests.support.keys import playing
from tui.cli import main
from tui.launch import make_app

ROSTER = Path(__file__).parents[1] / "imports" / "roster.csv"


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "game.warband"
    assert run(path, "new") == 0
    return path


def run(save, *arguments):
    return main(["--save", str(save), *map(str, arguments)])


def campaign_of(save):
    with Session.open(save, read_only=True) as session:
        return session.campaign


def exported(save, *arguments):
    file = save.with_name("export.json")
    assert run(save, "import", ROSTER) == 0
    assert run(save, "export", "--format", "json", "--output", file, *arguments) == 0
    return file


def test_a_whole_file_is_one_order(save):
    before = campaign_of(save)
    assert run(save, "import", ROSTER, "--dry-run") == 0
    assert campaign_of(save) == before
    assert run(save, "import", ROSTER) == 0
    with Session.open(save) as session:
        assert len(session.campaign.fighters) == 4
        session.undo()
        assert session.campaign == before


def test_a_warband_is_founded_asked_for_and_found_by_its_beginning(save, capsys):
    assert run(save, "import", ROSTER, "--warband", "Night Shift") == 0
    assert run(save, "import", ROSTER) == 2
    assert "Night Shift" in capsys.readouterr().err
    assert run(save, "import", ROSTER, "--warband", "NIG") == 0
    campaign = campaign_of(save)
    assert [len(campaign.roster(band.id)) for band in campaign.warbands] == [0, 8]


def test_a_file_that_overfills_the_roster_adds_nobody(save, tmp_path):
    (crowd := tmp_path / "crowd").write_text("name,xp\n" + "Bob,0\n" * 101)
    assert run(save, "import", crowd) == 1
    assert campaign_of(save).fighters == ()


def test_standard_input_with_points_left_to_spend(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ROSTER.read_bytes())))
    assert main(["import", "-", "--dry-run", "--unspent", "--json"]) == 0
    fighters = json.loads(capsys.readouterr().out)["fighters"]
    assert [one["points"] for one in fighters] == [5, 4, 1, 0]


def test_a_campaign_is_restored_into_a_new_save_only(save, tmp_path):
    file = exported(save)
    assert run(save, "import", file) == 2
    assert run(tmp_path / "copy.warband", "import", file) == 0
    assert campaign_of(tmp_path / "copy.warband") == campaign_of(save)


async def test_a_file_is_previewed_and_chosen_from(save):
    async with playing(make_app(save, "en")) as player:
        await player.press("I enter")
        await player.paste(str(ROSTER))
        await player.press("enter down")
        assert "Marksman" in player.text
        desk = player.app.shelf.desk
        assert desk.campaign.fighters == ()
        await player.press("space p enter")
        assert [desk.rules.careers.points(one) for one in desk.campaign.fighters] == [5, 1, 0]
        await player.press("u")
        assert desk.campaign.fighters == ()


async def test_pasted_cells_outlast_escape_and_found_a_warband(save):
    async with playing(make_app(save, "ru")) as player:
        await player.press("I down enter")
        await player.paste("Имя\tОпыт\tГлаза\r[/]Ян\t5\tсерые")
        await player.press("tab")
        assert "Столбец «Глаза»" in player.text
        await player.press("escape tab n")
        await player.type("Дозор")
        await player.press("enter")
        desk = player.app.shelf.desk
        assert desk.band.name == "Дозор"
        assert [one.name for one in desk.campaign.roster(desk.warband)] == ["[/]Ян"]


async def test_the_welcome_page_opens_an_exported_campaign(save):
    file = exported(save)
    async with playing(make_app(None, "en")) as player:
        await player.press("I")
        await player.paste(str(file))
        await player.press("enter y")
        assert player.app.shelf.desk.campaign == campaign_of(save)


async def test_an_exported_warband_moves_in_under_a_new_name(save):
    file = exported(save, "--warband", campaign_of(save).warbands[0].name)
    async with playing(make_app(save, "en")) as player:
        await player.press("I enter")
        await player.paste(str(file))
        await player.press("enter enter")
        await player.type("Second")
        await player.press("enter")
        desk = player.app.shelf.desk
        assert desk.band.name == "Second"
        assert len(desk.campaign.roster(desk.warband)) == 4
