"""A roster spreadsheet: a header, then a row for each fighter."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from data.words.vocabulary import spellings
from domain.core.say import BadInput, Say, fold, say
from domain.ruleset.titles import require_same_rules
from domain.state.fighter import Fighter
from saves.importers import cells
from saves.importers.columns import Columns
from saves.importers.found import MOST_FIGHTERS, Found
from saves.importers.readers import other_rules
from saves.importers.roster_row import Recruit, quoted
from saves.importers.spreadsheets import Row


def read_roster(tables: Iterable[Iterable[Row]], columns: Columns) -> Found:
    """Each table begins with its header."""
    roster = _Roster(columns)
    for table in tables:
        for row in table:
            roster.take(row)
    if not roster.fighters:
        raise BadInput("imports.no_rows")
    if len(roster.warbands) > 1:
        roster.warnings.append(say("imports.merged", warbands=tuple(roster.warbands)))
    return Found(tuple(roster.fighters), tuple(roster.warnings))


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
        self._header = Row(0, ())
        self._keys: dict[int, str] = {}
        self._noted: set[str] = set()

    def take(self, row: Row) -> None:
        written = {n: cell for n, cell in enumerate(row.cells) if cell}
        if self.columns.is_header(row.cells) and self._heads_a_table(row):
            self._take_header(row)
        elif row.uncomputed:
            with self._at(row, row.uncomputed[0]):
                raise BadInput("imports.uncomputed")
        elif any(cell.strip("-:= ") for cell in written.values()):
            first = next(iter(written.values()))
            if len(written) == 1 or _is_total(*written.values()):
                self.warnings.append(say("imports.skipped", place=_place(row), word=quoted(first)))
            else:
                self._take_fighter(row, written)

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
        taken = set()
        for index, heading in enumerate(row.cells):
            if key := self.columns.headed(heading):
                if key in taken and key != "notes" and self.columns.fields[key].kind != "many":
                    with self._at(row, index):
                        raise BadInput("imports.twice", field=self.columns.fields[key].label)
                taken.add(key)
                self._keys[index] = key
        if len(self._keys) < sum(map(bool, row.cells)):
            self._refuse_other_rules(row)

    def _refuse_other_rules(self, header: Row) -> None:
        own = self.columns.rules
        for rules in other_rules(own):
            if len(Columns(rules).known_in(header.cells)) > len(self._keys):
                require_same_rules("imports.other_rules", rules.pack.rules, own.pack.rules)

    def _take_fighter(self, row: Row, written: dict[int, str]) -> None:
        with self._at(row):
            if len(self.fighters) == MOST_FIGHTERS:
                raise BadInput("imports.too_many", most=MOST_FIGHTERS)
            if not row.sheet and max(written) >= len(self._header.cells):
                raise BadInput("imports.long_row", word=quoted(written[max(written)]))
        recruit = Recruit(self.columns)
        for index, text in written.items():
            with self._at(row, index):
                self._take_cell(recruit, index, text)
        with self._at(row):
            if not recruit.name:
                raise BadInput("imports.nameless")
            self.fighters.append(recruit.fighter())
        name = recruit.name
        if recruit.warband:
            self.warbands[quoted(recruit.warband)] = None
        if assumed := recruit.assumed:
            self.warnings.append(say("imports.missing", name=name, assumed=assumed))
        self.warnings += recruit.unusable
        self.warnings += [
            say("imports.unknown_item", name=name, column=heading, word=quoted(word))
            for heading, word in recruit.unknown
        ]

    def _take_cell(self, recruit: Recruit, index: int, text: str) -> None:
        heading, key = self._heading(index), self._keys.get(index)
        if key == "name" and text.count("\n") and text.count(",") + text.count(";") > 2:
            raise BadInput("imports.swallowed")
        if key:
            recruit.take(self.columns.fields[key], heading, text)
        elif not cells.is_none(text):
            recruit.notes.append(f"{heading}: {text}")
            if heading not in self._noted:
                self._noted.add(heading)
                self.warnings.append(say("imports.unknown_column", column=heading))
