"""`python -m tests.old_saves.shapes` lists what the present format stores, unless it is released.

An older release drops every field that it does not know, so any change here needs a new format.
"""

import sys
from contextlib import closing
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import UnionType
from typing import Annotated, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import domain
from data.packs.stock import RULE_SETS, make_rules, pack_type, stock_pack
from domain.core.table import Answer, Event
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from saves.db import codec, schema
from saves.disk import files

RELEASED = 1  # The latest format that players have. Raise it with each release.


def listing_of(number):
    return Path(__file__).with_name(f"format-{number}.shapes.txt")


def _fields_of(kind):
    if kind is Rules:  # An order that carries these never waits, and so is never stored.
        return None
    if is_dataclass(kind):
        return [one.name for one in fields(kind)]
    return getattr(kind, "_fields", None)


def _written(kind, records):
    """The type in a few words. Each record within it is added to `records`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _written(arguments[0], records)
    if origin is Literal:
        return " | ".join(sorted(map(repr, arguments)))
    within = [_written(one, records) for one in arguments]
    if origin in (Union, UnionType):
        return " | ".join(sorted(within))
    if origin:
        return f"{_written(origin, records)}[{', '.join(within)}]"
    if isinstance(kind, TypeVar):
        return "T"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return " | ".join(sorted(repr(one.value) for one in kind))
    if (names := _fields_of(kind)) is not None and kind not in records:
        records[kind] = []
        hints = get_type_hints(kind)
        lines = [f"  {name}: {_written(hints[name], records)}" for name in names]
        # A tuple is stored as a list, so the order of its fields counts.
        records[kind] = sorted(lines) if is_dataclass(kind) else lines
    return "..." if kind is ... else getattr(kind, "__name__", str(kind))


def _tables():
    with closing(files.connect(":memory:")) as db:
        schema.create_tables(db)
        made = db.execute_sql("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    return sorted(statement.replace('"', "") for (statement,) in made)


def shapes():
    records, lines = {}, ["# Tables", *_tables(), "", "# Bodies"]
    for name in RULE_SETS:
        rules = make_rules(stock_pack(name), {})
        bodies = {table: codec.row_type(table, rules) for table in schema.PRESENT}
        for table, kind in (bodies | {"pack": pack_type(name)}).items():
            lines.append(f"{name} {table}: {_written(kind, records)}")
    lines.append(f"journal: {_written(Event, records)}")
    lines.append(f"answers: {_written(Answer, records)}")
    for module in walk_packages(domain.__path__, "domain."):
        import_module(module.name)  # An order is known once its module is loaded.
    for name, kind in sorted(Order.kinds.items()):
        is_only_a_base = kind.resolve is Order.resolve
        if kind.__module__.startswith("domain.") and not is_only_a_base:
            lines.append(f"open_order {name}: {_written(kind, records)}")
    described = sorted([kind.__name__, *own] for kind, own in records.items())
    return "\n".join([*lines, "", "# Records", *(line for one in described for line in one), ""])


if __name__ == "__main__":
    if schema.FORMAT <= RELEASED:
        sys.exit(f"Format {schema.FORMAT} is released. Raise FORMAT in saves/db/schema.py first.")
    listing_of(schema.FORMAT).write_text(shapes(), encoding="utf-8")
