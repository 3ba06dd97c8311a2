"""C5."""

from dataclasses import replace

import pytest

from domain.core.dice import Generator, Mod
from domain.core.say import say
from domain.core.table import Table
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.market import Buy
from domain.orders.records import ConfirmBattle
from domain.orders.reports import Report
from domain.orders.roster import Hire
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import CloseBooks
from domain.orders.tabletop import StartAtTable
from domain.state.aftermath import Favour
from domain.streets.districts import holders
from domain.streets.errands import options, runners
from domain.streets.trade import for_hire, for_sale, hire_price, hirelings_left
from domain.streets.windfalls import described
from tests.support.town import Town, without

LEVELS = BOTCH, FAILURE, SUCCESS, RAISE = -1, 0, 1, 2


@pytest.fixture
def town():
    """Marta has won the Mill and rolls a d12 at everything. Yefim is laid up, Gavril a captive."""
    town = Town(on=without("events", "upkeep"))
    town.fight("won", "mill")
    sheet = town["Marta"].sheet
    skills, attributes = (
        dict.fromkeys(of, 12) for of in (town.rules.pack.skills, sheet.attributes)
    )
    town.set("Marta", xp=9, sheet=replace(sheet, skills=skills, attributes=attributes))
    town.set("Yefim", absent=2)
    town.set("Gavril", held_by=town.theirs, ransom=20)
    return town


def run(town, errand, level, *more, target=""):
    """Marta rolls the least that gives that level, or just misses for a failure."""
    his = (one for one in options(town.campaign, town.rules, town["Marta"]) if one.errand == errand)
    option = next(one for one in his if target in ("", one.target))
    face = {FAILURE: 3, SUCCESS: 4, RAISE: 8}.get(level, 0) - sum(
        m.value for m in option.trial.mods
    )
    town.errand("Marta", errand, target, 1 if level == BOTCH else face, 1, *more)
    return option.target


def rare_good(town):
    return next(key for key, one in town.rules.pack.gear.items() if one.rarity == 2)


class Scripted(Table):
    def __init__(self, faces):
        super().__init__(Generator(0))
        self.faces = list(faces)

    def face(self, throw, sides, label):
        if not self.faces:
            raise LookupError(sides)
        return self.faces.pop(0)


@pytest.mark.parametrize("modifier", [-2, 2])
@pytest.mark.parametrize(
    ("name", "trait"),
    [("Marta", "fighting"), ("Marta", "healing"), ("Osip", "healing"), ("Yefim", "riding")],
)
def test_the_odds_shown_are_those_of_every_way_that_the_dice_can_fall(name, trait, modifier):
    town, chances = Town(), dict.fromkeys(LEVELS, 0.0)
    folk, why = town.rules.townsfolk, say("streets.rarity")
    trial, ways = folk.trial(town[name], [trait], (Mod(modifier, why),)), [((), 1.0)]
    while ways:
        faces, chance = ways.pop()
        if sum(faces) >= 24:  # Of two dice, one has made a raise by now.
            chances[RAISE] += chance
            continue
        try:
            chances[folk.roll(town[name], trial, why, Scripted(faces))] += chance
        except LookupError as wanted:
            (sides,) = wanted.args
            ways += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    exact = chances[SUCCESS] + chances[RAISE], chances[RAISE], chances[BOTCH]
    assert (trial.success, trial.raised, trial.botched) == pytest.approx(exact)
    assert sorted(one.chance for one in trial.odds if one.chance) == pytest.approx(
        sorted(filter(None, chances.values()))
    )


def test_a_failure_changes_nothing_and_spends_his_errand(town):
    for errand in town.rules.pack.errands:
        own = town.twin()
        run(own, errand, FAILURE)
        assert own.told == ["town.roll", f"streets.in_vain.{errand}"]
        assert (own.band, own.campaign.fighters) == (town.band, town.campaign.fighters)
        assert own.refuses(RunErrand(own.ours, own["Marta"].id, "search")) == "streets.no.runner"


@pytest.mark.parametrize("errand", ["search", "drill"])
def test_a_botched_search_or_drill_leaves_him_sore(town, errand):
    run(town, errand, BOTCH)
    assert town["Marta"].sheet.sore == "sore"


def test_every_find_can_be_rolled_and_brings_something(town):
    finds = town.rules.pack.finds
    town.set_pack(finds=dict(list(finds.items())[:36]))
    for place, (key, find) in enumerate(finds.items()):
        own = town.twin()
        if place >= 36:
            own.set_pack(finds={key: find})
        own.say(described(*own.view, key))
        more = [
            *([8, 1] if find.needs else []),
            *[""] * bool(find.gives.coins_dice or find.gives.hireling),
        ]
        run(
            own,
            "search",
            SUCCESS,
            *((place // 6 + 1, place % 6 + 1) if place < 36 else (1,)),
            *more,
        )
        assert find.name.en.lower() in own.log[2].lower()
        assert (own.band, own.campaign.fighters) != (town.band, town.campaign.fighters), key


def test_a_raise_chooses_of_two_finds_and_a_lock_may_hold(town):
    town.set_pack(finds={key: town.rules.pack.finds[key] for key in ("pot_lid", "gun_cabinet")})
    for more, stash in (
        (["pot_lid"], ["buckler"]),
        (["gun_cabinet", 4, 1], ["musket"]),
        (["gun_cabinet", 3, 1], []),
    ):
        own = town.twin()
        run(own, "search", RAISE, 1, 2, *more)
        assert [item.kind for item in own.band.stash] == stash


@pytest.mark.parametrize(("level", "percent"), [(SUCCESS, 100), (RAISE, 75)])
def test_a_rare_good_that_is_sought_is_on_sale_until_the_next_battle(town, level, percent):
    kind = rare_good(town)
    town.set_band(town.ours, treasury=500)
    assert town.refuses(Buy(town.ours, kind)) == "streets.no.not_for_sale"
    run(town, "seek", level, target=kind)
    assert "-2" in town.log[0]
    town.give(Buy(town.ours, kind))
    assert town.band.treasury == 500 - town.rules.pack.gear[kind].price * percent // 100
    assert kind not in for_sale(town.campaign, town.rules, town.theirs)
    town.fight()
    assert kind not in for_sale(*town.view)


@pytest.mark.parametrize(("had", "left"), [(10, 5), (3, 0)])
def test_a_botched_seeker_is_robbed_of_what_there_is(town, had, left):
    town.set_band(town.ours, treasury=had)
    run(town, "seek", BOTCH, 5)
    assert town.band.treasury == left


@pytest.mark.parametrize(("level", "absent"), [(BOTCH, 3), (SUCCESS, 1), (RAISE, 0)])
def test_tending(town, level, absent):
    run(town, "tend", level)
    assert town["Yefim"].absent == absent


@pytest.mark.parametrize("level", [SUCCESS, RAISE])
def test_drilling_teaches_the_comrade_named_and_with_a_raise_another(town, level):
    before = {one.id: one.xp for one in town.campaign.fighters}
    run(town, "drill", level, target=str(town["Ilya"].id))
    gained = {f.name: f.xp - before[f.id] for f in town.campaign.fighters if f.xp != before[f.id]}
    assert (gained["Ilya"], len(gained), sum(gained.values())) == (1, level, level)
    for name in ("Yefim", "Gavril", "Varvara", "Osip"):
        order = RunErrand(town.ours, town["Osip"].id, "drill", str(town[name].id))
        assert town.refuses(order) in ("streets.no.such_target", "streets.no.target.drill")


@pytest.mark.parametrize(
    ("level", "shares"), [(BOTCH, [0, 0, 0]), (SUCCESS, [2, 1, 1]), (RAISE, [2, 2, 1])]
)
def test_leaning(town, level, shares):
    run(town, "lean", level)
    assert holders(town.campaign) == ({} if level == BOTCH else {"mill": town.ours})
    for share in shares:
        before = town.band.treasury
        town.give(CloseBooks(town.ours))
        assert town.band.treasury - before == share * town.rules.pack.districts["mill"].coins
        town.fight("drawn")


def test_a_district_that_rose_can_be_won_again_by_a_challenge_made_before(town):
    town.give(Report(town.theirs, town.sides(*town.bands), district="mill"))
    run(town, "lean", BOTCH)
    town.give(ConfirmBattle(town.ours, 2))
    assert holders(town.campaign) == {"mill": town.ours}


@pytest.mark.parametrize("level", [SUCCESS, RAISE])
def test_every_hireling_can_offer_himself_and_is_one_man(town, level):
    everyone = hirelings_left(town.campaign, town.rules.pack)
    town.set_band(town.ours, treasury=500)
    assert len(everyone) >= 12
    for place, key in enumerate(everyone):
        own = town.twin()
        assert own.refuses(Hire(own.ours, key, "Guest")) == "streets.no.not_for_hire"
        run(own, "recruit", level, place // 6 + 1, place % 6 + 1)
        own.give(Hire(own.ours, key, "Guest"))
        assert own.band.treasury == 500 - hire_price(own.rules.pack, key) // level
        assert key not in for_hire(*own.view)


def test_after_a_botched_recruiting_nobody_signs_on_until_the_next_battle(town):
    run(town, "recruit", BOTCH)
    assert town.refuses(Hire(town.ours, "halberdier", "Guest")) == "streets.shunned"
    town.fight()
    town.give(Hire(town.ours, "halberdier", "Guest"))


@pytest.mark.parametrize(
    ("level", "held", "gear"), [(BOTCH, ["Marta", "Gavril"], 2), (SUCCESS, [], 0), (RAISE, [], 2)]
)
def test_rescuing(town, level, held, gear):
    run(town, "rescue", level)
    assert [one.name for one in town.campaign.fighters if one.held_by == town.theirs] == held
    assert len(town["Gavril"].gear) == gear


@pytest.mark.parametrize(
    ("level", "answers", "deploys_first", "starts"),
    [(BOTCH, (), 1, 1), (SUCCESS, (), 2, 1), (RAISE, ("yes",), 2, 1), (RAISE, ("no",), 2, 2)],
)
def test_scouts_reach_a_battle_on_a_map(town, level, answers, deploys_first, starts):
    run(town, "scout", level)
    town.give(StartBattle(town.ours, town.theirs, "street_fight"), *answers)
    assert town.campaign.battle.turn == deploys_first

    def end_turn():
        battle = town.campaign.battle
        town.give(EndTurn(battle.side(battle.turn).warband))
        return town.campaign.battle.round, town.campaign.battle.turn

    end_turn()
    assert [end_turn() for _ in range(3)] == [(1, starts), (1, 3 - starts), (2, starts)]


def test_scouts_reach_a_battle_at_the_table(town):
    run(town, "scout", RAISE)
    town.give(StartAtTable(town.theirs, town.ours))
    assert "streets.deploys_last" in town.told
    assert town.campaign.battle.turn == 2


def test_two_plain_reports_do_not_choose_who_starts(town):
    town.set_band(town.theirs, favours=(Favour("scouted", "", 1),) * 2)
    town.give(StartBattle(town.ours, town.theirs, "street_fight"))
    assert town.campaign.battle.first == 0


def test_each_hero_who_stood_goes_once_and_so_does_one_extra():
    town = Town()
    town.give(Report(0, town.sides(*town.bands, Osip="fled")))
    assert town.refuses(RunErrand(town.ours, town["Marta"].id)) == "camp.aftermath_first"
    town.settle()
    assert town["Osip"] not in runners(*town.view)
    assert town.refuses(RunErrand(town.ours, town["Marta"].id, "fish")) == "camp.unknown"
    assert town.refuses(RunErrand(town.ours, town["Marta"].id, "tend")) == "streets.no.target.tend"
    town.errand("Yefim", "scout", "", 2)
    assert runners(*town.view) == [town["Marta"]]
    town.give(CloseBooks(town.ours))
    assert town.refuses(RunErrand(town.ours, town["Marta"].id)) == "streets.no.round_over"


def test_the_order_of_errands_buys_no_other_roll():
    town = Town()
    town.fight()
    rolls = []
    for names in (("Marta", "Osip"), ("Osip", "Marta")):
        own = town.twin()
        rolls.append({name: own.errand(name, "search").events[0] for name in names})
    assert rolls[0] == rolls[1]
