"""The computer players by name, and a battle fought out between two of them."""

from collections.abc import Mapping

from domain.core.table import Event, Question
from domain.opponent.at_random import RandomPlayer
from domain.opponent.best import BestPlayer
from domain.opponent.player import Player
from domain.opponent.simple import SimplePlayer
from domain.orders.engine import play
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign

STRENGTHS: dict[str, type[Player]] = {
    "best": BestPlayer,
    "simple": SimplePlayer,
    "random": RandomPlayer,
}


def fight_out(
    campaign: Campaign, rules: Rules, players: Mapping[int, Player], log: list[Event] | None = None
) -> Campaign:
    """Play the live battle to its end. `players` are by warband; its events are added to `log`."""

    def answer(question: Question) -> str:
        return players[question.warband].answer(question)

    while battle := campaign.live_battle:
        order = players[battle.side(battle.turn).warband].advise(battle).order
        played = play(order, campaign, rules, policy=answer)
        campaign = played.campaign
        if log is not None:
            log += played.events
    return campaign
