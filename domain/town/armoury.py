"""A fighter's own weapons as gear, so that the rules treat them like the pack's."""

from dataclasses import replace

from domain.core.say import Say, Words, term, verbatim
from domain.town.own_weapons import OwnWeapon, split_damage
from domain.town.pack import TownGear, TownPack
from domain.town.sheet import Townsman

OWN = "own:"


def weapon_term(weapon: str) -> Say:
    return verbatim(weapon.removeprefix(OWN)) if weapon.startswith(OWN) else term("gear", weapon)


def own_gear(pack: TownPack, fighter: Townsman) -> dict[str, TownGear]:
    found: dict[str, TownGear] = {}
    for n, own in enumerate(fighter.sheet.arms, 1):
        key = OWN + own.name
        found[f"{key} {n}" if key in found else key] = _as_gear(pack, own)
    return found


def _as_gear(pack: TownPack, own: OwnWeapon) -> TownGear:
    like = pack.gear.get(own.like) or TownGear(name=Words(), price=0, kind="melee")
    has_strength, dice = split_damage(own.damage)
    usual = "throwing" if has_strength else "shooting"
    return replace(
        like,
        kind="ranged" if own.range else "melee",
        damage=own.damage,
        die=sum(dice.sides),  # Only ranks it among his blades: `damage` is what is rolled.
        range=own.range,
        reach=own.reach,
        ap=own.ap,
        skill=own.skill if own.skill in pack.skills else usual,
        two_hands=own.two_hands,
        reload=own.reload,
    )


def own_worth(pack: TownPack, fighter: Townsman) -> int:
    """Each costs what the pack's weapon of its kind that is nearest in force does."""

    def force(gear: TownGear) -> float:
        dice = split_damage(gear.damage or f"Str+d{gear.die}" if gear.damage or gear.die else "Str")
        mean = 3.5 * dice[0] + sum(sides + 1 for sides in dice[1].sides) / 2 + dice[1].plus
        return max(mean + gear.ap / 2 + gear.reach, 1)

    def price(own: TownGear) -> int:
        rivals = [one for one in pack.gear.values() if one.kind == own.kind and not one.rarity]
        near = min(rivals, key=lambda one: abs(force(one) - force(own)), default=None)
        return round(near.price * force(own) / force(near)) if near else 0

    return sum(map(price, own_gear(pack, fighter).values()))
