"""Reading what follows a verb: `[WHAT] [+MOD ...] [at] [TARGET, ...] [MOD ...]`."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from domain.core.grid import cell_named
from domain.core.say import BadInput, Say
from domain.ruleset.views import Syntax
from domain.state.battle import Deed
from domain.typed_orders.names import Roll
from domain.typed_orders.words import (
    MARKS,
    Lexicon,
    Phrase,
    Reading,
    T,
    Vocabulary,
    quoted,
    suggestion,
)


def clause(words: Phrase) -> str:
    """The words up to the next punctuation mark, to be quoted in a message."""
    return quoted(" ".join(takewhile(lambda word: word not in MARKS, words)) or "".join(words[:1]))


def is_finished(words: Phrase) -> bool:
    return not words or words[0] == ";"


class DeedReader:
    """Takes one deed from the front of `words`, and leaves the rest there."""

    def __init__(
        self, verb: str, syntax: Syntax, words: Phrase, roll: Roll, vocabulary: Vocabulary
    ) -> None:
        self.words = words
        self._deed = Deed(verb)
        self._slots = syntax.slots
        self._roll = roll
        self._vocabulary = vocabulary
        self._whats = self._lexicon(syntax.what)
        self._mods = self._lexicon(syntax.mods)
        self._names = roll.targets if "unit" in syntax.slots else Lexicon[int](())

    def read(self) -> Deed:
        is_target_due = False
        while not is_finished(self.words):
            if self.words[0] == "+" and not self._names.exact(self.words):
                self.words = self.words[1:]
                self._read_boost()
            elif self._read_term(is_target_due):
                is_target_due = False
            elif self.words[0] == "," or self._is_link(self.words):
                self.words, is_target_due = self.words[1:], True
            elif self._read_cell() or self._read_loosely():
                is_target_due = False
            else:
                raise self._not_understood()
        return self._deed

    def _lexicon(self, entries: Mapping[str, Say]) -> Lexicon[str]:
        names = self._vocabulary.names
        return Lexicon((name, key) for key, said in entries.items() for name in (key, *names(said)))

    def _is_link(self, words: Phrase) -> bool:
        return words[0] in self._vocabulary.links and not is_finished(words[1:])

    def _read_boost(self) -> None:
        found = self._mods.exact(self.words) or self._loose(self._mods)
        if not found:
            word = clause(self.words[:1])
            hint = suggestion(word, self._mods.spellings)
            raise BadInput("orders.unknown_mod", word=word, hint=hint)
        self._add_mod(found[0])

    def _read_term(self, is_target_due: bool) -> bool:
        """A what, a mod or a name, written in full. Of two that fit, the longer wins."""
        whats = [] if self._deed.what else self._whats.exact(self.words)
        mods = self._mods.exact(self.words)
        what, mod = (found[0].length if found else 0 for found in (whats, mods))
        name = self._whole_name()
        wins_ties = is_target_due or not (whats or self._deed.units)
        if name and name.length + wins_ties > max(what, mod):
            self._add_unit(name)
        elif whats and what >= mod:
            self._add_what(whats[0])
        elif mods:
            self._add_mod(mods[0])
        else:
            return False
        return True

    def _whole_name(self) -> Reading[int] | None:
        """Not `Old` out of `Old Ye`, when the order goes on to spell Old Yefim."""
        exact = self._names.exact(self.words)
        for reading in exact:
            if self._may_follow_name(self.words[reading.length :]):
                return reading
        if exact and not any(one.length > exact[0].length for one in self._loose(self._names)):
            return exact[0]
        return None

    def _may_follow_name(self, rest: Phrase) -> bool:
        return not rest or rest[0] in MARKS or self._is_link(rest) or bool(self._mods.exact(rest))

    def _read_cell(self) -> bool:
        cell = cell_named(self.words[0]) if self._slots else None
        if cell is None:
            return False
        if "cell" in self._slots:
            self._deed = replace(self._deed, cells=(*self._deed.cells, cell))
            self.words = self.words[1:]
        elif fighter := self._roll.at(cell):
            self._add_unit(Reading(1, (fighter,)))
        elif self._names.begun(self.words):
            return False
        else:
            raise BadInput("orders.nobody_there", cell=str(cell))
        return True

    def _read_loosely(self) -> bool:
        """A word that is cut short or inflected."""
        if names := self._loose(self._names):
            self._add_unit(names[0])
        elif not self._deed.what and (whats := self._loose(self._whats)):
            self._add_what(whats[0])
        elif mods := self._loose(self._mods):
            self._add_mod(mods[0])
        else:
            return False
        return True

    def _loose(self, lexicon: Lexicon[T]) -> list[Reading[T]]:
        found = lexicon.begun(self.words) + lexicon.inflected(self.words, self._vocabulary.stem)
        return sorted(found, key=lambda reading: -reading.length)

    def _add_unit(self, reading: Reading[int]) -> None:
        fighter = self._roll.target(reading, self._take(reading.length))
        self._deed = replace(self._deed, units=(*self._deed.units, fighter))

    def _add_what(self, reading: Reading[str]) -> None:
        self._deed = replace(self._deed, what=self._take_one(reading))

    def _add_mod(self, reading: Reading[str]) -> None:
        self._deed = replace(self._deed, mods=(*self._deed.mods, self._take_one(reading)))

    def _take_one(self, reading: Reading[str]) -> str:
        typed = self._take(reading.length)
        if len(reading.meanings) > 1:
            raise BadInput("orders.which", word=typed, known=reading.meanings)
        return reading.meanings[0]

    def _take(self, length: int) -> str:
        taken, self.words = self.words[:length], self.words[length:]
        return quoted(" ".join(taken))

    def _not_understood(self) -> BadInput:
        whats = [] if self._deed.what else self._whats.spellings
        known = [*whats, *self._names.spellings, *self._mods.spellings]
        word, verb = clause(self.words), self._deed.verb.replace("_", " ")
        hint = suggestion(word, known) or suggestion(self.words[0], known)
        if self._slots and not (self._deed.units or self._deed.cells or hint):
            wanted = "_or_".join(sorted(set(self._slots)))
            return BadInput(f"orders.not_a_{wanted}", word=word)
        return BadInput("orders.unknown_word", word=word, verb=verb, hint=hint)
