"""`warband backups`: list the copies that a campaign can go back to."""

from pathlib import Path
from typing import Any

import click

from domain.core.say import BadInput, Refusal
from saves.campaigns import library
from saves.campaigns.restoring import deleted_campaigns
from saves.disk.backups import Backup, backups_of
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("backups", cls=Command)
@click.option("--deleted", is_flag=True)
@json_option
@click.pass_obj
def command(console: Console, deleted: bool, as_json: bool) -> None:
    if console.seat is not None:
        raise Refusal("backups.seated")
    saves = deleted_campaigns() if deleted else [console.existing_save()]
    found = {save: [_described(save, one) for one in backups_of(save)] for save in saves}
    for save, listed in found.items():
        if not (listed or save.exists()):
            raise BadInput("saves.missing", path=str(save))
    if as_json:
        console.print_json({"backups": [one for listed in found.values() for one in listed]})
        return
    if not found:
        console.print([console.voice("backups.none_deleted")])
    for save, listed in found.items():
        heading = console.voice("backups.of" if listed else "backups.none_of", path=str(save))
        console.print([heading, *(_row(console, one) for one in listed)])
    if any(found.values()):
        how = "backups.how_deleted" if deleted else "backups.how"
        console.print([console.voice(how, path=str(saves[0]))])


def _described(save: Path, backup: Backup) -> dict[str, object]:
    listing = library.listing(backup.path)
    return {
        "save": str(save),
        "number": backup.number,
        "reason": backup.reason,
        "time": backup.time,
        "path": str(backup.path),
        "readable": not listing.problem,
        "name": None if listing.problem else listing.name,
        "battles_played": None if listing.problem else listing.battles,
    }


def _row(console: Console, one: dict[str, Any]) -> str:
    voice = console.voice
    holds = voice("shell.campaigns.unreadable")
    if one["readable"]:
        holds = voice("backups.holds", name=one["name"], count=one["battles_played"])
    reason = voice(f"backups.reason.{one['reason']}")
    return f"{one['number']:>5}  {one['time']}  {reason:<18} {holds}"
