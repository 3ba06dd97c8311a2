from dataclasses import replace

import pytest

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from domain.core.say import Refusal
from domain.opponent import camp as camp_module
from domain.opponent.appraisal import Appraiser
from domain.opponent.camp import Camp
from domain.opponent.names import recruit_name
from domain.opponent.rival_orders import FoundRival, RivalCamp
from domain.opponent.rivals import arrears, unsettled
from domain.opponent.training import is_saver
from domain.orders.aftermath import ReportBattle
from domain.orders.computer import SetComputer
from domain.orders.engine import play
from domain.state.campaign import Campaign, Fate
from domain.state.fighter import Item


def rules_of(name):
    return make_rules(stock_pack(name), {})


@pytest.fixture(params=RULE_SETS)
def rules(request):
    return rules_of(request.param)


def founded(rules, count=1):
    campaign = Campaign(name="", rules=rules.pack.rules, seed=1)
    for _ in range(count):
        campaign = play(FoundRival(0, "simple", "en"), campaign, rules).campaign
    return campaign


def with_band(campaign, **changes):
    return campaign.with_warband(replace(campaign.warbands[0], **changes))


def buried(campaign, fighters):
    return with_band(
        campaign.with_fighters(replace(f, dead=True, gear=()) for f in fighters), leader=0
    )


def camped(campaign, rules):
    return play(RivalCamp(campaign.warbands[0].id, "en"), campaign, rules).campaign


def test_rivals_differ_in_faction_while_they_can_and_always_in_name(rules):
    count = len(rules.pack.factions)
    bands = founded(rules, count + 1).warbands
    assert len({band.faction for band in bands[:count]}) == count
    assert len({band.name for band in bands}) == count + 1


def test_it_rolls_its_injuries_and_takes_its_award(rules):
    campaign = founded(rules)
    fates = tuple(map(Fate, [one.id for one in campaign.fighters], rules.careers.endings))
    campaign = play(ReportBattle(1, "won", fates), campaign, rules).campaign
    assert unsettled(campaign, rules)
    campaign = camped(campaign, rules)
    assert [result.outcome for result in campaign.results] == ["won"]
    assert not unsettled(campaign, rules)


def test_it_replaces_a_dead_leader_under_a_new_name(rules):
    campaign = founded(rules)
    fallen = campaign.fighters[0]
    after = camped(
        with_band(buried(campaign, [fallen]), treasury=rules.pack.economy.treasury), rules
    )
    recruit = after.fighters[len(campaign.fighters)]
    assert recruit.profile == fallen.profile
    assert recruit.name != fallen.name
    assert not after.fighter(after.warbands[0].leader).dead


def test_with_no_coins_it_takes_volunteers(rules):
    campaign = founded(rules)
    after = camped(with_band(buried(campaign, campaign.fighters[1:]), treasury=0), rules)
    assert [one.profile for one in after.roster(1)[1:]] == [rules.pack.economy.volunteer] * 2


def test_wiped_out_it_starts_again(rules):
    campaign = founded(rules)
    after = camped(
        with_band(buried(campaign, campaign.fighters), treasury=0, wiped_out=True), rules
    )
    assert sorted(f.profile for f in after.roster(1)) == sorted(
        f.profile for f in campaign.fighters
    )


def test_with_coins_to_spare_it_buys_gear_that_helps_and_grows(rules):
    campaign = with_band(founded(rules), treasury=5000)
    after, judge = camped(campaign, rules), Appraiser(rules)
    gains = [judge.gain(one, after.fighter(one.id)) for one in campaign.fighters]
    assert min(gains) >= 0 < max(gains)
    assert len(after.roster(1)) == len(campaign.roster(1)) + 1


def test_it_hands_out_armour_from_the_stash(rules):
    campaign = founded(rules)
    bare = campaign.with_fighters(replace(one, gear=one.gear[:1]) for one in campaign.fighters)
    after = camped(with_band(bare, treasury=0, stash=(Item(999, "plate"),)), rules)
    assert any(item.id == 999 for one in after.roster(1) for item in one.gear)


def test_it_neither_hires_nor_fields_more_than_the_zones_hold(rules, monkeypatch):
    monkeypatch.setattr(camp_module, "room", lambda rules: 4)
    campaign = with_band(founded(rules), treasury=5000)
    after = camped(campaign, rules)
    assert len(after.roster(1)) == len(campaign.roster(1))
    assert len(after.fielded(1)) == 4


def trained(campaign, rules, points):
    def seasoned(one):
        while rules.careers.points(one) < points:
            one = replace(one, xp=one.xp + 1)
        return one

    camp = Camp(campaign.with_fighters(map(seasoned, campaign.fighters)), rules, 1, "en")
    camp.spend_points()
    return camp.campaign


def test_points_go_on_what_makes_a_fighter_better(rules):
    campaign = founded(rules)
    campaign = replace(campaign, fighters=campaign.fighters[:2])
    campaign = next(
        seeded
        for seeded in (replace(campaign, seed=seed) for seed in range(50))
        if not any(is_saver(seeded, one) for one in seeded.fighters)
    )
    after, judge = trained(campaign, rules, 1), Appraiser(rules)
    assert not any(map(rules.careers.points, after.fighters))
    assert max(map(judge.gain, campaign.fighters, after.fighters)) > 0


def test_some_save_up_for_a_promotion():
    rules = rules_of("town")
    campaign = founded(rules)
    saver = next(f for f in campaign.fighters if is_saver(campaign, f) and f.sheet.tier != "wild")
    campaign = replace(campaign, fighters=(saver,))
    assert rules.careers.points(trained(campaign, rules, 2).fighters[0]) == 2
    assert trained(campaign, rules, 3).fighters[0].sheet.tier != saver.sheet.tier


@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_do_not_run_out(language):
    rules = rules_of("town")
    campaign = founded(rules)
    for _ in range(80):
        name = recruit_name(campaign, rules.pack, 1, "", language)
        one = replace(campaign.fighters[0], name=name, dead=True)
        campaign = replace(campaign, fighters=(*campaign.fighters, one))
    assert len({one.name for one in campaign.fighters}) == len(campaign.fighters)
    assert name.isascii() == (language == "en")


def test_a_late_rival_owes_no_battles_from_before_its_time(rules):
    campaign = founded(rules, 2)
    report = ReportBattle(
        1, "won", (Fate(campaign.fighters[0].id, next(iter(rules.careers.endings))),)
    )
    campaign = camped(play(report, campaign, rules).campaign, rules)
    campaign = play(FoundRival(0, "best", "en"), with_band(campaign, computer=""), rules).campaign
    assert [arrears(campaign, band) for band in campaign.warbands[1:]] == [1, 0]


def test_a_persons_warband_is_left_alone(rules):
    campaign = play(SetComputer(1, ""), founded(rules), rules).campaign
    with pytest.raises(Refusal) as refused:
        camped(campaign, rules)
    assert refused.value.why.id == "rivals.not_a_rival"
