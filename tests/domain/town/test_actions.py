"""T2: what a go allows, and why a deed is refused."""

import pytest

from tests.support.probes import BLOW, SHOT
from tests.support.rolls import totals
from tests.support.skirmish import Skirmish
from tests.support.trials import ally, foe, man, refusal, trial

DOWN = {"status": "stabilized", "wounds": 1}
TWO_BLADES = {"gear": ["axe", "club"]}
QUICK = {"edges": ["quick_draw"]}


def street(**keys):
    """Anna has Boris, the downed Dana and Olga beside her. Gleb is far off, and Egor is Out."""
    others = [man("Olga", "B3"), man("Vera", "A1", **DOWN), foe(), foe("C3", "Dana", **DOWN)]
    far = [foe("D2", "Ivan"), foe("M2", "Gleb"), foe(None, "Egor", status="out")]
    return [ally(**keys), *others, *far]


@pytest.mark.parametrize(
    ("keys", "deeds", "why"),
    [
        ({}, ["attack Olga"], "ally"),
        ({}, ["attack Egor"], "gone"),
        ({}, ["trick Dana"], "target_down"),
        ({}, ["taunt Dana"], "target_down"),
        ({}, ["grapple Dana"], "target_down"),
        ({}, ["grapple Ivan"], "out_of_reach"),
        ({"gear": [], "abilities": ["beast"]}, ["attack Ivan"], "out_of_reach"),
        ({}, ["escape"], "not_held"),
        ({}, ["let go"], "not_holding"),
        ({}, ["heal Olga"], "not_wounded"),
        ({}, ["two", "heal Vera", "heal Vera"], "once_a_turn"),
        ({}, ["rally"], "not_shaken"),
        ({}, ["shoot Gleb"], "ranged_weapon"),
        ({}, ["aim"], "ranged_weapon"),
        ({}, ["reload"], "nothing_to_reload"),
        ({}, ["draw bow"], "such_weapon"),
        ({}, ["draw"], "such_weapon"),
        ({}, ["stand"], "same_posture"),
        ({}, ["move B2"], "already_there"),
        ({}, ["move B25"], "off_map"),
        ({}, ["attack Boris frenzy"], "edge"),
        ({}, ["attack Boris off_hand"], "second_weapon"),
        ({}, ["two", "two"], "too_late_to_declare"),
        ({}, ["taunt Boris", "two"], "too_late_to_declare"),
        ({}, ["taunt Boris", "taunt Boris"], "undeclared"),
        ({}, ["two", "taunt Boris", "taunt Boris", "taunt Boris"], "third_action"),
        ({}, ["taunt Boris; taunt Boris; taunt Boris"], "third_action"),
        ({}, ["defend", "taunt Boris"], "whole_turn"),
        ({}, ["two", "defend"], "takes_whole_turn"),
        ({}, ["full defence", "move B1"], "keeping_still"),
        ({"gear": ["bow"]}, ["aim", "move B1"], "keeping_still"),
        ({}, ["two", "run B1", "run C1"], "once_a_turn"),
        ({}, ["two", "attack Boris", "attack Boris"], "weapon_used"),
        ({"gear": ["axe", "club", "buckler"]}, ["attack Boris off_hand"], "second_weapon"),
        ({"gear": ["axe", "spear", "bow"]}, ["attack Boris off_hand"], "second_weapon"),
        (TWO_BLADES, ["two weapons", "taunt Boris"], "promised_blows"),
        (TWO_BLADES, ["two", "attack Boris off_hand", "attack Boris off_hand"], "weapon_used"),
        (TWO_BLADES | {"edges": ["sweep"]}, ["two", "sweep", "sweep"], "once_a_turn"),
        (
            TWO_BLADES | {"edges": ["frenzy"]},
            ["two", "attack Boris frenzy", "attack Boris frenzy"],
            "once_a_turn",
        ),
        ({"gear": ["pistol"]}, ["two", "shoot Boris", "shoot Boris"], "weapon_used"),
        (DOWN, ["move B1"], "cannot_act"),
    ],
    ids=str,
)
def test_why_a_deed_is_refused(keys, deeds, why):
    assert refusal(street(**keys), *[f"Anna: {deed}" for deed in deeds]) == why


@pytest.mark.parametrize(
    ("verb", "keys", "why"),
    [
        ("juggle", {}, "such_deed"),
        ("attack", {"mods": ("moving",)}, "such_boost"),
        ("trick", {"what": "vigor"}, "such_boost"),
        ("cast", {"what": "juggling"}, "which_spells"),
        ("pray", {"what": "bolt"}, "which_prayers"),
        ("cast", {"what": "bolt"}, "unknown_power"),
    ],
)
def test_an_order_that_names_what_there_is_not(verb, keys, why):
    fight = Skirmish(ally(), foe())
    assert fight.refuses(fight.go("Anna", verb, "Boris", **keys)) == why


@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        ("attack Boris", ["draw club", "draw axe"], "attack Boris"),
        ("attack Boris", ["draw spear", "draw axe"], "attack Boris"),
    ],
)
def test_changing_hands_does_not_let_a_weapon_strike_twice(first, between, second):
    fight = Skirmish(ally(gear=["axe", "club", "spear"], **QUICK), foe())
    fight.do(*[f"Anna: {deed}" for deed in ("two", first, *between, second)])
    assert totals(fight)[-1] == -2  # Two actions, and the other weapon in the off hand.


@pytest.mark.parametrize("drawn", ["club", "spear"])
def test_a_weapon_that_has_not_struck_may_be_drawn_and_used(drawn):
    orders = "Anna: two", BLOW, f"Anna: draw {drawn}", BLOW
    assert totals(trial([ally(gear=["axe", "club", "spear"], **QUICK), foe()], *orders)) == [0, 0]


def test_a_weapon_put_away_after_its_blow_stays_used():
    orders = "Anna: two", BLOW, "Anna: draw bow", "Anna: draw spear", BLOW
    assert refusal([ally(gear=["spear", "bow"], **QUICK), foe()], *orders) == "weapon_used"


def test_drawing_takes_the_weapon_named_or_else_the_next():
    fighters = ally(gear=["axe", "bow", "spear"]), foe()
    drawn = [Skirmish(*fighters).do(f"Anna: draw {what}") for what in ("", "spear", "dagger")]
    assert [fight.unit("Anna").weapon for fight in drawn] == ["bow", "spear", "dagger"]


def test_a_beast_has_no_free_dagger():
    assert refusal([ally(gear=[], abilities=["beast"]), foe()], "Anna: draw") == "such_weapon"


def test_each_gun_is_reloaded_by_itself():
    fight = Skirmish(ally(gear=["pistol", "crossbow"], **QUICK), foe("E2"))
    fight.do("Anna: two", SHOT, "Anna: draw crossbow", SHOT, "end", "end", "Anna: draw pistol")
    assert fight.do("Anna: reload").told == ["reloading"]
    assert fight.do("end", "end").refuses(SHOT) == "unready"
    assert fight.do("Anna: reload").told == ["reloaded"]
    assert fight.do("end", "end", "Anna: draw crossbow").refuses(SHOT) == "unready"


@pytest.mark.parametrize(
    "between",
    ["run B3", "heal Anna", "attack Boris", "cast armor at Anna", "move B1"],
)
def test_what_is_done_once_a_turn_is_not_freed_by_another_deed(between):
    anna = ally(tier="wild", wounds=1, spells=["armor"], skills={"magic": "d6"})
    hidden = [foe("E2", "Gleb"), foe("E3", "Dana")]
    fight = Skirmish(anna, foe(), *hidden, map=["........"] * 4)
    fight.correct("Gleb", conditions=("hidden",)).correct("Dana", conditions=("hidden",))
    fight.do("Anna: two", "Anna: spot Dana")
    fight.do(f"Anna: {between}")
    assert fight.refuses("Anna: spot Gleb") == "once_a_turn"


@pytest.mark.parametrize(
    ("keys", "deeds"),
    [
        ({}, set()),
        ({"gear": ["axe", "crossbow"]}, {"shoot", "reload", "aim"}),
        ({"edges": ["sweep"]}, {"sweep"}),
        ({"shaken": True}, {"rally"}),
        ({"spells": ["bolt"]}, {"cast"}),
    ],
)
def test_deeds_are_offered_to_those_who_have_the_means(keys, deeds):
    special = {"shoot", "reload", "aim", "sweep", "rally", "cast", "pray", "escape", "spot", "take"}
    assert Skirmish(ally(**keys), foe()).offered("Anna") & special == deeds
