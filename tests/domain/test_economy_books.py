"""Random trade in a real save, against books kept apart from the code under test."""

from dataclasses import dataclass, field, replace
from random import Random

import pytest

from domain.core.say import Refusal
from domain.orders.aftermath import Award, ReportBattle, RollInjury, unrolled
from domain.orders.engine import foresee
from domain.orders.fighting import StartBattle
from domain.orders.market import STASH, Buy, HandOver, Sell
from domain.orders.roster import Dismiss, Hire, profiles_for
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from domain.town.sheet import XP_PER_POINT
from domain.warband.economy import rating
from saves.campaigns.check import check
from saves.play.session import Session
from tests.support.seasons import unhurt_and_worst


@dataclass(frozen=True)
class Books:
    """One warband as its orders alone say it should be. `items` maps an id to kind and holder."""

    coins: int
    fighters: dict = field(default_factory=dict)
    items: dict = field(default_factory=dict)

    def after(self, order, pack, campaign):
        """The campaign tells only the ids that were issued, and the battle's outcome."""
        coins, fighters, items = self.coins, dict(self.fighters), dict(self.items)
        match order:
            case Hire(profile=key):
                profile, hired = pack.profiles[key], campaign.fighters[-1]
                coins -= profile.price + sum(pack.gear[kind].price for kind in profile.gear)
                fighters[hired.id] = profile
                for item, kind in zip(hired.gear, profile.gear, strict=True):
                    items[item.id] = (kind, hired.id)
            case Buy(kind=kind, holder=holder):
                coins -= pack.gear[kind].price
                items[campaign.last_id] = (kind, holder)
            case Sell(item=item):
                coins += pack.gear[items.pop(item)[0]].price // 2
            case HandOver(item=item, holder=holder):
                items[item] = (items[item][0], holder)
            case Dismiss(fighter=gone) | RollInjury(fighter=gone):
                del fighters[gone]
                after = campaign.warband(order.warband).aftermath
                for item, (kind, holder) in self.items.items():
                    if holder == gone and after and after.outcome == "lost":
                        del items[item]
                    elif holder == gone:
                        items[item] = (kind, STASH)
            case Award():
                coins += pack.economy.income[campaign.results[-1].outcome]
        return replace(self, coins=coins, fighters=fighters, items=items)

    def rating(self, pack, campaign):
        gear = sum(pack.gear[kind].price for kind, holder in self.items.values() if holder)
        return gear + sum(
            profile.price + campaign.fighter(one).xp * pack.figures.edge_worth // XP_PER_POINT
            for one, profile in self.fighters.items()
        )

    def bennies(self, pack, campaign):
        def of(sheet):
            had = [pack.edges[key] for key in sheet.edges]
            had += [pack.hindrances[key] for key in sheet.hindrances]
            had += [pack.abilities[key] for key in sheet.abilities]
            luck = sum(entry.effects.get("bennies", 0) for entry in had)
            return max(pack.tiers[sheet.tier].bennies + luck, 0)

        return sum(of(campaign.fighter(one).sheet) for one in self.fighters)


def any_order(session, band, books, random):
    campaign, rules = session.campaign, session.rules
    if campaign.warband(band).aftermath:
        waiting = unrolled(campaign, rules, band)
        return RollInjury(band, waiting[0].fighter) if waiting else Award(band)
    holder = random.choice([STASH, *books.fighters])
    hire = Hire(band, random.choice(profiles_for(rules.pack, "")), "Recruit")
    orders = [hire, hire, Buy(band, random.choice(list(rules.pack.gear)), holder)]
    if books.items:
        item = random.choice(list(books.items))
        orders += [Sell(band, item), HandOver(band, item, holder)]
    if holder:
        unhurt, worst = unhurt_and_worst(session)
        fates = tuple(Fate(one, worst if one == holder else unhurt) for one in books.fighters)
        orders += [Dismiss(band, holder), ReportBattle(band, random.choice(["won", "lost"]), fates)]
    return random.choice(orders)


def compare(session, books):
    campaign, rules, pack = session.campaign, session.rules, session.rules.pack
    ratings = {band: own.rating(pack, campaign) for band, own in books.items()}
    for band, own in books.items():
        ledger = session.journal(warband=band, ledger=True, live=True, limit=10_000)
        assert campaign.warband(band).treasury == own.coins == sum(e.event.coins for e in ledger)
        assert rating(campaign, rules, band) == ratings[band]
        held = [(item.id, (item.kind, STASH)) for item in campaign.warband(band).stash]
        for one in (*campaign.roster(band), *campaign.graveyard(band)):
            held += [(item.id, (item.kind, one.id)) for item in one.gear]
        assert sorted(held) == sorted(own.items.items())
    first, second = books
    assert not books[first].items.keys() & books[second].items.keys()
    if all(own.fighters and not campaign.warband(band).aftermath for band, own in books.items()):
        start = StartBattle(first, second, next(iter(pack.missions)))
        battle, economy = foresee(start, campaign, rules).battle, pack.economy
        for side, (band, enemy) in enumerate([(first, second), (second, first)], 1):
            gaps = max(ratings[enemy] - ratings[band], 0) // economy.underdog_gap
            helped = min(gaps, economy.underdog_steps)
            assert battle.pool(side) == books[band].bennies(pack, campaign) + helped


@pytest.mark.parametrize("seed", range(3))
def test_the_books_agree_after_any_trade(tmp_path, seed):
    random, seen = Random(seed), set()
    with Session.create(tmp_path / "trade.warband", "Trade", seed=seed) as session:
        for name in ("First", "Second"):
            session.give(FoundWarband(0, name))
        session.forget_undo()
        pack = session.rules.pack
        done = [{band.id: Books(pack.economy.treasury) for band in session.campaign.warbands}]
        undone = []
        for _ in range(150):
            books, chance = done[-1], random.random()
            if chance < 0.15 and session.can_undo:
                session.undo()
                undone.append(done.pop())
            elif chance < 0.5 and session.can_redo:
                session.redo()
                done.append(undone.pop())
                seen.add("redo")
            else:
                band = random.choice(list(books))
                order = any_order(session, band, books[band], random)
                try:
                    session.give(order, typed=isinstance(order, RollInjury))
                except Refusal:
                    continue
                while session.pending:
                    session.answer("1")  # The lowest injury roll kills.
                done.append(books | {band: books[band].after(order, pack, session.campaign)})
                undone.clear()
                seen.add(type(order))
            compare(session, done[-1])
    assert seen >= {Hire, Buy, Sell, HandOver, Dismiss, RollInjury, Award, "redo"}
    assert check(session.path) == []
