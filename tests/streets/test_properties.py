"""What holds whatever the dice and the players do."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from domain.core.say import Refusal
from domain.league.season import standings
from domain.orders.engine import refusal
from domain.orders.fighting import StartBattle
from domain.orders.records import AmendBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.roster import TakeVolunteer
from domain.orders.streets.captives import PayRansom
from domain.orders.streets.errands import RunErrand, taking
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.surgeon import Operate
from domain.orders.streets.switching import SetTown
from domain.streets.captives import can_hold
from domain.streets.districts import holders
from domain.streets.errands import options, runners
from domain.streets.parts import PARTS
from domain.streets.steps import town_steps
from tests.support.league import Club, essence, random_sides
from tests.support.town import Town, random_town_order, without

SEEDS = range(6)


def rough_town(seed, count=2, on=PARTS):
    """One in which captives are common."""
    town = Town(count, on)
    town.campaign = replace(town.campaign, seed=seed)
    town.rules = rough_rules()
    return town, Random(seed)


@cache
def rough_rules():
    town = Town()
    town.set_pack(town=replace(town.rules.pack.town, captured_on=4))
    return town.rules


def report(town, random, bands=None):
    bands = bands or town.bands
    for band in bands:
        while len(town.campaign.fielded(band)) < 3:
            town.give(TakeVolunteer(band, "Volunteer"))
    held = holders(town.campaign)
    free = [key for key in town.rules.pack.districts if held.get(key) in (None, *bands)]
    district = random.choice(free[:4]) if "districts" in town.campaign.town else ""
    return Report(0, random_sides(town.campaign, town.rules, bands, random), district=district)


def go_about(town, random):
    """Each meets the event, runs its errands, ransoms whom it has just lost, and may close."""
    for band in town.bands:
        with suppress(Refusal):
            town.give(MeetEvent(band))
        while able := runners(town.campaign, town.rules, band):
            open_ = [o for o in options(town.campaign, town.rules, able[0]) if not o.refusal]
            errand = random.choice(sorted({one.errand for one in open_}))
            town.give(RunErrand(band, able[0].id, errand))
        for one in town.campaign.roster(band):
            if one.taken_in == town.campaign.last_battle and random.random() < 0.5:
                with suppress(Refusal):
                    town.give(PayRansom(band, one.id))
        if random.random() < 0.7:
            town.give(CloseBooks(band))


def veterans(seed):
    town, random = rough_town(seed)
    town.give(report(town, random))
    town.settle()
    go_about(town, random)
    town.close()
    for band in town.bands:
        town.set_band(band, treasury=300)
    return town, random


def standing(town):
    return essence(town.campaign), holders(town.campaign), standings(town.campaign, town.rules)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_amended", [False, True])
def test_voiding_equals_never_having_fought(seed, is_amended):
    town, random = veterans(seed)
    first, other = report(town, random), report(town, random)
    before = standing(town)
    town.give(first)
    town.settle()
    go_about(town, random)
    if is_amended:
        town.give(AmendBattle(0, 2, other.sides, district=other.district))
    town.give(VoidBattle(0, 2))
    assert standing(town) == before


def unnamed(town):
    """Of two who earn the same nickname, the first home has it, and an amendment comes later."""
    town.campaign = town.campaign.with_fighters(
        replace(f, nickname="") for f in town.campaign.fighters
    )
    return standing(town)


@pytest.mark.parametrize("seed", SEEDS)
def test_amending_equals_having_reported_so_at_once(seed):
    town, random = veterans(seed)
    first, second, last = (report(town, random) for _ in range(3))
    at_once = town.twin()
    at_once.give(last)
    at_once.settle()
    town.give(first)
    town.settle()
    # Errands by those who turn out not to have stood.
    stood = {f.fighter for side in last.sides for f in side.fates if f.ended == "active"}
    for band in town.bands:
        for one in runners(town.campaign, town.rules, band):
            open_ = {o.errand for o in options(town.campaign, town.rules, one) if not o.refusal}
            if one.id not in stood:
                with suppress(Refusal):
                    town.give(RunErrand(band, one.id, random.choice(sorted(open_))))
    for one in (second, last):
        town.give(AmendBattle(0, 2, one.sides, district=one.district))
    assert unnamed(town) == unnamed(at_once)


def items(campaign):
    carried = (item for one in campaign.fighters for item in one.gear)
    return Counter(item.id for item in (*carried, *(i for b in campaign.warbands for i in b.stash)))


@pytest.mark.parametrize(
    ("seed", "on"), [*enumerate([PARTS] * 3), *((9, without(part)) for part in PARTS[:-1])]
)
def test_no_step_blocks_the_next_battle_and_every_coin_and_item_is_told(seed, on):
    town, random = rough_town(seed, 3, on)

    def give(order):
        before, events = town.campaign, town.give(order).events
        for was, now in zip(before.warbands, town.campaign.warbands, strict=True):
            assert now.treasury - was.treasury == sum(
                e.coins for e in events if e.warband == now.id
            )
        had, has = items(before), items(town.campaign)
        assert max(has.values()) == 1
        assert all(can_hold(town.campaign, f.held_by) for f in town.campaign.fighters if f.held_by)
        if not isinstance(order, AmendBattle | VoidBattle):
            assert len(has - had) == town.told.count("camp.stashed")
            assert not had - has or {"streets.escapes", "streets.rescues_bare"} & set(town.told)

    for _ in range(6):
        bands = random.sample(town.bands, 2)
        give(report(town, random, bands))
        town.settle()
        for _ in range(random.randrange(14)):
            with suppress(Refusal):
                give(random_town_order(town.campaign, town.rules, random.choice(bands), random))
        if random.random() < 0.4:
            record = random.choice([r for r in town.campaign.records if r.stage == "decided"])
            sides = random_sides(
                town.campaign, town.rules, record.warbands, random, town.campaign.roster
            )
            with suppress(Refusal):
                give(random.choice([AmendBattle(0, record.id, sides), VoidBattle(0, record.id)]))
        if all(town.campaign.fielded(band) for band in bands):
            assert refusal(StartBattle(*bands, "street_fight"), town.campaign, town.rules) is None


@pytest.mark.parametrize("seed", range(4))
def test_the_default_steps_always_lead_to_the_end_of_the_round(seed):
    town, random = rough_town(seed)
    for _ in range(3):
        town.give(report(town, random))
        town.settle()
        for band in town.bands:
            town.set_band(band, treasury=random.choice((-5, 0, 50)))
            for _ in range(8):
                for step in town_steps(town.campaign, town.rules, band)[:1]:
                    town.say(step.text)
                    town.give(taking(step, band))
            assert not town.campaign.warband(band).abroad


@pytest.mark.parametrize("off", PARTS[:-1])
def test_each_part_is_off_alone(off):
    town = Town(on=without(off))
    town.fight(
        "lost",
        Yefim=(3, 3, 5, *[1] * (off != "captives")),
        Gavril=(3, 3, 5, *[6] * (off != "captives")),
    )
    town.set_band(town.ours, treasury=500)
    assert bool(town["Yefim"].held_by) == (off != "captives")
    assert bool(town["Gavril"].grudge) == (off != "events")
    orders = {
        "events": MeetEvent(town.ours),
        "errands": RunErrand(town.ours, town["Marta"].id),
        "surgeon": Operate(town.ours, town["Gavril"].id),
        "upkeep": Build(town.ours, "cellar"),
        "districts": Report(0, town.sides(*town.bands), district="mint"),
    }
    why = {part: refusal(order, town.campaign, town.rules) for part, order in orders.items()}
    assert {part: one.id for part, one in why.items() if one} == (
        {off: "streets.no.part"} if off in orders else {}
    )
    town.give(CloseBooks(town.ours))
    assert any("upkeep" in line for line in town.log) == (off != "upkeep")


@pytest.mark.parametrize("seed", range(4))
def test_with_the_town_off_nothing_of_it_shows_and_on_it_changes_no_injury(seed):
    off, random = rough_town(seed, on=())
    on, _ = rough_town(seed)
    first = report(off, random)
    for town in (off, on):
        town.give(first)
        town.settle()
    assert [f.sheet for f in on.campaign.fighters] == [f.sheet for f in off.campaign.fighters]
    assert [b.treasury for b in on.campaign.warbands] == [b.treasury for b in off.campaign.warbands]
    off.give(report(off, random))
    off.settle()
    assert not any(f.held_by or f.grudge or f.nickname or f.unpaid for f in off.campaign.fighters)
    assert not any(account.gains or account.captor for account in off.campaign.accounts.values())
    assert town_steps(*off.view) == []


def test_only_known_parts_of_a_rule_set_that_has_a_town_are_switched_on():
    town = Town()
    assert town.refuses(SetTown(0, ("moat",))) == "camp.unknown"
    assert town.refuses(SetTown(0)) == "camp.no_change"
    with pytest.raises(Refusal, match=r"streets\.no\.rules"):
        Club(2, "doors").give(SetTown(0))
