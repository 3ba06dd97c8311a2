"""The standing instructions with which a person's side takes the field."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import Refusal
from domain.core.table import Table
from domain.orders.fighting import BattleOrder
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Instruction, Side, Unit
from domain.state.campaign import Campaign


@dataclass(frozen=True)
class Brief(BattleOrder):
    """The side gets the instructions of its last battle, and sensible ones for every other offer.

    The app gives it. A battle that a program starts has no instructions until it is told some.
    """

    is_sequel: ClassVar[bool] = True

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        campaign = super().resolve(campaign, rules, table)
        assert campaign.battle is not None
        battle = campaign.battle.copy()
        holders: dict[int, Side | Unit] = {unit.id: unit for unit in battle.units}
        holders[0] = self._side(battle)
        for fighter, rule in campaign.warband(self.warband).instructions:
            holder = holders.get(fighter)
            if holder and all(one.offer != rule.offer for one in holder.instructions):
                holder.instructions += (rule,)
        return replace(campaign, battle=battle)

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        side = self._side(battle)
        side.usual = tuple(Instruction(offer, "worth") for offer in rules.combat.standing_offers)
        table.announce("intents.briefed", self.warband, warband=side.name)

    def _side(self, battle: Battle) -> Side:
        if self.warband not in battle.warbands:
            raise Refusal("post.not_fighting")
        return battle.sides[battle.warbands.index(self.warband)]
