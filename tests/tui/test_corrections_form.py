"""The referee's corrections, by keys alone."""

import pytest

from domain.orders.aftermath import Award
from domain.orders.corrections import CorrectFighter
from domain.orders.corrections_line_up import CorrectLineUp
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from tests.support.aftermath import ODD_NAMES, camp, campaign_of, found, named, opened, report


async def test_the_fighter_under_the_cursor_is_corrected_only_with_a_reason(tmp_path):
    async with opened(camp(tmp_path), "down F enter tab tab tab tab tab 2") as player:
        assert "Battles to miss 0 -> 2" in player.text
        await player.press("enter")
        assert "Give a reason" in player.text
        await player.type("Flu")
        await player.press("enter 6")
        assert named(campaign_of(player), "Boris").absent == 2
        assert "Reason: Flu" in player.text
        await player.press("u")
        assert named(campaign_of(player), "Boris").absent == 0


async def test_a_fighter_comes_back_from_the_graveyard(tmp_path):
    session = camp(tmp_path)
    anna = named(session.campaign, "Anna")
    session.give(CorrectFighter(anna.warband, {"dead": "yes"}, "Slip", anna.id))
    async with opened(session, "y F x tab tab tab left enter") as player:
        assert not named(campaign_of(player), "Anna").dead


async def test_a_unit_is_corrected_from_the_map(tmp_path):
    session = camp(tmp_path, ("Anna",), tier="wild")
    ours, theirs = session.campaign.warbands[0].id, found(session, "Rivals", ("Boris",))
    session.give(StartBattle(ours, theirs, next(iter(session.rules.pack.missions))))
    async with opened(session, "2 F enter x tab tab tab 1 enter") as player:
        assert [unit.wounds for unit in campaign_of(player).battle.units] == [1, 0]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_tab_opens_a_form(tmp_path, language):
    session = camp(tmp_path, ODD_NAMES)
    report(session, "won", "out", "active")
    async with opened(session, "", language) as player:
        for tab in "1234567":
            await player.press(f"{tab} F enter")
            assert {"en": "Reason", "ru": "Причина"}[language] in player.text
            await player.press("escape")


async def test_a_fighter_leaves_the_map_under_the_cursor_and_the_battle_is_reopened(tmp_path):
    session = camp(tmp_path, ("Anna", "Clara"))
    ours, theirs = session.campaign.warbands[0].id, found(session, "Rivals", ("Boris",))
    session.give(StartBattle(ours, theirs, next(iter(session.rules.pack.missions))))
    for band in (ours, theirs):
        session.give(EndTurn(band), unattended=True)
    async with opened(session, "2 F") as player:
        await player.type("Irregulars")
        await player.press("enter")
        assert "In the battle" in player.text
        await player.press("escape")
        desk, clara = player.app.shelf.desk, named(campaign_of(player), "Clara")
        desk.give(CorrectLineUp(ours, {"fighters": (str(clara.id),)}, "Slip"))
        await player.press("right tab enter escape")
        assert "Clara" in player.text
        battle = campaign_of(player).battle
        desk.give(Retreat(battle.side(battle.turn).warband))
        await player.press("F")
        await player.type("Reopen")
        await player.press("enter")
        assert [unit.name for unit in campaign_of(player).live_battle.units] == ["Clara", "Boris"]


async def test_the_list_leads_to_the_stash_and_to_a_past_battles_page(tmp_path):
    session = camp(tmp_path)
    report(session, "won", "active")
    session.give(Award(session.campaign.warbands[0].id))
    async with opened(session, "5 F down enter") as player:
        assert "Correct: Stash" in player.text
        await player.press("escape 7 F enter")
        assert "Battle 1" in player.text
        assert "Reason" not in player.text
