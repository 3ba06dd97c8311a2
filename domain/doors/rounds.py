"""D2: the round, from its initiative to its second shots."""

from domain.combat import objectives, tracking
from domain.core.say import say
from domain.doors import grapples, morale, placing, shooting
from domain.doors.fight import Fight
from domain.doors.unit import UNCONSCIOUS, DoorsUnit, Stage
from domain.state.battle import ACTIVE, other

INITIATIVE = "initiative"


def review(fight: Fight) -> None:
    """After anything that may have brought someone down."""
    if not fight.battle.is_over:
        if not tracking.is_tracked(fight.battle):
            morale.test_after_losses(fight)
        objectives.review(fight.battle, fight.mission, fight.table)


def start_round(fight: Fight) -> None:
    battle = fight.battle
    for unit in battle.units:
        unit.start_afresh()
        _shake_off_a_bruise(fight, unit)
    for unit in battle.units:
        if battle.is_at_table:
            unit.began_in_melee, unit.in_melee = unit.in_melee, False
        else:
            is_engaged = unit.is_standing and bool(fight.ground.beside(unit, fight.enemies(unit)))
            unit.began_in_melee = unit.in_melee = is_engaged
    if tracking.is_tracked(battle):
        battle.turn, battle.stage, battle.acting = 1, "first", 0
        tracking.note(battle, INITIATIVE, battle.standing(1)[:1])
        fight.table.tell("tracker.told.round", round=battle.round)
    else:
        _hand_over(fight, _roll_initiative(fight), "first")


def take_initiative(fight: Fight, side: int = 0) -> None:
    """In a tracked battle: the side that won it at the table, or else the app's roll."""
    tracking.note(fight.battle, INITIATIVE, [])
    _hand_over(fight, side or _roll_initiative(fight), "first")


def _shake_off_a_bruise(fight: Fight, unit: DoorsUnit) -> None:
    if unit.bruises and unit.status in (ACTIVE, UNCONSCIOUS):
        unit.bruises -= 1
        unit.hit_points += 1
        if unit.status == UNCONSCIOUS:
            unit.at = unit.at and placing.nearest_free(fight, unit, unit.at)
            unit.status = ACTIVE
            fight.table.tell("doors.wakes", unit)


def _roll_initiative(fight: Fight) -> int:
    """Each side rolls a d6, and a tie is rolled again."""
    battle, table = fight.battle, fight.table
    if table.rehearsing:
        return battle.turn
    callers = [battle.standing(side)[0] for side in (1, 2)]
    while True:
        first, second = (table.roll(one, say("doors.why.initiative"), 6) for one in callers)
        if first != second:
            return 1 if first > second else 2


def _hand_over(fight: Fight, side: int, stage: Stage) -> None:
    battle = fight.battle
    battle.turn, battle.stage, battle.acting = side, stage, 0
    own = battle.side(side)
    fight.table.announce("battle.turn", own.warband, warband=own.name, round=battle.round)
    if stage not in ("first", "second"):
        fight.table.announce(f"doors.stage.{stage}", own.warband)
    for unit in battle.of_side(side):
        unit.done = bool(unit.stunned) or (stage == "held" and not unit.waiting)
        unit.waiting = False
        if stage in ("first", "second", "enemy_moves"):
            unit.retreating_from = ()
    if stage in ("first", "second", "enemy_acts"):
        grapples.keep_holds(fight, side)


def end_turn(fight: Fight) -> None:
    battle = fight.battle
    side, stage = battle.turn, battle.stage
    if tracking.is_tracked(battle):
        tracking.note(battle, INITIATIVE, [])
    holds = any(unit.waiting for unit in battle.standing(side))
    if stage in ("first", "second", "enemy_acts"):
        for unit in battle.of_side(side):
            unit.stunned = max(0, unit.stunned - 1)
    objectives.end_of_turn(battle, fight.mission, fight.table)
    if battle.is_over:
        return
    if stage == "first":
        _hand_over(fight, other(side), "enemy_moves" if holds else "second")
    elif stage in ("enemy_moves", "held"):
        _hand_over(fight, other(side), "held" if stage == "enemy_moves" else "enemy_acts")
    else:
        _end_round(fight)


def _end_round(fight: Fight) -> None:
    battle = fight.battle
    for side in (other(battle.turn), battle.turn):
        for unit in battle.standing(side):
            if not battle.is_over:
                shooting.shoot_again(fight, unit)
                review(fight)
    if not battle.is_over:
        objectives.end_of_round(battle, fight.mission, fight.table)
    if not battle.is_over:
        start_round(fight)
