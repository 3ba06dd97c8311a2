"""The first run, and the pages of campaigns, warbands and options."""

from pathlib import Path

import pytest

from domain.streets.parts import PARTS
from saves.campaigns import library
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app


def started(save=None, language="en"):
    return playing(make_app(save, language, seed=1))


async def begin(player, campaign="Winter", warband="Crows"):
    await player.press("n enter")
    await player.type(campaign)
    await player.press("down")
    await player.type(warband)
    await player.press("enter")


async def test_the_first_run_offers_the_sample_and_later_runs_open_where_it_was_left():
    async with started() as player:
        assert "Welcome" in player.text
        await player.press("enter")
        desk = player.app.shelf.desk
        assert (desk.tab, desk.campaign.town, len(desk.campaign.rounds)) == ("town", PARTS, 1)
        assert [bool(band.computer) for band in desk.campaign.warbands] == [False, *[True] * 5]
        await player.press("W down enter 6")
        second = player.app.shelf.desk.campaign.warbands[1].name
    async with started() as player:
        assert "[6 Journal]" in player.text
        assert second in player.text.split("\n")[0]


async def test_a_new_campaign_begins_with_a_ready_warband():
    async with started() as player:
        await begin(player)
        desk = player.app.shelf.desk
        assert (desk.campaign.name, desk.band.name) == ("Winter", "Crows")
        assert len(desk.campaign.fighters) == len(
            desk.rules.pack.factions[desk.band.faction].warband
        )


@pytest.mark.parametrize(
    ("keys", "rules", "town"),
    [
        ("n enter enter", "town", PARTS),
        ("n enter shift+tab space enter", "town", ()),
        ("n down enter enter", "doors", ()),
        ("s down enter", "doors", ()),
    ],
)
async def test_the_town_is_on_where_the_rules_have_one_unless_it_is_declined(keys, rules, town):
    async with started() as player:
        await player.press(f"{keys} u u")
        campaign = player.app.shelf.desk.campaign
        assert (campaign.rules, campaign.town) == (rules, town)


@pytest.mark.parametrize("keys", ["down down left", "down down down right"])
async def test_with_no_faction_or_by_choice_the_roster_starts_empty(keys):
    async with started() as player:
        await player.press(f"n enter {keys}")
        assert "You start with no fighters" in player.text
        await player.press("enter")
        assert "0 fighters" in player.text


async def test_a_blank_name_keeps_the_form_open_and_makes_no_file():
    async with started() as player:
        await begin(player, warband=" ")
        assert "A new campaign" in player.text
        assert player.app.notice.error
        assert library.campaigns() == []


async def test_a_save_that_does_not_exist_is_created_at_its_path(tmp_path):
    save = tmp_path / "club.db"
    async with started(save) as player:
        assert not save.exists()
        await begin(player)
        await player.press("C")
        assert "Winter" in player.selected
    with Session.open(save) as session:
        assert session.campaign.name == "Winter"


async def test_a_damaged_last_campaign_leads_to_the_list_and_is_left_as_it_is():
    async with started() as player:
        await begin(player)
    library.last_opened().write_bytes(b"not a save")
    async with started() as player:
        assert player.app.notice.error
        assert "cannot be read" in player.selected
        await player.press("enter")
        assert player.app.notice.error
    assert library.last_opened().read_bytes() == b"not a save"


async def test_campaigns_are_renamed_and_switched():
    async with started() as player:
        await begin(player)
        await player.press("C")
        await begin(player, "Spring", "Owls")
        await player.press("C down r")
        await player.type("[/]Old")
        await player.press("enter")
        assert "[/]Old" in player.selected
        await player.press("enter")
        assert "Crows" in player.text.split("\n")[0]


async def test_deleting_the_open_campaign_asks_first_and_keeps_its_file():
    async with started() as player:
        await begin(player)
        await player.press("C d enter")
        assert len(library.campaigns()) == 1
        await player.press("d y")
        assert library.campaigns() == []
        moved_to = player.app.notice.message.args["path"]
        await player.press("escape enter")
        assert "no campaigns yet" in player.text
    with Session.open(Path(moved_to)) as session:
        assert session.campaign.name == "Winter"


async def test_a_campaign_works_without_a_warband():
    async with started() as player:
        await begin(player)
        await player.press("W d y")
    async with started() as player:
        assert "has no warband" in player.text
        await player.press("escape enter r d u")
        assert "Crows" in player.text.split("\n")[0]
        await player.press("u")
        assert "has no warband" in player.text
        await player.press("n")
        await player.type("Owls")
        await player.press("enter")
        assert "Owls" in player.text.split("\n")[0]


async def test_a_warband_cannot_take_the_name_of_another():
    async with started() as player:
        await begin(player)
        await player.press("W n")
        await player.type("Owls")
        await player.press("enter W r")
        await player.type("crows")
        await player.press("enter")
        assert player.app.notice.message.id == "camp.name_taken"
        await player.type(" 2")
        await player.press("enter")
        assert "crows 2" in player.selected


async def test_an_option_is_changed_and_undone():
    async with started() as player:
        await begin(player)
        desk = player.app.shelf.desk
        key, option = next(iter(desk.rules.pack.options.items()))
        await player.press("O enter")
        assert desk.rules.options[key] == option.values[1]
        await player.press("u")
        assert desk.rules.options[key] == option.values[0]
        assert "Default" in player.text


async def test_the_language_is_kept():
    async with started() as player:
        await player.press("L")
        assert "Добро пожаловать" in player.text
    assert library.language() == "ru"


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_long_name_leaves_room_for_the_rest_of_the_header(language):
    async with started(language=language) as player:
        await begin(player, "[/]" * 66, "Ж🐺" * 100)
        await player.press("T")
        header = player.text.split("\n")[0]
        assert header.startswith(" ☼ Ж🐺")
        assert header.endswith(player.app.voice("shell.town.upkeep", coins=24))
        assert player.app.voice("shell.typed_mark") in header


async def test_a_long_name_leaves_room_for_the_rest_of_a_notice():
    async with started() as player:
        await begin(player, warband="W" * 200)
        assert "W.. is founded with" in player.text


async def test_the_journal_tells_the_value_of_an_option_in_words():
    async with started(language="ru") as player:
        await begin(player)
        await player.press("O enter escape 6")
        assert "буквально" in player.selected
