"""A rival's stay in camp where there is a town: its errands, and what it spends there."""

from typing import TypeVar

from domain.core.dice import Generator
from domain.opponent.camp import Camp
from domain.opponent.dealings import next_dealing, temper
from domain.opponent.outfitting import best_fitting
from domain.orders.engine import refusal
from domain.orders.market import Buy
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.surgeon import Operate
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets import parts, surgeon
from domain.streets.errands import Option, options
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from domain.streets.trade import for_hire, for_sale
from domain.streets.windfalls import course_worth

_USUAL_LIKING = 10
_MOST_HIRELINGS = 2  # Beyond its ready warband's size. More make the richest unbeatable.
_URGENCY = {"search": 1.5, "drill": 1.5, "rescue": 3.0, "tend": 2.0}
_MOST_BROWSED, _MOST_SOUGHT = 8, 4  # Of common and of rare goods, it weighs so many at a time.

T = TypeVar("T")


class TownCamp(Camp):
    """`open_errands` lists what each of its runners could have done."""

    def __init__(self, campaign: Campaign, rules: Rules, warband: int, language: str) -> None:
        super().__init__(campaign, rules, warband, language)
        self.temper = temper(campaign, rules, warband)
        self.open_errands: list[str] = []
        self._dice = Generator(campaign.seed, warband, f"whims/{len(campaign.results_of(warband))}")

    @property
    def spare(self) -> int:
        return self.band.treasury - self.temper.reserve

    def take_aftermath(self) -> None:
        super().take_aftermath()
        while order := next_dealing(self.campaign, self.rules):
            self._give(order)
        while steps := town_steps(self.campaign, self.rules, self.warband):
            if steps[0].kind == "event":
                self._meet_event()
            elif steps[0].kind != "errand" or not self._run_errand(steps[0].fighter):
                self._give(CloseBooks(self.warband))
        self._see_surgeon()
        super().take_aftermath()  # He may have killed the leader.
        self._take_offers()

    def customers(self) -> list[Fighter]:
        """A hero and another, by lot. Fitting out everyone would take longer than the battle."""
        drawn = self._some_of(self.at_home, len(self.at_home))
        heroes = [one for one in drawn if self.rules.townsfolk.is_hero(one)][:1]
        return [*heroes, *[one for one in drawn if one not in heroes][:1]]

    def stalls(self) -> list[str]:
        return self._some_of(super().stalls(), _MOST_BROWSED)

    def _some_of(self, things: list[T], most: int) -> list[T]:
        return sorted(things, key=lambda _: self._dice.roll(1000))[:most]

    def grow(self) -> None:
        self._build()
        super().grow()

    def _meet_event(self) -> None:
        event = self.rules.pack.events[event_of(self.campaign, self.rules.pack, self.warband)]
        orders = {
            MeetEvent(self.warband, place): course_worth(
                self.campaign, self.rules, self.warband, course
            )
            for place, course in enumerate(event.courses)
            if course.cost <= max(self.spare, 0)
        }
        best = max(orders, key=orders.__getitem__, default=MeetEvent(self.warband))
        is_refused = best.course and refusal(best, self.campaign, self.rules)
        self._give(MeetEvent(self.warband) if is_refused else best)

    def _run_errand(self, runner: int) -> bool:
        """Drawn by lot, weighted by its temper and his chances, so that no two evenings match."""
        fighter = self.campaign.fighter(runner)
        able = [one for one in options(self.campaign, self.rules, fighter) if not one.refusal]
        firsts = {one.errand: one for one in reversed(able)}
        if not firsts:
            return False
        weights = {key: self._liking(one) for key, one in firsts.items()}
        lots = [key for key, weight in weights.items() for _ in range(max(round(weight), 1))]
        errand = lots[self._dice.roll(len(lots)) - 1]
        target = self._sought(able) if errand == "seek" else firsts[errand].target
        self.open_errands += firsts
        self._give(RunErrand(self.warband, runner, errand, target))
        return True

    def _liking(self, option: Option) -> float:
        liking = self.temper.errands.get(option.errand, _USUAL_LIKING)
        return 10 * liking * _URGENCY.get(option.errand, 1) * option.trial.success

    def _sought(self, able: list[Option]) -> str:
        gear = self.rules.pack.gear
        rare = [one.target for one in able if one.errand == "seek"]
        affordable = [kind for kind in rare if gear[kind].price <= self.spare]
        thought_of = self._some_of(affordable, _MOST_SOUGHT)
        fitting = best_fitting(self._judge, self.customers(), thought_of)
        return fitting.kind if fitting else rare[0]

    def _see_surgeon(self) -> None:
        """Only a hero is worth the fee."""
        for fighter, harm in surgeon.patients(self.campaign, self.rules, self.warband):
            is_worth_it = self.rules.townsfolk.is_hero(fighter)
            fee = surgeon.fee(self.campaign, self.rules, self.warband)
            if is_worth_it and fee <= self.spare and not self.campaign.fighter(fighter.id).dead:
                self._give(Operate(self.warband, fighter.id, harm.id))

    def _take_offers(self) -> None:
        """What is to be had only until the next battle."""
        pack = self.rules.pack
        for profile, price in for_hire(self.campaign, self.rules, self.warband).items():
            local = pack.profiles[profile].local
            most = len(self._pattern) + (_MOST_HIRELINGS if local == "hireling" else 0)
            if local and len(self.roster) < most and price <= self.spare:
                self._hire(profile)
        prices = for_sale(self.campaign, self.rules, self.warband)
        rare = [kind for kind in prices if pack.gear[kind].rarity and prices[kind] <= self.spare]
        if rare and (fitting := best_fitting(self._judge, self.at_home, rare)):
            self._give(Buy(self.warband, fitting.kind))
            self._fit(fitting, self.band.stash[-1].id)

    def _build(self) -> None:
        rooms = self.rules.pack.rooms if parts.UPKEEP in self.campaign.town else {}
        plans = [key for key in (*self.temper.rooms, *rooms) if key in rooms]
        room = next((key for key in plans if key not in self.band.rooms), "")
        if room and rooms[room].price <= self.spare:
            self._give(Build(self.warband, room))


def made_camp(campaign: Campaign, rules: Rules, warband: int, language: str) -> Camp:
    camp = (TownCamp if campaign.town else Camp)(campaign, rules, warband, language)
    camp.see_to_everything()
    return camp
