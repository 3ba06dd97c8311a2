"""`warband` itself: the global options, the choice of command, and the exit status."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

import click

from data.words.voice import LANGUAGES, Voice, language_of_locale
from domain.core.say import BadInput, Problem, Refusal
from tui import crash, settings
from tui.cli import allowed
from tui.cli.usage import FILE, LARGEST_ID, Group, Number, OneOf, complaint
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
    "serve",
    "invite",
    "seats",
    "undo",
    "redo",
    "rules",
    "simulate",
    "keys",
)
SEAT_COMMANDS = tuple(name for name in COMMANDS if allowed.may_run("player", name))
_SEATING = ("--as", "--as-id")
_COMPLETE = "_WARBAND_COMPLETE"  # The variable through which a shell asks what Tab should offer.
LARGEST_SEED = 2**63 - 1


class Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"tui.cli.{cmd_name}").command
        return command


@click.group(cls=Commands, invoke_without_command=True)
@click.option("--save", envvar="WARBAND_SAVE", type=FILE, metavar="FILE")
@click.option("--as", "seat", metavar="WARBAND")
@click.option("--as-id", "seat_id", type=Number(1, LARGEST_ID))
@click.option("--lang", type=OneOf(LANGUAGES), expose_value=False)
@click.option("--seed", type=Number(0, LARGEST_SEED))
@click.option("--ascii", "only_ascii", is_flag=True, expose_value=False)
@click.option("--version", is_flag=True)
@click.pass_context
def warband(
    ctx: click.Context,
    save: str | None,
    seat: str | None,
    seat_id: int | None,
    seed: int | None,
    version: bool,
) -> int | None:
    console: Console = ctx.obj
    if save == "":
        raise BadInput("cli.misused_option", option="--save", hint="")
    # `Path.expanduser` raises on an unknown user, where a shell leaves the name as it is.
    console.save = Path(os.path.expanduser(save)) if save else None  # noqa: PTH111
    console.seed = seed
    if version:
        print_version(ctx)
    if console.role:
        _take_seat(console, seat_id, own_language=ctx.meta["own_language"])
    if ctx.invoked_subcommand is not None:
        return None
    if console.role and (asked := os.environ.get("SSH_ORIGINAL_COMMAND")):
        from tui.cli.guest import run_forced

        return run_forced(console, asked)
    open_app(console)
    return None


def print_version(ctx: click.Context) -> None:
    from importlib import metadata

    ctx.obj.print([f"warband {metadata.version('warband')}"])
    ctx.exit()


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    console = Console(Voice(_language(arguments)))
    crash.report_to(console)
    is_seated = any(_count(arguments, option) for option in _SEATING)

    def work() -> int:
        if not is_seated and (request := os.environ.get(_COMPLETE)):
            from tui.cli.completion import complete

            return complete(warband, _COMPLETE, request)
        console.only_ascii = _wants_ascii(arguments)
        with warband.make_context("warband", list(arguments), obj=console) as context:
            context.meta["own_language"] = bool(_count(arguments, "--lang"))
            # Ahead of the choice of command, which depends on it. An id's name is looked up later.
            console.seat = "" if context.params["seat_id"] else context.params["seat"]
            seatings = sum(_count(arguments, option) for option in _SEATING)
            if seatings and max(seatings, _count(arguments, "--save")) > 1:
                raise BadInput("seats.once")  # Words added to a forced command override nothing.
            return warband.invoke(context) or DONE

    return status_of(console, work)


def status_of(console: Console, work: Callable[[], int]) -> int:
    """Whatever stops the work becomes one message and an exit status."""
    try:
        return work()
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


def _take_seat(console: Console, number: int | None, *, own_language: bool) -> None:
    from saves.play.session import Session

    console.save = console.existing_save()
    if number is not None:
        with Session.open(console.save, read_only=True) as session:
            names = [band.name for band in session.campaign.warbands if band.id == number]
        if not names:
            raise Refusal("seats.disbanded")
        console.seat = names[0]
    recall_language(console, unless=own_language)


def recall_language(console: Console, *, unless: bool) -> None:
    """Opening it also refuses a seat whose warband is gone."""
    with console.open(read_only=True) as session:
        if not unless and (language := session.recall("language")) in LANGUAGES:
            console.voice.language = language


def language_asked(arguments: Sequence[str]) -> str | None:
    """Read ahead of click, whose errors must already be in this language."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        option, has_value, value = argument.partition("=")
        if (
            option == "--lang"
            and (asked := (value if has_value else following).lower()) in LANGUAGES
        ):
            return asked
    return None


def _language(arguments: Sequence[str]) -> str:
    if asked := language_asked(arguments):
        return asked
    # What the app remembers outside the save is the referee's.
    if any(_count(arguments, option) for option in _SEATING):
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


def open_app(console: Console) -> None:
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

    if console.guest is None:  # The settings file is the host's own.
        KEYS.update(settings.load().keys)
    launch.run(
        console.save, console.language, console.seed, console.seat, console.charset, console.guest
    )
