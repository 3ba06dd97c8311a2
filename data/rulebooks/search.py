"""Finds the entries that have some words, in whatever case, number or tense they were typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from data.words.dictionary import analyzer
from domain.core.say import fold

_WORD = re.compile(r"\w+")
_RUSSIAN = re.compile("[а-я]{3,}")
_ENGLISH_ENDINGS = ("", "s", "es", "ies", "ing", "ed", "e", "y")
_RUSSIAN_ENDINGS = (
    "", "а", "я", "у", "ю", "е", "и", "ы", "о", "й", "ь", "ом", "ем", "ов", "ев", "ей", "ой",
    "ам", "ям", "ах", "ях", "ами", "ями", "ая", "ую", "ое", "ые", "ие", "ый", "ий", "ых", "их",
    "ым", "им", "ого", "ому", "ыми", "ими",
)  # fmt: skip


class Indexed(NamedTuple):
    names: Sequence[str]
    also: Sequence[str]  # Other terms for it.
    text: str


@lru_cache(maxsize=256)
def word_forms(word: str) -> frozenset[str]:
    """Every form of a folded word. Those that the dictionary lacks are guessed by the ending."""
    is_russian = _RUSSIAN.fullmatch(word)
    if is_russian and (parses := analyzer().parse(word)):
        return frozenset([word, *(fold(form.word) for one in parses for form in one.lexeme)])
    endings = _RUSSIAN_ENDINGS if is_russian else _ENGLISH_ENDINGS
    stems = (word.removesuffix(end) for end in endings if end and word.endswith(end))
    return frozenset([word, *(stem + end for stem in stems if stem[2:] for end in endings)])


class _Entry:
    def __init__(self, indexed: Indexed) -> None:
        self.names = [_words(name) for name in indexed.names if name]
        self.also = [_words(name) for name in indexed.also]
        self.whole = fold(" ".join((*indexed.names, *indexed.also, indexed.text)))
        self.words = _WORD.findall(self.whole)
        self.known = frozenset(self.words)
        self.spaced = f" {' '.join(self.words)} "

    def has(self, word: str) -> bool:
        return f" {word}" in self.spaced or not self.known.isdisjoint(word_forms(word))

    def rank(self, typed: list[str]) -> list[bool]:
        """Sorts first what is called so, then what has the words together."""
        phrase = " ".join(typed)
        tests = (
            typed in self.names,
            any(len(name) == len(typed) and _runs(typed, name) for name in self.names + self.also),
            any(" ".join(name).startswith(phrase) for name in self.names),
            any(all(_is_among(word, name) for word in typed) for name in self.names),
            any(all(_is_among(word, name) for word in typed) for name in self.also),
            f" {phrase} " in self.spaced,
            f" {phrase}" in self.spaced or _runs(typed, self.words),
        )
        return [not passed for passed in tests]


class Index:
    def __init__(self, entries: Iterable[Indexed]) -> None:
        self._entries = [_Entry(one) for one in entries]

    def search(self, words: str) -> list[int]:
        """Their places, the best first. The middle of a word counts only if nothing else does."""
        typed, entries = _words(words), list(enumerate(self._entries))
        found = [(n, one) for n, one in entries if typed and all(map(one.has, typed))]
        if not found:
            pieces = fold(words).split()
            return [n for n, one in entries if all(piece in one.whole for piece in pieces)]
        return [n for n, _ in sorted(found, key=lambda pair: pair[1].rank(typed))]


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _is_among(word: str, words: list[str]) -> bool:
    return any(one.startswith(word) or one in word_forms(word) for one in words)


def _runs(typed: list[str], words: list[str]) -> bool:
    """Whether forms of the typed words stand together, in that order."""
    forms = [word_forms(word) for word in typed]
    starts = (n for n in range(len(words) - len(typed) + 1) if words[n] in forms[0])
    return any(all(words[n + k] in one for k, one in enumerate(forms)) for n in starts)
