"""The text of one spreadsheet cell."""

import re
from collections.abc import Iterator

# A spreadsheet set to semicolons also begins a cell after a `;` or a line break inside ours.
# A backtick is guarded so that a note's line is not taken for a fence around the file.
_START, _FORMULA = r"(^|[;\n])", r"""(?=[^\S\n]*"*[`'=+\-@＝＋－＠])"""
_NONE = frozenset({"", "-", "--", "–", "—", "−", "n/a", "na", "none", "null", "нет"})
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[eE]\+?0?\d")
_DIE = re.compile(r"(?:1?[dкдk])?(\d{1,3})(?:[.,]0{1,2})?([+-]\d{1,2})?")
_MINUS = str.maketrans("−–", "--")


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin."""
    return re.sub(_START + _FORMULA, r"\1'", text)


def unguarded(text: str) -> str:
    return re.sub(_START + "'" + _FORMULA, r"\1", text)


def is_none(text: str) -> bool:
    return text.casefold() in _NONE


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
