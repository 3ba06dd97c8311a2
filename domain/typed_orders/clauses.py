"""Reading one clause of prose. Its words come in any order, and each must be understood."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from domain.core.grid import Cell, cell_named
from domain.core.say import BadInput, Say
from domain.orders.open_go import Alternative
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Syntax
from domain.state.battle import Deed, Unit
from domain.state.fighter import Fighter
from domain.typed_orders.idiom import Idiom, Spelt, longest, with_tails
from domain.typed_orders.sentences import Clause
from domain.typed_orders.words import MARKS, Reading, quoted, suggestion

_BLOWS = ("attack", "shoot", "charge", "sweep", "leap", "engage")
_ARMED = (*_BLOWS, "draw", "sheathe", "reload", "parry", "aim")  # They may name a weapon.
_TURNED_ON = ("move", "run", "aim")  # They take no fighter, but a sentence may name one.
_ORDINALS = 9  # That each language lists.


class Armoury(NamedTuple):
    known: Mapping[str, Say]  # Every weapon of the rule set.
    carried: Callable[[Fighter], Collection[str]]


def with_own_arms(drawing: Syntax, rules: Rules, units: Iterable[Unit]) -> Syntax:
    own = {key: name for unit in units for key, name in rules.sheets.own_arms(unit.fighter).items()}
    return replace(drawing, what={**drawing.what, **own}) if own else drawing


class ClauseReader:
    """`him` is the last target of the sentence."""

    def __init__(
        self,
        clause: Clause,
        syntax: Syntax,
        idiom: Idiom,
        actor: Fighter,
        armoury: Armoury,
        him: int,
    ) -> None:
        self._words, self._syntax, self._idiom = clause.words, syntax, idiom
        self._actor, self._armoury, self._him = actor, armoury, him
        self._deed, self._nearest = Deed(clause.verb), False
        self._named: list[tuple[Reading[int], str]] = []
        self._takes_unit = "unit" in syntax.slots or clause.verb in _TURNED_ON
        is_armed = clause.verb in _ARMED
        self._weapons = with_tails(idiom.terms(armoury.known)) if is_armed else []
        self._whats = [] if is_armed else idiom.terms(syntax.what)
        self._mods = idiom.terms(syntax.mods)
        self._mods += [(name, mod) for mod in syntax.mods for name, _ in idiom.spelt(f"mod.{mod}")]

    def read(self) -> Alternative:
        while self._words:
            self._number_after_name()
            if not (self._read_written(str.__eq__) or self._read_inflected()):
                raise self._not_understood()
        self._place_targets()
        return Alternative(self._deed, self._nearest)

    def _number_after_name(self) -> None:
        """The second wolf is Wolf 2."""
        idiom, (first, *rest) = self._idiom, self._words
        for number, (ordinal, _) in enumerate(idiom.spelt("ordinals")):
            if rest and idiom.is_form(first, ordinal[0]) and (name := idiom.target(tuple(rest))):
                rest.insert(name.length, str(number % _ORDINALS + 1))
                self._words = tuple(rest)
                return

    def _read_written(self, agrees: Callable[[str, str], bool]) -> bool:
        """The longest reading wins, and of equals the first listed."""
        words, has = self._words, self._idiom.has
        name = self._idiom.target(words) if self._takes_unit else None
        terms = [
            (longest([] if self._deed.what else self._whats, words, agrees), self._add_what),
            (longest(self._mods, words, agrees), self._add_mod),
            (longest(self._weapons, words, agrees), self._add_weapon),
        ]
        small = max(has("filler", words), has("article", words), words[0] in MARKS)
        small = max(small, has(f"idle.{self._deed.verb}", words))
        if (beside := has("beside", words)) and self._idiom.target(words[beside:]):
            small = beside
        found, add = max(terms, key=lambda pair: pair[0].length if pair[0] else 0)
        length = found.length if found else 0
        is_due = not (self._named or self._whats) or bool(self._deed.what and not self._named)
        if name and name.length + is_due > length and name.length > small:
            self._named.append((name, self._take(name.length)))
        elif found and length >= small:
            add(found.meanings, self._take(length))
        elif not (self._read_cell() or self._read_stand_in()):
            return bool(self._take(small))
        return True

    def _read_inflected(self) -> bool:
        if self._read_written(self._idiom.is_case):
            return True
        # «Стрелу» for «Магическая стрела».
        whats = [] if self._deed.what else with_tails(self._whats)
        if found := longest(whats, self._words, self._idiom.is_case):
            self._add_what(found.meanings, self._take(found.length))
            return True
        begun = self._idiom.roll.targets.begun(self._words) if self._takes_unit else []
        if begun and len(self._words[0]) > 2:
            self._named.append((begun[0], self._take(begun[0].length)))
            return True
        return False

    def _read_cell(self) -> bool:
        words = self._words
        origin = self._idiom.has("origin", words)
        if origin and self._syntax.slots == ("cell",) and any(map(cell_named, words[origin:][:1])):
            return bool(self._take(origin + 1))
        cell = cell_named(words[0]) if self._syntax.slots else None
        if cell:
            self._deed = replace(self._deed, cells=(*self._deed.cells, cell))
        return bool(cell and self._take(1))

    def _read_stand_in(self) -> bool:
        """Words in the place of a name: "the nearest", "himself", "him", "the leader"."""
        words, idiom = self._words, self._idiom
        if not self._takes_unit:
            return False
        if found := longest(idiom.spelt("nearest"), words, idiom.is_form):
            self._nearest = True
            return bool(self._take(found.length))
        if found := longest(idiom.spelt("enemy"), words, idiom.is_form):
            return bool(self._take(found.length))
        # "Her" is somebody only if no noun follows: "attacks her", "with her sword".
        is_last = len(words) == 1 or words[1] in MARKS or idiom.has("filler", words[1:])
        if idiom.has("oneself", words):
            fighter = self._actor.id
        elif idiom.has("him", words) and is_last and self._him:
            fighter = self._him
        elif idiom.has("him", words) and is_last and self._deed.verb == "follow":
            raise BadInput("reading.name_him", word=words[0])
        elif self._deed.verb == "follow" and longest(idiom.spelt("leader"), words, idiom.is_form):
            return bool(self._take(1))
        else:
            return False
        self._named.append((Reading(1, (fighter,)), self._take(1)))
        return True

    def _place_targets(self) -> None:
        """Where only a fighter can be meant, a cell says which: "the ghoul at C2"."""
        roll, cells = self._idiom.roll, self._deed.cells
        if self._syntax.slots == ("cell",) and cells[1:] and roll.at(cells[0]) == self._actor.id:
            cells = cells[1:]  # "B5 -> E6" begins where he stands.
        there = [self._standing_at(one) for one in cells] if self._syntax.slots == ("unit",) else []
        units = []
        for reading, typed in self._named:
            placed = tuple(one for one in reading.meanings if one in there)
            units.append(roll.target(reading._replace(meanings=placed or reading.meanings), typed))
        units += [one for one in there if one not in units]
        aimed = () if self._deed.verb == "aim" else tuple(units)
        self._deed = replace(self._deed, units=aimed, cells=() if there else cells)

    def _standing_at(self, cell: Cell) -> int:
        if fighter := self._idiom.roll.at(cell):
            return fighter
        raise BadInput("orders.nobody_there", cell=str(cell))

    def _add_what(self, meanings: tuple[str, ...], typed: str) -> None:
        if meanings[1:]:  # A weapon of his own may bear the name of one of the pack's.
            carried = self._armoury.carried(self._actor)
            meanings = tuple(one for one in meanings if one in carried) or meanings
        if meanings[1:]:
            known = tuple(self._syntax.what[one] for one in meanings)
            raise BadInput("orders.which", word=typed, known=known)
        self._deed = replace(self._deed, what=meanings[0])

    def _add_mod(self, meanings: tuple[str, ...], typed: str) -> None:
        if meanings[1:]:
            known = tuple(self._syntax.mods[one] for one in meanings)
            raise BadInput("orders.which", word=typed, known=known)
        self._deed = replace(self._deed, mods=(*self._deed.mods, meanings[0]))

    def _add_weapon(self, meanings: tuple[str, ...], typed: str) -> None:
        kinds = self._armoury.carried(self._actor)
        own = [one for one in meanings if one in kinds]
        if not own or self._deed.what not in ("", *own):
            carried = dict.fromkeys(one for _, one in self._weapons if one in kinds)
            known = tuple(self._armoury.known[one] for one in carried)
            why = "reading.other_weapons" if known else "reading.no_weapon"
            raise BadInput(why, name=self._actor.name, word=typed, known=known)
        if own[1:]:
            known = tuple(self._armoury.known[one] for one in own)
            raise BadInput("orders.which", word=typed, known=known)
        self._deed = replace(self._deed, what=own[0])

    def _take(self, length: int) -> str:
        taken, self._words = self._words[:length], self._words[length:]
        return quoted(" ".join(taken))

    def _not_understood(self) -> BadInput:
        terms: Spelt[str] = [*self._whats, *self._mods]
        names = self._idiom.roll.targets.spellings if self._takes_unit else []
        word, slots = quoted(self._words[0]), self._syntax.slots
        hint = suggestion(word, [*names, *(" ".join(name) for name, _ in terms)])
        if slots and not (self._named or self._deed.cells or hint):
            return BadInput(f"orders.not_a_{'_or_'.join(sorted(set(slots)))}", word=word)
        return BadInput("reading.unknown_word", word=word, hint=hint)
