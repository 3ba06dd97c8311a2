"""Deeds that the rules allow and nobody would want. They are not offered, but can be typed."""

from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Offer


def makes_sense(fight: Fight, unit: DoorsUnit, offer: Offer) -> bool:
    if offer.deed.verb != "draw" or fight.battle.side(unit.side).is_bare:
        return True
    held, other = fight.in_hand(unit), fight.pack.gear[offer.deed.what]
    if held is None or not held.length or not other.length or other.length > held.length:
        return True
    # A shorter weapon is for a throw, for a crush or where his own cannot be swung.
    needs_room = held.frontage or held.outdoors_only or held.riders_only
    return bool(needs_room or (other.thrown and not other.off_hand))
