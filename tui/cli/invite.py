"""`warband invite`: a code that lets one key in."""

from collections.abc import Iterator

import click

from domain.core.say import BadInput, Say, say
from domain.league.names import warband_named
from domain.state.campaign import Warband
from saves.hosting.address import Address, line_to_send, noted
from saves.hosting.guests import GuestList, Role
from tui.cli.sitting import sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("invite", cls=Command)
@click.argument("warband", required=False)
@click.option("--new", is_flag=True)
@click.option("--watch", is_flag=True)
@click.option("--referee", is_flag=True)
@json_option
@click.pass_obj
def command(
    console: Console, warband: str | None, new: bool, watch: bool, referee: bool, as_json: bool
) -> None:
    asked: dict[Role, bool] = {
        "player": warband is not None,
        "newcomer": new,
        "watcher": watch,
        "referee": referee,
    }
    if sum(asked.values()) != 1:
        raise BadInput("guests.invite.whom")
    role = next(role for role, is_asked in asked.items() if is_asked)
    with sitting(console, read_only=True) as session:
        band = None if warband is None else warband_named(session.campaign, warband)
        code = GuestList(session.path).invite(role, band.id if band else 0)
        line, voice = line_to_send(session.path, code), console.voice
        if as_json:
            console.print_json({"code": code, "line": line})
            return
        lead = voice(f"guests.invite.{role}", warband=band.name if band else "")
        notes = map(voice, _notes(noted(session.path), band))
        console.print([lead, "", f"  {line}", "", *notes])


def _notes(address: Address | None, band: Warband | None) -> Iterator[Say]:
    yield say("guests.invite.terms")
    if address is None:
        yield say("guests.invite.not_served")
    elif address.is_local:
        yield say("guests.invite.local")
    if band and band.computer:
        yield say("seats.computers")
