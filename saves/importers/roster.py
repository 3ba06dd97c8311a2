"""A roster spreadsheet: a header, then a row for each fighter."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from data.words.vocabulary import spellings
from domain.core.say import BadInput, Say, fold, say
from domain.ruleset.titles import require_same_rules
from domain.state.fighter import Fighter
from saves.importers import cells
from saves.importers.cells import Cell
from saves.importers.columns import LISTED, Columns
from saves.importers.found import MOST_FIGHTERS, Found, Unknown
from saves.importers.readers import other_rules, reader_of
from saves.importers.roster_row import Recruit, quoted
from saves.importers.spreadsheets import Row

_MISTAKEN_FOR_DATES = ("hit_dice", "damage", "range", "attacks")


def read_roster(tables: Iterable[Iterable[Row]], columns: Columns) -> Found:
    """Each table begins with its header."""
    roster = _Roster(columns)
    for table in tables:
        for row in table:
            roster.take(row)
        roster.finish()
    if not roster.fighters:
        raise BadInput("imports.no_rows")
    if len(roster.warbands) > 1:
        roster.warnings.append(say("imports.merged", warbands=tuple(roster.warbands)))
    return Found(tuple(roster.fighters), tuple(roster.warnings), tuple(roster.unknown))


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _place(row: Row) -> Say:
    if row.sheet:
        return say("imports.place.row", sheet=row.sheet, line=row.line)
    return say("imports.place.line", line=row.line)


def _is_total(first: str, *rest: str) -> bool:
    has_words = any(letter.isalpha() for cell in rest for letter in cell)
    return fold(first).rstrip(":") in spellings("imports", "totals") and not has_words


class _Roster:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.fighters: list[Fighter] = []
        self.warnings: list[Say] = []
        self.warbands: dict[str, None] = {}
        self.unknown: list[tuple[Unknown, ...]] = []
        self._header = self._held_row = Row(0, ())
        self._held: dict[int, str] = {}  # The last fighter's cells: the next row may add to them.
        self._more: list[tuple[int, str]] = []
        self._stand_ins: set[int] = set()
        self._keys: dict[int, str] = {}
        self._noted: set[str] = set()
        bestiary = getattr(reader_of(columns.rules), "Bestiary", None)
        self._bestiary = bestiary and bestiary(columns.rules)

    def take(self, row: Row) -> None:
        written = {n: cell for n, cell in enumerate(row.cells) if cell}
        if self.columns.is_header(row.cells) and self._heads_a_table(row):
            self.finish()
            self._take_header(row)
        elif row.uncomputed:
            with self._at(row, row.uncomputed[0]):
                raise BadInput("imports.uncomputed")
        elif any(cell.strip("-:= ") for cell in written.values()):
            first, *rest = [text for n, text in written.items() if n not in row.from_left] or [""]
            if not rest or _is_total(first, *rest):
                self.finish()
                self.warnings.append(say("imports.skipped", place=_place(row), word=quoted(first)))
            else:
                self._hold(row, written)

    def _heads_a_table(self, row: Row) -> bool:
        """A fighter may be called Name, but his other cells are not headings too."""
        written = sum(map(bool, row.cells))
        is_first = not self._keys or row.sheet != self._header.sheet
        is_again = row.cells == self._header.cells
        return is_first or is_again or 2 * len(self.columns.known_in(row.cells)) > written

    def _heading(self, index: int) -> str:
        headings = self._header.cells
        return quoted(headings[index] if index < len(headings) else "") or _letter(index)

    @contextmanager
    def _at(self, row: Row, index: int | None = None) -> Iterator[None]:
        try:
            yield
        except BadInput as problem:
            place = _place(row)
            if index is not None:
                place = say("imports.place.cell", row=place, column=self._heading(index))
            raise BadInput("files.at", place=place, why=problem.why) from None

    def _take_header(self, row: Row) -> None:
        self._header, self._keys = row, {}
        self._stand_ins = {n for n, one in enumerate(row.cells) if self.columns.stands_in(one)}
        taken = set()
        for index in sorted(range(len(row.cells)), key=self._stand_ins.__contains__):
            key = self.columns.headed(row.cells[index])
            if not key or (key in taken and index in self._stand_ins):
                continue
            self._keys[index] = key
            if key in taken and index not in row.from_left and not self._takes_many(index):
                with self._at(row, index):
                    raise BadInput("imports.twice", field=self.columns.fields[key].label)
            taken.add(key)
        if len(self._keys) < sum(map(bool, row.cells)):
            self._refuse_other_rules(row)

    def _refuse_other_rules(self, header: Row) -> None:
        own = self.columns.rules
        for rules in other_rules(own):
            if len(Columns(rules).known_in(header.cells)) > len(self._keys):
                require_same_rules("imports.other_rules", rules.pack.rules, own.pack.rules)

    def _is_more_of(self, row: Row, written: dict[int, str]) -> bool:
        """Under a merged name, a row that gives no figure anew goes on with the fighter above."""
        names = [n for n, key in self._keys.items() if key == "name"]
        return (
            bool(self._held)
            and row.from_above.issuperset(names)
            and all(
                n not in self._held or self._held[n] == text or self._takes_many(n)
                for n, text in written.items()
            )
        )

    def _takes_many(self, index: int) -> bool:
        key = self._keys.get(index, "notes")
        return key in LISTED or self.columns.fields[key].kind in ("many", "heading")

    def _hold(self, row: Row, written: dict[int, str]) -> None:
        # A cell merged across the columns of one field says it once.
        written = {
            n: text
            for n, text in written.items()
            if n not in row.from_left or self._keys.get(n) not in (None, self._keys.get(n - 1))
        }
        if not self._is_more_of(row, written):
            self.finish()
            self._held_row, self._held = row, written
            return
        for n, text in written.items():
            if n not in self._held:
                self._held[n] = text
            elif n not in row.from_above and self._takes_many(n):
                self._more.append((n, text))

    def finish(self) -> None:
        """Makes a fighter of the row that is held."""
        row, written = self._held_row, [*self._held.items(), *self._more]
        self._held, self._more = {}, []
        if not written:
            return
        with self._at(row):
            if len(self.fighters) == MOST_FIGHTERS:
                raise BadInput("imports.too_many", most=MOST_FIGHTERS)
            if not row.sheet and written[-1][0] >= len(self._header.cells):
                raise BadInput("imports.long_row", word=quoted(written[-1][1]))
        given = [(index, self._cell(row, index, text)) for index, text in written]
        with self._at(row):
            found = self._bestiary and self._bestiary.read([cell for _, cell in given])
        found = found or self._recruit(row, given)
        self.fighters += found.fighters
        self.warnings += found.warnings
        self.unknown.append(found.unknown_of(0))

    def _cell(self, row: Row, index: int, text: str) -> Cell:
        key = self._keys.get(index, "")
        with self._at(row, index):
            if key == "name" and text.count("\n") and text.count(",") + text.count(";") > 2:
                raise BadInput("imports.swallowed")
            if key in _MISTAKEN_FOR_DATES and cells.is_date(text):
                raise BadInput("imports.became_date", word=quoted(text))
        if key == "warband":
            self.warbands[quoted(cells.unguarded(text))] = None
        return Cell(key, self._heading(index), text, index in self._stand_ins)

    def _recruit(self, row: Row, given: list[tuple[int, Cell]]) -> Found:
        recruit = Recruit(self.columns)
        for index, (key, heading, text, _) in given:
            if key:
                with self._at(row, index):
                    recruit.take(self.columns.fields[key], heading, text)
            elif not cells.is_none(text):
                recruit.note(heading, text)
                if heading not in self._noted:
                    self._noted.add(heading)
                    self.warnings.append(say("imports.unknown_column", column=heading))
        with self._at(row):
            return recruit.found()
