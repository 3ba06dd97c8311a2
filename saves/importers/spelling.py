"""Comparing what another book or program calls a thing with what a pack calls it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from domain.core.say import fold

_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]?")
_COUNT = re.compile(r"^(?:\d+ ?[x×х]? |an? |the )| [x×х] ?\d+$| \+ ?\d+$")
_NOT_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=2048)
def key(word: str) -> str:
    """Letters and digits alone, so "Long-sword" is "longsword". A last `+` tells edges apart."""
    folded = fold(word).replace("armour", "armor")
    return _NOT_LETTERS.sub("", folded) + "+" * folded.rstrip(". ").endswith("+")


def bare(word: str) -> str:
    """The name without what is in brackets."""
    return " ".join(_ASIDE.sub(" ", word).split())


def uncounted(word: str) -> str:
    """A name in lower case, without its count, article or bonus."""
    return _COUNT.sub("", word)


def pattern_of(words: Iterable[str]) -> str:
    """Any of the words, the longest first, however its parts are joined."""
    longest_first = sorted(words, key=len, reverse=True)
    escaped = (re.escape(word.replace("-", " ")) for word in longest_first)
    return "|".join(word.replace(r"\ ", r"[\s-]{0,3}").replace("ё", "[её]") for word in escaped)
