"""The words of a stat line, and the pack's entries by what other books call them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from domain.ruleset.protocol import Rules
from saves.importers.matches import matched
from saves.importers.spelling import bare, key, pattern_of, uncounted

_LONGEST = 300


@cache
def aliases() -> dict[str, Any]:
    return tomllib.loads((files("data") / "aliases" / "doors.toml").read_text(encoding="utf-8"))


def any_of(words: str) -> str:
    return f"(?:{pattern_of(aliases()[words])})"


def label(kind: str) -> str:
    """A pattern for the labels of one field."""
    words, capitals = aliases()["labels"][kind], aliases()["capitals"]
    exact = "".join(f"|(?-i:{word})" for word in words if word in capitals)
    return f"(?:{pattern_of(word for word in words if word not in capitals)}{exact})"


def names_in(kind: str, rules: Rules) -> dict[str, str]:
    """Each name of an entry in that table of the pack, with its id. The pack's own come last."""
    table = getattr(rules.pack, kind)
    others = aliases().get(kind, {})
    return {word: entry for entry in table for word in others.get(entry, ())} | {
        word: entry
        for entry, row in table.items()
        for word in (entry, row.name.en, row.name.ru)
        if key(word)
    }


class Index:
    """One table of the pack, by every name of its entries."""

    def __init__(self, kind: str, rules: Rules) -> None:
        self.kind, self.rules = kind, rules
        self.ids = {key(word): entry for word, entry in names_in(kind, rules).items()}

    def find(self, word: str) -> str | None:
        if entry := matched(self.kind, word, self.rules):
            return entry
        word = word[:_LONGEST].lower()
        forms = (key(word), key(uncounted(bare(word).strip(" ."))))
        return next((self.ids[form] for form in forms if form in self.ids), None)


def identify(kind: str, word: str, rules: Rules) -> str | None:
    return Index(kind, rules).find(word)
