"""D8: morale and heroes."""

from collections.abc import Sequence
from math import ceil

from domain.combat.sums import added
from domain.core.dice import Dice, Mods, aside, mod, total
from domain.core.say import say
from domain.core.table import Chance, shown
from domain.doors import harm, odds
from domain.doors.fight import Fight
from domain.doors.sheet import HORSE, MONSTER
from domain.doors.unit import FLED, DoorsBattle, DoorsUnit
from domain.state.battle import other

HERO_WITH_THEM, HERO_LOST, TIRED = 1, -2, -1
TERRIFIES_UNDER = 4


def ranks(fight: Fight, side: int) -> list[DoorsUnit]:
    return [unit for unit in fight.battle.of_side(side) if unit.sheet.calling != HORSE]


def must_test(fight: Fight, unit: DoorsUnit) -> bool:
    """Hirelings and monsters test, and everyone on a side that the mission says is shaky."""
    twists = fight.mission.twists
    if unit.side in twists.get("steady", ()) or fight.book.has_reached(unit.sheet, "fearless"):
        return False
    is_shaky = unit.side in twists.get("shaky", ()) and not unit.sheet.is_creature
    return unit.is_standing and (unit.sheet.tests_morale or is_shaky)


def losses_reached(battle: DoorsBattle, side: int) -> tuple[str, ...]:
    """The tests that its losses call for, as `DoorsBattle.tested` writes them."""
    units = [unit for unit in battle.of_side(side) if unit.sheet.calling != HORSE]
    lost = sum([not unit.is_standing for unit in units])
    reached = {f"{side}/first": lost >= 1, f"{side}/half": lost and 2 * lost >= len(units)}
    return tuple(mark for mark, holds in reached.items() if holds)


def test_after_losses(fight: Fight) -> None:
    """A side tests at its first loss and at half losses; once, if both come together."""
    battle = fight.battle
    for side in (1, 2):
        units = ranks(fight, side)
        due = tuple(mark for mark in losses_reached(battle, side) if mark not in battle.tested)
        battle.tested += due
        if due and battle.standing(other(side)):
            test(fight, [unit for unit in units if must_test(fight, unit)], "losses")


def terrify(fight: Fight, charger: DoorsUnit, target: DoorsUnit) -> None:
    is_lesser = fight.book.hit_dice(target.sheet).dice < TERRIFIES_UNDER
    is_prey = target.sheet.calling == MONSTER and is_lesser and target.sheet.tests_morale
    if is_prey and fight.book.has_reached(charger.sheet, "terror"):
        test(fight, [target], "terror")


def mods_of(fight: Fight, testers: Sequence[DoorsUnit]) -> Mods:
    """What the one roll of them all takes: heroes, and fatigue if all share it."""
    heroes = tuple(
        mod(HERO_WITH_THEM, "doors.mod.hero", name=unit.name)
        if unit.is_standing
        else mod(HERO_LOST, "doors.mod.hero_lost", name=unit.name)
        for unit in fight.battle.of_side(testers[0].side)
        if fight.book.has_reached(unit.sheet, "hero") and list(testers) != [unit]
    )
    return heroes + (mod(TIRED, "doors.mod.fatigued"),) * all(unit.fatigued for unit in testers)


def _stayers(fight: Fight, failed: Sequence[DoorsUnit]) -> list[DoorsUnit]:
    """Of a stubborn side one roll takes only a share: the weakest, and the leader last."""
    if not failed or failed[0].side not in fight.mission.twists.get("stubborn", ()):
        return []
    battle, side = fight.battle, failed[0].side
    most = ceil(len(battle.standing(side)) / fight.book.figures.one_flees_in)
    leader = battle.side(side).leader
    return sorted(failed, key=lambda unit: (unit.id == leader, unit.hit_points))[most:]


def test(fight: Fight, testers: Sequence[DoorsUnit], why: str) -> None:
    """One roll of 2d6 serves them all, and each takes his own fatigue off it."""
    if not testers:
        return
    table, figures, first = fight.table, fight.book.figures, testers[0]
    mods = mods_of(fight, testers)
    all_tired = all(unit.fatigued for unit in testers)

    def result_of(rolled: int) -> str:
        return (
            "flees"
            if rolled <= figures.flees_at
            else "wavers"
            if rolled <= figures.wavers_at
            else "holds"
        )

    spread = odds.totals(Dice((6, 6), total(mods))).items()
    chances = tuple(
        Chance(
            say(f"doors.result.{name}"), sum(p for rolled, p in spread if result_of(rolled) == name)
        )
        for name in ("flees", "wavers", "holds")
    )
    about, side = say(f"doors.why.{why}"), fight.battle.side(first.side)
    throw = table.throw(first, about, chances)
    dice = tuple(shown(6, [throw.die(6)]) for _ in range(2))
    rolled = sum(throw.faces) + total(mods)
    table.announce(
        "doors.morale",
        side.warband,
        warband=side.name,
        why=about,
        dice=added(dice),
        mods=aside(mods),
        total=rolled,
        chance=chances[0].chance,
        typed=throw.mark,
    )
    results = [result_of(rolled + TIRED * (one.fatigued and not all_tired)) for one in testers]
    take_results(fight, list(zip(testers, results, strict=True)))


def take_results(fight: Fight, results: Sequence[tuple[DoorsUnit, str]]) -> None:
    """Those of one roll, whoever made it."""
    stayers = _stayers(fight, [unit for unit, result in results if result == "flees"])
    for unit, result in results:
        take_nerve(fight, unit, "wavers" if unit in stayers else result)


def take_nerve(fight: Fight, unit: DoorsUnit, result: str) -> None:
    unit.wavering = result == "wavers"
    fight.table.tell(f"doors.nerve.{result}", unit)
    if result == "flees":
        harm.leave_the_fight(fight, unit)
        unit.status, unit.at = FLED, None
