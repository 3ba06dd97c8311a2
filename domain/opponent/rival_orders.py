"""Orders that found the computer's warbands, and that play them between the player's battles."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import BadInput, Refusal, Say, term
from domain.core.table import Event, Table, likely_answer
from domain.league.rounds import game_between
from domain.league.seats import REFEREE_ONLY
from domain.opponent.dealings import next_dealing, next_stake, wanted
from domain.opponent.names import warband_name
from domain.opponent.rivals import solo_round
from domain.opponent.strengths import STRENGTHS, fight_out
from domain.opponent.town_life import made_camp
from domain.orders.engine import Order, play
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from domain.replay.filming import filmed
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets.stakes import chooser


def rarest_faction(campaign: Campaign, rules: Rules) -> str:
    taken = Counter(band.faction for band in campaign.warbands)
    return min(rules.pack.factions, key=lambda faction: taken[faction], default="")


@dataclass(frozen=True)
class FoundRival(Order):
    """A ready warband for the computer; by default, of a faction that the campaign lacks."""

    strength: str
    language: str
    faction: str = ""
    name: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        faction = self.faction or rarest_faction(campaign, rules)
        if self.strength not in STRENGTHS:
            raise BadInput("camp.unknown", id=self.strength)
        if faction not in rules.pack.factions:
            raise BadInput("camp.unknown", id=faction)
        name = self.name or warband_name(campaign, rules.pack, faction, self.language)
        campaign = FoundWarband(0, name, faction, self.language).resolve(campaign, rules, table)
        band = replace(campaign.warbands[-1], computer=self.strength)
        table.announce("rivals.founded", band.id, warband=name)
        return campaign.with_warband(band)


@dataclass(frozen=True)
class RivalOrder(Order):
    """What the computer's warbands do by themselves, from whichever seat happens to be there."""

    is_sequel: ClassVar[bool] = True

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        rivals = {band.id for band in campaign.warbands if band.computer}
        return None if self.concerns(campaign) <= rivals else REFEREE_ONLY


@dataclass(frozen=True)
class RivalCamp(RivalOrder):
    """A rival's aftermath and all its business in camp. `language` is for recruits' names."""

    language: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        _strength(campaign, self.warband)
        camp = made_camp(campaign, rules, self.warband, self.language)
        table.events += camp.events
        return camp.campaign


@dataclass(frozen=True)
class RivalDealing(RivalOrder):
    """A rival's next word on a captive, or its choice of what to fight for."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        order = next_dealing(campaign, rules) or next_stake(campaign, rules)
        if order is None or order.warband != self.warband:
            raise Refusal("camp.no_change")
        return order.resolve(campaign, rules, table)


@dataclass(frozen=True)
class SoloRound(RivalOrder):
    """One who plays the town alone has no referee to begin his rounds."""

    def concerns(self, campaign: Campaign) -> set[int]:
        return {band.id for band in campaign.warbands if band.computer}

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if (order := solo_round(campaign, rules)) is None:
            raise Refusal("camp.no_change")
        return order.resolve(campaign, rules, table)


@dataclass(frozen=True)
class UnseenBattle(RivalOrder):
    """Two rivals fight a whole battle and make camp.

    The journal gets its result first, and then its news. Its blows are kept for the replay alone.
    """

    enemy: int
    mission: str
    language: str

    def concerns(self, campaign: Campaign) -> set[int]:
        return {self.warband, self.enemy}

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        events: list[Event] = []
        campaign = self.fought(campaign, rules, events)
        self._tell_result(campaign, table)
        table.events[-1] = filmed(table.events[-1], unseen=events)
        for band in (self.warband, self.enemy):
            camp = made_camp(campaign, rules, band, self.language)
            campaign = camp.campaign
            events += camp.events
        table.events += filter(_is_news, events)
        return campaign

    def fought(self, campaign: Campaign, rules: Rules, log: list[Event] | None = None) -> Campaign:
        bands = (self.warband, self.enemy)
        players = {
            band: STRENGTHS[_strength(campaign, band)](
                rules, len(campaign.results_of(band)) * 1000 + band
            )
            for band in bands
        }
        start = play(self._start(campaign, rules), campaign, rules, policy=likely_answer)
        if log is not None:
            log += start.events
        return fight_out(start.campaign, rules, players, log)

    def _start(self, campaign: Campaign, rules: Rules) -> StartBattle:
        """Outside a round, the stake is chosen on the spot."""
        bands = (self.warband, self.enemy)
        if campaign.town and not game_between(campaign, bands):
            own = chooser(campaign, rules, bands)
            enemy = bands[bands[0] == own]
            if stake := wanted(campaign, rules, own, enemy):
                return StartBattle(own, enemy, stake.mission, district=stake.district)
        return StartBattle(*bands, self.mission)

    def _tell_result(self, campaign: Campaign, table: Table) -> None:
        battle = campaign.battle
        assert battle is not None
        first, second = battle.sides[::-1] if battle.winner == 2 else battle.sides
        table.filed_under = battle.number
        table.tell(
            "rivals.won" if battle.winner else "rivals.drawn",
            battle=battle.number,
            mission=term("missions", battle.mission),
            a=first.name,
            b=second.name,
        )


def _strength(campaign: Campaign, warband: int) -> str:
    band = campaign.warband(warband)
    if band.computer not in STRENGTHS:
        raise Refusal("rivals.not_a_rival", warband=band.name)
    return band.computer


def _is_news(event: Event) -> bool:
    """Careers, coins and the business of camp and town, but no blow or roll."""
    return event.career or bool(event.coins) or event.say.id.startswith(("camp.", "streets."))
