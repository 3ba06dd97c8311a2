"""After a battle, fought here or elsewhere: injuries, then experience and loot."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.dice import named, total
from domain.core.say import BadInput, Refusal, say
from domain.core.table import Table
from domain.orders.camp import FEWEST_FIT, in_camp, member, pay, refit, stash
from domain.orders.engine import CampOrder, Giver, Order
from domain.orders.fresh_start import is_ruined
from domain.ruleset.protocol import Rules
from domain.state.campaign import Aftermath, Campaign, Fate, Result
from domain.state.fighter import Fighter, clean_name
from domain.state.pack import OUTCOMES, Outcome
from domain.warband.dues import Due, casualties, owed, unrolled
from domain.warband.economy import rating, reported_underdog, takings

__all__ = ["casualties", "unrolled"]  # Released from here.


def open_aftermath(
    campaign: Campaign, rules: Rules, warband: int, after: Aftermath, table: Table
) -> Campaign:
    """The battle counts: absences run down, and those who fought have it on their record."""
    after = replace(after, rating_before=rating(campaign, rules, warband))
    campaign = campaign.with_warband(replace(campaign.warband(warband), aftermath=after))
    for fighter in campaign.roster(warband):
        fate = after.fate_of(fighter.id)
        rested = rules.careers.rest(fighter, fate, after)
        if fate:
            rested = replace(rested, battles=fighter.battles + 1, kills=fighter.kills + fate.kills)
            if fate.lost:
                rested = replace(
                    rested, gear=tuple(i for i in rested.gear if i.id not in fate.lost)
                )
            ended = rules.careers.endings[fate.ended]
            table.record("camp.fought", fighter, battle=after.battle, ended=ended, kills=fate.kills)
        elif fighter.absent:
            rested = replace(rested, absent=fighter.absent - 1)
            table.tell("camp.missed" if rested.absent else "camp.returns", fighter)
        campaign = campaign.with_fighter(rested)
        if rested.dead:
            campaign = _bury(campaign, rested, after, table)
    return campaign


@dataclass(frozen=True)
class ReportBattle(Order):
    """A battle fought elsewhere, for one warband alone."""

    given_by: ClassVar[Giver] = "player"
    starts_battle: ClassVar[bool] = True

    outcome: Outcome
    fates: tuple[Fate, ...]
    loot: int = 0
    opponent: str = ""
    opponent_rating: int = 0  # 0 if it is not known.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        self._check(campaign, rules)
        opponent = clean_name(self.opponent) if self.opponent.strip() else ""
        number = campaign.battles_played + 1
        after = Aftermath(
            battle=number,
            outcome=self.outcome,
            fates=self.fates,
            loot=self.loot,
            opponent=opponent,
            underdog=reported_underdog(campaign, rules, self.fates, self.opponent_rating),
        )
        table.announce(
            "camp.reported_against" if opponent else "camp.reported",
            band.id,
            battle=number,
            warband=band.name,
            opponent=opponent,
            outcome=say(f"camp.outcome.{self.outcome}"),
        )
        return open_aftermath(
            replace(campaign, battles_played=number), rules, band.id, after, table
        )

    def _check(self, campaign: Campaign, rules: Rules) -> None:
        if not self.fates:
            raise Refusal("camp.nobody_fought")
        if self.outcome not in OUTCOMES:
            raise BadInput("camp.unknown", id=self.outcome)
        if self.opponent_rating < 0:
            raise BadInput("camp.negative_rating")
        if min(self.loot, *(min(fate.kills, fate.objective_xp) for fate in self.fates)) < 0:
            raise BadInput("camp.negative")
        for place, fate in enumerate(self.fates):
            fighter = member(campaign, self.warband, fate.fighter)
            if not fighter.is_fit:
                raise Refusal("camp.not_fit", name=fighter.name)
            if any(earlier.fighter == fighter.id for earlier in self.fates[:place]):
                raise BadInput("camp.listed_twice", name=fighter.name)
            if fate.ended not in rules.careers.endings or fate.injury:
                raise BadInput("camp.unknown", id=fate.injury or fate.ended)


@dataclass(frozen=True)
class Forfeit(Order):
    """T11: a warband too weak to fight may give a battle up, which counts."""

    given_by: ClassVar[Giver] = "player"

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if sum(one.is_fit for one in campaign.roster(band.id)) >= FEWEST_FIT:
            raise Refusal("camp.enough_fit", fewest=FEWEST_FIT)
        number = campaign.battles_played + 1
        table.announce("camp.forfeited", band.id, warband=band.name, battle=number)
        after = Aftermath(battle=number, outcome="lost", fates=())
        campaign = replace(campaign, battles_played=number)
        campaign = open_aftermath(campaign, rules, band.id, after, table)
        return Award(band.id).resolve(campaign, rules, table)


@dataclass(frozen=True)
class RollInjury(CampOrder):
    fighter: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = member(campaign, self.warband, self.fighter)
        band = campaign.warband(self.warband)
        after = band.aftermath
        fate = after.fate_of(fighter.id) if after else None
        if not after or not fate or not rules.careers.injury_chart(fighter, fate, after):
            raise Refusal("camp.no_injury_roll", name=fighter.name)
        if fate.injury:
            raise Refusal("camp.already_rolled", name=fighter.name)
        if fighter.dead:
            raise Refusal("camp.is_dead", name=fighter.name)
        with table.keyed(f"injury/{after.battle}/{fighter.id}"):
            fighter, injury = rules.careers.injure(fighter, fate, after, table)
        fates = tuple(replace(one, injury=injury) if one is fate else one for one in after.fates)
        campaign = campaign.with_warband(replace(band, aftermath=replace(after, fates=fates)))
        if fighter.dead:
            return _bury(campaign, fighter, after, table)
        return refit(campaign, rules, fighter, table)


@dataclass(frozen=True)
class Award(CampOrder):
    """Experience and loot in one step, which ends the aftermath."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = campaign.warband(self.warband)
        after = band.aftermath
        if after is None:
            raise Refusal("camp.nothing_to_award")
        if waiting := owed(campaign, rules, band.id)[:-1]:
            raise Refusal("camp.injuries_first", count=len(waiting))
        for fate in after.fates:
            fighter = campaign.fighter(fate.fighter)
            if awards := rules.careers.awards(fighter, fate, after):
                table.record("camp.awarded", fighter, xp=total(awards), parts=named(awards))
                campaign = campaign.with_fighter(replace(fighter, xp=fighter.xp + total(awards)))
        for coins, why in takings(rules.pack.economy, after):
            campaign = pay(campaign, band.id, coins, table, "camp.earned", why=why)
        return _close(campaign, rules, band.id, after, table)


def settling(due: Due, warband: int) -> Order:
    return RollInjury(warband, due.fighter) if due.kind == "injury" else Award(warband)


def _close(
    campaign: Campaign, rules: Rules, warband: int, after: Aftermath, table: Table
) -> Campaign:
    campaign, result_id = campaign.new_id()
    result = Result(
        id=result_id,
        battle=after.battle,
        season=campaign.season,
        warband=warband,
        outcome=after.outcome,
        mission=after.mission,
        opponent=after.opponent,
        rating=rating(campaign, rules, warband),
        rating_before=after.rating_before,
        kills=tuple((fate.fighter, fate.kills) for fate in after.fates if fate.kills),
        forfeit=not after.fates,
    )
    band = campaign.warband(warband)
    bereaved = band.wiped_out or any(f.died_in == after.battle for f in campaign.graveyard(warband))
    band = replace(band, aftermath=None, wiped_out=bereaved and is_ruined(campaign, rules, warband))
    table.announce("camp.back_in_camp", warband, warband=band.name, rating=result.rating)
    campaign = replace(campaign.with_warband(band), results=(*campaign.results, result))
    battle = campaign.battle
    if battle and battle.is_over:
        waiting = [one.aftermath.battle for one in campaign.warbands if one.aftermath]
        if battle.number not in waiting:
            return replace(campaign, battle=None)
    return campaign


def _bury(campaign: Campaign, fighter: Fighter, after: Aftermath, table: Table) -> Campaign:
    """T11: his gear goes to the stash, or is lost with the field."""
    table.record("camp.buried", fighter, battle=after.battle)
    if fighter.gear and after.outcome == "lost":
        table.tell("camp.gear_lost", fighter)
    elif fighter.gear:
        table.tell("camp.gear_kept", fighter)
        campaign = stash(campaign, fighter.warband, fighter.gear)
    band = campaign.warband(fighter.warband)
    if band.leader == fighter.id:
        campaign = campaign.with_warband(replace(band, leader=0))
    return campaign.with_fighter(replace(fighter, gear=(), died_in=after.battle))
