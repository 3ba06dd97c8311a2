"""Turns a `Say` into a sentence, from the catalogues in `words/<language>/<area>.toml`.

A message id is `area.key`. An area is read when it is first needed, which keeps start-up short.
Where a shared sentence does not suit a rule set, `<rule set>_instead.toml` has another for its id.
"""

import gettext
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from data.words.grammar import Grammar, grammar_of
from domain.core.say import RULE_SET, Arg, Say, Words, printable

LANGUAGES = ("en", "ru")
WORDS = Path(__file__).parent
_PLURAL_FORM = {
    "en": gettext.c2py("n != 1"),
    "ru": gettext.c2py(
        "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"
    ),
}


def language_of_locale(environ: Mapping[str, str] = os.environ) -> str:
    """As in GNU gettext, the list in `LANGUAGE` comes before any locale but plain C."""
    locale = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG", "")
    wanted = locale if locale in ("C", "POSIX") else environ.get("LANGUAGE") or locale
    for entry in wanted.lower().split(":"):
        language = re.split("[-_.@]", entry)[0]
        if language in LANGUAGES:
            return language
        if language in ("c", "posix"):
            break
    return "en"


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def catalogue(language: str, area: str) -> dict[str, str]:
    if not area.isidentifier() or not (path := WORDS / language / f"{area}.toml").exists():
        return {}
    return dict(_flat(tomllib.loads(path.read_text(encoding="utf-8"))))


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def percent(chance: float) -> str:
    """A chance in whole percent, which never rounds the possible to 0 or the unsure to 100."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


class Voice:
    """Speaks one language. `names` finds the name of a pack entry by its kind and id.

    In a catalogue, `{n:+}` signs a number, `{p:%}` is a chance, `{n:point|points}` picks a plural
    form (three in Russian), and a list is joined with commas, or with spaces by `{list:space}`.
    `{@undo}` is the key of that action, which `key_for` knows. A name can be declined, or choose a
    word by its gender: see `docs/words.md`.
    """

    def __init__(
        self, language: str, names: Callable[[str, str], Words | None] = lambda kind, entry: None
    ) -> None:
        self.language = language
        self._names = names
        self.key_for: Callable[[str], str] = lambda action: action

    def __call__(self, message: str | Say, /, **args: Arg) -> str:
        """The sentence for a `Say`, or for a message id and its arguments."""
        return self._sentence(message if isinstance(message, Say) else Say(message, args))

    def knows(self, message: str) -> bool:
        return self._template(message) is not None

    def value(self, arg: Arg, spec: str = "") -> str:
        """Any argument as text. A `str` is the player's own, and is only made printable."""
        if spec and (grammar := grammar_of(spec)):
            return self._inflected(arg, grammar)
        if isinstance(arg, Say):
            return self._sentence(arg)
        if isinstance(arg, str):
            return printable(arg)
        if isinstance(arg, tuple):
            items: tuple[Any, ...] = arg
            return (" " if spec == "space" else ", ").join(map(self.value, items))
        if "|" in spec:
            forms = spec.split("|")  # Only two, where English stands in for missing words.
            return forms[min(_PLURAL_FORM[self.language](abs(int(arg))), len(forms) - 1)]
        return percent(arg) if spec == "%" else format(arg, spec)

    def _inflected(self, arg: Arg, grammar: Grammar, field: str = "") -> str:
        from data.words.inflection import inflected, named

        items: tuple[Any, ...] = arg if type(arg) is tuple else (arg,)
        names = [named(one, self.value(one), field, self._names) for one in items]
        return inflected(names, grammar, self.language)

    def _template(self, message: str) -> str | None:
        rule_set = self._names(*RULE_SET)
        if own := rule_set and catalogue(self.language, f"{rule_set.en}_instead").get(message):
            return own
        area, _, key = message.partition(".")
        found = catalogue(self.language, area).get(key)
        return catalogue("en", area).get(key) if found is None else found

    def _sentence(self, message: Say) -> str:
        kind, is_term, entry = message.id.partition(":")
        if is_term:
            name = self._names(kind, entry)
            return printable(name.in_language(self.language) if name else entry)
        template = self._template(message.id)
        if template is None:
            return self.missing(message)
        return "".join(
            text + (self._field(message, field, spec or "") if field else "")
            for text, field, spec, _ in _parts(template)
        )

    def _field(self, message: Say, field: str, spec: str) -> str:
        if field.startswith("@"):
            return self.key_for(field[1:])
        if spec.startswith("?"):
            then, _, otherwise = spec[1:].partition("?")
            return then if message.args.get(field) else otherwise
        arg = message.args.get(field, "?")
        if spec and (grammar := grammar_of(spec)):
            return self._inflected(arg, grammar, field)
        return self.value(arg, spec)

    def missing(self, message: Say) -> str:
        """An old journal may hold a message that has no words now; it still has to be shown."""
        return " ".join([printable(message.id), *map(self.value, message.args.values())])
