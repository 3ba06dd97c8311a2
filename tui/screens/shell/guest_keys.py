"""A guest's own keys: the `[keys]` table of a settings file, kept as a memo in the campaign."""

import json
from contextlib import suppress

from domain.core.say import BadInput
from tui.actions import DEFAULT_KEYS, KEYS

MEMO = "keys"
_LONGEST_PASTE = 20_000


def chosen(memo: str) -> dict[str, list[str]]:
    """Less the actions that a later release has dropped."""
    with suppress(ValueError, AttributeError):
        return {one: keys for one, keys in json.loads(memo).items() if one in DEFAULT_KEYS}
    return {}


def pasted(text: str) -> dict[str, list[str]]:
    from data.reading.faults import parse_toml
    from tui.settings_file import chosen_keys

    if len(text) > _LONGEST_PASTE:
        raise BadInput("imports.paste.too_long")
    found = parse_toml(text.replace("\r\n", "\n").replace("\r", "\n"))  # As terminals paste it.
    if not (table := found.get("keys", found)):
        raise BadInput("hosting.keys.no_table")
    return {action: list(keys) for action, keys in chosen_keys(table).items()}


def put_in_force(table: dict[str, list[str]]) -> str:
    """In place of any others. Returns the memo. A `BadInput` has changed nothing."""
    moved = {}
    if table:
        from tui.settings_file import keys_in_force

        moved = keys_in_force(table)
    KEYS.update(DEFAULT_KEYS | moved)
    return json.dumps(table) if table else ""
