"""Declines a Russian name or noun phrase."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

_TAGS = ("gent", "datv", "accs", "ablt", "loct")


class Forms(NamedTuple):
    gender: str  # "m", "f", "n" or "pl"
    cases: tuple[str, ...]


@cache
def _analyzer() -> Any:
    import pymorphy3  # type: ignore[import-untyped]

    return pymorphy3.MorphAnalyzer()


def guess_gender(name: str, *, person: bool) -> str:
    if not person:
        return "pl" if name.endswith("s") else "n"
    return "f" if name.split(" ")[0].endswith(("a", "а", "я")) else "m"


@lru_cache(maxsize=4096)
def forms_of(text: str, *, person: bool, gender: str = "") -> Forms:
    cases, found = [text] * 5, ""
    for word in re.findall("[А-Яа-яЁё]+", text):
        parses = [one for one in _analyzer().parse(word) if one.tag.case == "nomn"]
        if not parses:
            break
        parse = parses[0]
        for place, tag in enumerate(_TAGS):
            wanted = {tag}
            if tag == "accs" and parse.tag.gender == "masc" and parse.tag.POS != "NOUN":
                wanted.add("anim" if person else "inan")
            if form := parse.inflect(wanted):
                cased = form.word.capitalize() if word[0].isupper() else form.word
                cases[place] = cases[place].replace(word, cased, 1)
        if parse.tag.POS == "NOUN":
            found = "pl" if parse.tag.number == "plur" else (parse.tag.gender or "m")[0]
            break
    return Forms(gender or found or guess_gender(text, person=person), tuple(cases))
