"""D7, D9: an exchange of blows, with parries and all that may follow a hit."""

from domain.core.say import say
from domain.doors import attacks, course, harm, placing
from domain.doors.attacks import Attack
from domain.doors.fight import Fight
from domain.doors.layout import facing_toward
from domain.doors.unit import DEAD, DoorsUnit

STUNNING_MARGIN = 5
UNHORSED_STUN = (0, 0, 1, 1, 1, 3)


def weapon_fault(fight: Fight, unit: DoorsUnit) -> str:
    """Why he cannot strike with what he holds, as the key of a refusal; empty if he can."""
    held = fight.in_hand(unit)
    if not fight.is_armed(unit):
        return "melee_weapon"
    if held and held.outdoors_only and fight.ground.is_cramped(unit):
        return "too_long"
    return "riders_only" if held and held.riders_only and not unit.mount else ""


def can_strike(fight: Fight, unit: DoorsUnit) -> bool:
    return fight.is_able(unit) and not weapon_fault(fight, unit)


def spend_attack(unit: DoorsUnit) -> None:
    unit.acted = unit.attacked = True
    unit.parrying = False


def turn_to(unit: DoorsUnit, target: DoorsUnit) -> None:
    if unit.at and target.at:
        unit.facing = facing_toward(unit.at, target.at)


def exchange(fight: Fight, attack: Attack, foe: DoorsUnit, *, unarmed: str = "") -> bool:
    """Roll one blow at a foe or his horse, and say if it landed. `unarmed` is punch or kick."""
    unit, target = attack.by, attack.target
    turn_to(unit, foe)
    unit.in_melee = foe.in_melee = True
    margin = attacks.roll_to_hit(fight, attack)
    if margin < 0:
        if margin + attacks.parry_penalty(target) >= 0:
            _turn_the_blow(fight, target, unit)
        return False
    if not attacks.land(fight, attack, unarmed=bool(unarmed)):
        return False
    if attack.damage is None:
        face = fight.table.roll(unit, say("doors.why.unhorsing"), 6)
        harm.unhorse(fight, target, UNHORSED_STUN[face - 1])
    if unarmed and margin >= STUNNING_MARGIN and target.is_standing:
        _stagger(fight, target, unarmed)
    return True


def _stagger(fight: Fight, target: DoorsUnit, blow: str) -> None:
    if harm.saves(fight, target):
        return
    if blow == "punch":
        harm.stun(fight, target, 1)
    elif target.mount:
        harm.unhorse(fight, target, 0)
    else:
        target.prone = True
        fight.table.tell("doors.knocked_down", target)


def parry_result(fight: Fight, parrier: DoorsUnit, attacker: DoorsUnit) -> str:
    """Of a blow that misses only for the parry: a heavier weapon disarms, a lighter counters."""
    his, theirs = fight.weight(parrier), fight.weight(attacker)
    return "disarm" if his > theirs > 0 else "counter" if his < theirs else ""


def _turn_the_blow(fight: Fight, parrier: DoorsUnit, attacker: DoorsUnit) -> None:
    result = parry_result(fight, parrier, attacker)
    if result == "disarm":
        if attacker.dropped:
            attacker.thrown += (attacker.dropped,)
        attacker.dropped, attacker.weapon = attacker.weapon, ""
        fight.table.tell("doors.disarms", parrier, attacker)
    elif result == "counter":
        interrupt(fight, "counter", parrier, attacker, uses_attack=False)


def interrupt(
    fight: Fight, offer: str, unit: DoorsUnit, foe: DoorsUnit, *style: str, uses_attack: bool = True
) -> None:
    """Offer a blow out of turn."""
    if not can_strike(fight, unit) or not foe.is_standing or (uses_attack and unit.acted):
        return
    attack = attacks.melee(fight, unit, foe, "out_of_turn", *style)
    text = say(f"doors.ask.{offer}", name=unit.name, target=foe.name)
    if fight.table.offer(
        offer, unit, text, course.of_one(fight, attack), worth=attack.worth, likely=True
    ):
        if uses_attack:
            spend_attack(unit)
        fight.table.tell(f"doors.interrupts.{offer}", unit, foe)
        exchange(fight, attack, foe)
        if "against_grapple" not in style:  # The others still have their hands on him.
            step_in(fight, unit, foe)


def strike(fight: Fight, attack: Attack, foe: DoorsUnit) -> None:
    """His attack for the round: all of a creature's blows, and then his horse's hooves."""
    unit = attack.by
    spend_attack(unit)
    for _ in range(unit.sheet.attacks):
        is_thrown_down = attack.damage is None and not foe.mount
        if not (unit.is_standing and fight.is_armed(unit)) or is_thrown_down:
            break
        if attack.target.hit_points:
            exchange(fight, attack if fight.shield(attack.target) else attack.unshielded(), foe)
    for _ in range(hoof_blows(fight, unit, foe)):
        if (
            foe.is_standing
            and attacks.roll_to_hit(fight, kick := attacks.hooves(fight, unit, foe)) >= 0
        ):
            attacks.land(fight, kick, credit=unit)


def hoof_blows(fight: Fight, unit: DoorsUnit, foe: DoorsUnit) -> int:
    """D9: a horse fights those on foot, once the melee has lasted a round."""
    is_trampling = unit.mount and unit.began_in_melee and not foe.mount
    return fight.battle.unit(unit.mount).sheet.attacks if is_trampling else 0


def step_in(fight: Fight, unit: DoorsUnit, slain: DoorsUnit) -> None:
    """Whoever kills in melee may step into the dead man's place."""
    place = slain.at
    if slain.status != DEAD or not place or not unit.is_standing or unit.prone:
        return
    if not fight.ground.beside(unit, [slain]):
        return
    text = say("doors.ask.step", name=unit.name, target=slain.name)
    if not placing.fault_in(fight, unit, place) and fight.table.offer("step", unit, text):
        unit.at = place
        fight.table.tell("doors.steps_in", unit, slain)
