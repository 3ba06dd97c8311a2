"""A `TypeVar` that takes a `default`, which the standard library has only from Python 3.13."""

import typing

__all__ = ["TypeVar"]

if typing.TYPE_CHECKING:
    from typing_extensions import TypeVar
else:

    def TypeVar(name: str, *, default: object = None, **options: object) -> object:
        return typing.TypeVar(name, **options)
