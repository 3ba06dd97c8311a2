"""The words that a player has matched to the pack's entries, and how they reach the readers.

Whoever reads a file does so inside `with using(matches):`, so no reader takes an argument for
them. A rule set's `identify` asks `matched(table, word, rules)` before its own names, and never
caches the answer. A reader lists what it still cannot place in `Found.unknown`, with the very text
that it gave `identify`: once that text is matched, the file is read again.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from domain.ruleset.protocol import Rules
from domain.state.campaign import Match
from saves.importers.spelling import bare, key, uncounted

_LONGEST = 300
_in_use: ContextVar[Mapping[tuple[str, str], str] | None] = ContextVar("matches", default=None)


def gist(text: str) -> str:
    """What a match goes by: "2 x Bolas (3/6/12)" and "bolas" are one word."""
    name = bare(text[:_LONGEST].lower()).partition(":")[0].strip(" .")
    return key(uncounted(name)) or key(text[:_LONGEST])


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
