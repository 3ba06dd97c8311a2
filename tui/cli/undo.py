"""`warband undo`: take the last order back."""

import click

from domain.core.say import Refusal, say
from saves.play.history import who
from saves.play.seats import require
from tui.cli.sitting import sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("undo", cls=Command)
@click.option("--own", is_flag=True)
@click.option("--dry-run", is_flag=True)
@json_option
@click.pass_obj
def command(console: Console, own: bool, dry_run: bool, as_json: bool) -> None:
    with sitting(console, read_only=dry_run) as session:
        require(session.why_not_travel(back=True))
        if (step := session.next_own_undo if own else session.next_undo) is None:
            raise Refusal("saves.nothing_to_undo")
        author = who(step.author, session.campaign)
        would = say("commands.would_undo", who=author, what=step.label)
        text = console.voice(would if dry_run else session.undo(own=own))
        if as_json:
            console.print_json({"text": text, "by": author if isinstance(author, str) else None})
        else:
            console.print([text])
