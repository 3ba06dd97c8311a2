"""Declines a Russian name or noun phrase: its head, and the words that agree with it.

Whatever is not understood stays as it was written.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from data.words.dictionary import readings
from data.words.endings import Kind, Reading, as_adjective, as_name, as_plural, as_surname
from data.words.genders import MEN, WOMEN, latin_gender
from data.words.grammar import CASES

_WORD = re.compile(r"(?<![^\W\d_])(?<![\u0300-\u036f])[а-яё]+(?![^\W\d_]|[\u0300-\u036f])", re.I)
_PREPOSITIONS = "без в во для до за из к ко на над о об от по под при про с со у через против"
_PARTICLES = "аль ван вице да де дель дер ди дю ибн ла ле лейб мак обер сен фон штабс экс эль"
_FIXED_BEFORE_A_HYPHEN = "бой генерал жар унтер царь чудо"
_LIFELESS = ("Кошки трубочиста",)  # They are hooks.
_ENDS_THE_PHRASE = re.compile(r"[(\[:;/—–]| - |\d\W*$")
_LOOKS_GENITIVE = re.compile("([аяыи]|ов|ев|ей)$")


class Forms(NamedTuple):
    gender: str  # "m", "f", "n" or "pl"
    cases: tuple[str, ...]  # In the order of `CASES`.


class _Word(NamedTuple):
    written: str
    start: int
    gap: str  # What stands between it and the word before.
    readings: tuple[Reading, ...]

    @property
    def low(self) -> str:
        return self.written.lower()

    def as_a(self, kind: Kind, *genders: str) -> Reading | None:
        """Its reading of that kind: of the first of `genders` that it has, if any are given."""
        own = [one for one in self.readings if one.kind == kind]
        fitting = [one for gender in genders for one in own if one.gender == gender]
        return next(iter(fitting if genders else own), None)

    @property
    def adjective(self) -> Reading | None:
        is_unknown = not self.readings or self.readings[0].kind == "other"
        return self.as_a("adjective") or (as_adjective(self.low) if is_unknown else None)


_Phrase = list[tuple[_Word, Reading]]


@lru_cache(maxsize=1024)
def forms_of(text: str, *, person: bool | None = None, gender: str = "") -> Forms:
    """A `person` is alive whatever his name means. With None, the name itself says which it is."""
    words = list(_words(text, stock_only=False))
    if person is None:
        person = not _is_a_thing(text, words)
    if person:
        gender = gender or _gender_of_person(text, words)
    phrases = [_of_person(part, gender) if person else _of_thing(part) for part in _parts(words)]
    if not person:
        heads = [_head(phrase).gender or "m" for phrase in phrases if phrase]
        gender = "pl" if heads[1:] else heads[0] if heads else _gender_of_fixed(text, words)
    cases = [text] * len(CASES)
    for phrase in reversed(phrases):
        animate = bool(phrase) and (person or (_head(phrase).animate and text not in _LIFELESS))
        for word, reading in reversed(phrase):
            for place, form in enumerate(_cases(word, reading, animate)):
                whole, end = cases[place], word.start + len(word.written)
                cases[place] = whole[: word.start] + _written_like(word.written, form) + whole[end:]
    return Forms(gender, tuple(cases))


def gender_without_dictionary(name: str) -> str:
    """A fighter's, for English, which has no other use for the dictionary."""
    return _gender_of_person(name, list(_words(name, stock_only=True)))


def _words(text: str, *, stock_only: bool) -> Iterator[_Word]:
    """Those that might decline: up to a preposition, a bracket or a number."""
    end = 0
    for found in _WORD.finditer(text):
        written, gap, low = found[0], text[end : found.start()], found[0].lower()
        is_initial = len(low) == 1 and (text[found.end() :][:1] in (".", "'", "’") or not end)
        if _ENDS_THE_PHRASE.search(gap) or (low in _PREPOSITIONS.split() and written.islower()):
            return
        if not end and low in _PREPOSITIONS.split() and text[found.end() :][:1] == " ":
            return
        is_followed = text[found.end() :][:1] in (" ", "-")
        is_particle = is_followed and low in _PARTICLES.split() and (written.islower() or end)
        is_prefix = text[found.end() :][:1] == "-" and (
            low in _PARTICLES.split() or low in _FIXED_BEFORE_A_HYPHEN.split()
        )
        if not (is_initial or is_particle or is_prefix):
            known = readings(low, stock_only=stock_only) if len(low) > 1 else ()
            yield _Word(written, found.start(), gap, known)
            end = found.end()


def _parts(words: list[_Word]) -> list[list[_Word]]:
    """There are two in "Щит и меч", and in "Ганс, сын Петра"."""
    parts: list[list[_Word]] = [[]]
    for word in words:
        if word.written == "и" or "," in word.gap:
            parts.append([])
        if word.written != "и":
            parts[-1].append(word)
    return parts


def _head(phrase: _Phrase) -> Reading:
    nouns = (reading for _, reading in phrase if reading.kind != "adjective")
    # Непогребённые, with no noun, are people.
    return next(nouns, phrase[0][1]._replace(animate=phrase[0][1].gender == "pl"))


def _is_a_thing(text: str, words: list[_Word]) -> bool:
    """Such as "Фонарный дозор" and "Крысы", but not "Старый Башмак"."""
    if not words:
        return text.startswith("The ")
    if any(word.as_a("name") for word in words[:1]) or not (phrase := _of_thing(_parts(words)[0])):
        return False
    head = _head(phrase)
    if head.gender == "pl":
        return bool(words[1:]) or words[0].low.endswith(("ы", "е", "ки"))
    return not head.animate and head.kind == "noun" and any(w.written.islower() for w in words[1:])


def _gender_of_fixed(text: str, words: list[_Word]) -> str:
    is_plural = text.endswith("s") or any(word.as_a("numeral") for word in words[:1])
    return "pl" if is_plural else "m"


def _of_thing(words: list[_Word]) -> _Phrase:
    """Adjectives, one noun, and whatever is joined to it by a hyphen or agrees with it."""
    phrase: _Phrase = []
    for place, word in enumerate(words):
        after = words[place + 1 :]
        if after and after[0].gap == "-" and word.low.endswith("о") and after[0].adjective:
            continue  # Тёмно-красный.
        agreed = [phrase[-1][1].gender] if phrase else []
        noun = _noun_of_thing(word, agreed)
        adjective = word.as_a("adjective", *agreed) or word.adjective
        leads_on = adjective and after and _can_follow(after[0], adjective.gender)
        if adjective and (leads_on or not noun):
            phrase.append((word, adjective))
        elif noun:
            return [*phrase, (word, noun), *_after_thing(after, noun)]
        elif word.written.islower() and not word.as_a("genitive"):
            return []  # Half of it declined would be worse than none.
        else:
            break
    return phrase


def _noun_of_thing(word: _Word, agreed: list[str]) -> Reading | None:
    if word.readings:
        if word.as_a("numeral"):
            return None
        fitting = word.as_a("noun", *agreed, "") if agreed else None
        return fitting or word.as_a("noun") or word.as_a("name") or word.as_a("surname")
    if word.adjective or word.written.isupper():
        return None
    return as_plural(word.low) or as_name(word.low)._replace(kind="noun")


def _can_follow(word: _Word, gender: str) -> bool:
    kinds: tuple[Kind, ...] = ("noun", "adjective", "name")
    return not word.readings or any(word.as_a(kind, gender, "") for kind in kinds)


def _after_thing(words: list[_Word], head: Reading) -> Iterator[tuple[_Word, Reading]]:
    for word in words:
        if word.gap == "-":
            reading = _noun_of_thing(word, [head.gender])
        elif word.gap != " ":
            return
        else:
            reading = word.as_a("adjective", head.gender) if word is words[-1] else None
        if reading is None:
            return
        yield word, reading


def _of_person(words: list[_Word], gender: str) -> _Phrase:
    """Every part of a name declines, up to one that is in the genitive: "Ганс Гроза Морей"."""
    phrase: _Phrase = []
    for place, word in enumerate(words):
        before = phrase[-1][1] if phrase else None
        after = words[place + 1] if words[place + 1 :] else None
        if before and before.kind == "noun" and _depends(word, before, gender):
            break
        if not place and after and word.as_a("numeral"):
            break
        is_first = all(one.kind == "adjective" for _, one in phrase)
        reading = _part_of_name(word, gender, before, is_first=is_first)
        if after and after.gap == "-" and _is_half_a_name(word, reading, after):
            continue
        phrase.append((word, reading))
    return phrase


def _is_half_a_name(word: _Word, reading: Reading, after: _Word) -> bool:
    """Жан-Поль and Кара-Мурза decline at the end only, Анна-Мария and Иван-дурак twice."""
    if reading.kind != "name":
        return False
    return not word.as_a("name") or not (word.low.endswith(("а", "я")) or after.written.islower())


def _depends(word: _Word, noun: Reading, gender: str) -> bool:
    """Whether it says whose or of what the noun before it is, as in "Капитан стражи"."""
    if word.gap != " " or word.as_a("adjective", noun.gender, gender):
        return False
    if noun.animate and (word.as_a("name", gender, "") or word.as_a("surname", gender)):
        return False
    if word.written.islower():
        return True
    if word.readings:
        return word.readings[0].kind == "genitive" or not (noun.animate or word.as_a("noun"))
    is_hers = noun.animate and gender == "f"
    return bool(_LOOKS_GENITIVE.search(word.low)) and not is_hers


def _part_of_name(word: _Word, gender: str, before: Reading | None, *, is_first: bool) -> Reading:
    low, name = word.low, word.as_a("name", gender, "")
    if before and before.kind == "adjective" and before.gender == "pl":
        return word.as_a("noun", "pl") or word.as_a("adjective", "pl") or Reading("name")
    if name and (name.cases or gender == "f" or not as_name(low).cases):
        return name
    adjective = word.as_a("adjective", gender) or word.adjective
    is_mans_surname = low.endswith("й") and not is_first  # Анна Толстой.
    if adjective and low.endswith(("й", "я", "е")) and not (gender == "f" and is_mans_surname):
        return adjective
    noun = word.as_a("noun", gender, "", "m", "f", "n")
    surname = word.as_a("surname", gender)
    if not (noun or surname) and (not is_first or low.endswith(("ов", "ев", "ова"))):
        surname = as_surname(low)
    if surname and surname.gender == gender and not (noun and (is_first or gender == "f")):
        return surname
    reading = noun or as_name(low)
    is_title = noun and is_first and not word.as_a("name")
    is_abbreviation = word.written.isupper() and not word.readings and len(low) < 4
    is_mans = reading.gender == "m" and not low.endswith(("а", "я"))
    if is_abbreviation or (gender == "f" and is_mans and not is_title):
        return reading._replace(cases=())
    return reading


def _gender_of_person(text: str, words: list[_Word]) -> str:
    """A first name tells best, then an adjective or a surname, then the first noun."""
    if not words:
        return latin_gender(text)
    first = _parts(words)[0] or words
    # In "Сын Марты" and "Дочь Петра" the name is another's.
    rest = takewhile(lambda word: not word.as_a("genitive") or _is_named(word), first[1:])
    for word in (first[0], *rest):
        if word.low in MEN or word.low in WOMEN:
            return "m" if word.low in MEN else "f"
        names = {one.gender for one in word.readings if one.kind == "name"}
        if names in ({"m"}, {"f"}) and (word is first[0] or _is_named(word)):
            return names.pop()
    surnames = (word.as_a("surname") or as_surname(word.low) for word in first[1:])
    nouns = (word.as_a("name") or word.as_a("noun", "", "m", "f", "n") for word in first[:1])
    if found := first[0].adjective or next(filter(None, (*surnames, *nouns)), None):
        return "f" if found.gender == "f" else "m"
    return "f" if first[0].low.endswith("иэль") else as_name(first[0].low).gender


def _is_named(word: _Word) -> bool:
    return word.written[0].isupper() and bool(word.as_a("name", "f", "m"))


def _cases(word: _Word, reading: Reading, animate: bool) -> tuple[str, ...]:
    """The accusative of a man or of many is the genitive if they live, or else the nominative."""
    if not reading.cases:
        return ()
    gen, dat, acc, ins, pre = reading.cases
    is_masculine = reading.gender == "m" and not acc.endswith(("у", "ю"))
    if is_masculine or reading.gender == "pl":
        acc = gen if animate else word.low
    return gen, dat, acc, ins, pre


def _written_like(written: str, form: str) -> str:
    """With the player's capitals, and his е where the dictionary has ё."""
    letters = []
    for own, new in zip(written, form, strict=False):
        if own.lower() != new and (own.lower(), new) not in (("е", "ё"), ("ё", "е")):
            break
        letters.append(own if own.lower() != "ё" else new.upper() if own.isupper() else new)
    rest = form[len(letters) :]
    whole = "".join(letters) + (rest.upper() if written.isupper() else rest)
    return whole[0].upper() + whole[1:] if written[0].isupper() else whole
