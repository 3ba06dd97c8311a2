"""The computer's orders in a saved battle, given one at a time like anyone else's."""

from domain.opponent.player import Advice, Player
from domain.opponent.strengths import STRENGTHS
from saves.play.session import Session


class Computer:
    """Keeps its plan from one of its orders to the next, and thinks afresh after anything else."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._players: dict[tuple[int, int], Player] = {}  # By battle and side.
        self._planned_for = -1

    def advise(self) -> Advice:
        """Its next order, to be given at once. Only while `Session.awaits_computer`."""
        session, battle = self._session, self._session.campaign.live_battle
        assert battle is not None
        if session.revision != self._planned_for:
            self._players = {}
        self._planned_for = session.revision + 1
        if (side := (battle.number, battle.turn)) not in self._players:
            # Its whims come from what anyone can see, never from the campaign's dice.
            whims = (battle.number * 100 + battle.round) * 2 + battle.turn
            strength = STRENGTHS[battle.side(battle.turn).computer]
            self._players[side] = strength(session.rules, whims)
        return self._players[side].advise(battle)

    def reply(self) -> None:
        """Play until it is a person's turn. His questions take their defaults."""
        while self._session.awaits_computer:
            self._session.give(self.advise().order, unattended=True, by_computer=True)
