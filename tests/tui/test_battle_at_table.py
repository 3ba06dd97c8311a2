from contextlib import asynccontextmanager

import pytest

from domain.orders.camp import MOST_FIGHTERS
from domain.orders.tabletop import StartAtTable
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app


@pytest.fixture
def at_table(tmp_path):
    @asynccontextmanager
    async def opened(count=0, language="en", begun=True):
        path = tmp_path / "campaign.db"
        with create_sample(path, language, seed=1, opponent="") as session:
            own, other = session.campaign.warbands
            if begun:
                session.give(StartAtTable(own.id, 0 if count else other.id, count, "[/] Orc"))
            while session.pending:
                session.answer(session.pending.question.default)
        async with playing(make_app(path, language)) as player:
            await player.press("2")
            player.session = player.app.shelf.desk.session
            yield player

    return opened


def field_of(player):
    return player.app.page.view.field


def row_of(player, name):
    return next(row[:50] for row in player.text.split("\n")[1:] if name[:12] in row[:25])


async def take_likely_answers(player):
    while player.session.pending:
        await player.press("enter")


async def test_the_form_asks_for_a_count_only_without_a_warband(at_table):
    async with at_table(begun=False) as player:
        await player.press("t")
        assert "How many" in player.text
        await player.press("right")
        assert "How many" not in player.text
        await player.press("down right down 3 down right right down space enter")
        await take_likely_answers(player)
        battle = player.session.campaign.battle
        assert (battle.terms.first, battle.terms.rounds, battle.terms.darkness) == (2, 3, -2)
        assert not battle.side(2).is_bare
        assert player.session.typed_dice


async def test_a_refused_form_keeps_its_values_and_changes_nothing(at_table):
    async with at_table(begun=False) as player:
        await player.press("t down backspace" + " backspace" * 5 + " down 7 down down down down")
        await player.press("space enter")
        assert "How many" in player.text
        assert not player.session.campaign.live_battle
        assert not player.session.typed_dice


async def test_a_usual_attack_takes_three_keys_and_its_answers_can_be_changed(at_table):
    async with at_table() as player:
        attacker = field_of(player).unit
        await player.press("a enter")
        assert "%" in player.text
        assert "ganging up" not in player.text
        await player.press("2")
        assert "+2 ganging up" in " ".join(row[45:-1].strip() for row in player.text.split("\n"))
        await player.press("enter")
        await take_likely_answers(player)
        assert "2" in field_of(player).position.battle.heard.values()
        assert field_of(player).position.units[attacker.id].actions == 1


async def test_arrows_pick_the_attacker_and_his_target(at_table):
    async with at_table() as player:
        battle = player.session.campaign.battle
        await player.press("down right down enter")
        aiming = field_of(player).aiming
        assert aiming.unit.id == battle.of_side(1)[1].id
        assert field_of(player).target == battle.of_side(2)[1].id
        await player.press("enter enter")
        await take_likely_answers(player)
        assert "acting" in row_of(player, aiming.unit.name)
        await player.press("tab m")
        await take_likely_answers(player)
        assert "gone" in row_of(player, aiming.unit.name)


async def test_a_stranger_shows_no_figure_and_no_odds_until_they_are_typed(at_table):
    async with at_table(count=3) as player:
        await player.press("right")
        assert "Parry ?" in player.text
        await player.press("a")
        assert "%" not in player.text
        await player.press("enter down 9 enter")
        await take_likely_answers(player)
        await player.press("right")
        assert "Parry 9" in player.text


async def test_a_bare_side_is_asked_by_name_and_its_damage_shows_in_the_list(at_table):
    async with at_table(count=3) as player:
        await player.press("e")
        await take_likely_answers(player)
        await player.press("t")
        target = field_of(player).pointed
        await player.press("enter")
        assert player.app.shelf.desk.question.title == "[/] Orc"
        await player.press("4 0 enter")
        await take_likely_answers(player)
        unit = field_of(player).position.units[target.id]
        assert not unit.is_standing
        assert player.app.voice(f"town.status.{unit.status}") in row_of(player, target.name)


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_long_lists_scroll_and_every_page_opens(at_table, language):
    async with at_table(MOST_FIGHTERS, language) as player:
        await player.press("right" + " pagedown" * (MOST_FIGHTERS // 8 + 1))
        assert f"Orc {MOST_FIGHTERS}" in player.selected
        field = player.text
        for key in "vil?V":
            await player.press(key)
            assert player.text != field
            await player.press("escape")
        assert player.text == field


async def test_undo_leads_from_the_call_back_to_the_lists_and_out_of_the_battle(at_table):
    async with at_table(count=2) as player:
        await player.press("V right enter")
        assert player.session.campaign.battle.winner == 2
        await player.press("u")
        assert "Orc 2" in player.text
        await player.press("u 2 f enter")
        assert field_of(player).position.battle.phase == "deploy"
        await player.press("e e m")
        assert "Choose a cell with" in player.text
        assert "already" not in player.text


async def test_an_answer_that_refuses_the_deed_leaves_the_battle_playable(at_table):
    async with at_table() as player:
        before = player.session.campaign
        await player.press("enter")
        await player.type("Hide")
        await player.press("enter enter")
        await player.press("right enter")
        assert player.app.notice.message.id == "town.no.cover"
        await player.press("escape")
        assert (player.session.pending, player.session.campaign) == (None, before)
