"""T9: whom a power reaches, and how one that is kept up is replaced, dropped and dispelled."""

import pytest

from tests.support.rolls import totals
from tests.support.skirmish import Skirmish
from tests.support.trials import SURE, ally, cast, cast_refusal, caster, foe, man, struck

ROUND = ("end", "end")


def casts(fight, name, *spells):
    """One a turn, each with a raise."""
    for spell in spells:
        fight.do(f"{name}: cast {spell}", dice=SURE).do(*ROUND)
    return fight


def duel(*spells):
    """Zara, of side 2, has cast these, and it is Mira's turn."""
    fight = Skirmish(caster(), ally(), caster("E2", "Zara", 2), foe("E3"), foe("E4", "Gleb"))
    return casts(fight.do("end"), "Zara", *spells).do("end")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("armor", "needs_target"),
        ("wall", "needs_cell"),
        ("blast at A25", "off_map"),
        ("blast at Anna, C2", "too_many_targets"),
        ("heal at Anna", "not_wounded"),
        ("succor at Anna", "not_shaken"),
        ("teleport at Anna, C2", "self_only"),
        ("teleport +range +mass at Anna, C2", "self_only"),
        ("teleport +range at Anna, Vera, C2", "self_only"),
        ("wall at B3", "cell_taken"),
        ("wall at B2", "cell_taken"),
    ],
)
def test_why_a_casting_is_refused(words, why):
    assert cast_refusal(words, ally(), man("Vera", "B3", status="stabilized")) == why


def test_only_great_healing_helps_the_stabilized_who_have_no_wound():
    vera = man("Vera", "B3", status="stabilized")
    assert cast_refusal("heal at Vera", vera) == "not_wounded"
    assert cast("heal +great at Vera", vera)["Vera"]["status"] == "active"
    assert cast_refusal("heal +great at Anna", ally()) == "not_wounded"


def test_the_last_power_point_may_be_spent():
    fight = Skirmish(caster(), foe("M2")).correct("Mira", power_points=1)
    assert fight.do("Mira: cast armor at Mira")["Mira"]["power_points"] == 0


@pytest.mark.parametrize(("keys", "points"), [({}, 0), ({"edges": ["mage"]}, 10)])
def test_only_a_mage_has_power_points(keys, points):
    assert Skirmish(ally(**keys), foe())["Anna"]["power_points"] == points


def test_bolts_left_over_go_to_the_last_target():
    played = cast("bolt +extra +extra at Boris, Gleb", foe(), foe("C3", "Gleb"))
    assert struck(played) == ["Boris", "Gleb", "Gleb"]


def test_a_shield_hinders_only_an_enemys_spell_aimed_at_its_bearer():
    rolled = [
        totals(duel("shield at Boris").do(f"Mira: cast {words}"))[0]
        for words in (
            "bolt at Boris",
            "bolt +extra at Gleb, Boris",
            "blast at Boris",
            "bolt at Gleb",
        )
    ]
    assert rolled == [0, 0, 2, 2]
    fight = casts(duel(), "Mira", "shield at Anna")
    assert totals(fight.do("Mira: cast armor at Anna")) == [1]


def test_the_same_spell_on_the_same_target_takes_the_place_of_the_first():
    fight = casts(duel(), "Mira", "armor at Anna", "armor at Anna")
    assert fight["Mira"]["maintaining"] == ["armor"]
    casts(fight, "Mira", "armor +power at Anna", "armor at Anna")
    assert fight["Anna"]["armor"] == 4


def test_an_aura_cast_again_replaces_the_first_whoever_is_in_it():
    fight = casts(duel(), "Mira", "armor +aura").do("Anna: move B8")
    assert casts(fight, "Mira", "armor +aura")["Mira"]["maintaining"] == ["armor"]


def test_dropping_asks_which_only_if_there_is_a_choice():
    fight = casts(duel(), "Mira", "armor at Anna", "armor at Mira", "speed at Anna")
    question = fight.do("Mira: release armor", which_power="1").question("which_power")
    assert [key for key, _ in question.choices] == ["0", "1"]
    assert (question.kind, question.warband, question.fighter) == (
        "choice",
        1,
        fight.unit("Mira").id,
    )
    assert (fight["Anna"]["armor"], fight["Mira"]["armor"]) == (2, 0)
    assert fight.do("Mira: release")["Mira"]["maintaining"] == ["speed"]
    assert (fight.do("Mira: release").asked, fight["Mira"]["maintaining"]) == ([], [])


@pytest.mark.parametrize(
    ("at", "left"),
    [("Boris", ["wall"]), ("Zara", ["wall"]), ("D5", ["armor"]), ("Gleb", None), ("C5", None)],
)
def test_a_spell_is_dispelled_at_its_caster_its_target_or_its_cells(at, left):
    fight, order = duel("armor at Boris", "wall at D5"), f"Mira: cast dispel at {at}"
    if left is None:
        assert fight.refuses(order) == "nothing_to_dispel"
    else:
        assert fight.do(order, dice=SURE)["Zara"]["maintaining"] == left


@pytest.mark.parametrize(
    ("wall", "is_left"),
    [
        ("M4", False),
        ("M16", False),
        ("G10", False),
        ("S10", False),
        ("Q14", False),
        ("T10", True),
        ("R15", True),
    ],
)
def test_a_mass_dispel_ends_the_walls_within_six_steps(wall, is_left):
    fight = Skirmish(caster("M10"), caster("N11", "Zara", 2)).do("end")
    casts(fight, "Zara", f"wall +range at {wall}").do("Zara: move O12", "end").correct(
        "Zara", at="A1"
    )
    casts(fight, "Mira", "armor at Mira").do("Mira: cast dispel +mass", dice=SURE)
    assert (fight["Zara"]["maintaining"], fight["Mira"]["maintaining"]) == (["wall"] * is_left, [])


def test_a_wall_out_of_range_is_not_dispelled():
    assert duel("wall at J2").refuses("Mira: cast dispel at J2") == "out_of_range"


def test_a_mass_succor_touches_only_those_who_need_it():
    played = cast("succor +mass", ally(shaken=True), man("Olga", "B3"), then=["Olga: defend"])
    assert (played["Anna"]["shaken"], played["Olga"]["parry"]) == (False, 7)


def test_only_the_stronger_succor_lets_the_dazed_act():
    fight = Skirmish(caster(), ally(shaken=True), foe("M2")).do(*ROUND, dice=[4])
    assert fight.refuses("Mira: cast succor at Anna") == "not_shaken"
    fight.do("Mira: cast succor +power at Anna", "Anna: defend", dice=SURE)
    assert fight["Anna"]["parry"] == 7


def test_a_flier_crosses_a_wall():
    fight = Skirmish(caster("A1"), foe("H1"), map=["........"])
    assert casts(fight, "Mira", "wall at B1", "flight at C1")["Mira"]["at"] == "C1"


def test_a_shockwave_knocks_down_only_those_standing_beside_him():
    fight = Skirmish(
        caster(), ally(), man("Olga", "C2"), man("Vera", "B3", status="stabilized"), foe("M2")
    )
    fight.do("Mira: cast armor at Mira", dice=[1, 4])
    assert [e.say.args["name"] for e in fight.events if e.say.id == "town.knocked_down"] == [
        "Mira",
        "Anna",
    ]


def test_a_botched_healing_miracle_may_fell_its_patient():
    fight = Skirmish(caster(), ally(tier="wild", wounds=2), foe("M2"))
    assert fight.do("Mira: pray healing_miracle at Anna", dice=[1])["Anna"]["status"] == "dying"


@pytest.mark.parametrize(
    ("words", "area"),
    [
        ("blast at E1", "D1 E1 F1 D2 E2 F2"),
        ("wall at B1, C1", "B1 C1"),
        ("teleport at D3", "D3"),
        ("flight at C2", "B2 C2"),
    ],
)
def test_the_cells_that_a_spell_will_cover_are_shown(words, area):
    shown = Skirmish(caster(), foe("M9")).preview(f"Mira: cast {words}").area
    assert {str(cell) for cell in shown} == set(area.split())


def test_a_teleport_does_not_offer_the_cell_that_it_starts_from():
    fight = Skirmish(caster(), ally(), foe("M9"))
    offered = fight.reach("Mira: cast teleport")
    assert "D3" in offered
    assert fight["Mira"]["at"] not in offered


def test_a_prayer_for_allies_leaves_out_the_enemies_in_range():
    fight = Skirmish(caster(), ally(), foe()).do("Mira: pray strength_of_spirit", dice=[5])
    assert fight.events[-1].say.args["names"] == ("Mira", "Anna")
