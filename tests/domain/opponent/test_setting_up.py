"""Whom `best` fields, and where."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules, stock_pack
from domain.opponent.best import BestPlayer
from domain.opponent.camp import Camp
from domain.opponent.simulation import stock_campaign
from domain.orders.engine import play
from domain.orders.fighting import Deploy, StartBattle

RULES = {name: make_rules(stock_pack(name), {}) for name in ("town", "doors")}


def founded(rules):
    return stock_campaign(rules, (next(iter(rules.pack.factions)),) * 2, "en", 1)


def deployed(rules, mission):
    """The first side's fighters, and how many orders placed them. Each comes from a new player."""
    campaign, orders = founded(rules), 0
    campaign = play(
        StartBattle(*(band.id for band in campaign.warbands), mission), campaign, rules
    ).campaign
    while isinstance(order := BestPlayer(rules).advise(campaign.battle).order, Deploy):
        campaign, orders = play(order, campaign, rules).campaign, orders + 1
        assert orders <= len(campaign.battle.units)
    return campaign.battle.standing(campaign.battle.turn), orders


@pytest.mark.parametrize("name", RULES)
def test_it_places_each_fighter_once_at_most(name):
    units, orders = deployed(RULES[name], next(iter(RULES[name].pack.missions)))
    assert 0 < orders <= len(units) == len({unit.at for unit in units})


def test_it_spreads_out_for_objectives_and_keeps_together_for_a_fight():
    def width(mission):
        rows = [unit.at.y for unit in deployed(RULES["town"], mission)[0]]
        return max(rows) - min(rows)

    assert width("market_day") > width("street_fight")


@pytest.mark.parametrize(
    ("strength", "count", "is_benched"),
    [("best", 6, True), ("best", 5, False), ("simple", 6, False)],
)
def test_it_benches_a_feeble_man_unless_he_puts_off_the_rout(strength, count, is_benched):
    rules = RULES["town"]
    campaign = founded(rules)
    band = replace(campaign.warbands[0], computer=strength)
    roster = campaign.roster(band.id)
    last = roster[-1]
    sheet = replace(last.sheet, skills={}, attributes=dict.fromkeys(last.sheet.attributes, 4))
    campaign = campaign.with_warband(band).with_fighter(replace(last, sheet=sheet, gear=()))
    for one in roster[count - 1 : -1]:
        campaign = campaign.with_fighter(replace(one, dead=True))
    camp = Camp(campaign, rules, band.id, "en")
    camp.pick_the_field()
    assert [one.id for one in camp.roster if one.benched] == [last.id] * is_benched
