"""`warband restore`: go back to a backup."""

import click

from domain.core.say import Refusal
from saves.campaigns.restoring import restore
from tui.cli.usage import Command, Number, json_option
from tui.console import Console


@click.command("restore", cls=Command)
@click.argument("number", type=Number(1, 10**9), required=False)
@json_option
@click.pass_obj
def command(console: Console, number: int | None, as_json: bool) -> None:
    if console.seat is not None:
        raise Refusal("backups.seated")
    save = console.existing_save()
    done = restore(save, number)
    if as_json:
        kept = str(done.kept) if done.kept else None
        console.print_json({"save": str(save), "restored": done.backup.number, "kept": kept})
    else:
        console.print([console.voice(done.told)])
