"""The rule book in the app and on the command line."""

import json
from contextlib import asynccontextmanager

import pytest

from data.packs.stock import stock_pack
from domain.orders.fighting import StartBattle
from domain.orders.warbands import AdjustTreasury, SetOption
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from tests.support.keys import playing
from tui.actions import KEYS
from tui.cli import main
from tui.launch import make_app
from tui.screens.battle.log import LogPage
from tui.screens.shell.places import tabs_of


@pytest.fixture
def save(tmp_path):
    create_sample(tmp_path / "save.db", "en", seed=1).close()
    return tmp_path / "save.db"


@asynccontextmanager
async def at_desk(save, language="en"):
    async with playing(make_app(save, language)) as player:
        yield player, player.app.shelf.desk


def give(desk, order):
    desk.app.attempt(lambda: desk.give(order))


async def test_every_tab_opens_the_book_and_escape_returns(save):
    async with at_desk(save) as (player, desk):
        for tab in tabs_of(desk.campaign):
            await player.press(f"{KEYS[f'tab_{tab}'][0]} R")
            assert "Trait rolls" in player.selected
            await player.press("escape")
            assert (desk.tab, len(player.app.pages)) == (tab, 1)


async def test_typing_narrows_the_list_and_shows_origin_and_text(save):
    async with at_desk(save, "ru") as (player, _):
        await player.press("R")
        await player.type("УВЕРТ")
        assert "Увёртливость" in player.selected
        assert "базовая игра" in player.selected
        assert "требует: Закалённый, Ловкость d8" in player.text
        await player.type("[/]q")
        assert "«УВЕРТ[/]q» в правилах ничего нет" in player.text


async def test_a_long_text_can_be_read_to_its_end(save, monkeypatch):
    verses = [f"Verse {n}." for n in range(12)]
    monkeypatch.setattr("tui.screens.books.rulebook.paragraphs", lambda rule, voice: verses)
    async with at_desk(save) as (player, _):
        await player.press("R")
        assert "Read on" in player.footer
        assert verses[-1] not in player.text
        await player.press("tab")
        assert verses[-1] in player.text
        await player.press("down")
        assert verses[0] in player.text


async def test_enter_on_a_line_of_the_journal_opens_its_rule(save):
    async with at_desk(save) as (player, desk):
        give(desk, AdjustTreasury(desk.warband, 5, "a bet"))
        await player.press(f"{KEYS['tab_journal'][0]} enter")
        assert "* The treasury" in player.selected
        assert "a bet" in player.text


async def test_enter_on_a_line_of_the_battles_log_opens_its_rule(save):
    async with at_desk(save) as (player, desk):
        mission, entry = next(iter(desk.rules.pack.missions.items()))
        give(desk, StartBattle(desk.warband, desk.campaign.warbands[1].id, mission))
        await player.press("l home")
        assert isinstance(player.app.page, LogPage)
        await player.press("enter")
        assert entry.name.en in player.selected
        await player.press("down")
        assert "* Starting a battle" in player.selected


async def test_the_book_opens_on_a_fresh_refusal_only(save):
    async with at_desk(save) as (player, desk):
        overdraft = AdjustTreasury(desk.warband, -999_999, "a bet")
        give(desk, overdraft)
        await player.press("escape R")
        assert "* The treasury" in player.selected
        await player.press("escape R")
        assert "Trait rolls" in player.selected
        await player.press("escape")
        give(desk, overdraft)
        await player.press("down R")
        assert "Trait rolls" in player.selected


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return run


def test_json_lists_every_entry_with_its_origin(printed):
    lists, pack = json.loads(printed("rules", "--json")), stock_pack("town")
    for kind in ("edges", "abilities", "spells", "prayers", "gear", "factions", "missions"):
        assert {one["id"]: (one["name"], one["origin"]) for one in lists[kind]} == {
            key: (entry.name.en, entry.origin) for key, entry in getattr(pack, kind).items()
        }
    assert lists["rules"][0]["section"] == "T1"


def test_a_word_prints_its_rules_and_no_word_the_contents(printed):
    assert printed("rules", "all", "alone").startswith("All alone\n  T8 Morale. Stated in the")
    assert printed("--lang", "ru", "rules", "ROUT").startswith("Тест на разгром\n")
    assert printed("rules").startswith("T1 Dice and fighters\n")


def test_no_match_says_so(printed):
    assert 'No rule mentions "zzz"' in printed("rules", "zzz")
    assert not any(json.loads(printed("rules", "zzz", "--json")).values())


def test_a_named_save_gives_its_own_rules(printed, save):
    with Session.open(save) as session:
        session.give(SetOption(0, "soak", "off"))
    assert "Set to off" in printed("--save", str(save), "rules", "soak")
    assert "Set to on" in printed("rules", "soak")
