"""`warband round`: pair the next round, show the present one, put a game off."""

from collections.abc import Iterator, Sequence

import click

from data.words.voice import Voice
from domain.core.say import BadInput, Say, say, term
from domain.league.names import warband_named
from domain.league.pairing import with_missions
from domain.league.records import all_records, name_of, verdict
from domain.league.rounds import Game, games, present_round, rounds_of
from domain.league.seats import REFEREE_ONLY
from domain.orders.rounds import NewRound, Postpone
from domain.state.campaign import Campaign
from domain.state.record import Method, Party
from saves.play.seats import require
from saves.play.session import Session
from tui.cli.sitting import computers_part, give, pair_named, sitting, warbands_named
from tui.cli.usage import Group, OneOf, json_option, require_subcommand
from tui.console import Console

_DRAWN: tuple[Method, ...] = ("round_robin", "swiss")


@click.group("round", cls=Group, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    require_subcommand(ctx)


@command.command("new")
@click.option("--pairing", type=OneOf(_DRAWN))
@click.option("--absent", metavar="A,B", multiple=True)
@click.option("--pair", "pairs", metavar="A,B", multiple=True)
@click.option("--bye", metavar="WARBAND")
@json_option
@click.pass_obj
def new(
    console: Console,
    pairing: Method | None,
    absent: tuple[str, ...],
    pairs: tuple[str, ...],
    bye: str | None,
    as_json: bool,
) -> None:
    if (pairs and (pairing or absent)) or (bye is not None and not pairs):
        raise BadInput("commands.round.by_hand")
    with sitting(console) as session:
        require(REFEREE_ONLY if session.seat else None)
        order = _by_hand(session, pairs, bye) if pairs else _drawn(session, pairing, absent)
        session.give(order, unattended=True)
        computers_part(console, session)
        _print(console, session.campaign, as_json)


@command.command("show")
@json_option
@click.pass_obj
def show(console: Console, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        _print(console, session.campaign, as_json)


@command.command("postpone")
@click.argument("pair", metavar="A,B")
@click.option("--back", is_flag=True)
@json_option
@click.pass_obj
def postpone(console: Console, pair: str, back: bool, as_json: bool) -> None:
    with sitting(console) as session:
        own, enemy = sorted(pair_named(session.campaign, pair), key=lambda b: b != session.seat)
        news = give(console, session, Postpone(own, enemy, not back))
        if as_json:
            console.print_json(_summary(session.campaign))
        else:
            console.print(map(console.voice, news))


def _by_hand(session: Session, pairs: Sequence[str], bye: str | None) -> NewRound:
    campaign = session.campaign
    pairings = with_missions(campaign, session.rules, [pair_named(campaign, one) for one in pairs])
    return NewRound(0, pairings, 0 if bye is None else warband_named(campaign, bye).id)


def _drawn(session: Session, method: Method | None, absent: Sequence[str]) -> NewRound:
    from saves.play.rounds import next_round

    campaign = session.campaign
    away = [band for words in absent if words for band in warbands_named(campaign, words)]
    earlier = (one.method for one in reversed(rounds_of(campaign)) if one.method in _DRAWN)
    return next_round(campaign, session.rules, method or next(earlier, _DRAWN[0]), away)


def _print(console: Console, campaign: Campaign, as_json: bool) -> None:
    if as_json:
        console.print_json(_summary(campaign))
    else:
        console.print(_lines(console.voice, campaign))


def _name(campaign: Campaign, warband: int) -> str:
    """One that has been disbanded is known only by its battles."""
    past = (one.side_of(warband) for one in reversed(all_records(campaign)))
    return name_of(campaign, Party(warband)) or next((side.name for side in past if side), "?")


def _summary(campaign: Campaign) -> dict[str, object]:
    if (now := present_round(campaign)) is None:
        return {"round": 0, "pairings": [], "bye": None}
    pairings = [
        {"warbands": [_name(campaign, band) for band in one.warbands], "mission": one.mission}
        | ({"district": one.district or None} if campaign.town else {})
        for one in now.pairings
    ]
    bye = _name(campaign, now.bye) if now.bye else None
    return {"round": now.number, "pairings": pairings, "bye": bye}


def _lines(voice: Voice, campaign: Campaign) -> Iterator[str]:
    if (now := present_round(campaign)) is None:
        yield voice("commands.round.none")
        return
    every = list(games(campaign))
    yield voice(
        "town_text.finale" if now.method == "finale" else "commands.round.title", round=now.number
    )
    yield from (f"  {voice(_game(campaign, one))}" for one in every if one.round is now)
    if now.bye:
        yield "  " + voice("commands.round.bye", warband=_name(campaign, now.bye))
    if now.absent:
        names = tuple(_name(campaign, band) for band in now.absent)
        yield "  " + voice("commands.round.absent", names=names)
    for one in every:
        if one.round is not now and one.state != "played":
            yield voice("commands.round.earlier", round=one.round.number, game=_game(campaign, one))


def _game(campaign: Campaign, game: Game) -> Say:
    a, b = (_name(campaign, band) for band in game.pairing.warbands)
    record = game.record
    state = say(
        f"commands.round.{game.state}",
        battle=record.id if record else 0,
        sides=verdict(campaign, record.sides) if record else "",
    )
    mission = term("missions", (record and record.mission) or game.pairing.mission)
    district = record.district if record else game.pairing.district
    where = (term("districts", district), mission) if district else mission
    return say("commands.round.game", a=a, b=b, mission=where, state=state)
