"""A battle's replay, read from the journal."""

from collections.abc import Iterator

from domain.core.say import Refusal, Say, say
from domain.league.records import name_of, record_of
from domain.replay.filming import TURN
from domain.replay.frames import board_of, frame_of
from domain.replay.turns import Replay, Shot, turns_of
from domain.state.pack import Pack
from domain.state.record import BattleRecord
from saves.play.view import SaveView

_BEGINS = ("battle.begins", "battle.begins_at_table")


def why_no_replay(record: BattleRecord) -> Say | None:
    """As far as the record tells. That of an old battle may not know where it was fought."""
    if record.kind == "report":
        return say("replay.no.elsewhere", battle=record.id)
    is_unfought = record.is_open or record.kind == "forfeit"
    return say("replay.no.not_fought", battle=record.id) if is_unfought else None


def replay_of(save: SaveView, battle: int) -> Replay:
    """Of a live battle, as far as it has got. Raises `Refusal` if none was kept."""
    campaign = save.campaign
    record, shots = record_of(campaign, battle), save.shots(battle)
    opening = next((one.event.say for one in shots if one.event.say.id in _BEGINS), None)
    if opening is None and all(one.event.say.id != TURN for one in shots):
        why = why_no_replay(record) or say("replay.no.log", battle=battle)
        raise Refusal(why.id, **why.args)
    live = next((one for one in campaign.live_battles if one.number == battle), None)
    present = frame_of(live, save.rules) if live else None
    frame = next((one.frame for one in shots if one.frame), present)
    names = _names(save, record, opening)
    warbands = frame.warbands if frame else _warbands(record, shots, names)
    turns = turns_of(shots, warbands)
    if present:
        turns[-1].frame = present
    board = board_of(frame, _packs(save)) if frame else None
    return Replay(record, warbands, names, tuple(turns), board)


def _names(save: SaveView, record: BattleRecord, opening: Say | None) -> tuple[str, ...]:
    """As they were then, and as the log has them."""
    if opening:
        return str(opening.args.get("a", "")), str(opening.args.get("b", ""))
    return (*(name_of(save.campaign, side) for side in record.sides), "", "")[:2]


def _warbands(record: BattleRecord, shots: list[Shot], names: tuple[str, ...]) -> tuple[int, ...]:
    """With no frame, the announcements of turns tell which warband had which side."""
    turns = (one.event for one in shots if one.event.say.id == TURN)
    named = {one.say.args.get("warband"): one.warband for one in turns}
    recorded = (*(side.warband for side in record.sides), 0, 0)
    return tuple(named.get(name, band) for name, band in zip(names, recorded, strict=False))


def _packs(save: SaveView) -> Iterator[Pack]:
    yield save.rules.pack
    yield from save.past_packs()
