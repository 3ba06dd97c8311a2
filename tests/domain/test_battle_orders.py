"""Leaders, deployment, and the ways out of a battle."""

from dataclasses import replace

import pytest

from domain.combat.deployment import zone
from domain.orders.aftermath import Award
from domain.orders.engine import play
from domain.orders.fighting import Abandon, Deploy, EndTurn, Go, Retreat, StartBattle
from domain.orders.roster import Bench, Dismiss, NameLeader
from domain.orders.warbands import SetOption
from domain.state.battle import Deed
from tests.support.orders import Game


@pytest.fixture
def game():
    return Game()


def begin(game, *replies):
    game.start()
    game.give(EndTurn(game.ours))
    game.give(EndTurn(game.theirs), *replies)


def test_the_named_leader_leads(game):
    game.give(NameLeader(game.ours, game["Clara"].id))
    assert game.start().side(1).leader == game["Clara"].id


def test_a_dead_leader_is_replaced_in_the_aftermath(game):
    game.report("drawn", Anna="out")
    game.injure("Anna", 1, 1)
    assert game.refuses(NameLeader(game.ours, game["Anna"].id)) == "camp.is_dead"
    clara = game["Clara"].id
    game.give(NameLeader(game.ours, clara))
    game.give(Award(game.ours))
    assert game.start().side(1).leader == game.band.leader == clara


def test_the_award_appoints_a_leader_if_nobody_was_named(game):
    game.suffer("Anna", "out", 1, 1)
    assert game.start().side(1).leader == game.band.leader == game["Boris"].id


def test_an_absent_leader_names_a_deputy_and_keeps_his_place(game):
    game.suffer("Anna", "stabilized", 2, 2)
    battle = game.start(game["Clara"].id)
    assert (battle.side(1).leader, game.band.leader) == (game["Clara"].id, game["Anna"].id)
    assert [unit.name for unit in battle.of_side(1)] == ["Boris", "Clara", "Denis"]


def test_deploying_is_within_ones_own_zone_and_turn(game):
    battle = game.start()
    anna, boris, *_, zoya = battle.units
    far = zone(game.rules, battle.mission, 2)[0]
    assert game.refuses(Deploy(game.ours, anna.id, far)) == "battle.outside_zone"
    assert game.refuses(Deploy(game.ours, zoya.id, far)) == "battle.not_yours"
    assert game.refuses(Deploy(game.theirs, zoya.id, far)) == "battle.not_your_turn"
    assert game.refuses(Go(game.ours, anna.id, (Deed("drop"),))) == "battle.deploy_first"
    units = game.give(Deploy(game.ours, anna.id, boris.at)).battle.units
    assert (units[0].at, units[1].at) == (boris.at, anna.at)


def test_camp_and_options_wait_for_the_battle(game):
    begin(game)
    anna = game.campaign.battle.units[0]
    assert game.refuses(Deploy(game.ours, anna.id, anna.at)) == "battle.already_deployed"
    assert game.refuses(Dismiss(game.ours, anna.id)) == "camp.in_battle"
    assert game.refuses(SetOption(0, "soak", "off")) == "camp.not_during_battle"
    assert game.refuses(StartBattle(game.ours, game.theirs, "street_fight")) == "camp.in_battle"


def test_a_retreat_loses_the_battle(game):
    begin(game)
    game.give(Retreat(game.ours))
    game.give(Award(game.ours))
    game.give(Award(game.theirs))
    assert [result.outcome for result in game.campaign.results] == ["lost", "won"]
    assert (game["Anna"].xp, game["Yuri"].xp, game.campaign.battle) == (1, 2, None)


def test_a_retreat_comes_only_at_the_start_of_ones_turn(game):
    begin(game)
    assert game.refuses(Retreat(game.theirs)) == "battle.not_your_turn"
    game.give(Go(game.ours, game["Anna"].id, (Deed("drop"),)))
    assert game.refuses(Retreat(game.ours)) == "battle.retreat_too_late"


def test_nothing_of_an_abandoned_battle_counts(game):
    game.suffer("Boris", "stabilized", 2, 2)
    before = game.campaign
    begin(game)
    game.give(Abandon(game.ours))
    assert [record.stage for record in game.campaign.records] == ["decided", "void"]
    assert replace(game.campaign, records=before.records) == before


def test_a_morale_test_may_be_failed_on_purpose(game):
    for name in ("Boris", "Clara", "Denis"):
        game.give(Bench(game.ours, game[name].id, True))
    game.start()
    game.give(EndTurn(game.ours))
    assert play(EndTurn(game.theirs), game.campaign, game.rules).question.id == "morale"
    told = [event.say.id for event in game.give(EndTurn(game.theirs), "fail").events]
    assert "town.panics" in told
    assert "town.roll" not in told
