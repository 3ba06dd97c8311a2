"""At a real table: what is asked, the likely answer, and what each answer does."""

import pytest

from tests.support.probes import BLOW, SHOT
from tests.support.rolls import damage, goals, rollers, totals
from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish, chances
from tests.support.trials import SURE, ally, caster, foe, man, struck

ROUND = ("end", "end")


def table(anna=None, boris=(), gleb=(), **terms):
    ours = anna or ally(), man("Olga", None), man("Vera", None)
    theirs = foe(None, "Gleb", **dict(gleb)), foe(**dict(boris)), foe(None, "Dana")
    return Skirmish.at_table(*ours, *theirs, **terms)


def mage(**terms):
    return table(caster(name="Anna"), **terms)


def likely(fight, topic):
    """The names in the answer that is ready."""
    ids = fight.question(topic).default.split(",")
    return [unit.name for unit in fight.battle.units if str(unit.id) in ids]


def test_a_run_is_rolled_once_a_turn_and_adds_to_the_steps():
    fight = table().do("Anna: two")
    fight.do(fight.go("Anna", "run"), dice=[5], leaves=["Boris"])
    assert [e.say.args["steps"] for e in fight.events if e.say.id == "town.table.moves"] == [11]
    assert rollers(fight) == ["Boris"]
    assert fight.refuses(fight.go("Anna", "run")) == "once_a_turn"


@pytest.mark.parametrize(
    ("face", "moved", "fell"), [(4, True, []), (3, False, []), (1, False, ["Anna"])]
)
def test_climbing(face, moved, fell):
    fight = table()
    climb = fight.go("Anna", "climb")
    assert chances(fight.preview(climb).odds) == {
        "critical": 1 / 6,
        "failure": 2 / 6,
        "success": 3 / 6,
    }
    fight.do(climb, dice=[face])
    assert (fight.unit("Anna").moved, struck(fight)) == (moved, fell)


@pytest.mark.parametrize("verb", ["move", "run", "climb"])
def test_the_held_go_nowhere(verb):
    fight = table().do("Anna: grapple Boris", "end", dice=[5])
    assert fight.refuses(fight.go("Boris", verb)) == "held"


def test_leaving_and_reaching_are_separate_questions():
    fight = table(boris={"edges": ["first_strike"]})
    fight.do(fight.go("Anna", "move"), leaves=["Dana"], reaches=["Boris"])
    assert rollers(fight) == ["Dana", "Boris"]
    assert tuple(key for key, _ in fight.question("reaches").choices) == fight.ids("Boris")


def test_helpers_are_none_unless_said_and_at_most_his_other_allies():
    question = table().do(BLOW).question("helpers")
    assert (question.default, question.low, question.high) == ("0", 0, 2)


@pytest.mark.parametrize(
    ("answers", "total"),
    [({}, 0), ({"within": "yes"}, 2), ({"within": "yes", "range": 1}, -2), ({"cover": -4}, -2)],
)
def test_a_prone_target_has_cover_beyond_three_steps(answers, total):
    fight = table(ally(gear=["bow"])).correct("Boris", posture="prone").do(SHOT, **answers)
    assert totals(fight) == [total]
    if "range" not in answers:
        assert fight.question("within").text.args["steps"] == 3


def test_range_and_cover_are_remembered_for_each_target():
    fight = table(ally(gear=["bow"])).do(SHOT, *ROUND, range=1, cover=-1)
    assert totals(fight.do("Anna: shoot Dana", *ROUND, SHOT)) == [2, -1]


def test_cover_for_hiding_is_likely_each_time_and_other_answers_are_kept():
    fight = table(ally(gear=["bow"])).do(SHOT, *ROUND, range=1)
    assert fight.do("Anna: hide", *ROUND, dice=[4]).unit("Anna").has("hidden")
    assert totals(fight.do(SHOT)) == [0]


def test_an_enemy_who_missed_is_likely_adjacent():
    fight = table(boris={"edges": ["counterattack"]})
    assert rollers(fight.do(BLOW)) == ["Anna", "Boris"]
    assert rollers(fight.do(*ROUND, BLOW, within="no")) == ["Anna"]


@pytest.mark.parametrize(("answers", "toughness"), [({}, 6), ({"within": "no"}, 5)])
def test_an_ally_is_likely_within_the_command_radius(answers, toughness):
    fight = table(gleb={"edges": ["command", "hold_the_line"]}).do(BLOW, dice=[5], **answers)
    assert damage(fight) == [(4, toughness)]


def test_an_aura_likely_covers_allies_and_not_enemies():
    fight = mage().do("Anna: cast armor +aura", dice=SURE)
    assert likely(fight, "near") == ["Olga", "Vera"]
    assert [fight[name]["armor"] for name in ("Anna", "Olga", "Boris")] == [2, 2, 0]


def test_a_sweep_likely_meets_the_first_standing_enemy():
    fight = table(ally(edges=["sweep"])).correct("Gleb", status="stabilized").do("Anna: sweep")
    assert likely(fight, "adjacent") == ["Boris"]


@pytest.mark.parametrize(("targets", "hit"), [((), ["Gleb"]), (("Dana",), ["Dana"])])
def test_a_blast_likely_covers_the_one_named_or_the_first_enemy(targets, hit):
    fight = mage()
    assert struck(fight.do(fight.go("Anna", "cast", *targets, what="blast"), dice=[7])) == hit


@pytest.mark.parametrize(
    ("mods", "targets", "moved"),
    [
        ((), (), ["Anna"]),
        (("range",), ("Boris",), ["Boris"]),
        (("mass",), (), ["Anna", "Olga", "Vera"]),
    ],
)
def test_who_is_teleported(mods, targets, moved):
    fight = mage()
    fight.do(fight.go("Anna", "cast", *targets, what="teleport", mods=mods), dice=SURE)
    assert [unit.name for unit in fight.battle.units if unit.moved] == moved


def test_the_last_man_is_alone_without_being_asked():
    theirs = [fighter(name, None, 2) for name in ("Gleb", "Boris", "Dana")]
    fight = Skirmish.at_table(ally(), man("Olga", None), man("Vera", None), *theirs)
    assert fight.correct("Dana", status="out").do(*ROUND).asked == ["alone"]
    fight.correct("Boris", status="out").do("end", dice=[4, 4])
    assert (fight.asked, rollers(fight)) == (["morale", "morale"], ["Gleb", "Gleb"])


def test_only_a_stranger_names_his_damage():
    fight = table(strangers=3)
    assert fight.refuses(fight.go("Anna", "hit", "Orc 1")) == "such_deed"
    assert {"hit", "shoot"} <= fight.offered("Orc 1")


@pytest.mark.parametrize(
    ("total", "after"),
    [(0, ("active", False)), (4, ("active", False)), (5, ("active", True)), (9, ("dying", False))],
)
def test_named_damage_is_set_against_toughness(total, after):
    fight = table(strangers=3).do("end", "Orc 1: hit Olga", damage=total)
    assert (fight["Olga"]["status"], fight["Olga"]["shaken"]) == after


def test_a_stranger_is_likely_an_ordinary_swordsman():
    fight = table(strangers=3).do("end", "Orc 1: attack Anna", dice=[5])
    first = fight.question("figure")
    assert (first.text.args["figure"].id, first.default) == ("town.attribute.strength", "6")
    assert (fight.unit("Orc 1").weapon, fight["Orc 1"]["gear"]) == ("short_sword", ["short_sword"])
    assert fight.do(*ROUND, "Orc 1: attack Anna").asked == ["helpers"]


def test_a_strangers_dice_and_weapon_are_used_and_proposed_for_the_next():
    fight = table(strangers=3).do("end")
    fight.do("Orc 1: attack Anna", dice=[7, 1, 1], figure=8, weapon="long_sword")
    fight.do("Orc 2: attack Anna")
    for name in ("Orc 1", "Orc 2"):
        orc = fight[name]
        assert (orc["attributes"]["strength"], orc["skills"], orc["gear"]) == (
            "d8",
            {"fighting": "d8"},
            ["long_sword"],
        )


def test_a_stranger_takes_up_a_bow_to_shoot_and_his_sword_to_strike():
    fight = table(strangers=3).do("end", "Orc 1: shoot Anna")
    assert (fight.unit("Orc 1").weapon, fight.asked.count("figure")) == ("bow", 1)
    fight.do(*ROUND, "Orc 1: attack Anna", *ROUND, "Orc 1: shoot Anna")
    assert (fight.unit("Orc 1").weapon, fight["Orc 1"]["gear"]) == ("bow", ["bow", "short_sword"])


def test_a_strangers_parry_and_toughness_are_asked_apart():
    fight = table(ally(gear=["bow"]), strangers=3).do("Anna: shoot Orc 1", figure=9)
    assert goals(fight.do("Olga: attack Orc 1", figure=0)) == [0]
    fight.do("Vera: attack Orc 2")
    assert (fight["Orc 2"]["parry"], fight["Orc 2"]["toughness"]) == (0, 9)


def test_a_strangers_fall_asks_nothing_of_his_comrades():
    fight = table(strangers=3).do("Anna: attack Orc 1", dice=[5, 5, 3], figure=4)
    assert (fight["Orc 1"]["status"], "near" in fight.asked) == ("dying", False)


@pytest.mark.parametrize(("count", "asked"), [(2, ["routs"]), (3, [])])
def test_the_other_player_is_asked_about_a_rout_at_half_lost(count, asked):
    fight = table(strangers=count).correct("Orc 1", status="out").do("end")
    assert (fight.asked, fight.battle.is_over) == (asked, False)


def test_a_stranger_said_to_have_recovered_may_act():
    fight = table(strangers=2).correct("Orc 1", status="out").correct("Orc 2", shaken="yes")
    assert fight.do("end", recovered=["Orc 2"]).asked == ["routs", "recovered"]
    assert rollers(fight.do("Orc 2: attack Anna")) == ["Orc 2"]


def test_what_is_said_of_one_fighters_distance_is_not_taken_for_anothers():
    fight = table(gleb={"edges": ["command", "hold_the_line"]}).do(BLOW, within="no")
    assert damage(fight.do("Olga: attack Dana", dice=[5])) == [(4, 6)]
