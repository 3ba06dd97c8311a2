"""`warband keys`: every action with its keys, and where to change them."""

from collections.abc import Mapping

import click

from data.words.voice import Voice
from tui import settings
from tui.actions import DEFAULT_KEYS, GROUPS
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("keys", cls=Command)
@json_option
@click.pass_obj
def command(console: Console, as_json: bool) -> None:
    voice, file = console.voice, None if console.role else str(settings.path())
    keys = {**DEFAULT_KEYS, **_moved(console)}
    if as_json:
        console.print_json({"settings": file, "keys": keys})
        return
    rows = []
    for group, actions in GROUPS.items():
        rows.append(voice(f"terminal.group.{group}"))
        rows += [f"  {one:<18} {' '.join(keys[one]):<18} {_label(voice, one)}" for one in actions]
        rows.append("")
    if file:
        rows += [voice("terminal.keys_file", path=file), "  [keys]", '  undo = "ctrl+z"']
    console.print(rows)


def _moved(console: Console) -> Mapping[str, tuple[str, ...]]:
    """As in the app: a seat under OpenSSH who has moved none has those of the settings file."""
    if console.role:
        from tui.screens.shell import guest_keys
        from tui.settings_file import keys_in_force

        with console.open(read_only=True) as session:
            chosen = guest_keys.chosen(session.recall(guest_keys.MEMO))
        if chosen or console.guest:
            return keys_in_force(chosen)
    return settings.load().keys


def _label(voice: Voice, action: str) -> str:
    """Deeds and boosts are named by the rule set in play, and their ids say enough."""
    return voice(f"keys.{action}") if voice.knows(f"keys.{action}") else ""
