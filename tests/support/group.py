"""A sample campaign, brought to the moments at which two players meet."""

from contextlib import suppress
from random import Random

from domain.core.say import Refusal
from domain.orders.market import Buy
from saves.play.session import Session
from tests.support.saves import battle_order, start_battle


def seated(path, band):
    return Session.open(path, seat=band.name)


def purchase(session, band):
    gear = session.rules.pack.gear
    return Buy(
        band.id, min((kind for kind in gear if gear[kind].price), key=lambda k: gear[k].price)
    )


def until_a_blow_asks_the_enemy(referee):
    """Returns an order, not yet given, whose first question is for the other side."""
    random = Random(1)
    referee.give(start_battle(referee), unattended=True)
    while True:
        order = battle_order(referee, random)
        with suppress(Refusal):
            if question := referee.give(order).question:
                referee.undo()
                if question.warband != order.warband:
                    return order
                referee.give(order, unattended=True)
        assert referee.campaign.live_battle
