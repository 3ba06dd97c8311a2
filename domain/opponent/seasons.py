"""Whole seasons between rivals, for their statistics. Each depends on its seed and number alone."""

from collections import Counter
from dataclasses import dataclass, field, fields
from statistics import fmean, median

from domain.core.dice import Generator
from domain.core.table import likely_answer
from domain.league.pairing import by_the_circle, draw, finale
from domain.league.season import standings
from domain.opponent.dealings import next_stake
from domain.opponent.rival_orders import FoundRival, UnseenBattle
from domain.opponent.rivals import next_fixture, unsettled
from domain.opponent.town_life import TownCamp
from domain.orders.engine import Order, play
from domain.orders.roster import Spend
from domain.orders.rounds import NewRound
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.switching import SetTown
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack

MOST_SEASONS = 100_000
MOST_WARBANDS = 32
_LANGUAGE = "en"  # For names that nobody reads.


@dataclass(frozen=True, kw_only=True)
class SeasonTally:
    seasons: int = 0
    titles: Counter[str] = field(default_factory=Counter)
    halfway_wins: int = 0
    treasuries: tuple[int, ...] = ()  # At the end of each camp of the second half.
    advanced: tuple[int, ...] = ()  # By each who served throughout.
    died: tuple[int, ...] = ()  # In each warband.
    open_errands: Counter[str] = field(default_factory=Counter)
    errands_run: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "SeasonTally") -> "SeasonTally":
        names = (one.name for one in fields(self))
        return SeasonTally(**{key: getattr(self, key) + getattr(other, key) for key in names})

    @property
    def halfway_leader_wins(self) -> float:
        return self.halfway_wins / self.seasons

    @property
    def idle_coins(self) -> float:
        return median(self.treasuries or (0,))

    @property
    def advances(self) -> float:
        return fmean(self.advanced or (0,))

    @property
    def deaths(self) -> float:
        return fmean(self.died)

    def share_of(self, errand: str) -> float:
        """Of the runners to whom it was open."""
        return self.errands_run[errand] / max(self.open_errands[errand], 1)


@dataclass(frozen=True)
class Seasons:
    """Everything that the seasons depend on, as plain data that another process can be sent."""

    pack: Pack
    warbands: int
    strength: str
    seed: int
    options: dict[str, str] = field(default_factory=dict)

    def check(self, rules: Rules) -> None:
        """Raises the `Problem` that would keep a season from starting."""
        _Season(self, rules, 0)

    def fight(self, rules: Rules, number: int) -> SeasonTally:
        return _Season(self, rules, number).played()


class _Season:
    def __init__(self, plan: Seasons, rules: Rules, number: int) -> None:
        self.rules = rules
        seed = Generator(plan.seed, number, "season").roll(2**48)
        self.campaign = Campaign(name="", rules=rules.pack.rules, seed=seed, options=plan.options)
        self.camps: list[TownCamp] = []
        self._give(SetTown(0))
        factions = list(rules.pack.factions) or [""]
        for place in range(plan.warbands):
            faction = factions[(number * plan.warbands + place) % len(factions)]
            self._give(FoundRival(0, plan.strength, _LANGUAGE, faction))

    def played(self) -> SeasonTally:
        rules, rounds = self.rules, self.rules.pack.economy.season_battles
        founders = {one.id for one in self.campaign.fighters}
        leader, first_half = 0, 0
        for number in range(1, rounds + 1):
            pairs = draw(self.campaign, rules, "round_robin", (), by_the_circle)
            self._play_round(NewRound(0, *pairs, "round_robin"))
            if number == (rounds + 1) // 2:
                leader, first_half = standings(self.campaign, rules)[0].warband, len(self.camps)
        if last := finale(self.campaign, rules):
            self._play_round(NewRound(0, (last,), 0, "finale"))
        campaign = self.campaign
        champion = campaign.warband(standings(campaign, rules)[0].warband)
        orders = [order for camp in self.camps for order in camp.orders]
        spent = Counter(order.fighter for order in orders if isinstance(order, Spend))
        dead = Counter(one.warband for one in campaign.fighters if one.dead)
        return SeasonTally(
            seasons=1,
            titles=Counter([champion.faction]),
            halfway_wins=int(champion.id == leader),
            treasuries=tuple(camp.band.treasury for camp in self.camps[first_half:]),
            advanced=tuple(
                spent[f.id] for f in campaign.fighters if f.id in founders and not f.dead
            ),
            died=tuple(dead[band.id] for band in campaign.warbands),
            open_errands=Counter(errand for camp in self.camps for errand in camp.open_errands),
            errands_run=Counter(one.errand for one in orders if isinstance(one, RunErrand)),
        )

    def _play_round(self, start: NewRound) -> None:
        self._give(start)
        self._make_camps()
        while stake := next_stake(self.campaign, self.rules):
            self._give(stake)
        while fixture := next_fixture(self.campaign, self.rules):
            self.campaign = UnseenBattle(*fixture, _LANGUAGE).fought(self.campaign, self.rules)
            self._make_camps()

    def _make_camps(self) -> None:
        for band in unsettled(self.campaign, self.rules):
            camp = TownCamp(self.campaign, self.rules, band.id, _LANGUAGE)
            camp.see_to_everything()
            self.campaign = camp.campaign
            self.camps.append(camp)

    def _give(self, order: Order) -> None:
        self.campaign = play(order, self.campaign, self.rules, policy=likely_answer).campaign
