"""L3: the referee's orders for rounds, and for the league's settings."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import Arg, BadInput, Refusal, Say, say, term
from domain.core.table import Table
from domain.league import settings
from domain.league.rounds import game_between, rounds_of
from domain.orders.camp import in_camp, pay
from domain.orders.engine import CampOrder, Giver, Order
from domain.orders.streets.captives import released
from domain.orders.streets.round_in_town import close_round, desert, keep_books
from domain.orders.tolls import sit_out
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.record import Method, Pairing, Round
from domain.streets.parts import DISTRICTS


@dataclass(frozen=True)
class NewRound(Order):
    """What is left unplayed of earlier rounds stays open. Whoever is not named here is absent."""

    pairings: tuple[Pairing, ...]
    bye: int = 0
    method: Method = "by_hand"

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        named = [band for one in self.pairings for band in one.warbands]
        named += [self.bye] if self.bye else []
        self._check(campaign, rules, named)
        campaign, issued = campaign.new_id()
        new = Round(
            id=issued,
            season=campaign.season,
            number=len(rounds_of(campaign)) + 1,
            method=self.method,
            pairings=self.pairings,
            bye=self.bye,
            absent=tuple(b.id for b in campaign.warbands if b.id not in named and not b.retired),
        )
        told = "streets.finale" if self.method == "finale" else "league.round.begins"
        table.tell(told, round=new.number, count=len(new.pairings))
        for one in new.pairings:
            a, b = (campaign.warband(band).name for band in one.warbands)
            is_open = DISTRICTS in campaign.town and self.method != "finale" and not one.is_chosen
            told = "streets.paired" if is_open else "league.round.pair"
            table.tell(told, a=a, b=b, mission=term("missions", one.mission))
        campaign = replace(campaign, rounds=(*campaign.rounds, new))
        return self._rest(campaign, rules, new, table) if self.bye else campaign

    def _check(self, campaign: Campaign, rules: Rules, named: list[int]) -> None:
        if not self.pairings:
            raise Refusal("league.no.too_few")
        for band in map(campaign.warband, named):
            if named.count(band.id) > 1:
                raise BadInput("camp.listed_twice", name=band.name)
            if band.retired:
                raise Refusal("league.no.retired", warband=band.name)
        for one in self.pairings:
            if one.mission not in rules.pack.missions:
                raise BadInput("camp.unknown", id=one.mission)

    def _rest(self, campaign: Campaign, rules: Rules, new: Round, table: Table) -> Campaign:
        """A bye pays a draw's income, and counts down absences."""
        name, coins = campaign.warband(self.bye).name, rules.pack.economy.income.get("drawn", 0)
        told = "league.round.bye"
        campaign = close_round(campaign, rules, self.bye, table)
        campaign = pay(campaign, self.bye, coins, table, told, warband=name, round=new.number)
        campaign = campaign.with_fighters(
            [sit_out(one, table) for one in campaign.roster(self.bye)]
        )
        if not campaign.town:
            return campaign
        campaign = keep_books(campaign, rules, self.bye, 0, table)
        is_busy = campaign.is_fighting(self.bye) or campaign.warband(self.bye).aftermath
        return campaign if is_busy else desert(campaign, rules, self.bye, table)


@dataclass(frozen=True)
class Postpone(Order):
    """Either player, or the referee, puts their game off. It can still be played at any time."""

    given_by: ClassVar[Giver] = "player"

    enemy: int
    postponed: bool = True

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        a, b = (campaign.warband(band).name for band in (self.warband, self.enemy))
        game = game_between(campaign, (self.warband, self.enemy))
        if game is None:
            raise Refusal("league.no.game", a=a, b=b)
        if game.pairing.postponed == self.postponed:
            raise Refusal("camp.no_change")
        changed = replace(game.pairing, postponed=self.postponed)
        pairings = tuple(changed if one is game.pairing else one for one in game.round.pairings)
        told = "league.round.postponed" if self.postponed else "league.round.back_on"
        table.announce(told, self.warband, a=a, b=b, round=game.round.number)
        rounds = (replace(r, pairings=pairings) if r is game.round else r for r in campaign.rounds)
        return replace(campaign, rounds=tuple(rounds))


@dataclass(frozen=True)
class Retire(CampOrder):
    """Its results stay, and it is paired no more. It may come back."""

    retired: bool = True

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if band.retired == self.retired:
            raise Refusal("camp.no_change")
        told = "league.retires" if self.retired else "league.returns"
        table.announce(told, band.id, warband=band.name)
        return released(campaign.with_warband(replace(band, retired=self.retired)), table)


@dataclass(frozen=True)
class SetLeague(Order):
    """New values for some of `settings.figures`. What has been paid already stays paid."""

    values: dict[str, int]

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        now = settings.figures(rules.pack, campaign.options)
        changes: list[Arg] = []
        for key, value in self.values.items():
            if key not in now:
                raise BadInput("camp.unknown", id=key)
            least = int(key == "season.battles")
            if not least <= value <= settings.MOST:
                raise BadInput("core.bad_number", answer=value, low=least, high=settings.MOST)
            if value != now[key]:
                changes.append(say("camp.change", what=setting_name(key), old=now[key], new=value))
        if not changes:
            raise Refusal("camp.no_change")
        table.tell("league.settings_changed", changes=tuple(changes))
        new = {
            settings.PREFIX + key: str(one) for key, one in self.values.items() if one != now[key]
        }
        return replace(campaign, options=campaign.options | new)


def setting_name(key: str) -> Say:
    return say(f"league.setting.{key}")
