"""Writes `data/words/stock_forms.tsv`: run `python -m tests.support.stock_forms`."""

import re
from dataclasses import fields

from data.packs.stock import RULE_SETS, stock_pack
from data.words.declension import forms_of
from data.words.dictionary import STOCK_FORMS, looked_up, stock_line
from data.words.endings import Reading
from data.words.voice import WORDS, catalogue

HEADING = """\
# Written by `python -m tests.support.stock_forms`. Do not edit.
# The forms are from pymorphy3's dictionary, which is OpenCorpora's (CC BY-SA).
# A word, then each thing that it can be, as kind:gender:alive:stem:five endings.
"""
# Where the dictionary lacks a word, or puts another meaning first: gender, alive, five forms.
CORRECTED = {
    "амбидекстр": ("m", True, "амбидекстра амбидекстру амбидекстра амбидекстром амбидекстре"),
    "берсерк": ("m", True, "берсерка берсерку берсерка берсерком берсерке"),
    "флюгер": ("m", False, "флюгера флюгеру флюгер флюгером флюгере"),
    "штемпели": ("pl", False, "штемпелей штемпелям штемпели штемпелями штемпелях"),
    "ямы": ("pl", False, "ям ямам ямы ямами ямах"),
}


def people():
    for pack in map(stock_pack, RULE_SETS):
        yield from (member.name for one in pack.factions.values() for member in one.warband)
        yield from (one.name for one in pack.profiles.values())


def terms():
    for pack in map(stock_pack, RULE_SETS):
        tables = {one.name: getattr(pack, one.name) for one in fields(pack)}
        for kind, table in tables.items():
            if isinstance(table, dict):
                yield from filter(None, (pack.name_of(kind, entry) for entry in table))


def russian_words(texts):
    return {word for text in texts for word in re.findall("[а-яё]{2,}", text.lower())}


def pack_words():
    return russian_words(name.ru for name in (*people(), *terms()))


def label_words():
    """Of the catalogues' short phrases, since a sentence may decline one that it is given."""
    areas = (catalogue("ru", path.stem) for path in (WORDS / "ru").glob("*.toml"))
    texts = (re.sub(r"\{.*?\}", "", text) for area in areas for text in area.values())
    return russian_words(
        text for text in texts if len(text.split()) < 4 and not re.search("[.?!|]", text)
    )


def english_lines():
    """A stock fighter is of the same gender in both languages."""
    for name in people():
        key = " ".join(re.findall(r"[^\W\d_]+", name.en.lower()))
        yield stock_line(key, (Reading("name", forms_of(name.ru, person=True).gender),))


def readings_of(word):
    if word not in CORRECTED:
        return looked_up(word)
    gender, alive, forms = CORRECTED[word]
    return (Reading("noun", gender, alive, tuple(forms.split())),)


def russian_lines(words):
    return {stock_line(word, readings_of(word)) for word in words}


if __name__ == "__main__":
    STOCK_FORMS.write_text(HEADING, encoding="utf-8")  # So that nothing is read from the old one.
    lines = russian_lines(pack_words() | label_words()) | set(english_lines())
    STOCK_FORMS.write_text(HEADING + "".join(f"{one}\n" for one in sorted(lines)), encoding="utf-8")
