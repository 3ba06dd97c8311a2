"""A battle against the computer, played with orders of intent, counting keys and questions."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from domain.orders.computer import SetComputer
from domain.orders.warbands import FoundWarband
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app

FACTIONS = {"town": ("show", "watch"), "doors": ("delvers", "warren")}


@dataclass
class Counted:
    player: object
    answer: str = "y"
    keys: int = 0
    questions: list = field(default_factory=list)

    @property
    def session(self):
        return self.player.app.shelf.desk.session

    @property
    def battle(self):
        return self.session.campaign.battle

    @property
    def field(self):
        return self.player.app.page.view.field

    async def press(self, keys):
        """The keys, and then those that questions take until it is his to give an order."""
        self.keys += len(keys.split())
        await self.player.press(keys)
        self.player.wait()
        while pending := self.session.pending:
            self.questions.append(pending.question)
            is_offer = [key for key, _ in pending.question.choices] == ["yes", "no"]
            self.keys += 1
            await self.player.press(self.answer if is_offer else "enter")
            self.player.wait()

    async def take_the_field(self):
        await self.press("2 f enter")
        await self.press("e")

    async def play_a_turn(self):
        """Everyone attacks, with the order given again after each surprise."""
        start = self.battle.round
        while self.field.position.ready:
            await self.press("*")
            if self.field.intending.outlook.refusal:
                await self.press("escape")
                break
            await self.press("enter")
            if self.battle.is_over:
                return
            if not any(event.say.id == "intents.halted" for event in self.field.log.news):
                break
        await self.press("e")
        if self.player.app.page.dialog:
            await self.press("y")
        assert self.battle.is_over or self.battle.round > start

    async def fight_it_out(self):
        await self.take_the_field()
        while not self.battle.is_over:
            await self.play_a_turn()


@asynccontextmanager
async def against_the_computer(path, rules, seed=1, factions=None, language="en", size=(80, 24)):
    with Session.create(path, "Pace", rules, seed=seed) as session:
        for faction in factions or FACTIONS[rules]:
            session.give(FoundWarband(0, faction.title(), faction, language))
        session.give(SetComputer(session.campaign.warbands[1].id, "best"))
    async with playing(make_app(path, language), size) as player:
        yield Counted(player)
