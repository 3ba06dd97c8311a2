"""Play a scene written as Python data, for tests of the rules.

played = play([anna(), boris(shaken=True)], "Anna: attack Boris", dice=[5, 2, 4, 4])
assert played["Boris"]["wounds"] == 1
assert played.unit("Boris").status == "dying"
"""

from data.scenes.play import play_scene
from data.words.voice import LANGUAGES, Voice


def fighter(name, at=None, side=1, **keys):
    return {"name": name, "side": side, **({"at": at} if at else {}), **keys}


def anna(at="B2", **keys):
    """A Wild Card of side 1, with Fighting d8 and a short sword."""
    usual = {"tier": "wild", "skills": {"fighting": "d8"}, "gear": ["short_sword"]}
    return fighter("Anna", at, **usual | keys)


def boris(at="C2", **keys):
    """An Extra of side 2 next to Anna, with Parry 5 and Toughness 5."""
    return fighter("Boris", at, **{"side": 2, "skills": {"fighting": "d6"}} | keys)


def reserves():
    """Two far-off Extras who keep side 2 in the battle. Listed before Boris, Gleb leads it."""
    return [fighter("Gleb", "H2", 2), fighter("Dana", "H3", 2)]


class Played:
    def __init__(self, performance):
        self.rules, self.campaign = performance.rules, performance.campaign
        self.battle, self.refusal = performance.battle, performance.refusal
        self.refused, self.dice_left = performance.refused, performance.dice_left
        self.events = [event for log in performance.logs for event in log]
        self.questions = list(performance.questions)
        self.summary = performance.summary()

    def __getitem__(self, name):
        """The fighter as `play --json` gives him."""
        return self.summary["fighters"][name]

    def unit(self, name):
        return next(unit for unit in self.battle.units if unit.name == name)

    @property
    def told(self):
        """The message ids of the events."""
        return [event.say.id for event in self.events]

    @property
    def asked(self):
        """The questions, written as `answers` has them: "Anna reroll"."""
        names = {one.id: one.name for one in self.campaign.fighters}
        return [f"{names.get(one.fighter, '')} {one.id}".strip() for one in self.questions]

    def log(self, language="en"):
        voice = Voice(language, self.rules.pack.name_of)
        return [voice(event.say) for event in self.events]


def play(fighters, *orders, dice=(), refused=0, dice_left=0, **keys):
    """Fails unless just that order is refused, just that many faces are left, and all has words.

    `dice=None` rolls seeded dice. Other keys are the scene's own.
    """
    scene = {"fighters": list(fighters), "orders": list(orders), **keys}
    if dice is not None:
        scene["dice"] = list(dice)
    played = Played(play_scene(scene))
    for language in LANGUAGES:
        played.log(language)
    why = Voice("en", played.rules.pack.name_of)(played.refusal) if played.refusal else ""
    story = "\n".join([*played.log(), why])
    assert played.refused == refused, story
    assert played.dice_left == dice_left, story
    return played
