"""Finds a pack's entry from what another book or program calls it."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from domain.ruleset.protocol import Rules
from domain.state.pack import Pack
from saves.importers.matches import matched
from saves.importers.spelling import bare, key, pattern_of, uncounted

_LONGEST = 300
_KINDS = {"ability": "abilities", "gear": "gear"}
_indexes: dict[str, tuple[Pack, dict[str, str]]] = {}


@cache
def aliases() -> dict[str, Any]:
    return tomllib.loads((files("data") / "aliases" / "town.toml").read_text(encoding="utf-8"))


@cache
def _meanings(table: str) -> dict[str, str]:
    return {key(word): entry for entry, words in aliases().get(table, {}).items() for word in words}


def meaning(table: str, word: str) -> str:
    """What a stat block's own word stands for, such as a label or a rank; empty if unknown."""
    return _meanings(table).get(key(word), "") if len(word) <= _LONGEST else ""


def any_of(table: str, *entries: str) -> str:
    """A pattern for the words of a table, or of some of its entries, the longest first."""
    words = [word for entry in entries or aliases()[table] for word in aliases()[table][entry]]
    return pattern_of(words)


def _index(kind: str, pack: Pack) -> dict[str, str]:
    known = _indexes.get(kind)
    if known and known[0] is pack:
        return known[1]
    table = getattr(pack, kind)
    index = {word: entry for word, entry in _meanings(kind).items() if entry in table}
    for entry, row in table.items():
        index |= {key(word): entry for word in (entry, row.name.en, row.name.ru) if key(word)}
    for word, entry in list(index.items()) if kind == "edges" else ():
        for better in (other for other, row in table.items() if row.improves == entry):
            for form in (f"{word}+", *(mark + word for mark in aliases()["improved"])):
                index.setdefault(form, better)
    _indexes[kind] = pack, index
    return index


def table_of(kind: str) -> str:
    return kind if kind.endswith("s") else _KINDS.get(kind, f"{kind}s")


def by_id(kind: str, slug: str, rules: Rules) -> str | None:
    """Foundry's ids are English names, some with the adjective last: `axe-battle`."""
    noun, _, adjective = slug.partition("-")
    return identify(kind, slug, rules) or identify(kind, f"{adjective} {noun}", rules)


def identify(kind: str, word: str, rules: Rules) -> str | None:
    """The id of a skill, edge, hindrance, ability, spell, prayer or gear (or of `skills`, ...)."""
    table = table_of(kind)
    index, word = _index(table, rules.pack), " ".join(word[:_LONGEST].lower().split())
    # A match goes by the name without its brackets, so a name that is known in full comes first.
    if entry := index.get(key(word)) or matched(table, word, rules):
        return entry
    name = uncounted(bare(word).partition(":")[0].strip(" ."))
    # Catalogues put the adjective last: "Crossbow, Light", "Block (Improved)".
    noun, _, adjective = name.partition(",")
    aside = word.partition("(")[2].partition(")")[0]
    forms = (aside + name, name + aside, name, adjective + noun)
    return next((index[found] for form in forms if (found := key(form)) in index), None)
