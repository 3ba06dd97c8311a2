"""What each advance would do to a fighter's chances against one opponent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from domain.core.say import Say, say
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Advance
from domain.state.battle import Deed
from domain.state.fighter import Fighter

_HAIR = 1e-9


class Exchange(NamedTuple):
    """The chances that his attack brings the opponent down, and that the opponent's fells him."""

    fells: float
    falls: float

    @property
    def lead(self) -> float:
        return self.fells - self.falls


class Advice(NamedTuple):
    advance: Advance
    after: Exchange


class Shift(NamedTuple):
    """Another chance of his, before and after."""

    label: Say
    old: float
    new: float
    is_better: bool


def exchange(rules: Rules, fighter: Fighter, foe: Fighter) -> Exchange:
    return Exchange(rules.counsel.fells(fighter, foe), rules.counsel.fells(foe, fighter))


def exchange_after(rules: Rules, fighter: Fighter, deed: Deed, foe: Fighter) -> Exchange:
    """Over all that the advance's dice may bring. Raises `Refusal` if he can never take it."""
    each = [(p, exchange(rules, him, foe)) for p, him in rules.counsel.outcomes(fighter, deed)]
    return Exchange(sum(p * one.fells for p, one in each), sum(p * one.falls for p, one in each))


def shifts(rules: Rules, fighter: Fighter, deed: Deed, foe: Fighter) -> list[Shift]:
    """The gauges that the advance moves. One that he did not have starts from nothing."""
    counsel = rules.counsel
    before = counsel.gauges(fighter, foe)
    after = [(p, counsel.gauges(him, foe)) for p, him in counsel.outcomes(fighter, deed)]
    found = []
    for n, gauge in enumerate(after[0][1]):
        old = next((one.chance for one in before if one.label == gauge.label), 0.0)
        new = sum(p * gauges[n].chance for p, gauges in after)
        if abs(new - old) > _HAIR:
            found.append(Shift(gauge.label, old, new, (new < old) == gauge.is_better_low))
    return found


def whole_choices(advances: Sequence[Advance]) -> Iterator[Advance]:
    """Those that are allowed, with each pair of partners once, so that no point is half used."""
    paired: set[frozenset[str]] = set()
    for one in advances:
        if not one.refusal and not one.partners:
            yield one
        for key, name in () if one.refusal else one.partners:
            if (pair := frozenset((one.deed.what, key))) not in paired:
                paired.add(pair)
                label = say("advances.together", list=(one.label, name))
                yield one._replace(deed=replace(one.deed, mods=(key,)), label=label, partners=())


def advise(rules: Rules, fighter: Fighter, foe: Fighter, *, ahead: bool = False) -> list[Advice]:
    """His legal advances, by how much each widens his lead; the rule set's order breaks ties.

    Looking `ahead`, it takes in those that he lacks only the points for.
    """
    advances = rules.careers.advances(fighter)
    if ahead:
        advances = [
            one._replace(refusal=rules.counsel.lacks(fighter, one.deed)) for one in advances
        ]
    weighed = (
        Advice(one, exchange_after(rules, fighter, one.deed, foe))
        for one in whole_choices(advances)
    )
    return sorted(weighed, key=lambda one: -round(one.after.lead, 9))
