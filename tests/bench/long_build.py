"""A campaign of many battles, each fought on a map and told in full in the journal."""

from dataclasses import dataclass
from itertools import cycle, islice

from domain.core.table import likely_answer
from domain.opponent.rival_orders import FoundRival, RivalCamp
from domain.opponent.strengths import STRENGTHS, fight_out
from domain.orders.computer import SetComputer
from domain.orders.engine import Order, play
from domain.orders.fighting import StartBattle
from saves.disk.files import new_file
from saves.play.session import Session

STRENGTH = "simple"
ORDER_BY_ORDER = 2  # Undo keeps the steps of the last battles only, so earlier ones need none.


def players_of(campaign, rules):
    return {
        band.id: STRENGTHS[STRENGTH](rules, campaign.rolled + band.id) for band in campaign.warbands
    }


@dataclass(frozen=True)
class WholeBattle(Order):
    """Leaves the lines that its orders would leave one by one, for the price of one commit."""

    start: StartBattle

    def resolve(self, campaign, rules, table):
        played = play(self.start, campaign, rules, policy=likely_answer)
        table.events += played.events
        campaign = fight_out(played.campaign, rules, players_of(campaign, rules), table.events)
        table.dice.counter = campaign.rolled
        return campaign


def fight_in_steps(session, start):
    players = players_of(session.campaign, session.rules)
    session.give(start, unattended=True)
    while battle := session.campaign.live_battle:
        advice = players[battle.side(battle.turn).warband].advise(battle)
        session.give(advice.order, unattended=True)


def build(path, battles):
    """Two warbands meet on every map in turn, with their aftermath and rehiring in between.

    Yields the number of each battle, and the size of the save after it.
    """
    with new_file(path) as draft, Session.create(draft, "A long war", seed=1) as session:
        for _ in range(2):
            session.give(FoundRival(0, STRENGTH, "en"), unattended=True)
        bands = [band.id for band in session.campaign.warbands]
        for number, mission in enumerate(islice(cycle(session.rules.pack.missions), battles)):
            start = StartBattle(*(bands[::-1] if number % 2 else bands), mission)
            if number < battles - ORDER_BY_ORDER:
                session.give(WholeBattle(0, start))
            else:
                fight_in_steps(session, start)
            for band in bands:
                session.give(RivalCamp(band, "en"), unattended=True)
            yield number + 1, size_of(session)
        for band in bands:
            session.give(SetComputer(band, ""))


def size_of(session):
    db = session._store.db
    return db.pragma("page_count") * db.pragma("page_size")
