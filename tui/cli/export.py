"""`warband export`: the campaign, a roster, cards, news or a site."""

import io
import os
import sys
from pathlib import Path

import click

from data.reading.causes import system_cause
from domain.core.say import BadInput, Refusal
from domain.league.names import warband_named
from domain.state.campaign import Campaign
from saves.exporters.formats import FORMATS, SITE, WITH_MARKUP, WORKBOOK, export, workbook
from saves.exporters.markup import MARKUPS
from saves.exporters.writing import write_bytes, write_text
from tui.cli.usage import FILE, Command, OneOf, json_option
from tui.console import Console


@click.command("export", cls=Command)
@click.option("--format", "kind", type=OneOf((*FORMATS, WORKBOOK, SITE)), default="json")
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
    if kind == WORKBOOK:
        _workbook(console, warband, output, as_json)
        return
    with console.open(read_only=True) as session:
        chosen = _chosen(session.campaign, warband)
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


def _chosen(campaign: Campaign, warband: str | None) -> int:
    return 0 if warband is None else warband_named(campaign, warband, front_first=True).id


def _workbook(console: Console, warband: str | None, output: str | None, as_json: bool) -> None:
    file = Path(os.path.expanduser(output)) if output and output != "-" else None  # noqa: PTH111
    if not file and as_json:
        raise BadInput("exports.xlsx_no_json")
    if not file and sys.stdout and sys.stdout.isatty():
        raise BadInput("exports.xlsx_over_ssh" if console.role else "exports.xlsx_on_screen")
    with console.open(read_only=True) as session:
        content, _ = workbook(session, console.language, _chosen(session.campaign, warband))
    if not file:
        _pour(content)
        return
    write_bytes(file, content)
    if as_json:
        console.print_json({"format": WORKBOOK, "output": str(file)})
    else:
        console.print([console.voice("sending.written", file=str(file))])


def _pour(content: bytes) -> None:
    """To standard output. A reader who has left is no failure, as with a text."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would fail again there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise BadInput("cli.cannot_write", cause=system_cause(error)) from error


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
