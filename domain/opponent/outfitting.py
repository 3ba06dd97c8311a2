"""Which piece of gear a rival hands out or buys next."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from domain.opponent.appraisal import Appraiser, build_of
from domain.state.fighter import Fighter, Item

_LEAST_GAIN = 0.1


class Fitting(NamedTuple):
    fighter: int
    kind: str
    instead_of: int  # The item that he gives up for it, or 0.
    in_hand: bool


def best_fitting(
    judge: Appraiser, fighters: Iterable[Fighter], kinds: Iterable[str]
) -> Fitting | None:
    """The most gain for the price. It counts for more on a fighter who is worth more."""
    rules, kinds = judge.rules, list(dict.fromkeys(kinds))
    best, most = None, 0.0
    for fighter in fighters:
        worth, build = max(rules.sheets.worth(fighter), 1), build_of(fighter)
        for kind in kinds:
            if (build, kind) not in judge.fittings:
                judge.fittings[build, kind] = list(_fittings(judge, fighter, kind))
            for place, in_hand, gain in judge.fittings[build, kind]:
                # The added coins keep trifles from always coming first.
                value = gain * worth / (rules.pack.gear[kind].price + 10)
                if gain >= _LEAST_GAIN and value > most:
                    old = 0 if place is None else fighter.gear[place].id
                    best, most = Fitting(fighter.id, kind, old, in_hand), value
    return best


def _fittings(
    judge: Appraiser, fighter: Fighter, kind: str
) -> Iterator[tuple[int | None, bool, float]]:
    """He may add it, or take it for what is in his hand or for what stands in its way.

    Each way is the place of what he gives up, whether it goes into his hand, and the gain.
    """
    if kind in fighter.kinds:
        return
    refusal, new = judge.rules.sheets.gear_refusal, Item(0, kind)
    in_the_way = fighter.gear if refusal(fighter, kind) else fighter.gear[:1]
    for old in (*in_the_way, None):
        kept = tuple(item for item in fighter.gear if item is not old)
        if not refusal(replace(fighter, gear=kept), kind):
            in_hand = old is not None and old is fighter.gear[0]
            gear = (new, *kept) if in_hand else (*kept, new)
            gain = judge.gain(fighter, replace(fighter, gear=gear))
            yield fighter.gear.index(old) if old else None, in_hand, gain
