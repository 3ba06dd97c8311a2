"""`warband serve`: host the campaign over SSH, until a signal stops it."""

import asyncio
import json
import os
from contextlib import closing, suppress
from pathlib import Path

import click

from domain.core.say import BadInput, Problem
from saves.campaigns import sample
from saves.disk import files, logs
from saves.hosting import address
from saves.hosting.guests import GuestList
from saves.play.session import Session
from tui.cli.usage import Command, Number, json_option
from tui.console import Console
from tui.server.limits import Limits

LIMITS = Limits()
_FILES_WANTED = 4096  # Each visit takes up to five, and macOS allows 256 unless asked.


@click.command("serve", cls=Command)
@click.option("--bind", default=address.LOOPBACK, metavar="ADDRESS")
@click.option("--port", default=address.USUAL_PORT, type=Number(0, 65535))
@json_option
@click.pass_obj
def command(console: Console, bind: str, port: int, as_json: bool) -> None:
    if os.name != "posix":
        raise BadInput("serve.not_here")
    if not bind.strip():  # To the system that would mean every address.
        raise BadInput("cli.misused_option", option="--bind", hint="")
    save = _checked(console.existing_save())
    _allow_more_files()

    from tui.server.processes import NurseryLine

    with closing(NurseryLine(save)) as nursery:  # It warms up while asyncssh loads.
        from tui.server.host import Host
        from tui.server.host_key import host_key
        from tui.server.notices import Log

        key = host_key(save)

        def announce(chosen: int) -> None:
            address.note(save, bind, chosen)
            _announce(console, address.Address(bind, chosen), key.get_fingerprint(), as_json)
            if not as_json:
                _warn_of_known_dice(console, save)

        host = Host(save, nursery, Log(console.voice), LIMITS)
        asyncio.run(host.serve(bind, port, key, announce))
    _leave_one_file(save)
    if not as_json:
        console.print([console.voice("serve.ended")])


def _checked(save: Path) -> Path:
    """Whatever would stop every player stops the server first."""
    Session.open(save, read_only=True).close()
    if not files.is_writable(save):
        raise BadInput("saves.read_only", path=str(save))
    Session.open(save).close()  # An old save is migrated once, and not by a crowd.
    GuestList(save).guests()
    return save.resolve()


def _warn_of_known_dice(console: Console, save: Path) -> None:
    with Session.open(save, read_only=True) as session:
        if session.campaign.seed == sample.SEED:
            console.print([console.voice("serve.known_dice")])


def _allow_more_files() -> None:
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _FILES_WANTED:
        wanted = _FILES_WANTED if most == resource.RLIM_INFINITY else min(most, _FILES_WANTED)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _announce(console: Console, where: address.Address, fingerprint: str, as_json: bool) -> None:
    if as_json:
        ready = {"address": where.address, "port": where.port, "fingerprint": fingerprint}
        console.print([json.dumps(ready)])
        return
    voice = console.voice
    lines = [
        voice("serve.listening", address=where.address, port=str(where.port)),
        voice("serve.fingerprint", fingerprint=fingerprint),
        voice("serve.to_send"),
        f"  {where.line(voice('serve.code'))}",
    ]
    if where.is_local:
        lines.append(voice("serve.only_here", port=str(where.port)))
    console.print(lines)


def _leave_one_file(save: Path) -> None:
    """A process that was ended in the middle of an order leaves a journal. A write clears it."""
    if logs.beside(save)[1].exists():
        with suppress(Problem), Session.open(save) as session:
            session.remember("served", os.urandom(4).hex())
