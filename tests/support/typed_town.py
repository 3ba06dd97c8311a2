"""Two people's warbands in the town, after a battle that left one of them a captive."""

from data.words.vocabulary import vocabulary
from domain.orders.aftermath import Award, RollInjury
from domain.orders.reports import Report
from domain.orders.warbands import AdjustTreasury, FoundWarband
from domain.state.aftermath import Fate
from domain.state.record import Party
from domain.typed_orders.turn import read_turn
from saves.play.rounds import next_round
from saves.play.session import Session
from saves.play.town_switch import town_switch


def named(session, name):
    return next(one for one in session.campaign.fighters if one.name == name)


def sides(session, winner=0, **ended):
    def fates(band):
        fit = session.campaign.fielded(band.id)
        return tuple(Fate(f.id, ended.get(f.name, "active"), 4 * (f.name == "Marta")) for f in fit)

    return tuple(
        Party(band.id, "won" if place == winner else "lost", fates(band))
        for place, band in enumerate(session.campaign.warbands)
    )


def with_dice(session, order, *faces):
    played = session.give(order, typed=True)
    told = list(played.events)
    for face in faces:
        told = list(session.answer(str(face)).events)
    assert not session.pending
    return told


def after_a_battle(path):
    """The Lantern has taken the mill and Kuzma, and killed Tishka. Round 2 is paired."""
    session = Session.create(path, "Club", "town", seed=3)
    session.give(town_switch(session.campaign, session.rules))
    for name, faction in zip(("Lantern", "Ash Street"), session.rules.pack.factions, strict=False):
        session.give(FoundWarband(0, name, faction, "en"), unattended=True)
    lantern, ash = (band.id for band in session.campaign.warbands)
    session.give(next_round(session.campaign, session.rules))
    session.give(Report(0, sides(session, Kuzma="dying", Tishka="out"), district="mill"))
    with_dice(session, RollInjury(ash, named(session, "Kuzma").id), 4, 4, 1)
    with_dice(session, RollInjury(ash, named(session, "Tishka").id), 1, 1)
    for band in (lantern, ash):
        session.give(Award(band))
        session.give(AdjustTreasury(band, 300, "a test"))
    session.give(next_round(session.campaign, session.rules))
    return session


def orders(session, text, campaign=None, home=0):
    rules = session.rules
    lines = read_turn(text, campaign or session.campaign, rules, vocabulary(rules.pack), home=home)
    return [order for line in lines for order in line.orders]
