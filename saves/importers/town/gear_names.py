"""Finds the pack's item in a looser name: with adjectives, an owner, a count or in the plural."""

import re
from functools import lru_cache

from domain.core.say import fold
from domain.ruleset.protocol import Rules
from saves.importers.spelling import bare, uncounted
from saves.importers.town.names import any_of, identify, meaning

_LONGEST = 120
_MOST_WORDS = 3  # In a name of the pack's.
_COUNT = re.compile(rf"^(?:an? )?(?:{any_of('words', 'count')}) (?:of )?")
_TAIL = re.compile(rf" (?:{any_of('words', 'tail')}) ")
_ADJECTIVE = re.compile(r"[а-я]{2}(?:[ыио]й|[ая]я|[оеыи]е|[ыи]х)$")
_ENGLISH = (("ves", "fe"), ("ves", "ff"), ("es", ""), ("s", ""))
# A plural's or a counted noun's ending, and what the singular may have in its place.
_RUSSIAN = (
    ("ья", ("ье",)),
    ("ий", ("ье",)),
    ("[оеё]в|ей|[ыиа]", ("", "а")),
    ("[ия]|ей", ("ь",)),
    ("ок", ("ка",)),
    ("", ("а",)),
)
_GENDERS = ("ый", "ий", "ой", "ая", "ое", "ые")


@lru_cache(maxsize=512)
def _singulars(noun: str) -> tuple[str, ...]:
    if noun.isascii():
        endings = (pair for pair in _ENGLISH if noun.endswith(pair[0]))
        return (noun, *(noun.removesuffix(plural) + singular for plural, singular in endings))
    forms = [noun]
    for ending, singulars in _RUSSIAN:
        if stem := re.fullmatch(f"(.+?)(?:{ending})", noun):
            forms += [stem[1] + one for one in singulars]
    return tuple(forms)


def _phrases(words: list[str]) -> list[str]:
    """What the thing may be called, the fullest name first."""
    if words[-1].isascii():  # English ends with the noun.
        firsts = range(max(0, len(words) - _MOST_WORDS), len(words))
        ahead = [" ".join(words[first:-1]) for first in firsts]
        ahead[-1:-1] = words[:-2]  # "Short rusty sword".
        return [f"{one} {noun}" for one in ahead for noun in _singulars(words[-1])]
    # Russian has the first noun, with adjectives on either side and its owner after it.
    adjectives = [word[:-2] for word in words if _ADJECTIVE.search(word)]
    noun = next((word for word in words if not _ADJECTIVE.search(word)), "")
    ahead = [*(stem + ending for stem in adjectives for ending in _GENDERS), ""]
    return [f"{one} {form}" for one in ahead for form in _singulars(noun)]


def loosely(name: str, rules: Rules, has_bonus: bool = False) -> str | None:
    """A "gold chain" is no armour, unless it is printed with a bonus."""
    if exact := identify("gear", name, rules):
        return exact
    noun, _, adjective = bare(name[:_LONGEST]).partition(",")
    text = _COUNT.sub("", uncounted(fold(f"{adjective} {noun}")))
    words = re.findall(r"[^\W\d_]+", _TAIL.split(text)[0])
    if not words or any(meaning("words", word) == "no_gear" for word in words):
        return None
    for phrase in _phrases(words):
        if entry := identify("gear", phrase, rules):
            is_doubtful = meaning("words", phrase) == "doubtful" and not has_bonus
            return None if is_doubtful else entry
    return None
