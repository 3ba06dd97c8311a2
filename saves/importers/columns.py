"""The columns of a roster, and the words that may head or fill them."""

import re
from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

from data.words.vocabulary import spellings
from data.words.voice import LANGUAGES, Voice
from domain.core.say import Say, fold, say, term, verbatim
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.fighter import Fighter
from saves.importers import cells
from saves.importers.readers import reader_of

ADJUST = "adjust_"  # The field `adjust_parry` is how a printed Parry is kept.
PICKED_LOOK, TYPED_LOOK = "trapping.", "own_trapping."  # Each followed by the id of a spell.
CAREER = ("battles", "kills", "absent")
OWN = ("arms", "trappings")  # Each has several fields in a `town` fighter's form, and one cell.
LISTED = ("notes", *OWN)  # Texts that several columns may add to.
_MOST_BATTLES = 99_999
_MATCHABLE = ("edges", "hindrances", "abilities", "spells", "prayers", "gear")
_LONGEST_WORD = 200
_SHORTEST_BEGINNING = 3


class OwnCells(Protocol):
    """The module `own_cells` of a rule set's reader, if its fighters have weapons of their own."""

    def arms_cell(self, fighter: Fighter) -> str: ...

    def arms_in(self, line: str) -> tuple[Any, ...]: ...

    def thing_in(self, table: str, text: str, strength: str, rules: Rules) -> tuple[str, Any, bool]:
        """The pack's item or a weapon of his own, if either, and whether he has several."""

    def armed(self, fighter: Fighter, arms: list[Any]) -> Fighter: ...


def common_fields(rules: Rules) -> dict[str, Field]:
    """What a fighter has under any rules, beside the fields of his sheet."""

    def label(key: str) -> Say:
        return say(f"imports.column.{key}")

    gear = tuple((key, term("gear", key)) for key in rules.pack.gear)
    profiles = tuple((key, term("profiles", key)) for key in rules.pack.profiles)
    yes_no = (("no", say("core.no")), ("yes", say("core.yes")))
    fields = (
        *(Field(key, label(key), "text") for key in ("name", "warband", "notes")),
        Field("gear", label("gear"), "many", (), gear),
        Field("profile", label("profile"), "choice", "", (("", verbatim("-")), *profiles)),
        Field("benched", label("benched"), "choice", "no", yes_no),
        *(Field(key, label(key), "number", 0, high=_MOST_BATTLES) for key in CAREER),
    )
    return {field.id: field for field in fields}


def is_die(field: Field) -> bool:
    return field.kind == "choice" and any(cells.die(key) == key for key, _ in field.choices)


def _plain(word: str) -> str:
    """Letters and digits alone, but for the last `+` that marks an improved edge."""
    return re.sub(r"[\W_]+", "", fold(word)) + "+" * word.rstrip().endswith("+")


class Columns:
    """`printed` are the derived figures, such as Parry, whose printed value can be kept."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.voices = [Voice(language, rules.pack.name_of) for language in LANGUAGES]
        own = f"saves.importers.{rules.pack.rules}.own_cells"
        self.own: OwnCells | None = import_module(own) if find_spec(own) else None
        # The lines of a form in which his own things are typed share the cells of `OWN`.
        form = (one for one in rules.sheets.form(None) if not (self.own and one.kind == "text"))
        self.form = {field.id: field for field in form}
        figures = (key.removeprefix(ADJUST) for key in self.form if key.startswith(ADJUST))
        self.printed = {key: Field(key, verbatim(key), "text") for key in figures}
        self.fields = self.printed | common_fields(rules) | self.form
        if self.own:
            self.fields |= {key: Field(key, say(f"imports.column.{key}"), "text") for key in OWN}
        self._headings = self._index((key, one.label) for key, one in self.fields.items())
        for key in self.fields:
            for word in spellings("imports", f"heads.{key}"):
                # A plain "Parry" is the printed figure, even if its adjustment has that label.
                if key in self.printed or _plain(word) not in self._headings:
                    self._headings[_plain(word)] = key
        self._stand_ins = {
            _plain(word): key
            for key in self.fields
            for word in spellings("imports", f"stands_for.{key}")
        }
        self._headings |= self._stand_ins
        self._choices: dict[str, dict[str, str]] = {}

    def _index(self, labels: Iterable[tuple[str, Say]]) -> dict[str, str]:
        pairs = list(labels)
        by_label = {_plain(voice(label)): key for voice in self.voices for key, label in pairs}
        return {
            word: key for word, key in (by_label | {_plain(k): k for k, _ in pairs}).items() if word
        }

    def exactly(self, heading: str) -> str | None:
        return self._headings.get(_plain(heading)) if len(heading) < _LONGEST_WORD else None

    def headed(self, heading: str) -> str | None:
        """The field of a heading, which may have a remark in brackets or be cut short."""
        if len(heading) >= _LONGEST_WORD:
            return None
        bare = heading.partition("(")[0]
        if key := self.exactly(heading) or self.exactly(bare):
            return key
        if len(word := _plain(bare)) < _SHORTEST_BEGINNING:
            return None
        begun = {key for known, key in self._headings.items() if known.startswith(word)}
        key = begun.pop() if len(begun) == 1 else self._identified("skills", bare)
        return key if key in self.fields else None

    def stands_in(self, heading: str) -> bool:
        """Whether it gives its field only where no other column does, as "Monster" a name."""
        return _plain(heading[:_LONGEST_WORD].partition("(")[0]) in self._stand_ins

    def known_in(self, row: Sequence[str]) -> set[str]:
        return {key for cell in row if (key := self.exactly(cell.partition("(")[0]))}

    def is_header(self, row: Sequence[str]) -> bool:
        known = self.known_in(row)
        return "name" in known and not known.isdisjoint(self.form)

    def chosen(self, field: Field, word: str) -> str | None:
        """The id of the field's choice that the word names."""
        keys = dict(field.choices)
        if word in keys:
            return word
        if is_die(field):
            return die if (die := cells.die(word)) in keys else None
        if len(word) >= _LONGEST_WORD:
            return None
        if "0" in keys:  # The choices are numbers, whose sign counts.
            return figure if (figure := str(cells.number(word.rstrip('"')))) in keys else None
        if field.id not in self._choices:
            short = {
                _plain(one): key for key in keys for one in spellings("imports", f"means.{key}")
            }
            self._choices[field.id] = short | self._index(field.choices)
        kind = field.choices[-1][1].id.partition(":")[0] if keys else ""
        key = self._choices[field.id].get(_plain(word)) or self._identified(kind, word)
        return key if key in keys else None

    def says_more(self, field: Field, word: str) -> bool:
        """Whether a word that was `chosen` has a count or a remark beside the name."""
        return bool(re.search(r"[\d(:]", word)) and not (
            word in dict(field.choices) or _plain(word) in self._choices.get(field.id, ())
        )

    def table_of(self, field: Field) -> str:
        """The pack's table that a list is chosen from, if a player can match a word to it."""
        return field.id if field.id in _MATCHABLE else "other"

    def _identified(self, kind: str, word: str) -> str | None:
        is_table = isinstance(getattr(self.rules.pack, kind, None), dict)
        return reader_of(self.rules).identify(kind, word, self.rules) if is_table else None
