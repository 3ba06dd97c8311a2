"""Finding verbs, names and small words in a sentence, in whatever form they stand."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from domain.core.say import Say
from domain.typed_orders.markup import spaced
from domain.typed_orders.names import Roll
from domain.typed_orders.words import Lexicon, Phrase, Reading, T, Vocabulary, phrase

Spelt = list[tuple[Phrase, T]]
_INSTRUMENTAL = 3  # Among the cases of a name.


@lru_cache(maxsize=4096)
def tokens(text: str) -> Phrase:
    return phrase(spaced(text))


def longest(
    known: Spelt[T], words: Phrase, agrees: Callable[[str, str], bool] = str.__eq__
) -> Reading[T] | None:
    """What is written in full at the front."""
    found = [
        (len(name), meaning)
        for name, meaning in known
        if 0 < len(name) <= len(words) and all(map(agrees, words, name))
    ]
    most = max((length for length, _ in found), default=0)
    meanings = dict.fromkeys(meaning for length, meaning in found if length == most)
    return Reading(most, tuple(meanings)) if found else None


def with_tails(known: Spelt[T]) -> Spelt[T]:
    """A short sword is a sword too."""
    return [(name[start:], one) for name, one in known for start in range(len(name))]


class Idiom:
    def __init__(self, vocabulary: Vocabulary, roll: Roll) -> None:
        self.vocabulary, self.roll = vocabulary, roll
        self._small: dict[str, Spelt[str]] = {}

    def spelt(self, key: str) -> Spelt[str]:
        if key not in self._small:
            self._small[key] = [(tokens(one), key) for one in self.vocabulary.idioms(key)]
        return self._small[key]

    def has(self, key: str, words: Phrase) -> int:
        """The length of a small word of that kind at the front, or 0."""
        found = longest(self.spelt(key), words)
        return found.length if found else 0

    def terms(self, entries: Mapping[str, Say]) -> Spelt[str]:
        return [
            (tokens(name), key)
            for key, said in entries.items()
            for name in (key, *self.vocabulary.names(said))
        ]

    def is_form(self, typed: str, known: str) -> bool:
        return typed == known or known in self.vocabulary.lemmas(typed)

    def is_case(self, typed: str, known: str) -> bool:
        """Either may be inflected, as an adjective is in the name of a thing."""
        stem, lemmas = self.vocabulary.stem, self.vocabulary.lemmas
        if stem(typed) == stem(known):
            return True
        return typed[0] == known[0] and not {typed, *lemmas(typed)}.isdisjoint(
            (known, *lemmas(known))
        )

    def subject(self, words: Phrase) -> Reading[int] | None:
        """A name as it stands, or any run of its words."""
        return self._named(self._subjects, words)

    def instrument(self, words: Phrase) -> Reading[int] | None:
        """«Златой атакую», «Лев с Петром»: in this case too a name says who acts."""
        return self._named(self._instruments, words)

    def target(self, words: Phrase) -> Reading[int] | None:
        """A name in any case."""
        found = self._named(self._targets, words)
        by_stem = self._targets[0].inflected(words, self.vocabulary.stem)
        return by_stem[0] if by_stem and (not found or by_stem[0].length > found.length) else found

    def _named(self, names: tuple[Lexicon[int], ...], words: Phrase) -> Reading[int] | None:
        """Of two that are as long, a whole name beats a part of one."""
        found = [one for lexicon in names for one in lexicon.exact(words)[:1]]
        return max(found, key=lambda one: one.length, default=None)

    def _with_parts(self, named: Iterable[tuple[str, int]]) -> tuple[Lexicon[int], ...]:
        whole = [(tokens(name), one) for name, one in named]
        parts = [
            (name[:end], one)
            for name, one in with_tails(whole)
            for end in range(1, len(name) + 1)
            if name[0][0].isalpha() and name[end - 1][0].isalnum() and not self._is_small(name[0])
        ]
        return tuple(Lexicon((" ".join(n), one) for n, one in part) for part in (whole, parts))

    def _is_small(self, word: str) -> bool:
        return any(self.has(key, (word,)) for key in ("filler", "article", "then"))

    @cached_property
    def _subjects(self) -> tuple[Lexicon[int], ...]:
        return self._with_parts((one.name, one.id) for one in self.roll.fighters.values())

    @cached_property
    def _targets(self) -> tuple[Lexicon[int], ...]:
        return self._with_parts(self._declined())

    @cached_property
    def _instruments(self) -> tuple[Lexicon[int], ...]:
        return self._with_parts(
            (form, one.id)
            for one in self.roll.present
            for cases in (one.cases, self.vocabulary.cases(one.name, one.gender))
            for form in cases[_INSTRUMENTAL:][:1]
        )

    def _declined(self) -> Iterator[tuple[str, int]]:
        for one in self.roll.present:
            for form in {one.name, *one.cases, *self.vocabulary.cases(one.name, one.gender)}:
                yield form, one.id
