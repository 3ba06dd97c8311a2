"""The `Tracker` of `doors`: hit points, initiative and morale."""

from collections.abc import Callable, Iterator, Mapping

from domain.combat import tracking
from domain.combat.tracking import Due, Tally
from domain.core.dice import aside, total
from domain.core.say import Refusal, Say, say, verbatim
from domain.core.table import Table
from domain.doors import harm, morale, rounds
from domain.doors.combat import DoorsCombat
from domain.doors.fight import Fight
from domain.doors.sheet import HORSE
from domain.doors.unit import DEAD, FLED, RIDDEN, UNCONSCIOUS, DoorsBattle, DoorsUnit
from domain.state.battle import ACTIVE, other

MOST_DAMAGE = 999
_NERVES = ("flees", "wavers", "holds")


def _require_present(unit: DoorsUnit) -> None:
    if unit.status not in (ACTIVE, RIDDEN):
        raise Refusal("tracker.no.state", name=unit.name, state=say(f"doors.status.{unit.status}"))


def _is_unknown(battle: DoorsBattle, unit: DoorsUnit) -> bool:
    return battle.side(unit.side).is_bare and "hit_points" not in unit.known


def _lose(fight: Fight, unit: DoorsUnit, points: int) -> None:
    _require_present(unit)
    fight.ground.size_up(unit, "hit_points")
    if points >= unit.hit_points:
        _down(fight, unit)
    else:
        harm.hurt(fight, unit, points, unit)


def _damage(fight: Fight, unit: DoorsUnit) -> None:
    _require_present(unit)
    text = say("tracker.ask.damage", name=unit.name)
    _lose(fight, unit, fight.umpire.number("damage", unit, text, 1, 1, MOST_DAMAGE))


def _down(fight: Fight, unit: DoorsUnit) -> None:
    if unit.status != UNCONSCIOUS:
        _require_present(unit)
    unit.status, unit.hit_points, unit.bruises, unit.prone = DEAD, 0, 0, True
    fight.table.record("tracker.told.down", unit)
    harm.leave_the_fight(fight, unit)


def _heal(fight: Fight, unit: DoorsUnit) -> None:
    if unit.status in (DEAD, UNCONSCIOUS):
        unit.status, unit.prone = RIDDEN if unit.sheet.calling == HORSE else ACTIVE, False
    _require_present(unit)
    if unit.hit_points >= unit.sheet.hit_points:
        raise Refusal("tracker.no.unhurt", name=unit.name)
    unit.hit_points += 1
    fight.table.tell("tracker.told.regains", unit, left=unit.hit_points)


def _fled(fight: Fight, unit: DoorsUnit) -> None:
    if unit.status == FLED:
        unit.status = RIDDEN if unit.sheet.calling == HORSE else ACTIVE
        fight.table.tell("tracker.told.returns", unit)
    else:
        _require_present(unit)
        morale.take_nerve(fight, unit, "flees")


def _wavering(fight: Fight, unit: DoorsUnit) -> None:
    _require_present(unit)
    morale.take_nerve(fight, unit, "holds" if unit.wavering else "wavers")


_MARKS: Mapping[str, Callable[[Fight, DoorsUnit], None]] = {
    "wound": lambda fight, unit: _lose(fight, unit, 1),
    "damage": _damage,
    "down": _down,
    "heal": _heal,
    "shaken": _wavering,
    "fled": _fled,
}


def _testers(fight: Fight, side: int) -> list[DoorsUnit]:
    """Whether strangers test is their player's to say, so he is reminded of them all."""
    if fight.battle.side(side).is_bare:
        return fight.battle.standing(side)
    return [unit for unit in morale.ranks(fight, side) if morale.must_test(fight, unit)]


def _untested(battle: DoorsBattle, side: int) -> tuple[str, ...]:
    return tuple(one for one in morale.losses_reached(battle, side) if one not in battle.tested)


def _morale(fight: Fight) -> Iterator[Due]:
    battle, figures = fight.battle, fight.book.figures
    for side in (1, 2):
        testers = _testers(fight, side)
        if testers and _untested(battle, side) and battle.standing(other(side)):
            mods = morale.mods_of(fight, testers)
            limits = {"flees": figures.flees_at, "wavers": figures.wavers_at}
            limits["holds"] = figures.wavers_at + 1
            results = {one: say(f"tracker.doors.{one}", total=limits[one]) for one in _NERVES}
            names = tuple(unit.name for unit in testers)
            roll = say("tracker.doors.morale", mods=aside(mods), names=names)
            brief = verbatim(f"2d6 {total(mods):+}" if total(mods) else "2d6")
            yield Due("morale", testers[0].id, battle.side(side).name, roll, brief, results)


def _initiative(battle: DoorsBattle) -> Iterator[Due]:
    if all(map(battle.standing, (1, 2))):
        for unit in tracking.noted(battle, rounds.INITIATIVE):
            results = {
                str(n): say("tracker.doors.first", warband=side.name)
                for n, side in enumerate(battle.sides, 1)
            }
            who = say("tracker.doors.round", round=battle.round)
            roll = say("tracker.doors.initiative")
            yield Due(rounds.INITIATIVE, unit.id, who, roll, verbatim("d6"), results)


class DoorsTracker:
    marks: Mapping[str, Say] = {mark: say(f"tracker.doors.mark.{mark}") for mark in _MARKS}

    def __init__(self, combat: DoorsCombat) -> None:
        self.combat = combat

    def tally(self, battle: DoorsBattle, unit: DoorsUnit) -> Tally:
        states: tuple[Say, ...] = (say("doors.result.wavers"),) * unit.wavering
        if unit.status not in (ACTIVE, RIDDEN):
            states = (say(f"doors.status.{unit.status}"),)
        of = 0 if _is_unknown(battle, unit) else unit.sheet.hit_points
        return Tally(unit.hit_points, of, states)

    def reserve(self, battle: DoorsBattle, side: int) -> Say | None:
        return None

    def mark(self, battle: DoorsBattle, unit: DoorsUnit, mark: str, table: Table) -> None:
        _MARKS[mark](self.combat.fight(battle, table), unit)

    def credit(self, battle: DoorsBattle, unit: DoorsUnit, fallen: DoorsUnit, table: Table) -> None:
        """D10: a kill is worth his hit dice, and he is counted once."""
        if not fallen.felled_by:
            fight = self.combat.fight(battle, table)
            fight.ground.size_up(fallen, "hit_dice")
            dice = fight.book.hit_dice(fallen.sheet)
            fallen.felled_by = unit.id
            unit.kills += 1
            unit.spoils = (unit.spoils or 0) + (2 * (dice.dice + (dice.plus > 0)) or 1)

    def has_fallen(self, unit: DoorsUnit) -> bool:
        return unit.status in (DEAD, UNCONSCIOUS)

    def due(self, battle: DoorsBattle) -> list[Due]:
        fight, _ = self.combat.view(battle)
        return [*_morale(fight), *_initiative(fight.battle)]

    def roll(self, battle: DoorsBattle, due: Due, table: Table) -> None:
        fight, side = self.combat.fight(battle, table), battle.unit(due.fighter).side
        if due.kind == rounds.INITIATIVE:
            rounds.take_initiative(fight)
        else:
            battle.tested += _untested(battle, side)
            morale.test(fight, _testers(fight, side), "losses")

    def settle(self, battle: DoorsBattle, due: Due, result: str, table: Table) -> None:
        fight, side = self.combat.fight(battle, table), battle.unit(due.fighter).side
        if due.kind == rounds.INITIATIVE:
            rounds.take_initiative(fight, int(result))
        else:
            battle.tested += _untested(battle, side)
            morale.take_results(fight, [(unit, result) for unit in _testers(fight, side)])


make_tracker = DoorsTracker
