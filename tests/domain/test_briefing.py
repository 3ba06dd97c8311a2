import pytest

from domain.combat.instructions import in_force, instructed
from domain.core.say import say
from domain.core.table import Question
from domain.orders.briefing import Brief
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.post import Instruct, RollInjuries, TakeAwards
from domain.state.battle import Instruction
from saves.campaigns.sample import create_sample
from tests.support.doors_scenes import anna, boris, reserve
from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish
from tests.support.trials import ally, foe, man


def briefed(*fighters, **keys):
    return Skirmish(*fighters, **keys).do(Brief(1), Brief(2))


def duel(**keys):
    """Each side has a hero far away, for his bennies."""
    heroes = man("Clara", "A20", tier="wild"), man("Gleb", "Z20", 2, tier="wild")
    return ally(**keys), foe(), *heroes


def test_a_success_is_offered_a_reroll_only_without_a_briefing():
    blow, dice = "Anna: attack Boris", [5, 1, 1]
    assert Skirmish(*duel()).do(blow, dice=dice).asked == ["reroll"]
    assert briefed(*duel()).do(blow, dice=dice).asked == []


def test_a_fair_soak_is_asked_with_its_chance_and_a_hopeless_one_is_not():
    fair = briefed(*duel()).do("Anna: attack Boris", dice=[5, 6, 3, 1])
    assert fair.question("soak").gain == (say("intents.gain.stands"), 0, pytest.approx(0.5))
    hopeless = briefed(*duel()).do("Anna: attack Boris", dice=[5, 6, 6, 6, 3, 1])
    assert (hopeless.asked, hopeless["Boris"]["status"]) == ([], "dying")


def test_a_reroll_says_what_it_would_buy():
    missed = Skirmish(*duel()).do("Anna: attack Boris", dice=[2])
    assert missed.question("reroll").gain == (say("town.result.hit"), 0, pytest.approx(1 / 3))


@pytest.mark.parametrize(
    ("when", "asked", "on_purpose"),
    [("worth", [], False), ("ask", ["morale"], False), ("never", [], True)],
)
def test_a_morale_test_is_rolled_unless_he_is_told_otherwise(when, asked, on_purpose):
    alone = fighter("Anna", "B2"), foe("C2"), foe("C3", "Gleb"), foe("C1", "Hugo")
    skirmish = briefed(*alone).do(Instruct(1, (Instruction("morale", when),)), "end", "end")
    assert ("fails_on_purpose" in skirmish.told) == on_purpose
    assert [one for one in skirmish.asked if one == "morale"] == asked


@pytest.mark.parametrize(
    ("worth", "dire", "pool", "keep", "answer"),
    [
        (0.5, True, 2, 0, None),
        (0.5, True, 2, 2, "no"),
        (0.1, True, 2, 0, "no"),
        (0.5, False, 2, 0, "no"),
        (0.1, True, None, 0, "yes"),
    ],
)
def test_a_benny_is_asked_for_only_where_it_buys_much(worth, dire, pool, keep, answer):
    skirmish = Skirmish(*duel()).do(Instruct(1, (Instruction("reroll", "worth", keep),)))
    text = say("core.yes")
    question = Question(
        "reroll", "choice", text, 1, default="no", worth=worth, dire=dire, pool=pool
    )
    assert instructed(skirmish.battle, question) == answer


def test_a_shield_is_asked_for_only_when_he_is_likely_to_fall():
    def struck(hit_points):
        shielded = boris(gear=["sword", "shield"], hit_points=hit_points)
        skirmish = briefed(anna(), shielded, reserve(), rules="doors", dice=[6, 1])
        return skirmish.do("Anna: attack Boris", dice=[20, 1])

    assert struck(20).asked == []
    assert struck(2).question("shield").gain[1:] == (pytest.approx(1 / 6), 1)


def test_instructions_are_kept_for_the_next_battle_of_one_who_is_briefed(tmp_path):
    with create_sample(tmp_path / "s.warband", "en", opponent="") as session:
        campaign, rules = session.campaign, session.rules
    one, two = (band.id for band in campaign.warbands[:2])
    hero, start = campaign.warband(one).leader, StartBattle(one, two, "street_fight")
    always, never = Instruction("soak", "always", 1), Instruction("reroll", "never")

    def after(*orders):
        state = campaign
        for order in orders:
            state = play(order, state, rules, unattended=True).campaign
        return state

    told = Instruct(one, (always,)), Instruct(one, (never,), hero)
    fought = EndTurn(one), EndTurn(two), Retreat(one), RollInjuries(0), TakeAwards(0)
    campaign = after(start, *told, *fought, start)
    assert in_force(campaign.battle, one, hero, "soak") is None
    battle = after(Brief(one)).battle
    assert [in_force(battle, one, hero, offer) for offer in ("soak", "reroll")] == [always, never]
    assert in_force(battle, one, 0, "reroll").when == "worth"
    assert in_force(battle, two, 0, "reroll") is None
