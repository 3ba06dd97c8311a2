"""T9: how a spell looks is picked or typed, kept on the sheet, and told."""

from dataclasses import replace

import pytest

from domain.core.say import Problem
from domain.core.table import likely_answer
from domain.orders.engine import play as give
from domain.orders.fighting import Go
from domain.orders.roster import Edit
from domain.orders.trappings import SetTrapping
from domain.state.battle import Deed
from tests.support.scenes import play
from tests.support.skirmish import Skirmish
from tests.support.trials import PACK, cast, caster, foe, trial


def in_camp():
    scene = play([caster(spells=["bolt", "wall"]), foe()])
    return replace(scene.campaign, battle=None, battlefields=()), scene.rules, scene.unit("Mira")


def after(*changes):
    """Her trappings after each: the text of a `SetTrapping` for Bolt, or the values of a form."""
    campaign, rules, mira = in_camp()
    for one in changes:
        ids = mira.warband, mira.id
        order = SetTrapping(*ids, "bolt", one) if isinstance(one, str) else Edit(*ids, one)
        campaign = give(order, campaign, rules).campaign
    return campaign.fighter(mira.id).sheet.trappings


def bolt(own="", *mods):
    scene = trial([caster(), foe("H2"), foe("Z20", "Zed")])
    mira, boris = scene.unit("Mira"), scene.unit("Boris")
    mira.fighter = replace(mira.fighter, sheet=replace(mira.sheet, trappings={"bolt": own}))
    order = Go(mira.warband, mira.id, (Deed("cast", "bolt", (boris.id,), mods=mods),))
    played = give(order, scene.campaign, scene.rules, policy=likely_answer)
    scene.events = played.events
    return scene, played.battle.unit(mira.id).power_points


def test_every_spell_has_trappings_of_its_own_in_both_languages():
    every = [(key, one) for spell in PACK.spells.values() for key, one in spell.trappings.items()]
    assert all(len(spell.trappings) >= 3 for spell in PACK.spells.values())
    assert all(one.en and one.ru for _, one in every)
    assert len(dict(every)) == len(every)


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        (["hornets"], "hornets"),
        (["Злые  шершни"], "hornets"),
        (["hornets", "green [b]fire"], "green [b]fire"),
        (["green fire", {"trapping.bolt": "nails"}], "nails"),
        (["nails", {"own_trapping.bolt": "green fire"}], "green fire"),
        (["green fire", {"xp": 3}], "green fire"),
        (["nails", {"xp": 3}], "nails"),
        (["nails", ""], None),
        (["nails", {"spells": ("wall",)}], None),
    ],
)
def test_it_is_picked_or_typed(changes, kept):
    assert after(*changes) == ({"bolt": kept} if kept else {})


@pytest.mark.parametrize(
    ("spell", "text", "why"),
    [
        ("blast", "fire", "town.no.trapping_spell"),
        ("bolt", "o" * 61, "town.no.long_trapping"),
        ("bolt", "", "camp.no_change"),
    ],
)
def test_what_cannot_be_set(spell, text, why):
    campaign, rules, mira = in_camp()
    with pytest.raises(Problem) as refused:
        give(SetTrapping(mira.warband, mira.id, spell, text), campaign, rules)
    assert refused.value.why.id == why


def test_the_log_tells_it_in_the_readers_language():
    scene, _ = bolt("hornets")
    assert "Mira's spell takes shape: angry hornets." in scene.log()
    assert any(line.endswith("облик: злые шершни.") for line in scene.log("ru"))
    assert "Mira's spell takes shape: {green} fire." in bolt("{green} fire")[0].log()
    assert "town.trapping" not in bolt()[0].told


def test_one_named_for_a_casting_comes_first_and_costs_nothing():
    scene, points = bolt("hornets", "nails")
    assert "Mira's spell takes shape: white-hot nails." in scene.log()
    assert points == bolt()[1]


@pytest.mark.parametrize(
    ("mods", "why"), [(("nails", "embers"), "two_trappings"), (("soot",), "such_trapping")]
)
def test_a_casting_takes_one_of_its_own(mods, why):
    with pytest.raises(Problem) as refused:
        bolt("", *mods)
    assert refused.value.why.id == f"town.no.{why}"


@pytest.mark.parametrize("words", ["+hornets", "angry hornets", "+злые шершни"])
def test_a_typed_order_names_one(words):
    played = cast(f"bolt {words} at Boris", foe("H2"))
    assert "Mira's spell takes shape: angry hornets." in played.log()


@pytest.mark.parametrize("words", ["+дальность", "+увеличение дальности"])
def test_a_boost_is_known_by_its_released_name_and_by_the_sources(words):
    fight = Skirmish(caster(), foe("T2"), map=["." * 24] * 4)
    fight.do(f"Mira: cast bolt as hornets {words} at Boris")
    assert fight["Mira"]["power_points"] == 8
