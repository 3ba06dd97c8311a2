"""A plain player: everyone goes for the nearest enemy, and bennies go on the first need."""

from typing import Any

from domain.combat.computer_answers import by_need
from domain.combat.distances import distance_to
from domain.core.grid import cells_apart, steps_apart
from domain.core.say import Say, say
from domain.core.table import Question
from domain.opponent.player import Player
from domain.state.battle import Battle, Deed, Unit, other


class SimplePlayer(Player):
    def deed(self, battle: Battle, unit: Unit) -> tuple[Deed, Say] | None:
        tactics, here = self.rules.tactics, unit.at
        assert here is not None
        nearest = min(battle.standing(other(unit.side)), key=lambda e: steps_apart(here, e.cell))
        why = say("opponent.why.close", name=unit.name, target=nearest.name)

        def stake(one: Any) -> float:
            return 1 / max(1, cells_apart(here, one.at or here))

        useful = [
            choice
            for choice in tactics.choices(battle, unit, stake)
            if choice.kind in ("attack", "ready") and not choice.deed.mods and choice.worth > 0
        ]
        if useful:
            best = max(useful, key=lambda one: (one.is_free, one.kind == "attack", one.worth))
            return best.deed, why
        ways = tactics.ways(battle, unit)
        if not ways or cells_apart(here, nearest.cell) == 1:
            return None
        steps = distance_to(tactics.exits(battle), (nearest.cell,))
        beside = [cell for cell in nearest.cell.around() if cell in ways and ways[cell].may_act]
        goal = min(beside or ways, key=lambda cell: (0 if beside else steps(cell), ways[cell].cost))
        return (
            (Deed(ways[goal].verb, cells=(goal,)), why)
            if beside or steps(goal) < steps(here)
            else None
        )

    def answer(self, question: Question) -> str:
        return by_need(question)
