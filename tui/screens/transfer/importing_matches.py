"""Matching a word that an import did not understand to an entry of the pack."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from domain.core.say import Say, fold, say, term
from domain.state.campaign import Match
from saves.importers.found import Found, Unknown
from saves.importers.matches import candidates, gist, match_of
from tui.screens.shell.open_campaign import Desk
from tui.widgets.lines import Line, wrap
from tui.widgets.pick import Choice, Pick

_ALIKE = 0.6


def _likeness(word: str, name: str) -> float:
    is_part = min(len(word), len(name)) > 3 and (word in name or name in word)
    return SequenceMatcher(None, word, name).ratio() + _ALIKE * is_part


class Matcher:
    """`matches` are those in force, the latest last. `matched` gets the player's new one."""

    def __init__(
        self, desk: Desk, matches: Sequence[Match], matched: Callable[[Match], object]
    ) -> None:
        self.app, self.rules = desk.app, desk.rules
        self.matches = {gist(one.text): one for one in matches}
        self._matched = matched

    def ask(self, found: Found, index: int) -> None:
        """That fighter's words come first, then the others', then those already matched."""
        words: dict[str, Choice[Unknown]] = {}
        for n in (index, *range(len(found.fighters))):
            for one in found.unknown_of(n):
                if candidates(one.kind, self.rules):
                    words.setdefault(gist(one.text), Choice(one.told, one, found.fighters[n].name))
        for word, match in reversed(self.matches.items()):
            if match.entry:
                one = Unknown(match.table, match.text)
                note = say("matching.read_as", entry=term(match.table, match.entry))
                words.setdefault(word, Choice(one.told, one, note))
        self.app.open(Pick(self.app, say("matching.pick_word"), [*words.values()], self._ask_entry))

    def refusal(self, found: Found) -> Say | None:
        kinds = {one.kind for own in found.unknown for one in own}
        is_any = any(one.entry for one in self.matches.values())
        can = is_any or any(candidates(kind, self.rules) for kind in kinds)
        return None if can else say("matching.nothing_to_match")

    def _ask_entry(self, word: Unknown) -> None:
        """Entries with a name much like the word come first."""
        voice, plain = self.app.voice, gist(word.text)

        def place(row: tuple[str, str]) -> tuple[float, str]:
            name = self.rules.pack.name_of(*row)
            spelt = (name.en, name.ru) if name else row[1:]
            likeness = max(_likeness(plain, gist(one)) for one in spelt)
            return -likeness if likeness >= _ALIKE else 0, fold(voice(term(*row)))

        rows = sorted(candidates(word.kind, self.rules), key=place)
        choices = [Choice(term(*row), row, say(f"matching.table.{row[0]}")) for row in rows]
        if (earlier := self.matches.get(plain)) and earlier.entry:
            choices.insert(0, Choice(say("matching.unmatch"), ("", "")))

        def chosen(row: tuple[str, str]) -> None:
            self._matched(match_of(word.text, *row, self.matches.values()))

        title = say("matching.pick_entry", text=word.text[:40])
        self.app.open(Pick(self.app, title, choices, chosen, self._explained))

    def _explained(self, row: tuple[str, str], width: int) -> list[Line]:
        told = self.rules.sheets.explain(*row) if row[1] else ()
        return [part for one in told for part in wrap(self.app.voice(one), width)]
