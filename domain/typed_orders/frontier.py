"""Where the dice may have led by each line of a turn, so that the next can be judged."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import islice

from domain.core.rehearsal import MOST_REHEARSALS, Run, first_legal, run, runs
from domain.core.say import Refusal
from domain.core.table import Rehearsal
from domain.orders.engine import Order
from domain.orders.fighting import Go
from domain.orders.intents import Pursue
from domain.ruleset.protocol import Rules
from domain.state.battle import Unit
from domain.state.campaign import Campaign

FRONTIER = 12  # Outcomes of the lines so far that are kept in view.
_SAMPLED = 96  # Rehearsals of one order from which the next outcomes are chosen.


def likeliest(order: Order, frontier: list[Campaign], rules: Rules) -> list[Campaign]:
    (campaign,) = frontier
    return [_after(first_legal(order.warband, partial(order.resolve, campaign, rules)), campaign)]


def outcomes(order: Order, frontier: list[Campaign], rules: Rules) -> list[Campaign]:
    """Where the order may lead. Raises `Refusal` if it is illegal wherever the dice have led."""
    found: list[Campaign] = []
    refusals: list[Refusal] = []
    for campaign in frontier:
        try:
            ways = list(_ways(order, campaign, rules, len(frontier)))
        except Refusal as refused:
            refusals.append(refused)
            ways = []
        # In play a refused line would be skipped.
        for after in [_after(way, campaign) for way in ways] or [campaign]:
            if after not in found:
                found.append(after)
    if len(refusals) == len(frontier):
        return [*_by_luck(order, frontier, rules, refusals[0]), *frontier[1:]]
    # The last stays the one in which everything has gone well, however long the turn.
    return _most_unlike([*(one for one in found if one != after), after], rules)


def _by_luck(
    order: Order, frontier: list[Campaign], rules: Rules, refusal: Refusal
) -> list[Campaign]:
    """A full frontier has dropped outcomes, so the luck that the order needs may be spread over it.

    This puts it together: whoever is out of the way in any outcome is so all at once.
    """
    if len(frontier) < FRONTIER or not isinstance(order, Go):
        raise refusal
    concerned = {order.fighter, *(one for deed in order.deeds for one in deed.units)}
    goals = {cell for deed in order.deeds for cell in deed.cells}
    seen = [unit for one in frontier if one.live_battle for unit in one.live_battle.units]

    def out_of_the_way(unit: Unit) -> Unit:
        if unit.id in concerned:
            return unit
        lots = (unit, *(one for one in seen if one.id == unit.id))
        return copy(min(lots, key=lambda one: (one.is_standing, one.at in goals)))

    for campaign in frontier:
        if campaign.live_battle:
            battle = campaign.live_battle.copy()
            battle.units = [out_of_the_way(unit) for unit in battle.units]
            with suppress(Refusal):
                return likeliest(order, [replace(campaign, battle=battle)], rules)
    raise refusal


def _ways(order: Order, campaign: Campaign, rules: Rules, among: int) -> Iterator[Run[Campaign]]:
    """The outcomes in view share the work, so that a long turn is still checked in moments."""
    attempt = partial(order.resolve, campaign, rules)
    yield (legal := first_legal(order.warband, attempt, MOST_REHEARSALS // min(among, 4)))
    if not legal.table.forks:
        return
    if not isinstance(order, Pursue):  # A whole squad's dice are too many to sample.
        yield from islice(runs(order.warband, attempt), _SAMPLED // among)
    if battle := campaign.live_battle:
        # A run of luck over many throws lies too deep in the search to be among its first runs.
        for side in sorted(battle.sides, key=lambda side: side.warband == order.warband):
            yield run(Rehearsal(side.warband, deadly=side.warband == order.warband), attempt)


def _after(way: Run[Campaign], before: Campaign) -> Campaign:
    """The deeds before one that is skipped still stand."""
    if not isinstance(way.end, Refusal):
        return way.end
    so_far = way.table.battle
    return replace(before, battle=so_far) if so_far and not so_far.is_over else before


def _most_unlike(states: list[Campaign], rules: Rules) -> list[Campaign]:
    """The mildest and the deadliest, then those that show something which no other does."""
    if len(states) <= FRONTIER:
        return states
    facts = [set(_facts(state, rules)) for state in states]
    kept = [0, len(states) - 1]
    seen = facts[0] | facts[-1]
    while len(kept) < FRONTIER:
        left = [n for n in range(len(states)) if n not in kept]
        kept.append(max(left, key=lambda n: len(facts[n] - seen)))
        seen |= facts[kept[-1]]
    return [states[n] for n in sorted(kept)]


def _facts(campaign: Campaign, rules: Rules) -> Iterator[Hashable]:
    if battle := campaign.battle:
        yield battle.phase, battle.round, battle.turn
        for unit in battle.units:
            badge = rules.combat.badge(battle, unit)
            yield battle.phase, unit.id, unit.status, unit.at, unit.done, badge
