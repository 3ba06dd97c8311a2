"""Two warbands in the town, for the screens that follow the award."""

from domain.orders.aftermath import RollInjury, settling
from domain.orders.reports import Report
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from domain.state.record import Party
from domain.streets.parts import EVENTS, PARTS
from domain.warband.dues import owed
from saves.play.session import Session
from saves.play.town_switch import town_switch
from tests.support.keys import playing
from tui.launch import make_app

CAPTURED, LAME, DEAD = (6, 6, 1), (3, 3, 5, 5), (1, 1)  # The dice of one who lay Out.


def in_town(path, seed=1, parts=PARTS, language="en"):
    """An open session with the first two factions' ready warbands, Ours and Theirs."""
    session = Session.create(path, "Test", seed=seed)
    session.give(town_switch(session.campaign, session.rules, parts))
    for name, faction in zip(("Ours", "Theirs"), session.rules.pack.factions, strict=False):
        session.give(FoundWarband(0, name, faction, language))
    return session


def typed(session, order, *faces):
    """The app rolls whatever dice are left."""
    played = session.give(order, typed=True)
    left = map(str, faces)
    while played.question:
        played = session.answer(next(left, played.question.default))


def fight(session, winner=0, fallen=None, district="", award=True):
    """`fallen` gives the injury dice of some of the losers, by their places in the roster."""
    campaign, fallen = session.campaign, fallen or {}
    bands = [band.id for band in campaign.warbands]
    loser = bands[1 - winner]
    down = {campaign.roster(loser)[place].id: faces for place, faces in fallen.items()}
    sides = tuple(
        Party(
            band,
            "lost" if band == loser else "won",
            tuple(Fate(f.id, "out" if f.id in down else "active") for f in campaign.fielded(band)),
        )
        for band in bands
    )
    session.give(Report(0, sides, district=district))
    for fighter, faces in down.items():
        typed(session, RollInjury(loser, fighter), *faces)
    for band in bands if award else bands[1:]:
        while dues := owed(session.campaign, session.rules, band):
            session.give(settling(dues[0], band), unattended=True)


def after_award(tmp_path, parts=tuple(part for part in PARTS if part != EVENTS)):
    """Ours has won the Toll Gate unhurt. With no event, the first step is an errand."""
    session = in_town(tmp_path / "town.warband", parts=parts)
    fight(session, district="toll_gate")
    return session


def seat(session, warband):
    session.close()
    return playing(make_app(session.path, "en", seat=warband))
