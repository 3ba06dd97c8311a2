"""What a seated player may do. Each order says which of this applies to it."""

from collections.abc import Callable

from domain.core.say import Say, say
from domain.state.battle import Battle, Side
from domain.state.campaign import Campaign

CORRECTIONS, TYPED_DICE = "corrections", "typed_dice"
TRUSTED = "trusted"  # His challenges and reports need no confirming.
RIGHTS = (TRUSTED, CORRECTIONS, TYPED_DICE)
REFEREE_ONLY = say("seats.referee_only")


def plays(seat: int, warband: int, battle: Battle | None) -> bool:
    """His own warband, and the strangers whom it fights at a table."""
    sides = {side.warband: side for side in battle.sides} if battle else {}
    return warband == seat or (seat in sides and warband in sides and sides[warband].is_bare)


def only_own(campaign: Campaign, seat: int) -> Say:
    names = [band.name for band in campaign.warbands if band.id == seat]
    return say("seats.only_own", warband=names[0]) if names else say("seats.disbanded")


def lacks(campaign: Campaign, right: str) -> Say | None:
    return None if right in campaign.seat_rights else say(f"seats.lacks.{right}")


def over_the_enemy(
    campaign: Campaign, seat: int, is_allowed: Callable[[Side, int], bool]
) -> Say | None:
    """For an order that binds both sides. `is_allowed` gets the enemy's side and its number."""
    battle = campaign.live_battle
    if battle is None or not campaign.is_fighting(seat):
        return say("post.not_fighting")
    number, enemy = next((n, one) for n, one in enumerate(battle.sides, 1) if one.warband != seat)
    return None if is_allowed(enemy, number) else say("seats.not_alone", warband=enemy.name)
