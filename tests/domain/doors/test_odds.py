"""The odds that are shown, against playing out every face of the dice."""

from collections import Counter
from dataclasses import replace

import pytest

from domain.core.dice import Generator
from domain.core.table import YES, Table
from domain.state.battle import Deed, Instruction
from tests.support.doors_scenes import anna, boris, ground, horse, monster, play, reserve, topic


def saving_his_life(question):
    return YES if question.dire else question.default


class Scripted(Table):
    """Rolls the given faces, and then says what size of die it would need next."""

    def __init__(self, faces, policy):
        super().__init__(Generator(0), policy=policy)
        self.faces = iter(faces)

    def face(self, throw, sides, label):
        if face := next(self.faces, 0):
            return face
        raise NeedsDie(sides)


class NeedsDie(Exception):
    pass


def _faces(played, deed, faces, sides, policy):
    """Each face with its weight. Faces of a d20 that lead to the same go as one."""
    if sides != 20:
        return [(face, 1 / sides) for face in range(1, sides + 1)]
    alike = {}
    for face in range(1, 21):
        table = Scripted((*faces, face), policy)
        _perform(played, deed, table)
        told = tuple((one.say.id, str(one.say.args.get("result"))) for one in table.events)
        alike.setdefault((told, face if deed.verb == "punch" else 0), []).append(face)
    return [(same[0], len(same) / 20) for same in alike.values()]


def _perform(played, deed, table):
    battle = played.battle.copy()
    try:
        played.rules.combat.perform(battle, battle.unit(played.unit("Anna").id), deed, table)
    except NeedsDie as needed:
        return battle, needed.args[0]
    return battle, 0


def endings(played, deed, policy=saving_his_life, faces=()):
    """Each way that Anna's deed can go: its chance, the battle after it, and what was told."""
    table = Scripted(faces, policy)
    battle, sides = _perform(played, deed, table)
    if not sides:
        yield 1, battle, [topic(event.say) for event in table.events]
        return
    for face, weight in _faces(played, deed, faces, sides, policy):
        for chance, *rest in endings(played, deed, policy, (*faces, face)):
            yield chance * weight, *rest


def outcome(played, battle, told):
    before = played.unit("Boris")
    she, he = battle.unit(played.unit("Anna").id), battle.unit(before.id)
    results = {
        "held": "held" in told,
        "free": "breaks_free" in told,
        "too_late": "too_late" in told,
        "flees": he.status == "fled",
        "falls": not he.is_standing,
        "hit": he.hit_points < before.hit_points or he.mount != before.mount,
        "shield": he.lost != before.lost,
        "cut_down": not she.is_standing,
    }
    return next((result for result, holds in results.items() if holds), "miss")


def counted(played, deed, policy=saving_his_life):
    seen = Counter()
    for chance, battle, told in endings(played, deed, policy):
        seen[outcome(played, battle, told)] += chance
    return pytest.approx(dict(seen))


def shown(played, deed):
    preview = played.rules.combat.preview(played.battle, played.unit("Anna"), deed)
    return {topic(one.outcome): one.chance for one in preview.odds}


SHIELDED = {"gear": ["sword", "shield"], "hit_points": 3}
FAR = {"at": "H2", "hit_points": 2}
RIDER = {"rides": True, "gear": ["spear"]}
TWO_BLOWS = monster("2", attacks=2, damage="d2", hit_points=2)
PARRY = {"orders": ["end", "Boris: parry", "end"], "dice": [6, 1]}
SPITTER = monster("2", attacks=2, damage="d3", gear=[])

# Each with the outcome that it is there for.
CASES = {
    "a sword": ("attack", {}, {"gear": ["mail"], "hit_points": 4}, {}, "falls"),
    "an ogre": ("attack", monster("4+1", damage="d6+2"), {"facing": "north"}, {}, "falls"),
    "two blows": ("attack", monster("2", attacks=2), {"gear": ["plate"]}, {}, "falls"),
    "a sure hit": ("attack", monster("11"), {"hit_points": 7}, {}, "hit"),
    "no hope": ("attack", {}, {"armor_class": -5}, {}, "miss"),
    "a fist": ("punch", {"strength": 15}, {"hit_points": 3}, {}, "falls"),
    "a charge": ("charge", {}, FAR, {}, "falls"),
    "a leap": ("leap", {"hit_points": 7}, {"hit_points": 8}, {"map": ground(B2="^")}, "falls"),
    "cover": ("shoot", {"gear": ["sling"]}, {"at": "T2"}, {"map": ground(S2="=")}, "hit"),
    "late": (
        "shoot",
        {"gear": ["sling"]},
        {"at": "T2"},
        {"orders": ["Anna: move H2"]},
        "too_late",
    ),
    "a grapple": ("grapple", {"gear": [], "level": 2}, {"gear": []}, {}, "held"),
    "a shield": ("attack", {}, SHIELDED, {}, "shield"),
    "a shield, then none": ("attack", monster("2", attacks=2), SHIELDED, {}, "falls"),
    "a first strike": ("charge", {"hit_points": 3}, FAR | {"gear": ["halberd"]}, {}, "cut_down"),
    "a throw": ("charge", SHIELDED, FAR | {"gear": ["halberd", "javelin"]}, {}, "cut_down"),
    "a reaction": ("charge", {"hit_points": 3}, FAR | {"gear": ["sling"]}, {}, "cut_down"),
    "a sword against a grapple": ("grapple", {"gear": [], "hit_points": 2}, {}, {}, "cut_down"),
    "terror": ("charge", {"level": 8}, FAR | monster("1", tests_morale=True), {}, "flees"),
    "a counter": (
        *("attack", TWO_BLOWS, {"gear": ["dagger"], "strength": 15, "hit_points": 3}),
        *(PARRY, "cut_down"),
    ),
    "a disarm": (
        *("attack", {"gear": ["dagger"], "attacks": 2}, {"strength": 15, "hit_points": 7}),
        *(PARRY, "falls"),
    ),
}


@pytest.mark.parametrize(("verb", "hers", "his", "scene", "sought"), CASES.values(), ids=CASES)
def test_the_odds_shown_are_the_odds_played(verb, hers, his, scene, sought):
    played = play([anna(**hers), boris(**his)], **scene)
    deed = Deed(verb, units=(played.unit("Boris").id,))
    assert sought in shown(played, deed)
    assert shown(played, deed) == counted(played, deed)


def test_a_missile_of_his_own_flies_once_for_each_attack():
    played = play([anna(**SPITTER), boris("K2", **SHIELDED)])
    she = played.unit("Anna")
    she.fighter = replace(she.fighter, sheet=replace(she.sheet, ranges=(2, 4, 6)))
    deed = Deed("shoot", units=(played.unit("Boris").id,))
    assert {"shield", "falls"} <= shown(played, deed).keys()
    assert shown(played, deed) == counted(played, deed)


@pytest.mark.parametrize("mods", [(), ("unhorse",)])
def test_hooves_count(mods):
    his = {"hit_points": 4, "rides": bool(mods)}
    played = play([anna(**RIDER), horse(attacks=2, damage="d2"), boris(**his), horse(2)])
    played.unit("Anna").began_in_melee = True
    deed = Deed("attack", units=(played.unit("Boris").id,), mods=mods)
    assert shown(played, deed) == counted(played, deed)
    assert shown(played, deed)["falls"] > (0 if mods else 0.55 / 2)


@pytest.mark.parametrize(("when", "answer"), [("always", "yes"), ("never", "no")])
def test_a_standing_instruction_decides_the_shield(when, answer):
    played = play([anna(), boris(**SHIELDED)])
    played.unit("Boris").instructions = (Instruction("shield", when),)
    deed = Deed("attack", units=(played.unit("Boris").id,))
    assert shown(played, deed) == counted(played, deed, lambda question: answer)


def test_the_threat_of_an_archer_who_stands_still_is_two_shots():
    played = play([anna(hit_points=1), boris("K2", gear=["short_bow"]), reserve()])
    she = played.unit("Anna")
    survey = played.rules.lookout.survey(played.battle, she)
    (threat,) = (one for one in survey.threats(she.at) if one.by == played.unit("Boris").id)
    one_shot = 0.65
    assert (str(threat.start), threat.fells) == ("K2", pytest.approx(1 - (1 - one_shot) ** 2))
