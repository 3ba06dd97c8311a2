import pytest

from domain.orders.roster import Bench
from tests.support.aftermath import ODD_NAMES, camp, campaign_of, named, opened, row_of
from tui.screens.battle.report_draft import Draft, SideDraft

FORM = "2 r"
GRID = f"{FORM} down down down down"


def reported(player):
    campaign = campaign_of(player)
    fates = campaign.warbands[0].aftermath.fates
    return {campaign.fighter(f.fighter).name: (f.ended, f.kills, f.objective_xp) for f in fates}


async def test_eight_fighters_take_at_most_25_keys(tmp_path):
    keys = (
        "left down 3 0 down down down 2 o down space down 1 down space space "
        "down down space space space down 1 enter"
    )
    assert len(keys.split()) <= 25
    async with opened(camp(tmp_path), f"{FORM} {keys}") as player:
        after = campaign_of(player).warbands[0].aftermath
        assert (after.outcome, after.loot) == ("lost", 30)
        assert reported(player) == {
            "Anna": ("active", 2, 1),
            "Boris": ("out", 0, 0),
            "Clara": ("active", 1, 0),
            "Denis": ("dying", 0, 0),
            "Egor": ("active", 0, 0),
            "Fedor": ("stabilized", 0, 0),
            "Galya": ("active", 1, 0),
            "Hugo": ("active", 0, 0),
        }
        assert "Casualties: 0 of 3 rolled" in player.text


async def test_with_no_casualties_it_leads_to_the_award(tmp_path):
    async with opened(camp(tmp_path), f"{FORM} enter") as player:
        assert "enter Award it all" in player.footer


async def test_experience_follows_each_key(tmp_path):
    async with opened(camp(tmp_path), GRID) as player:
        assert row_of(player, "Anna").endswith("- - +2")
        await player.press("9 k o o O")
        assert row_of(player, "Anna").endswith("10 1 +13")
        await player.press("backspace K O home left")
        assert row_of(player, "Anna").endswith("- - +1")


async def test_the_benched_take_no_part_until_they_score(tmp_path):
    session = camp(tmp_path, ["Anna", "Boris", "Clara"])
    for fighter in session.campaign.fighters[1:]:
        session.give(Bench(fighter.warband, fighter.id, True))
    async with opened(session, GRID) as player:
        assert "Did not take part" in row_of(player, "Boris")
        await player.press("down 1 enter")
        assert reported(player) == {"Anna": ("active", 0, 0), "Boris": ("active", 1, 0)}
        assert named(campaign_of(player), "Clara").battles == 0


async def test_bad_input_keeps_the_form(tmp_path):
    async with opened(camp(tmp_path, ["Anna"]), f"{GRID} left enter") as player:
        assert "\n ! " in player.text
        await player.press("right up up up - 5 down down enter")
        assert "Loot: enter a whole number" in player.text
        assert campaign_of(player).battles_played == 0
        await player.press("7 enter")
        assert campaign_of(player).warbands[0].aftermath.loot == 7


async def test_the_draft_outlasts_escape_a_restart_and_undo_but_not_its_battle(tmp_path):
    session = camp(tmp_path)
    async with opened(session, f"{FORM} down down") as player:
        await player.type("Rats 2")
        await player.press("down down 3 escape")
        assert "kept for next time" in player.text
    async with opened(session, FORM) as player:
        assert "Rats 2" in player.text
        await player.press(f"enter u {FORM}")
        assert row_of(player, "Anna").endswith("3 - +5")
        await player.press(f"enter enter {FORM}")
        assert row_of(player, "Anna").endswith("- - +2")
        assert campaign_of(player).results[0].opponent == "Rats 2"


async def test_starting_over_asks_first(tmp_path):
    async with opened(camp(tmp_path), f"{GRID} 3 X escape") as player:
        assert row_of(player, "Anna").endswith("3 - +5")
        await player.press("X y")
        assert row_of(player, "Anna").endswith("- - +2")


@pytest.mark.parametrize("text", ["", "{", "7", '[0, "tied", 0, "", []]', '[0, "won", 0, "", [1]]'])
def test_an_unreadable_draft_is_a_fresh_one(text):
    fresh = Draft(0, [SideDraft(1, "won"), SideDraft()])
    assert Draft.from_text(text, fresh) is fresh


async def test_a_hundred_fighters_scroll(tmp_path):
    names = [f"Man {n}" for n in range(1, 101)]
    async with opened(camp(tmp_path, names), f"{FORM} end 4") as player:
        assert player.selected.startswith("> Man 100")
        await player.press("enter")
        assert reported(player)["Man 100"] == ("active", 4, 0)


async def test_odd_names_and_a_russian_layout(tmp_path):
    async with opened(camp(tmp_path, ODD_NAMES), f"{GRID} end щ", "ru") as player:
        assert "[/]" in player.text
        assert row_of(player, "ЖЖЖ").endswith("- 1 +3")
