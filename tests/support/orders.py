"""A campaign in memory, to which a test gives orders."""

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import Problem
from domain.core.table import Answer
from domain.orders.aftermath import Award, ReportBattle, RollInjury
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.orders.roster import WriteIn
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign, Fate


class Game:
    """Two warbands of plain Extras: `ours`, led by Anna, and `theirs`."""

    def __init__(self, seed=1):
        self.rules = make_rules(stock_pack("town"))
        self.voice = Voice("en", self.rules.pack.name_of)
        self.campaign = Campaign(name="Test", rules="town", seed=seed)
        self.ours = self._found("Ours", "Anna", "Boris", "Clara", "Denis")
        self.theirs = self._found("Theirs", "Xenia", "Yuri", "Zoya")

    def _found(self, name, *fighters):
        self.give(FoundWarband(0, name))
        band = self.campaign.warbands[-1].id
        for fighter in fighters:
            self.give(WriteIn(band, fighter, {}, ("axe",)))
        return band

    def __getitem__(self, name):
        return next(one for one in self.campaign.fighters if one.name == name)

    @property
    def band(self):
        return self.campaign.warband(self.ours)

    def give(self, order, *replies, typed=False):
        """Fails unless the order asks for just those replies, and all that it tells has words."""
        answers = []
        for reply in replies:
            question = play(order, self.campaign, self.rules, answers, typed=typed).question
            self.voice(question.text)
            answers.append(Answer(question.key, str(reply)))
        played = play(order, self.campaign, self.rules, answers, typed=typed)
        assert played.question is None
        self.log = [self.voice(event.say) for event in played.events]
        self.campaign = played.campaign
        return played

    def refuses(self, order, *replies, typed=False):
        """The id of the message that stops the order."""
        with pytest.raises(Problem) as raised:
            self.give(order, *replies, typed=typed)
        self.voice(raised.value.why)
        return raised.value.why.id

    def report(self, outcome="won", **endings):
        fates = tuple(Fate(self[name].id, ended) for name, ended in endings.items())
        self.give(ReportBattle(self.ours, outcome, fates))

    def injure(self, name, *faces):
        self.give(RollInjury(self.ours, self[name].id), *faces, typed=True)

    def suffer(self, name, ended, *faces, outcome="drawn"):
        """A whole battle elsewhere, in which he alone fights and rolls those faces."""
        self.report(outcome, **{name: ended})
        if faces:
            self.injure(name, *faces)
        self.give(Award(self.ours))

    def start(self, *replies):
        self.give(StartBattle(self.ours, self.theirs, "street_fight"), *replies)
        return self.campaign.battle
