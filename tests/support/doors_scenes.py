"""Scenes of `doors`. Unless told otherwise Anna and Boris have a sword and hit each other on 10."""

import pytest

from data.scenes.table import SceneTable
from data.words.vocabulary import vocabulary
from data.words.voice import LANGUAGES, Voice
from domain.core.grid import cell_named
from domain.core.say import Problem
from domain.orders.corrections_battle import CorrectBattle, CorrectUnit
from domain.orders.fighting import StartBattle
from domain.orders.tabletop import StartAtTable
from domain.state.battle import Deed
from domain.typed_orders import parse_line
from tests.support import scenes
from tests.support.scenes import fighter

PLAIN = 10  # Attack bonus +1 and armour class 9.
NEXT_ROUND = ("end", "end")
SIDE_1_FIRST = [6, 1]
CORRIDOR = ["#" * 20, *["." * 20] * 3, "#" * 20]
FIELD = ["." * 80] * 3


def anna(at="B2", **keys):
    return fighter("Anna", at, **keys)


def boris(at="C2", **keys):
    return fighter("Boris", at, 2, **keys)


def reserve(side=2, **keys):
    """Someone far off, who keeps his side in the battle."""
    return fighter(*(("Yuri", "A20"), ("Gleb", "Z20"))[side - 1], side, **keys)


def horse(side=1, **keys):
    usual = {"class": "horse", "hit_dice": "2", "armor_class": 7, "move": 24}
    return fighter(("Ash", "Bay")[side - 1], None, side, **usual | keys)


def monster(hit_dice, **keys):
    return {"class": "monster", "hit_dice": hit_dice, **keys}


def ground(**cells):
    """An open map with something in a few cells: `ground(B2="/")`."""
    return [
        "".join(cells.get(f"{column}{row}", ".") for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        for row in range(1, 21)
    ]


def play(fighters, *orders, **keys):
    return scenes.play(fighters, *orders, rules="doors", **keys)


def refusal(fighters, *orders, **keys):
    """Why the last order is refused."""
    return why(play(fighters, *orders, refused=len(orders), **keys))


def why(played):
    """The reason for the scene's refusal, if it had one."""
    return played.refusal and topic(played.refusal)


def rolls(played):
    """Who rolled to hit, and what it came to."""
    found = [event.say.args for event in played.events if event.say.id == "doors.attack"]
    return [(args["name"], args["total"]) for args in found]


def modifier(fighters, *orders, before=(), **keys):
    """How much better than a plain attack the last one is. It rolls a 1."""
    return rolls(play(fighters, *orders, dice=[*before, 1], **keys))[-1][1] - 1 - PLAIN


def topic(said):
    return said.id.rpartition(".")[2]


class _Players(SceneTable):
    """Answers by the question's topic, or else gives the likely answer. A name picks a fighter."""

    def __init__(self, dice, says, ids):
        super().__init__(0, dice, (), ())
        self.says, self.ids, self.sides = says, ids, []

    def face(self, throw, sides, label):
        self.sides.append(sides)
        return super().face(throw, sides, label)

    def _answer(self, question):
        self.asked.append(question)
        said = str(self.says.get(topic(question.text), question.default))
        answer = ",".join(str(self.ids.get(word, word)) for word in said.split(","))
        question.check(answer)
        return answer


class Game:
    """A scene that goes on, with any orders and answers: `game.do("Anna: move", how_far=3)`.

    `events`, `questions` and the dice's `sides` are those of the last `do`.
    """

    def __init__(self, fighters, **keys):
        played = play(fighters, **keys)
        self.rules, self.campaign = played.rules, played.campaign
        self.combat, self.words = self.rules.combat, vocabulary(self.rules.pack)

    @property
    def battle(self):
        return self.campaign.battle

    @property
    def asked(self):
        return [topic(question.text) for question in self.questions]

    def question(self, about):
        return self.questions[self.asked.index(about)]

    def unit(self, name):
        return next(unit for unit in self.battle.units if unit.name == name)

    def __getitem__(self, name):
        return self.combat.unit_summary(self.battle, self.unit(name))

    def do(self, *orders, dice=(), **says):
        """Fails unless all the dice are used, and everything told or asked has words."""
        campaign = self.campaign
        units = campaign.battle.units if campaign.battle else ()
        table = _Players(dice, says, {unit.name: unit.id for unit in units})
        for line in orders:
            is_typed = isinstance(line, str)
            for order in parse_line(line, campaign, self.rules, self.words) if is_typed else [line]:
                table.heard = {}
                campaign = order.resolve(campaign, self.rules, table)
        assert table.used == len(dice)
        self.campaign, self.events, self.questions = campaign, table.events, table.asked
        self.sides = table.sides
        self._say(*(event.say for event in self.events))
        for question in self.questions:
            self._say(question.text, *(label for _, label in question.choices))
        return self

    def _say(self, *messages):
        for language in LANGUAGES:
            voice = Voice(language, self.rules.pack.name_of)
            for message in messages:
                voice(message)

    def refusal(self, order, **keys):
        with pytest.raises(Problem) as refused:
            self.do(order, **keys)
        self._say(refused.value.why)
        return topic(refused.value.why)

    def correction(self, name, **values):
        return CorrectUnit(1, values, "A spell", self.unit(name).id)

    def correct(self, name, **values):
        return self.do(self.correction(name, **values))

    def correct_battle(self, **values):
        return self.do(CorrectBattle(1, values, "A slip"))

    def offers(self, name):
        """His deeds as they are typed, "draw mace", each with its offer."""
        found = self.combat.offers(self.battle, self.unit(name))
        self._say(*(one.label for offer in found for one in (offer, *offer.boosts)))
        return {f"{one.deed.verb} {one.deed.what}".strip(): one for one in found}

    def preview(self, name, verb, at, *mods):
        """`at` is a fighter or a cell."""
        cell = cell_named(at)
        aim = {"cells": (cell,)} if cell else {"units": (self.unit(at).id,)}
        shown = self.combat.preview(self.battle, self.unit(name), Deed(verb, mods=mods, **aim))
        self._say(*shown.lines, *(one.outcome for one in shown.odds))
        return shown

    def reach(self, name, verb="move"):
        return {str(cell) for cell in self.combat.reach(self.battle, self.unit(name), Deed(verb))}


def at_table(fighters, strangers=0, darkness=0, **keys):
    """A battle with no map, which side 1 opens. Strangers are called Orc 1, Orc 2 and so on."""
    start = StartAtTable(1, 0 if strangers else 2, strangers, "Orc", darkness=darkness)
    return Game(fighters, stage="camp", **keys).do(start, dice=SIDE_1_FIRST)


def on_mission(fighters, mission):
    """A mission of the pack, deployed as it comes, which side 1 opens."""
    game = Game(fighters, stage="camp")
    return game.do(StartBattle(1, 2, mission), *NEXT_ROUND, dice=SIDE_1_FIRST)


def chances(odds):
    return {topic(one.outcome): pytest.approx(one.chance) for one in odds}
