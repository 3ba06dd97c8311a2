"""Which one thing the whole of a phrase names."""

from typing import TypeVar

from domain.core.say import Arg, BadInput
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase, quoted, suggestion

T = TypeVar("T")


def fitting(known: Lexicon[T], words: Phrase, vocabulary: Vocabulary) -> tuple[T, ...]:
    """By a name, its beginning or an inflection of it or, failing those, by a later word of it."""

    def among(names: Lexicon[T]) -> tuple[T, ...]:
        found = (*names.exact(words), *names.begun(words), *names.inflected(words, vocabulary.stem))
        return next((meanings for length, meanings in found if length == len(words)), ())

    return among(known) or among(known.tails())


def the_one(
    known: Lexicon[T], words: Phrase, vocabulary: Vocabulary, unknown: str, /, **args: Arg
) -> T:
    """Raises `BadInput`: `unknown` if nothing fits, or a list of all that do."""
    found, typed = fitting(known, words, vocabulary), quoted(" ".join(words))
    if not found:
        raise BadInput(unknown, word=typed, hint=suggestion(typed, known.spellings), **args)
    in_full = [one for one in found if words in map(phrase, known.spellings_of(one))]
    if len(in_full or found) > 1:
        among = tuple(known.spellings_of(one)[0] for one in found)
        raise BadInput("orders.which", word=typed, known=among)
    return (in_full or found)[0]
