"""Scenes in which every die that is not given shows 2, so that a total shows its modifiers."""

from data.packs.stock import stock_pack
from data.scenes.play import play_scene
from data.words.voice import LANGUAGES
from tests.support.scenes import Played, fighter

PACK = stock_pack("town")
SURE = (12, 11)  # A caster's roll that meets any difficulty, with a raise.
_SKILLS = ("fighting", "shooting", "throwing", "stealth", "climbing", "healing", "notice")


def man(name, at, side=1, *, abilities=(), skills=(), **keys):
    """An Extra with d6 in everything, so Parry 5 and Toughness 5, who never tests for morale."""
    usual = dict.fromkeys((*_SKILLS, "taunt", "intimidation"), "d6") | dict(skills)
    return fighter(name, at, side, abilities=["fearless", *abilities], skills=usual, **keys)


def ally(at="B2", **keys):
    return man("Anna", at, **keys)


def foe(at="C2", name="Boris", **keys):
    return man(name, at, 2, **keys)


def caster(at="A2", name="Mira", side=1, **keys):
    powers = {"spells": list(PACK.spells), "prayers": list(PACK.prayers)}
    return man(name, at, side, skills={"magic": "d12", "prayer": "d12"}, **powers | keys)


def east(steps):
    """The cell that many steps from A2."""
    return f"{chr(ord('A') + steps)}2"


def _played(fighters, orders, dice, keys):
    scene = {"fighters": list(fighters), "orders": list(orders), "dice": [*dice, *[2] * 60]}
    played = Played(play_scene(scene | keys))
    for language in LANGUAGES:
        played.log(language)
    assert played.refused in (0, len(orders)), (played.log(), played.refusal)
    return played


def trial(fighters, *orders, dice=(), **keys):
    played = _played(fighters, orders, dice, keys)
    assert not played.refusal, (played.log(), played.refusal)
    return played


def refusal(fighters, *orders, dice=(), **keys):
    """Why the last order is refused, such as "out_of_range", or None."""
    why = _played(fighters, orders, dice, keys).refusal
    return why.id.rpartition(".")[2] if why else None


def cast(words, *others, then=(), dice=(), **keys):
    """Mira casts from A2 and succeeds. Zed, far away, keeps side 2 in the battle."""
    fighters = [caster(), foe("Z20", "Zed"), *others]
    return trial(fighters, f"Mira: cast {words}", *then, dice=[*SURE, *dice], **keys)


def cast_refusal(words, *others, then=(), **keys):
    fighters = [caster(), foe("Z20", "Zed"), *others]
    return refusal(fighters, f"Mira: cast {words}", *then, dice=SURE, **keys)


def modifier(played):
    """Of the last trait roll, whose dice all showed 2."""
    rolls = [event.say.args for event in played.events if event.say.id == "town.roll"]
    return rolls[-1]["total"][0] - 2


def struck(played):
    """Whom each damage roll was against."""
    return [event.say.args["name"] for event in played.events if event.say.id == "town.damage"]
