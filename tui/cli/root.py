"""`warband` itself: the global options, the choice of command, and the exit status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from data.words.voice import LANGUAGES, Voice, language_of_locale
from domain.core.say import BadInput, Problem, Refusal
from tui import crash, settings
from tui.cli.usage import FILE, Group, Number, OneOf, complaint
from tui.console import DONE, INTERRUPTED, REFUSED, UNUSABLE, Console

# Each is a module beside this one with a `command`, imported only when it is given.
COMMANDS = (
    "new",
    "show",
    "check",
    "backups",
    "restore",
    "export",
    "pack",
    "import",
    "odds",
    "play",
    "orders",
    "report",
    "found",
    "battle",
    "round",
    "season",
    "town",
    "plan",
    "advise",
    "retire",
    "league",
    "undo",
    "redo",
    "rules",
    "simulate",
    "keys",
)
SEAT_COMMANDS = (
    "show",
    "report",
    "orders",
    "battle",
    "round",
    "town",
    "plan",
    "advise",
    "retire",
    "league",
    "undo",
    "redo",
    "rules",
    "odds",
    "keys",
)
_SEATING = ("--as", "--save")  # Words added to a forced command must not override these.
_COMPLETE = "_WARBAND_COMPLETE"  # The variable through which a shell asks what Tab should offer.
LARGEST_SEED = 2**63 - 1


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"tui.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--save", envvar="WARBAND_SAVE", type=FILE, metavar="FILE")
@click.option("--as", "seat", metavar="WARBAND")
@click.option("--lang", type=OneOf(LANGUAGES), expose_value=False)
@click.option("--seed", type=Number(0, LARGEST_SEED))
@click.option("--ascii", "only_ascii", is_flag=True, expose_value=False)
@click.option("--version", is_flag=True)
@click.pass_context
def warband(
    ctx: click.Context, save: str | None, seat: str | None, seed: int | None, version: bool
) -> None:
    console: Console = ctx.obj
    if save == "":
        raise BadInput("cli.misused_option", option="--save", hint="")
    # `Path.expanduser` raises on an unknown user, where a shell leaves the name as it is.
    console.save = Path(os.path.expanduser(save)) if save else None  # noqa: PTH111
    console.seed = seed
    console.seat = seat
    if version:
        from importlib import metadata

        console.print([f"warband {metadata.version('warband')}"])
        ctx.exit()
    if seat is not None:
        _take_seat(console, ctx.invoked_subcommand, own_language=ctx.meta["own_language"])
    if ctx.invoked_subcommand is None:
        _open_app(console)


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    console = Console(Voice(_language(arguments)))
    crash.report_to(console)
    try:
        if request := os.environ.get(_COMPLETE):
            from tui.cli.completion import complete

            return complete(warband, _COMPLETE, request)
        console.only_ascii = _wants_ascii(arguments)
        with warband.make_context("warband", list(arguments), obj=console) as context:
            context.meta["own_language"] = bool(_count(arguments, "--lang"))
            if _count(arguments, "--as") and max(_count(arguments, o) for o in _SEATING) > 1:
                raise BadInput("seats.once")
            return warband.invoke(context) or DONE
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except click.UsageError as error:
        console.complain(complaint(error))
        return UNUSABLE
    except Problem as problem:
        console.complain(problem.why)
        return REFUSED if isinstance(problem, Refusal) else UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED


def _count(arguments: Sequence[str], option: str) -> int:
    return sum(argument.partition("=")[0] == option for argument in arguments)


def _take_seat(console: Console, command: str | None, *, own_language: bool) -> None:
    from saves.play.session import Session

    if command and command not in SEAT_COMMANDS:
        raise Refusal("seats.no_command", word=command, known=SEAT_COMMANDS)
    console.save = console.existing_save()
    with Session.open(console.save, read_only=True, seat=console.seat) as session:
        if not own_language and (language := session.recall("language")) in LANGUAGES:
            console.voice.language = language


def _language(arguments: Sequence[str]) -> str:
    """Read ahead of click, whose errors must already be in this language."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        option, has_value, value = argument.partition("=")
        if (
            option == "--lang"
            and (asked := (value if has_value else following).lower()) in LANGUAGES
        ):
            return asked
    if _count(arguments, "--as"):  # What the app remembers outside the save is the referee's.
        return language_of_locale()
    from saves.campaigns import library

    return library.language() or language_of_locale()


def _wants_ascii(arguments: Sequence[str]) -> bool:
    """Read ahead of click too. A fault in the settings stops only the app and `keys`."""
    if "--ascii" in arguments or os.environ.get("WARBAND_ASCII", "") not in ("", "0"):
        return True
    try:
        return settings.load().ascii
    except BadInput:
        return False


def _open_app(console: Console) -> None:
    if console.save and os.path.lexists(console.save):
        from saves.disk.files import is_writable
        from saves.play.session import Session

        Session.open(console.save, read_only=True).close()
        if not is_writable(console.save):
            raise BadInput("saves.read_only", path=str(console.save))
    if not (os.isatty(0) and os.isatty(1)):
        raise BadInput("cli.no_terminal")
    if (term := os.environ.get("TERM")) in ("dumb", "unknown"):
        raise BadInput("terminal.dumb", term=term)
    from tui import launch
    from tui.actions import KEYS

    KEYS.update(settings.load().keys)
    launch.run(
        console.save, console.language, console.seed, seat=console.seat, charset=console.charset
    )
