"""D1, D7, D9: losing hit points, falling and being thrown."""

from domain.combat import objectives
from domain.combat.sums import added
from domain.core.dice import Dice, Mods, aside, mod, total
from domain.core.say import Say, say
from domain.core.table import Chance, shown
from domain.doors.fight import Fight
from domain.doors.unit import DEAD, UNCONSCIOUS, DoorsUnit

FATIGUE = -2


def fatigue_mods(unit: DoorsUnit) -> Mods:
    return (mod(FATIGUE, "doors.mod.fatigued"),) if unit.fatigued else ()


def roll_damage(fight: Fight, by: DoorsUnit, target: DoorsUnit, about: Say, dice: Dice) -> int:
    throw = fight.table.throw(by, about, is_damage=True)
    faces = tuple(shown(sides, [throw.die(sides)]) for sides in dice.sides)
    damage = max(1, sum(throw.faces) + dice.plus)
    plus = f"{dice.plus:+}" if dice.plus else ""
    fight.table.tell(
        "doors.damage",
        target,
        why=about,
        dice=added(faces),
        plus=plus,
        total=damage,
        typed=throw.mark,
    )
    return damage


def hurt(
    fight: Fight, unit: DoorsUnit, damage: int, by: DoorsUnit, *, unarmed: bool = False
) -> None:
    """Of an unarmed blow one point is real, and the rest comes back."""
    fight.ground.size_up(unit, "hit_points")
    if unarmed:
        unit.bruises += damage - 1
    left = unit.hit_points - damage
    unit.hit_points = max(left, 0)
    if left > 0:
        fight.table.tell("doors.hurt", unit, left=left)
        return
    is_knocked_out = unarmed and unit.bruises > 0
    unit.bruises = max(0, unit.bruises + left)  # What he lost below 0 does not come back as well.
    unit.status = UNCONSCIOUS if is_knocked_out or unit.bruises else DEAD
    if by is unit:
        fight.table.record(f"doors.{unit.status}", unit, target=say("telling.fall"))
    else:
        fight.table.record(f"doors.{unit.status}", unit, by)
    if by.side != unit.side and not unit.felled_by:
        fight.ground.size_up(unit, "hit_dice")
        dice = fight.book.hit_dice(unit.sheet)
        unit.felled_by = by.id
        by.kills += 1
        by.spoils = (by.spoils or 0) + (2 * (dice.dice + (dice.plus > 0)) or 1)
    unit.prone = True
    leave_the_fight(fight, unit)


def leave_the_fight(fight: Fight, unit: DoorsUnit) -> None:
    unit.mount = unit.stunned = 0
    unit.parrying = False
    let_go(fight, unit)
    objectives.drop(fight.battle, unit, fight.table)
    for one in fight.battle.units:
        if one.holding == unit.id:
            one.holding = 0
        if one.mount == unit.id:
            unhorse(fight, one, 0)


def let_go(fight: Fight, unit: DoorsUnit) -> None:
    if unit.holding:
        fight.table.tell("doors.lets_go", unit, fight.battle.unit(unit.holding))
        unit.holding = 0


def unhorse(fight: Fight, rider: DoorsUnit, stunned: int) -> None:
    rider.mount, rider.prone = 0, True
    fight.table.tell("doors.unhorsed", rider)
    if stunned:
        stun(fight, rider, stunned)


def stun(fight: Fight, unit: DoorsUnit, rounds: int) -> None:
    unit.stunned, unit.parrying = max(unit.stunned, rounds), False
    fight.table.tell("doors.stunned", unit, rounds=rounds)
    let_go(fight, unit)


def saves(fight: Fight, unit: DoorsUnit) -> bool:
    """Against paralysis: a d20 at or above his number."""
    mods, goal = fatigue_mods(unit), fight.book.level(unit.sheet).save
    chance = max(0, min(20, 21 - goal + total(mods))) / 20
    odds = (
        Chance(say("doors.result.fails"), 1 - chance),
        Chance(say("doors.result.saves"), chance),
    )
    throw = fight.table.throw(unit, say("doors.why.save"), odds)
    face = throw.die(20)
    is_saved = face + total(mods) >= goal
    fight.table.tell(
        "doors.save",
        unit,
        die=shown(20, [face]),
        mods=aside(mods),
        goal=goal,
        chance=chance,
        result=odds[is_saved].outcome,
        typed=throw.mark,
    )
    return is_saved


def fall(fight: Fight, unit: DoorsUnit, storeys: int) -> None:
    """D6: d6 for each 10 feet."""
    if storeys > 0 and unit.is_standing:
        dice = Dice((6,) * storeys)
        hurt(fight, unit, roll_damage(fight, unit, unit, say("doors.why.fall"), dice), unit)
