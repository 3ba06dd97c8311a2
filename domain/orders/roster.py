"""Orders that change who is in a warband, and what is written about him."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from domain.core.say import Arg, BadInput, Refusal, fold, say, term
from domain.core.table import Table
from domain.orders.camp import (
    FEWEST_FIT,
    camp_member,
    in_camp,
    member,
    pay,
    refit,
    stash,
    take_in,
)
from domain.orders.engine import CampOrder, Giver
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.state.fighter import Item, clean_name, clean_notes
from domain.streets.trade import for_hire, hire_price, profiles_for

__all__ = ["hire_price", "profiles_for"]  # Released from here.


@dataclass(frozen=True)
class Hire(CampOrder):
    profile: str
    name: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if self.profile not in rules.pack.profiles:
            raise BadInput("camp.unknown", id=self.profile)
        profile = term("profiles", self.profile)
        if (price := for_hire(campaign, rules, band.id).get(self.profile)) is None:
            is_local = rules.pack.profiles[self.profile].local
            raise Refusal(
                "streets.no.not_for_hire" if is_local else "camp.wrong_faction", profile=profile
            )
        if any(one.kind == "no_hiring" for one in band.favours):
            raise Refusal("streets.shunned", warband=band.name)
        name = clean_name(self.name)
        campaign = pay(campaign, band.id, -price, table, "camp.hired", name=name, profile=profile)
        recruit = rules.sheets.recruit(self.profile, name, table)
        gear = tuple(replace(i, paid=rules.pack.gear[i.kind].price) for i in recruit.gear)
        campaign, fighter = take_in(campaign, band.id, replace(recruit, gear=gear))
        table.record("camp.joins", fighter, warband=band.name)
        return campaign


@dataclass(frozen=True)
class TakeVolunteer(CampOrder):
    """T11: a warband with under three fit fighters may take free ones up to three."""

    name: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if sum(one.is_fit for one in campaign.roster(band.id)) >= FEWEST_FIT:
            raise Refusal("camp.enough_fit", fewest=FEWEST_FIT)
        recruit = rules.sheets.recruit(rules.pack.economy.volunteer, self.name, table)
        campaign, fighter = take_in(campaign, band.id, recruit)
        table.record("camp.volunteers", fighter, warband=band.name)
        return campaign


@dataclass(frozen=True)
class WriteIn(CampOrder):
    """A fighter typed into the rule set's form, with the gear that he brings."""

    given_by: ClassVar[Giver] = "corrector"

    name: str
    values: dict[str, Any]
    gear: tuple[str, ...] = ()
    price: int = 0

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if self.price < 0:
            raise BadInput("camp.negative")
        for kind in self.gear:
            if kind not in rules.pack.gear:
                raise BadInput("camp.unknown", id=kind)
        gear = tuple(Item(0, kind) for kind in self.gear)
        recruit = replace(rules.sheets.from_form(self.values), name=self.name, gear=gear)
        campaign, fighter = take_in(campaign, band.id, recruit)
        table.record("camp.joins", fighter, warband=band.name)
        if self.price:
            campaign = pay(campaign, band.id, -self.price, table, "camp.paid", name=fighter.name)
        return refit(campaign, rules, fighter, table)


@dataclass(frozen=True)
class Edit(CampOrder):
    given_by: ClassVar[Giver] = "corrector"

    fighter: int
    values: dict[str, Any]

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before = camp_member(campaign, self.warband, self.fighter)
        after = rules.sheets.from_form(self.values, before)
        changes = form_changes(rules.sheets.form(before), rules.sheets.form(after))
        if not changes:
            raise Refusal("camp.no_change")
        table.record("camp.edited", after, changes=changes)
        return refit(campaign, rules, after, table)


def form_changes(before: tuple[Field, ...], after: tuple[Field, ...]) -> tuple[Arg, ...]:
    was = {old.id: old for old in before}
    return tuple(
        say("camp.change", what=new.label, old=_spoken(was[new.id]), new=_spoken(new))
        for new in after
        if new.id in was and was[new.id].value != new.value
    )


def _spoken(field: Field) -> Arg:
    names: dict[str, Arg] = dict(field.choices)
    if field.kind == "many":
        return tuple(names.get(key, key) for key in field.value) or "-"
    value: Arg = field.value
    return names.get(field.value, value)


@dataclass(frozen=True)
class Rename(CampOrder):
    fighter: int
    name: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = member(campaign, self.warband, self.fighter)
        name = clean_name(self.name)
        comrades = [one for one in campaign.roster(self.warband) if one is not fighter]
        if any(fold(one.name) == fold(name) for one in comrades):
            raise Refusal("camp.name_taken", name=name)
        table.record("camp.renamed", fighter, new=name)
        campaign = campaign.with_fighter(fighter.called(name))
        if (field := campaign.battlefield_of(self.warband)) is None:
            return campaign
        battle = field.copy()
        for unit in battle.units:
            if unit.id == fighter.id:
                unit.fighter = unit.fighter.called(name)
        return replace(campaign, battle=battle)


@dataclass(frozen=True)
class KeepNotes(CampOrder):
    fighter: int
    notes: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = member(campaign, self.warband, self.fighter)
        notes = clean_notes(self.notes)
        table.tell("camp.noted", fighter, notes=notes or "-")
        return campaign.with_fighter(replace(fighter, notes=notes))


@dataclass(frozen=True)
class Bench(CampOrder):
    fighter: int
    benched: bool

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = camp_member(campaign, self.warband, self.fighter)
        table.tell("camp.benched" if self.benched else "camp.unbenched", fighter)
        return campaign.with_fighter(replace(fighter, benched=self.benched))


@dataclass(frozen=True)
class NameLeader(CampOrder):
    fighter: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = campaign.warband(self.warband)
        if band.aftermath and not band.leader:  # T11: a dead leader is replaced in the aftermath.
            fighter = member(campaign, self.warband, self.fighter)
            if fighter.dead:
                raise Refusal("camp.is_dead", name=fighter.name)
            table.filed_under = band.aftermath.battle
            band = replace(band, aftermath=replace(band.aftermath, successor=fighter.id))
        else:
            fighter = camp_member(campaign, self.warband, self.fighter)
        if band.leader == fighter.id:
            raise Refusal("camp.already_leads", name=fighter.name)
        table.record("camp.leads", fighter, warband=band.name)
        return campaign.with_warband(replace(band, leader=fighter.id))


@dataclass(frozen=True)
class Dismiss(CampOrder):
    fighter: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = camp_member(campaign, self.warband, self.fighter)
        table.record("camp.dismissed", fighter)
        campaign = stash(campaign, self.warband, () if fighter.held_by else fighter.gear)
        band = campaign.warband(self.warband)
        if band.leader == fighter.id:
            campaign = campaign.with_warband(replace(band, leader=0))
        return replace(campaign, fighters=tuple(f for f in campaign.fighters if f is not fighter))


@dataclass(frozen=True)
class Spend(CampOrder):
    """Spend points on one of the rule set's `advances`."""

    fighter: int
    deed: Deed

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = camp_member(campaign, self.warband, self.fighter)
        risen, goal = rules.careers.advance(fighter, self.deed, table), fighter.goal
        if goal and (self.deed.what == goal or rules.counsel.has_reached(risen, goal)):
            table.tell("advances.goal_reached", fighter, goal=rules.counsel.goal_name(goal))
            risen = replace(risen, goal="")
        return campaign.with_fighter(risen)
