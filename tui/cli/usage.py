"""Click, speaking the player's language: help, kinds of value, and errors of usage.

A command's help is `cli.help.<its path>.about`, and each parameter's stands beside it by name.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from domain.core.say import BadInput, Say, say
from tui.cli import allowed
from tui.console import Console

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from saves.hosting.guests import Role

LARGEST_ID = 10**9
json_option = click.option("--json", "as_json", is_flag=True)


class Number(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        digits = str(value).removeprefix("+").removeprefix("-")
        is_number = digits.isdecimal() and len(digits) < 30 and str(value)[:2] != "+-"
        if is_number and self.low <= int(value) <= self.high:
            return int(value)
        raise BadInput("cli.bad_number", option=label(param), low=self.low, high=self.high)


class OneOf(click.ParamType):  # type: ignore[type-arg]
    def __init__(self, known: Sequence[str]) -> None:
        self.known = tuple(known)
        self.name = "|".join(known)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if (word := str(value).lower()) in self.known:
            return word
        raise BadInput("cli.bad_choice", option=label(param), word=value, known=self.known)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        return click.Choice(self.known, case_sensitive=False).shell_complete(ctx, param, incomplete)


class _FileName(click.types.StringParamType):
    """Plain text that a shell completes as a path. `click.Path` would judge it, in English."""

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        return click.Path().shell_complete(ctx, param, incomplete)


FILE = _FileName()


class Command(click.Command):
    def get_help_option(self, ctx: click.Context) -> click.Option:
        return _HELP

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.parent and (role := _role(ctx)):
            allowed.require_params(ctx, role)
        return super().invoke(ctx)


class Group(Command, click.Group):
    command_class = Command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if known and (role := _role(ctx)):
            allowed.require_command(ctx, role, args[0], known)
        if known and args[0] not in known and not ctx.resilient_parsing:
            raise BadInput("cli.unknown_command", word=args[0], known=tuple(known))
        return super().resolve_command(ctx, args)


def _role(ctx: click.Context) -> "Role | None":
    """Completion has no console."""
    return ctx.obj.role if isinstance(ctx.obj, Console) else None


def require_subcommand(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None and isinstance(ctx.command, click.Group):
        known = allowed.commands(ctx, _role(ctx), ctx.command.commands)
        raise BadInput("commands.which", command=ctx.command_path, known=known)


def label(param: click.Parameter | None) -> str:
    if isinstance(param, click.Option):
        return param.opts[-1]
    return param.human_readable_name if param else ""


def complaint(error: click.UsageError) -> Say:
    """Click's own sentences are English, and come with several lines of usage."""
    context = error.ctx
    hint = say("cli.see_help", command=context.command_path if context else "warband")
    if isinstance(error, click.NoSuchOption):
        outer = context.find_root().command.params if context else []
        if any(error.option_name in param.opts for param in outer):
            return say("cli.option_first", option=error.option_name)
        if error.possibilities:
            hint = say("orders.nearest", word=error.possibilities[0])
        return say("cli.unknown_option", option=error.option_name, hint=hint)
    if isinstance(error, click.MissingParameter):
        return say("cli.missing", option=label(error.param), hint=hint)
    if isinstance(error, click.BadOptionUsage):
        return say("cli.misused_option", option=error.option_name, hint=hint)
    return say("cli.bad_arguments", hint=hint)


def _show_help(ctx: click.Context, _param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        console: Console = ctx.obj
        console.print(_help(ctx, console).splitlines())
        ctx.exit()


def _help(ctx: click.Context, console: Console) -> str:
    voice, command, page = console.voice, ctx.command, ctx.make_formatter()
    topic = ".".join(["cli.help", *ctx.command_path.split()[1:]])

    def about(param: click.Parameter) -> str:
        own = f"{topic}.{param.name}"
        return voice(own if voice.knows(own) else f"cli.help.{param.name}")

    required = " ".join(_synopsis(param) for param in command.params if param.required)
    shape = "cli.usage.group" if isinstance(command, click.Group) else "cli.usage.command"
    page.write_usage(ctx.command_path, voice(shape, required=required), voice("cli.usage.lead"))
    page.write_paragraph()
    page.write_text(voice(f"{topic}.about"))
    with page.section(voice("cli.usage.options")):
        params = [*allowed.params(ctx, console.role), _HELP]
        page.write_dl([(_synopsis(param), about(param)) for param in params])
    if isinstance(command, click.Group):
        with page.section(voice("cli.usage.commands")):
            names = allowed.commands(ctx, console.role, command.list_commands(ctx))
            page.write_dl([(name, voice(f"{topic}.{name}.about")) for name in names])
    return page.getvalue()


def _synopsis(param: click.Parameter) -> str:
    if isinstance(param, click.Option) and not param.is_flag:
        return f"{label(param)} {param.metavar or param.type.name}"
    return label(param)


_HELP = click.Option(
    ["-h", "--help"], is_flag=True, is_eager=True, expose_value=False, callback=_show_help
)
