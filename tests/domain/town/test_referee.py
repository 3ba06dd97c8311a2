"""What follows from the referee's corrections to a fighter or a battle."""

import pytest

from domain.orders.corrections import CorrectFighter
from tests.support.probes import BLOW, SHOT
from tests.support.rolls import totals
from tests.support.skirmish import Skirmish
from tests.support.trials import SURE, ally, caster, foe, man

ROUND = ("end", "end")


def field(**keys):
    return Skirmish(ally(**keys), man("Olga", "B3"), man("Vera", "A9"), foe(), foe("C3", "Gleb"))


@pytest.mark.parametrize(
    ("name", "condition", "effects", "turns"),
    [
        ("Anna", "defending", {"parry": 2}, 1),
        ("Anna", "wild", {"parry": -2}, 1),
        ("Anna", "tricked", {"parry": -2}, 1),
        ("Anna", "fumbled", {"parry": -2}, 1),
        ("Boris", "fumbled", {"parry": -2}, 2),
        ("Anna", "exposed", {"shot_at": 2}, 1),
        ("Anna", "rattled", {"recover": -2}, 1),
        ("Anna", "aiming", {"shooting": 2}, 2),
        ("Anna", "hidden", {"shot_at": -2}, 3),
        ("Anna", "botched_aid", {"vigor": -2}, 3),
        ("Anna", "rage", {"fighting": 2, "melee_damage": 2, "toughness": 2, "parry": -2}, 3),
    ],
)
def test_a_condition_given_by_hand_is_the_one_in_the_rules(name, condition, effects, turns):
    """`turns` is how many of the next three rounds he begins with it."""
    fight = field(gear=["bow"]).correct(name, conditions=(condition,))
    (given,) = fight.unit(name).conditions
    assert effects.items() <= given.effects.items()
    held = [True] + [fight.do(*ROUND).unit(name).has(condition) for _ in range(2)]
    assert sum(held) == turns


@pytest.mark.parametrize(
    ("deed", "dice", "name", "condition"),
    [
        ("defend", [], "Anna", "defending"),
        ("attack Boris wild", [], "Anna", "wild"),
        ("attack Boris", [1], "Anna", "fumbled"),
        ("trick Boris", [5], "Boris", "tricked"),
    ],
)
def test_a_condition_from_play_can_be_kept_or_lifted(deed, dice, name, condition):
    fight = field().do(f"Anna: {deed}", dice=dice)
    parry = fight[name]["parry"]
    assert fight.correct(name, conditions=(condition, "hidden"))[name]["parry"] == parry != 5
    assert fight.correct(name, conditions=("hidden",))[name]["parry"] == 5


@pytest.mark.parametrize(
    ("keys", "values", "after"),
    [
        ({"tier": "wild"}, {"wounds": 2}, ("active", 2, "standing")),
        ({"tier": "wild", "wounds": 2}, {"wounds": 3}, ("dying", 3, "prone")),
        ({}, {"wounds": 1}, ("dying", 1, "prone")),
        ({"wounds": 1}, {"wounds": 1, "shaken": "yes"}, ("active", 1, "standing")),
        ({"tier": "wild"}, {"status": "stabilized"}, ("stabilized", 3, "prone")),
        (
            {"tier": "wild", "status": "dying", "wounds": 3},
            {"status": "active"},
            ("active", 2, "prone"),
        ),
    ],
    ids=str,
)
def test_wounds_and_status_agree(keys, values, after):
    anna = field(**keys).correct("Anna", **values)["Anna"]
    assert (anna["status"], anna["wounds"], anna["posture"]) == after


def test_a_fall_ends_conditions_but_botched_aid_stays_with_the_downed():
    fight = field().correct("Anna", conditions=("botched_aid",)).correct("Anna", status="dying")
    assert (fight.unit("Anna").conditions, fight.unit("Anna").dazed) == ((), False)
    fight.correct("Anna", conditions=("botched_aid", "hidden"))
    assert [one.id for one in fight.unit("Anna").conditions] == ["botched_aid"]


def test_one_brought_back_to_the_map_needs_a_cell():
    fight = field().correct("Anna", status="out")
    assert fight["Anna"]["at"] is None
    assert fight.refuses(fight.correction("Anna", status="active")) == "cell"
    assert fight.correct("Anna", status="active", at="H8")["Anna"]["at"] == "H8"


def test_the_downed_may_lie_under_another_but_not_in_a_building():
    fight = Skirmish(ally("A1", status="dying"), man("Olga", "B1"), foe("E1"), map=["..#.."])
    assert fight.correct("Anna", at="B1")["Anna"]["at"] == "B1"
    assert fight.refuses(fight.correction("Anna", at="C1")) == "room"


def test_the_dead_stay_out():
    fight = field()
    fight.do(CorrectFighter(1, {"dead": "yes"}, "Misread die", fight.unit("Olga").id))
    assert fight["Olga"]["status"] == "out"
    assert fight.refuses(fight.correction("Olga", status="active", at="H8")) == "dead"


def test_an_action_given_back_frees_the_weapon_but_not_the_run():
    fight = field(gear=["axe", "club"]).do("Anna: two weapons", BLOW).correct("Anna", actions=0)
    assert totals(fight.do(BLOW, "Anna: taunt Boris")) == [2 - 2 + 1, 2 - 2]  # Olga gangs up.
    fight = field().do("Vera: run A8").correct("Vera", actions=0)
    assert fight.refuses("Vera: run A7") == "once_a_turn"
    assert (
        "moves"
        in field().do("Vera: taunt Boris").correct("Vera", actions=0).do("Vera: run A8").told
    )


def test_another_correction_gives_nothing_back():
    fight = field().do("Anna: two", BLOW).correct("Anna", kills=1, ran=2)
    assert (fight.refuses(BLOW), fight.refuses("Anna: run A2")) == ("weapon_used", "once_a_turn")
    assert "moves" in fight.correct("Anna", ran=0).do("Anna: run B1").told


def test_steps_taken_can_be_set_and_given_back():
    fight = field().correct("Vera", steps=4)
    assert (fight.refuses("Vera: move D9"), fight.refuses("Vera: full defence")) == (
        "too_far",
        "has_moved",
    )
    assert (
        fight.do("Vera: move C9")
        .correct("Vera", steps=0)
        .do("Vera: full defence", dice=[5])["Vera"]["parry"]
        == 7
    )


def test_a_guard_stays_until_it_is_set_to_nothing():
    fight = field().correct("Anna", guard=9)
    assert fight.correct("Anna", kills=1)["Anna"]["parry"] == 9
    assert fight.correct("Anna", guard=0)["Anna"]["parry"] == 5


def test_a_gun_can_be_marked_unloaded():
    fight = field(gear=["pistol"]).correct("Anna", unready=("pistol",)).correct("Anna", kills=1)
    assert fight.refuses(SHOT) == "unready"
    assert "roll" in fight.correct("Anna", unready=()).do(SHOT).told


def test_the_weapon_in_hand_stays_unless_he_no_longer_has_it():
    fight = field(gear=["axe", "rapier"]).correct("Anna", weapon="rapier")
    assert fight["Anna"]["parry"] == 6
    assert fight.correct("Anna", weapon="").unit("Anna").weapon == ""
    fight = field(gear=[])
    fight.do(
        CorrectFighter(1, {"sheet.abilities": ("beast",)}, "Misread die", fight.unit("Anna").id)
    )
    assert fight.unit("Anna").weapon == ""


def holding():
    fight = field()
    return fight.correct("Boris", held_by=fight.ids("Anna")[0])


def test_a_hold_given_by_hand_lasts_and_replaces_the_holds_of_both():
    fight = holding().correct("Boris", kills=1)
    assert fight.unit("Boris").held_by == fight.unit("Anna").id
    fight.correct("Gleb", held_by=fight.ids("Anna")[0])
    assert (fight.unit("Boris").held_by, fight.unit("Gleb").held_by) == (0, fight.unit("Anna").id)
    fight.correct("Anna", held_by=fight.ids("Boris")[0])
    assert fight.unit("Gleb").held_by == 0
    assert fight.correct("Anna", held_by="").unit("Anna").held_by == 0


@pytest.mark.parametrize(
    ("name", "to", "holds"),
    [("Anna", "B1", True), ("Anna", "A2", False), ("Boris", "C1", True), ("Boris", "D2", False)],
)
def test_a_hold_ends_when_the_two_are_put_apart(name, to, holds):
    assert bool(holding().correct(name, at=to).unit("Boris").held_by) == holds


def mages():
    return Skirmish(caster(), ally(), man("Olga", "H2"), foe("C3"), caster("M2", "Zara", 2))


def keep(fight, power, *names):
    fight.correct("Mira", **{power: fight.ids(*names)})
    return [fight[name]["armor"] for name in ("Mira", "Anna", "Olga", "Boris")]


def test_a_spell_is_put_on_and_taken_off_its_targets_one_by_one():
    fight = mages().do("Mira: cast armor +power at Anna", dice=SURE)
    assert keep(fight, "spells/armor", "Anna", "Olga", "Boris") == [0, 4, 2, 2]
    assert keep(fight, "spells/armor", "Anna", "Olga") == [0, 4, 2, 0]
    assert fight["Mira"]["maintaining"] == ["armor", "armor"]
    assert keep(fight, "spells/armor") == [0, 0, 0, 0]


def test_a_prayer_put_in_force_is_an_aura_and_leaves_other_powers_alone():
    fight = mages().do("Mira: cast speed at Anna", dice=SURE)
    assert keep(fight, "prayers/righteous_ward", "Mira") == [1, 1, 0, 1]
    keep(fight, "prayers/strength_of_spirit", "Mira")
    assert [
        (one.power, one.targets, one.aura, one.allies_only) for one in fight.battle.kept[1:]
    ] == [
        ("righteous_ward", (), 6, False),
        ("strength_of_spirit", (), 6, True),
    ]
    assert keep(fight, "prayers/righteous_ward") == [0, 0, 0, 0]
    assert fight["Mira"]["maintaining"] == ["speed", "strength_of_spirit"]


def test_only_the_lasting_powers_that_he_knows_can_be_corrected():
    known = ["bolt", "armor", "warriors_gift", "wall"]
    fight = Skirmish(ally(spells=known), caster("E2", "Zara", 2)).do("end")
    fight.do("Zara: cast speed at Zara", dice=SURE)
    fields = fight.rules.combat.unit_form(fight.battle, fight.unit("Anna"))
    assert {one.id for one in fields if "/" in one.id} == {f"spells/{key}" for key in known[1:]}


def test_one_marked_shaken_loses_his_spells():
    fight = mages().do("Mira: cast armor at Anna", dice=SURE).correct("Mira", shaken="yes")
    assert fight["Anna"]["armor"] == 0


def test_each_pool_of_bennies_is_corrected_by_itself():
    fight = Skirmish(ally(), foe(), bennies=[1, 2])
    assert fight.correct(None, bennies_1=5).battle.bennies == (5, 2)
    assert fight.correct(None, bennies_2=0).battle.bennies == (5, 0)


def test_a_go_can_be_taken_away_or_given_back():
    fight = field().do("Anna: taunt Boris")
    fight.correct(None, acted=fight.ids("Anna", "Olga"))
    assert fight.refuses("Olga: drop") == "go_over"
    assert fight.do("Anna: drop").correct(None, bennies_1=1).refuses(BLOW) == "undeclared"
    fight.correct(None, acted=())
    assert totals(fight.do("Olga: attack Boris", BLOW)) == [3, 1]


def test_giving_back_one_go_leaves_the_others_as_they_were():
    fight = field().do("Olga: drop", "Vera: move A8", "Anna: taunt Boris")
    fight.correct(None, acted=fight.ids("Vera", "Anna")).do("Olga: stand")
    assert [fight.refuses(f"{name}: drop") for name in ("Vera", "Anna")] == ["go_over"] * 2
    fight.correct(None, acted=fight.ids("Vera", "Anna"))
    assert fight.do("Olga: move A3")["Olga"]["at"] == "A3"
