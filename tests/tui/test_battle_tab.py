from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from domain.core.grid import cells_apart
from domain.core.say import say, verbatim
from domain.core.table import NO
from domain.orders.fighting import EndTurn, Go, StartBattle
from domain.ruleset.views import Aim, Boost, Offer, Preview
from domain.state.battle import Deed
from saves.campaigns.sample import create_blank, create_sample
from tests.support.keys import playing
from tui.launch import make_app


def give(session, order):
    played = session.give(order)
    while played.question:
        played = session.answer(played.question.default)


def end_turn(session):
    battle = session.campaign.battle
    give(session, EndTurn(battle.side(battle.turn).warband))


def deploying(session):
    first, second = session.campaign.warbands
    give(session, StartBattle(first.id, second.id, next(iter(session.rules.pack.missions))))


def fighting(session):
    deploying(session)
    end_turn(session)
    end_turn(session)


def in_melee(session):
    """The first fighter of each side walks until one starts his turn beside an enemy."""
    fighting(session)
    while True:
        battle = session.campaign.battle
        unit, enemy = battle.standing(battle.turn)[0], battle.standing(3 - battle.turn)[0]
        if cells_apart(unit.at, enemy.at) == 1:
            return
        reach = session.rules.combat.reach(battle, unit, Deed("move"))
        goal = min(reach, key=lambda cell: (cells_apart(cell, enemy.at), cell))
        give(session, Go(unit.warband, unit.id, (Deed("move", cells=(goal,)),)))
        end_turn(session)


def two_persons(path, language):
    return create_sample(path, language, opponent="")


def hot_seat(path, language):
    return create_sample(path, language, opponent="")


@pytest.fixture
def on_tab(tmp_path):
    @asynccontextmanager
    async def opened(prepare=None, language="en", create=two_persons, size=(80, 24)):
        path = tmp_path / "campaign.db"
        if not path.exists():
            with create(path, language) as session:
                if prepare:
                    prepare(session)
        async with playing(make_app(path, language), size) as player:
            if player.app.page.desk.tab != "battle":
                await player.press("2")
            yield player

    return opened


def session_of(player):
    return player.app.page.desk.session


def battle_of(player):
    return session_of(player).campaign.battle


def field_of(player):
    return player.app.page.view.field


def flat(player):
    return " ".join(player.text.replace("│", " ").split())


def pane(player):
    rows = (row.partition("│")[2] for row in player.text.split("\n"))
    return " ".join(" ".join(rows).split())


async def decline_offers(player):
    while pending := session_of(player).pending:
        await player.press("n" if NO in dict(pending.question.choices) else "enter")


async def test_a_lone_warband_is_told_how_to_found_an_opponent(on_tab):
    async with on_tab(create=create_blank) as player:
        assert "Report a battle fought elsewhere" in player.selected
        assert "Press W, then n" in flat(player)
        await player.press("f")
        assert "! It takes two warbands" in player.text


async def test_the_player_chooses_his_side(on_tab):
    async with on_tab() as player:
        own = player.app.page.desk.warband
        await player.press("down enter")
        assert "moves first" in player.text
        await player.press("down down right enter")
        await decline_offers(player)
        assert battle_of(player).side(2).warband == own
        assert "Deploying" in player.text


async def test_deploying_swaps_comrades_and_keeps_to_the_zone(on_tab):
    async with on_tab(deploying) as player:
        first, second = battle_of(player).of_side(1)[:2]
        await player.press("enter")
        dx, dy = second.at.x - first.at.x, second.at.y - first.at.y
        await player.press("right " * dx + "left " * -dx + "down " * dy + "up " * -dy + "enter")
        assert [unit.at for unit in battle_of(player).of_side(1)[:2]] == [second.at, first.at]
        await player.press("enter shift+right shift+right shift+down enter")
        assert player.app.notice.message.id == "battle.outside_zone"
        await player.press("e e")
        assert "Round 1/" in player.text


async def test_enter_on_a_cell_shows_the_path_and_then_moves(on_tab):
    async with on_tab(fighting) as player:
        unit = field_of(player).unit
        await player.press("right right enter")
        goal = field_of(player).cursor
        assert "*" in player.text
        assert battle_of(player).unit(unit.id).at == unit.at
        await player.press("enter")
        assert battle_of(player).unit(unit.id).at == goal != unit.at
        await player.press("tab")
        assert "ends Marta's go" in pane(player)
        await player.press("u")
        assert battle_of(player).unit(unit.id).at == unit.at


async def test_a_refused_deed_stays_in_the_menu_with_its_reason(on_tab):
    async with on_tab(fighting) as player:
        revision = session_of(player).revision
        await player.press("a")
        assert player.app.notice.error
        await player.press("enter")
        await player.type("attack")
        assert "(Attack" in player.selected
        await player.press("enter escape")
        assert session_of(player).revision == revision


async def test_an_idle_turn_is_confirmed_and_a_played_one_is_not(on_tab):
    async with on_tab(fighting) as player:
        turn = battle_of(player).turn
        await player.press("e")
        assert "Nobody has done anything" in player.text
        await player.press("escape right right enter enter e")
        assert battle_of(player).turn != turn


async def test_an_attack_starts_on_the_enemy_and_its_odds_follow_the_boosts(on_tab):
    async with on_tab(in_melee) as player:
        await player.press("a")
        assert field_of(player).pointed.side != battle_of(player).turn
        plain = field_of(player).aiming.preview(field_of(player).target).odds
        assert f"{plain[0].chance:.0%}" in pane(player)
        before = pane(player)
        await player.press("1")
        assert "1[x]" in pane(player)
        assert field_of(player).aiming.preview(field_of(player).target).odds != plain
        await player.press("b space enter")
        assert pane(player) == before


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_question_waits_beside_the_map_across_a_restart(on_tab, language):
    async with on_tab(in_melee, language) as player:
        await player.press("T a enter")
        asked = pane(player)
        assert session_of(player).pending.question.kind == "die"
    async with on_tab(language=language) as player:
        assert pane(player) == asked
        assert "A B C D" in player.text
        await decline_offers(player)
        assert battle_of(player).acting


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_retreat_shows_the_winner_and_leads_to_the_aftermath(on_tab, language):
    async with on_tab(fighting, language) as player:
        winner = battle_of(player).side(3 - battle_of(player).turn)
        await player.press("v escape l escape i escape ? escape E y")
        assert player.app.voice("field.result.won", warband=winner.name) in pane(player)
        await player.press("enter")
        assert player.app.page.desk.tab in ("injuries", "advances")


async def test_abandoning_is_confirmed_and_can_be_undone(on_tab):
    async with on_tab(fighting) as player:
        await player.press("A enter")
        assert battle_of(player)
        await player.press("A y")
        assert "Fight here" in player.text
        await player.press("u")
        assert "Round 1/" in player.text


async def test_long_news_takes_the_pane_and_never_the_map(on_tab, monkeypatch):
    async with on_tab(fighting) as player:
        count = 9

        def chatter(_combat, _battle, table):
            for n in range(count):
                table.tell("core.verbatim", text=f"step {n};")

        monkeypatch.setattr(type(session_of(player).rules.combat), "end_turn", chatter)
        await player.press("e y")
        assert all(f"step {n};" in player.text for n in range(count))
        assert player.text.split("\n")[17].startswith("16 ")
        await player.press("down")
        assert "6 lines before these" in player.text
        count = 40
        await player.press("e y")
        assert "step 0;" in player.text
        assert "and 21 more lines" in player.text
        await player.press("l")
        assert "step 0;" in player.text.split("\n")[1]


@pytest.fixture
def volley(monkeypatch):
    """Gives every fighter one deed with 25 boosts, the first of which adds targets."""

    def teach(player):
        combat, done = type(session_of(player).rules.combat), []
        boosts = tuple(Boost(f"b{n}", verbatim(f"boost {n}"), 2) for n in range(25))
        offer = Offer(Deed("cast", "volley"), verbatim("Volley"), boosts=boosts)

        def preview(_combat, battle, unit, deed):
            friendly = any(battle.unit(target).side == unit.side for target in deed.units)
            twice = len(set(deed.units)) < len(deed.units)
            shown = Preview(lines=(verbatim(f"costs {len(deed.mods)}"),))
            return replace(shown, refusal=say("field.no_targets")) if friendly or twice else shown

        def aim(_combat, _battle, _unit, deed):
            return Aim(("unit",) * (1 + deed.mods.count("b0")), 1)

        monkeypatch.setattr(combat, "offers", lambda *_: [offer])
        monkeypatch.setattr(combat, "preview", preview)
        monkeypatch.setattr(combat, "aim", aim)
        monkeypatch.setattr(combat, "declare", lambda *_: None)
        monkeypatch.setattr(combat, "perform", lambda *args: done.append(args[3]))
        return done

    return teach


async def test_boosts_add_slots_and_a_deed_may_take_fewer_targets(on_tab, volley):
    async with on_tab(deploying) as player:
        done = volley(player)
        await player.press("e e c 1 1 f")
        assert "Target 1 of 3" in pane(player)
        assert "at least 1 target" in player.text
        await player.press("b end right")
        assert "[1] boost 24" in player.selected
        assert "costs 3" in pane(player)
        await player.press("enter enter enter f")
        assert [(len(set(deed.units)), deed.mods) for deed in done] == [(2, ("b0", "b0", "b24"))]


async def test_taking_a_boost_back_drops_the_targets_it_allowed(on_tab, volley):
    async with on_tab(deploying) as player:
        done = volley(player)
        await player.press("e e c 1 1 enter enter 1 enter")
        assert [(len(deed.units), deed.mods) for deed in done] == [(1, ())]


async def test_moving_the_cursor_asks_the_rules_nothing_twice(on_tab, monkeypatch):
    async with on_tab(fighting) as player:
        walk = "right down left up"
        await player.press(f"{walk} m {walk}")
        before = player.text
        monkeypatch.setattr(field_of(player).position, "rules", None)
        await player.press(walk)
        assert player.text == before
