"""The command line of one who has come in over SSH: the app, or a command as his seat.

His text never reaches a shell, nor the host's own root with its `--save`, `--as` and variables.
"""

import os
import shlex
from pathlib import Path

import click

from data.words.voice import LANGUAGES, Voice, language_of_locale
from domain.core.say import BadInput, Refusal
from saves.hosting.guests import Guest, GuestList
from tui import crash
from tui.cli import root
from tui.cli.usage import OneOf
from tui.console import DONE, Console

LONGEST_COMMAND = 4096


@click.group("warband", cls=root.Commands, invoke_without_command=True)
@click.option("--lang", type=OneOf(LANGUAGES), expose_value=False)
@click.option("--ascii", "only_ascii", is_flag=True, expose_value=False)
@click.option("--version", is_flag=True)
@click.pass_context
def warband(ctx: click.Context, version: bool) -> None:
    if version:
        root.print_version(ctx)
    if ctx.invoked_subcommand is None:
        root.open_app(ctx.obj)


def run_as(save: Path, guest: Guest, command: str | None) -> int:
    """For a key that `warband serve` has let in. Uses this process's own streams."""
    console = Console(Voice(language_of_locale()), save, guest=guest)
    crash.report_to(console)

    def work() -> int:
        # Another campaign may have taken the save's place since the server read its list.
        if (seated := GuestList(save).guest(guest.fingerprint)) is None:
            raise Refusal("guests.no_seat")
        console.guest = seated
        root.recall_language(console, unless=False)
        return _run(console, _words(command or ""))

    return root.status_of(console, work)


def run_forced(console: Console, command: str) -> int:
    """For a seat under OpenSSH. On a terminal, whatever is not meant for Warband opens the app."""
    if os.isatty(0) and not _is_ours(command):
        return _run(console, [])
    return _run(console, _words(command))


def _run(console: Console, words: list[str]) -> int:
    console.voice.language = root.language_asked(words) or console.language
    console.only_ascii |= "--ascii" in words
    with warband.make_context("warband", words, obj=console) as context:
        return warband.invoke(context) or DONE


def _words(command: str) -> list[str]:
    """He may begin with the program's name, as he would in a shell."""
    if len(command) > LONGEST_COMMAND:
        raise BadInput("guests.too_long", most=LONGEST_COMMAND)
    try:
        words = shlex.split(command)
    except ValueError:
        raise BadInput("guests.open_quote") from None
    return words[1:] if words[:1] == ["warband"] else words


def _is_ours(command: str) -> bool:
    first = next((word for word in command.split() if word != "warband"), "").partition("=")[0]
    options = (name for param in warband.params for name in param.opts)
    return first in (*root.COMMANDS, *options, "-h", "--help")
