import pytest

from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.roster import WriteIn
from tests.support.aftermath import (
    NAMES,
    ODD_NAMES,
    camp,
    campaign_of,
    found,
    named,
    opened,
    report,
    row_of,
)
from tui.screens.aftermath.advance_choice import by_group


def summary(player, name="Anna"):
    return player.app.shelf.desk.rules.sheets.summary(named(campaign_of(player), name))


async def test_the_award_is_itemised_and_given_with_one_key(tmp_path):
    session = camp(tmp_path, xp=2)
    treasury = session.campaign.warbands[0].treasury
    report(session, "won", "active", "fled", kills=2, loot=15)
    async with opened(session, "4") as player:
        assert row_of(player, "Anna").startswith("> Anna 2 -> 6 █░░░░ +1 +1 ")
        assert "earns nothing" in row_of(player, "Boris")
        shown = row_of(player, "Treasury")
        await player.press("enter")
        assert f"{treasury} -> {campaign_of(player).warbands[0].treasury}:" in shown
        assert (summary(player)["xp"], summary(player, "Boris")["xp"]) == (6, 2)
        assert "enter Spend" in player.footer


async def test_the_award_waits_for_the_injuries(tmp_path):
    session = camp(tmp_path)
    report(session, "won", "out")
    async with opened(session, "4 enter") as player:
        assert "Casualties: 0 of 1 rolled" in player.text


async def test_the_other_side_of_the_battle_comes_next(tmp_path):
    session = camp(tmp_path)
    own, rats = session.campaign.warbands[0].id, found(session, "Rats", ["Rat", "Mouse", "Vole"])
    session.give(StartBattle(own, rats, next(iter(session.rules.pack.missions))))
    while session.campaign.battle.phase == "deploy":
        battle = session.campaign.battle
        session.give(EndTurn(battle.side(battle.turn).warband))
    battle = session.campaign.battle
    session.give(Retreat(battle.side(battle.turn).warband))
    async with opened(session, "4 enter") as player:
        assert "Rats" in player.text.splitlines()[0]
        assert "Now it is Rats" in player.text
        await player.press("enter")
        assert campaign_of(player).battle is None


async def test_an_advance_is_previewed_taken_and_undone(tmp_path):
    async with opened(camp(tmp_path, xp=5, vigor="d6"), "4 enter") as player:
        await player.type("vigor")
        assert "Vigor d6 -> d8" in player.text
        assert "Toughness 5 -> 6" in player.text
        await player.press("enter")
        assert (summary(player)["toughness"], summary(player)["points"]) == (6, 0)
        await player.press("u")
        assert (summary(player)["toughness"], summary(player)["points"]) == (5, 1)


async def test_a_locked_edge_says_what_is_missing_and_can_become_the_goal(tmp_path):
    async with opened(camp(tmp_path, xp=0, fighting="d6"), "4 enter") as player:
        await player.type("block")
        assert player.selected.startswith("> (Block) →")
        for told in ("Seasoned", "Leads to Improved Block", "5 XP  Fighting d8", "10 XP  Block"):
            assert told in player.text
        await player.press("enter")
        anna = named(campaign_of(player), "Anna")
        assert (anna.goal, anna.sheet.edges) == ("block", ())
        await player.press("d")
        assert named(campaign_of(player), "Anna").goal == ""


async def test_the_goal_is_offered_first_and_dropped_when_reached(tmp_path):
    async with opened(camp(tmp_path, ["Anna"], xp=10, notice="d6"), "4 p") as player:
        await player.type("notice d10")
        await player.press("enter enter")
        assert player.selected.startswith("> Notice d8")
        await player.press("enter")
        assert named(campaign_of(player), "Anna").goal == "notice:d10"
        await player.press("g")
        assert summary(player)["skills"]["notice"] == "d10"
        assert named(campaign_of(player), "Anna").goal == ""


async def test_nine_extras_are_done_in_four_keys_and_the_rest_undone_in_one(tmp_path):
    session = camp(tmp_path, [*NAMES, "Ivan"], xp=5, fighting="d6")
    async with opened(session, "4 enter enter a") as player:
        assert {one.sheet.skills["fighting"] for one in campaign_of(player).fighters} == {8}
        await player.press("u")
        assert [one.sheet.spent for one in campaign_of(player).fighters] == [1] + [0] * 8


async def test_nine_unlike_extras_take_under_twenty_keys(tmp_path):
    session = camp(tmp_path, [])
    for n, name in enumerate([*NAMES, "Ivan"]):
        dice = {"fighting": f"d{4 + n % 3 * 2}", "notice": f"d{4 + n // 3 * 2}", "agility": "d4"}
        session.give(WriteIn(session.campaign.warbands[0].id, name, {"xp": 5, **dice}))
    async with opened(session, "4" + " enter enter" * 9) as player:
        assert {one.sheet.spent for one in campaign_of(player).fighters} == {1}


async def test_the_adviser_measures_against_the_warband_that_is_chosen(tmp_path):
    session = camp(tmp_path, ["Anna"], xp=5, fighting="d6")
    found(session, "Rats", ["Rat"], fighting="d4")
    found(session, "Bears", ["Bear"], fighting="d12")
    async with opened(session, "4") as player:
        assert "Against Rat," in player.text
        against_rat = row_of(player, "Falls  ")
        await player.press("v end enter")
        assert "Against Bear," in player.text
        assert row_of(player, "Falls  ") != against_rat


def test_allowed_advances_come_first_in_each_group(tmp_path):
    with camp(tmp_path, ["Anna"], xp=5) as session:
        allowed, refused = None, session.rules.careers.endings["out"]
        one, *others = session.rules.careers.advances(session.campaign.fighters[0])
    two = next(advance for advance in others if advance.group != one.group)
    a, b, c, d = (x._replace(refusal=why) for why in (refused, allowed) for x in (one, two))
    assert by_group([a, b, c, d]) == [c, a, d, b]


async def test_tab_and_the_arrows_step_through_the_groups(tmp_path):
    async with opened(camp(tmp_path, xp=5), "4 enter home") as player:
        first = player.app.page.current
        await player.press("tab")
        assert player.app.page.current.group != first.group
        await player.press("left")
        assert player.app.page.current == first


@pytest.mark.parametrize(
    ("keys", "skills"),
    [("enter", ("d6", "d6")), ("end enter y", ("d6", "d4")), ("end enter n", ("d4", "d4"))],
)
async def test_a_second_skill_or_one_alone_after_a_warning(tmp_path, keys, skills):
    session = camp(tmp_path, ["Anna"], xp=5, agility="d8", fighting="d4", shooting="d4")
    async with opened(session, "4 enter") as player:
        await player.type("fighting")
        await player.press("enter")
        assert "Shooting d4 -> d6" in player.text
        assert "Parry 4 -> 5" in player.text
        await player.press(keys)
        now = summary(player)["skills"]
        assert (now["fighting"], now["shooting"]) == skills


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_advance_has_words_and_a_preview_or_a_reason(tmp_path, language):
    async with opened(camp(tmp_path, ODD_NAMES, xp=15), "4 end enter home", language) as player:
        desk = player.app.shelf.desk
        for _ in desk.rules.careers.advances(desk.campaign.fighters[-1]):
            refused = player.selected.startswith("> (")
            assert ("│ ! " if refused else desk.app.voice("advances.changes")) in player.text
            await player.press("down")


async def test_a_new_mage_is_asked_for_his_spells_and_the_preview_does_not_guess(tmp_path):
    async with opened(camp(tmp_path, xp=5), "4 enter") as player:
        await player.type("mage")
        assert "Then you choose." in player.text
        assert "Bolt" not in player.text
        await player.press("enter space down down down space enter")
        assert named(campaign_of(player), "Anna").sheet.spells == ("blast", "drain", "shield")
