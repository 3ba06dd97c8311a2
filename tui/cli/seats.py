"""`warband seats`: the keys that may come in, and the codes that are still out."""

import math
import time
from collections.abc import Iterator

import click

from data.words.voice import Voice
from domain.core.say import BadInput
from domain.league.names import warband_named
from domain.state.campaign import Campaign
from saves.hosting.guests import Guest, GuestList, Invitation
from tui.cli.authorized_keys import seat_line
from tui.cli.columns import columns
from tui.cli.sitting import sitting, text_of
from tui.cli.usage import FILE, Group, json_option
from tui.console import Console

_DAY = 24 * 3600
_DIGEST = "SHA256:"
_ID_LENGTH = 8


@click.group("seats", cls=Group, invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    if ctx.invoked_subcommand is not None:
        return
    console: Console = ctx.obj
    with sitting(console, read_only=True) as session:
        if as_json:
            console.print_json(_summary(session.campaign, GuestList(session.path)))
        else:
            console.print(_lines(console.voice, session.campaign, GuestList(session.path)))


@command.command()
@click.argument("fingerprint")
@json_option
@click.pass_obj
def revoke(console: Console, fingerprint: str, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        campaign, guests = session.campaign, GuestList(session.path)
        gone = guests.revoke(_DIGEST + fingerprint.removeprefix(_DIGEST))
        if as_json:
            console.print_json(_summary(campaign, guests))
        else:
            seat = _seat(console.voice, campaign, gone)
            console.print([console.voice("guests.revoked", key=gone.fingerprint, seat=seat)])


@command.command()
@click.argument("invitation")
@json_option
@click.pass_obj
def withdraw(console: Console, invitation: str, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        campaign, guests = session.campaign, GuestList(session.path)
        listed = (one for one in guests.invitations() if _id(one) == invitation.lower())
        if (found := next(listed, None) or guests.invitation(invitation)) is None:
            raise BadInput("guests.unknown_invitation")
        guests.withdraw(found.digest)
        if as_json:
            console.print_json(_summary(campaign, guests))
        else:
            seat = _seat(console.voice, campaign, found)
            console.print([console.voice("guests.withdrawn", seat=seat)])


@command.command()
@click.argument("warband")
@click.argument("file", type=FILE)
@json_option
@click.pass_obj
def line(console: Console, warband: str, file: str, as_json: bool) -> None:
    key = text_of(console, file)
    with sitting(console, read_only=True) as session:
        text = seat_line(session.path, warband_named(session.campaign, warband).id, key, file)
    if as_json:
        console.print_json({"line": text})
    else:
        console.write(f"{text}\n")


def _id(invitation: Invitation) -> str:
    return invitation.digest[:_ID_LENGTH]


def _warband(campaign: Campaign, one: Guest | Invitation) -> str | None:
    return next((band.name for band in campaign.warbands if band.id == one.warband), None)


def _seat(voice: Voice, campaign: Campaign, one: Guest | Invitation) -> str:
    name = _warband(campaign, one)
    return voice.value(name) if name else voice(f"guests.role.{one.role}")


def _summary(campaign: Campaign, guests: GuestList) -> dict[str, object]:
    def seat(one: Guest | Invitation) -> dict[str, object]:
        return {"role": one.role, "warband": _warband(campaign, one)}

    return {
        "seats": [{"fingerprint": one.fingerprint, **seat(one)} for one in guests.guests()],
        "invitations": [
            {"id": _id(one), **seat(one), "expires": int(one.expires)}
            for one in guests.invitations()
        ],
    }


def _lines(voice: Voice, campaign: Campaign, guests: GuestList) -> Iterator[str]:
    def left(one: Invitation) -> str:
        return voice("guests.days_left", days=math.ceil((one.expires - time.time()) / _DAY))

    keys = [[_seat(voice, campaign, one), one.fingerprint] for one in guests.guests()]
    yield voice("guests.keys" if keys else "guests.no_keys")
    yield from columns(keys)
    if codes := [[_seat(voice, campaign, i), _id(i), left(i)] for i in guests.invitations()]:
        yield from ("", voice("guests.codes"), *columns(codes))
