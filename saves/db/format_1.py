"""What format 1 left unsaid about battles, worked out for its saves and its archives alike."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

_BEGINS = ("battle.begins", "battle.begins_at_table")
_UNSEEN = ("rivals.won", "rivals.drawn")  # Told first, before who fell in it.
_REPORTED = ("camp.reported", "camp.reported_against", "camp.forfeited")
_AFTER = (
    "camp.missed",
    "camp.returns",
    "camp.buried",
    "camp.gear_",
    "camp.cannot_use",
    "camp.awarded",
    "camp.earned",
    "camp.back_in_camp",
    "town.injury",
    "core.plain_roll",
)
_IN_BATTLE = ("battle.", "town.", "doors.", "post.", "core.", "computer.", "corrections.done.")

Line = tuple[str, Mapping[str, object], int]  # A message's id and arguments, and its warband.


def live_number(number: int, battles_played: int) -> int:
    """A live battle had a number only on loan: another could be reported under it meanwhile."""
    return max(number, battles_played + 1)


@dataclass
class _Fight:
    number: int  # Final only once its aftermath has named it.
    is_on: bool = False
    has_just_ended: bool = False


def battles_of(lines: Iterable[Line], live: int) -> list[int]:
    """The battle that each line of a journal belongs to, or 0. `live` is the one that is on."""
    filed: list[_Fight] = []
    field, owing = _Fight(0), dict[int, _Fight]()
    unseen: _Fight | None = None
    for message, args, warband in lines:
        number = args.get("battle")
        own = _Fight(number if isinstance(number, int) else 0)
        if message in _BEGINS:
            field, own.is_on = own, True
        elif message in _UNSEEN:
            unseen = own
        elif unseen and message.startswith(_IN_BATTLE):
            own = unseen
        elif message in (*_REPORTED, "camp.fought"):
            owing[warband], unseen = own, None
            if field.has_just_ended and message == "camp.fought":
                field.number = own.number
            field.has_just_ended = False
        elif warband in owing and message.startswith(_AFTER):
            own = owing.pop(warband) if message == "camp.back_in_camp" else owing[warband]
        elif field.is_on and message.startswith(_IN_BATTLE):
            own = field
            field.has_just_ended = message in ("battle.won", "battle.drawn")
            if message == "battle.abandoned":
                field.number = 0
            field.is_on = bool(field.number) and not field.has_just_ended
        filed.append(own)
    if field.is_on and live:
        field.number = live
    return [one.number for one in filed]
