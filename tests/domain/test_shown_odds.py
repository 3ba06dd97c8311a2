"""What the engine does, many times over, against the odds that the player is shown beforehand."""

from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from data.scenes.play import play_scene
from domain.core.table import NO
from domain.orders.aftermath import RollInjury
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, Go
from domain.state.battle import Deed
from tests.support.scenes import anna, boris, fighter, reserves

TRIALS = 2000
STANDARD_ERRORS = 4


def declining(question):
    """The odds are shown before any benny is spent."""
    if question.kind == "die":
        return None
    return NO if NO in dict(question.choices) else question.default


def staged(fighters, **keys):
    scene = play_scene({"fighters": fighters, "orders": [], **keys})
    return scene.campaign, scene.rules, {one.name: one for one in scene.campaign.fighters}


def repeated(order, campaign, rules):
    for seed in range(TRIALS):
        yield play(order, replace(campaign, seed=seed), rules, policy=declining)


def assert_agree(odds, outcomes):
    seen = Counter(outcomes)
    shown = {outcome.id.replace(":", ".").rpartition(".")[2]: chance for outcome, chance in odds}
    assert len(seen) > 2
    for outcome in shown.keys() | seen.keys():
        chance = shown.get(outcome, 0.0)
        error = sqrt(chance * (1 - chance) / TRIALS)
        assert abs(seen[outcome] / TRIALS - chance) <= STANDARD_ERRORS * error, (outcome, seen)


def attacks(verb, fighters, **keys):
    """The preview's odds, and for each trial Boris afterwards with the ids of the events."""
    campaign, rules, named = staged(fighters, **keys)
    by, target = named["Anna"], named["Boris"]
    deed = Deed(verb, units=(target.id,))
    odds = rules.combat.preview(campaign.battle, campaign.battle.unit(by.id), deed).odds
    trials = repeated(Go(by.warband, by.id, (deed,)), campaign, rules)
    return odds, [(one.battle.unit(target.id), [e.say.id for e in one.events]) for one in trials]


def harm(unit, told):
    if "town.damage" not in told:
        return "miss"
    if not unit.is_standing:
        return "falls"
    return "wounded" if unit.wounds else "shaken" if unit.shaken else "no_effect"


@pytest.mark.parametrize(
    ("verb", "attacker", "target"),
    [
        ("attack", anna(), boris(tier="wild")),
        ("attack", anna(wounds=1), boris(gear=["dagger", "leather"])),
        ("shoot", anna(skills={"shooting": "d8"}, gear=["bow"]), boris("R9")),
    ],
)
def test_a_blow_in_town(verb, attacker, target):
    odds, trials = attacks(verb, [attacker, *reserves(), target])
    assert_agree(odds, (harm(*one) for one in trials))


def test_a_dying_roll():
    campaign, rules, named = staged([anna(), *reserves(), boris("K9", tier="wild", status="dying")])
    order, dying = EndTurn(named["Anna"].warband), named["Boris"].id
    question = play(order, campaign, rules, typed=True, policy=declining).question
    assert question.fighter == dying
    ends = (one.battle.unit(dying).status for one in repeated(order, campaign, rules))
    assert_agree(question.odds, ("revives" if end == "active" else end for end in ends))


def test_an_injury_roll_and_the_risk_of_death():
    campaign, rules, named = staged([anna(), boris(status="out")], stage="aftermath", winner=1)
    hurt = named["Boris"]
    after = campaign.warband(hurt.warband).aftermath
    case = (hurt, after.fate_of(hurt.id), after)
    odds = rules.careers.injury_chart(*case).odds
    ends = [one.campaign for one in repeated(RollInjury(hurt.warband, hurt.id), campaign, rules)]
    assert_agree(odds, (end.warband(hurt.warband).aftermath.fates[0].injury for end in ends))

    risk, died = rules.careers.death_chance(*case), sum(end.fighter(hurt.id).dead for end in ends)
    assert abs(died / TRIALS - risk) <= STANDARD_ERRORS * sqrt(risk * (1 - risk) / TRIALS)


def test_an_attack_in_doors():
    fighters = [fighter("Anna", "B2"), fighter("Boris", "C2", 2, hit_points=4), *reserves()]
    odds, trials = attacks("attack", fighters, rules="doors")
    assert_agree(
        odds,
        (
            "falls" if not unit.is_standing else "hit" if unit.hit_points < 4 else "miss"
            for unit, _ in trials
        ),
    )
