"""Laying a group's tables over the stock ones, guided by the classes that are their schema."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from data.packs.stock import pack_adapter
from data.reading.faults import item, located, one_of, validated
from domain.core.say import BadInput, Words, is_visible
from domain.state.pack import Entry, Pack
from domain.typed_orders.words import quoted, suggestion

MOST_ENTRIES = 500
FIXED = ("options", "tiers")  # The engine has code for each of these, so a pack cannot bring more.
_NAMES = TypeAdapter(list[str])
_HINTS: dict[object, dict[str, object]] = {}


def laid_over(stock: Pack, house: Mapping[str, object], replaceable: tuple[str, ...]) -> Pack:
    """The stock pack with the house's changes. It has the right shape, but is yet to be checked."""
    adapter, given = pack_adapter(stock.rules), dict(house)
    tables = adapter.dump_python(stock, mode="json")
    for key in given:
        if key in FIXED and key in tables:
            raise BadInput("house.fixed", table=key)
        _require_key(key, [*(one for one in tables if one not in FIXED), "remove", "replace"])
    with located("replace"):
        for kind in validated(_NAMES, given.pop("replace", [])):
            tables[one_of(kind, replaceable)] = {}
    with located("remove"):
        _remove(stock, tables, given.pop("remove", {}))
    return _marked(validated(adapter, _merged(type(stock), tables, given)), stock)


def entry_tables(pack: Pack) -> dict[str, dict[str, Entry]]:
    """The tables of named entries, as against those of plain figures."""
    return {
        key: getattr(pack, key)
        for key, hint in _hints(type(pack)).items()
        if get_origin(hint) is dict and is_dataclass(get_args(hint)[1])
    }


def _hints(schema: Any) -> dict[str, Any]:
    if schema not in _HINTS:
        hints = get_type_hints(schema)
        _HINTS[schema] = {one.name: hints[one.name] for one in fields(schema)}
    return _HINTS[schema]


def _require_key(key: str, known: list[str]) -> None:
    if key not in known:
        raise BadInput("files.unknown_key", word=quoted(key), hint=suggestion(key, known))


def _remove(stock: Pack, tables: dict[str, Any], removals: object) -> None:
    if not isinstance(removals, dict):
        raise BadInput("files.wanted.table")
    for kind, entries in removals.items():
        _require_key(kind, [one for one in entry_tables(stock) if one not in FIXED])
        with located(kind):
            for entry in validated(_NAMES, entries):
                tables[kind].pop(one_of(entry, getattr(stock, kind)), None)


def _plain(schema: object) -> object:
    return get_args(schema)[0] if get_origin(schema) is UnionType else schema


def _merged(schema: Any, old: Any, new: Any) -> Any:
    """Tables are merged key by key, and anything else is replaced. Pydantic judges the result."""
    schema = _plain(schema)
    if schema is Words and isinstance(new, str):
        return {"en": new, "ru": new}
    if schema is Words and not isinstance(new, dict):
        raise BadInput("files.wanted.text")
    if schema is int and type(new) is not int:
        raise BadInput("files.wanted.number")
    if schema is bool and not isinstance(new, bool):
        raise BadInput("files.wanted.flag")
    if isinstance(new, dict | list) and len(new) > MOST_ENTRIES:
        raise BadInput("files.limit.max_length", limit=MOST_ENTRIES)
    if isinstance(new, list) and get_origin(schema) is tuple:
        return [_item(get_args(schema)[0], index, one) for index, one in enumerate(new)]
    if isinstance(new, dict) and (is_dataclass(schema) or get_origin(schema) is dict):
        return _table(schema, old or {}, new)
    return new


def _item(schema: object, index: int, value: object) -> object:
    with located(item("", index).strip()):
        return _merged(schema, None, value)


def _table(schema: object, old: dict[str, object], new: dict[str, object]) -> dict[str, object]:
    merged, hints = dict(old), _hints(schema) if is_dataclass(schema) else None
    for key, value in new.items():
        if hints:
            _require_key(key, list(hints))
        inner = hints[key] if hints else get_args(schema)[1]
        if value is False and key in old and _plain(inner) is not bool:
            del merged[key]
        else:
            with located(quoted(key)):
                merged[key] = _merged(inner, old.get(key), value)
                if key == "name" and inner is Words:
                    _require_visible(merged[key])
    return merged


def _require_visible(name: object) -> None:
    """Here and not among the limits, which a pack that a save already holds must also pass."""
    texts = name.values() if isinstance(name, dict) else ()
    if any(text and isinstance(text, str) and not is_visible(text) for text in texts):
        raise BadInput("house.no_name")


def _marked(pack: Pack, stock: Pack) -> Pack:
    def marked(kind: str, key: str, entry: Entry) -> Entry:
        was = stock.entry(kind, key)
        is_same = was is not None and replace(entry, origin=was.origin) == was
        return was if was and is_same else replace(entry, origin="house")

    tables: dict[str, Any] = {
        kind: {key: marked(kind, key, entry) for key, entry in table.items()}
        for kind, table in entry_tables(pack).items()
    }
    return replace(pack, **tables)
