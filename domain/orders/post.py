"""Orders that a turn written as text needs beside the usual ones."""

from dataclasses import dataclass
from typing import ClassVar

from domain.combat import instructions
from domain.core.say import BadInput, Refusal, Say
from domain.core.table import Table
from domain.orders.aftermath import Award, settling
from domain.orders.engine import CampOrder, Giver, Order
from domain.orders.fighting import BattleOrder
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Instruction, Side, Unit
from domain.state.campaign import Campaign
from domain.warband.dues import owed

MOST_KEPT = 99


@dataclass(frozen=True)
class Instruct(BattleOrder):
    """Standing instructions for a fighter or, with none, his side. Either side may, at any time."""

    instructions: tuple[Instruction, ...]
    fighter: int = 0

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        holder = self._holder(battle)
        for rule in self.instructions:
            if rule.offer not in rules.combat.standing_offers:
                raise BadInput("camp.unknown", id=rule.offer)
            most = MOST_KEPT * rules.combat.standing_offers[rule.offer].has_pool
            if not 0 <= rule.keep <= most:
                raise BadInput("core.bad_number", answer=rule.keep, low=0, high=most)
            others = (one for one in holder.instructions if one.offer != rule.offer)
            holder.instructions = (*others, rule)
            told = instructions.described(rule)
            table.announce("post.instructed", self.warband, name=holder.name, instruction=told)

    def _holder(self, battle: Battle) -> Side | Unit:
        if self.fighter:
            unit: Unit = battle.unit(self.fighter)
            if unit.warband != self.warband:
                raise Refusal("battle.not_yours", name=unit.name)
            return unit
        for side in battle.sides:
            if side.warband == self.warband:
                return side
        raise Refusal("post.not_fighting")


@dataclass(frozen=True)
class RollInjuries(CampOrder):
    """Every roll that the warband still owes or, with none named, that any does."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        for warband in _back_from_battle(campaign, self.warband):
            waiting = [due for due in owed(campaign, rules, warband) if due.kind == "injury"]
            if not waiting:
                table.announce("post.no_injuries", warband, warband=campaign.warband(warband).name)
            for due in waiting:
                campaign = settling(due, warband).resolve(campaign, rules, table)
        return campaign


@dataclass(frozen=True)
class TakeAwards(CampOrder):
    """The warband's experience and loot or, with none named, those of both sides."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        for warband in _back_from_battle(campaign, self.warband):
            campaign = Award(warband).resolve(campaign, rules, table)
        return campaign


def _back_from_battle(campaign: Campaign, warband: int) -> list[int]:
    """With no warband named, those whose aftermath is of the battle in focus, or the latest."""
    waiting = {band.id: band.aftermath.battle for band in campaign.warbands if band.aftermath}
    if warband:
        found = [warband] if warband in waiting else []
    else:
        meant = (
            campaign.focus
            if campaign.focus in waiting.values()
            else max(waiting.values(), default=0)
        )
        found = [band for band, battle in waiting.items() if battle == meant]
    if not found or (not warband and campaign.live_battle):
        raise Refusal("post.no_aftermath")
    return found


@dataclass(frozen=True)
class Skip(Order):
    """Stands in the journal for a line that earlier dice made impossible."""

    given_by: ClassVar[Giver] = "player"

    number: int
    text: str
    why: Say

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        table.announce("post.skipped", self.warband, line=self.number, text=self.text, why=self.why)
        return campaign
