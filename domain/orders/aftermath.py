"""After a battle, fought here or elsewhere: injuries, then experience and loot."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.dice import named, total
from domain.core.say import BadInput, Refusal
from domain.core.table import Table
from domain.league.records import OPPOSITE, new_number
from domain.orders.camp import FEWEST_FIT, in_camp, member, pay, ready_to_fight
from domain.orders.engine import CampOrder, Giver, Order
from domain.orders.fresh_start import is_ruined
from domain.orders.reports import Report
from domain.orders.roster import NameLeader
from domain.orders.streets.homecoming import come_home
from domain.orders.streets.round_in_town import close_round, desert
from domain.orders.tolls import cleared, lay_low, open_aftermath, roll_injury, tallied
from domain.ruleset.protocol import Rules
from domain.state.campaign import Aftermath, Campaign, Fate, Result
from domain.state.pack import OUTCOMES, Outcome
from domain.state.record import STRANGER, BattleRecord, Party
from domain.warband.dues import Due, casualties, owed, unrolled
from domain.warband.economy import rating, takings

__all__ = ["casualties", "open_aftermath", "unrolled"]  # Released from here.


@dataclass(frozen=True)
class ReportBattle(Order):
    """A `Report` of one warband against a stranger."""

    given_by: ClassVar[Giver] = "player"
    starts_battle: ClassVar[bool] = True

    outcome: Outcome
    fates: tuple[Fate, ...]
    loot: int = 0
    opponent: str = ""
    opponent_rating: int = 0  # 0 if it is not known.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        ready_to_fight(campaign, self.warband)
        if self.outcome not in OUTCOMES:
            raise BadInput("camp.unknown", id=self.outcome)
        own = Party(self.warband, self.outcome, self.fates, self.loot)
        named = self.opponent.strip() and self.opponent
        enemy = Party(STRANGER, OPPOSITE[self.outcome], name=named, rating=self.opponent_rating)
        return Report(0, (own, enemy)).resolve(campaign, rules, table)


@dataclass(frozen=True)
class Forfeit(Order):
    """T11: a warband too weak to fight may give a battle up, which counts."""

    given_by: ClassVar[Giver] = "player"

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if sum(one.is_fit for one in campaign.roster(band.id)) >= FEWEST_FIT:
            raise Refusal("camp.enough_fit", fewest=FEWEST_FIT)
        campaign, number = new_number(close_round(campaign, rules, band.id, table))
        table.filed_under = number
        table.announce("camp.forfeited", band.id, warband=band.name, battle=number)
        after = Aftermath(battle=number, outcome="lost", fates=())
        side = Party(band.id, "lost", name=band.name)
        record = BattleRecord(
            id=number, stage="decided", kind="forfeit", sides=(side,), season=campaign.season
        )
        campaign = replace(campaign.with_record(record), battles_played=campaign.battles_played + 1)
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
        table.filed_under = after.battle
        hurt, injury, toll = roll_injury(
            rules, fighter, fate, after, after.toll_of(fighter.id), table
        )
        if toll.captured:
            captor = campaign.warband(hurt.held_by).name
            table.record("streets.captured", hurt, captor=captor, ransom=hurt.ransom)
        campaign, toll = lay_low(campaign, rules, hurt, (), after, toll, table)
        after = after.with_fate(replace(fate, injury=injury)).with_toll(toll)
        return campaign.with_warband(replace(campaign.warband(band.id), aftermath=after))


@dataclass(frozen=True)
class Award(CampOrder):
    """Experience and loot in one step, which ends the aftermath."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if campaign.warband(self.warband).aftermath is None:
            raise Refusal("camp.nothing_to_award")
        dues = owed(campaign, rules, self.warband)[:-1]
        if waiting := [due for due in dues if due.kind == "injury"]:
            raise Refusal("camp.injuries_first", count=len(waiting))
        for due in dues:  # Whatever else is left takes its default.
            campaign = settling(due, self.warband).resolve(campaign, rules, table)
        after = campaign.warband(self.warband).aftermath
        assert after is not None
        table.filed_under = after.battle
        for fate in after.fates:
            fighter = campaign.fighter(fate.fighter)
            if awards := rules.careers.awards(fighter, fate, after):
                table.record("camp.awarded", fighter, xp=total(awards), parts=named(awards))
                campaign = campaign.with_fighter(replace(fighter, xp=fighter.xp + total(awards)))
                after = after.with_toll(replace(after.toll_of(fighter.id), awarded=total(awards)))
        coins = takings(rules.pack.economy, after)
        for part, why in coins:
            campaign = pay(campaign, self.warband, part, table, "camp.earned", why=why)
        campaign = _close(campaign, rules, self.warband, replace(after, coins=total(coins)), table)
        campaign = come_home(campaign, rules, self.warband, after.battle, table)
        return desert(campaign, rules, self.warband, table)


def settling(due: Due, warband: int) -> Order:
    if due.kind == "award":
        return Award(warband)
    return (RollInjury if due.kind == "injury" else NameLeader)(warband, due.fighter)


def _close(
    campaign: Campaign, rules: Rules, warband: int, after: Aftermath, table: Table
) -> Campaign:
    campaign, result_id = campaign.new_id()
    kills, fallen = tallied(rules, after)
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
        kills=kills,
        forfeit=not after.fates,
        fallen=fallen if after.dice else None,
    )
    band = campaign.warband(warband)
    bereaved = band.wiped_out or any(f.died_in == after.battle for f in campaign.graveyard(warband))
    band = replace(band, aftermath=None, wiped_out=bereaved and is_ruined(campaign, rules, warband))
    table.announce("camp.back_in_camp", warband, warband=band.name, rating=result.rating)
    campaign = replace(
        campaign.with_warband(band),
        results=(*campaign.results, result),
        accounts=campaign.accounts.changed({result.id: after if after.dice else None}),
    )
    return cleared(campaign, after.battle)
