from contextlib import asynccontextmanager

import pytest

from domain.orders.computer import SetComputer
from domain.orders.fighting import Go
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app
from tui.screens.battle.opponent import DEPLOYING_SECONDS, STEP_SECONDS

both_rule_sets = pytest.mark.parametrize("rules", ["town", "doors"])


@pytest.fixture
def opened(tmp_path):
    @asynccontextmanager
    async def app(rules="town", language="en"):
        path = tmp_path / "campaign.db"
        if not path.exists():
            with create_sample(path, language, rules) as session:
                session.give(SetComputer(session.campaign.warbands[1].id, "best"))
        async with playing(make_app(path, language)) as player:
            yield player

    return app


def session_of(player):
    return player.app.shelf.desk.session


def battle_of(player):
    return session_of(player).campaign.battle


def field_of(player):
    return player.app.page.view.field


async def until_own_turn(player):
    player.wait()
    while session_of(player).pending:
        await player.press("enter")
        player.wait()


async def take_the_field(player):
    await player.press("2 f enter e")
    await until_own_turn(player)


async def pass_the_turn(player):
    await player.press("e y")
    assert session_of(player).awaits_computer


@both_rule_sets
async def test_a_whole_battle_is_fought_by_taking_hints(opened, rules):
    async with opened(rules) as player:
        assert "Fight the computer (2 f)" in player.text
        await take_the_field(player)
        assert [side.computer for side in battle_of(player).sides] == ["", "best"]
        while not battle_of(player).is_over:
            await player.press("S")
            field, revision = field_of(player), session_of(player).revision
            assert "Hint" in player.text
            if isinstance(field.hint.order, Go):
                assert field.aiming.deed(field.target) == field.hint.order.deeds[0]
            await player.press("enter")
            if player.app.page.dialog:
                await player.press("y")
            assert session_of(player).revision > revision
            await until_own_turn(player)
        assert not player.timers


async def test_it_deploys_faster_than_it_fights(opened):
    async with opened() as player:
        pauses, timer = {}, player.app.timer

        def timed(seconds, ring):
            if session_of(player).awaits_computer:
                pauses[battle_of(player).phase] = seconds
            timer(seconds, ring)

        player.app.timer = timed
        await take_the_field(player)
        await pass_the_turn(player)
    assert pauses == {"deploy": DEPLOYING_SECONDS, "fight": STEP_SECONDS}


async def test_its_turn_is_shown_one_order_at_a_time_with_the_reason(opened):
    async with opened() as player:
        await take_the_field(player)
        assert not player.timers
        await pass_the_turn(player)
        revision = session_of(player).revision
        player.tick()
        field = field_of(player)
        assert session_of(player).revision == revision + 1
        assert field.pointed.id == battle_of(player).acting
        assert "The computer (best)" in player.text
        assert field.opponent.why.args["name"] == field.pointed.name


@pytest.mark.parametrize(("away", "back"), [("space", "space"), ("?", "escape"), ("1", "2")])
async def test_it_waits_while_paused_or_out_of_sight(opened, away, back):
    async with opened() as player:
        await take_the_field(player)
        await pass_the_turn(player)
        revision = session_of(player).revision
        await player.press(away)
        player.wait()
        assert session_of(player).revision == revision
        await player.press(f"{back} L")
        assert "Ходит компьютер" in player.text
        player.tick()
        assert session_of(player).revision == revision + 1


async def test_skipping_leads_to_the_same_battle_as_watching(opened):
    async with opened() as player:
        await take_the_field(player)
        await pass_the_turn(player)
        await until_own_turn(player)
        watched, pauses, timer = battle_of(player), [], player.app.timer
        await player.press("u")
        await pass_the_turn(player)
        player.app.timer = lambda seconds, ring: (pauses.append(seconds), timer(seconds, ring))
        await player.press("enter")
        await until_own_turn(player)
        assert battle_of(player) == watched
        assert max(pauses) < 0.01


@both_rule_sets
async def test_undo_and_redo_take_its_reply_with_the_order_before_it(opened, rules):
    async with opened(rules) as player:
        await take_the_field(player)
        while not session_of(player).awaits_computer:  # In `doors` he may go twice running.
            before = battle_of(player)
            await player.press("e y")
        player.tick()
        midway = battle_of(player)
        await player.press("u")
        player.wait()
        assert battle_of(player) == before
        await player.press("U")
        player.wait()
        assert battle_of(player) == midway
        assert "The computer waits" in player.text
        await player.press("space")
        player.tick()
        assert battle_of(player) != midway or session_of(player).pending


async def test_it_goes_on_after_a_restart(opened):
    async with opened() as player:
        await take_the_field(player)
        await pass_the_turn(player)
        player.tick()
    async with opened() as player:
        assert session_of(player).awaits_computer
        await until_own_turn(player)
        assert battle_of(player).turn == 1


async def test_the_player_is_asked_only_his_own_questions_and_dice(opened):
    async with opened() as player:
        await take_the_field(player)
        await player.press("T")
        session, asked = session_of(player), []
        while not battle_of(player).is_over and len(asked) < 6:
            if not session.pending:
                await player.press("e y")
            elif not session.awaits_computer:
                asked.append(session.pending.question.warband)
                assert not player.timers
                await player.press("S")
                assert "The computer would" in player.text
                await player.press("enter")
            player.wait()
        assert set(asked) == {battle_of(player).side(1).warband}


@both_rule_sets
async def test_the_computer_finishes_the_battle_and_undo_takes_that_back(opened, rules):
    async with opened(rules) as player:
        await take_the_field(player)
        before = battle_of(player)
        await player.press("Z n")
        assert battle_of(player) == before
        await player.press("Z y Z")
        assert [side.computer for side in battle_of(player).sides] == ["", "best"]
        await player.press("Z y enter")
        player.wait()
        assert battle_of(player).is_over
        await player.press("u")
        assert battle_of(player) == before


@pytest.mark.parametrize(("keys", "strength"), [("left", ""), ("right", "simple")])
async def test_the_set_up_chooses_who_plays_the_opponent(opened, keys, strength):
    async with opened() as player:
        await player.press(f"2 f down down right down {keys} enter")
        assert [side.computer for side in battle_of(player).sides] == [strength, ""]
        player.wait()
        assert battle_of(player).turn == (2 if strength else 1)


@pytest.mark.parametrize("key", ["S", "Z"])
async def test_at_a_real_table_the_computer_is_refused(opened, key):
    async with opened() as player:
        await player.press(f"2 t enter enter {key}")
        assert "needs a map" in player.text
