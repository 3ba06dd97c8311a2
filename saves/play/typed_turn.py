"""Playing a turn line by line. The save keeps what is left, so a dropped connection loses none."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from domain.core.say import Refusal
from domain.orders.engine import Order, Played
from saves.disk.errors import Stale
from saves.play.seats import Barred, require
from saves.play.session import JournalLine, Session

if TYPE_CHECKING:
    from domain.typed_orders.turn import TurnLine

_LEFT, _REPORTED = "post_left", "post_reported"
_MOST_REPORTED = 20_000
_TURN_BEGINS = ("battle.turn", "battle.deployed")


class Turn:
    def __init__(self, session: Session, lines: Sequence["TurnLine"]) -> None:
        self.session = session
        self.left = [
            line._replace(orders=(_from_seat(session, order),))
            for line in lines
            for order in line.orders
        ]
        self.skipped: list[int] = []
        self._after = next((line.id for line in session.journal(limit=1)), 0)

    def play(self, give: Callable[[Order], Played]) -> None:
        """Goes on to the end, or to a question. Call it again when that order is done."""
        # Every tab asks this module for `unplayed`, and most runs type no orders.
        from domain.orders.post import Skip
        from domain.typed_orders.words import quoted

        while self.left and not self.session.pending:
            line = self.left[0]
            self._keep_place(self.session.revision)
            try:
                give(line.orders[0])
            except (Stale, Barred):  # The revision has moved, but not by this line.
                self._keep_place()
                raise
            except Refusal as refused:
                give(Skip(line.orders[0].warband, line.number, quoted(line.text), refused.why))
                self.skipped.append(line.number)
                if move := _move_alone(line.orders[0], self.session):
                    self.left.insert(1, line._replace(orders=(move,)))
            del self.left[0]
            self._keep_place()
            self._keep_report()

    def hear_reply(self) -> None:
        """Let the computer play, if it is its turn. Its orders belong to this turn's report."""
        if self.session.awaits_computer:
            from saves.play.computer import Computer

            Computer(self.session).reply()
            self._keep_report()

    def hear(self, sequel: Callable[[], object]) -> None:
        """Whatever else the turn brings on belongs to its report too."""
        sequel()
        self._keep_report()

    def _keep_report(self) -> None:
        self.session.remember(_REPORTED, f"{self.session.revision} {self._after}")

    def _keep_place(self, giving_at: int = -1) -> None:
        rows = {line.number: line.text for line in self.left}
        self.session.remember(_LEFT, "\n".join([str(giving_at), *rows.values()]))

    @property
    def log(self) -> list[JournalLine]:
        return _since(self.session, self._after)


def _move_alone(order: Order, session: Session) -> Order | None:
    """A comrade who is not where he should be costs a fighter his deeds, but not his move."""
    from domain.orders.fighting import Go

    battle = session.campaign.live_battle
    if not (battle and isinstance(order, Go) and order.deeds[0].cells and order.deeds[1:]):
        return None
    move, *rest = order.deeds
    if session.rules.combat.preview(battle, battle.unit(order.fighter), move).refusal:
        return None
    comrades = [one for one in battle.standing(battle.turn) if one.id != order.fighter]
    named = {one for deed in rest for one in deed.units}
    is_hindered = any(one.at == move.cells[0] or one.id in named for one in comrades)
    return Go(order.warband, order.fighter, (move,)) if is_hindered else None


def _from_seat(session: Session, order: Order) -> Order:
    """A line for everyone is for the seat's own warband. Another's line refuses the whole turn."""
    from domain.orders.post import RollInjuries, TakeAwards

    if isinstance(order, RollInjuries | TakeAwards) and not order.warband:
        order = replace(order, warband=session.seat)
    require(session.why_not(order))
    return order


def unplayed(session: Session) -> list[str]:
    """The lines of a turn that was cut short."""
    giving_at, *rows = session.recall(_LEFT, "-1").split("\n")
    # The place is kept before an order and again after it. Between the two, the revision tells.
    return rows if giving_at in ("-1", str(session.revision)) else rows[1:]


def forget_unplayed(session: Session) -> None:
    session.remember(_LEFT, "-1")


def last_turn(session: Session, *, as_posted: bool = False) -> list[JournalLine]:
    """The turn being played or, if nobody has acted in it, the one before.

    `as_posted` prefers the last typed turn's own lines, if nothing has happened since.
    """
    revision, _, after = session.recall(_REPORTED).partition(" ")
    if as_posted and revision == str(session.revision) and after.isdecimal():
        return _since(session, int(after))
    log = session.battle_log(_MOST_REPORTED)
    if not log:
        raise Refusal("post.nothing_to_report")
    ended = [line.step for line in log if line.event.say.id in _TURN_BEGINS]
    earlier = [step for step in ended if step != log[-1].step]
    return [line for line in log if not earlier or line.step > earlier[-1]]


def _since(session: Session, after: int) -> list[JournalLine]:
    newest = next((line.id for line in session.journal(limit=1)), 0)
    lines = session.journal(limit=min(newest - after, _MOST_REPORTED), live=True)
    return [line for line in lines if line.id > after]
