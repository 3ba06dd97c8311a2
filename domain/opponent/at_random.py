"""The weakest player: any legal deed will do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from domain.combat.computer_answers import by_whim
from domain.combat.targeting import likely_targets
from domain.core.dice import Generator
from domain.core.say import Say, say
from domain.core.table import Question
from domain.opponent.player import Player
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Unit

T = TypeVar("T")
_STOPS_ONE_IN = 4


class RandomPlayer(Player):
    def __init__(self, rules: Rules, seed: int = 0) -> None:
        super().__init__(rules, seed)
        self._whims = Generator(seed, stream="whims")

    def _any(self, items: Sequence[T]) -> T:
        return items[self._whims.roll(len(items)) - 1]

    def deed(self, battle: Battle, unit: Unit) -> tuple[Deed, Say] | None:
        combat = self.rules.combat
        if battle.acting == unit.id and self._whims.roll(_STOPS_ONE_IN) == 1:
            return None
        offers = [offer for offer in combat.offers(battle, unit) if offer.refusal is None]
        while offers:
            deed = offers.pop(self._whims.roll(len(offers)) - 1).deed
            aim = combat.aim(battle, unit, deed)
            for slot in aim.slots[: aim.needed]:
                if slot == "unit" and (targets := likely_targets(self.rules, battle, unit, deed)):
                    deed = replace(deed, units=(*deed.units, self._any(targets).id))
                elif slot == "cell" and (cells := sorted(combat.reach(battle, unit, deed))):
                    deed = replace(deed, cells=(*deed.cells, self._any(cells)))
            is_aimed = len(deed.units) + len(deed.cells) >= aim.needed
            if is_aimed and combat.preview(battle, unit, deed).refusal is None:
                return deed, say("opponent.why.whim", name=unit.name)
        return None

    def answer(self, question: Question) -> str:
        return by_whim(question, self.seed)
