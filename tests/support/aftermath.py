"""A small campaign for the screens that follow a battle."""

from contextlib import asynccontextmanager

from domain.orders.aftermath import ReportBattle
from domain.orders.roster import WriteIn
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app

NAMES = ("Anna", "Boris", "Clara", "Denis", "Egor", "Fedor", "Galya", "Hugo")
ODD_NAMES = ("[/]", "[b]x 🐺", "Ж" * 200)


def found(session, name, names, **values):
    """A warband of fighters with the same sheet. Returns its id."""
    session.give(FoundWarband(0, name))
    band = session.campaign.warbands[-1].id
    for fighter in names:
        session.give(WriteIn(band, fighter, values))
    return band


def camp(tmp_path, names=NAMES, **values):
    """An open session with one warband."""
    session = Session.create(tmp_path / "test.warband", "Test", seed=1)
    found(session, "Irregulars", names, **values)
    return session


def named(campaign, name):
    return next(one for one in campaign.fighters if one.name == name)


def report(session, outcome, *endings, kills=0, loot=0):
    """The first warband's first fighters end so, each with those kills."""
    band = session.campaign.warbands[0].id
    roster = session.campaign.roster(band)
    fates = tuple(Fate(one.id, end, kills) for one, end in zip(roster, endings, strict=False))
    session.give(ReportBattle(band, outcome, fates, loot))


@asynccontextmanager
async def opened(session, keys, language="en"):
    """Closes the session, starts the app on its file and presses the keys."""
    session.close()
    async with playing(make_app(session.path, language)) as player:
        await player.press(keys)
        yield player


def campaign_of(player):
    return player.app.shelf.desk.campaign


def row_of(player, text):
    """The first line of the screen that has the text, as its words."""
    row = next(row for row in player.text.split("\n") if text in row)
    return " ".join(row.replace("│", " ").split())
