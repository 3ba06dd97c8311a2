"""What a Russian word can be. pymorphy3 is slow to load and large, so it is asked last.

The words of the stock packs are in `stock_forms.tsv`, which `tests/support/stock_forms.py` writes.
"""

from functools import cache, lru_cache
from os.path import commonprefix
from pathlib import Path
from typing import Any, cast

from data.words.endings import Kind, Reading, as_surname

STOCK_FORMS = Path(__file__).with_name("stock_forms.tsv")
_CASES = ("gent", "datv", "accs", "ablt", "loct")
_GENDERS = {"masc": "m", "femn": "f", "neut": "n"}
_UNUSUAL = frozenset(("Abbr", "Init", "Erro", "Dist", "Arch", "Infr"))


def readings(word: str, *, stock_only: bool = False) -> tuple[Reading, ...]:
    """Of a word in lower case, the likeliest first. An unknown word has none."""
    found = in_stock(word)
    return (() if stock_only else looked_up(word)) if found is None else found


@cache
def _stock() -> bytes:
    return STOCK_FORMS.read_bytes().replace(b"\r", b"")


@lru_cache(maxsize=1024)
def in_stock(word: str) -> tuple[Reading, ...] | None:
    """The file is searched as it lies, which costs less time and memory than parsing it."""
    stock = _stock()
    if (start := stock.find(f"\n{word}\t".encode(errors="replace"))) < 0:
        return None
    _, *cells = stock[start + 1 : stock.index(b"\n", start + 1)].decode().split("\t")
    return tuple(_read(cell) for cell in cells if cell != "-")


def _read(cell: str) -> Reading:
    kind, gender, animate, stem, endings = [*cell.split(":"), "", "", "", ""][:5]
    cases = tuple(stem + ending for ending in endings.split(",")) if endings else ()
    return Reading(cast(Kind, kind), gender, bool(animate), cases)


def stock_line(word: str, found: tuple[Reading, ...]) -> str:
    def cell(one: Reading) -> str:
        stem = commonprefix(one.cases)  # noqa: RUF071 (words, not paths)
        endings = ",".join(form.removeprefix(stem) for form in one.cases)
        return ":".join((one.kind, one.gender, "alive" * one.animate, stem, endings)).rstrip(":")

    return "\t".join([word, *(map(cell, found) if found else "-")])


@cache
def analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer  # type: ignore[import-untyped]
    from pymorphy3.units import DictionaryAnalyzer  # type: ignore[import-untyped]

    # Its guesses at unknown words take invented names for verbs. `endings` does better.
    return MorphAnalyzer(units=[DictionaryAnalyzer()])


@lru_cache(maxsize=1024)
def looked_up(word: str) -> tuple[Reading, ...]:
    found: dict[tuple[str, str], Reading] = {}
    parses = [one for one in analyzer().parse(word) if not _UNUSUAL & one.tag.grammemes]
    is_surname = any("Surn" in one.tag for one in parses)
    for parse in parses:
        if not (is_surname and "Geox" in parse.tag) and (one := _reading(parse, word)):
            found.setdefault((one.kind, one.gender), one)
    return tuple(found.values())


def _reading(parse: Any, word: str) -> Reading | None:
    tag = parse.tag
    if tag.case != "nomn":
        return Reading("genitive" if tag.case == "gent" and "Fixd" not in tag else "other")
    if tag.POS == "NUMR":
        return Reading("numeral", "pl")
    if tag.POS not in ("NOUN", "ADJF", "PRTF"):
        return Reading("other")
    is_like_an_adjective = "Surn" in tag and word.endswith(("ой", "ый", "ий", "ая"))
    if "Surn" in tag and tag.number == "sing" and not is_like_an_adjective:
        return as_surname(word)
    if "Name" in tag and tag.number == "plur":
        return None
    kind: Kind = "adjective" if tag.POS != "NOUN" else "name" if "Name" in tag else "noun"
    if is_like_an_adjective:
        kind = "adjective"
    either = "ms-f" in tag or "Ms-f" in tag
    gender = "pl" if tag.number == "plur" else "" if either else _GENDERS.get(tag.gender, "")
    forms = [parse.inflect({case}) for case in _CASES]
    cases = tuple(form.word for form in forms) if all(forms) and "Fixd" not in tag else ()
    return Reading(kind, gender, tag.animacy == "anim", cases)
