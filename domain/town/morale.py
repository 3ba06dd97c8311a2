"""T8: rout, all alone, casualties and panic."""

from domain.core.dice import Mods, mod
from domain.core.say import say
from domain.core.table import Question
from domain.state.battle import other
from domain.town import harm, movement, placing
from domain.town.deeds.moving import as_far_as_he_can
from domain.town.fight import Fight
from domain.town.rolls import Roll, roll, trait_test
from domain.town.unit import FLED, Condition, TownUnit

NO_LEADER = -2
RATTLED = -2
_FAILED_ON_PURPOSE = Roll(total=0, natural=0, is_critical=False, level=0)
_STAKES = {"rout": 3.0, "alone": 0.6, "casualty": 0.2, "rally": 0.6}
_FAR = 100_000


def morale_test(fight: Fight, unit: TownUnit, kind: str, mods: Mods = ()) -> Roll:
    """A Spirit roll, on a near leader's die if that is larger. It may be failed on purpose."""
    about = say(f"town.why.{kind}")
    test = trait_test(fight, unit, "spirit", about, mods + fight.effects(unit, "morale"))
    test = test._replace(stakes=(0.0, _STAKES[kind]))
    leader = fight.leader_of(unit)
    if leader and leader.sheet.die("spirit") > test.die and fight.is_commanded(unit, leader):
        led = say("town.why.led", why=about, leader=leader.name)
        test = test._replace(die=leader.sheet.die("spirit"), about=led)
    text = say(f"town.ask.{kind}", name=unit.name, test=test.explained())
    choices = (("roll", say("town.ask.roll_it")), ("fail", say("town.ask.fail_it")))
    question = Question(
        "morale", "choice", text, unit.warband, unit.id, choices, "roll", odds=test.odds()
    )
    if fight.table.ask(question) == "fail":
        fight.table.tell("town.fails_on_purpose", unit, why=about)
        return _FAILED_ON_PURPOSE
    return roll(fight, test)


def losses(fight: Fight, side: int) -> tuple[int, int]:
    """How many are Dying, Stabilized, Out or fled, and of how many."""
    units = fight.battle.of_side(side)
    return sum([not unit.is_standing for unit in units]), len(units)


def test_for_rout(fight: Fight, number: int) -> None:
    battle, table = fight.battle, fight.table
    lost, of = losses(fight, number)
    if 2 * lost < of:
        return
    side = battle.side(number)
    table.announce("town.half_lost", side.warband, warband=side.name, lost=lost, of=of)
    tester, mods = battle.unit(side.leader), Mods()
    if not tester.is_standing:
        best_first = sorted(battle.standing(number), key=lambda one: -_steadiness(fight, one))
        tester = battle.unit(table.pick("rout_tester", say("town.ask.rout_tester"), best_first))
        mods = (mod(NO_LEADER, "town.mod.no_leader"),)
    if not morale_test(fight, tester, "rout", mods).succeeded:
        battle.finish(other(number), say("town.by_rout", warband=side.name), table)


def _steadiness(fight: Fight, unit: TownUnit) -> float:
    mods = (mod(NO_LEADER, "town.mod.no_leader"), *fight.effects(unit, "morale"))
    return trait_test(fight, unit, "spirit", say("town.why.rout"), mods).chance_of(1)


def try_to_rally(fight: Fight, unit: TownUnit) -> None:
    if morale_test(fight, unit, "rally").succeeded:
        unit.panicked = False
        fight.table.tell("town.rallies", unit)
        harm.shake(fight, unit)


def can_be_frightened(fight: Fight, unit: TownUnit) -> bool:
    return not unit.panicked and not fight.amount(unit, "fearless")


def test_all_alone(fight: Fight, unit: TownUnit) -> None:
    if not morale_test(fight, unit, "alone").succeeded:
        _panic(fight, unit)


def test_for_casualties(fight: Fight, unit: TownUnit) -> None:
    rolled = morale_test(fight, unit, "casualty")
    if rolled.is_critical:
        _panic(fight, unit)
    elif not rolled.succeeded and unit.shaken:
        unit.gain(Condition("rattled", {"recover": RATTLED}))
        fight.table.tell("town.rattled", unit)
    elif not rolled.succeeded:
        harm.shake(fight, unit)


def _panic(fight: Fight, unit: TownUnit) -> None:
    unit.panicked = True
    fight.table.tell("town.panics", unit)


def run_in_panic(fight: Fight, unit: TownUnit) -> None:
    """At full speed for the nearest edge, and one step more takes him off the map."""
    unit.done = True
    movement.roll_to_run(fight, unit)
    if unit.held_by:
        return
    if unit.posture != "standing":
        unit.spent += movement.rising_cost(unit.posture, "standing")
        unit.posture = "standing"
    if not fight.battle.is_at_table:
        _run_for_the_edge(fight, unit)
        return
    movement.walk_at_table(fight, unit)
    text = say("town.table.off_the_table", name=unit.name)
    if unit.is_standing and fight.umpire.yes(f"fled/{unit.id}", unit, text):
        flee(fight, unit)


def _run_for_the_edge(fight: Fight, unit: TownUnit) -> None:
    landscape = fight.map.landscape
    found = placing.routes(fight, unit, _FAR)
    edges = [cell for cell in found.cost if landscape.is_edge(cell)]
    if not edges:
        return
    edge = min(edges, key=lambda cell: (found.cost[cell], cell))
    if found.cost[edge] + landscape.straight > placing.half_steps_left(fight, unit):
        movement.walk(fight, unit, as_far_as_he_can(fight, unit, found, edge))
        return
    movement.walk(fight, unit, found.path(edge))
    if unit.is_standing:
        movement.leave_melee(fight, unit, fight.ground.engaged_by(unit))
    if unit.is_standing:
        flee(fight, unit)


def flee(fight: Fight, unit: TownUnit) -> None:
    harm.leave_the_fight(fight, unit)
    unit.status, unit.at = FLED, None
    fight.table.record("town.flees", unit)
