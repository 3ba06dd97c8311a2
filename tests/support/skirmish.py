"""A `town` scene that is played a line at a time, with every question kept.

fight = Skirmish(ally(), foe()).do("Anna: attack Boris", dice=[5, 4, 4])
assert fight.refuses("Anna: run A1") == "undeclared"
"""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from data.scenes.play import play_scene
from data.words.vocabulary import vocabulary
from data.words.voice import LANGUAGES, Voice
from domain.core.say import Refusal
from domain.orders.corrections_battle import CorrectBattle, CorrectUnit
from domain.orders.engine import play
from domain.orders.fighting import Go
from domain.orders.tabletop import StartAtTable
from domain.state.battle import Deed
from domain.typed_orders import parse_line


def last_word(message):
    return message.id.rpartition(".")[2]


def chances(odds):
    """Odds by the last word of each outcome, to compare with exact fractions."""
    return pytest.approx({last_word(outcome): chance for outcome, chance in odds})


class Skirmish:
    """Dice that are not given show 2, and questions that are not answered take their default."""

    def __init__(self, *fighters, **keys):
        scene = play_scene({"fighters": list(fighters), **keys})
        self.rules, self.campaign, self.battle = scene.rules, scene.campaign, scene.battle
        self.events, self.questions = [], []
        self._words = vocabulary(self.rules.pack)

    @classmethod
    def at_table(cls, *fighters, strangers=0, **terms):
        """With `strangers`, side 2 is a bare count of fighters called Orc 1, Orc 2 and so on."""
        enemy = 0 if strangers else 2
        return cls(*fighters, stage="camp").do(StartAtTable(1, enemy, strangers, "Orc", **terms))

    def house_rules(self, **tables):
        """Adds or replaces entries of the pack."""
        pack = self.rules.pack
        changed = {name: getattr(pack, name) | entries for name, entries in tables.items()}
        self.rules = make_rules(replace(pack, **changed), self.rules.options)
        return self

    def unit(self, name):
        return next(unit for unit in self.battle.units if unit.name == name)

    def fighter(self, name):
        return next(one for one in self.campaign.fighters if one.name == name)

    def __getitem__(self, name):
        return self.rules.combat.unit_summary(self.battle, self.unit(name))

    def _parsed(self, line):
        is_text = isinstance(line, str)
        return parse_line(line, self.campaign, self.rules, self._words) if is_text else [line]

    def do(self, *lines, dice=(), **answers):
        """Answers go by `topic`. A list of names picks those fighters."""
        faces, self.events, self.questions = list(dice), [], []

        def policy(question):
            self.questions.append(question)
            self._voice(question.text)
            answer = answers.get(self.topic(question), question.default)
            if question.kind == "die":
                answer = faces.pop(0) if faces else 2
            elif isinstance(answer, list):
                answer = ",".join(str(self.unit(name).id) for name in answer)
            question.check(str(answer))
            return str(answer)

        for line in lines:
            for order in self._parsed(line):
                played = play(order, self.campaign, self.rules, typed=True, policy=policy)
                self.campaign, self.battle = played.campaign, played.campaign.battle or self.battle
                self.events += played.events
        for event in self.events:
            self._voice(event.say)
        assert not faces, self.told
        return self

    def _voice(self, message):
        for language in LANGUAGES:
            Voice(language, self.rules.pack.name_of)(message)

    def refuses(self, line, **answers):
        """The last word of the reason."""
        with pytest.raises(Refusal) as refused:
            self.do(line, **answers)
        self._voice(refused.value.why)
        return last_word(refused.value.why)

    def go(self, name, verb, *targets, what="", mods=()):
        """An order that the typed grammar need not allow."""
        unit, units = self.unit(name), tuple(self.unit(one).id for one in targets)
        return Go(unit.warband, unit.id, (Deed(verb, what, units, mods=mods),))

    def correct(self, name, **values):
        return self.do(self.correction(name, **values))

    def correction(self, name, **values):
        """Of one fighter, or with no name of the battle."""
        if name is None:
            return CorrectBattle(1, values, "Misread die")
        return CorrectUnit(1, values, "Misread die", self.unit(name).id)

    def ids(self, *names):
        return tuple(str(self.unit(name).id) for name in names)

    def _deed(self, line):
        (order,) = self._parsed(line)
        return self.battle, self.battle.unit(order.fighter), order.deeds[0]

    def preview(self, line):
        return self.rules.combat.preview(*self._deed(line))

    def reach(self, line):
        return {str(cell) for cell in self.rules.combat.reach(*self._deed(line))}

    def offered(self, name):
        offers = self.rules.combat.offers(self.battle, self.unit(name))
        return {offer.deed.verb for offer in offers}

    @staticmethod
    def topic(question):
        return last_word(question.text) if question.id == "table" else question.id

    @property
    def asked(self):
        return [self.topic(one) for one in self.questions if one.kind != "die"]

    def question(self, topic):
        return next(one for one in self.questions if self.topic(one) == topic)

    @property
    def told(self):
        return [last_word(event.say) for event in self.events]
