"""From the deeds that were read to the orders that carry them out."""

from collections.abc import Sequence

from domain.core.say import BadInput
from domain.orders.aftermath import RollInjury
from domain.orders.engine import Order
from domain.orders.fighting import Go
from domain.orders.open_go import Alternative, OpenGo, lacks_target
from domain.orders.roster import Spend
from domain.ruleset.protocol import Rules
from domain.state.battle import Deed
from domain.typed_orders.sentences import END

INJURY = "injury"
Step = tuple[Alternative, ...]  # A deed and its fallbacks.


def orders_of(warband: int, fighter: int, steps: Sequence[Step], rules: Rules) -> tuple[Order, ...]:
    """One in battle, and one for each deed in camp."""
    every = [one.deed for step in steps for one in step]
    if not every:
        raise BadInput("orders.no_deed")
    if any(deed.verb == END for deed in every):
        raise BadInput("orders.end_alone")
    deeds = tuple(step[0].deed for step in steps)
    in_battle = [deed.verb in rules.combat.grammar for deed in every]
    if all(in_battle):
        if len(every) > len(deeds) or any(_is_open(deed, rules) for deed in deeds):
            return (OpenGo(warband, fighter, deeds, tuple(steps)),)
        return (Go(warband, fighter, deeds),)
    if any(in_battle):
        raise BadInput("orders.mixed")
    if len(every) > len(deeds):
        raise BadInput("reading.no_fallback")
    return tuple(_camp_order(warband, fighter, deed, rules) for deed in deeds)


def _is_open(deed: Deed, rules: Rules) -> bool:
    names_weapon = bool(deed.what) and not rules.combat.grammar[deed.verb].what
    return names_weapon or lacks_target(deed, rules)


def _camp_order(warband: int, fighter: int, deed: Deed, rules: Rules) -> Order:
    if deed.verb == INJURY:
        return RollInjury(warband, fighter)
    choices = rules.careers.grammar[deed.verb].what
    if choices and not deed.what:
        verb = deed.verb.replace("_", " ")
        raise BadInput("orders.needs_what", verb=verb, example=next(iter(choices)))
    return Spend(warband, fighter, deed)
