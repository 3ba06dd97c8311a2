import pytest

from domain.orders.aftermath import Award
from tests.support.aftermath import ODD_NAMES, camp, campaign_of, named, opened, report, row_of


def beaten(tmp_path, **options):
    session = camp(tmp_path, **options)
    report(session, "lost", "out", "dying", "stabilized", "active")
    return session


def injuries(player):
    return [fate.injury for fate in campaign_of(player).warbands[0].aftermath.fates[:3]]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_roll_and_all_nine_chances_are_shown(tmp_path, language):
    async with opened(beaten(tmp_path, names=ODD_NAMES), "3", language) as player:
        assert "2d6-5" in player.text
        assert player.text.count("%") == 9
        assert "28%" in row_of(player, "%")


async def test_the_result_stays_until_the_player_moves_on(tmp_path):
    async with opened(beaten(tmp_path), "3 t 1 space 2 enter") as player:
        assert named(campaign_of(player), "Anna").dead
        assert "* Dead" in player.text
        await player.press("? escape")
        assert "* Dead" in player.text
        assert "enter Next casualty" in player.footer
        await player.press("enter")
        assert player.selected.startswith("> Boris")
        assert injuries(player) == ["dead", "", ""]


async def test_nobody_rolls_twice(tmp_path):
    async with opened(beaten(tmp_path), "3 enter") as player:
        before = campaign_of(player)
        await player.press("t")
        assert "\n ! " in player.text
        assert campaign_of(player) == before


async def test_half_done_and_resumed(tmp_path):
    session = beaten(tmp_path)
    async with opened(session, "3 t 6 space 3 enter down down t 5 enter") as player:
        assert injuries(player) == ["laid_up", "", ""]
    async with opened(session, "5 enter") as player:
        assert injuries(player) == ["laid_up", "", "recovered"]
        assert player.selected.count("> Clara") == 1
    async with opened(session, "") as player:
        assert "> Boris" in player.selected
        await player.press("up")
        assert "[6]" in player.text
        assert "[3]" in player.text


async def test_rolling_for_everyone_leads_to_the_award(tmp_path):
    async with opened(beaten(tmp_path), "3 a") as player:
        assert all(injuries(player))
        await player.press("enter")
        assert "enter Award it all" in player.footer


async def test_undo_returns_to_the_casualty(tmp_path):
    async with opened(beaten(tmp_path), "3 t 1 space 1 enter enter u") as player:
        assert not named(campaign_of(player), "Anna").dead
        assert player.selected.startswith("> Anna")
        assert "enter Roll" in player.footer


async def test_in_camp_it_lists_the_recovering(tmp_path):
    session = camp(tmp_path)
    report(session, "won", "active")
    session.give(Award(session.campaign.warbands[0].id))
    async with opened(session, "3") as player:
        assert "There is nothing to roll" in player.text
        assert "Nobody is recovering" in player.text
        await player.press("2 r down down down down space enter t 3 space 4 enter enter enter 3")
        assert row_of(player, "Anna") == "> Anna misses 2 more battles"


async def test_the_chart_stays_as_he_faced_it(tmp_path):
    async with opened(beaten(tmp_path), "3") as player:
        faced = row_of(player, "Long recovery").split()[-1]
        await player.press("t 3 space 3 space 1 enter")
        assert named(campaign_of(player), "Anna").sheet.hindrances == ("one_arm",)
        assert row_of(player, "Long recovery").split()[-1] == faced
