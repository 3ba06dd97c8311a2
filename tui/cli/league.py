"""`warband league`: show or change its figures, the town's parts, and what seats may do."""

from collections.abc import Iterator

import click

from data.reading.faults import located, one_of
from domain.core.say import BadInput, Refusal
from domain.league import settings
from domain.league.seats import REFEREE_ONLY, RIGHTS
from domain.orders.engine import Order, refusal
from domain.orders.rounds import SetLeague, setting_name
from domain.orders.seats import SetSeatRight
from domain.streets.parts import PARTS
from saves.play.seats import require
from saves.play.session import Session
from tui.cli.columns import columns
from tui.cli.sitting import computers_part, sitting, told
from tui.cli.usage import Command, json_option
from tui.console import Console

_SEATS, _TOWN = "seats.", "town."
_WHOLE_TOWN = "town"
_YES, _NO = ("yes", "on", "true", "да"), ("no", "off", "false", "нет")


@click.command("league", cls=Command)
@click.argument("changes", nargs=-1, metavar="KEY=VALUE")
@json_option
@click.pass_obj
def command(console: Console, changes: tuple[str, ...], as_json: bool) -> None:
    with sitting(console, read_only=not changes) as session:
        require(REFEREE_ONLY if changes and session.seat else None)
        orders = _orders(changes, session)
        news = [line for order in orders for line in told(session.give(order, unattended=True))]
        news += computers_part(console, session) if news else []
        if as_json:
            console.print_json({"settings": _settings(session)})
        elif news:
            console.print(map(console.voice, news))
        else:
            console.print(columns([_row(console, *one) for one in _settings(session).items()]))


def _settings(session: Session) -> dict[str, int]:
    campaign = session.campaign
    rights = {_SEATS + right: right in campaign.seat_rights for right in RIGHTS}
    town = {_TOWN + part: part in campaign.town for part in PARTS if session.rules.make_townsfolk}
    return {**settings.figures(session.rules.pack, campaign.options), **rights, **town}


def _row(console: Console, key: str, value: int) -> list[str]:
    if key.startswith(_SEATS):
        about = console.voice(f"seats.right.{key.removeprefix(_SEATS)}")
        return [key, console.voice("seats.allowed" if value else "seats.forbidden"), about]
    if key.startswith(_TOWN):
        about = console.voice(f"streets.part.{key.removeprefix(_TOWN)}")
        return [key, console.voice(f"town_text.switched.{'yes' if value else 'no'}"), about]
    return [key, str(value), console.voice(setting_name(key))]


def _orders(changes: tuple[str, ...], session: Session) -> Iterator[Order]:
    """What can be refused is tried or given first, so a bad change leaves no half."""
    now = _settings(session)
    wanted = dict(_read(one, now) for change in changes for one in _spelt_out(change, session))
    new = {key: value for key, value in wanted.items() if value != now[key]}
    on = [part for part in PARTS if (now | new).get(_TOWN + part)]
    if switches := any(key.startswith(_TOWN) for key in new):
        from saves.play.town_switch import town_switch

        require(
            refusal(
                town_switch(session.campaign, session.rules, on), session.campaign, session.rules
            )
        )
    if figures := {key: new[key] for key in new if not key.startswith((_SEATS, _TOWN))}:
        yield SetLeague(0, figures)
    if switches:  # Made only now, since it may carry rules with the new figures in them.
        yield town_switch(session.campaign, session.rules, on)
    for key in (one for one in new if one.startswith(_SEATS)):
        yield SetSeatRight(0, key.removeprefix(_SEATS), bool(new[key]))


def _spelt_out(change: str, session: Session) -> list[str]:
    """`town=yes` stands for every part."""
    key, has_value, value = change.partition("=")
    if not has_value or key.strip().lower() != _WHOLE_TOWN:
        return [change]
    if not session.rules.make_townsfolk:
        raise Refusal("streets.no.rules")
    return [f"{_TOWN}{part}={_is_yes(_WHOLE_TOWN, value.strip().lower())}" for part in PARTS]


def _is_yes(key: str, value: str) -> bool:
    if value not in (*_YES, *_NO):
        raise BadInput("cli.bad_choice", option=key, word=value, known=(_YES[0], _NO[0]))
    return value in _YES


def _read(change: str, now: dict[str, int]) -> tuple[str, int]:
    key, has_value, value = (part.strip().lower() for part in change.partition("="))
    if not has_value:
        raise BadInput("commands.not_a_setting", word=change)
    with located("league"):
        one_of(key, now)
    if key.startswith((_SEATS, _TOWN)):
        return key, _is_yes(key, value)
    if not (value.isdecimal() and len(value) < 10 and int(value) <= settings.MOST):
        raise BadInput("cli.bad_number", option=key, low=0, high=settings.MOST)
    return key, int(value)
