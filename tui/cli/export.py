"""`warband export`: the campaign, a roster, cards, news or a site."""

import io
import os
import sys
from pathlib import Path

import click

from domain.core.say import BadInput, Refusal
from domain.league.names import warband_named
from saves.exporters.formats import FORMATS, SITE, WITH_MARKUP, export
from saves.exporters.markup import MARKUPS
from saves.exporters.writing import write_text
from tui.cli.usage import FILE, Command, OneOf, json_option
from tui.console import Console


@click.command("export", cls=Command)
@click.option("--format", "kind", type=OneOf((*FORMATS, SITE)), default="json")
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
    if markup and kind not in WITH_MARKUP:
        raise BadInput("exports.markup_alone")
    if output == "":
        raise BadInput("cli.misused_option", option="--output", hint="")
    if console.role and kind == SITE:
        raise Refusal("seats.no_files")
    if console.role and kind == "json" and warband is None:
        raise Refusal("seats.no_seed")
    if kind == SITE:
        _site(console, warband, output, as_json)
        return
    with console.open(read_only=True) as session:
        chosen = 0
        if warband is not None:
            chosen = warband_named(session.campaign, warband, front_first=True).id
        text, _, messages = export(session, kind, console.language, chosen, markup or "")
    parts = {"messages": messages} if messages else {}
    if output and output != "-":
        file = Path(os.path.expanduser(output))  # noqa: PTH111
        write_text(file, text)
        if as_json:
            console.print_json({"format": kind, "output": str(file), **parts})
        else:
            console.print([console.voice("sending.written", file=str(file))])
    elif as_json and kind != "json":
        console.print_json({"format": kind, "text": text, **parts})
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        console.write(text)


def _site(console: Console, warband: str | None, output: str | None, as_json: bool) -> None:
    from saves.exporters.site import site
    from saves.exporters.site_folder import INDEX, write_site

    if output is None or output == "-":
        raise BadInput("news.site.needs_folder")
    if warband is not None:
        raise BadInput("news.site.whole")
    with console.open(read_only=True) as session:
        pages = site(session, console.language)
    folder = Path(os.path.expanduser(output))  # noqa: PTH111
    write_site(folder, pages)
    if as_json:
        console.print_json({"format": SITE, "output": str(folder), "pages": list(pages)})
    else:
        told = console.voice("news.site.written", count=len(pages), file=str(folder / INDEX))
        console.print([told])
