"""Things to tell the player, as values. Words are found later, in his language."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

Arg: TypeAlias = "str | int | float | Say | tuple[Arg, ...]"


class Say(NamedTuple):
    """A message id and its arguments. A `str` argument is shown as it is, never translated."""

    id: str
    args: Mapping[str, Any]


def say(message: str, /, **args: Arg) -> Say:
    return Say(message, args)


def term(kind: str, entry: str) -> Say:
    """The name of a pack entry, such as `term("edges", "block")`."""
    return Say(f"{kind}:{entry}", {})


def verbatim(text: str) -> Say:
    return Say("core.verbatim", {"text": text})


@dataclass(frozen=True)
class Words:
    """A pack's text in both languages. Either stands in for the other when that is missing."""

    en: str = ""
    ru: str = ""

    def in_language(self, language: str) -> str:
        return (self.ru or self.en) if language == "ru" else (self.en or self.ru)


@dataclass(frozen=True)
class Bearer(Words):
    """A name, with what the campaign knows of the fighter or the warband that bears it."""

    is_fighter: bool = True
    gender: str = ""
    cases: tuple[str, ...] = ()


def worded(words: Words) -> Say:
    """A pack's own text as a message: each catalogue picks the argument of its language."""
    return Say("core.worded", {"en": words.in_language("en"), "ru": words.in_language("ru")})


class Problem(Exception):
    """Something the player can be told about in one sentence. Nothing was changed."""

    def __init__(self, message: str, /, **args: Arg) -> None:
        super().__init__(message, args)
        self.why = Say(message, args)


class Refusal(Problem):
    """The rules do not allow it (exit status 1)."""


class BadInput(Problem):
    """A file, a word or a number that cannot be used (exit status 2)."""


# Controls, lone surrogates, line separators and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


# Drawn as nothing, though Unicode does not class them so: fillers, blanks and reserved ignorables.
_BLANK = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc"
    "\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)


def is_visible(text: str) -> bool:
    """Whether it has anything but spaces, format characters and marks with no letter to sit on."""
    kinds = map(unicodedata.category, _BLANK.sub("", text))
    return any(kind[0] not in "MZ" and kind not in ("Cc", "Cf") for kind in kinds)


def fold(text: str) -> str:
    """The form in which words are compared: any case, ё as е, `_` and `-` as a space."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return " ".join(folded.replace("_", " ").replace("-", " ").split())


RULE_SET = ("rule_set", "id")
"""The kind and entry under which a pack gives its rule set's id, so that a voice can find it."""
BEARER = "bearer"
"""The kind under which a voice asks for the `Bearer` of a name."""
