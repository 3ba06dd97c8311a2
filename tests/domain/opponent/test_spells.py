"""For each spell and prayer, a position in which the computer should think of it."""

import pytest

from domain.core.grid import cell_named, cells_apart
from domain.core.table import likely_answer
from domain.opponent.best import BestPlayer
from domain.orders.engine import play as give
from domain.orders.fighting import Go
from domain.town.unit import Kept
from tests.support.scenes import play
from tests.support.trials import PACK, ally, caster, foe, man

OPEN = ["." * 26] * 20
RIVER = ["." * 4 + "#" + "." * 21] * 19 + ["." * 26]
SWORD = {"gear": ["short_sword"], "tier": "wild"}


def archer(at, name):
    return foe(at, name, gear=["bow"])


def position(power, *others, rows=OPEN):
    """Mira knows only that power, and her comrades have had their go."""
    known = {"spells": [], "prayers": []} | {_kind(power): [power]}
    scene = play([caster("B2", tier="wild", **known), *others], map=rows)
    for unit in scene.battle.units:
        unit.done = unit.name != "Mira"
    return scene


def _kind(power):
    return "spells" if power in PACK.spells else "prayers"


def her_deeds(scene):
    player, campaign, deeds = BestPlayer(scene.rules), scene.campaign, []
    while campaign.live_battle and isinstance(order := player.advise(campaign.battle).order, Go):
        deeds += order.deeds
        campaign = give(order, campaign, scene.rules, policy=likely_answer).campaign
    return deeds


def casting(scene):
    return next((deed for deed in her_deeds(scene) if deed.verb in ("cast", "pray")), None)


def keeping(scene, name, **kept):
    scene.battle.kept = (Kept(caster=scene.unit(name).id, kind="spells", **kept),)
    return scene


BEFORE_A_FIGHT = [ally("C3", **SWORD), foe("M3")]
WOUNDED = [ally("C3", tier="wild", wounds=2), foe("Z20")]
POSITIONS = {
    "bolt": [foe("K2")],
    "blast": [foe("K2"), foe("K3", "Gleb"), foe("L2", "Ivan")],
    "drain": [caster("J2", "Boris", 2)],
    "shield": BEFORE_A_FIGHT,
    "armor": BEFORE_A_FIGHT,
    "warriors_gift": BEFORE_A_FIGHT,
    "speed": BEFORE_A_FIGHT,
    "heal": WOUNDED,
    "succor": [ally("C3", shaken=True, **SWORD), foe("M3")],
    "dispel": [caster("H2", "Boris", 2, tier="wild", attributes={"vigor": "d10"})],
    "flight": [ally("T2"), foe("Z2")],
    "teleport": [ally("B9"), foe("C2", **SWORD), foe("C3", "Gleb", **SWORD)],
    "wall": [archer("T2", "Boris"), archer("T3", "Gleb")],
    "steadfast_faith": BEFORE_A_FIGHT,
    "strength_of_spirit": BEFORE_A_FIGHT,
    "righteous_ward": BEFORE_A_FIGHT,
    "healing_miracle": WOUNDED,
}


@pytest.mark.parametrize("power", [*PACK.spells, *PACK.prayers])
def test_it_uses_every_power(power):
    scene = position(power, *POSITIONS[power], rows=RIVER if power == "flight" else OPEN)
    if power == "dispel":
        boris = scene.unit("Boris").id
        keeping(scene, "Boris", power="armor", targets=(boris,), effects={"armor": 2})
    assert casting(scene).what == power


@pytest.mark.parametrize("power", ["flight", "teleport", "wall"])
def test_it_spends_nothing_on_the_ground_without_a_reason(power):
    assert casting(position(power, ally("C3"), foe("Z20"))) is None


@pytest.mark.parametrize("power", ["flight", "teleport", "wall"])
def test_an_order_of_intent_is_offered_none_of_them(power):
    scene = position(power, *POSITIONS[power])
    found = scene.rules.tactics.choices(scene.battle, scene.unit("Mira"), lambda _: 1.0)
    assert [one.is_rash for one in found if one.deed.verb == "cast"] == [True]


def test_it_teleports_out_of_reach_and_towards_comrades():
    scene = position("teleport", *POSITIONS["teleport"])
    (cell,) = casting(scene).cells
    assert cells_apart(cell, scene.unit("Boris").at) >= 7
    assert cells_apart(cell, scene.unit("Anna").at) == 1


def test_it_does_not_wall_in_its_own_shooters():
    bowmen = [man(name, at, gear=["bow"]) for name, at in (("Anna", "A2"), ("Vera", "A3"))]
    scene = position("wall", *bowmen, archer("T2", "Boris"))
    found = scene.rules.tactics.choices(scene.battle, scene.unit("Mira"), lambda _: 1.0)
    assert [one for one in found if one.deed.verb == "cast"] == []


@pytest.mark.parametrize(
    ("enemy", "is_dropped"), [(archer("T2", "Boris"), False), (foe("T2"), True)]
)
def test_it_keeps_a_wall_only_while_that_stops_shots(enemy, is_dropped):
    cells = tuple(map(cell_named, ("D1", "D2", "D3")))
    scene = keeping(position("wall", enemy), "Mira", power="wall", cells=cells, effects={})
    assert (her_deeds(scene)[0].verb == "release") == is_dropped
