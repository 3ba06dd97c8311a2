"""Reads JSON that is exactly as the codec wrote it, without pydantic.

Importing pydantic and building its validators would take a quarter of start-up. This reader checks
every type but converts and explains nothing: at the first surprise it leaves the text to pydantic.
"""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

Reader = Callable[[Any], Any]


class Surprise(ValueError):
    """The text may be sound or damaged; only validation can tell."""


def read(kind: Any, body: str) -> Any:
    try:
        if "\\ud" in body or "\\uD" in body:  # `json` would let half a surrogate pair through.
            raise Surprise
        return _reader(kind)(json.loads(body))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise Surprise from error


@cache
def _reader(kind: Any) -> Reader:
    origin, args = get_origin(kind) or kind, get_args(kind)
    if kind in (str, int, float, bool, NoneType):
        return _exactly(kind)
    if origin is Literal:
        return _one_of(args)
    if origin in (Union, UnionType):
        return _any_of([_reader(arg) for arg in args])
    if origin is dict:
        return _mapping(*map(_reader, args))
    if origin is list or (origin is tuple and args[-1] is ...):
        return _sequence(origin, _reader(args[0]))
    if origin is tuple:
        return _row(tuple, [_reader(arg) for arg in args])
    if is_dataclass(origin):
        return _record(origin, args)
    if issubclass(origin, tuple):
        return _row(origin._make, [_reader(arg) for arg in origin.__annotations__.values()])
    raise Surprise


def _exactly(kind: type) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise Surprise
        return value

    return read


_array = _exactly(list)


def _one_of(choices: tuple[Any, ...]) -> Reader:
    known = {(type(choice), choice): choice for choice in choices}  # `True` is not 1 here.
    return lambda value: known[type(value), value]


def _any_of(readers: list[Reader]) -> Reader:
    def read(value: Any) -> Any:
        for reader in readers:
            try:
                return reader(value)
            except (AttributeError, LookupError, TypeError, ValueError):
                continue
        raise Surprise

    return read


def _mapping(key: Reader, item: Reader) -> Reader:
    return lambda value: {key(name): item(one) for name, one in value.items()}


def _sequence(make: Reader, item: Reader) -> Reader:
    return lambda value: make(map(item, _array(value)))


def _row(make: Reader, items: list[Reader]) -> Reader:
    return lambda value: make([item(one) for item, one in zip(items, _array(value), strict=True)])


def _record(make: Any, args: tuple[Any, ...]) -> Reader:
    given = dict(zip(getattr(make, "__parameters__", ()), args, strict=False))
    readers = {one.name: _reader(given.get(one.type, one.type)) for one in fields(make)}
    return lambda value: make(**{name: readers[name](one) for name, one in value.items()})
