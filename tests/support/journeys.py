"""What a player does over and over in a journey. He looks at the state, but only presses keys."""

from contextlib import asynccontextmanager

from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.pick import Pick

_RUSSIAN_LAYOUT = str.maketrans(
    "qwertyuiopasdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNM",
    "йцукенгшщзфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ",
)


class Traveller:
    """In Russian he has a Russian layout on, too."""

    def __init__(self, player, language):
        self.player = player
        self.language = language

    async def press(self, keys):
        for key in keys.split():
            is_letter = self.language == "ru" and len(key) == 1
            await self.player.press(key.translate(_RUSSIAN_LAYOUT) if is_letter else key)

    @property
    def text(self):
        return self.player.text

    @property
    def desk(self):
        return self.player.app.shelf.desk

    @property
    def session(self):
        return self.desk.session

    @property
    def campaign(self):
        return self.desk.campaign

    @property
    def field(self):
        return self.player.app.page.view.field

    async def take_likely_answers(self):
        while self.session.pending:
            await self.press("enter")

    async def try_deed(self, key, *aim):
        """Gives the deed if it is allowed, and says whether it was."""
        before = self.session.revision
        await self.press(key)
        if isinstance(self.player.app.page, Pick):  # Of his weapons.
            await self.press("enter")
        if self.session.revision == before and self.field.aiming:
            await self.press(" ".join([*aim, "enter"]))
        given = self.session.revision != before
        await self.take_likely_answers()
        if not given and self.field.aiming:
            await self.press("escape")
        return given

    async def fight_a_turn(self):
        """Everyone shoots if he can, and otherwise closes in and strikes."""
        turn = self.campaign.battle.turn
        for _ in self.campaign.battle.standing(turn):
            for deed in (("s",), ("a",), ("m", "tab"), ("a",)):
                if self.campaign.live_battle and await self.try_deed(*deed) and deed[0] != "m":
                    break
            if not self.campaign.live_battle:
                return
            await self.press("escape tab")
        await self.press("e")
        if self.player.app.page.dialog:
            await self.press("right enter")
        await self.take_likely_answers()

    async def fight_to_the_end(self):
        while self.campaign.live_battle:
            before = self.session.revision
            await self.fight_a_turn()
            assert self.session.revision != before, self.text

    async def see_to_the_aftermath(self):
        """Enter alone leads through injuries and awards, for every warband that has them."""
        for _ in range(60):
            self.player.wait()
            if not any(band.aftermath for band in self.campaign.warbands):
                return
            await self.press("enter")
        raise AssertionError(self.text)


@asynccontextmanager
async def started(language, save=None, seed=1):
    async with playing(make_app(save, language, seed)) as player:
        yield Traveller(player, language)
