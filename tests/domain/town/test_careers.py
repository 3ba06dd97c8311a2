"""T1, T11, T12: what a fighter is built from, what he is worth, and what his battles leave."""

from dataclasses import replace

import pytest

from domain.core.say import BadInput, Refusal
from domain.core.table import quiet_table
from domain.state.battle import Deed
from domain.state.campaign import Aftermath, Fate
from domain.town import build
from domain.town.die import parse_die
from domain.town.sheet import Sheet
from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish, last_word
from tests.support.trials import PACK

ALL_D4 = dict.fromkeys(("agility", "smarts", "spirit", "strength", "vigor"), "d4")
MAGE = {"edges": ["mage"], "spells": ["bolt"]}


def camp(**keys):
    return Skirmish(fighter("Anna", **keys), stage="camp")


def recruit(**keys):
    """The rules, and Anna."""
    scene = camp(**keys)
    return scene.rules, scene.fighter("Anna")


def after(outcome="drawn", **keys):
    return Aftermath(battle=1, outcome=outcome, fates=(), **keys)


@pytest.mark.parametrize(
    ("text", "die"), [("D 8", 8), ("к10", 10), ("d12 + 2", 14), ("d12+20", 32)]
)
def test_a_die_as_written(text, die):
    assert parse_die(text) == die
    assert Sheet(skills={"notice": die}).die("notice") == die


@pytest.mark.parametrize("text", ["", "sword", "d7", "d8+1", "d12+21"])
def test_what_is_not_a_die(text):
    with pytest.raises(BadInput) as bad:
        parse_die(text)
    assert bad.value.why.id == "town.bad_die"


@pytest.mark.parametrize("keys", [{"attributes": {"vigor": 6}}, {"skills": {"notice": 5}}])
def test_a_sheet_needs_five_attributes_and_real_dice(keys):
    with pytest.raises(ValueError, match=r"^a sheet needs five attributes"):
        Sheet(**keys)


@pytest.mark.parametrize(
    ("keys", "steps", "points"),
    [
        ({"attributes": ALL_D4}, 0, 0),
        ({"attributes": {"strength": "d12+2"}}, 10, 0),
        ({"skills": {"fighting": "d4", "notice": "d6"}}, 5, 1 + 2),
        ({"skills": {"fighting": "d10"}}, 5, 1 + 1 + 2 + 2),
    ],
    ids=str,
)
def test_a_skill_step_costs_one_up_to_its_attribute_and_two_above(keys, steps, points):
    rules, anna = recruit(**keys)
    assert build.attribute_steps(anna.sheet) == steps
    assert build.skill_points(rules.sheets.book, anna.sheet) == points


FIFTEEN_POINTS = {"fighting": "d10", "shooting": "d10", "notice": "d6", "taunt": "d4"}


@pytest.mark.parametrize(
    ("keys", "spent", "flags"),
    [
        ({"skills": FIFTEEN_POINTS}, 0, []),
        ({"skills": FIFTEEN_POINTS | {"healing": "d4"}}, 0, ["beyond_limits"]),
        ({"skills": FIFTEEN_POINTS | {"healing": "d6"}}, 1, []),
        (
            {"skills": FIFTEEN_POINTS | {"healing": "d6"}, "attributes": {"vigor": "d8"}},
            1,
            ["beyond_limits"],
        ),
        ({"edges": ["block"]}, 0, ["edges"]),
        ({"edges": ["brawny"]}, 0, []),
    ],
)
def test_a_fighter_beyond_the_limits_is_flagged(keys, spent, flags):
    rules, anna = recruit(**keys)
    anna = replace(anna, sheet=replace(anna.sheet, spent=spent))
    assert [last_word(flag) for flag in build.flags(rules.sheets.book, anna)] == flags


def test_a_recruit_has_his_profiles_sheet_and_is_worth_its_price_and_his_experience():
    sheets = camp().rules.sheets
    captain = sheets.recruit("watch_captain", "Anna", quiet_table())
    assert captain.sheet == Sheet(
        tier="wild",
        attributes={"agility": 6, "smarts": 6, "spirit": 8, "strength": 8, "vigor": 6},
        skills={"fighting": 8, "notice": 6, "intimidation": 6},
        edges=("command",),
    )
    assert [sheets.worth(replace(captain, xp=xp)) for xp in (0, 7)] == [92, 92 + 14]


def test_a_fighter_without_a_profile_is_priced_by_his_sheet():
    keys = {"skills": {"notice": "d6"}, "edges": ["brawny", "luck"], "abilities": ["undead"]}
    rules, anna = recruit(tier="semi_wild", xp=5, **keys)
    assert rules.sheets.worth(anna) == 35 + 2 * 5 + 2 + 10 * (2 + 1 + 1)


@pytest.mark.parametrize(
    ("keys", "kind", "why"),
    [
        ({"gear": ["leather"]}, "chain", "has_one"),
        ({"gear": ["leather"]}, "shield", None),
        ({"gear": ["buckler"]}, "shield", "has_one"),
        ({"gear": ["axe"] * 3}, "axe", None),
        ({"gear": ["axe"] * 4}, "bow", "overloaded"),
        ({"gear": [], "abilities": ["beast"]}, "leather", "beast"),
    ],
    ids=str,
)
def test_what_gear_he_cannot_take(keys, kind, why):
    rules, anna = recruit(**keys)
    refusal = rules.sheets.gear_refusal(anna, kind)
    assert (refusal and refusal.id) == (why and f"town.no.{why}")


@pytest.mark.parametrize(
    ("keys", "deed", "why"),
    [
        ({}, Deed("juggle"), "town.no.such_deed"),
        ({}, Deed("learn_skill", "juggling"), "camp.unknown"),
        ({}, Deed("learn_edge", "juggling"), "camp.unknown"),
        ({}, Deed("improve_attribute", "luck"), "camp.unknown"),
        (
            {},
            Deed("improve_skill", "notice", mods=("taunt", "healing")),
            "town.no.two_different_skills",
        ),
        (
            {"skills": {"notice": "d4", "taunt": "d6"}},
            Deed("improve_skill", "notice", mods=("taunt",)),
            "town.no.whole_point",
        ),
        ({}, Deed("learn_edge", "new_power"), "town.no.needs_one"),
        ({}, Deed("learn_edge", "trademark_weapon"), "town.no.needs_one"),
        ({}, Deed("learn_edge", "power_points"), "town.no.needs"),
        ({}, Deed("learn_edge", "priest", mods=("steadfast_faith",)), "town.no.choose"),
        (MAGE, Deed("learn_edge", "new_power", mods=("bolt",)), "town.no.choose"),
        (MAGE, Deed("learn_edge", "new_power", mods=("steadfast_faith",)), "town.no.choose"),
        (
            MAGE | {"spells": list(PACK.spells)},
            Deed("learn_edge", "new_power"),
            "town.no.knows_all",
        ),
    ],
)
def test_why_an_advance_is_refused(keys, deed, why):
    rules, anna = recruit(xp=5, **keys)
    with pytest.raises(Refusal) as refused:
        rules.careers.advance(anna, deed, quiet_table())
    assert refused.value.why.id == why


def test_the_list_of_advances_says_which_are_refused_and_why():
    rules, anna = recruit(xp=5)
    whys = {one.deed: one.refusal and one.refusal.id for one in rules.careers.advances(anna)}
    deeds = Deed("learn_edge", "brawny"), Deed("learn_edge", "block"), Deed("promote")
    assert [whys[deed] for deed in deeds] == [None, "town.no.rank", "town.no.points"]


def test_a_whole_point_well_spent_draws_no_warning():
    for deed in ("notice taunt", "fighting"):
        scene = camp(xp=5, skills={"notice": "d4", "taunt": "d4", "fighting": "d6"})
        assert "half_a_point" not in scene.do(f"Anna: improve skill {deed}").told


def test_power_points_and_an_attribute_step_each_come_once_per_rank():
    scene = camp(xp=25, **MAGE).do("Anna: learn edge power_points", "Anna: improve attribute vigor")
    assert scene.refuses("Anna: learn edge power_points") == "once_per_rank"
    scene.do("Anna: learn edge new_power wall", "Anna: learn edge new_power heal")
    assert scene.fighter("Anna").sheet.spells == ("bolt", "wall", "heal")


@pytest.mark.parametrize(
    ("keys", "edge", "answer", "kind", "learnt"),
    [
        ({}, "mage", "wall,heal,speed", "many", (("wall", "heal", "speed"), ())),
        (
            {},
            "priest",
            "righteous_ward,healing_miracle",
            "many",
            ((), ("righteous_ward", "healing_miracle")),
        ),
        (MAGE, "new_power", "wall", "choice", (("bolt", "wall"), ())),
    ],
)
def test_powers_are_chosen_with_the_edge(keys, edge, answer, kind, learnt):
    scene = camp(xp=5, **keys).do(f"Anna: learn edge {edge}", edge_choice=answer)
    anna, question, count = (
        scene.fighter("Anna"),
        scene.question("edge_choice"),
        answer.count(",") + 1,
    )
    assert (anna.sheet.spells, anna.sheet.prayers) == learnt
    assert (question.kind, question.low, question.high) == (kind, count, count)
    assert (question.warband, question.fighter) == (1, anna.id)


@pytest.mark.parametrize(("named", "answers"), [("bow", {}), ("", {"edge_choice": "bow"})])
def test_a_trademark_weapon_is_chosen_once(named, answers):
    scene = camp(xp=20, gear=["axe", "bow"], skills={"shooting": "d10"}).do(
        "Anna: learn edge brawny"
    )
    assert scene.fighter("Anna").sheet.trademark == ""
    scene.do(f"Anna: learn edge trademark_weapon {named}", **answers)
    assert scene.do("Anna: learn edge improved_trademark_weapon").asked == []
    assert scene.fighter("Anna").sheet.trademark == "bow"


@pytest.mark.parametrize(
    ("ended", "outcome", "chance"),
    [
        ("out", "won", 6 / 36),
        ("out", "lost", 10 / 36),
        ("dying", "lost", 1 / 36),
        ("stabilized", "lost", 0),
        ("fled", "lost", 0),
    ],
)
def test_the_chance_of_death(ended, outcome, chance):
    rules, anna = recruit()
    assert ended in rules.careers.endings_of(anna)
    assert rules.careers.death_chance(anna, Fate(anna.id, ended), after(outcome)) == pytest.approx(
        chance
    )


def test_an_injury_that_he_cannot_suffer_again_counts_as_a_long_recovery():
    rules, anna = recruit(hindrances=["lame"], attributes={"vigor": "d4", "smarts": "d4"})
    chart = rules.careers.injury_chart(anna, Fate(anna.id, "out"), after())
    by_id = dict(zip(PACK.injuries, [chance for _, chance in chart.odds], strict=True))
    assert [36 * by_id[key] for key in ("maimed", "broken", "long_recovery")] == pytest.approx(
        [4 * 2 / 3, 5 / 2, 6 + 4 / 3 + 5 / 2]
    )


def injured(*faces, **keys):
    scene = Skirmish(
        fighter("Anna", status="out", **keys), fighter("Boris", side=2), stage="aftermath"
    )
    return scene.do("Anna: injury", dice=faces).fighter("Anna").sheet


@pytest.mark.parametrize(("strength", "left"), [("d12+2", 13), ("d12+1", 12), ("d12", 10)])
def test_a_great_die_drops_one_step(strength, left):
    sheet = injured(3, 3, 4, attributes={"strength": strength})
    assert (sheet.attributes["strength"], sheet.injuries) == (left, ("broken",))


def test_the_die_names_the_maiming_that_he_is_spared():
    assert injured(2, 3, 3, hindrances=["one_arm"]).hindrances == ("one_arm", "one_eye")
    assert injured(2, 3, 3, hindrances=["one_eye"]).hindrances == ("one_eye",)


def test_a_scar_is_for_good_and_comes_once():
    anna = fighter("Anna", status="stabilized")
    scene = Skirmish(anna, fighter("Boris", side=2), stage="aftermath").do(
        "Anna: injury", dice=[6, 6]
    )
    scarred = scene.fighter("Anna")
    assert scarred.sheet.injuries == ("scarred",)
    table = quiet_table()
    table.face = lambda *_: 6
    again, _ = scene.rules.careers.injure(scarred, Fate(scarred.id, "stabilized"), after(), table)
    assert again.sheet.injuries == ("scarred",)
    assert injured(5, 5).injuries == ()


@pytest.mark.parametrize(
    ("keys", "xp"),
    [({}, 2), ({"mission": "midnight_parley"}, 3), ({"underdog": 1}, 3), ({"underdog": 3}, 3)],
)
def test_a_mission_and_long_odds_change_the_award(keys, xp):
    rules, anna = recruit()
    awards = rules.careers.awards(anna, Fate(anna.id, "active"), after("won", **keys))
    assert sum(part.value for part in awards) == xp
