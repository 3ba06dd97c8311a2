"""A club's save, and its players' windows on it."""

from contextlib import asynccontextmanager

from domain.orders.warbands import FoundWarband
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app

NAMES = ("Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir")


def club(tmp_path, names=NAMES, rule_set="town"):
    session = Session.create(tmp_path / "club.warband", "Club", rule_set, seed=1)
    for name in names:
        session.give(FoundWarband(0, name, next(iter(session.rules.pack.factions)), "en"))
    return session


@asynccontextmanager
async def window(path, seat=None, language="en"):
    async with playing(make_app(path, language, seat=seat)) as player:
        yield player


def catch_up(player):
    """Long enough for others' orders to have been seen. Returns the campaign."""
    for _ in range(3):
        player.app.shelf.poll()
    return player.app.shelf.desk.campaign
