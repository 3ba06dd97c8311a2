"""The words of the order language, gathered from the catalogues of every language."""

import re
from functools import cache, lru_cache

from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.say import Say, fold
from domain.state.pack import Pack
from domain.typed_orders.words import Vocabulary

# An order knows a boost by one name, though the source's differ from spell to spell. The short
# ones were released.
_BOOSTS = {
    "Extra target": ("Ещё цель", "Дополнительные стрелы"),
    "Damage": ("Урон", "Дополнительный урон"),
    "Range": ("Дальность", "Увеличенная дальность"),
    "Area": ("Площадь",),
    "Power": ("Усиление",),
    "Great": ("Великое",),
    "Mass": (
        "Массово",
        "Массовое исцеление",
        "Массовая поддержка",
        "Массовый полёт",
        "Массовая телепортация",
    ),
}

# With these left aside, "атакует Бориса" and "атакует Анну" find Борис and Анна.
_RUSSIAN_ENDINGS = "ого его ому ему ой ей ом ем ую юю ая яя ый ий ое а я у ю е и ы о ь й"
_RUSSIAN = re.compile("[а-яё]{2,}")
_ENGLISH_ENDINGS = (
    ("s$", ""),
    ("(es|ed|ing)$", ""),
    ("(ed|ing)$", "e"),
    ("(ies|ied)$", "y"),
    (r"(.)\1(ed|ing)$", r"\1"),
)


def spellings(area: str, key: str) -> tuple[str, ...]:
    """The words of a catalogue entry such as `attack|strike`, in every language."""
    entries = (catalogue(language, area).get(key, "") for language in LANGUAGES)
    return tuple(word for entry in entries for word in entry.split("|") if word)


@cache
def _idioms(key: str) -> tuple[str, ...]:
    return spellings("reading", f"words.{key}")


@lru_cache(maxsize=2048)
def _lemmas(word: str) -> tuple[str, ...]:
    """Every dictionary form that the word might be of. A false one matches nothing."""
    if _RUSSIAN.fullmatch(word):
        from data.words.dictionary import analyzer

        return tuple({fold(one.normal_form) for one in analyzer().parse(word)})
    forms = (re.subn(ending, base, word) for ending, base in _ENGLISH_ENDINGS)
    return tuple(form for form, has_ending in forms if has_ending)


def _cases(name: str, gender: str) -> tuple[str, ...]:
    if not _RUSSIAN.search(name):
        return ()
    from data.words.declension import forms_of

    return forms_of(name, person=True, gender=gender).cases


def vocabulary(pack: Pack) -> Vocabulary:
    voices = [Voice(language, pack.name_of) for language in LANGUAGES]

    def names(said: Say) -> tuple[str, ...]:
        own = tuple(voice(said) for voice in voices)
        return own + (_BOOSTS.get(own[0], ()) if said.id == "core.worded" else ())

    return Vocabulary(
        verbs={verb: spellings("verbs", verb) for verb in catalogue("en", "verbs")},
        links=spellings("orders", "links"),
        endings=tuple(_RUSSIAN_ENDINGS.split()),
        names=names,
        keywords=lambda key: spellings("post", f"words.{key}") or (key,),
        idioms=_idioms,
        lemmas=_lemmas,
        cases=_cases,
    )
