"""How a caster's spells look. That is his player's to say, with no right to correct."""

from dataclasses import dataclass

from domain.core.say import Refusal, term
from domain.core.table import Table
from domain.orders.camp import camp_member
from domain.orders.engine import CampOrder
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


@dataclass(frozen=True)
class SetTrapping(CampOrder):
    fighter: int
    spell: str
    trapping: str  # The id or the name of one of the spell's, his own words, or empty for none.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before = camp_member(campaign, self.warband, self.fighter)
        picked, typed = f"trapping.{self.spell}", f"own_trapping.{self.spell}"
        if all(field.id != typed for field in rules.sheets.form(before)):
            raise Refusal("town.no.trapping_spell", name=before.name)
        after = rules.sheets.from_form({picked: "", typed: self.trapping}, before)
        if after == before:
            raise Refusal("camp.no_change")
        look = next(
            (
                dict(field.choices).get(field.value, field.value)
                for field in rules.sheets.form(after)
                if field.id in (picked, typed) and field.value
            ),
            "-",
        )
        table.tell("town.trapping_set", after, power=term("spells", self.spell), trapping=look)
        return campaign.with_fighter(after)
