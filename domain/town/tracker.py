"""The `Tracker` of `town`: Shaken, wounds and bennies, and the rolls that start a turn."""

from collections.abc import Callable, Iterator, Mapping

from domain.combat import tracking
from domain.combat.tracking import Due, Tally
from domain.combat.umpire import answering
from domain.core.dice import Mods, mod, total
from domain.core.say import Refusal, Say, say
from domain.core.table import NO, Table
from domain.state.battle import ACTIVE, other
from domain.town import harm, morale, turn
from domain.town.combat import TownCombat
from domain.town.corrections import shift_pool
from domain.town.die import die_name
from domain.town.fight import Fight
from domain.town.ground import ALONE_BEYOND
from domain.town.rolls import Test, roll, trait_test
from domain.town.unit import DYING, FLED, Condition, TownBattle, TownUnit

# T2: the rolls in their order, each with the results that differ in what they do.
_RESULTS = {
    "rout": ("failure", "success"),
    "dying": ("failure", "success", "raise", "critical"),
    "rally": ("failure", "success"),
    "alone": ("failure", "success"),
    "casualty": ("failure", "success", "critical"),
    "recover": ("failure", "success", "raise"),
}
_ONLY_IF = {"alone": ALONE_BEYOND, "casualty": harm.CASUALTY_RADIUS}


def _require_standing(unit: TownUnit) -> None:
    if not unit.is_standing:
        raise Refusal("tracker.no.state", name=unit.name, state=say(f"town.status.{unit.status}"))


def _shaken(fight: Fight, unit: TownUnit) -> None:
    _require_standing(unit)
    if unit.shaken:
        harm.recover(fight, unit, with_raise=True)
    else:
        harm.shake(fight, unit)


def _wound(fight: Fight, unit: TownUnit) -> None:
    if not unit.is_standing or harm.wounds_to_fall(fight, unit) == 1:
        _down(fight, unit)
        return
    unit.wounds += 1
    fight.table.tell("town.wounded", unit, wounds=1, total=unit.wounds)
    if not unit.shaken:
        harm.shake(fight, unit)


def _down(fight: Fight, unit: TownUnit) -> None:
    """One who is down already goes Out. Any soak has been rolled at the table."""
    if not unit.is_downed:
        _require_standing(unit)
    with answering(fight.table, {"soak": NO}):
        harm.wound(fight, unit, harm.wounds_to_fall(fight, unit), unit)


def _heal(fight: Fight, unit: TownUnit) -> None:
    if unit.is_downed:
        harm.revive(fight, unit)
        unit.posture = "standing"  # The figure shows how he lies.
        return
    _require_standing(unit)
    if not unit.wounds:
        raise Refusal("tracker.no.unhurt", name=unit.name)
    unit.wounds -= 1
    fight.table.tell("tracker.told.healed", unit, wounds=unit.wounds)


def _benny(fight: Fight, unit: TownUnit) -> None:
    battle = fight.battle
    if not battle.pool(unit.side):
        raise Refusal("tracker.no.bennies", warband=battle.side(unit.side).name)
    battle.spend_benny(unit.side)
    fight.table.tell("tracker.told.benny", unit, pool=battle.pool(unit.side))


def _benny_back(fight: Fight, unit: TownUnit) -> None:
    shift_pool(fight.battle, unit.side, 1)
    fight.table.tell("tracker.told.benny_back", unit, pool=fight.battle.pool(unit.side))


def _fled(fight: Fight, unit: TownUnit) -> None:
    if unit.status == FLED:
        unit.status = ACTIVE
        fight.table.tell("tracker.told.returns", unit)
    else:
        _require_standing(unit)
        morale.flee(fight, unit)


_MARKS: Mapping[str, Callable[[Fight, TownUnit], None]] = {
    "shaken": _shaken,
    "wound": _wound,
    "down": _down,
    "benny": _benny,
    "heal": _heal,
    "benny_back": _benny_back,
    "fled": _fled,
}


def _owing(fight: Fight, kind: str) -> Iterator[TownUnit]:
    """Those who were listed at the start of the turn, unless a mark has let them off since."""
    battle = fight.battle
    listed = [battle.unit(one.id) for one in tracking.noted(battle, kind)]
    if kind == "rout":
        lost, of = morale.losses(fight, battle.turn)
        if listed and of <= 2 * lost < 2 * of:
            yield _rout_tester(fight)
        return
    for unit in listed:
        holds = {
            "dying": unit.status == DYING,
            "rally": unit.panicked,
            "recover": unit.shaken and not unit.panicked,
        }
        if holds.get(kind, unit.is_standing and morale.can_be_frightened(fight, unit)):
            yield unit


def _rout_tester(fight: Fight) -> TownUnit:
    battle = fight.battle
    leader = battle.unit(battle.side(battle.turn).leader)
    if leader.is_standing:
        return leader
    return max(battle.standing(battle.turn), key=lambda one: _test(fight, one, "rout").chance_of(1))


def _mods(fight: Fight, unit: TownUnit, kind: str) -> Mods:
    is_led = kind != "rout" or unit.id == fight.battle.side(unit.side).leader
    return () if is_led else (mod(morale.NO_LEADER, "town.mod.no_leader"),)


def _test(fight: Fight, unit: TownUnit, kind: str) -> Test:
    if kind == "dying":
        return turn.dying_test(fight, unit)
    if kind == "recover":
        return turn.recovery_test(fight, unit)
    mods = _mods(fight, unit, kind) + fight.effects(unit, "morale")
    return trait_test(fight, unit, "spirit", say(f"town.why.{kind}"), mods)


def _due(fight: Fight, unit: TownUnit, kind: str) -> Due:
    battle, side = fight.battle, fight.battle.side(unit.side)
    results = {one: say(f"tracker.town.{kind}.{one}") for one in _RESULTS[kind]}
    if kind == "recover" and not harm.needs_raise_to_act(fight):
        results = {"failure": results["failure"], "success": say("tracker.town.recover.plain")}
    only_if = say(f"tracker.only_if.{kind}", steps=_ONLY_IF[kind]) if kind in _ONLY_IF else None
    if kind == "alone" and len(battle.standing(unit.side)) == 1:
        only_if = None
    who = side.name if kind == "rout" else unit.name
    test = _test(fight, unit, kind)
    if side.is_bare:
        trait = say(f"tracker.town.their_{test.trait}")
        return Due(kind, unit.id, who, trait, say("tracker.town.theirs"), results, only_if=only_if)
    told, leader = test.explained(), fight.leader_of(unit)
    if kind == "rout":
        told = say("tracker.town.by", name=unit.name, test=told)
    elif kind not in ("dying", "recover") and leader and leader.sheet.die("spirit") > test.die:
        die, steps = die_name(leader.sheet.die("spirit")), fight.command_radius(leader)
        told = say("tracker.town.led", test=told, die=die, steps=steps, name=leader.name)
    dice = die_name(test.die) + "/d6" * test.wild
    plus = f" {total(test.mods):+}" if total(test.mods) else ""
    brief = say("tracker.town.brief", dice=dice + plus, goal=test.target)
    return Due(kind, unit.id, who, told, brief, results, test.odds(), only_if)


def _after_dying_roll(fight: Fight, unit: TownUnit, result: str) -> None:
    """Where only a death alarms his allies, they test for it in this same turn."""
    calm = [ally for ally in fight.battle.standing(unit.side) if not ally.saw_a_fall]
    turn.after_dying_roll(fight, unit, result)
    if unit.is_standing:
        unit.posture = "standing"
    for ally in calm:
        if ally.saw_a_fall:
            ally.saw_a_fall = False
            tracking.put_on(fight.battle, "casualty", ally)


def _apply(fight: Fight, unit: TownUnit, kind: str, result: str) -> None:
    battle, table = fight.battle, fight.table
    has_failed, was_shaken = result in ("failure", "critical"), unit.shaken and not unit.panicked
    if kind == "rout":  # Another may test than was listed.
        tracking.note(battle, kind, [])
    tracking.take_off(battle, kind, unit)
    if kind == "dying":
        _after_dying_roll(fight, unit, result)
    elif kind == "recover" and has_failed:
        table.tell("town.still_shaken", unit)
    elif kind == "recover":
        harm.recover(fight, unit, result == "raise")
    elif kind == "rally" and not has_failed:
        unit.panicked = False
        table.tell("town.rallies", unit)
        harm.shake(fight, unit)
    elif kind == "rout" and has_failed:
        name = battle.side(unit.side).name
        battle.finish(other(unit.side), say("town.by_rout", warband=name), table)
    elif (kind == "alone" and has_failed) or (kind, result) == ("casualty", "critical"):
        unit.panicked = True
        table.tell("town.panics", unit)
    elif kind == "casualty" and has_failed and unit.shaken:
        unit.gain(Condition("rattled", {"recover": morale.RATTLED}))
        table.tell("town.rattled", unit)
    elif kind == "casualty" and has_failed:
        harm.shake(fight, unit)
    if unit.shaken and not was_shaken:  # Recovery is the last step, so he still has his roll.
        tracking.put_on(battle, "recover", unit)


class TownTracker:
    marks: Mapping[str, Say] = {mark: say(f"keys.track_{mark}") for mark in _MARKS}

    def __init__(self, combat: TownCombat) -> None:
        self.combat = combat

    def tally(self, battle: TownBattle, unit: TownUnit) -> Tally:
        of = self.combat.book.pack.tiers[unit.sheet.tier].falls_at
        if not unit.is_standing:
            left = of - unit.wounds if unit.status == FLED else 0
            return Tally(left, of, (say(f"town.status.{unit.status}"),))
        is_dazed = unit.dazed and unit.side == battle.turn
        states = {"panicked": unit.panicked, "shaken": unit.shaken, "dazed": is_dazed}
        ailing = tuple(say(f"town.state.{state}") for state, holds in states.items() if holds)
        return Tally(of - unit.wounds, of, ailing)

    def reserve(self, battle: TownBattle, side: int) -> Say | None:
        return say("tracker.town.bennies", count=battle.pool(side))

    def mark(self, battle: TownBattle, unit: TownUnit, mark: str, table: Table) -> None:
        _MARKS[mark](self.combat.fight(battle, table), unit)

    def credit(self, battle: TownBattle, unit: TownUnit, fallen: TownUnit, table: Table) -> None:
        fallen.felled_by = unit.id
        if fallen.id not in unit.brought_down:
            unit.brought_down += (fallen.id,)
            unit.kills += 1

    def has_fallen(self, unit: TownUnit) -> bool:
        return unit.status not in (ACTIVE, FLED)

    def due(self, battle: TownBattle) -> list[Due]:
        fight, _ = self.combat.view(battle)
        return [_due(fight, unit, kind) for kind in _RESULTS for unit in _owing(fight, kind)]

    def roll(self, battle: TownBattle, due: Due, table: Table) -> None:
        fight, unit = self.combat.fight(battle, table), battle.unit(due.fighter)
        if due.kind in ("dying", "recover"):
            rolled = roll(fight, _test(fight, unit, due.kind))
        else:
            with answering(table, {"morale": "roll"}):
                rolled = morale.morale_test(fight, unit, due.kind, _mods(fight, unit, due.kind))
        result = turn.dying_result(rolled) if due.kind == "dying" else turn.result_of(rolled)
        _apply(fight, unit, due.kind, result)

    def settle(self, battle: TownBattle, due: Due, result: str, table: Table) -> None:
        _apply(self.combat.fight(battle, table), battle.unit(due.fighter), due.kind, result)


make_tracker = TownTracker
