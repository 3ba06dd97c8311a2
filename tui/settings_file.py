"""Reading and checking the settings file. It is imported only if there is one."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from data.reading.faults import located, one_of, parse_toml
from data.reading.text_files import read_text
from domain.core.say import BadInput
from domain.typed_orders.words import quoted, suggestion
from tui.actions import DEFAULT_KEYS, GLOBAL_GROUPS, GROUPS, key_of
from tui.settings import Settings

# Ctrl+C and Ctrl+Q always quit; H, I, J and M arrive as Backspace, Tab and Enter.
NAMED_KEYS = (
    *("enter", "escape", "space", "tab", "shift+tab", "backspace", "delete", "insert"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl+{letter}" for letter in ascii_lowercase if letter not in "cqhijm"),
)
_SPARE_KEYS = tuple(f"f{number}" for number in range(12, 1, -1))
_FIXED_KEYS = frozenset(NAMED_KEYS) - frozenset(_SPARE_KEYS)
_AS_SHOWN = {"esc": "escape", "pgup": "pageup", "pgdn": "pagedown"}
_GROUP_OF = {action: group for group, actions in GROUPS.items() for action in actions}


def read(path: Path) -> Settings:
    text = read_text(path)
    with located(str(path)):
        found = parse_toml(text)
        for name in found:
            one_of(name, Settings._fields)
        only_ascii, table = found.get("ascii", False), found.get("keys", {})
        if not isinstance(only_ascii, bool):
            with located("ascii"):
                raise BadInput("files.wanted.flag")
        with located("keys"):
            return Settings(only_ascii, keys_in_force(table))


def chosen_keys(table: object) -> dict[str, tuple[str, ...]]:
    if not isinstance(table, dict):
        raise BadInput("files.wanted.table")
    return {action: _keys(action, value) for action, value in _entries(table)}


def keys_in_force(table: object) -> dict[str, tuple[str, ...]]:
    """Of the actions that a `[keys]` table names, and of those that give way to them."""
    keys = chosen_keys(table)
    return keys | _displaced(keys)


def _entries(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads `deed.move = "g"` as a table within the table."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", keys) for inner, keys in value.items())
        else:
            yield name, value


def _keys(action: str, value: object) -> tuple[str, ...]:
    """Enter, Escape, the arrows and the like stay with an action: sentences name them."""
    if action not in DEFAULT_KEYS:
        hint = suggestion(action, DEFAULT_KEYS)
        raise BadInput("terminal.unknown_action", word=quoted(action), hint=hint)
    with located(action):
        words: list[Any] = value if isinstance(value, list) else [value]
        if not words or not all(isinstance(word, str) for word in words):
            raise BadInput("terminal.not_keys")
        kept = (key for key in DEFAULT_KEYS[action] if key in NAMED_KEYS)
        return tuple(dict.fromkeys([*map(_key, words), *kept]))


def _key(word: str) -> str:
    if len(word) == 1 and word.isprintable():
        return key_of(word).name
    if (name := _AS_SHOWN.get(word.lower(), word.lower())) in NAMED_KEYS:
        return name
    if name in (f"ctrl+{letter}" for letter in ascii_lowercase):
        raise BadInput("terminal.reserved_key", word=name)
    raise BadInput("terminal.unknown_key", word=quoted(word), hint=suggestion(word, NAMED_KEYS))


def _displaced(chosen: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """The other actions that give way to his keys, so that a new default never stops the app."""
    in_force = {**DEFAULT_KEYS, **chosen}

    def holders(key: str, action: str) -> list[str]:
        others = (other for other, taken in in_force.items() if key in taken and other != action)
        return [other for other in others if _may_meet(action, other)]

    for action, keys in chosen.items():
        for key in (key for key in keys if key not in DEFAULT_KEYS[action]):
            for other in holders(key, action):
                left = [one for one in in_force[other] if one != key]
                left = left or [one for one in _SPARE_KEYS if not holders(one, other)][:1]
                if other in chosen or key in _FIXED_KEYS or not left:
                    raise BadInput("terminal.clash", key=key, action=action, other=other)
                in_force[other] = tuple(left)
    return {action: keys for action, keys in in_force.items() if keys != DEFAULT_KEYS[action]}


def _may_meet(action: str, other: str) -> bool:
    groups = {_GROUP_OF[action], _GROUP_OF[other]}
    return len(groups) == 1 or not groups.isdisjoint(GLOBAL_GROUPS)
