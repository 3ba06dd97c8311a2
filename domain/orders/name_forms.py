"""The order that says how a fighter is spoken of."""

from dataclasses import dataclass, replace

from domain.core.say import BadInput
from domain.core.table import Table
from domain.orders.camp import member
from domain.orders.engine import CampOrder
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import clean_name

GENDERS = ("m", "f")
CASE_COUNT = 5


@dataclass(frozen=True)
class SetNameForms(CampOrder):
    """Whatever is left blank is guessed from the name."""

    fighter: int
    gender: str = ""
    cases: tuple[str, ...] = ()  # Genitive, dative, accusative, instrumental and prepositional.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = member(campaign, self.warband, self.fighter)
        if self.gender not in ("", *GENDERS):
            raise BadInput("names.bad_gender", gender=self.gender)
        if len(self.cases) not in (0, CASE_COUNT):
            raise BadInput("names.bad_cases", given=len(self.cases))
        cases = tuple(clean_name(form) if form.strip() else "" for form in self.cases)
        cases = cases if any(cases) else ()
        table.tell("names.set", fighter)
        campaign = campaign.with_fighter(replace(fighter, gender=self.gender, cases=cases))
        if (field := campaign.battlefield_of(self.warband)) is None:
            return campaign
        battle = field.copy()
        for unit in battle.units:
            if unit.id == fighter.id:
                unit.fighter = replace(unit.fighter, gender=self.gender, cases=cases)
        return replace(campaign, battle=battle)
