"""Which commands and options each role may give. Whatever is not listed here is the host's alone.

A role is a guest's of `warband serve`, or `player` for a seat taken with `--as`. The session still
judges each order: this list keeps a guest from the host's files, settings and processor.
"""

from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import click
from click.core import ParameterSource

from domain.core.say import BadInput, Refusal

if TYPE_CHECKING:
    from saves.hosting.guests import Role

ANYONE = ("player", "newcomer", "watcher", "referee")
PLAYING = ("player", "referee")
REFEREE = ("referee",)


class Leave(NamedTuple):
    """Parameters go by their names in the code. `--json` needs no mention."""

    roles: tuple[str, ...]
    params: str = ""
    streams: str = ""  # Files, which may be given only as `-`.
    referees: str = ""  # For the referee alone.


LEAVES = {
    "show": Leave(ANYONE),
    "export": Leave(ANYONE, "kind warband markup", streams="output"),
    "import": Leave(
        PLAYING, "dry_run warband rule_set unspent only matches encoding listing", streams="file"
    ),
    "odds": Leave(ANYONE),
    "odds trait": Leave(ANYONE, "die wild mod target"),
    "odds attack": Leave(ANYONE, "skill wild mod parry damage toughness shaken"),
    "odds injury": Leave(ANYONE, "status tier lost undead"),
    "orders": Leave(PLAYING, "battle style dry_run", streams="file"),
    "report": Leave(ANYONE, "battle style"),
    "found": Leave(("newcomer", "referee"), "name faction ready", referees="computer"),
    "battle": Leave(ANYONE),
    "battle list": Leave(ANYONE),
    "battle show": Leave(ANYONE, "battle toml"),
    "battle replay": Leave(ANYONE, "battle round_"),
    "battle start": Leave(PLAYING, "mission district warbands table"),
    "battle report": Leave(PLAYING, "dry_run", streams="file"),
    "battle confirm": Leave(PLAYING, "battle", streams="file"),
    "battle dispute": Leave(PLAYING, "battle reason"),
    "battle amend": Leave(PLAYING, "battle reason deadly dry_run", streams="file"),
    "battle void": Leave(PLAYING, "battle reason dry_run"),
    "battle reopen": Leave(REFEREE, "battle"),
    "round": Leave(ANYONE),
    "round new": Leave(REFEREE, "pairing absent pairs bye"),
    "round show": Leave(ANYONE),
    "round postpone": Leave(PLAYING, "pair back"),
    "season": Leave(REFEREE),
    "season end": Leave(REFEREE),
    "town": Leave(ANYONE, "warband"),
    "plan": Leave(ANYONE, "name goal warband"),
    "advise": Leave(ANYONE, "name warband against"),
    "retire": Leave(PLAYING, "warband back"),
    "league": Leave(ANYONE, referees="changes"),
    "invite": Leave(REFEREE, "warband new watch referee"),
    "seats": Leave(REFEREE),
    "seats revoke": Leave(REFEREE, "fingerprint"),
    "seats withdraw": Leave(REFEREE, "invitation"),
    "undo": Leave(PLAYING, "own dry_run"),
    "redo": Leave(PLAYING),
    "rules": Leave(ANYONE, "word rules"),
    "keys": Leave(ANYONE),
}
_ONLY_LOOKING = {"watcher": "seats.watcher", "newcomer": "seats.found_first"}


def may_run(role: "Role", path: str) -> bool:
    return path in LEAVES and role in LEAVES[path].roles


def may_give(role: "Role", path: str, param: str | None) -> bool:
    leave = LEAVES[path]
    own = leave.referees if role == "referee" else ""
    return param in f"as_json {leave.params} {leave.streams} {own}".split()


def commands(ctx: click.Context, role: "Role | None", names: Iterable[str]) -> tuple[str, ...]:
    """Those of a group's commands that the role may run."""
    return tuple(name for name in names if role is None or may_run(role, _path(ctx, name)))


def params(ctx: click.Context, role: "Role | None") -> list[click.Parameter]:
    """A guest's own root has only what he may give."""
    if role is None or ctx.parent is None:
        return ctx.command.params
    return [one for one in ctx.command.params if may_give(role, _path(ctx), one.name)]


def require_command(ctx: click.Context, role: "Role", word: str, names: list[str]) -> None:
    known, path = commands(ctx, role, names), _path(ctx, word)
    if word in known:
        return
    if word not in names:  # For SFTP, OpenSSH puts a path of the host here.
        raise BadInput("cli.unknown_command", word=PurePath(word).name or word, known=known)
    if path in LEAVES:
        raise _not_for(role)
    raise Refusal("seats.no_command", word=path, known=known)


def require_params(ctx: click.Context, role: "Role") -> None:
    leave = LEAVES[path := _path(ctx)]
    for param in ctx.command.params:
        name = param.name or ""
        if ctx.get_parameter_source(name) is ParameterSource.DEFAULT:
            continue
        if not may_give(role, path, name):
            if ctx.params.get(name) == ():  # An argument that takes any number, and got none.
                continue
            raise _not_for(role) if name in leave.referees.split() else Refusal("seats.no_files")
        if name in leave.streams.split() and ctx.params[name] != "-":
            raise Refusal("seats.stdin_only" if name == "file" else "seats.no_files")


def _not_for(role: "Role") -> Refusal:
    return Refusal(_ONLY_LOOKING.get(role, "seats.referee_only"))


def _path(ctx: click.Context, *more: str) -> str:
    return " ".join([*ctx.command_path.split()[1:], *more])
