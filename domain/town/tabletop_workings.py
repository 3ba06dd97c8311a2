"""T9 at a real table: the powers that name cells on a map ask about fighters instead."""

from domain.core.say import say
from domain.state.battle import Deed, other
from domain.town import movement, workings
from domain.town.fight import Fight
from domain.town.powers import Casting
from domain.town.unit import TownUnit
from domain.town.workings import WORKINGS, Working


def blast(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    named = [fight.battle.unit(one) for one in deed.units]
    likely = named or fight.battle.standing(other(caster.side))[:1]
    text = say("town.table.template", power=casting.name, radius=casting.power.amount)
    targets = fight.umpire.several("template", caster, text, fight.present(), likely)
    return workings.damaging(fight, caster, casting, targets, ())


def travel(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    first = workings.traveller(fight, caster, casting, deed)
    targets = workings.around(fight, caster, casting) if casting.power.spread else [first]

    def take_effect(raised: bool) -> None:
        if casting.power.is_kept:
            workings.keep(fight, caster, casting, targets)
        for unit in targets:
            movement.set_off(fight, unit)
            fight.table.tell("town.table.carried", unit, power=casting.name)

    return Working(targets, take_effect)


def wall(fight: Fight, caster: TownUnit, casting: Casting, deed: Deed) -> Working:
    return Working([], lambda raised: workings.keep(fight, caster, casting, []))


TABLE_WORKINGS = WORKINGS | {"blast": blast, "fly": travel, "teleport": travel, "wall": wall}
