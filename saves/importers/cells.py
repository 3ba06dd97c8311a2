"""The text of one spreadsheet cell."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

# A spreadsheet set to semicolons also begins a cell after a `;` or a line break inside ours.
# A backtick is guarded so that a note's line is not taken for a fence around the file.
_START, _FORMULA = r"(^|[;\n])", r"""(?=[^\S\n]*"*[`'=+\-@＝＋－＠])"""
_DASHES = frozenset({"", "-", "--", "–", "—", "−"})
_NONE = _DASHES | {"n/a", "n.a.", "na", "none", "null", "нет", "н/д"}
_INVISIBLE = "\u200b"
_MONTH = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    "янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
)
# What a spreadsheet would turn into a number, a date, a time or a truth value.
_CONVERTED = re.compile(
    rf"{_INVISIBLE}*+(?:true|false|истина|ложь|(?=.*\d)"
    rf"(?:[\d\s.,:/%()$€£₽+e-]|[ap]m?\b|(?:{_MONTH})[^\W\d]{{0,6}})++)",
    re.I,
)
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?[-. ](?:{_MONTH})\.?|(?:{_MONTH})[-. ]\d\d?", re.I)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_MARKS = tuple(
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"<br ?/?>", "\n"),
        (r"</?(?:b|i|u|em|strong|code)>", ""),
        (r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\([^()\s]{0,400}[/#.][^()\s]{0,400}\)", r"\1"),
        *[(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?!\s|\1)(.{1,200}?)(?<![\s\\])\1(?!\w)", r"\2")] * 2,
    )
)
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[eE]\+?0?\d")
_DIE = re.compile(r"(?:1?[dкдk])?(\d{1,3})(?:[.,]0{1,2})?([+-]\d{1,2})?")
_MINUS = str.maketrans("−–", "--")


class Cell(NamedTuple):
    key: str  # The field of its column, if that is known.
    heading: str
    text: str
    stands_in: bool = False  # Its heading gives the field only for want of a better: "Monster".


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin."""
    return re.sub(_START + _FORMULA, r"\1'", text)


def kept_as_text(text: str) -> str:
    """With an invisible space before what a spreadsheet would take for a date or a number."""
    return _INVISIBLE + text if _CONVERTED.fullmatch(text) else text


def unguarded(text: str) -> str:
    if text.startswith(_INVISIBLE) and _CONVERTED.fullmatch(text):
        text = text[1:]
    return re.sub(_START + "'" + _FORMULA, r"\1", text)


def is_none(text: str) -> bool:
    return text.casefold() in _NONE


def is_dash(text: str) -> bool:
    return text in _DASHES


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def with_hyphens(text: str) -> str:
    return text.translate(_MINUS)


def unmarked(text: str) -> str:
    """A Markdown cell as it is shown. The star of `3*` is no mark."""
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    return re.sub(r"&#?\w{1,8};", lambda one: html.unescape(one[0]), _ESCAPED.sub(r"\1", text))


def _bare(text: str) -> str:
    return "".join(text.split()).lstrip("'").casefold().translate(_MINUS)


def number(text: str) -> int | None:
    text = text.strip().lstrip("'").translate(_MINUS)
    if _SCIENTIFIC.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return int(value)
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found else None


def die(text: str) -> str | None:
    """`d8` for `D8`, `к8`, `д8`, `8` and `8.0`."""
    found = _DIE.fullmatch(_bare(text))
    return f"d{int(found[1])}{found[2] or ''}" if found else None


def items(text: str) -> Iterator[str]:
    """A list's items. A comma inside brackets separates nothing."""
    start = depth = 0
    for mark in re.finditer(r"[,;|\n()]|\Z", text):
        if mark[0] in ("(", ")"):
            depth = max(depth + (1 if mark[0] == "(" else -1), 0)
        elif not depth or mark[0] in ("\n", ""):
            item, start, depth = text[start : mark.start()].strip(), mark.end(), 0
            if not is_none(item):
                yield item
