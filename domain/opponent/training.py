"""How a rival spends a fighter's points."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.dice import Generator
from domain.core.say import Refusal
from domain.opponent.appraisal import Appraiser
from domain.orders.engine import foresee
from domain.orders.roster import Spend
from domain.ruleset.protocol import Rules
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter

_ONE_SAVER_IN = 3
_XP_AHEAD = 20  # How far a saver looks for something worth the wait.


def is_saver(campaign: Campaign, fighter: Fighter) -> bool:
    """Some fighters, always the same ones, hold their points for a promotion."""
    return Generator(campaign.seed, fighter.id, "ambition").roll(_ONE_SAVER_IN) == 1


def next_advance(campaign: Campaign, judge: Appraiser, fighter: Fighter) -> Spend | None:
    rules = judge.rules
    points = rules.careers.points
    if points(fighter) <= 0:
        return None
    options = list(_options(campaign, rules, fighter))
    if is_saver(campaign, fighter):
        if dear := [order for order, after in options if points(fighter) - points(after) > 1]:
            return dear[0]
        later = replace(fighter, xp=fighter.xp + _XP_AHEAD)
        ahead = _options(campaign.with_fighter(later), rules, later)
        if any(points(later) - points(after) > 1 for _, after in ahead):
            return None
    gains = [
        (judge.gain(fighter, after) / cost, order)
        for order, after in options
        if (cost := points(fighter) - points(after)) > 0
    ]
    return max(gains, key=lambda pair: pair[0])[1] if gains else None


def _options(campaign: Campaign, rules: Rules, fighter: Fighter) -> Iterator[tuple[Spend, Fighter]]:
    """Each legal advance, and him after it."""
    for advance in rules.careers.advances(fighter):
        if advance.refusal:
            continue
        paired: list[Deed] = [replace(advance.deed, mods=(key,)) for key, _ in advance.partners]
        for deed in paired or [advance.deed]:
            order = Spend(fighter.warband, fighter.id, deed)
            try:
                yield order, foresee(order, campaign, rules).fighter(fighter.id)
            except Refusal:
                continue
