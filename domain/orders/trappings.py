"""How a caster's spells look. That is his player's to say, with no right to correct."""

from dataclasses import dataclass

from domain.core.say import Refusal
from domain.core.table import Table
from domain.orders.camp import camp_member
from domain.orders.engine import CampOrder
from domain.orders.roster import form_changes
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


@dataclass(frozen=True)
class SetTrapping(CampOrder):
    fighter: int
    spell: str
    trapping: str  # The id or the name of one of the spell's, his own words, or empty for none.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before = camp_member(campaign, self.warband, self.fighter)
        form, line = rules.sheets.form(before), f"own_trapping.{self.spell}"
        if all(field.id != line for field in form):
            raise Refusal("town.no.trapping_spell", name=before.name)
        after = rules.sheets.from_form({f"trapping.{self.spell}": "", line: self.trapping}, before)
        if not (changes := form_changes(form, rules.sheets.form(after))):
            raise Refusal("camp.no_change")
        table.tell("town.trapping_set", after, changes=changes)
        return campaign.with_fighter(after)
