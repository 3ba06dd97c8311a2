"""Makes a fighter of each stat line. What the rules cannot use stays in his notes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import cast

from domain.core.dice import total
from domain.core.say import BadInput, Say, printable, say
from domain.doors.book import Book, bonus_per_hit_die
from domain.doors.form import OWN_FIGURES
from domain.doors.hit_dice import MOST_HIT_DICE, HitDice
from domain.doors.pack import DoorsPack
from domain.doors.sheet import ABILITIES, MONSTER, Delver
from domain.ruleset.protocol import Rules
from domain.state.fighter import LONGEST_NAME, LONGEST_NOTES, Item, clean_notes
from saves.importers import cells
from saves.importers.doors import figures
from saves.importers.doors.figures import Read
from saves.importers.doors.lines import Field, StatLine, calling_pattern
from saves.importers.doors.names import Index, aliases, names_in
from saves.importers.found import Found, Unknown
from saves.importers.markup import BULLET, line_at, one_line
from saves.importers.roster_row import UNSHAKABLE, quoted
from saves.importers.spelling import bare, key, pattern_of

AVERAGE_HIT_DIE = 3.5
_LONGEST_VALUE = 1000
_TRIM = " ,;:.=/([—–-" + BULLET
_LINK = re.compile(r"\.?[ :=]*(?:[-–—] )?")
_APPEARING = re.compile(rf"(?:{figures.DAMAGE}|\d{{1,3}})(?: ?[x×х])? (?=\D)", re.I)
_READ_IN_PART = ("gear", "attacks", "damage", "hit_dice", "armor_class", "ascending", "move")
_LEVEL = re.compile(r"\d+")


def enlist(lines: Iterable[StatLine], rules: Rules) -> Found:
    tables = Tables(rules)
    recruits = [_Recruit(tables, line, number) for number, line in enumerate(lines, 1)]
    fighters = tuple(one.fighter() for one in recruits)
    warnings = tuple(warning for one in recruits for warning in one.warnings)
    return Found(fighters, warnings, tuple(tuple(one.unknown) for one in recruits))


def enlist_named(name: str, line: StatLine, tables: "Tables") -> Found:
    recruit = _Recruit(tables, line, 1, name)
    return Found((recruit.fighter(),), tuple(recruit.warnings), (tuple(recruit.unknown),))


class Tables:
    """What every line of a file is looked up in."""

    def __init__(self, rules: Rules) -> None:
        self.sheets = rules.sheets
        self.book = Book(cast(DoorsPack, rules.pack), rules.options)
        self.gear = Index("gear", rules)
        self.form = {field.id: field for field in rules.sheets.form(None)}
        initials = aliases()["initials"]
        short = {word: one for one in self.book.pack.classes for word in initials.get(one, ())}
        names = short | names_in("classes", rules)
        self.classes = {key(word): entry for word, entry in names.items()}
        self.class_name = re.compile(rf"(?<![^\W\d_])(?:{pattern_of(names)})(?![^\W\d_])", re.I)
        self.calling = re.compile(rf"(?<!\w){calling_pattern(pattern_of(names))}", re.I)

    def class_in(self, text: str) -> str | None:
        found = self.class_name.search(text)
        return self.classes.get(key(found[0])) if found else None


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


class _Recruit:
    def __init__(self, tables: Tables, line: StatLine, number: int, name: str = "") -> None:
        self.tables, self.line, self.number = tables, line, number
        self.head = one_line(line.head)
        self.name = name
        self.values: dict[str, object] = {}
        self.warnings: list[Say] = []
        self.unknown: list[Unknown] = []
        self.remarks: list[str] = []
        self.first = {field.kind: field for field in reversed(line.fields)}
        self.unread = {field.offset: one_line(field.value) for field in line.fields}
        # "AC-7, HD-2" has no minus in it.
        self.is_dashed = any(self.unread[one.offset][:1] == "-" for one in self._of("hit_dice"))

    def fighter(self) -> Delver:
        self._calling()
        hit_points = self._hit_points()
        if not self.name:
            self._name()
        self._hit_dice(hit_points)
        for ability in ABILITIES:
            self._keep(ability, self._figure(ability))
        weapons = self._attacks()
        self._morale()
        fighter = replace(cast(Delver, self.tables.sheets.from_form(self.values)), name=self.name)
        fighter = self._with_hit_points(self._with_xp(fighter), hit_points)
        fighter = self._as_printed(self._equipped(fighter, weapons))
        return replace(fighter, notes=self._notes())

    def _of(self, kind: str) -> list[Field]:
        return [self.first[kind]] if kind in self.first else []

    def _value(self, kind: str) -> str:
        if kind not in self.first:
            return ""
        text = self.unread[self.first[kind].offset][:_LONGEST_VALUE]
        text = _LINK.sub("", text, count=1).replace("—", "-").replace("–", "-")
        return text.removeprefix("-") if self.is_dashed or kind != "armor_class" else text

    def _used(self, kind: str, rest: str) -> None:
        """A field that has more to say stays in the notes whole."""
        offset = self.first[kind].offset
        if not _has_words(rest) and len(self.unread[offset]) <= _LONGEST_VALUE:
            del self.unread[offset]

    def _keep(self, kind: str, value: object) -> None:
        if value is not None:
            self.values[kind] = value

    def _within(self, kind: str, value: int, low: int, high: int) -> int:
        if not low <= value <= high:
            label = self.tables.form[kind].label
            if not self.line.text:
                raise BadInput("statline.bad_cell", field=label, low=low, high=high, n=str(value))
            field = self.first.get(kind, self.line.fields[0])
            raise BadInput(
                "statline.bad_figure",
                line=line_at(self.line.text, field.offset),
                field=label,
                low=low,
                high=high,
                text=str(value),
            )
        return value

    def _read(self, kind: str, reader: Callable[[str], Read | None]) -> int | None:
        if read := reader(self._value(kind)):
            self._used(kind, read.rest)
        return read.value if read else None

    def _figure(self, kind: str) -> int | None:
        value, field = self._read(kind, figures.number), self.tables.form[kind]
        return None if value is None else self._within(kind, value, field.low, field.high)

    def _assume(self, kind: str, value: object) -> None:
        field = self.tables.form[kind].label
        self.warnings.append(say("statline.assumed", name=self.name, field=field, value=str(value)))

    def _calling(self) -> None:
        """A class counts if it has a level or a label. Anyone else is a monster."""
        tables, written, level = self.tables, "", None
        if "calling" in self.first:
            written = self.first["calling"].label
            self._used("calling", self._value("calling"))
        elif "hit_dice" not in self.first and (found := tables.calling.search(self.head)):
            written = found[0]
            self.head = self.head[: found.start()] + self.head[found.end() :]
        if calling := tables.class_in(written):
            level = int(_LEVEL.findall(tables.class_name.sub("", written))[0])
        elif calling := tables.class_in(self._value("class")):
            self._used("class", tables.class_name.sub("", self._value("class"), count=1))
        elif "level" in self.first and "hit_dice" not in self.first:
            calling = tables.class_in(self.head)
        self.values["class"] = calling or MONSTER
        if calling:
            level = self._read("level", figures.number) if level is None else level
            top = len(tables.book.pack.classes[calling].levels)
            self.values["level"] = self._within("level", 1 if level is None else level, 1, top)

    def _hit_points(self) -> int | None:
        if "hit_points" in self.first:
            return self._figure("hit_points")
        read = figures.hit_points_in(self.head)
        if read:
            self.head = read.rest
        for field in () if read else self.line.fields:
            is_beside = field.kind in ("hit_dice", "armor_class", "level", "calling", "move")
            if is_beside and (read := figures.hit_points_in(self.unread.get(field.offset, ""))):
                if _has_words(read.rest):
                    self.unread[field.offset] = read.rest
                break
        form = self.tables.form["hit_points"]
        return self._within("hit_points", read.value, form.low, form.high) if read else None

    def _name(self) -> None:
        head = self.head.lstrip(_TRIM)
        appearing = _APPEARING.match(head)
        name = bare(head[appearing.end() if appearing else 0 :].partition(":")[0])
        self.name = one_line(printable(name)).strip(_TRIM)[:LONGEST_NAME].strip()
        if key(self.name) != key(head):
            self.remarks.append(head)
        if not _has_words(self.name):
            self.name = f"#{self.number}"
            self.warnings.append(say("statblock.unnamed", n=self.number, name=self.name))

    def _hit_dice(self, hit_points: int | None) -> None:
        if self.values["class"] != MONSTER:
            return
        if read := figures.hit_dice(self._value("hit_dice")):
            dice = read[0]
            if dice.dice:
                self._within("hit_dice", dice.dice, 1, MOST_HIT_DICE)
            self._used("hit_dice", read[1])
        else:
            level = figures.number(self._value("level"))
            count = level.value if level else round((hit_points or 3) / AVERAGE_HIT_DIE)
            dice = HitDice(max(0, min(count, MOST_HIT_DICE)))
            self._assume("hit_dice", dice)
        self.values["hit_dice"] = str(dice)

    def _attacks(self) -> list[str]:
        text, weapons = self._value("attacks"), list[str]()
        if text:
            blows, weapons = figures.attacks(text)
            if 1 <= blows <= self.tables.form["attacks"].high:
                self.values["attacks"] = blows
                self._used("attacks", text.removeprefix(str(blows)))
        if read := figures.damage(self._value("damage")):
            self._used("damage", read[1])
        if read := read or figures.damage(text):
            self.values["damage"] = str(read[0])
        return weapons

    def _morale(self) -> None:
        morale = figures.number(self._value("morale"))
        tests = morale.value < UNSHAKABLE if morale else self.values["class"] == MONSTER
        self.values["tests_morale"] = "yes" if tests else "no"
        if morale and morale.value in OWN_FIGURES["morale"]:
            self.values["morale"] = str(morale.value)
            self._used("morale", morale.rest)

    def _with_xp(self, fighter: Delver) -> Delver:
        """A monster's XP is the prize for beating it, and is left for the notes."""
        if fighter.sheet.is_creature:
            return fighter
        least = self.tables.book.level(fighter.sheet).xp
        return replace(fighter, xp=self._figure("xp") or least)

    def _with_hit_points(self, fighter: Delver, hit_points: int | None) -> Delver:
        if hit_points is None:
            dice = self.tables.book.hit_dice(fighter.sheet)
            hit_points = max(1, dice.average + len(dice.sides) * bonus_per_hit_die(fighter.sheet))
            self.warnings.append(say("statline.average", name=self.name, n=hit_points))
        return replace(fighter, sheet=replace(fighter.sheet, hit_points=hit_points))

    def _equipped(self, fighter: Delver, weapons: list[str]) -> Delver:
        tables, words = self.tables, list(cells.items(self._value("gear")))
        listed = [tables.gear.find(word) for word in words]
        self.unknown += (
            Unknown("gear", word) for word, kind in zip(words, listed, strict=True) if not kind
        )
        wielded = [
            kind
            for kind in dict.fromkeys(map(tables.gear.find, weapons))
            if kind and kind not in listed and tables.book.pack.gear[kind].kind == "weapon"
        ]
        for kind in filter(None, (*wielded, *listed)):
            if not tables.sheets.gear_refusal(fighter, kind):
                fighter = replace(fighter, gear=(*fighter.gear, Item(0, kind)))
        if words and len(fighter.gear) == len(wielded) + len(words):
            self._used("gear", "".join(re.findall(r"\d|\([^()]*", self._value("gear"))))
        return fighter

    def _as_printed(self, fighter: Delver) -> Delver:
        """A printed armour class or move is kept as his own only if his gear does not give it."""
        book, sheet, kinds = self.tables.book, fighter.sheet, fighter.kinds
        worn, armor = total(book.armor_class(sheet, kinds)), self._armor_class()
        laden, move = total(book.move(sheet, kinds)), self._read("move", figures.move)
        if armor is None:
            self._assume("armor_class", worn)
        elif armor != worn:
            own, protection = OWN_FIGURES["armor_class"], book.figures.unarmored - worn
            armor = self._within("armor_class", armor, own[0], own[-1] - protection)
            sheet = replace(sheet, armor_class=armor + protection)
        if move is None:
            self._assume("move", laden)
        elif move != laden or sheet.is_creature:
            sheet = replace(sheet, move=self._within("move", move, 0, OWN_FIGURES["move"][-1]))
        return replace(fighter, sheet=sheet)

    def _armor_class(self) -> int | None:
        printed = self._read("armor_class", figures.armor_class)
        if printed is None and (ascending := self._read("ascending", figures.number)) is not None:
            return figures.ASCENDING_SUM - ascending
        if printed is None or printed <= figures.WORST_DESCENDING:
            return printed
        armor = figures.ASCENDING_SUM - printed
        self.warnings.append(say("statline.ascending", name=self.name, printed=printed, n=armor))
        return armor

    def _notes(self) -> str:
        line = self.line
        unread = [one for one in line.fields if one.offset in self.unread]
        fields = [one.label + one.value for one in unread]
        self.unknown += (
            Unknown("other", quoted(one_line(text).strip(_TRIM)))
            for one, text in zip(unread, fields, strict=True)
            if one.kind not in _READ_IN_PART
        )
        parts = (
            one_line(part).strip(_TRIM) for part in (line.lead, *self.remarks, *fields, line.tail)
        )
        notes = "; ".join(filter(_has_words, parts))
        if notes:
            self.warnings.append(say("statline.noted", name=self.name, text=quoted(notes)))
        if len(notes) > LONGEST_NOTES:
            self.warnings.append(say("statblock.notes_cut", name=self.name, most=LONGEST_NOTES))
        return clean_notes(notes[:LONGEST_NOTES])
