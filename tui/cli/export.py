"""`warband export`: the campaign, a roster, cards or the chronicle, as a file."""

import io
import os
import sys
from pathlib import Path

import click

from domain.core.say import BadInput, fold
from domain.state.campaign import Campaign
from saves.exporters.formats import FORMATS, export
from saves.exporters.markup import MARKUPS
from saves.exporters.writing import write_text
from saves.play.session import Session
from tui.cli.usage import FILE, Command, OneOf, json_option
from tui.console import Console


@click.command("export", cls=Command)
@click.option("--format", "kind", type=OneOf(FORMATS), default="json")
@click.option("--warband", metavar="NAME")
@click.option("--markup", type=OneOf(tuple(MARKUPS)))
@click.option("--output", type=FILE, metavar="FILE")
@json_option
@click.pass_obj
def command(
    console: Console,
    kind: str,
    warband: str | None,
    markup: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    if markup and kind != "chronicle":
        raise BadInput("exports.markup_alone")
    if output == "":
        raise BadInput("cli.misused_option", option="--output", hint="")
    with Session.open(console.existing_save(), read_only=True) as session:
        chosen = 0 if warband is None else _named(session.campaign, warband)
        text = export(session, kind, console.language, chosen, markup or "md").text
    if output and output != "-":
        file = Path(os.path.expanduser(output))  # noqa: PTH111
        write_text(file, text)
        if as_json:
            console.print_json({"format": kind, "output": str(file)})
        else:
            console.print([console.voice("sending.written", file=str(file))])
    elif as_json and kind != "json":
        console.print_json({"format": kind, "text": text})
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        console.write(text)


def _named(campaign: Campaign, name: str) -> int:
    """By its name in any case, or by a beginning that no other has."""
    wanted, bands = fold(name), campaign.warbands
    found = [band for band in bands if fold(band.name) == wanted]
    found = found or [band for band in bands if wanted and fold(band.name).startswith(wanted)]
    if len(found) != 1:
        known = tuple(band.name for band in found or bands)
        raise BadInput("cli.bad_choice", option="--warband", word=name, known=known)
    return found[0].id
