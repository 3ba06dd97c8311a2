"""`warband redo`: give again the order that was last undone."""

import click

from tui.cli.sitting import computers_part, sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("redo", cls=Command)
@json_option
@click.pass_obj
def command(console: Console, as_json: bool) -> None:
    with sitting(console) as session:
        text = console.voice(session.redo())
        news = computers_part(console, session)
        if as_json:
            console.print_json({"text": text})
        else:
            console.print([text, *map(console.voice, news)])
