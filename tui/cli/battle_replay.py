"""A battle's replay as JSON, and as lines to read."""

from collections.abc import Iterator

from data.words.voice import Voice
from domain.core.say import Refusal
from domain.replay.frames import Frame
from domain.replay.turns import Replay, Turn
from saves.exporters.luck_words import luck_told, point_told
from saves.exporters.text_map import legend, text_map
from tui.cli.columns import columns


def turns_in(replay: Replay, round: int | None) -> list[Turn]:
    turns = [turn for turn in replay.turns if round in (None, turn.round)]
    if not turns:
        last = max(turn.round for turn in replay.turns)
        raise Refusal("replay.no.round", battle=replay.record.id, round=round or 0, last=last)
    return turns


def summary(voice: Voice, replay: Replay, turns: list[Turn]) -> dict[str, object]:
    """Luck and turning points are those of the whole battle."""
    lucks = zip(replay.names, map(replay.luck, (1, 2)), strict=True)
    return {
        "turns": [_turn(voice, turn) for turn in turns],
        "luck": [
            {
                "warband": name,
                "rolls": luck.rolls,
                "successes": luck.successes,
                "expected": round(luck.expected, 3),
            }
            for name, luck in lucks
        ],
        "turning_points": [
            {
                "round": replay.turns[point.turn].round,
                "side": replay.side_of(point.roll.warband),
                "chance": point.roll.chance,
                "text": voice(replay.event_of(point).say),
            }
            for point in replay.turning_points
        ],
    }


def _turn(voice: Voice, turn: Turn) -> dict[str, object]:
    pieces = turn.frame.pieces if turn.frame else ()
    return {
        "round": turn.round,
        "side": turn.side,
        "events": [{"id": one.say.id, "text": voice(one.say)} for one in turn.events],
        "fighters": [{"name": one.name, "side": one.side, **one.facts} for one in pieces],
    }


def lines(voice: Voice, replay: Replay, turns: list[Turn]) -> Iterator[str]:
    for turn in turns:
        heading = voice(replay.heading(turn))
        yield from ("", heading, "-" * min(len(heading), 78))
        yield from (voice(one.say) for one in turn.told)
        if turn.frame:
            yield from _field(voice, replay, turn.frame)
    frames = [turn.frame for turn in turns if turn.frame]
    if replay.board and frames:
        yield from ("", legend(replay.board, frames, voice))
    elif not frames:
        yield from ("", voice("replay.no.frames"))
    if len(turns) == len(replay.turns):
        yield from _luck(voice, replay)


def _field(voice: Voice, replay: Replay, frame: Frame) -> Iterator[str]:
    if replay.board:
        yield ""
        yield from (row.rstrip() for row in text_map(replay.board, frame))
    for side, name in enumerate(replay.names, 1):
        yield ""
        score = frame.scores[side - 1 : side]
        yield voice("replay.scored", warband=name, score=score[0]) if score else voice.value(name)
        rows = [
            [voice.value(part) for part in (one.token, one.name, str(one.at or "-"), one.state)]
            for one in frame.pieces
            if one.side == side
        ]
        yield from columns(rows if frame.ground else [row[1::2] for row in rows])


def _luck(voice: Voice, replay: Replay) -> Iterator[str]:
    yield from ("", voice("replay.luck.title"))
    for side, name in enumerate(replay.names, 1):
        yield f"  {voice.value(name)}: {voice(luck_told(replay.luck(side)))}"
    if replay.turning_points:
        yield from ("", voice("replay.points"))
        yield from (f"  {voice(point_told(replay, one))}" for one in replay.turning_points)
