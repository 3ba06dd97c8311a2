import pytest

from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app


def sample(tmp_path, rules, language="en"):
    path = tmp_path / "campaign.db"
    create_sample(path, language, rules, seed=1, opponent="").close()
    return path


def battle_of(player):
    return player.app.shelf.desk.campaign.battle


async def test_a_tracked_battle_by_single_keys_through_a_restart_to_the_injuries(tmp_path):
    path = sample(tmp_path, "town")
    async with playing(make_app(path, "en")) as player:
        await player.press("2 k right enter b right s down w w left k right down d u d")
        await player.press("down d down d e")
        screen = player.text
        assert "Spirit d6 and Wild Die against 4" in " ".join(
            row[1:43].strip() for row in screen.split("\n")
        )
    async with playing(make_app(path, "en")) as player:
        desk = player.app.shelf.desk
        assert player.text.split("\n")[:10] == screen.split("\n")[:10]
        await player.press("2 4 2 1 1 3 e left d e 1")
        battle = battle_of(player)
        assert (battle.winner, battle.rolled, battle.pool(1)) == (1, 0, 3)
        fates = desk.campaign.warbands[1].aftermath.fates
        assert [fate.ended for fate in fates[1:5]] == ["out", "stabilized", "dying", "dying"]
        assert (fates[1].felled_by, battle.units[1].kills) == (battle.units[1].id, 1)
        await player.press("enter")
        assert desk.tab == "injuries"
    assert check(path) == []


async def test_doors_is_tracked_by_hit_points_and_the_app_rolls_when_asked(tmp_path):
    async with playing(make_app(sample(tmp_path, "doors", "ru"), "ru")) as player:
        await player.press("2 k right enter 1 right w t 3 enter")
        assert battle_of(player).of_side(2)[0].hit_points == 5
        await player.press("d left k")
        assert ("2d6" in player.text, battle_of(player).rolled) == (True, 0)
        await player.press("r")
        assert (battle_of(player).units[0].kills, battle_of(player).rolled) == (1, 2)


@pytest.mark.parametrize("rules", ["town", "doors"])
@pytest.mark.parametrize("enemy", ["right", ""], ids=["warband", "strangers"])
async def test_an_attack_takes_three_keys(tmp_path, rules, enemy):
    async with playing(make_app(sample(tmp_path, rules), "en")) as player:
        session = player.app.shelf.desk.session
        await player.press(f"2 t {enemy} enter")
        while session.pending or battle_of(player).turn != 1:
            await player.press("enter" if session.pending else "e")
        rolled = battle_of(player).rolled
        await player.press("a enter enter")
        assert session.pending is None
        assert battle_of(player).rolled > rolled


async def test_real_dice_go_on_one_line(tmp_path):
    async with playing(make_app(sample(tmp_path, "town"), "en")) as player:
        session = player.app.shelf.desk.session
        await player.press("2 t right enter enter T right down down")
        await player.press("a enter 5 space 3 space 4 space 4 enter")  # Ten keys.
        assert session.pending is None
        assert (battle_of(player).of_side(2)[2].shaken, battle_of(player).rolled) == (True, 0)
