"""One row of a roster, read into one fighter."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from domain.core.say import BadInput, Say, say, term
from domain.ruleset.views import Field
from domain.state.fighter import Fighter, Item, clean_name, clean_notes
from saves.importers import cells
from saves.importers.columns import ADJUST, CAREER, TYPED_LOOK, Columns, is_die
from saves.importers.found import Found, Unknown
from saves.importers.readers import reader_of

_WITH_ARMOR = re.compile(r"(\d{1,3})\s*\(\s*(\d{1,3})\s*\)")
_LONGEST_QUOTE = 60
_LONGEST_ITEM = 300
_MORALE = ("tests_morale", "morale")
UNSHAKABLE = 12  # A morale that 2d6 cannot beat.


def quoted(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _is_due(field: Field, blank: str) -> bool:
    """Whether a blank stands for a figure that he must have. A dash is a fair way to write 0."""
    if field.kind != "number" or field.id.startswith(ADJUST):
        return False
    return bool(field.value) or not cells.is_dash(blank)


class Recruit:
    """Takes a row cell by cell. A `BadInput` gives the cause, and the caller adds the place."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.name = ""
        self.values: dict[str, Any] = {}
        self.printed: dict[str, int] = {}
        self.notes: list[str] = []
        self.unknown: list[tuple[str, Unknown, str]] = []  # Between its heading and its words.
        self.unread: list[Unknown] = []  # The cells of unknown columns.
        self.doubts: list[tuple[Field, str]] = []  # Such as `n/a`, where a figure is due.
        self.arms: list[Any] = []
        self.looks: list[tuple[str, str]] = []
        self.unusable: list[Say] = []

    def take(self, field: Field, heading: str, text: str) -> None:
        if field.id == "name":
            self.name = clean_name(f"{self.name} {cells.unguarded(text)}")
        elif field.id == "warband":
            return
        elif field.id == "notes":
            self.notes.append(cells.unguarded(text))
        elif self._is_blank(field, text):
            if _is_due(field, text):
                self.doubts.append((field, text))
        elif field.id == "arms":
            self._take_arms(heading, cells.unguarded(text))
        elif field.id == "trappings":
            self.looks += ((heading, line) for line in cells.unguarded(text).split("\n") if line)
        elif field.id in _MORALE:
            self._take_morale(heading, text)
        elif field.id in self.columns.printed:
            self._take_printed(field, text)
        elif field.kind == "heading":
            self._take_traits(heading, text)
        elif field.kind == "many":
            self._take_list(field, heading, cells.unguarded(text))
        else:
            self._take_one(field, heading, cells.unguarded(text))

    def note(self, heading: str, text: str) -> None:
        self.notes.append(f"{heading}: {text}")
        self.unread.append(Unknown("other", quoted(self.notes[-1])))

    def _thing(self, field: Field, item: str) -> tuple[str | None, Any]:
        """The choice that the item names, or else the weapon of his own that it describes."""
        key, own = self.columns.chosen(field, item), self.columns.own
        if not own or (key and not self.columns.says_more(field, item)):
            return key, None
        strength = self.values.get("strength") or self.columns.form["strength"].value
        kind, weapon, _ = own.thing_in(field.id, item[:_LONGEST_ITEM], strength, self.columns.rules)
        return key or (kind if field.id == "gear" else "") or None, weapon

    def _take_arms(self, heading: str, text: str) -> None:
        for line in text.split("\n"):
            whole = self.columns.own.arms_in(line) if self.columns.own else ()
            self.arms += whole
            if not whole:
                self._take_list(self.columns.fields["gear"], heading, line)

    def _take_morale(self, heading: str, text: str) -> None:
        """One word heads both columns. A score is from 2 up, and anything else is a yes or a no."""
        is_score = (cells.number(text) or 0) > 1
        self._take_one(self.columns.fields[_MORALE[is_score]], heading, text)

    def _take_one(self, field: Field, heading: str, text: str) -> None:
        value: str | int | None = cells.with_hyphens(text)
        if field.kind == "number":
            value = cells.number(text)
            if value is None or not field.low <= value <= field.high:
                raise BadInput(
                    "imports.bad_number", word=quoted(text), low=field.low, high=field.high
                )
        elif field.kind == "choice":
            value = self.columns.chosen(field, text)
            if value is None and is_die(field):
                if (
                    not (field.value == "" and cells.number(text) == 0)
                    and cells.die(text) != "d4-2"
                ):
                    raise BadInput("imports.bad_die", word=quoted(text))
                value = ""  # Both mean an untrained skill.
            elif value is None and field.value == "":
                self.unknown.append((heading, Unknown("other", text), text))
                return
            elif value is None:
                known = tuple(label for _, label in field.choices)
                raise BadInput("imports.bad_choice", word=quoted(text), known=known)
        if self.values.setdefault(field.id, value) != value:
            raise BadInput("imports.contradicts", field=field.label)

    def _take_printed(self, field: Field, text: str) -> None:
        both = _WITH_ARMOR.fullmatch(text) if field.id == "toughness" else None
        if both and "armor" in self.columns.printed:
            self.printed |= {"armor": int(both[2]), field.id: int(both[1])}
        elif (value := cells.number(text.rstrip('"'))) is not None:
            self.printed[field.id] = value
        elif field.id == "armor":  # The same word heads a column of what is worn.
            self._take_list(self.columns.fields["gear"], field.id, text)
        else:
            raise BadInput("imports.bad_figure", word=quoted(text))

    def _is_blank(self, field: Field, text: str) -> bool:
        """«Нет» leaves a cell empty, but where the question is yes or no it is the answer."""
        choices = dict(field.choices)
        if not cells.is_none(text) or text in choices:
            return False
        return "no" not in choices or self.columns.chosen(field, text) != "no"

    def _take_traits(self, heading: str, text: str) -> None:
        """A cell such as `Fighting d8, Notice d6`."""
        for item in cells.items(text):
            name, _, die = item.rpartition(" ")
            field = self.columns.form.get(self.columns.headed(name) or "")
            if field and is_die(field):
                self._take_one(field, heading, die)
            else:
                is_trait = cells.die(die) and name
                unknown = Unknown("skills", name) if is_trait else Unknown("other", item)
                self.unknown.append((heading, unknown, item))

    def _take_list(self, field: Field, heading: str, text: str) -> None:
        taken = Counter(self.values.setdefault(field.id, []))
        for item in cells.items(text):
            key, weapon = self._thing(field, item)
            if weapon:
                self.arms.append(weapon)
            elif key is None:
                self.unknown.append((heading, Unknown(self.columns.table_of(field), item), item))
            elif field.id != "gear" and taken[key] >= max(field.high, 1):
                self.unknown.append((heading, Unknown("other", item), item))
            else:
                taken[key] += 1
                self.values[field.id].append(key)
                if self.columns.says_more(field, item) or not self.columns.chosen(field, item):
                    self.notes.append(f"{heading}: {item}")

    @property
    def assumed(self) -> tuple[Say, ...]:
        """The dice and hit points that a fighter must have and that the row does not give."""
        return tuple(
            say("imports.assumed", field=field.label, value=str(field.value))
            for key, field in self.columns.form.items()
            if key not in self.values and field.value and (is_die(field) or key == "hit_points")
        )

    def found(self) -> Found:
        if not (name := self.name):
            raise BadInput("imports.nameless")
        fighter, assumed = self.fighter(), self.assumed
        now = {field.id: field.value for field in self.columns.rules.sheets.form(fighter)}
        warnings = (
            *([say("imports.missing", name=name, assumed=assumed)] if assumed else []),
            *(
                say("imports.no_figure", name=name, word=word, field=one.label, value=str(value))
                for one, word in self.doubts
                for value in [now.get(one.id, one.value)]
            ),
            *self.unusable,
            *(
                say("imports.unknown_item", name=name, column=heading, word=quoted(word))
                for heading, _, word in self.unknown
            ),
        )
        return Found((fighter,), warnings, ((*self.unread, *(one[1] for one in self.unknown)),))

    def fighter(self) -> Fighter:
        rules, values = self.columns.rules, self.values
        if "morale" in values:
            values.setdefault("tests_morale", "yes" if int(values["morale"]) < UNSHAKABLE else "no")
        fighter = replace(
            rules.sheets.from_form(values),
            name=self.name,
            profile=values.get("profile", ""),
            benched=values.get("benched") == "yes",
            **{key: values.get(key, 0) for key in CAREER},
        )
        # His points count as spent, unless the row itself says how many are.
        fighter = rules.sheets.from_form(values, reader_of(rules).with_points_spent(fighter, True))
        if self.columns.own and self.arms:
            fighter = self.columns.own.armed(fighter, self.arms)
        fighter = self._as_printed(self._equipped(self._with_looks(fighter)))
        notes = [*self.notes, *(f"{heading}: {word}" for heading, _, word in self.unknown)]
        return replace(fighter, notes=clean_notes("\n".join(notes)))

    def _with_looks(self, fighter: Fighter) -> Fighter:
        for heading, line in self.looks:
            name, _, look = line.partition(":")
            spell = self.columns.chosen(self.columns.fields["spells"], name.strip())
            if spell and spell in self.values.get("spells", ()):
                typed = {TYPED_LOOK + spell: look}
                fighter = self.columns.rules.sheets.from_form(typed, fighter)
            else:
                self.unknown.append((heading, Unknown("other", line), line))
        return fighter

    def _equipped(self, fighter: Fighter) -> Fighter:
        pack, sheets = self.columns.rules.pack, self.columns.rules.sheets
        for kind in self.values.get("gear", ()):
            if why := sheets.gear_refusal(fighter, kind):
                self.notes.append(pack.gear[kind].name.in_language("en"))
                self.unusable.append(say("imports.unusable", why=why, item=term("gear", kind)))
            else:
                fighter = replace(fighter, gear=(*fighter.gear, Item(0, kind)))
        return fighter

    def _as_printed(self, fighter: Fighter) -> Fighter:
        sheets = self.columns.rules.sheets
        # Armour comes first, because it is a part of other figures.
        for key in sorted(self.printed, key=lambda one: one != "armor"):
            if gap := self.printed[key] - sheets.summary(fighter)[key]:
                now = next(one.value for one in sheets.form(fighter) if one.id == ADJUST + key)
                fighter = sheets.from_form({ADJUST + key: now + gap}, fighter)
        return fighter
