"""A solo campaign on a real save, in which the computer also stands in for the player."""

from domain.opponent.camp import Camp
from domain.opponent.rival_orders import RivalCamp, UnseenBattle
from domain.opponent.rivals import next_fixture, unsettled
from domain.opponent.strengths import STRENGTHS
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from saves.campaigns.sample import add_rivals
from saves.play.session import Session


def solo_session(path, rules="town", rivals=3):
    session = Session.create(path, "Solo", rules, seed=1)
    faction = next(iter(session.rules.pack.factions))
    session.give(FoundWarband(0, "Mine", faction, "en"))
    add_rivals(session, "en", ["simple"] * rivals)
    return session


class _SavedCamp(Camp):
    def __init__(self, session, warband):
        super().__init__(session.campaign, session.rules, warband, "en")
        self.session = session

    def _give(self, order):
        self.campaign = self.session.give(order, unattended=True).campaign


def fight_and_camp(session, enemy, mission):
    """The first warband's battle, order by order, and then its camp."""
    mine, player = session.campaign.warbands[0].id, STRENGTHS["simple"](session.rules)
    session.give(StartBattle(mine, enemy, mission), unattended=True)
    while battle := session.campaign.live_battle:
        session.give(player.advise(battle).order, unattended=True)
    _SavedCamp(session, mine).see_to_everything()


def let_rivals_catch_up(session):
    for band in unsettled(session.campaign, session.rules):
        session.give(RivalCamp(band.id, "en"))
    while fixture := next_fixture(session.campaign, session.rules):
        session.give(UnseenBattle(*fixture, "en"))
