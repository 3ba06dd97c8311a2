"""The odds that are shown, against playing out every face of the dice."""

from collections import Counter

import pytest

from domain.core.dice import Generator
from domain.core.table import Table, likely_answer
from domain.state.battle import Deed
from tests.support.doors_scenes import (
    anna,
    boris,
    ground,
    monster,
    play,
)


class Scripted(Table):
    """Rolls the given faces, and then says what size of die it would need next."""

    def __init__(self, faces):
        super().__init__(Generator(0), policy=likely_answer)
        self.faces = iter(faces)

    def face(self, throw, sides, label):
        if face := next(self.faces, 0):
            return face
        raise NeedsDie(sides)


class NeedsDie(Exception):
    pass


def endings(played, deed, faces=()):
    """Each way that Anna's deed can go: its chance, Boris after it, and what was told."""
    battle, table = played.battle.copy(), Scripted(faces)
    try:
        played.rules.combat.perform(battle, battle.unit(played.unit("Anna").id), deed, table)
    except NeedsDie as needed:
        (sides,) = needed.args
        for face in range(1, sides + 1):
            for chance, *rest in endings(played, deed, (*faces, face)):
                yield chance / sides, *rest
    else:
        yield 1, battle.unit(deed.units[0]), [event.say.id for event in table.events]


def outcome(before, after, told):
    for message, result in (("held", "held"), ("breaks_free", "free"), ("too_late", "too_late")):
        if f"doors.{message}" in told:
            return result
    return (
        "falls"
        if not after.is_standing
        else "hit"
        if after.hit_points < before.hit_points
        else "miss"
    )


CASES = {
    "a sword": ("attack", {}, {"gear": ["mail"], "hit_points": 4}, {}),
    "an ogre": ("attack", monster("4+1", damage="d6+2"), {"facing": "north"}, {}),
    "two blows": ("attack", monster("2", attacks=2), {"gear": ["plate"]}, {}),
    "a sure hit": ("attack", monster("11"), {"hit_points": 7}, {}),
    "no hope": ("attack", {}, {"armor_class": -5}, {}),
    "a fist": ("punch", {"strength": 15}, {"hit_points": 3}, {}),
    "a charge": ("charge", {}, {"at": "H2", "hit_points": 2}, {}),
    "a leap": ("leap", {}, {"hit_points": 8}, {"map": ground(B2="^")}),
    "a shot into cover": ("shoot", {"gear": ["sling"]}, {"at": "T2"}, {"map": ground(S2="=")}),
    "a hurried shot": ("shoot", {"gear": ["sling"]}, {"at": "T2"}, {"orders": ["Anna: move H2"]}),
    "a grapple": ("grapple", {"gear": [], "level": 2}, {"gear": []}, {}),
}


@pytest.mark.parametrize(("verb", "hers", "his", "scene"), CASES.values(), ids=CASES)
def test_the_odds_shown_are_the_odds_played(verb, hers, his, scene):
    played = play([anna(**hers), boris(**his)], **scene)
    target = played.unit("Boris")
    deed, counted = Deed(verb, units=(target.id,)), Counter()
    for chance, after, told in endings(played, deed):
        counted[f"doors.result.{outcome(target, after, told)}"] += chance
    shown = played.rules.combat.preview(played.battle, played.unit("Anna"), deed).odds
    assert {one.outcome.id: one.chance for one in shown} == pytest.approx(dict(counted))
