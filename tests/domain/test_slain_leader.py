import pytest

from data.packs.stock import make_rules, stock_pack
from domain.combat import objectives
from domain.core.table import quiet_table
from domain.doors import unit as doors
from domain.opponent.simulation import stock_campaign
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.town import unit as town


@pytest.mark.parametrize(
    ("name", "status", "is_slain"),
    [
        ("town", town.DYING, True),
        ("town", town.FLED, False),
        ("doors", doors.DEAD, True),
        ("doors", doors.FLED, False),
    ],
)
def test_a_leader_who_fled_is_not_slain(name, status, is_slain):
    rules = make_rules(stock_pack(name))
    key, mission = next(
        (key, one)
        for key, one in rules.pack.missions.items()
        if any(goal.kind == "slay" and goal.side != 2 for goal in one.objectives)
    )
    campaign = stock_campaign(rules, (next(iter(rules.pack.factions)),) * 2, "en", 1)
    battle = play(
        StartBattle(*(band.id for band in campaign.warbands), key), campaign, rules
    ).battle
    battle.unit(battle.side(2).leader).status = status
    objectives.review(battle, mission, quiet_table())
    assert (battle.side(1).score > 0) == is_slain
