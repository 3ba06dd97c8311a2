"""A replay's luck and turning points in words, for the page and the command alike."""

from domain.core.say import Say, say
from domain.replay.luck import Luck
from domain.replay.turns import Replay, TurningPoint


def figure(value: float, *, signed: bool = False) -> Say:
    """To a tenth, with the language's own decimal sign."""
    tenths = round(value * 10)
    sign = "-" if tenths < 0 else "+" if signed and tenths else ""
    return say("replay.figure", whole=f"{sign}{abs(tenths) // 10}", tenths=abs(tenths) % 10)


def luck_told(luck: Luck) -> Say:
    if not luck.rolls:
        return say("replay.luck.no_rolls")
    return say(
        "replay.luck.told",
        successes=luck.successes,
        rolls=luck.rolls,
        expected=figure(luck.expected),
        verdict=say(f"replay.luck.{luck.verdict}"),
    )


def point_told(replay: Replay, point: TurningPoint) -> Say:
    roll = replay.event_of(point).say
    deed = say(f"replay.feat.{roll.id.partition('.')[2]}", **roll.args)
    if roll.id == "town.roll" and not roll.args.get("verb"):  # In an old journal it is a noun.
        deed = say("replay.feat.named", **roll.args)
    return say(
        "replay.point", round=replay.turns[point.turn].round, chance=point.roll.chance, deed=deed
    )
