"""Deeds that the rules allow and nobody would want. They are not offered, but can be typed."""

from domain.ruleset.views import Offer
from domain.town.deeds import moving
from domain.town.fight import Fight
from domain.town.pack import TownGear
from domain.town.unit import TownUnit


def makes_sense(fight: Fight, unit: TownUnit, offer: Offer) -> bool:
    if fight.battle.side(unit.side).is_bare:  # Nobody knows what a stranger carries.
        return True
    verb, gear = offer.deed.verb, fight.book.gear(unit.fighter)
    if verb == "draw":
        return not _is_outclassed(fight, unit, offer.deed.what)
    if verb == "reload":
        return any(gear[kind].reload for kind in fight.book.carried(unit.fighter)) or bool(
            unit.unready
        )
    if verb == "climb" and unit.at:
        return bool(moving.climbable(fight, unit))
    return True


def _is_outclassed(fight: Fight, unit: TownUnit, weapon: str) -> bool:
    """By the weapon in his hand, or by a better one that he could draw as easily."""
    if weapon == (unit.sheet.trademark or fight.book.ready_weapon(unit.fighter)):
        return False
    gear = fight.book.gear(unit.fighter)
    has_shield = any(gear[kind].kind == "shield" for kind in fight.book.carried(unit.fighter))

    def is_as_good(one: str, other: str) -> bool:
        costs_shield = has_shield and gear[one].two_hands > gear[other].two_hands
        return not costs_shield and _strikes_as_well(gear[one], gear[other])

    return any(
        is_as_good(rival, weapon) and (rival == unit.weapon or not is_as_good(weapon, rival))
        for rival in fight.book.weapons(unit.fighter)
    )


def _strikes_as_well(one: TownGear, other: TownGear) -> bool:
    """Of melee weapons. A heavy one's drawbacks never make a knife the better choice."""
    if one.kind != "melee" or other.kind != "melee" or one.damage != other.damage:
        return False
    figures = ("die", "ap", "reach", "ignores_shields")
    has_virtues = all(one.effects.get(key, 0) >= n for key, n in other.effects.items() if n > 0)
    return has_virtues and all(getattr(one, key) >= getattr(other, key) for key in figures)
