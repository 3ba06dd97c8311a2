"""What holds in any campaign, checked on seeded random play."""

import re
from copy import deepcopy
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.orders.engine import play
from domain.orders.roster import WriteIn
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from tests.support.random_play import RandomPlayer, one_question_at_a_time

# One order may hold several changes, each with its own event.
CHANGES = {
    "town.falls": ({"active"}, "dying"),
    "town.felled": ({"active"}, "dying"),
    "town.flees": ({"active"}, "fled"),
    "town.stabilized": ({"dying"}, "stabilized"),
    "town.revived": ({"dying", "stabilized"}, "active"),
    "town.is_out": ({"dying", "stabilized"}, "out"),
}
REROLLS = ("town.reroll", "town.free_reroll", "town.forced_reroll")
PAID = ("town.reroll", "town.soaks", "town.benny_ends_shaken")


class Run(NamedTuple):
    player: RandomPlayer
    steps: list
    copies: list  # Of the campaign before each step, taken before it was played.

    @property
    def fighting(self):
        return [step for step in self.steps if step.before.live_battle]


def founded(rules, random):
    pack, campaign = rules.pack, Campaign(name="Test", rules="town", seed=random.randrange(999))
    for name in ("Ours", "Theirs"):
        campaign = play(FoundWarband(0, name), campaign, rules).campaign
        for number, tier in enumerate(("wild", "semi_wild", "extra", "extra")):
            values = {skill: random.choice(["d6", "d8", "d10"]) for skill in pack.skills}
            values |= {"tier": tier, "xp": random.randrange(12)}
            values["edges"] = random.sample(
                [edge for edge in pack.edges if edge not in ("mage", "priest")], 2
            )
            if number == 1:
                values["edges"] += ["mage", "priest"]
                values["spells"] = random.sample(list(pack.spells), min(3, len(pack.spells)))
                values["prayers"] = random.sample(list(pack.prayers), min(1, len(pack.prayers)))
            gear = tuple(random.sample(list(pack.gear), 2))
            order = WriteIn(campaign.warbands[-1].id, f"{name} {number}", values, gear)
            campaign = play(order, campaign, rules).campaign
    return campaign


def played_run(seed):
    random, pack = Random(seed), stock_pack("town")
    options = {key: random.choice(option.values) for key, option in pack.options.items()}
    player = RandomPlayer(make_rules(pack, options), seed)
    campaign = founded(player.rules, random)
    steps, copies = [], [deepcopy(campaign)]
    for step in player.steps(campaign):
        steps.append(step)
        copies.append(deepcopy(step.played.campaign))
    return Run(player, steps, copies)


@pytest.fixture(scope="module", params=range(3))
def run(request):
    return played_run(request.param)


def told(step):
    return [event.say.id for event in step.played.events]


def test_random_play_comes_to_blows_and_back_to_camp(run):
    assert "town.damage" in {message for step in run.steps for message in told(step)}
    assert len(run.steps[-1].played.campaign.results) == 2


def test_the_pool_falls_by_what_is_spent_and_never_below_zero(run):
    for step in run.fighting:
        before, after = step.before.battle, step.played.battle
        for side, had, has in zip(before.sides, before.bennies, after.bennies, strict=True):
            spent = [
                e for e in step.played.events if e.say.id in PAID and e.warband == side.warband
            ]
            assert 0 <= has == had - len(spent)


def test_no_roll_is_rerolled_twice(run):
    for step in run.steps:
        rolls = [one for one in told(step) if one in (*REROLLS, "town.roll", "town.damage")]
        places = [place for place, one in enumerate(rolls) if one in REROLLS]
        # Between two rerolls come the second throw of one roll and the first throw of another.
        assert all(later - earlier > 2 for earlier, later in pairwise(places))


def test_statuses_change_only_as_the_rules_allow(run):
    for step in run.fighting:
        status = {unit.id: unit.status for unit in step.before.battle.units}
        for event in step.played.events:
            if event.say.id in CHANGES:
                allowed, new = CHANGES[event.say.id]
                assert status[event.fighters[0]] in allowed
                status[event.fighters[0]] = new
        assert status == {unit.id: unit.status for unit in step.played.battle.units}


def test_no_two_standing_fighters_share_a_cell(run):
    for step in run.fighting:
        cells = [unit.at for unit in step.played.battle.units if unit.is_standing]
        assert len(set(cells)) == len(cells)


def test_points_spent_never_exceed_points_earned(run):
    fighters = [one for step in run.steps for one in step.played.campaign.fighters]
    assert any(one.sheet.spent for one in fighters)
    assert all(one.sheet.spent <= one.xp // 5 for one in fighters)


def test_an_order_never_changes_the_campaign_that_it_was_given(run):
    for step, copy in zip(run.steps, run.copies, strict=False):
        assert step.before == copy


def test_straight_through_equals_a_question_at_a_time(run):
    campaign = run.copies[0]
    for step in run.steps:
        again = one_question_at_a_time(step, campaign, run.player.rules)
        assert again == step.played
        campaign = again.campaign


def test_every_event_question_and_refusal_has_english_words(run):
    voice = Voice("en", run.player.rules.pack.name_of)
    said = list(run.player.seen)
    for step in run.steps:
        said += [event.say for event in step.played.events]
        for question, _ in step.asked:
            said += [question.text, *(label for _, label in question.choices)]
            said += [chance.outcome for chance in question.odds]
    for text in {voice.value(one) for one in said}:
        assert not re.search(r"(^|\W)\?", text), "an argument is missing"
