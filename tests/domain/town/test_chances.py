"""The chances shown before a roll, worked out by hand, and when a benny is offered."""

import icepool
import pytest

from tests.support.probes import BLOW
from tests.support.rolls import damage
from tests.support.skirmish import Skirmish, chances
from tests.support.trials import ally, caster, foe, man

WILD = {"tier": "wild"}
HURT = {"tier": "wild", "wounds": 2}


def lane(*fighters, **keys):
    return Skirmish(*fighters, foe("H1"), map=[".%......", "#.######"], **keys)


@pytest.mark.parametrize(
    ("keys", "deed", "odds"),
    [
        ({}, "hide", {"critical": 1 / 6, "failure": 2 / 6, "success": 3 / 6}),
        ({}, "climb B1", {"critical": 1 / 6, "failure": 2 / 6, "success": 3 / 6}),
        (WILD, "hide", {"critical": 1 / 36, "failure": 8 / 36, "success": 27 / 36}),
        (
            {},
            "full defence",
            {"critical": 6 / 36, "failure": 12 / 36, "success": 13 / 36, "raise": 5 / 36},
        ),
        (
            {"spells": ["armor"], "skills": {"magic": "d8"}},
            "cast armor at Anna",
            {"critical": 1 / 8, "failure": 2 / 8, "success": 5 / 8},
        ),
        (
            {"spells": ["speed"], "skills": {"magic": "d8"}},
            "cast speed at Anna",
            {"critical": 1 / 8, "failure": 2 / 8, "success": 4 / 8, "raise": 1 / 8},
        ),
    ],
    ids=str,
)
def test_a_trait_roll_shows_its_chances_in_the_preview_and_with_the_die(keys, deed, odds):
    fight = lane(ally("A1", **keys))
    assert odds == chances(fight.preview(f"Anna: {deed}").odds)
    assert odds == chances(fight.do(f"Anna: {deed}").question("die").odds)


@pytest.mark.parametrize(
    ("patient", "odds"),
    [
        ({"wounds": 1}, {"critical": 1 / 6, "failure": 3 / 6, "success": 2 / 6}),
        ({"wounds": 2}, {"critical": 1 / 6, "failure": 4 / 6, "success": 1 / 12, "raise": 1 / 12}),
        ({"wounds": 3, "status": "dying"}, {"critical": 1 / 6, "failure": 2 / 6, "success": 3 / 6}),
    ],
)
def test_a_raise_in_healing_matters_only_with_two_wounds(patient, odds):
    fight = Skirmish(ally(), man("Olga", "B3", **WILD, **patient), foe("M2"))
    assert odds == chances(fight.preview("Anna: heal Olga").odds)


def test_spotting_shows_its_chances():
    fight = Skirmish(ally(), foe("E2")).correct("Boris", conditions=("hidden",))
    odds = {"critical": 1 / 6, "failure": 2 / 6, "success": 3 / 6}
    assert odds == chances(fight.preview("Anna: spot Boris").odds)


@pytest.mark.parametrize("anna", [{}, WILD | {"wounds": 1}])
def test_an_opposed_roll_against_icepool(anna):
    d6 = icepool.d6.explode(depth=12)
    mine = icepool.highest(d6, d6) - 1 if anna else d6
    theirs = (d6 + 2).map({3: -99})  # A natural 1 fails whatever the bonus.
    level = icepool.map(
        lambda a, b: (a >= 4 and a > b) + (a >= (8 if b < 0 else max(4, b + 4))), mine, theirs
    )
    critical = 1 / 36 if anna else 1 / 6
    failure, success, raised = (float(level.probability(n)) for n in range(3))
    odds = {
        "critical": critical,
        "failure": failure - critical,
        "success": success,
        "raise": raised,
    }
    fight = Skirmish(ally(**anna), foe(edges=["strong_willed"]))
    assert odds == chances(fight.preview("Anna: taunt Boris").odds)


# A bare-handed blow is one acing d6, which reaches 5 in 2/6, 9 in 4/36, 13 in 1/36, 17 in 2/216.
@pytest.mark.parametrize(
    ("boris", "odds"),
    [
        ({}, {"no_effect": 4 / 6, "shaken": 8 / 36, "falls": 4 / 36}),
        ({"shaken": True}, {"no_effect": 4 / 6, "falls": 2 / 6}),
        (
            {"tier": "semi_wild"},
            {"no_effect": 4 / 6, "shaken": 8 / 36, "wounded": 3 / 36, "falls": 1 / 36},
        ),
        (WILD, {"no_effect": 4 / 6, "shaken": 8 / 36, "wounded": 22 / 216, "falls": 2 / 216}),
        (WILD | {"status": "stabilized"}, {"no_effect": 4 / 6, "out": 2 / 6}),
    ],
    ids=str,
)
def test_a_damage_die_shows_what_it_may_do_to_this_target(boris, odds):
    fight = Skirmish(ally(gear=["bow"]), foe(**boris), foe("M2", "Gleb"))
    fight.do(BLOW, dice=[3 if "status" in boris else 5])
    assert odds == chances([one for one in fight.questions if one.kind == "die"][-1].odds)


def test_an_attack_on_the_shaken_shows_that_any_harm_fells_an_extra():
    # He hits in 2/6, with a raise in 4/36. One d6 reaches 5 in 2/6, and two in 30/36.
    falls = 8 / 36 * 2 / 6 + 4 / 36 * 30 / 36
    odds = {"miss": 4 / 6, "no_effect": 2 / 6 - falls, "falls": falls}
    assert odds == chances(Skirmish(ally(gear=["bow"]), foe(shaken=True)).preview(BLOW).odds)


def test_an_attack_on_the_downed_cannot_miss():
    # His Parry is 1, so either die at 5 or more is a raise: 20/36.
    out = 16 / 36 * 2 / 6 + 20 / 36 * 30 / 36
    fight = Skirmish(ally(gear=["bow"], **WILD), foe(status="stabilized"), foe("M2", "Gleb"))
    assert {"no_effect": 1 - out, "out": out} == chances(fight.preview(BLOW).odds)


@pytest.mark.parametrize(
    ("boris", "odds"),
    [
        ({}, {"out": 1 / 6, "dying": 2 / 6, "stabilized": 13 / 36, "revives": 5 / 36}),
        (WILD, {"out": 1 / 36, "dying": 8 / 36, "stabilized": 637 / 1296, "revives": 335 / 1296}),
    ],
)
def test_the_dying_roll(boris, odds):
    others = foe("M2", "Gleb"), foe("M3", "Dana"), foe(status="dying", **boris)
    fight = Skirmish(ally(), *others, options={"dying_wound_penalty": False}).do("end")
    assert odds == chances(fight.question("die").odds)


@pytest.mark.parametrize(
    ("tier", "faces", "odds", "dire"),
    [
        ("extra", [5, 4], {"falls": 1 / 2, "unhurt": 1 / 2}, True),
        ("extra", [6, 2, 5], {"falls": 31 / 36, "unhurt": 5 / 36}, True),
        ("semi_wild", [5, 4], {"wounded": 1 / 4, "unhurt": 3 / 4}, False),
        (
            "semi_wild",
            [6, 2, 5],
            {"falls": 1 / 4, "wounded": 637 / 1296, "unhurt": 335 / 1296},
            True,
        ),
    ],
)
def test_the_offer_to_soak(tier, faces, odds, dire):
    fight = Skirmish(ally(gear=["axe"]), foe(tier=tier), foe("M2", "Gleb"), bennies=[0, 2])
    offer = fight.do(BLOW, dice=[5, *faces]).question("soak")
    assert (odds, dire, 2) == (chances(offer.odds), offer.dire, offer.pool)
    assert offer.worth > 0


def test_a_soak_is_paid_from_his_own_sides_pool():
    fight = Skirmish(ally(), foe(gear=["axe"]), bennies=[1, 1]).do("end")
    fight.do("Boris: attack Anna", dice=[5, 5, 4, 4], soak="yes")
    assert (fight.battle.bennies, fight["Anna"]["wounds"]) == ((0, 1), 0)


@pytest.mark.parametrize(
    ("keys", "deed", "faces", "offered"),
    [
        ({}, "hide", [3], True),
        ({}, "hide", [4], False),
        ({}, "full defence", [6, 2], True),
        (HURT, "heal Anna", [6, 2, 2], True),
        (HURT, "heal Anna", [6, 6, 2, 2], False),
        (WILD | {"wounds": 1}, "heal Anna", [6, 1, 2], False),
    ],
    ids=str,
)
def test_a_reroll_is_offered_while_a_better_roll_would_gain_something(keys, deed, faces, offered):
    fight = lane(ally("A1", **keys), bennies=[1, 0]).do(f"Anna: {deed}", dice=faces)
    assert fight.asked == ["reroll"] * offered


@pytest.mark.parametrize(("face", "dire"), [(4, True), (5, False)])
def test_the_offer_to_reroll_an_attack(face, dire):
    fight = Skirmish(ally(), foe(), bennies=[2, 0])
    before = fight.preview(BLOW).odds
    offer = fight.do(BLOW, dice=[face]).question("reroll")
    assert (offer.dire, offer.pool, offer.odds, offer.worth > 0) == (dire, 2, before, dire)


@pytest.mark.parametrize(("option", "offered"), [("raise_to_act", 1), ("success_to_act", 0)])
def test_a_plain_recovery_is_worth_rerolling_only_if_it_takes_a_raise_to_act(option, offered):
    fight = Skirmish(ally(), foe(shaken=True), bennies=[0, 1], options={"shaken": option})
    assert fight.do("end", dice=[4]).asked == ["reroll"] * offered


def test_a_stabilizing_dying_roll_may_be_rerolled_for_a_raise():
    others = foe("M2", "Gleb"), foe("M3", "Dana"), foe(status="dying")
    assert Skirmish(ally(), *others, bennies=[0, 1]).do("end", dice=[4]).asked == ["reroll"]


def test_steadfast_faith_rerolls_spirit_alone_and_draws_on_no_pool():
    fight = Skirmish(caster(), ally(shaken=True), foe("M2")).do(
        "Mira: pray steadfast_faith", dice=[5]
    )
    offer = fight.do("end", "end", dice=[2, 6, 3], reroll="yes").question("reroll")
    assert (offer.pool, offer.text.id, fight["Anna"]["shaken"]) == (
        None,
        "town.ask.free_reroll",
        False,
    )
    assert fight.do("Anna: full defence").asked == []


def merciless(faces, **answers):
    anna = ally(gear=["axe"], edges=["no_mercy"])
    fight = Skirmish(anna, foe(), foe("M2", "Gleb"), bennies=[2, 0])
    return fight.do(BLOW, dice=[6, 3, *faces], **answers)


@pytest.mark.parametrize(
    ("faces", "dire"), [([1, 1, 2], [True]), ([1, 2, 2], [False]), ([3, 3, 3], [])]
)
def test_no_mercy_offers_a_reroll_of_damage_that_does_not_fell(faces, dire):
    fight = merciless(faces)
    assert [(one.dire, one.pool) for one in fight.questions if one.id == "reroll"] == [
        (d, 2) for d in dire
    ]
    assert (len(damage(fight)), fight.battle.bennies) == (1, (2, 0))


def test_rerolled_damage_costs_a_benny_and_stands_even_if_worse():
    fight = merciless([2, 2, 2, 1, 1, 1], reroll="yes")
    assert (damage(fight), fight.battle.bennies) == ([(6, 5), (3, 5)], (1, 0))
    assert (fight["Boris"]["status"], fight["Boris"]["shaken"]) == ("active", False)
    assert fight.question("reroll").odds == fight.questions[-1].odds


def test_no_mercy_needs_a_benny():
    fight = Skirmish(ally(edges=["no_mercy"]), foe(), bennies=[0, 1])
    assert fight.do(BLOW, dice=[5]).asked == []


def test_a_benny_frees_one_who_recovered_without_a_raise_only_while_he_may_still_act():
    def dazed():
        return Skirmish(ally(), foe(shaken=True), foe("M2", "Gleb"), bennies=[0, 1]).do(
            "end", dice=[4]
        )

    assert "roll" in dazed().do("Boris: rally", "Boris: attack Anna").told
    assert dazed().refuses("Gleb: rally") == "not_shaken"
    assert dazed().do("end").refuses("Boris: rally") == "not_shaken"
    assert dazed().do("Boris: drop", "Gleb: drop").refuses("Boris: rally") == "not_shaken"


def test_a_morale_test_is_put_to_the_fighters_own_player_with_its_chances():
    fight = Skirmish(ally(), {"name": "Boris", "at": "M9", "side": 2}).do("end", dice=[4])
    question = fight.question("morale")
    assert (question.kind, question.warband, question.fighter) == (
        "choice",
        2,
        fight.unit("Boris").id,
    )
    assert chances(question.odds) == {"critical": 1 / 6, "failure": 2 / 6, "success": 3 / 6}


def test_without_the_leader_the_steadiest_is_proposed_for_the_rout_test():
    lost = [foe(None, name, status="out") for name in ("Gleb", "Egor", "Ivan")]
    left = [
        foe(f"M{n}", f"Man{n}", attributes={"spirit": die})
        for n, die in ((1, "d6"), (2, "d12"), (3, "d4"))
    ]
    fight = Skirmish(ally(), *lost, *left).do("end", dice=[9])
    assert (fight.question("rout_tester").default,) == fight.ids("Man2")
