"""The strongest player. It weighs each place that a fighter can reach with what he can do there."""

from heapq import nlargest
from typing import Any, NamedTuple

from domain.combat.computer_answers import BENNY_PLENTY, BENNY_PRICE, by_worth  # noqa: F401
from domain.core.grid import Cell, cells_apart
from domain.core.say import Say, say
from domain.core.table import Question
from domain.opponent.outlook import Outlook
from domain.opponent.player import Advice, Player
from domain.orders.fighting import Retreat
from domain.ruleset.tactics import Choice, Way
from domain.state.battle import Battle, Deed, Unit, other

WORTH_A_MOVE = 0.004
HOPELESS = 0.2  # Of the enemy's strength.
_PLACES_LOOKED_AT, _PLACES_TRIED, _ENEMIES_TRIED = 14, 2, 3


class _Option(NamedTuple):
    worth: float
    cell: Cell
    way: Way | None  # None to stay.
    choice: Choice | None


class BestPlayer(Player):
    outlook: Outlook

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
        ways = self.rules.tactics.ways(battle, unit)
        option = self._weigh(battle, unit, here, dict(ways)) if ways else None
        if option and option.way:
            return Deed(option.way.verb, cells=(option.cell,)), self._why_go(battle, unit, option)
        return self._explained(battle, unit, here) if here else None

    def _weigh(
        self, battle: Battle, unit: Unit, here: Choice | None, ways: dict[Cell, Way]
    ) -> _Option:
        tactics, outlook = self.rules.tactics, self.outlook
        progress, safety = outlook.progress(battle, unit), outlook.safety(battle, unit)
        stake = outlook.stake(unit)

        def place(cell: Cell) -> float:
            return progress(cell) + safety(cell) - stake * ways[cell].risk - WORTH_A_MOVE

        walks = [cell for cell, way in ways.items() if way.may_act]
        runs = [cell for cell, way in ways.items() if not way.may_act]
        looked_at = sorted(walks, key=progress, reverse=True)[:_PLACES_LOOKED_AT]
        looked_at += sorted(runs, key=progress, reverse=True)[: _PLACES_LOOKED_AT // 2]
        looked_at += walks[:: 1 + len(walks) // _PLACES_LOOKED_AT]
        worth = {cell: place(cell) for cell in dict.fromkeys(looked_at)}
        tried = nlargest(
            _PLACES_TRIED, (c for c in worth if ways[c].may_act), key=worth.__getitem__
        )
        for beside in self._places_beside(battle, unit, ways):
            worth |= {cell: place(cell) for cell in beside if cell not in worth}
            tried.append(max(beside, key=worth.__getitem__))
        options = [
            _Option(progress(unit.cell) + safety(unit.cell) + _worth(here), unit.cell, None, here)
        ]
        options += [_Option(own, cell, ways[cell], None) for cell, own in worth.items()]
        for cell in dict.fromkeys(tried):
            with tactics.supposing(unit, cell, ways[cell]):
                choice = _best(tactics.choices(battle, unit, outlook.stake))
            options.append(_Option(worth[cell] + _worth(choice), cell, ways[cell], choice))
        return max(options, key=lambda option: option.worth)

    def _places_beside(self, battle: Battle, unit: Unit, ways: dict[Cell, Way]) -> list[list[Cell]]:
        """The cells next to each enemy most worth a blow, or else to a fallen comrade."""
        comrades = [one.cell for one in battle.standing(unit.side) if one is not unit]

        def appeal(enemy: Unit) -> float:
            beset = sum([cells_apart(at, enemy.cell) == 1 for at in comrades])
            return beset + self.outlook.stake(enemy) - 0.1 * cells_apart(unit.cell, enemy.cell)

        def beside(one: Any) -> list[Cell]:
            return [cell for cell in one.at.around() if cell in ways and ways[cell].may_act]

        enemies = [enemy for enemy in battle.standing(other(unit.side)) if beside(enemy)]
        enemies.sort(key=appeal, reverse=True)
        found = [beside(enemy) for enemy in enemies[:_ENEMIES_TRIED]]
        fallen = [one for one in battle.of_side(unit.side) if one.at and not one.is_standing]
        return found or [cells for one in fallen if (cells := beside(one))][:1]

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
    names = tuple(dict.fromkeys(battle.unit(one).name for one in choice.deed.units)) or (unit.name,)
    return say(
        f"{prefix}.{choice.kind}",
        name=unit.name,
        target=names,
        deed=say(f"deeds.{choice.deed.verb}"),
    )
