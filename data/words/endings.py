"""One Russian word in its cases, and the guess that its ending allows. All in lower case."""

import re
from typing import Literal, NamedTuple

Kind = Literal["name", "surname", "noun", "adjective", "numeral", "genitive", "other"]


class Reading(NamedTuple):
    """One thing that a word can be. Only a nominative has `cases`, and only if it declines."""

    kind: Kind
    gender: str = ""  # "m", "f", "n" or "pl". Empty for one that suits a man and a woman.
    animate: bool = False
    cases: tuple[str, ...] = ()


_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
# The first rule that fits is taken. What its pattern matches gives way to each ending.
_Rules = tuple[tuple[str, str, str], ...]
_ADJECTIVES: _Rules = (
    ("(?<=..)ый$", "m", "ого ому ого ым ом"),
    ("(?<=..[сц]к)[ио]й$", "m", "ого ому ого им ом"),
    ("(?<=..[гкх])ий$", "m", "ого ому ого им ом"),
    ("(?<=...[вн])ой$", "m", "ого ому ого ым ом"),
    ("(?<=..[шщ])ий$", "m", "его ему его им ем"),
    ("(?<=..[жчшщ])ая$", "f", "ей ей ую ей ей"),
    ("(?<=....)ая$", "f", "ой ой ую ой ой"),
    ("(?<=...)ое$", "n", "ого ому ое ым ом"),
    ("(?<=..)ые$", "pl", "ых ым ых ыми ых"),
    ("(?<=..[гкхжчшщ])ие$", "pl", "их им их ими их"),
)
_SURNAMES: _Rules = (
    ("(?<=..[оеё]в|..[иы]н)$", "m", "а у а ым е"),
    ("(?<=..[оеё]в|..[иы]н)а$", "f", "ой ой у ой ой"),
)
_NOUNS: _Rules = (
    ("(?<=.и)я$", "f", "и и ю ей и"),
    ("(?<=..)я$", "f", "и е ю ей е"),
    ("(?<=.[гкх])а$", "f", "и е у ой е"),
    ("(?<=.[жчшщ])а$", "f", "и е у ей е"),
    ("(?<=.ц)а$", "f", "ы е у ей е"),
    (f"(?<=.{_CONSONANT}|.[ео])а$", "f", "ы е у ой е"),
    ("(?<=...[ое]ст)ь$", "f", "и и ь ью и"),
    ("(?<=..и)й$", "m", "я ю я ем и"),
    ("(?<=..)[йь]$", "m", "я ю я ем е"),
    ("(?<=..[оё]н|...ч)ок$", "m", "ка ку ка ком ке"),
    ("(?<=.[аеиоуыэюя][лнр])ёк$", "m", "ька ьку ька ьком ьке"),
    ("(?<=.[аеиоуыэюя][бвдмнпрт])ец$", "m", "ца цу ца цем це"),
    ("^[^аеёиоуыэюя]*.[^аеёиоуыэюя]*[жцчшщ]()$|(?<=ач)()$", "m", "а у а ом е"),
    ("(?<=.[жцчшщ])$", "m", "а у а ем е"),
    ("(?<=..[ыи]х)$", "m", ""),
    (f"(?<=.{_CONSONANT})$", "m", "а у а ом е"),
)
_PLURALS: _Rules = (
    ("(?<=...ц)ы$", "pl", "ев ам ев ами ах"),
    ("(?<=...)ы$", "pl", "ов ам ов ами ах"),
    ("(?<=...[гкх])и$", "pl", "ов ам ов ами ах"),
)


def _by(rules: _Rules, kind: Kind, word: str) -> Reading | None:
    for pattern, gender, endings in rules:
        if found := re.search(pattern, word):
            stem = word[: found.start(found.lastindex or 0)]
            return Reading(kind, gender, gender == "pl", tuple(stem + e for e in endings.split()))
    return None


def as_adjective(word: str) -> Reading | None:
    return _by(_ADJECTIVES, "adjective", word)


def as_surname(word: str) -> Reading | None:
    """Only one like Петров or Ильина. The others decline as nouns or adjectives do."""
    return _by(_SURNAMES, "surname", word)


def as_plural(word: str) -> Reading | None:
    return _by(_PLURALS, "noun", word)


def as_name(word: str) -> Reading:
    """Мирко, Гимли and a word with no vowel do not decline."""
    found = _by(_NOUNS, "name", word) if re.search("[аеёиоуыэюя]", word) else None
    return found or Reading("name", "m")
