"""What is wrong in a player's file, as one message: the file, the place and the cause."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from data.reading.causes import cause_in
from domain.core.say import BadInput, Say, say
from domain.typed_orders.words import quoted, suggestion

T = TypeVar("T")
MOST_LISTED = 12
MOST_DEPTH = 10  # Parts of a dotted key, and brackets within brackets. A pack needs six.

_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
# Strings and comments are matched only to be passed over. One left open is tomllib's to report.
_TOML_TOKEN = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|\.++|[][{}=,\n]",
    re.DOTALL,
)
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
# By the first word of pydantic's name for the error, such as `int_type` or `int_parsing`.
_WANTED = {
    "int": "number",
    "float": "number",
    "string": "text",
    "bool": "flag",
    "list": "list",
    "tuple": "list",
    "dict": "table",
    "model": "table",
    "dataclass": "table",
}
_LIMITS = {
    "greater_than_equal": "ge",
    "less_than_equal": "le",
    "too_short": "min_length",
    "too_long": "max_length",
}


@contextmanager
def located(place: str | Say) -> Iterator[None]:
    """Put a file's name, or a place in it, before any `BadInput` raised within."""
    try:
        yield
    except BadInput as problem:
        raise BadInput("files.at", place=place, why=problem.why) from None


def item(key: str, index: int, name: object = None) -> str:
    """An item of a list as a person counts it: `fighters #2 (Boris)`."""
    return f"{key} #{index + 1}" + (f" ({quoted(name)})" if name and isinstance(name, str) else "")


def one_of(word: str, known: Collection[str]) -> str:
    """The word, if it is known."""
    if word not in known:
        why = _unknown("files.unknown_id", word, known)
        raise BadInput(why.id, **why.args)
    return word


def parse_toml(text: str) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.fullmatch(str(error))
        cause = cause_in(found[1] if found else str(error))
        if found and found[2]:
            line, column = int(found[2]), int(found[3])
            raise BadInput("files.toml", line=line, column=column, cause=cause) from None
        raise BadInput("files.toml_end", cause=cause) from None
    except ValueError:
        raise BadInput("files.toml_absurd") from None


def _check_depth(text: str) -> None:
    """Ahead of tomllib, whose memory grows with the square of a dotted key's length."""
    parts, brackets = 1, 0
    for token in _TOML_TOKEN.finditer(text):
        mark = text[token.start()]
        if mark == ".":
            parts += 1
        elif mark not in "\"'":
            parts = 1
            brackets += (mark in "[{") - (mark in "]}")
        if max(parts, brackets) > MOST_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise BadInput("files.toml_deep", line=line, most=MOST_DEPTH)


def validated(adapter: TypeAdapter[T], data: object) -> T:
    """The data as the adapter's type, or a `BadInput` for its first fault."""
    try:
        return adapter.validate_python(data)
    except ValidationError as failure:
        # A misspelt key is also a missing one, and the misspelling is what helps.
        error = min(failure.errors(), key=lambda error: error["type"] not in _UNKNOWN_KEY)
    is_about_key = error["type"] in (*_UNKNOWN_KEY, "missing")
    why = _cause(error, adapter)
    if place := _place(error["loc"][:-1] if is_about_key else error["loc"], data):
        raise BadInput("files.at", place=place, why=why)
    raise BadInput(why.id, **why.args)


def _cause(error: ErrorDetails, adapter: TypeAdapter[Any]) -> Say:
    kind, path, context = error["type"], error["loc"], error.get("ctx", {})
    if kind in _UNKNOWN_KEY:
        return _unknown("files.unknown_key", str(path[-1]), _keys(adapter.json_schema(), path[:-1]))
    if kind == "missing":
        is_key = isinstance(path[-1], str)
        return say("files.missing_key", key=path[-1]) if is_key else say("files.missing_item")
    if kind in ("literal_error", "enum"):
        known = re.findall(r"(?:^|, | or )'?([^', ]+)", context["expected"])
        if isinstance(error["input"], str) and error["input"] in known:
            return say("files.wanted.number")
        return _unknown("files.unknown_id", str(error["input"]), known)
    if kind in _LIMITS:
        return say(f"files.limit.{_LIMITS[kind]}", limit=context[_LIMITS[kind]])
    wanted = _WANTED.get(kind.partition("_")[0])
    return say(f"files.wanted.{wanted}") if wanted else say("files.unusable", cause=error["msg"])


def _unknown(message: str, word: str, known: Collection[str]) -> Say:
    hint = suggestion(word, known)
    if not hint and 0 < len(known) <= MOST_LISTED:
        hint = say("files.known", known=tuple(known))
    return say(message, word=quoted(word), hint=hint)


def _place(path: Sequence[int | str], data: Any) -> str:
    parts: list[str] = []
    for step in path:
        if isinstance(step, int) and isinstance(data, list) and step < len(data):
            data = data[step]
            name = data.get("name") if isinstance(data, dict) else None
            parts.append(item(parts.pop() if parts else "", step, name))
        elif isinstance(data, dict) and step in data:
            data = data[step]
            parts.append(quoted(str(step)))
    return ": ".join(parts)


def _keys(schema: Mapping[str, Any], path: Sequence[int | str]) -> list[str]:
    """The keys that the table at that path may have."""

    def resolved(node: Any) -> Mapping[str, Any]:
        while isinstance(node, dict) and ("$ref" in node or "anyOf" in node):
            name = node.get("$ref", "").rpartition("/")[2]
            node = schema["$defs"][name] if name else node["anyOf"][0]
        return node if isinstance(node, dict) else {}

    node = resolved(schema)
    for step in path:
        inner = node.get("properties", {}).get(step)
        node = resolved(inner or node.get("items") or node.get("additionalProperties"))
    return list(node.get("properties", ()))
