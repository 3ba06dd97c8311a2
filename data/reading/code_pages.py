"""Telling which of the old one-byte encodings a text is in.

Each is scored by how much its words look like words. That works on a single name, where a
detector's statistics have too little to go on.
"""

import re
from itertools import islice
from typing import NamedTuple

CYRILLIC = ("cp1251", "koi8-r", "cp866", "mac-cyrillic")
CODE_PAGES = ("cp1251", "cp1252", *CYRILLIC[1:], "cp1250", "mac-roman")
_USUAL = CODE_PAGES[:2]
_RUN = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
_HIGH = re.compile(rb"[\x80-\xff]")
_SAMPLE_BYTES, _SAMPLE_WORDS = 100_000, 300

# A cost is about the negative logarithm of a chance.
_UNUSUAL_PAGE, _ODD, _ABSURD = 2.0, 4.0, 12.0
_COSTS = {
    letter: cost
    for cost, letters in (
        (2.5, "оеаинтсрвл"),
        (3.0, "éèáäöüñçàíóëßø"),
        (3.5, "кмдпуяыьгзбčřšžěýłąęśżćńőăş’“”«»–—…•№\xa0"),
        (4.5, "чйхжшюёіůźűţďťňľđúâêîôïåæãœ‘„×½°"),
        (6.0, "цщэфїєў·¼¾§©®™£€"),
        (7.5, "ъґìòùõûðþÿĺŕ"),
    )
    for letter in letters
}
_LANGUAGES = tuple(
    frozenset(letters)
    for letters in (
        *("éèêëàâîïôûùüçœÿ", "äöüßé", "áéíóúñü", "áàâãéêíóôõúç", "àèéìòù", "æøåé", "åäöé"),
        *("áðéíóúýþæö", "ąćęłńóśźż", "áčďéěíňóřšťúůýžäôľĺŕ", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    )
)


class Reading(NamedTuple):
    encoding: str
    cost: float
    words: tuple[str, ...]  # Some that are not ASCII, as it spells them.


def readings(raw: bytes) -> list[Reading]:
    """The code pages that have all of its bytes, the likeliest first."""
    first = _HIGH.search(raw)
    start = max(first.start() - 12, 0) if first else 0
    runs = list(
        islice(dict.fromkeys(_RUN.findall(raw, start, start + _SAMPLE_BYTES)), _SAMPLE_WORDS)
    )
    found = []
    for page in CODE_PAGES:
        try:
            raw.decode(page)
        except UnicodeDecodeError:
            continue
        words = tuple(run.decode(page) for run in runs)
        cost = sum(map(_cost, words)) + _UNUSUAL_PAGE * (page not in _USUAL)
        found.append(Reading(page, cost, words))
    return sorted(found, key=lambda one: one.cost)


def _cost(word: str) -> float:
    if word == "à":  # The one Western word with no ASCII letter.
        return 2
    cost, accented = 0.0, set()
    for before, sign, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if sign.isupper() and before.isalpha():
            cost += 2 * _ODD if before.islower() else _ODD if after.islower() else 0.5
        if sign.isascii():
            continue
        cost += _COSTS.get(sign.lower(), _ABSURD)
        latin = sum(one.isascii() and one.isalpha() for one in (before, after))
        if not sign.isalpha():
            cost += _misplaced(before, sign, after)
        elif "Ѐ" <= sign <= "ӿ":
            cost += 2 * _ODD * latin + _ODD * (sign.lower() in "ъыь" and not before.isalpha())
        else:
            cost += _ODD * (not latin)
            accented.add(sign.lower())
    return cost + _ODD * (len(accented) > 1 and not any(accented <= one for one in _LANGUAGES))


def _misplaced(before: str, sign: str, after: str) -> float:
    """A letter of one code page is often a mark in another, and then stands where none would."""
    if sign == "\xa0":
        return _ODD * (before.isalpha() == after.isalpha())
    if sign in "“«„‘":
        return 2 * _ODD * before.isalpha() + _ODD / 2 * after.islower()
    if sign == "’" and before.isascii() and before.isalpha():
        return 0
    return 2 * _ODD * after.isalpha()
