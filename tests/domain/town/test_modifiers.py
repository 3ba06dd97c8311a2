"""T4, T10, T13: modifiers add up, and each counts only where its rule says."""

import pytest

from tests.support.probes import BLOW, SHOT
from tests.support.rolls import damage, goals, rollers, totals
from tests.support.skirmish import Skirmish
from tests.support.trials import ally, caster, foe, man, modifier, refusal, struck, trial

WON = [5, 2]  # An opposed roll that the actor wins without a raise.
ROUND = ("end", "end")
SWEEPER = {"edges": ["sweep"], "gear": ["axe", "club"]}


@pytest.mark.parametrize(
    ("keys", "deed", "total"),
    [
        ({"posture": "prone"}, "attack Boris wild", -2 + 2),
        ({"posture": "prone", "edges": ["frenzy"]}, "attack Boris frenzy", -2 - 2),
        ({"edges": ["trademark_weapon"]}, "attack Boris", 1),
        ({"edges": ["trademark_weapon"], "gear": ["axe", "club"]}, "attack Boris off_hand", -2),
        ({"edges": ["trademark_weapon"], "gear": ["pistol"]}, "shoot Boris", 1),
        ({"gear": ["pistol", "axe"]}, "attack Boris", -2),
        ({"gear": ["bow"]}, "attack Boris", 0),
        ({"edges": ["acrobat"]}, "trick smarts Boris", 0),
    ],
    ids=str,
)
def test_the_modifier_of_a_deed(keys, deed, total):
    assert totals(trial([ally(**keys), foe()], f"Anna: {deed}"))[0] == 2 + total


def test_a_shield_spell_ganging_up_and_an_unarmed_defender_add_up():
    fighters = [ally(), man("Olga", "B3"), foe(gear=["bow"]), caster("H2", side=2)]
    orders = "end", "Mira: cast shield at Boris", "end"
    assert modifier(trial(fighters, *orders, BLOW, dice=[7])) == -2 + 1 + 2
    assert modifier(trial(fighters, *orders, "Anna: grapple Boris", dice=[7])) == -2


@pytest.mark.parametrize(
    ("keys", "defender", "bonus"),
    [
        ({"gear": ["bow"]}, ["bow"], 0),
        ({"gear": [], "abilities": ["beast"]}, ["bow"], 2),
        ({}, ["pistol", "axe"], 0),
    ],
)
def test_who_counts_as_armed(keys, defender, bonus):
    assert modifier(trial([ally(**keys), foe(gear=defender)], BLOW)) == bonus


@pytest.mark.parametrize(
    ("keys", "target", "style", "faces", "total"),
    [
        ({"gear": ["bow"]}, {}, "", [3], 3),
        ({"gear": [], "abilities": ["beast"]}, {}, "", [3, 5], 8),
        ({"attributes": {"strength": "d12+2"}}, {}, "", [3, 1], 6),
        ({}, {}, "wild head", [1, 1], 2 + 2 + 4),
        ({}, {"abilities": ["undead"]}, "head", [1, 1], 2),
        ({"edges": ["giant_killer"]}, {}, "", [1, 1], 2),
        (
            {"edges": ["giant_killer"], "attributes": {"strength": "d12+1"}},
            {"abilities": ["monster"]},
            "",
            [1, 1, 6, 1],
            10,
        ),
    ],
    ids=str,
)
def test_melee_damage(keys, target, style, faces, total):
    hit = [6, 3] if "head" in style else [5]
    hit = [6, 1] if style == "wild head" else hit
    fight = Skirmish(ally(**keys), foe(**target), foe("M2", "Gleb"))
    assert damage(fight.do(f"{BLOW} {style}", dice=[*hit, *faces]))[0][0] == total


def test_a_prayer_and_a_wild_attack_both_add_to_damage():
    orders = "Mira: pray strength_of_spirit", f"{BLOW} wild"
    assert damage(trial([caster(), ally(), foe()], *orders, dice=[5, 3, 1, 1])) == [(5, 5)]


@pytest.mark.parametrize(
    ("weapon", "armour", "toughness"),
    [
        ("bow", ["shield"], 7),
        ("crossbow", ["shield"], 5),
        ("crossbow", ["shield", "leather"], 6),
        ("crossbow", ["leather"], 5),
        ("bow", ["spear", "shield"], 5),
    ],
)
def test_armour_against_missiles(weapon, armour, toughness):
    played = trial([ally(gear=[weapon]), foe("E2", gear=armour)], SHOT, dice=[4])
    assert damage(played) == [(4, toughness)]


def test_a_shot_at_the_head():
    played = trial([ally(gear=["bow"]), foe("E2")], f"{SHOT} head", dice=[6, 2])
    assert (totals(played), damage(played)) == ([4], [(8, 5)])


def test_bare_hands_pierce_no_armour():
    played = trial([ally(gear=["bow"]), foe(gear=["axe", "chain"])], BLOW, dice=[5])
    assert damage(played) == [(2, 7)]


@pytest.mark.parametrize(("strength", "penalty"), [("d4", -2), ("d6", -1), ("d8", 0)])
def test_each_step_of_strength_lacking_adds_to_the_range_penalty(strength, penalty):
    anna = ally(gear=["long_bow"], attributes={"strength": strength})
    assert modifier(trial([anna, foe("T2")], SHOT)) == penalty - 2


def test_only_the_worse_of_cover_and_lying_prone_counts():
    fighters = [ally("A1", gear=["bow"]), foe("F1", posture="prone")]
    covers = [modifier(trial(fighters, SHOT, map=[row])) for row in ("......", "...o..")]
    assert covers == [-2, -4]


@pytest.mark.parametrize(("deed", "bonus", "why"), [("", 2, "keeping_still"), ("moving", 0, None)])
def test_a_marksman_chooses_between_his_bonus_and_moving(deed, bonus, why):
    fighters = [ally(gear=["bow"], edges=["marksman"]), foe("E2")]
    assert modifier(trial(fighters, f"{SHOT} {deed}")) == bonus
    assert refusal(fighters, f"{SHOT} {deed}", "Anna: move B3") == why


def test_aiming_counts_for_one_shot():
    anna = ally(gear=["bow", "long_bow"], edges=["quick_draw"], attributes={"strength": "d8"})
    orders = "Anna: aim", *ROUND, "Anna: two", SHOT, "Anna: draw long_bow", SHOT
    assert totals(trial([anna, foe("E2")], *orders)) == [2, 0]


@pytest.mark.parametrize("deed", ["attack", "shoot", "trick", "cast drain at"])
def test_a_test_of_will_helps_the_next_action_against_that_enemy_alone(deed):
    gear = ["pistol"] if deed == "shoot" else ["axe"]
    anna = ally(gear=gear, spells=["drain"], skills={"magic": "d6"})

    def after_taunt():
        return Skirmish(anna, foe(), foe("C3", "Gleb")).do("Anna: taunt Boris", *ROUND, dice=WON)

    fight = after_taunt().do(f"Anna: {deed} Gleb", dice=[3])
    assert (totals(fight)[0], fight.unit("Anna").has("upper_hand")) == (3, True)
    fight = after_taunt().do(f"Anna: {deed} Boris", dice=[1])
    assert (totals(fight)[0], fight.unit("Anna").has("upper_hand")) == (3, False)


def test_two_actions_a_hold_and_a_test_of_will_add_up():
    fight = Skirmish(ally(), foe()).do("Anna: taunt Boris", "end", dice=WON)
    fight.do("Boris: grapple Anna", "end", dice=WON)
    assert totals(fight.do("Anna: two", BLOW)) == [2 - 2 - 4 + 2]


def test_a_test_of_will_is_kept_for_each_enemy():
    fight = Skirmish(ally(), foe(), foe("C3", "Gleb"))
    fight.do("Anna: taunt Boris", *ROUND, "Anna: taunt Gleb", *ROUND, dice=WON * 2)
    assert totals(fight.do(BLOW, *ROUND, "Anna: attack Gleb")) == [4, 4]


@pytest.mark.parametrize("deed", ["hide", "heal Anna", "climb B1", "cast armor at Anna"])
def test_every_action_takes_the_penalty_for_two(deed):
    anna = ally("A1", tier="wild", wounds=1, spells=["armor"], skills={"magic": "d6"})
    alone, as_one_of_two = (
        modifier(trial([anna, foe("E1")], *first, f"Anna: {deed}", map=[".%..."]))
        for first in ([], ["Anna: two"])
    )
    assert as_one_of_two == alone - 2


def test_keeping_a_spell_up_adds_to_the_penalty_for_two_actions():
    orders = "Mira: cast armor at Mira", *ROUND, "Mira: two", "Mira: cast speed at Mira"
    assert modifier(trial([caster(), foe("M2")], *orders, dice=[5])) == -1 - 2


@pytest.mark.parametrize(("declared", "rolls"), [("two weapons", [2, 0]), ("two", [0, -2])])
def test_two_fisted_needs_both_actions_to_be_blows(declared, rolls):
    anna = ally(gear=["axe", "club"], edges=["two_fisted"])
    assert totals(trial([anna, foe()], f"Anna: {declared}", BLOW, BLOW)) == rolls


def test_a_free_attack_takes_no_penalty_for_his_own_two_actions():
    orders = "Anna: two", "end", "Boris: move D2"
    assert totals(trial([ally(), foe()], *orders)) == [2]


def test_a_free_attack_from_behind_a_pistol_is_with_the_off_hand():
    assert totals(trial([ally(), foe(gear=["pistol", "axe"])], "Anna: move A2")) == [0]


def test_a_counterattack_answers_only_a_miss_from_an_adjacent_foe():
    boris = {"edges": ["counterattack"]}
    assert totals(trial([ally(), foe(**boris)], BLOW)) == [2, 0]
    assert rollers(trial([ally(), foe(**boris)], BLOW, dice=[5])) == ["Anna"]
    assert rollers(trial([ally(gear=["spear"]), foe("D2", **boris)], BLOW)) == ["Anna"]


def test_first_strike_and_counterattack_are_each_once_a_round():
    boris = foe(edges=["counterattack", "first_strike"])
    others = [man("Olga", "A3"), man("Vera", "A1"), man("Nina", "C3")]
    orders = "Nina: attack Boris", "Anna: move B2; attack Boris", "Olga: move B3; attack Boris"
    played = trial([ally("A2"), *others, boris], *orders, "Vera: move B1")
    assert rollers(played) == ["Nina", "Boris", "Boris", "Anna", "Olga"]


def test_a_sweep_meets_each_parry_with_what_counts_against_that_target():
    others = [foe(), foe("B3", "Gleb", gear=["bow"]), foe("A2", "Dana", gear=["rapier"])]
    hit = [
        struck(trial([ally(**SWEEPER), *others], "Anna: sweep", dice=faces))
        for faces in ([4], [5], [6, 1], [6, 2])
    ]
    assert hit == [[], ["Gleb"], ["Boris", "Gleb"], ["Boris", "Gleb", "Dana"]]
    assert goals(trial([ally(**SWEEPER), *others], "Anna: sweep")) == [6]


def test_a_wild_sweep_with_his_weapon():
    anna = ally(gear=["axe"], edges=["sweep", "trademark_weapon"])
    played = trial([anna, foe()], "Anna: sweep wild", dice=[4, 1, 1])
    assert (totals(played), damage(played), played["Anna"]["parry"]) == ([5], [(4, 5)], 3)


def test_a_sweep_as_the_second_blow_is_with_the_off_hand():
    assert totals(trial([ally(**SWEEPER), foe()], f"{BLOW}; sweep")) == [0, -4]


def test_a_sweep_needs_an_adjacent_enemy():
    fighters = [ally(**SWEEPER), man("Olga", "B3"), foe("D2")]
    assert refusal(fighters, "Anna: sweep") == "enemy_adjacent"


def test_those_whom_a_sweep_misses_may_counterattack():
    fighters = [ally(**SWEEPER), foe(edges=["counterattack"])]
    assert rollers(trial(fighters, "Anna: sweep")) == ["Anna", "Boris"]
    assert rollers(trial(fighters, "Anna: sweep", dice=[6, 1])) == ["Anna"]


def test_a_critical_sweep_hits_nobody_whatever_its_total():
    boris = foe(skills={"fighting": "d4"}, posture="prone", gear=["bow"])
    assert struck(trial([ally(**SWEEPER), boris], "Anna: sweep wild", dice=[1])) == []


@pytest.mark.parametrize(
    ("deed", "parry"),
    [("sweep", 3), ("grapple Boris", 3), ("full defence", 3), ("trick Boris", 5)],
)
def test_any_critical_fighting_roll_costs_two_parry(deed, parry):
    assert trial([ally(**SWEEPER), foe()], f"Anna: {deed}", dice=[1])["Anna"]["parry"] == parry


def test_a_grapple_that_merely_fails_costs_no_parry():
    assert trial([ally(), foe()], "Anna: grapple Boris")["Anna"]["parry"] == 5


@pytest.mark.parametrize(("face", "parry"), [(3, 5), (4, 6), (5, 7)])
def test_full_defence_counts_only_above_parry(face, parry):
    played = trial([ally(), foe()], "Anna: full defence", dice=[face])
    assert (goals(played), played["Anna"]["parry"]) == ([6], parry)


def test_the_prone_grapple_resist_and_guard_at_minus_two():
    fighters = [ally(posture="prone"), foe(posture="prone")]
    assert totals(trial(fighters, "Anna: grapple Boris", dice=[6, 1])) == [5, 0]
    assert totals(trial(fighters, "Anna: full defence")) == [2]


@pytest.mark.parametrize(
    ("deed", "stays_hidden"),
    [
        ("attack Boris", False),
        ("sweep", False),
        ("cast bolt at Boris", False),
        ("cast drain at Boris", True),
        ("draw pistol; shoot Boris", False),
    ],
)
def test_any_attack_ends_hiding(deed, stays_hidden):
    anna = ally(gear=["axe", "pistol"], edges=["sweep"], spells=["bolt", "drain"])
    fight = Skirmish(anna, foe()).correct("Anna", conditions=("hidden",))
    assert fight.refuses("Anna: hide") == "already_hidden"
    assert fight.do(f"Anna: {deed}").unit("Anna").has("hidden") == stays_hidden


def test_a_trick_uses_the_attribute_named_or_else_his_better():
    def rolled(deed, better="smarts"):
        played = trial([ally(attributes={better: "d8"}), foe()], f"Anna: {deed} Boris")
        return played.events[0].say.args["trait"].id

    assert rolled("trick") == "town.attribute.smarts"
    assert rolled("trick", better="agility") == "town.attribute.agility"
    assert rolled("trick agility") == "town.attribute.agility"


def test_nobody_is_in_two_holds():
    fight = Skirmish(ally(), man("Olga", "C3"), foe(), foe("B3", "Gleb"))
    fight.do("Anna: two", "Anna: grapple Boris", dice=[6, 1, 4])
    assert fight.refuses("Anna: grapple Gleb") == "in_a_hold"
    assert fight.refuses("Olga: grapple Boris") == "in_a_hold"
    assert fight.do("end").refuses("Boris: grapple Olga") == "in_a_hold"
    fight.do("Gleb: grapple Anna", dice=WON)
    assert (fight.unit("Boris").held_by, fight.unit("Anna").held_by) == (0, fight.unit("Gleb").id)


def test_an_escape_with_a_raise_shakes_nobody():
    fight = Skirmish(ally(), foe()).do("Anna: grapple Boris", "end", dice=WON)
    fight.do("Boris: escape", dice=[6, 5, 2])
    assert (fight.unit("Boris").held_by, fight["Anna"]["shaken"]) == (0, False)


def test_a_hold_ends_when_its_holder_falls_and_not_when_another_moves():
    fight = Skirmish(ally(), man("Olga", "H8"), foe(), foe("A2", "Gleb", gear=["axe"]))
    fight.do("Anna: grapple Boris", "Olga: move H9", "end", dice=WON)
    assert fight.refuses("Boris: move D2") == "held"
    assert fight.do("Gleb: attack Anna", dice=[5, 5, 5]).do("Boris: move D2")["Boris"]["at"] == "D2"


def test_a_stray_shot_needs_no_die_to_pick_among_one():
    fight = Skirmish(ally(gear=["bow"]), foe("F2"), foe("G2", "Gleb")).do(SHOT, dice=[1, 1, 3])
    assert (struck(fight), damage(fight)) == (["Gleb"], [(4, 5)])


def test_frenzy_lends_its_one_wild_die_to_the_weaker_roll():
    anna = ally(tier="wild", edges=["frenzy"])
    for faces, rolled in ([3, 2, 5], (1, 3)), ([2, 3, 5], (3, 1)):
        played = trial([anna, foe()], f"{BLOW} frenzy", dice=faces)
        assert played.events[0].say.args["total"] == rolled


def test_every_enemy_brought_down_counts_once():
    fight = Skirmish(ally(**SWEEPER), foe(), foe("B3", "Gleb"), foe("M2", "Dana"))
    fight.do("Anna: sweep", dice=[6, 1, 5, 4, 5, 4])
    assert (fight.unit("Anna").kills, fight.unit("Boris").felled_by) == (2, fight.unit("Anna").id)
    fight.correct("Boris", status="active").do(*ROUND)
    fight.do(BLOW, dice=[5, 5, 4])
    assert (fight["Boris"]["status"], fight.unit("Anna").kills) == ("dying", 2)


def test_rage_is_a_smarts_roll_made_once():
    boris = foe(tier="wild", edges=["berserk"])
    fight = Skirmish(ally(gear=["axe"]), man("Olga", "C3", gear=["axe"]), boris)
    rolls = [e.say.args for e in fight.do(BLOW, dice=[4, 5, 4]).events if e.say.id == "town.roll"]
    assert (rolls[-1]["trait"].id, fight.told[-1]) == ("town.attribute.smarts", "rages")
    fight.do("Olga: attack Boris", dice=[4, 5, 4])
    assert (rollers(fight), fight["Boris"]["wounds"]) == (["Olga"], 2)


def test_botched_healing_wounds_without_shaking_and_may_fell():
    def after(wounds):
        fighters = [ally(), man("Olga", "B3", tier="wild", wounds=wounds), foe("M2")]
        return trial(fighters, "Anna: heal Olga", dice=[1])["Olga"]

    assert (after(1)["wounds"], after(1)["shaken"], after(2)["status"]) == (2, False, "dying")


def test_a_healer_remembers_every_patient_whom_he_has_tried():
    hurt = {"tier": "wild", "wounds": 1}
    fight = Skirmish(ally(), man("Olga", "B3", **hurt), man("Vera", "B1", **hurt), foe("M2"))
    fight.do("Anna: heal Olga; heal Vera", *ROUND)
    assert fight.refuses("Anna: heal Olga") == "treated"


def test_drawing_the_weapon_that_struck_from_the_off_hand_gives_it_no_second_blow():
    anna = ally(gear=["axe", "club", "spear"], edges=["quick_draw"])
    first = "Anna: two", f"{BLOW} off_hand"
    assert refusal([anna, foe()], *first, "Anna: draw club", BLOW) == "weapon_used"
    assert totals(trial([anna, foe()], *first, "Anna: draw spear", BLOW)) == [-2, 0]
