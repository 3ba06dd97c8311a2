"""A rival between battles. It gives the orders that a player would, one after another."""

from collections import Counter

from domain.core.table import Event, likely_answer
from domain.opponent.appraisal import appraiser_for
from domain.opponent.line_up import liability
from domain.opponent.names import recruit_name
from domain.opponent.outfitting import Fitting, best_fitting
from domain.opponent.rivals import room
from domain.opponent.training import next_advance
from domain.orders.aftermath import settling
from domain.orders.camp import FEWEST_FIT
from domain.orders.engine import Order, play, refusal
from domain.orders.fresh_start import StartAgain
from domain.orders.market import STASH, Buy, HandOver, Sell
from domain.orders.roster import Bench, Hire, NameLeader, TakeVolunteer, hire_price
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter
from domain.warband.dues import merit, owed

MOST_PURCHASES = 2  # In one camp, which leaves coins over for the warband to grow.
MOST_GROWTH = 4  # Fighters beyond the faction's ready warband.


class Camp:
    """One stay. `campaign`, `orders` and `events` grow as it goes. `language` is for names."""

    def __init__(self, campaign: Campaign, rules: Rules, warband: int, language: str) -> None:
        self.campaign = campaign
        self.rules = rules
        self.warband = warband
        self.language = language
        self.orders: list[Order] = []
        self.events: list[Event] = []
        self._judge = appraiser_for(rules)
        self._room = room(rules)
        # A warband of no faction may hire anyone, and takes the first faction for its pattern.
        factions = rules.pack.factions
        pattern = factions.get(self.band.faction) or next(iter(factions.values()), None)
        self._pattern = [one.profile for one in pattern.warband] if pattern else []

    @property
    def band(self) -> Warband:
        return self.campaign.warband(self.warband)

    @property
    def roster(self) -> list[Fighter]:
        return self.campaign.roster(self.warband)

    @property
    def at_home(self) -> list[Fighter]:
        return [one for one in self.roster if not one.held_by]

    def see_to_everything(self) -> None:
        self.take_aftermath()
        self.start_again()
        self.fill_losses()
        self.take_volunteers()
        self.spend_points()
        self.hand_out_stash()
        if len(self.roster) >= min(len(self._pattern), self._room):
            self.buy_gear()
            self.grow()
        self.sell_stash()
        self.name_leader()
        self.pick_the_field()

    def take_aftermath(self) -> None:
        while dues := owed(self.campaign, self.rules, self.warband):
            self._give(settling(dues[0], self.warband))

    def start_again(self) -> None:
        if not refusal(order := StartAgain(self.warband), self.campaign, self.rules):
            self._give(order)

    def fill_losses(self) -> None:
        """Hire whom the ready warband has and this one lacks, the best that it can pay for."""
        lacking = Counter(self._pattern) - Counter(one.profile for one in self.roster)
        for profile in lacking.elements():
            if len(self.roster) < len(self._pattern):
                self._hire(profile)

    def grow(self) -> None:
        """One more of the rank and file, if as much again is left to replace a loss."""
        if self._pattern and len(self.roster) < len(self._pattern) + MOST_GROWTH:
            profile = Counter(self._pattern).most_common(1)[0][0]
            if self.band.treasury >= 2 * hire_price(self.rules.pack, profile):
                self._hire(profile)

    def take_volunteers(self) -> None:
        for _ in range(FEWEST_FIT - sum(one.is_fit for one in self.roster)):
            self._give(TakeVolunteer(self.warband, self._name(self.rules.pack.economy.volunteer)))

    def spend_points(self) -> None:
        for one in self.roster:
            while order := next_advance(self.campaign, self._judge, self.campaign.fighter(one.id)):
                self._give(order)

    def hand_out_stash(self) -> None:
        for _ in self.band.stash:
            stash = {item.kind: item.id for item in self.band.stash}
            if not (fitting := best_fitting(self._judge, self.at_home, stash)):
                return
            self._fit(fitting, stash[fitting.kind])

    def customers(self) -> list[Fighter]:
        return self.at_home

    def stalls(self) -> list[str]:
        return list(self.rules.pack.common_gear)

    def buy_gear(self) -> None:
        chosen, stalls = {one.id for one in self.customers()}, self.stalls()
        for _ in range(MOST_PURCHASES):
            gear = self.rules.pack.gear
            kinds = [kind for kind in stalls if gear[kind].price <= self.band.treasury // 2]
            customers = [one for one in self.roster if one.id in chosen]
            if not (fitting := best_fitting(self._judge, customers, kinds)):
                return
            self._give(Buy(self.warband, fitting.kind))
            self._fit(fitting, self.band.stash[-1].id)
            self.hand_out_stash()

    def sell_stash(self) -> None:
        for item in self.band.stash:
            self._give(Sell(self.warband, item.id))

    def name_leader(self) -> None:
        if not self.band.leader:
            self._give(NameLeader(self.warband, max(self.roster, key=self._merit).id))

    def pick_the_field(self) -> None:
        """Everyone fights for whom the zones have room, but `best` spares a liability."""
        fit = [one for one in self.roster if one.is_fit]
        fit.sort(key=lambda one: (one.id == self.band.leader, self._merit(one)), reverse=True)
        fielded = fit[: self._room]
        if self.band.computer == "best" and (
            spared := liability(self.rules, fielded, self.band.leader)
        ):
            fielded.remove(spared)
        for one in fit:
            if one.benched == (one in fielded):
                self._give(Bench(self.warband, one.id, not one.benched))

    def _merit(self, fighter: Fighter) -> tuple[bool, int]:
        return merit(self.rules, fighter)

    def _hire(self, profile: str) -> None:
        order = Hire(self.warband, profile, self._name(profile))
        if len(self.roster) < self._room and not refusal(order, self.campaign, self.rules):
            self._give(order)

    def _name(self, profile: str) -> str:
        return recruit_name(self.campaign, self.rules.pack, self.warband, profile, self.language)

    def _fit(self, fitting: Fitting, item: int) -> None:
        if fitting.instead_of:
            self._give(HandOver(self.warband, fitting.instead_of, STASH))
        self._give(HandOver(self.warband, item, fitting.fighter, fitting.in_hand))

    def _give(self, order: Order) -> None:
        played = play(order, self.campaign, self.rules, policy=likely_answer)
        self.campaign = played.campaign
        self.orders.append(order)
        self.events += played.events
