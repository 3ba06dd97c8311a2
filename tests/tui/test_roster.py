"""The roster and the pages that it opens, by keys alone."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import pytest

from domain.orders.engine import Order
from domain.orders.roster import hire_price
from saves.campaigns.sample import create_blank, create_sample
from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.lines import width_of


@pytest.fixture
def camp(tmp_path):
    @asynccontextmanager
    async def opened(create=create_blank, language="en"):
        path = tmp_path / "camp.warband"
        if not path.exists():
            create(path, language, seed=1).close()
        async with playing(make_app(path, language)) as player:
            player.desk = player.app.page.desk
            yield player

    return opened


def roster(player):
    return player.desk.campaign.roster(player.desk.warband)


async def write_in(player, name):
    await player.press("t")
    await player.paste(name)
    await player.press("enter")


async def move_to(player, words):
    for _ in range(80):
        if words.lower() in player.selected.lower():
            return
        await player.press("down")
    raise AssertionError(player.text)


async def adjust(player, coins):
    await player.press("m")
    await player.type(str(coins))
    await player.press("down x enter")


async def test_an_empty_roster_says_how_to_start_and_takes_up_to_three_volunteers(camp):
    async with camp() as player:
        assert "three ways to start" in player.text
        treasury = player.desk.band.treasury
        await player.press("v enter v enter v enter v")
        assert len(roster(player)) == 3
        assert player.desk.band.treasury == treasury
        assert player.app.notice.message.id == "camp.enough_fit"


async def test_hiring_stays_open_for_the_next_recruit_and_charges_each(camp):
    async with camp() as player:
        treasury = player.desk.band.treasury
        await player.press("h")
        assert "Parry" in player.text
        await player.press("enter A n n enter enter escape enter enter escape")
        first, second = roster(player)
        assert first.name == "Ann"
        assert second.name in player.selected
        price = hire_price(player.desk.rules.pack, first.profile)
        assert player.desk.band.treasury == treasury - 2 * price


async def test_a_warband_too_poor_to_hire_is_told_before_it_is_asked_for_a_name(camp):
    async with camp() as player:
        await adjust(player, -player.desk.band.treasury)
        await player.press("h enter")
        assert player.app.notice.message.id == "camp.too_poor"
        assert "Type a name" not in player.text


async def test_a_fighter_is_typed_in_with_gear_and_a_price_and_nothing_is_lost_on_a_refusal(camp):
    async with camp() as player:
        treasury = player.desk.band.treasury
        await player.press("t down space")
        await player.type("long s")
        assert player.app.page.marked == []
        await player.press("ctrl+u")
        await player.type("buckler")
        await player.press("tab enter down 2 5")
        assert "+1 buckler" in player.text.lower()
        await player.press("enter")
        assert player.app.notice.message.id == "camp.bad_name"
        await player.press("up up A enter")
        assert [(one.name, one.kinds) for one in roster(player)] == [("A", ("buckler",))]
        assert player.desk.band.treasury == treasury - 25


async def test_an_edit_is_previewed_and_an_untouched_form_gives_no_order(camp):
    async with camp(create_sample) as player:
        revision, before = player.desk.session.revision, roster(player)[0]
        await player.press("e enter")
        assert (player.desk.session.revision, player.app.notice) == (revision, None)
        await player.press("e")
        await move_to(player, "XP")
        await player.press("7 7")
        assert roster(player)[0] == before
        await player.press("enter")
        assert roster(player)[0].xp == 77


async def test_leader_and_bench_are_marked_in_text_and_dismissal_is_confirmed(camp):
    async with camp() as player:
        await write_in(player, "Ann")
        await write_in(player, "Bob")
        await player.press("l b")
        assert "Bob*" in player.selected
        assert "!benched !unarmed" in player.selected
        await player.press("d enter")
        assert len(roster(player)) == 2
        await player.press("enter d y")
        assert [one.name for one in roster(player)] == ["Ann"]
        assert "Ann" in player.selected


async def test_notes_and_the_cursor_survive_a_restart(camp):
    async with camp(create_sample) as player:
        await player.press("down n")
        old = roster(player)[1].notes
        await player.press("q ? enter u escape n z tab y")
    async with camp() as player:
        assert roster(player)[1].notes == old + "q?\nu"
        assert roster(player)[1].name[:6] in player.selected


async def test_gear_is_previewed_bought_put_in_hand_stashed_and_sold(camp):
    async with camp() as player:
        await write_in(player, "Ann")
        treasury, price = player.desk.band.treasury, player.desk.rules.pack.gear["buckler"].price
        await player.press("g")
        await move_to(player, "buckler")
        assert "Parry 2 → 3" in " ".join(player.text.split())
        await player.press("enter home")
        await move_to(player, "dagger")
        await player.press("enter home down enter")
        assert roster(player)[0].kinds == ("dagger", "buckler")
        await player.press("down s")
        assert [item.kind for item in player.desk.band.stash] == ["buckler"]
        await player.press("x")
        dagger = player.desk.rules.pack.gear["dagger"].price
        assert player.desk.band.treasury == treasury - dagger - price + price // 2


@pytest.mark.parametrize("pages", ["enter", "g", "enter g"])
async def test_undoing_a_fighter_closes_his_pages(camp, pages):
    async with camp() as player:
        await write_in(player, "Ann")
        await player.press(f"{pages} u")
        assert "three ways to start" in player.text


async def test_the_graveyard_shows_when_each_died_and_his_career(camp, monkeypatch):
    monkeypatch.setattr(Order, "kinds", dict(Order.kinds))

    @dataclass(frozen=True)
    class Bury(Order):
        def resolve(self, campaign, rules, table):
            return campaign.with_fighter(replace(campaign.fighters[0], dead=True, died_in=4))

    async with camp() as player:
        await write_in(player, "Ann")
        player.desk.give(Bury(player.desk.warband))
        await player.press("y")
        assert "Died in battle 4." in player.text
        await player.press("enter end")
        assert "Career" in player.text
        await player.press("g")
        assert player.app.notice.message.id == "camp.is_dead"
        await player.press("escape u")
        assert "Nobody from this warband has died." in player.text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["[/][b]x", "🙂漢" * 100])
async def test_any_name_keeps_every_page_whole(camp, language, name):
    async with camp(create_sample, language) as player:
        await player.press("r")
        await player.paste(name)
        await player.press("enter b")
        assert name[:2] in player.selected
        assert "*" in player.selected
        for key in ["enter", "g", "e", "n", "r", "d", "h", "t", "m", "y", "?"]:
            await player.press(key)
            assert len(player.app.pages) == 2
            assert max(map(width_of, player.app.page.draw(74, 20))) <= 74
            await player.press("escape")
