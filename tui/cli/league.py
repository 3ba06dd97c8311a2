"""`warband league`: show or change the league's figures, and what seats may do."""

import click

from data.reading.faults import located, one_of
from domain.core.say import BadInput
from domain.league import settings
from domain.league.seats import REFEREE_ONLY, RIGHTS
from domain.orders.engine import Order
from domain.orders.rounds import SetLeague, setting_name
from domain.orders.seats import SetSeatRight
from saves.play.seats import require
from saves.play.session import Session
from tui.cli.columns import columns
from tui.cli.sitting import sitting, told
from tui.cli.usage import Command, json_option
from tui.console import Console

_SEATS = "seats."
_YES, _NO = ("yes", "on", "true", "да"), ("no", "off", "false", "нет")


@click.command("league", cls=Command)
@click.argument("changes", nargs=-1, metavar="KEY=VALUE")
@json_option
@click.pass_obj
def command(console: Console, changes: tuple[str, ...], as_json: bool) -> None:
    with sitting(console, read_only=not changes) as session:
        require(REFEREE_ONLY if changes and session.seat else None)
        orders = _orders(changes, _settings(session))
        news = [line for order in orders for line in told(session.give(order, unattended=True))]
        if as_json:
            console.print_json({"settings": _settings(session)})
        elif news:
            console.print(map(console.voice, news))
        else:
            console.print(columns([_row(console, *one) for one in _settings(session).items()]))


def _settings(session: Session) -> dict[str, int]:
    campaign = session.campaign
    rights = {_SEATS + right: right in campaign.seat_rights for right in RIGHTS}
    return {**settings.figures(session.rules.pack, campaign.options), **rights}


def _row(console: Console, key: str, value: int) -> list[str]:
    if key.startswith(_SEATS):
        about = console.voice(f"seats.right.{key.removeprefix(_SEATS)}")
        return [key, console.voice("seats.allowed" if value else "seats.forbidden"), about]
    return [key, str(value), console.voice(setting_name(key))]


def _orders(changes: tuple[str, ...], now: dict[str, int]) -> list[Order]:
    """Only the figures can be refused, and they go first, so a bad change leaves no half."""
    wanted = dict(_read(change, now) for change in changes)
    new = {key: value for key, value in wanted.items() if value != now[key]}
    figures = {key: value for key, value in new.items() if not key.startswith(_SEATS)}
    rights = [
        SetSeatRight(0, key.removeprefix(_SEATS), bool(new[key]))
        for key in new
        if key not in figures
    ]
    return [SetLeague(0, figures), *rights] if figures else [*rights]


def _read(change: str, now: dict[str, int]) -> tuple[str, int]:
    key, has_value, value = (part.strip().lower() for part in change.partition("="))
    if not has_value:
        raise BadInput("commands.not_a_setting", word=change)
    with located("league"):
        one_of(key, now)
    if key.startswith(_SEATS):
        if value not in (*_YES, *_NO):
            raise BadInput("cli.bad_choice", option=key, word=value, known=(_YES[0], _NO[0]))
        return key, value in _YES
    if not (value.isdecimal() and len(value) < 10 and int(value) <= settings.MOST):
        raise BadInput("cli.bad_number", option=key, low=0, high=settings.MOST)
    return key, int(value)
