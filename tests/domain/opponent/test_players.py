from dataclasses import replace

import pytest

from data.packs.stock import make_rules, stock_pack
from domain.core.say import BadInput
from domain.opponent.simulation import stock_campaign
from domain.opponent.strengths import STRENGTHS
from domain.orders.computer import EVERYONE, STRENGTH_IDS, HandCommand, SetComputer
from domain.orders.engine import play
from domain.orders.fighting import StartBattle

RULES = {name: make_rules(stock_pack(name), {}) for name in ("town", "doors")}
MISSIONS = [(name, mission) for name, rules in RULES.items() for mission in rules.pack.missions]
MOST_ORDERS = 3000


def in_camp(rules, seed=1):
    factions = list(rules.pack.factions)
    pair = (factions[seed % len(factions)], factions[(seed + 1) % len(factions)])
    return stock_campaign(rules, pair, "en", seed)


def begun(rules, mission, players, seed=1):
    campaign = in_camp(rules, seed)
    first, second = (band.id for band in campaign.warbands)
    return play(StartBattle(first, second, mission, players), campaign, rules).campaign


def test_every_strength_that_an_order_accepts_has_a_player():
    assert tuple(STRENGTHS) == STRENGTH_IDS
    with pytest.raises(BadInput) as refused:
        play(SetComputer(1, "perfect"), in_camp(RULES["town"]), RULES["town"])
    assert refused.value.why.id == "computer.no_such_strength"


@pytest.mark.parametrize("strength", STRENGTH_IDS)
@pytest.mark.parametrize(("name", "mission"), MISSIONS)
def test_it_gives_only_legal_orders_and_leaves_no_question_open(name, mission, strength):
    rules, seed = RULES[name], MISSIONS.index((name, mission))
    campaign = begun(rules, mission, (strength, "best"), seed)
    players = [STRENGTHS[side.computer](rules, seed) for side in campaign.battle.sides]
    for _ in range(MOST_ORDERS):
        battle = campaign.battle
        order = players[battle.turn - 1].advise(battle).order
        played = play(order, campaign, rules, typed=True)
        assert played.question is None
        campaign = played.campaign
        if campaign.battle.is_over:
            break
    assert campaign.battle.is_over


@pytest.mark.parametrize("name", RULES)
def test_a_rival_takes_its_side_and_names_its_own_leader(name):
    rules = RULES[name]
    campaign = in_camp(rules)
    own, rival = campaign.warbands
    campaign = campaign.with_warband(replace(rival, leader=0, computer="simple"))
    played = play(StartBattle(own.id, rival.id, next(iter(rules.pack.missions))), campaign, rules)
    assert [side.computer for side in played.battle.sides] == ["", "simple"]
    assert played.campaign.warband(rival.id).leader


def test_taking_command_again_returns_only_the_sides_that_were_lent():
    rules = RULES["town"]
    campaign = begun(rules, next(iter(rules.pack.missions)), ("", "simple"))
    lent = play(HandCommand(EVERYONE, "best"), campaign, rules).campaign
    assert [side.computer for side in lent.battle.sides] == ["best", "simple"]
    assert play(HandCommand(EVERYONE, ""), lent, rules).campaign == campaign
