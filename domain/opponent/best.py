"""The strongest player. It weighs each place that a fighter can reach with what he can do there."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from domain.combat.computer_answers import BENNY_PLENTY, BENNY_PRICE, by_worth  # noqa: F401
from domain.core.grid import Cell, cells_apart
from domain.core.say import Say, say
from domain.core.table import Question
from domain.opponent.formation import formation
from domain.opponent.outlook import Outlook
from domain.opponent.player import Advice, Player
from domain.orders.fighting import Deploy, Retreat
from domain.ruleset.tactics import Choice, Way
from domain.state.battle import Battle, Deed, Unit, other

WORTH_A_MOVE = 0.004
HOPELESS = 0.2  # Of the enemy's strength.
_PLACES_LOOKED_AT, _PLACES_TRIED, _ENEMIES_TRIED = 14, 2, 2


class _Option(NamedTuple):
    worth: float
    cell: Cell
    way: Way | None  # None to stay.
    choice: Choice | None


class BestPlayer(Player):
    outlook: Outlook
    _formation: tuple[object, dict[int, Cell]] = (None, {})

    def deploy(self, battle: Battle) -> Advice | None:
        facing = [(one.fighter, one.side == battle.turn or one.at) for one in battle.units]
        if self._formation[0] != (key := (battle.number, battle.mission, facing)):
            self._formation = key, formation(self.rules, battle)
        for fighter, cell in self._formation[1].items():
            if (unit := battle.unit(fighter)).at != cell:
                why = say("opponent.why.deploys", name=unit.name)
                return Advice(Deploy(unit.warband, fighter, cell), why)
        return None

    def begin_turn(self, battle: Battle) -> Advice | None:
        outlook = self.outlook = Outlook(self.rules, battle)
        own, enemy = battle.side(battle.turn), battle.side(other(battle.turn))
        ours, theirs = (
            sum(map(outlook.stake, battle.standing(side)))
            for side in (battle.turn, other(battle.turn))
        )
        if not battle.acting and ours < HOPELESS * theirs and own.score <= enemy.score:
            return Advice(Retreat(own.warband), say("opponent.why.retreat"))
        return None

    def precedence(self, battle: Battle, unit: Unit) -> float:
        """Shooters go before comrades get in the way, and the weak set up blows for the strong."""
        threat = self.outlook.threats[unit.id]
        return threat.melee - 10 * (threat.ranged > threat.melee)

    def deed(self, battle: Battle, unit: Unit) -> tuple[Deed, Say] | None:
        choices = self.rules.tactics.choices(battle, unit, self.outlook.stake)
        if free := [choice for choice in choices if choice.is_free]:
            return self._explained(battle, unit, free[0])
        here = _best(choices)
        ways = {} if self._is_locked(battle, unit) else self.rules.tactics.ways(battle, unit)
        option = self._weigh(battle, unit, here, ways) if ways else None
        if option and option.way:
            return Deed(option.way.verb, cells=(option.cell,)), self._why_go(battle, unit, option)
        return self._explained(battle, unit, here) if here else None

    def _is_locked(self, battle: Battle, unit: Unit) -> bool:
        """A fighter with an unhurt enemy on his hands, and no errand, has nowhere better to be."""
        threat, harm = self.outlook.threats[unit.id], self.rules.tactics.harm
        return (
            threat.melee >= threat.ranged
            and unit.id not in self.outlook.errands
            and any(
                cells_apart(unit.cell, enemy.cell) == 1 and not any(harm(enemy))
                for enemy in battle.standing(other(unit.side))
            )
        )

    def _weigh(
        self, battle: Battle, unit: Unit, here: Choice | None, ways: Mapping[Cell, Way]
    ) -> _Option:
        tactics, outlook = self.rules.tactics, self.outlook
        progress, safety = outlook.progress(battle, unit), outlook.safety(battle, unit)
        stake = outlook.stake(unit)

        def safest(cells: list[Cell], count: int, least: float = -inf) -> list[tuple[float, Cell]]:
            """Safety only takes away, so it is not asked of a cell that is behind already."""
            found: list[tuple[float, Cell]] = []
            for cell in cells:
                worth = progress(cell) - stake * ways[cell].risk - WORTH_A_MOVE
                if worth > least and (worth := worth + safety(cell)) > least:
                    found = sorted([*found, (worth, cell)], key=lambda one: -one[0])[:count]
                    least = found[-1][0] if len(found) == count else least
            return found

        walks = [cell for cell, way in ways.items() if way.may_act]
        looked_at = sorted(walks, key=progress, reverse=True)[:_PLACES_LOOKED_AT]
        looked_at += walks[:: 1 + len(walks) // _PLACES_LOOKED_AT]
        tried = safest(list(dict.fromkeys(looked_at)), _PLACES_TRIED)
        for beside in self._places_beside(battle, unit, set(walks)):
            tried += safest(beside, 1)
        options = [
            _Option(progress(unit.cell) + safety(unit.cell) + _worth(here), unit.cell, None, here)
        ]
        for worth, cell in dict.fromkeys(tried):
            with tactics.supposing(unit, cell, ways[cell]):
                choice = _best(tactics.choices(battle, unit, outlook.stake))
            options.append(_Option(worth + _worth(choice), cell, ways[cell], choice))
        best = max(options, key=lambda option: option.worth)
        if best.worth > 0 and unit.id not in outlook.errands:
            return best  # Without an errand, no place is worth as much by itself.
        runs = [cell for cell, way in ways.items() if not way.may_act]
        runs = sorted(runs, key=progress, reverse=True)[: _PLACES_LOOKED_AT // 2]
        for worth, cell in safest(runs, 1, best.worth):
            best = _Option(worth, cell, ways[cell], None)
        return best

    def _places_beside(self, battle: Battle, unit: Unit, walks: set[Cell]) -> list[list[Cell]]:
        """The cells next to each enemy most worth a blow, or else to a fallen comrade."""
        comrades = [one.cell for one in battle.standing(unit.side) if one is not unit]

        def appeal(enemy: Unit) -> float:
            beset = sum([cells_apart(at, enemy.cell) == 1 for at in comrades])
            return beset + self.outlook.stake(enemy) - 0.1 * cells_apart(unit.cell, enemy.cell)

        def within_reach(units: list[Unit]) -> list[Unit]:
            return [one for one in units if one.at and not walks.isdisjoint(one.at.around())]

        enemies = sorted(within_reach(battle.standing(other(unit.side))), key=appeal, reverse=True)
        fallen = [one for one in battle.of_side(unit.side) if not one.is_standing]
        marks = enemies[:_ENEMIES_TRIED] or within_reach(fallen)[:1]
        return [[cell for cell in one.cell.around() if cell in walks] for one in marks]

    def _explained(self, battle: Battle, unit: Unit, choice: Choice) -> tuple[Deed, Say]:
        return choice.deed, _reason(battle, unit, choice, "opponent.why")

    def _why_go(self, battle: Battle, unit: Unit, option: _Option) -> Say:
        if option.choice and option.choice.kind in ("attack", "aid", "objective"):
            return _reason(battle, unit, option.choice, "opponent.then")
        if errand := self.outlook.errands.get(unit.id):
            return say(f"opponent.errand.{errand.kind}", name=unit.name)
        quarry = self.outlook.quarry(battle, unit)
        is_nearer = cells_apart(option.cell, quarry.cell) < cells_apart(
            unit.at or option.cell, quarry.cell
        )
        return say(
            "opponent.why.close" if is_nearer else "opponent.why.cover",
            name=unit.name,
            target=quarry.name,
        )

    def answer(self, question: Question) -> str:
        return by_worth(question)


def _best(choices: list[Choice]) -> Choice | None:
    return max((one for one in choices if one.worth > 0), key=lambda one: one.worth, default=None)


def _worth(choice: Choice | None) -> float:
    return choice.worth if choice else 0.0


def _reason(battle: Battle, unit: Unit, choice: Choice, prefix: str) -> Say:
    if choice.deed.cells and not choice.deed.units:
        cells = tuple(map(str, choice.deed.cells))
        return say("opponent.why.ground", name=unit.name, cells=cells)
    if choice.deed.verb == "release":
        return say("opponent.why.release", name=unit.name)
    names = tuple(dict.fromkeys(battle.unit(one).name for one in choice.deed.units)) or (unit.name,)
    return say(
        f"{prefix}.{choice.kind}",
        name=unit.name,
        target=names,
        deed=say(f"deeds.{choice.deed.verb}"),
    )
