"""Whole battles in a few orders, for tests of the economy and the season."""

from domain.core.dice import total
from domain.orders.aftermath import Award, ReportBattle, RollInjury, unrolled
from domain.orders.warbands import AdjustTreasury
from domain.state.campaign import Aftermath, Fate


def unhurt_and_worst(session):
    """The best ending, and the one from which the lowest injury roll kills."""
    careers, anyone = session.rules.careers, session.campaign.fighters[0]
    after = Aftermath(battle=0, outcome="won", fates=())
    charts = {e: careers.injury_chart(anyone, Fate(anyone.id, e), after) for e in careers.endings}
    return next(iter(charts)), min(filter(charts.get, charts), key=lambda e: total(charts[e].mods))


def fight(session, band, outcome="won", *, kills=0, deaths=0, enemy_rating=0):
    """A battle fought elsewhere and its aftermath. The first fighter kills; the last ones die."""
    unhurt, worst = unhurt_and_worst(session)
    fit = session.campaign.fielded(band)
    fates = tuple(
        Fate(one.id, worst if n >= len(fit) - deaths else unhurt, 0 if n else kills)
        for n, one in enumerate(fit)
    )
    session.give(ReportBattle(band, outcome, fates, opponent_rating=enemy_rating))
    for fate in unrolled(session.campaign, session.rules, band):
        session.give(RollInjury(band, fate.fighter), typed=True)
        while session.pending:
            session.answer("1")
    session.give(Award(band))


def empty_treasury(session, band):
    session.give(AdjustTreasury(band, -session.campaign.warband(band).treasury, "Taxes"))
