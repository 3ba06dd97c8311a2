"""Decides what a listed thing is: the pack's item, a weapon of his own, or neither."""

import re
from collections.abc import Mapping
from typing import NamedTuple, cast

from domain.core.say import BadInput, printable
from domain.ruleset.protocol import Rules
from domain.town.die import sides_of
from domain.town.own_weapons import LONGEST_NAME, STRENGTH, OwnWeapon, parse_damage
from domain.town.pack import TownGear, TownPack
from saves.importers.town.described import Described, described
from saves.importers.town.gear_names import loosely
from saves.importers.town.names import any_of, by_id, identify, meaning

_NATURAL = re.compile(rf"\b(?:{any_of('attacks', 'natural')})\w{{0,3}}\b", re.I)
_NO_BLOW = re.compile(rf"\b(?:{any_of('attacks', 'other')})", re.I)
_COUNT = re.compile(r"^\(?\d{1,3} ?[x×х]?\)? | \(?[x×х] ?\d{1,3}\)?$|^an? ", re.I)
_SEVERAL = re.compile(r"^(?:[2-9] ?[x×х]?|two|twin|(?:a )?pair|два|две|пара) |[x×х] ?[2-9]\b", re.I)
_MOST_LEADING_WORDS = 2
_NEAR = 200


class Thing(NamedTuple):
    """At most one of `kind` and `own` is set."""

    kind: str = ""
    own: OwnWeapon | None = None
    is_several: bool = False


def _gear(rules: Rules) -> Mapping[str, TownGear]:
    return cast(TownPack, rules.pack).gear


def is_bare_hands(text: str) -> bool:
    one = described(text)
    return meaning("titles", one.name) == "unarmed" and one.damage in ("", STRENGTH)


def from_gear(text: str, slug: str, strength: int, rules: Rules) -> Thing:
    one = described(text)
    kind = (
        identify("gear", one.name, rules)
        or identify("gear", text, rules)
        or by_id("gear", slug, rules)
        or loosely(one.name, rules, one.has_bonus)
        or ""
    )
    is_several = bool(_SEVERAL.search(one.name))
    gear = _gear(rules).get(kind)
    if not one.damage or (gear and not gear.is_weapon and identify("gear", one.name, rules)):
        return Thing(kind, is_several=is_several)
    is_weapon = gear or one.range or one.damage.startswith(STRENGTH)
    if not is_weapon and _NO_BLOW.search(text[:_NEAR]):  # A potion's dice.
        return Thing()
    if gear and not gear.is_weapon:  # A spiked shield, as a weapon.
        kind, gear = "", None
    is_natural = not kind and bool(_NATURAL.fullmatch(one.name.partition("/")[0]))
    own = _own(one, kind, gear, strength, is_natural)
    if own is None or (gear and _is_the_packs(own, gear)):
        return Thing(kind, is_several=is_several)
    return Thing(own=own)


def from_ability(text: str, strength: int, rules: Rules) -> Thing:
    """Damage in mid-sentence is an attack only if a bite, a claw or the like is named."""
    one = described(text)
    if not one.damage:
        return Thing()
    kind = loosely(one.name, rules)
    if kind and _gear(rules)[kind].is_weapon:
        return from_gear(text, "", strength, rules)
    is_limb, is_blow = bool(_NATURAL.search(one.name)), one.damage.startswith(STRENGTH)
    opens = one.opens_with_damage or (
        is_blow and len(one.lead.strip(" :—–-(").split()) <= _MOST_LEADING_WORDS
    )
    is_limb = is_limb or (is_blow and bool(_NATURAL.search(one.lead)))
    is_other = _NO_BLOW.search(one.name if is_blow else text[:_NEAR])
    if one.range or (is_limb and (is_blow or not is_other)) or (opens and not is_other):
        return Thing(own=_own(one, "", None, strength, is_natural=True))
    return Thing()


def _damage(printed: str, strength: int, is_melee: bool) -> str:
    """Some sheets write his Strength die out: `d8+d6`."""
    first, plus, rest = printed.partition("+")
    if is_melee and plus and first == f"d{sides_of(strength)}" and "d" in rest:
        printed = f"{STRENGTH}+{rest}"
    return parse_damage(printed)


def _own(
    one: Described, kind: str, gear: TownGear | None, strength: int, is_natural: bool
) -> OwnWeapon | None:
    """What is not printed is as the pack's weapon has it. None: no weapon has such figures."""
    name = printable(_COUNT.sub("", one.name))[:LONGEST_NAME].strip()
    # A dagger that can also be thrown is still a dagger.
    bands = None if gear and gear.kind == "melee" else one.range or (gear.range if gear else None)

    def figure(printed: int | None, field: str) -> int:
        return printed if printed is not None else int(getattr(gear, field, 0))

    try:
        damage = _damage(one.damage, strength, is_melee=not bands)
        if one.range and not damage.startswith(STRENGTH):
            bands = one.range
        if gear and bool(bands) != (gear.kind == "ranged"):
            kind, gear = "", None
        return OwnWeapon(
            name=name[:1].upper() + name[1:],
            damage=damage,
            range=bands,
            reach=0 if bands else figure(one.reach, "reach"),
            ap=figure(one.ap, "ap"),
            skill=(one.skill or (gear.skill if gear else "")) if bands else "",
            two_hands=one.two_hands or bool(gear and gear.two_hands),
            reload=figure(one.reload, "reload") if bands else 0,
            is_natural=is_natural,
            like=kind,
        )
    except BadInput:
        return None


def _is_the_packs(own: OwnWeapon, gear: TownGear) -> bool:
    """Editions count a reload differently, so that alone makes no new weapon."""
    damage = parse_damage(gear.damage or STRENGTH + f"+d{gear.die}" * bool(gear.die))
    return (own.damage, own.range, own.reach, own.ap) == (damage, gear.range, gear.reach, gear.ap)
