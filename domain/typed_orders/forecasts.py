"""What an order would do, told before it is given."""

from contextlib import suppress
from functools import partial

from domain.core.dice import Generator
from domain.core.rehearsal import first_legal
from domain.core.say import Refusal, say
from domain.core.table import Rehearsal, Table, Throw, likely_answer
from domain.orders.engine import Order
from domain.orders.fighting import Go
from domain.orders.intents import Pursue
from domain.orders.open_go import OpenGo
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Preview
from domain.state.battle import Battle
from domain.state.campaign import Campaign

_REHEARSALS_A_KEY = 80  # The forecast follows each key; giving the order searches in full.


class _DiceNeeded(Exception):
    pass


class _NoDice(Table):
    ahead: Throw | None = None  # The first roll.

    def face(self, throw: Throw, sides: int, label: str) -> int:
        self.ahead = throw
        raise _DiceNeeded


def _sketched(order: Pursue, battle: Battle, rules: Rules) -> Preview:
    lines = []
    for fighter, deeds, _ in order.sketch(battle, rules):
        steps = tuple(
            say(
                "reading.sketch.deed" if deed.units or deed.cells else "reading.sketch.bare",
                deed=say(f"deeds.{deed.verb}"),
                at=(*(battle.unit(one).name for one in deed.units), *map(str, deed.cells)),
            )
            for deed, _ in deeds
        )
        message = "reading.sketch.go" if steps else "reading.stays"
        lines.append(say(message, name=battle.unit(fighter).name, deeds=steps))
    return Preview(lines=tuple(lines))


def forecast(order: Order, campaign: Campaign, rules: Rules) -> list[Preview]:
    """What each deed would do, or what the order tells before its dice. Raises `Refusal`."""
    legal = first_legal(order.warband, partial(order.resolve, campaign, rules), _REHEARSALS_A_KEY)
    if isinstance(order, Pursue) and campaign.live_battle:
        return [_sketched(order, campaign.live_battle, rules)]
    if not isinstance(order, Go) or campaign.live_battle is None:
        table = _NoDice(Generator(0), policy=likely_answer)
        with suppress(_DiceNeeded):
            order.resolve(campaign, rules, table)
        lines = tuple(event.say for event in table.events)
        if (roll := table.ahead) and roll.odds:
            return [Preview(lines=(*lines, roll.about), odds=roll.odds)]
        return [Preview(lines=lines)]
    battle = campaign.live_battle.copy()
    trial = Rehearsal(order.warband, deadly=False, script=legal.table.script)
    unit, previews = battle.unit(order.fighter), []
    with suppress(Refusal):  # The search gave up before it found dice for the rest.
        declared = order.declared if isinstance(order, OpenGo) else order.deeds
        rules.combat.declare(battle, unit, declared, trial)
        for place, written in enumerate(order.deeds):
            deed = order.settled(place, battle, rules) if isinstance(order, OpenGo) else written
            previews.append(rules.combat.preview(battle, unit, deed))
            rules.combat.perform(battle, unit, deed, trial)
    return previews
