"""The roster's grid, by keys alone: sorting, filtering, ordering, comparing and marking."""

import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import pytest

from domain.orders.engine import Order
from domain.orders.roster import hire_price
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.lines import text_of, width_of


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for rules in ("town", "doors"):
        create_sample(folder / rules, "en", rules, opponent="").close()
    return folder


@pytest.fixture
def camp(samples, tmp_path):
    @asynccontextmanager
    async def opened(rules="town", language="en", size=(80, 24)):
        path = tmp_path / "camp.warband"
        if not path.exists():
            shutil.copy(samples / rules, path)
        async with playing(make_app(path, language), size) as player:
            player.desk = player.app.page.desk
            yield player

    return opened


@pytest.fixture
def change(monkeypatch):
    """Sets fields of a fighter, as battles would."""
    monkeypatch.setattr(Order, "kinds", dict(Order.kinds))

    def changed(player, name, **fields):
        @dataclass(frozen=True)
        class Change(Order):
            def resolve(self, campaign, rules, table):
                return campaign.with_fighter(replace(named(player, name), **fields))

        player.app.attempt(lambda: player.desk.give(Change(player.desk.warband)))

    return changed


def named(player, name):
    return next(one for one in player.desk.campaign.fighters if one.name == name)


def shown(player):
    return [one.name for one in player.app.page.fighters]


def row(player, name):
    return next(text for text in player.text.split("\n") if name in text[:16]).strip("│ >")


@pytest.mark.parametrize(
    ("rules", "headings", "first"),
    [
        (
            "town",
            "Name Tier Agi Sma Spi Str Vig Fig Sho Pace Par Tou XP Arms",
            "Marta* Wild d6 d6 d8 d8 d6 d8 · 6 6 7 8 ↑1 Long sword",
        ),
        (
            "doors",
            "Name Class Lvl Str Int Wis Dex Con Cha HP AC Mv XP Arms",
            "Ratmir* Fighter 1 10 11 11 11 5 14 2 4 12 2076 ↑1 Sword",
        ),
    ],
)
async def test_the_whole_grid_fits_80_columns(camp, rules, headings, first):
    async with camp(rules) as player:
        assert row(player, "Name").split() == headings.split()
        assert row(player, first.split()[0]).split() == first.split()


async def test_trouble_stands_out_in_words_and_each_state_can_be_filtered(camp, change):
    async with camp() as player:
        harm = list(player.desk.rules.pack.injuries)[2]
        change(player, "Osip", sheet=replace(named(player, "Osip").sheet, injuries=(harm,)))
        change(player, "Yefim", absent=2)
        change(player, "Gavril", gear=())
        change(player, "Lenka", held_by=player.desk.campaign.warbands[1].id)
        tags = {"Lenka": "!captive", "Yefim": "!misses 2", "Gavril": "!unarmed", "Osip": "!injured"}
        assert "6 of 8 ready" in player.text
        await player.press("f")
        for name, tag in tags.items():
            await player.press("tab")
            assert shown(player) == [name]
            assert tag in row(player, name)


async def test_a_filter_finds_gear_says_when_nobody_matches_and_keeps_the_cursor(camp):
    async with camp() as player:
        await player.press("f")
        await player.type("crossbow")
        await player.press("down enter")
        assert shown(player) == ["Lenka", "Ilya"]
        await player.press("escape")
        assert (len(shown(player)), "Ilya" in player.selected) == (8, True)
        await player.press("f q q")
        assert "Nobody matches" in player.text
        await player.press("enter d g escape")
        assert len(shown(player)) == 8


async def test_sorting_puts_the_best_first_turns_round_and_changes_nothing(camp):
    async with camp() as player:
        own, revision = shown(player), player.desk.session.revision
        await player.press("o p a r r enter")
        assert shown(player)[:2] == ["Osip", "Marta"]
        assert "Marta" in player.selected
        await player.press("o enter")
        assert shown(player)[-2:] == ["Marta", "Osip"]
        await player.press("home +")
        assert player.app.notice.message.id == "roster.no.sifted"
        await player.press("escape right")
        assert shown(player) == sorted(own)
        await player.press("left")
        assert (shown(player), player.desk.session.revision) == (own, revision)


async def test_a_low_armour_class_is_the_better_one(camp):
    async with camp("doors") as player:
        await player.press("o A C enter")
        assert shown(player)[-1] == "Iveta"


async def test_the_players_order_and_his_view_survive_a_restart(camp):
    async with camp() as player:
        await player.press("down down down - - -")
        assert player.app.notice.message.id == "roster.no.leader_first"
        await player.press("+ u z")
        assert "Gavril" in player.selected
    async with camp() as player:
        assert shown(player)[:4] == ["Marta", "Gavril", "Osip", "Yefim"]
        assert "Novice" not in player.text
        await player.press("end l")
        assert shown(player)[:2] == ["Zakhar", "Marta"]


async def test_several_are_hired_in_one_order(camp):
    async with camp() as player:
        treasury = player.desk.band.treasury
        await player.press("h")
        await player.type("drifter")
        await player.press("right right")
        price = 3 * hire_price(player.desk.rules.pack, "drifter")
        assert f"< 3 > for {price} crowns" in player.text
        await player.press("enter")
        await player.paste("A, B, C, D")
        await player.press("enter")
        assert player.app.notice.message.id == "roster.no.more_names"
        await player.press("ctrl+u A , B enter escape")
        assert shown(player)[-3:] == ["A", "B", "Drifter"]
        assert player.desk.band.treasury == treasury - price
        await player.press("u")
        assert (len(shown(player)), player.desk.band.treasury) == (8, treasury)


async def test_each_of_several_characters_rolls_his_own_typed_dice(camp):
    async with camp("doors") as player:
        await player.press("T down down down k right enter enter")
        faces = iter("3" * 19 + "4" * 19)
        while player.desk.session.pending:
            await player.press(f"{next(faces)} enter")
        scores = [one.sheet.abilities["wisdom"] for one in player.app.page.fighters[-2:]]
        assert scores == [9, 12]


async def test_another_alike_costs_what_was_shown(camp):
    async with camp() as player:
        treasury = player.desk.band.treasury
        await player.press("end k")
        offer = player.text
        await player.press("enter N enter")
        assert named(player, "N").kinds == named(player, "Zakhar").kinds
        assert f"for {treasury - player.desk.band.treasury} crowns" in offer
        assert player.selected.split()[1] == "N"


async def test_two_are_compared(camp):
    async with camp() as player:
        await player.press("space down down down c")
        assert player.app.page.pair == (named(player, "Marta").id, named(player, "Lenka").id)
        words = " ".join(player.text.split())
        assert "d6 Agility → d8" in words
        assert "+Command" in words
        await player.press("right tab")
        assert player.app.page.pair == (named(player, "Proshka").id, named(player, "Marta").id)


async def test_the_marked_are_equipped_benched_and_sold_for_with_one_undo_each(camp):
    async with camp() as player:
        before, three = player.desk.campaign, ("Lenka", "Proshka", "Ilya")
        await player.press("end up up up space space space g")
        await player.type("club")
        await player.press("enter b")
        assert all("club" in named(player, one).kinds for one in three)
        assert [one.name for one in player.app.page.fighters if one.benched] == list(three)
        await player.press("x end")
        assert "!unarmed" in player.text
        await player.press("enter")
        assert [named(player, one).gear for one in three] == [(), (), ()]
        await player.press("u u u")
        assert player.desk.campaign == before
        await player.press("escape * *")
        assert "marked" not in player.text


async def test_a_goal_is_shown_and_offered_only_where_there_are_goals(camp, change, tmp_path):
    async with camp(size=(120, 36)) as player:
        change(player, "Osip", goal="frenzy")
        assert "Frenzy" in row(player, "Osip")
        assert "set_goal" in [command.action for command in player.app.commands()]
    (tmp_path / "camp.warband").unlink()
    async with camp("doors") as player:
        assert "set_goal" not in [command.action for command in player.app.commands()]


@pytest.mark.parametrize(("rules", "language"), [("town", "ru"), ("doors", "en")])
async def test_every_view_fills_every_size(camp, change, rules, language):
    async with camp(rules, language) as player:
        change(player, shown(player)[1], absent=1, benched=True, gear=(), notes="x" * 300)
        for keys in ("down space up", "z", "z", "z f"):
            await player.press(keys)
            for width, height in ((60, 15), (80, 19), (120, 31), (160, 43)):
                body = player.app.page.body(width, height)
                assert (len(body), max(map(width_of, body))) == (height, width)
                assert "!" in "".join(map(text_of, body))
