"""`warband pack`: write, check and adopt house rules."""

from collections.abc import Sequence
from pathlib import Path

import click

from data.house.differences import Difference, Effect, differences, remarks
from data.house.packs import STARTER_FILE, write_starter
from data.packs.stock import RULE_SETS, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput, Say, say, worded
from saves.play.pack_adoption import adoption
from saves.play.session import Session
from tui.cli.pack_file import read_pack
from tui.cli.sitting import computers_part
from tui.cli.usage import FILE, Group, OneOf, json_option
from tui.console import Console

_dry_run_option = click.option("--dry-run", is_flag=True)


@click.group("pack", cls=Group, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        raise BadInput("house.which", known=tuple(command.commands))


@command.command()
@click.argument("file", type=FILE, default=STARTER_FILE)
@click.option("--rules", type=OneOf(RULE_SETS), default=RULE_SETS[0])
@json_option
@click.pass_obj
def new(console: Console, file: str, rules: str, as_json: bool) -> None:
    write_starter(Path(file), rules, console.language)
    if as_json:
        console.print_json({"file": file, "rules": rules})
    else:
        console.print([console.voice("house.written_cli", file=file)])


@command.command()
@click.argument("file", type=FILE)
@json_option
@click.pass_obj
def check(console: Console, file: str, as_json: bool) -> None:
    pack = read_pack(console, Path(file))
    changes = differences(stock_pack(pack.rules), pack)
    if as_json:
        console.print_json({"ok": True, "rules": pack.rules, "changes": _plain(changes)})
    else:
        _print(console, changes, (), say("house.sound", file=file))


@command.command()
@click.argument("file", type=FILE)
@_dry_run_option
@json_option
@click.pass_obj
def adopt(console: Console, file: str, dry_run: bool, as_json: bool) -> None:
    _adopt(console, Path(file), dry_run, as_json)


@command.command()
@_dry_run_option
@json_option
@click.pass_obj
def reset(console: Console, dry_run: bool, as_json: bool) -> None:
    _adopt(console, None, dry_run, as_json)


def _adopt(console: Console, file: Path | None, dry_run: bool, as_json: bool) -> None:
    with Session.open(console.existing_save(), read_only=dry_run) as session:
        console.voice = Voice(console.language, session.name_of)
        rules = session.campaign.rules
        pack = read_pack(console, file, rules) if file else stock_pack(rules)
        order, changes, fighters = adoption(session.campaign, session.rules, pack)
        if not dry_run:
            session.give(order)
            computers_part(console, session)
    if as_json:
        affected = [_plain_effect(one) for one in fighters]
        console.print_json(
            {"adopted": not dry_run, "changes": _plain(changes), "fighters": affected}
        )
    else:
        done = say("house.adopted", name=worded(pack.name))
        _print(console, changes, fighters, say("house.dry_run") if dry_run else done)


def _print(
    console: Console, changes: Sequence[Difference], fighters: Sequence[Effect], last: Say
) -> None:
    lines = ["  " * depth + console.voice(text) for depth, text in remarks(changes, fighters)]
    console.print([*lines, console.voice(last)])


def _plain(changes: Sequence[Difference]) -> list[dict[str, object]]:
    return [
        {
            "change": one.how,
            "table": one.table,
            "id": one.id,
            "values": {key: {"old": old, "new": new} for key, (old, new) in one.values.items()},
        }
        for one in changes
    ]


def _plain_effect(effect: Effect) -> dict[str, object]:
    figures = {
        label.id.rpartition(".")[2]: {"old": old, "new": new} for label, old, new in effect.figures
    }
    return {
        "name": effect.fighter,
        "warband": effect.warband,
        "figures": figures,
        "stashed": list(effect.stashed),
    }
