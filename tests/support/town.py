"""A club with the town on, in which every sentence is checked in both languages."""

from dataclasses import replace
from functools import cache

import pytest

from data.packs.stock import make_rules
from data.words.voice import LANGUAGES, Voice
from domain.core.say import Problem
from domain.core.table import Answer
from domain.league.records import as_reported, record_of
from domain.orders.aftermath import RollInjury
from domain.orders.engine import play
from domain.orders.records import AmendBattle
from domain.orders.reports import Report
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.surgeon import Operate
from domain.orders.streets.switching import SetTown
from domain.streets.errands import runners
from domain.streets.parts import PARTS
from domain.streets.surgeon import patients
from tests.support.league import Club


class StrictVoice(Voice):
    def _field(self, message, field, spec):
        is_optional = field.startswith("@") or spec.startswith("?")
        assert field in message.args or is_optional, f"{message.id} lacks {field}"
        return super()._field(message, field, spec)


@cache
def _founded(count, seed):
    return Club(count, "town", seed)


class Town(Club):
    """`ours` is Marta's watch, and `theirs` Varvara's rats. Each has 100 crowns."""

    def __init__(self, count=2, on=PARTS, seed=1):
        vars(self).update(vars(_founded(count, seed)))
        self.ours, self.theirs = self.bands[:2]
        for band in self.bands:
            self.set_band(band, treasury=100)
        if on:
            self.give(SetTown(0, tuple(on)))

    def twin(self):
        twin = object.__new__(Town)
        vars(twin).update(vars(self))
        return twin

    def __getitem__(self, name):
        return next(one for one in self.campaign.fighters if one.name == name)

    @property
    def band(self):
        return self.campaign.warband(self.ours)

    @property
    def view(self):
        return self.campaign, self.rules, self.ours

    def set(self, name, /, **fields):
        self.campaign = self.campaign.with_fighter(replace(self[name], **fields))

    def set_band(self, band, **fields):
        self.campaign = self.campaign.with_warband(replace(self.campaign.warband(band), **fields))

    def set_pack(self, **tables):
        self.rules = make_rules(replace(self.rules.pack, **tables))

    def say(self, message):
        """In English, once it has been said in every language."""
        voices = (StrictVoice(one, self.rules.pack.name_of) for one in LANGUAGES)
        return next(iter([voice.value(message) for voice in voices]))

    def give(self, order, *replies):
        """With `replies`, the dice are typed, and the order must ask for just so many."""
        answers = []
        for reply in replies:
            question = play(order, self.campaign, self.rules, answers, typed=True).question
            self.say((question.text, *(text for _, text in question.choices)))
            answers.append(Answer(question.key, str(reply)))
        typed = bool(replies)
        played = play(order, self.campaign, self.rules, answers, typed=typed, unattended=not typed)
        assert played.question is None
        self.campaign, self.told = played.campaign, [event.say.id for event in played.events]
        self.log = [self.say(event.say) for event in played.events]
        return played

    def refuses(self, order):
        with pytest.raises(Problem) as raised:
            self.give(order)
        self.say(raised.value.why)
        return raised.value.why.id

    def fight(self, outcome="won", district="", enemy=0, mission="", **fallen):
        """Each of the `fallen` ends Out and rolls those faces. Both sides take their award."""
        sides = self.sides(self.ours, enemy or self.theirs, outcome, **dict.fromkeys(fallen, "out"))
        self.give(Report(0, sides, mission, district=district))
        for name, faces in fallen.items():
            self.give(RollInjury(self[name].warband, self[name].id), *faces)
        self.settle()

    def lose(self, *names, district=""):
        """A battle in which these are captured, and otherwise unhurt."""
        self.fight("lost", district, **dict.fromkeys(names, (6, 6, 1)))

    def errand(self, name, errand, target="", *faces):
        return self.give(RunErrand(self[name].warband, self[name].id, errand, str(target)), *faces)

    def close(self):
        for band in self.campaign.warbands:
            if band.abroad:
                self.give(CloseBooks(band.id))

    def amend(self, battle, outcomes=None, district=None, **endings):
        names = {one.id: one.name for one in self.campaign.fighters}
        sides = tuple(
            replace(
                side,
                outcome=outcomes[place] if outcomes else side.outcome,
                fates=tuple(
                    replace(one, ended=endings.get(names[one.fighter], one.ended), injury="")
                    for one in side.fates
                ),
            )
            for place, side in enumerate(
                as_reported(self.campaign, record_of(self.campaign, battle))
            )
        )
        self.give(AmendBattle(0, battle, sides, district=district))


def without(*parts):
    return tuple(part for part in PARTS if part not in parts)


def random_town_order(campaign, rules, band, random):
    """Any of the town's orders that might suit the warband. It may still be refused."""
    own, able = campaign.roster(band), runners(campaign, rules, band)
    held = [one for one in campaign.fighters if one.held_by == band]
    lost = [one for one in own if one.held_by]
    orders = [
        MeetEvent(band),
        CloseBooks(band),
        Build(band, random.choice(list(rules.pack.rooms))),
        *(RunErrand(band, f.id, random.choice(list(rules.pack.errands))) for f in able[:4]),
        *(Operate(band, one.id) for one, _ in patients(campaign, rules, band)),
        *(PayRansom(band, one.id) for one in lost[:1]),
        *(order for f in held[:1] for order in (LetGo(band, f.id), NameRansom(band, f.id, 3))),
        *(Exchange(band, one.id, other.id) for one in held[:1] for other in lost[:1]),
    ]
    return random.choice(orders)
