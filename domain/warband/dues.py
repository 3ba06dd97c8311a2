"""What a warband owes after a battle, in the order that it is owed.

A new step is a `Kind`, a line in `owed`, and its order in `domain.orders.aftermath.settling`.
"""

from typing import Literal, NamedTuple

from domain.core.say import Say, say
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Fate
from domain.state.fighter import Fighter

Kind = Literal["injury", "leader", "award", "event", "errand", "books"]


class Due(NamedTuple):
    kind: Kind
    place: Literal["injuries", "advances", "town"]  # The tab where it is settled.
    text: Say  # As the next step.
    fighter: int = 0


def owed(campaign: Campaign, rules: Rules, warband: int) -> list[Due]:
    """Settling one may change the rest, so ask again after each."""
    if campaign.warband(warband).aftermath is None:
        return []
    waiting = unrolled(campaign, rules, warband)
    to_roll = say("camp.next.injuries", count=len(waiting))
    heir = None if campaign.warband(warband).leader else likely_leader(campaign, rules, warband)
    return [
        *(Due("injury", "injuries", to_roll, fate.fighter) for fate in waiting),
        *([Due("leader", "advances", say("camp.next.leader"), heir.id)] if heir else []),
        Due("award", "advances", say("camp.next.award")),
    ]


def likely_leader(campaign: Campaign, rules: Rules, warband: int) -> Fighter | None:
    return max(campaign.roster(warband), key=lambda one: merit(rules, one), default=None)


def merit(rules: Rules, fighter: Fighter) -> tuple[bool, int]:
    """A captive, or a beast, which can carry nothing, comes after any other."""
    has_hands = any(not rules.sheets.gear_refusal(fighter, kind) for kind in rules.pack.gear)
    return has_hands and not fighter.held_by, rules.sheets.worth(fighter)


def casualties(campaign: Campaign, rules: Rules, warband: int) -> list[Fate]:
    """Those who roll for injury, whether or not they have yet."""
    after = campaign.warband(warband).aftermath
    if after is None:
        return []
    return [
        fate
        for fate in after.fates
        if (fate.injury or not campaign.fighter(fate.fighter).dead)
        and rules.careers.injury_chart(campaign.fighter(fate.fighter), fate, after)
    ]


def unrolled(campaign: Campaign, rules: Rules, warband: int) -> list[Fate]:
    return [fate for fate in casualties(campaign, rules, warband) if not fate.injury]
