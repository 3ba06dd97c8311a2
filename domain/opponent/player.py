"""What the three strengths have in common: one order at a time, each with its reason."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from domain.core.say import Say, say
from domain.core.table import Question
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn, Go
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Unit


class Advice(NamedTuple):
    order: Order
    why: Say


class Player(ABC):
    """Plays whichever side is on turn. It keeps nothing that it could not work out again."""

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self.rules = rules
        self.seed = seed
        self._passed: set[int] = set()
        self._turn: object = None

    def advise(self, battle: Battle) -> Advice:
        warband = battle.side(battle.turn).warband
        if battle.phase == "deploy":
            return self.deploy(battle) or Advice(EndTurn(warband), say("opponent.why.deployed"))
        battle = battle.copy()  # Thinking tries fighters out in other cells.
        turn = (battle.number, battle.round, battle.turn)
        if turn != self._turn or not battle.acting:
            self._turn, self._passed = turn, set()
            if advice := self.begin_turn(battle):
                return advice
        ready = [unit for unit in battle.standing(battle.turn) if not unit.done]
        ready.sort(key=lambda unit: (unit.id != battle.acting, self.precedence(battle, unit)))
        for unit in ready:
            if unit.id not in self._passed and (found := self.deed(battle, unit)):
                return Advice(Go(warband, unit.id, (found[0],)), found[1])
            self._passed.add(unit.id)
        return Advice(EndTurn(warband), say("opponent.why.done"))

    def deploy(self, battle: Battle) -> Advice | None:
        """The next fighter to place, or None once the line will do."""
        return None

    def begin_turn(self, battle: Battle) -> Advice | None:
        """Look the field over. May give an order for the whole side."""
        return None

    def precedence(self, battle: Battle, unit: Unit) -> float:
        return 0.0

    @abstractmethod
    def deed(self, battle: Battle, unit: Unit) -> tuple[Deed, Say] | None:
        """His next deed and why, or None if he has done."""

    @abstractmethod
    def answer(self, question: Question) -> str: ...
