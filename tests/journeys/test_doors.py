import re

import pytest

from saves.campaigns import library
from saves.campaigns.check import check
from tests.support.journeys import started

TOWN_WORDS = re.compile(r"benn|injur|point to spend|фишк|увечь|очко развития", re.IGNORECASE)
HIT_DICE_ODDS = re.compile(r"\d+%")


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_from_an_empty_save_through_a_battle_on_the_map_to_a_level(language):
    async with started(language) as player:
        await player.press("n down enter enter W n")
        await player.player.type("[/] Крысы")
        await player.press("down right enter")
        assert player.campaign.rules == "doors"

        await player.press("2 f")
        assert not TOWN_WORDS.search(player.text)
        await player.press("enter e e h e")
        if player.player.app.page.dialog:
            await player.press("right enter")
        assert player.campaign.battle.stage == "enemy_moves"
        await player.fight_to_the_end()
        assert any(not unit.is_standing for unit in player.campaign.battle.units)
        await player.see_to_the_aftermath()
        assert player.campaign.battles_played == 1
        assert any(fighter.xp for fighter in player.campaign.fighters)

    async with started(language) as player:
        # A recruit, in case nobody is left, and then two hoards found elsewhere.
        await player.press("W home enter 1 h enter enter escape 2 r down 9 9 9 9 enter")
        assert player.desk.band.aftermath, player.text
        await player.see_to_the_aftermath()
        await player.press("2 r down 9 9 9 9 enter")
        await player.see_to_the_aftermath()
        for tab in "1234567":
            await player.press(tab)
            assert not TOWN_WORDS.search(player.text), player.text
        before = player.campaign
        await player.press("4 enter")
        assert HIT_DICE_ODDS.search(player.text)
        await player.press("enter")
        pairs = zip(before.fighters, player.campaign.fighters, strict=True)
        [(was, now)] = [(was.sheet, now.sheet) for was, now in pairs if was != now]
        assert now.level == was.level + 1
        assert now.hit_points >= was.hit_points
    assert check(library.last_opened()) == []


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_recruit_is_shown_as_dice_and_rolled_with_real_ones(language):
    async with started(language) as player:
        await player.press("n down enter down down down right enter T h")
        assert player.text.count("3d6") == 6
        await player.press("enter enter")
        for _ in range(40):
            if player.session.pending:
                await player.press("4 enter")
        [recruit] = player.campaign.fighters
        assert set(recruit.sheet.abilities.values()) == {12}


async def test_the_referee_slays_and_raises_a_fighter_by_his_hit_points():
    async with started("en") as player:
        await player.press("s down enter W down p enter escape 2 f enter e e")
        unit = player.field.unit
        for typed, status in (("0", "dead"), ("1", "active")):
            await player.press("F")
            await player.player.type(unit.name)
            await player.press(f"enter x down down {typed} enter")
            await player.take_likely_answers()
            now = player.campaign.battle.unit(unit.id)
            assert (now.status, now.hit_points) == (status, int(typed)), player.text


async def test_a_standing_instruction_offers_only_what_doors_can_follow():
    async with started("en") as player:
        await player.press("s down enter W down p enter escape 2 f enter e e :")
        await player.player.type("shields: to stay standing; first strikes: never")
        await player.press("enter")
        battle = player.campaign.battle
        rules = battle.side(battle.turn).instructions
        assert [(one.offer, one.when) for one in rules] == [
            ("shield", "dire"),
            ("first_strike", "never"),
        ]


@pytest.mark.parametrize("keys", ["r enter", "k enter 1 V enter"], ids=["reported", "tracked"])
async def test_a_battle_off_the_map_also_pays_for_coming_back(keys):
    async with started("en") as player:
        await player.press("s down enter")
        before = player.campaign.roster(player.desk.warband)[-1]
        await player.press(f"2 {keys}")
        await player.see_to_the_aftermath()
        assert player.campaign.fighter(before.id).xp - before.xp >= 700
