"""The words that a player has matched to the pack's entries, and how they reach the readers.

Whoever reads a file does so inside `with using(matches):`, so no reader takes an argument for
them. A rule set's `identify` asks `matched(table, word, rules)` before its own names, and never
caches the answer. A reader lists what it still cannot place in `Found.unknown`, with the very text
that it gave `identify`: once that text is matched, the file is read again.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from domain.core.say import BadInput, printable
from domain.orders.enlist import LONGEST_MATCH
from domain.ruleset.protocol import Rules
from domain.state.campaign import Match
from saves.importers.found import TABLES, Found
from saves.importers.spelling import bare, key, uncounted

_in_use: ContextVar[Mapping[tuple[str, str], str] | None] = ContextVar("matches", default=None)


def gist(text: str) -> str:
    """What a match goes by: "2 x Bolas (3/6/12)" and "bolas" are one word."""
    name = bare(text[:LONGEST_MATCH].lower()).partition(":")[0].strip(" .")
    return key(uncounted(name)) or key(text[:LONGEST_MATCH])


@contextmanager
def using(matches: Iterable[Match]) -> Iterator[None]:
    """Of two matches for one word, the later counts."""
    latest = {gist(one.text): one for one in matches}
    token = _in_use.set({(one.table, word): one.entry for word, one in latest.items()})
    try:
        yield
    finally:
        _in_use.reset(token)


def matched(table: str, word: str, rules: Rules) -> str | None:
    """The id in that table of the pack (`edges`, `gear`, ...) that the word is matched to."""
    matches = _in_use.get()
    entry = matches.get((table, gist(word))) if matches else None
    return entry if entry and rules.pack.entry(table, entry) else None


def candidates(kind: str, rules: Rules) -> list[tuple[str, str]]:
    """The table and id of each entry that a word of that kind can be matched to."""
    tables = TABLES.get(kind, ()) if kind else TABLES
    return [(table, entry) for table in tables for entry in getattr(rules.pack, table, ())]


def match_of(text: str, table: str, entry: str, earlier: Iterable[Match]) -> Match:
    """It takes the spelling of an earlier match of the same word, and so replaces that."""
    name = bare(text).partition(":")[0].strip(" .") or text
    spelt = next((one.text for one in earlier if gist(one.text) == gist(text)), name)
    return Match(printable(spelt)[:LONGEST_MATCH], table, entry)


def typed_match(typed: str, found: Found, rules: Rules, earlier: Iterable[Match]) -> Match:
    """`TEXT=ID`. The entry may go by its name, or as `table:id`; none at all forgets the match."""
    text, _, word = (part.strip() for part in typed.rpartition("="))
    if not gist(text):
        raise BadInput("matching.not_a_match", word=typed)
    if not word:
        return match_of(text, "", "", earlier)
    kinds = (one.kind for own in found.unknown for one in own if gist(one.text) == gist(text))
    kind = next((one for one in kinds if one in TABLES), "")
    named = [one for one in candidates(kind, rules) if _is(word, *one, rules)]
    if named and (kind or len(named) == 1):
        return match_of(text, *named[0], earlier)
    if named:
        raise BadInput("matching.which_entry", word=word, known=tuple(map(":".join, named)))
    if known := tuple(dict.fromkeys(entry for _, entry in candidates(kind, rules) if kind)):
        raise BadInput("matching.no_entry_among", word=word, known=known)
    raise BadInput("matching.no_entry", word=word)


def _is(word: str, table: str, entry: str, rules: Rules) -> bool:
    name = rules.pack.name_of(table, entry)
    return key(word) in map(key, (entry, table + entry, *((name.en, name.ru) if name else ())))
