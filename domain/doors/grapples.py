"""D7: grappling, which is a contest of hit dice."""

from collections.abc import Sequence

from domain.combat.sums import added
from domain.core.dice import Dice
from domain.core.say import say
from domain.core.table import Chance, Odds, shown
from domain.doors import harm, melee, odds
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit
from domain.state.battle import other


def has_free_hands(fight: Fight, unit: DoorsUnit) -> bool:
    return not unit.weapon and not fight.shield(unit) and not unit.mount


def places_left(fight: Fight, target: DoorsUnit) -> int:
    most = fight.book.options["grapplers"]
    limit = len(fight.battle.units) if most == "any" else int(most)
    return limit - len(fight.battle.holders_of(target))


def handful(fight: Fight, units: Sequence[DoorsUnit], bonus: int = 0) -> Dice:
    for unit in units:
        fight.ground.size_up(unit, "hit_dice")
    each = [fight.book.hit_dice(unit.sheet) for unit in units]
    sides = tuple(size for dice in each for size in dice.sides)
    return Dice(sides, bonus + sum(dice.plus for dice in each))


def chances(fight: Fight, grapplers: Sequence[DoorsUnit], target: DoorsUnit) -> Odds:
    held = odds.beats(handful(fight, grapplers), handful(fight, [target], target.slippery))
    return Chance(say("doors.result.free"), 1 - held), Chance(say("doors.result.held"), held)


def contest(fight: Fight, grapplers: Sequence[DoorsUnit], target: DoorsUnit) -> None:
    """The grapplers need the higher sum. If they fail, he is free and harder to hold next time."""
    before = chances(fight, grapplers, target)
    theirs, his = handful(fight, grapplers), handful(fight, [target], target.slippery)
    sums = [
        _roll(fight, who, dice, before) for who, dice in ((grapplers[0], theirs), (target, his))
    ]
    is_held = sums[0] > sums[1]
    target.slippery = 0 if is_held else len(theirs.sides)
    for unit in grapplers:
        melee.spend_attack(unit)
        unit.holding = target.id if is_held else 0
        unit.in_melee = target.in_melee = True
    if is_held:
        target.parrying, target.holding = False, 0
    fight.table.tell(
        "doors.held" if is_held else "doors.breaks_free",
        target,
        names=tuple(unit.name for unit in grapplers),
        bonus=target.slippery,
        chance=before[1].chance,
    )


def _roll(fight: Fight, who: DoorsUnit, dice: Dice, before: Odds) -> int:
    throw = fight.table.throw(who, say("doors.why.grapple"), before)
    faces = tuple(shown(sides, [throw.die(sides)]) for sides in dice.sides)
    result = sum(throw.faces) + dice.plus
    plus = f"{dice.plus:+}" if dice.plus else ""
    fight.table.tell(
        "doors.grapples", who, dice=added(faces), plus=plus, total=result, typed=throw.mark
    )
    return result


def keep_holds(fight: Fight, side: int) -> None:
    """It is rolled again every round, as the grapplers' go begins, unless they let go."""
    for target in fight.battle.standing(other(side)):
        grapplers = fight.battle.holders_of(target)
        if not grapplers:
            continue
        text = say(
            "doors.ask.keep_hold", names=tuple(one.name for one in grapplers), target=target.name
        )
        before = chances(fight, grapplers, target)
        if fight.table.offer("keep_hold", grapplers[0], text, before, worth=0.3, likely=True):
            contest(fight, grapplers, target)
        else:
            for unit in grapplers:
                harm.let_go(fight, unit)
