"""How a battle is won: by the field, by a mission's objectives, or at its round limit."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.grid import Cell, area, cells_apart
from domain.core.say import Refusal, say
from domain.core.table import Table
from domain.ruleset.views import Mark
from domain.state.battle import ACTIVE, Battle, Prize, Unit, other
from domain.state.pack import Mission, Objective

_FLED = "fled"  # Every rule set's status for one who has run off the field.
_SYMBOLS = {"hold": "+", "break_through": ">"}


def set_out(battle: Battle, mission: Mission) -> None:
    battle.prizes = tuple(
        Prize(index, cell) for index, goal in _of_kind(mission, "carry") for cell in area(goal.at)
    )


def marks(battle: Battle, mission: Mission) -> dict[Cell, Mark]:
    found = {
        cell: Mark(_SYMBOLS[goal.kind], say(f"battle.mark.{goal.kind}"))
        for goal in mission.objectives
        if goal.kind in _SYMBOLS
        for cell in area(goal.at)
    }
    lying = Mark("$", say("battle.mark.carry"), solid=True)
    return found | {prize.at: lying for prize in battle.prizes if prize.at}


def is_carrying(battle: Battle, unit: Unit) -> bool:
    return any(prize.carrier == unit.id for prize in battle.prizes)


def prize_within_reach(battle: Battle, mission: Mission, unit: Unit) -> Prize:
    if is_carrying(battle, unit):
        raise Refusal("battle.hands_full", name=unit.name)
    for prize in battle.prizes:
        is_his = mission.objectives[prize.objective].side in (0, unit.side)
        if is_his and prize.at and unit.at and cells_apart(prize.at, unit.at) <= 1:
            return prize
    raise Refusal("battle.no_prize_here", name=unit.name)


def take(battle: Battle, mission: Mission, unit: Unit, table: Table) -> None:
    prize = prize_within_reach(battle, mission, unit)
    _swap(battle, prize, replace(prize, at=None, carrier=unit.id))
    table.tell("battle.takes_prize", unit)


def drop(battle: Battle, unit: Unit, table: Table) -> None:
    """Call before a fighter who falls or flees leaves his cell."""
    for prize in battle.prizes:
        if prize.carrier == unit.id:
            _swap(battle, prize, replace(prize, at=unit.at, carrier=0))
            table.tell("battle.drops_prize", unit, cell=str(unit.at))


def review(battle: Battle, mission: Mission, table: Table) -> None:
    """After each deed: score what counts at once, and see whether the battle is over."""
    if battle.is_over:
        return
    for prize in battle.prizes:
        carrier = battle.unit(prize.carrier) if prize.carrier else None
        if carrier and carrier.at in area(mission.zones[carrier.side - 1]):
            _swap(battle, prize, None)
            _score(battle, mission, prize.objective, carrier.side, [carrier], table)
    for index, goal in _of_kind(mission, "slay"):
        for side in _scorers(goal):
            leader = battle.unit(battle.side(other(side)).leader)
            if leader.status not in (ACTIVE, _FLED) and leader.id not in battle.slain:
                battle.slain += (leader.id,)
                slayers = [unit for unit in battle.of_side(side) if unit.id == leader.felled_by]
                _score(battle, mission, index, side, slayers, table)
    _decide(battle, mission, table)


def end_of_turn(battle: Battle, mission: Mission, table: Table) -> None:
    for index, goal in _of_kind(mission, "break_through"):
        if battle.turn in _scorers(goal):
            for unit in battle.standing(battle.turn):
                if index not in unit.scored and unit.at in area(goal.at):
                    _score(battle, mission, index, unit.side, [unit], table)
    _decide(battle, mission, table)


def end_of_round(battle: Battle, mission: Mission, table: Table) -> None:
    """Ground is held by the side with more fighters standing on it. Then the next round begins."""
    for index, goal in _of_kind(mission, "hold"):
        on_it = {
            side: [u for u in battle.standing(side) if u.at in area(goal.at)] for side in (1, 2)
        }
        for side in _scorers(goal):
            if len(on_it[side]) > len(on_it[other(side)]):
                _score(battle, mission, index, side, on_it[side], table)
    _decide(battle, mission, table)
    if battle.is_over:
        return
    if battle.round >= mission.rounds:
        battle.finish(_ahead(battle) or mission.tie, say("battle.by_time"), table)
    else:
        battle.round += 1


def _decide(battle: Battle, mission: Mission, table: Table) -> None:
    holding = [side for side in (1, 2) if battle.standing(side)]
    if len(holding) < 2:
        why = "battle.by_field" if holding else "battle.by_ruin"
        battle.finish(holding[0] if holding else 0, say(why), table)
    elif (ahead := _ahead(battle)) and 0 < mission.to_win <= battle.side(ahead).score:
        battle.finish(ahead, say("battle.by_objectives"), table)


def _ahead(battle: Battle) -> int:
    first, second = (side.score for side in battle.sides)
    return 0 if first == second else 1 if first > second else 2


def _score(
    battle: Battle, mission: Mission, index: int, number: int, units: list[Unit], table: Table
) -> None:
    goal, side = mission.objectives[index], battle.side(number)
    side.score += goal.points
    table.announce(
        f"battle.scores.{goal.kind}",
        side.warband,
        warband=side.name,
        names=tuple(unit.name for unit in units),
        points=goal.points,
        score=side.score,
    )
    for unit in units:
        if index not in unit.scored:
            unit.scored += (index,)
            unit.objective_xp += goal.xp


def _of_kind(mission: Mission, kind: str) -> Iterator[tuple[int, Objective]]:
    return ((index, goal) for index, goal in enumerate(mission.objectives) if goal.kind == kind)


def _scorers(goal: Objective) -> tuple[int, ...]:
    return (goal.side,) if goal.side else (1, 2)


def _swap(battle: Battle, old: Prize, new: Prize | None) -> None:
    prizes = (new if prize is old else prize for prize in battle.prizes)
    battle.prizes = tuple(prize for prize in prizes if prize)
