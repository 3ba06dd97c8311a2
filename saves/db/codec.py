"""The domain's values as JSON, and back. Whatever is read is validated."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import fields, make_dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from data.packs.stock import pack_adapter, pack_type
from domain.core.say import Arg, Say
from domain.orders import register_all
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath
from domain.state.campaign import Campaign, Result, Warband
from domain.state.fighter import Fighter
from domain.state.pack import Pack
from domain.state.record import BattleRecord, Round
from saves.db import as_written
from saves.disk.errors import Unreadable

if TYPE_CHECKING:
    from pydantic import TypeAdapter

LISTS = {
    "warband": "warbands",
    "fighter": "fighters",
    "result": "results",
    "record": "records",
    "round": "rounds",
}
"""The tables that hold a campaign's lists, and the fields that they fill."""

_APART = (*LISTS.values(), "accounts", "battlefields", "battle", "focus")
_OWN = [one for one in fields(Campaign) if one.name not in _APART]
Heading = make_dataclass(
    "Heading", [(one.name, one.type, copy(one)) for one in _OWN], frozen=True, kw_only=True
)
"""A campaign without the parts that have tables of their own."""

_ADAPTERS: dict[object, "TypeAdapter[object]"] = {}


def heading(campaign: Campaign) -> object:
    return Heading(**{one.name: getattr(campaign, one.name) for one in _OWN})


def adapter(kind: Any) -> "TypeAdapter[Any]":
    """Built on first use, since each takes milliseconds."""
    if kind not in _ADAPTERS:
        from pydantic import TypeAdapter

        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


@contextmanager
def reading(place: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        from pydantic import ValidationError

        path = error.errors()[0]["loc"] if isinstance(error, ValidationError) else ()
        within = ".".join(map(str, path))
        raise Unreadable(f"{place}: {within}" if within else place) from error


def _read(kind: Any, body: str) -> Any:
    if kind in _ADAPTERS:  # Once it has been paid for, it is the faster.
        return adapter(kind).validate_json(body)
    try:
        return as_written.read(kind, body)
    except as_written.Surprise:
        return adapter(kind).validate_json(body)


def dumps(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace").decode()  # A lone surrogate becomes its escape.


def row_type(table: str, rules: Rules) -> object:
    fighter: Any = Fighter
    kinds = {
        "campaign": Heading,
        "warband": Warband,
        "fighter": fighter[rules.sheet_type],
        "battle": rules.battle_type,
        "result": Result,
        "record": BattleRecord,
        "account": Aftermath,
        "round": Round,
    }
    return kinds[table]


def write_row(table: str, value: object, rules: Rules) -> str:
    is_terse = table in ("record", "account")  # They are many, and mostly defaults.
    return adapter(row_type(table, rules)).dump_json(value, exclude_defaults=is_terse).decode()


def read_row(table: str, row: int, body: str, rules: Rules) -> object:
    with reading(f"{table} {row}"):
        return _read(row_type(table, rules), body)


def read_account(row: int, body: str) -> Aftermath:
    with reading(f"account {row}"):
        account: Aftermath = _read(Aftermath, body)
        return account


def read_heading(body: str) -> Any:
    """It names the pack, so it is read before there are rules."""
    with reading("campaign"):
        return _read(Heading, body)


def write_pack(pack: Pack) -> str:
    return pack_adapter(pack.rules).dump_json(pack).decode()


def digest_of(body: str) -> str:
    return blake2b(body.encode(), digest_size=16).hexdigest()


@lru_cache(maxsize=4)
def read_pack(rules: str, digest: str, body: str) -> Pack:
    with reading(f"pack {digest}"):
        if digest_of(body) != digest:
            raise ValueError(digest)
        pack: Pack = _read(pack_type(rules), body)
        return pack


def write_order(order: Order) -> str:
    return dumps(adapter(type(order)).dump_python(order, mode="json"))


def read_order(kind: str, body: str) -> Order:
    register_all()
    with reading("open_order"):
        order: Order = adapter(Order.kinds[kind]).validate_python(json.loads(body))
        return order


def plain(arg: object) -> Any:
    """A message is `{id: arguments}` and a tuple is a list, so each comes back as what it was."""
    if isinstance(arg, Say):
        return {arg.id: {name: plain(value) for name, value in arg.args.items()}}
    return [plain(item) for item in arg] if isinstance(arg, tuple) else arg


def say_from(value: Any) -> Say:
    ((message, args),) = value.items()
    return Say(message, {name: _arg_from(arg) for name, arg in args.items()})


def _arg_from(value: object) -> Arg:
    if isinstance(value, str | int | float):
        return value
    return tuple(map(_arg_from, value)) if isinstance(value, list) else say_from(value)
