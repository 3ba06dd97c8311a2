"""A club in memory or in a save, and seeded reports for it."""

from dataclasses import replace
from functools import cache

from data.packs.stock import make_rules, stock_pack
from domain.league.records import OPPOSITE
from domain.orders.aftermath import settling
from domain.orders.engine import play
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign, Fate
from domain.state.record import Party
from domain.warband.dues import owed


@cache
def rules_of(rule_set):
    return make_rules(stock_pack(rule_set))


def foundings(rules, count):
    factions = list(rules.pack.factions)
    return [FoundWarband(0, f"Club {n}", factions[n % len(factions)], "en") for n in range(count)]


class Club:
    def __init__(self, count=2, rule_set="town", seed=1):
        self.rules = rules_of(rule_set)
        self.campaign = Campaign(name="Club", rules=rule_set, seed=seed)
        for order in foundings(self.rules, count):
            self.give(order)
        self.bands = [band.id for band in self.campaign.warbands]

    def twin(self):
        twin = object.__new__(Club)
        vars(twin).update(vars(self))
        return twin

    def give(self, order):
        played = play(order, self.campaign, self.rules, unattended=True)
        self.campaign, self.told = played.campaign, [event.say.id for event in played.events]
        return played

    def settle(self, steps=1000):
        """Takes so many of the steps that are owed, for each warband."""
        for band in self.bands:
            for _ in range(steps):
                if not (dues := owed(self.campaign, self.rules, band)):
                    break
                self.give(settling(dues[0], band))

    def sides(self, a, b, outcome="won", **endings):
        """Everyone who is fit fights, and ends standing unless his name is given."""
        return tuple(
            Party(band, own, tuple(Fate(f.id, endings.get(f.name, "active")) for f in fielded))
            for band, own in ((a, outcome), (b, OPPOSITE[outcome]))
            for fielded in [self.campaign.fielded(band)]
        )


def random_sides(campaign, rules, bands, random, fighters=None):
    """`fighters` gives a warband's fighters who could have taken part; by default, the fit."""
    outcome = random.choice(list(OPPOSITE))

    def side(band, own):
        able = (fighters or campaign.fielded)(band)
        fates = tuple(
            Fate(
                one.id,
                random.choice([*(endings := rules.careers.endings_of(one)), *endings[:1] * 3]),
                random.choice((0, 0, 1, 3)),
                random.choice((0, 0, 1)),
            )
            for one in able
            if one is able[0] or random.random() < 0.85
        )
        return Party(band, own, fates, random.choice((0, 40)))

    return tuple(map(side, bands, (outcome, OPPOSITE[outcome])))


def essence(campaign):
    """All that a player could tell two campaigns apart by, but for the story of their records."""
    return (
        campaign.battles_played,
        campaign.fighters,
        [replace(one, id=0) for one in campaign.results],
        [
            (
                replace(band, stash=(), aftermath=None),
                sorted(band.stash, key=lambda item: item.id),
                band.aftermath and replace(band.aftermath, tolls=(), successor=0),
            )
            for band in campaign.warbands
        ],
    )
