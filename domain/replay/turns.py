"""A battle's lines and frames, cut into turns. No rule is run again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from domain.core.say import Say, say
from domain.core.table import Event
from domain.replay.filming import TURN, VERDICTS
from domain.replay.frames import Frame
from domain.replay.luck import Luck, Roll, luck_of, rolls_in
from domain.state.pack import Board
from domain.state.record import BattleRecord

_REOPENED = "league.reopened"
_MOST_TURNING_POINTS, _LONG_ODDS = 5, 0.5


class Shot(NamedTuple):
    """A line of the log, with the field as it stood then if that was kept."""

    event: Event
    frame: Frame | None = None


@dataclass
class Turn:
    """Deployment is round 0, of side 0."""

    round: int = 0
    side: int = 0
    events: list[Event] = field(default_factory=list)
    frame: Frame | None = None  # The field after it.

    @property
    def told(self) -> list[Event]:
        """Its events, but for the one that says whose turn it is."""
        return [one for one in self.events if one.say.id != TURN]

    @cached_property
    def rolls(self) -> list[Roll]:
        return list(rolls_in(self.events))


class TurningPoint(NamedTuple):
    turn: int  # Its place among the turns.
    roll: Roll


@dataclass(frozen=True)
class Replay:
    record: BattleRecord
    warbands: tuple[int, ...]  # Of sides 1 and 2, as the log's lines have them.
    names: tuple[str, ...]
    turns: tuple[Turn, ...]
    board: Board | None

    def side_of(self, warband: int) -> int:
        return _side(self.warbands, warband)

    def heading(self, turn: Turn) -> Say:
        if not turn.round:
            return say("replay.deployment" if self.record.kind == "map" else "replay.opening")
        return say("replay.turn", round=turn.round, warband=self.names[turn.side - 1])

    def luck(self, side: int, turns: Iterable[Turn] | None = None) -> Luck:
        rolls = (roll for turn in (self.turns if turns is None else turns) for roll in turn.rolls)
        return luck_of(roll for roll in rolls if self.side_of(roll.warband) == side)

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        """The successes that beat the longest odds, in the order in which they came."""
        upsets = {
            TurningPoint(place, roll)
            for place, turn in enumerate(self.turns)
            for roll in turn.rolls
            if roll.succeeded and roll.chance < _LONG_ODDS - 1e-9
        }
        return sorted(sorted(upsets, key=lambda one: (one.roll.chance, one))[:_MOST_TURNING_POINTS])

    def event_of(self, point: TurningPoint) -> Event:
        return self.turns[point.turn].events[point.roll.place]


def _side(warbands: Sequence[int], warband: int) -> int:
    """A record knows strangers as warband 0, though their lines have an id of their own."""
    known = warband if warband in warbands else 0
    return warbands.index(known) + 1 if known in warbands else 1


def turns_of(shots: Iterable[Shot], warbands: Sequence[int]) -> list[Turn]:
    turns = [Turn()]
    for event, frame in _fought(shots):
        last = turns[-1]
        if event.say.id == TURN:
            last.frame = frame
            side = _side(warbands, event.warband)
            turns.append(Turn(event.say.args.get("round", 1), side, _take_initiative(last)))
        elif event.say.id in VERDICTS:
            last.frame = frame
        turns[-1].events.append(event)
    return turns


def _fought(shots: Iterable[Shot]) -> Iterator[Shot]:
    """What follows a verdict is the aftermath, unless the referee lets the battle go on."""
    is_over = False
    for shot in shots:
        is_over &= shot.event.say.id != _REOPENED
        if not is_over:
            yield shot
        is_over |= shot.event.say.id in VERDICTS


def _is_initiative(told: Say) -> bool:
    why = told.args.get("why")
    return told.id == "tracker.told.round" or (
        isinstance(why, Say) and why.id.endswith(".initiative")
    )


def _take_initiative(turn: Turn) -> list[Event]:
    """It is rolled before the turn that it decides is announced, but belongs to that turn."""
    taken: list[Event] = []
    while turn.events and _is_initiative(turn.events[-1].say):
        taken.insert(0, turn.events.pop())
    return taken
