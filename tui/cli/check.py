"""`warband check`: verify a save."""

import click

from saves.campaigns.check import check
from tui.cli.usage import Command, json_option
from tui.console import DONE, REFUSED, Console


@click.command("check", cls=Command)
@json_option
@click.pass_obj
def command(console: Console, as_json: bool) -> int:
    path, voice = console.existing_save(), console.voice
    faults = check(path)
    if as_json:
        found = [{"id": fault.id, "text": voice(fault)} for fault in faults]
        console.print_json({"ok": not faults, "faults": found})
    elif faults:
        heading = voice("cli.check.faulty", file=str(path), count=len(faults))
        console.print([heading, *(f"  {voice(fault)}" for fault in faults)])
    else:
        console.print([voice("cli.check.sound", file=str(path))])
    return REFUSED if faults else DONE
