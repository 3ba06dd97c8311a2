import pytest

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from domain.opponent.simulation import Matchup, stock_campaign, trial


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("number", [0, 1])
def test_the_tally_of_a_battle_tells_how_it_ended(rule_set, number):
    rules = make_rules(stock_pack(rule_set))
    campaign = stock_campaign(rules, tuple(rules.pack.factions)[:2], "en", 1)
    warbands = tuple(band.id for band in campaign.warbands)
    terms = (warbands, next(iter(rules.pack.missions)), ("simple", "simple"), 1)
    tally = Matchup(campaign, rules.pack, *terms).fight(rules, number)

    after = trial(campaign, rules, *terms, number).after
    battle = after.battle
    assert battle.side(1).warband == warbands[number]
    assert tally.side_wins == (battle.winner == 1, battle.winner == 2)
    assert tally.wins == tuple(band.aftermath.outcome == "won" for band in after.warbands)
    assert tally.lengths == {battle.round: 1}
    assert all(tally.risk(unit.id) == 0 for unit in battle.units if unit.is_standing)
    assert all(tally.risk(one.id) == 1 for one in after.fighters if one.dead)
    assert 0 < max(tally.deaths.values()) <= 1
