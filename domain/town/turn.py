"""T2: a side's turn, with the steps at its start in their order."""

from dataclasses import replace

from domain.combat import objectives, tracking
from domain.core.dice import total
from domain.core.say import say
from domain.core.table import Chance, Odds
from domain.state.battle import other
from domain.town import harm, morale, odds
from domain.town.fight import Fight
from domain.town.rolls import Roll, Test, roll, trait_test
from domain.town.unit import DYING, UNTIL_USED, TownUnit


def end_turn(fight: Fight) -> None:
    battle = fight.battle
    objectives.end_of_turn(battle, fight.mission, fight.table)
    if not battle.is_over and battle.turn != (battle.first or fight.mission.first):
        objectives.end_of_round(battle, fight.mission, fight.table)
    if not battle.is_over:
        start_turn(fight, other(battle.turn))


def start_turn(fight: Fight, side: int) -> None:
    """Each step goes through the side in roster order before the next step begins."""
    battle = fight.battle
    battle.turn, battle.acting = side, 0
    own = battle.side(side)
    fight.table.announce("battle.turn", own.warband, warband=own.name, round=battle.round)
    _end_effects(fight, side)
    if tracking.is_tracked(battle):
        _list_the_rolls(fight, side)
        return
    if own.is_bare:
        _hear_from_the_other_player(fight, side)
        return
    morale.test_for_rout(fight, side)
    if battle.is_over:
        return
    for unit in battle.of_side(side):
        if unit.status == DYING:
            roll_for_dying(fight, unit)
    _test_morale(fight, side)
    for unit in battle.standing(side):
        if unit.shaken and not unit.panicked:
            try_to_recover(fight, unit)
    for unit in battle.standing(side):
        if unit.panicked and not battle.is_over:
            morale.run_in_panic(fight, unit)
            objectives.review(battle, fight.mission, fight.table)


def _list_the_rolls(fight: Fight, side: int) -> None:
    """In a tracked battle nothing is rolled unasked. What the last turn left unrolled lapses."""
    battle = fight.battle
    standing, (lost, of) = battle.standing(side), morale.losses(fight, side)
    owing = {
        "rout": standing[:1] if 2 * lost >= of else [],
        "dying": [unit for unit in battle.of_side(side) if unit.status == DYING],
        "rally": [unit for unit in standing if unit.panicked],
        "alone": [unit for unit in standing if not unit.panicked],
        "casualty": [unit for unit in standing if unit.saw_a_fall],
        "recover": [unit for unit in standing if unit.shaken],
    }
    if battle.side(side).is_bare:  # As at any table, strangers test only for rout and Shaken.
        owing |= {"dying": [], "alone": []}
    for kind, units in owing.items():
        tracking.note(battle, kind, units)
    for unit in standing:
        unit.saw_a_fall = False


def _hear_from_the_other_player(fight: Fight, side: int) -> None:
    """The player of a bare side makes its start-of-turn rolls himself."""
    battle, name = fight.battle, fight.battle.side(side).name
    standing, (lost, of) = battle.standing(side), morale.losses(fight, side)
    text = say("town.table.routs", warband=name, lost=lost, of=of)
    if 2 * lost >= of and fight.umpire.yes("routs", standing[0], text):
        battle.finish(other(side), say("town.by_rout", warband=name), fight.table)
        return
    shaken = [unit for unit in standing if unit.shaken]
    for unit in fight.umpire.several("recover", standing[0], say("town.table.recovered"), shaken):
        harm.recover(fight, unit, with_raise=True)


def _end_effects(fight: Fight, side: int) -> None:
    battle = fight.battle
    for unit in battle.of_side(side):
        unit.start_afresh()
        if unit.conditions:
            unit.conditions = tuple(
                one if one.turns == UNTIL_USED else replace(one, turns=one.turns - 1)
                for one in unit.conditions
                if one.turns > 1
            )
    battle.kept = tuple(
        one for one in battle.kept if not one.botched or battle.unit(one.caster).side != side
    )


def _test_morale(fight: Fight, side: int) -> None:
    units = fight.battle.standing(side)
    for unit in units:
        if unit.panicked:
            morale.try_to_rally(fight, unit)
    for unit in fight.ground.alone([one for one in units if morale.can_be_frightened(fight, one)]):
        morale.test_all_alone(fight, unit)
    for unit in units:
        if unit.saw_a_fall and morale.can_be_frightened(fight, unit):
            morale.test_for_casualties(fight, unit)
        unit.saw_a_fall = False


def dying_test(fight: Fight, unit: TownUnit) -> Test:
    with_wounds = fight.book.is_on("dying_wound_penalty") and not fight.amount(unit, "dying_relief")
    test = trait_test(fight, unit, "vigor", say("town.why.dying"), wounds=with_wounds)
    return test._replace(stakes=(0.0, 0.12, 0.7), chart=_dying_odds)


def roll_for_dying(fight: Fight, unit: TownUnit) -> None:
    """T5: a Dying fighter fights for his life."""
    after_dying_roll(fight, unit, dying_result(roll(fight, dying_test(fight, unit))))


def result_of(rolled: Roll) -> str:
    levels = ("failure", "success", "raise")
    return "critical" if rolled.is_critical else levels[min(rolled.level, 2)]


def dying_result(rolled: Roll) -> str:
    """Here the worst is a total of 1 or less, whatever the dice show."""
    return "critical" if rolled.total <= 1 else result_of(rolled._replace(is_critical=False))


def after_dying_roll(fight: Fight, unit: TownUnit, result: str) -> None:
    if result == "critical":
        harm.take_out(fight, unit)
    elif result == "raise":
        harm.revive(fight, unit)
    elif result == "success":
        harm.stabilize(fight, unit)
    else:
        fight.table.tell("town.still_dying", unit)


def _dying_odds(test: Test) -> Odds:
    lives = odds.reaches(test.die, test.wild, total(test.mods), 2)
    return (
        Chance(say("town.odds.out"), 1 - lives),
        Chance(say("town.status.dying"), lives - test.chance_of(1)),
        Chance(say("town.status.stabilized"), test.chance_of(1) - test.chance_of(2)),
        Chance(say("town.odds.revives"), test.chance_of(2)),
    )


def recovery_test(fight: Fight, unit: TownUnit) -> Test:
    test = trait_test(
        fight, unit, "spirit", say("town.why.recover"), fight.effects(unit, "recover")
    )
    stakes = (0.0, 0.1, 0.25) if harm.needs_raise_to_act(fight) else (0.0, 0.25)
    return test._replace(stakes=stakes)


def try_to_recover(fight: Fight, unit: TownUnit) -> None:
    """T4: a success ends Shaken; unless the option says otherwise, it takes a raise to act."""
    rolled = roll(fight, recovery_test(fight, unit))
    if rolled.succeeded:
        harm.recover(fight, unit, rolled.raised)
    else:
        fight.table.tell("town.still_shaken", unit)
