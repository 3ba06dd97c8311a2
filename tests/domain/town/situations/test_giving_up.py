"""T8: any morale test may be failed on purpose, which a scene's answers cannot do."""

from domain.core.dice import Generator
from domain.core.table import Table
from domain.orders.fighting import EndTurn
from tests.support.scenes import fighter
from tests.support.trials import ally, foe, trial


def give_up(*fighters):
    scene = trial([ally(), *fighters])
    table = Table(Generator(0), policy=lambda asked: "fail" if asked.id == "morale" else None)
    campaign = EndTurn(1).resolve(scene.campaign, scene.rules, table)
    told = [event.say.id for event in table.events]
    assert "town.roll" not in told
    return campaign, told


def test_a_rout_test():
    campaign, _ = give_up(foe(), foe("H2", "Gleb", status="out"))
    assert campaign.battle.winner == 1


def test_an_all_alone_test():
    assert "town.panics" in give_up(fighter("Boris", "M10", 2))[1]
