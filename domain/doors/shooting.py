"""D5: loosing a missile, in his go or out of it."""

from collections.abc import Iterator
from contextlib import suppress

from domain.core.say import Refusal, Say, say, verbatim
from domain.core.table import NO, YES, Question
from domain.doors import attacks, course, melee
from domain.doors.attacks import Attack
from domain.doors.book import OWN_MISSILE, missile_name
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit


def missiles(fight: Fight, unit: DoorsUnit) -> list[str]:
    """What he can loose at once: his own missile, the weapon in his hand, and any to throw."""
    gear = fight.pack.gear
    if fight.battle.side(unit.side).is_bare:
        return [key for key, one in gear.items() if one.ranges and not one.length]
    ready = [kind for kind in (unit.weapon, *unit.kinds) if kind and gear[kind].ranges]
    own = [OWN_MISSILE] * bool(unit.sheet.ranges)
    return own + [kind for kind in dict.fromkeys(ready) if kind == unit.weapon or gear[kind].thrown]


def require_ready(fight: Fight, unit: DoorsUnit, weapon: str) -> None:
    if weapon not in missiles(fight, unit):
        raise Refusal("doors.no.missile", name=unit.name)
    if fight.book.missile(unit.sheet, weapon).heavy and unit.prone:
        raise Refusal("doors.no.crossbow_prone")
    if fight.book.missile(unit.sheet, weapon).heavy and not unit.loaded:
        raise Refusal("doors.no.unloaded", name=unit.name)


def aimed(fight: Fight, unit: DoorsUnit, target: DoorsUnit, weapon: str, *style: str) -> Attack:
    gear, arcing = fight.book.missile(unit.sheet, weapon), "arcing" in style
    bands = gear.arcing if arcing else gear.ranges
    if bands is None:
        raise Refusal("doors.no.arcing", weapon=missile_name(weapon))
    if not fight.sees(unit, target):
        raise Refusal("doors.no.out_of_sight", name=unit.name, target=target.name)
    shot = fight.ground.shot(unit, target, bands, arcing=arcing, point_blank=gear.point_blank)
    return attacks.ranged(fight, unit, target, weapon, shot, *style)


def loose(fight: Fight, attack: Attack, weapon: str) -> None:
    unit, gear = attack.by, fight.book.missile(attack.by.sheet, weapon)
    melee.turn_to(unit, attack.target)
    unit.loaded = unit.loaded and not gear.heavy
    if gear.thrown and weapon in unit.kinds:
        unit.thrown += (weapon,)
        if unit.weapon not in unit.kinds:
            weapons = (kind for kind in unit.kinds if fight.pack.gear[kind].kind == "weapon")
            unit.weapon = next(weapons, "")
    if attacks.roll_to_hit(fight, attack) >= 0:
        attacks.land(fight, attack)


def shots_in_a_volley(unit: DoorsUnit, weapon: str) -> int:
    """A missile of his own flies once for each of his attacks."""
    return unit.sheet.attacks if weapon == OWN_MISSILE else 1


def volley(fight: Fight, attack: Attack, weapon: str) -> None:
    target = attack.target
    for _ in range(shots_in_a_volley(attack.by, weapon)):
        if target.is_standing:
            loose(fight, attack if fight.shield(target) else attack.unshielded(), weapon)


def can_react(fight: Fight, unit: DoorsUnit) -> bool:
    """A shooter who has not moved this round may shoot at someone who passes or approaches."""
    if unit.spent or unit.acted or not fight.book.missile(unit.sheet, unit.weapon).ranges:
        return False
    return fight.is_able(unit) and not _is_his_last(fight, unit, unit.weapon)


def _is_his_last(fight: Fight, unit: DoorsUnit, weapon: str) -> bool:
    """Whether throwing it would leave him with nothing for melee."""
    for_melee = [kind for kind in unit.kinds if fight.pack.gear[kind].length]
    return for_melee == [weapon]


def chance_shot(fight: Fight, unit: DoorsUnit, target: DoorsUnit, weapon: str) -> Attack | None:
    with suppress(Refusal):
        require_ready(fight, unit, weapon)
        return aimed(fight, unit, target, weapon, "out_of_turn")
    return None


def react(fight: Fight, unit: DoorsUnit, target: DoorsUnit) -> None:
    """It takes the place of his ordinary shot, and he cannot move again this round."""
    attack = chance_shot(fight, unit, target, unit.weapon) if can_react(fight, unit) else None
    if attack and _accepts(fight, "reaction", attack, likely=not fight.length(unit)):
        melee.spend_attack(unit)
        unit.shots, unit.limit = 1, 0
        loose(fight, attack, unit.weapon)


def throw_against(fight: Fight, unit: DoorsUnit, charger: DoorsUnit) -> tuple[Attack, str] | None:
    """The throw that he has at a charger where that one now is, and with what."""
    spare_first = sorted(missiles(fight, unit), key=lambda kind: kind == unit.weapon)
    weapon = next(
        (k for k in spare_first if k in unit.kinds and fight.pack.gear[k].stops_charges), ""
    )
    attack = chance_shot(fight, unit, charger, weapon) if weapon and fight.is_able(unit) else None
    return (attack, weapon) if attack else None


def throw_at_charger(fight: Fight, unit: DoorsUnit, charger: DoorsUnit) -> None:
    """He may always do this, whatever else he has done in the round."""
    if found := throw_against(fight, unit, charger):
        attack, weapon = found
        if _accepts(fight, "throw", attack, likely=not _is_his_last(fight, unit, weapon)):
            loose(fight, attack, weapon)


def _accepts(fight: Fight, offer: str, attack: Attack, *, likely: bool = True) -> bool:
    unit, target = attack.by, attack.target
    text = say(f"doors.ask.{offer}", name=unit.name, target=target.name, weapon=attack.about)
    if not fight.table.offer(
        offer, unit, text, course.of_one(fight, attack), worth=attack.worth * likely, likely=likely
    ):
        return False
    fight.table.tell(f"doors.interrupts.{offer}", unit, target)
    return True


def has_second_shot(fight: Fight, unit: DoorsUnit) -> bool:
    """An archer who has neither moved nor been in melee shoots again at the end of the round."""
    held = fight.in_hand(unit)
    is_still = not (unit.spent or unit.in_melee)
    return bool(held and held.second_shot and unit.shots and is_still and fight.is_able(unit))


def shoot_again(fight: Fight, unit: DoorsUnit) -> None:
    targets = list(_second_targets(fight, unit)) if has_second_shot(fight, unit) else []
    if not targets:
        return
    choices = (*((str(one.id), label) for one, label in targets), (NO, say("doors.ask.no_shot")))
    text = say("doors.ask.second_shot", name=unit.name)
    answer = fight.table.ask(
        Question("second_shot", "choice", text, unit.warband, unit.id, choices, choices[0][0])
    )
    if answer != NO:
        target = targets[0][0] if answer == YES else fight.battle.unit(int(answer))
        fight.table.tell("doors.interrupts.second_shot", unit, target)
        if attack := chance_shot(fight, unit, target, unit.weapon):
            loose(fight, attack, unit.weapon)


def _second_targets(fight: Fight, unit: DoorsUnit) -> Iterator[tuple[DoorsUnit, Say]]:
    if fight.battle.is_at_table:
        yield from ((enemy, verbatim(enemy.name)) for enemy in fight.enemies(unit))
        return
    shots = [
        shot
        for enemy in fight.enemies(unit)
        if (shot := chance_shot(fight, unit, enemy, unit.weapon))
    ]
    for shot in sorted(shots, key=lambda one: -one.worth):
        yield shot.target, say("doors.note.target", name=shot.target.name, chance=shot.chance)
