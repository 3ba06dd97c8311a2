"""A seat: one player's place at a shared campaign, from which he plays one warband."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.core.say import Refusal, Say, say
from domain.core.table import APP_ROLLS
from domain.league.names import warband_named
from domain.league.seats import TYPED_DICE, lacks, only_own, plays
from domain.orders.engine import Played
from domain.state.campaign import Campaign
from saves.play.history import NEWCOMER, REFEREE, WATCHER, State
from saves.play.pending import Given, Pending

if TYPE_CHECKING:
    from saves.hosting.guests import Guest

__all__ = ["lacks", "only_own", "plays"]  # Released from here.

OWN_SETTINGS = ("language", "theme", "motion", "keys")  # The memos that go with the person.


class Barred(Refusal):
    """The rules might allow it, but not from this seat, or not before another has answered."""

    def __init__(self, why: Say) -> None:
        super().__init__(why.id, **why.args)


def require(why_not: Say | None) -> None:
    if why_not:
        raise Barred(why_not)


def find(campaign: Campaign, name: str) -> int:
    return warband_named(campaign, name, front_first=True).id


def author(seat: int) -> str:
    return f"(seat {seat})"


def author_of(seat: int, guest: "Guest | None") -> str:
    if seat or guest is None:
        return author(seat)
    return {"newcomer": NEWCOMER, "watcher": WATCHER}.get(guest.role, REFEREE)


def of_guest(campaign: Campaign, guest: "Guest") -> int:
    """A player whose warband is gone must not fall to seat 0, which is the referee's."""
    if guest.role != "player":
        return 0
    if all(band.id != guest.warband for band in campaign.warbands):
        raise Refusal("seats.disbanded")
    return guest.warband


def by_key(guest: "Guest") -> str:
    """What one who has no warband keeps his memos under. The save never holds a fingerprint."""
    from hashlib import sha256

    return f"key-{sha256(guest.fingerprint.encode()).hexdigest()[:16]}"


def concerns(pending: Pending, seat: int) -> bool:
    sides = [side.warband for side in pending.battle.sides] if pending.battle else []
    involved = (pending.order.warband, pending.question.warband, *sides)
    return seat in involved or pending.given.author == author(seat)


def is_asked(pending: Pending, seat: int) -> bool:
    """The computer rolls no real dice, so those of its side are asked of its opponent."""
    asked, battle = pending.question.warband or pending.order.warband, pending.battle
    sides = {side.warband: side for side in battle.sides} if battle else {}
    is_computers = seat in sides and asked in sides and bool(sides[asked].computer)
    return is_computers or plays(seat, asked, battle)


def waiting(pending: Pending, campaign: Campaign) -> Say:
    names = {side.warband: side.name for side in pending.battle.sides} if pending.battle else {}
    names |= {band.id: band.name for band in campaign.warbands}
    name = names.get(pending.question.warband or pending.order.warband)
    return say("seats.waiting", warband=name) if name else say("seats.waiting_for_referee")


def require_own_answers(pending: Pending, answers: Sequence[str], state: State, seat: int) -> None:
    """Several faces must not run on into another's dice."""
    asked: Pending | None = pending
    for answer in answers:
        if asked is None:
            return
        if not is_asked(asked, seat):
            raise Barred(waiting(asked, state.campaign))
        if asked.question.kind == "die" and answer != APP_ROLLS:
            require(lacks(state.campaign, TYPED_DICE))
        asked = Pending.of(*asked.answered([answer], state.campaign, state.rules))


def with_defaults(given: Given, played: Played, state: State, seat: int) -> tuple[Given, Played]:
    """The order played on until it is done, or asks another player."""
    while (asked := Pending.of(given, played)) and is_asked(asked, seat):
        given, played = asked.answered([asked.question.default], state.campaign, state.rules)
    return given, played
