"""Whom the strongest player leaves in camp, of those for whom the field has room."""

from statistics import fmean, median

from domain.opponent.appraisal import appraiser_for
from domain.orders.camp import FEWEST_FIT
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter

_FEEBLE = 0.35  # Of the usual attack in his warband.


def liability(rules: Rules, fielded: list[Fighter], leader: int) -> Fighter | None:
    """One who would do more for the enemy than for his side.

    A side breaks when half of it is lost. So the man who makes its number even does not put that
    off, and if he can hardly fight he is only an easy casualty. A costly fighter is kept
    all the same, since his use may lie in something other than blows.
    """
    if len(fielded) % 2 or len(fielded) <= FEWEST_FIT:
        return None
    attack, worth = appraiser_for(rules).attack, rules.sheets.worth
    usual_attack, usual_worth = median(map(attack, fielded)), fmean(map(worth, fielded))
    feeble = [
        one
        for one in fielded
        if one.id != leader and attack(one) < _FEEBLE * usual_attack and worth(one) <= usual_worth
    ]
    return min(feeble, key=attack, default=None)
