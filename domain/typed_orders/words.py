"""The words of a typed order, and the ways in which they can name something."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic, NamedTuple, TypeVar

from domain.core.say import Arg, Say, fold, say

MARKS = frozenset(":;,+")
_PIECE = re.compile(r"[:;,+]|[^\s:;,+]+")
SHORTEST_STEM = 3
LONGEST_QUOTE = 60

T = TypeVar("T")
Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    """Every language's words at once."""

    verbs: Mapping[str, tuple[str, ...]]
    links: tuple[str, ...]  # "at" and its like, which may stand before a target.
    endings: tuple[str, ...]  # Of inflected words, the longest first.
    names: Callable[[Say], tuple[str, ...]]
    keywords: Callable[[str], tuple[str, ...]]  # Of the lines that are no fighter's deed.
    idioms: Callable[[str], tuple[str, ...]] = lambda key: ()  # Of prose, by their part in it.
    lemmas: Callable[[str], tuple[str, ...]] = lambda word: ()  # Its dictionary forms, folded.
    cases: Callable[[str, str], tuple[str, ...]] = lambda name, gender: ()  # Of a fighter's name.

    def stem(self, word: str) -> str:
        for ending in self.endings:
            if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
                return word.removesuffix(ending)
        return word


class Reading(NamedTuple, Generic[T]):
    """The next `length` words name these things; more than one means that they are ambiguous."""

    length: int
    meanings: tuple[T, ...]


def phrase(text: str) -> Phrase:
    """Folded words, with each punctuation mark as a word of its own."""
    pieces = _PIECE.findall(unicodedata.normalize("NFKC", text))
    return tuple(word for piece in pieces for word in fold(piece).split() or [piece])


def quoted(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def suggestion(word: str, known: Iterable[str]) -> Arg:
    """A sentence offering the nearest known word, to end a message; nothing if none is near."""
    spelling = {fold(one): one for one in known}
    wanted = fold(word)
    near = [one for one in spelling if wanted and one.startswith(wanted)]
    near = near or get_close_matches(wanted, spelling, n=1)
    return say("orders.nearest", word=spelling[near[0]]) if near else ""


class Lexicon(Generic[T]):
    """Things by their names. Each search lists its readings, the longest first."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        entries = list(named)
        self.spellings = [name for name, _ in entries]
        self._named = entries
        self._entries = [(phrase(name), meaning) for name, meaning in entries]

    def spellings_of(self, meaning: T) -> list[str]:
        return [name for name, one in self._named if one == meaning]

    def tails(self) -> "Lexicon[T]":
        """The same things, by their names from any later word on."""
        return Lexicon(
            (" ".join(name[start:]), meaning)
            for name, meaning in self._entries
            for start in range(1, len(name))
        )

    def exact(self, words: Phrase) -> list[Reading[T]]:
        return self._readings(words, lambda typed, name: typed == name)

    def inflected(self, words: Phrase, stem: Callable[[str], str]) -> list[Reading[T]]:
        def agrees(typed: Phrase, name: Phrase) -> bool:
            return all(stem(a) == stem(b) for a, b in zip(typed, name, strict=False))

        return self._readings(words, agrees)

    def begun(self, words: Phrase) -> list[Reading[T]]:
        def begins(typed: Phrase, name: Phrase) -> bool:
            last = len(typed) - 1
            return typed[:last] == name[:last] and name[last].startswith(typed[last])

        return self._readings(words, begins)

    def _readings(self, words: Phrase, fits: Callable[[Phrase, Phrase], bool]) -> list[Reading[T]]:
        found: dict[int, dict[T, None]] = {}
        for name, meaning in self._entries:
            for length in range(1, min(len(name), len(words)) + 1):
                # A mark that ends a part of a name is the order's own punctuation.
                is_cut_at_mark = length < len(name) and words[length - 1] in MARKS
                if not is_cut_at_mark and fits(words[:length], name):
                    found.setdefault(length, {})[meaning] = None
        return [Reading(length, tuple(found[length])) for length in sorted(found, reverse=True)]
