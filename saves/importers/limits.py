"""What is too much to read. Each limit is checked by counting, before anything is worked out."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from itertools import islice

from domain.core.say import BadInput
from saves.importers.found import MOST_FIGHTERS
from saves.importers.spreadsheets import MOST_BYTES, MOST_MEGABYTES, Row

MOST_CHARACTERS = 1_000_000  # Of stat blocks. Rosters and JSON go by the file's size.
MOST_ROWS, MOST_CELLS = 3000, 100_000  # Only rows with something in them count.
_SURELY_TOO_MANY = MOST_FIGHTERS + 100  # Some rows may be totals or headers.
_MOST_TAGS = 5 * MOST_CELLS  # A cell with a formula or a text of its own has up to six.
_MOST_SPANNED = 1_500_000  # With the gaps, which are walked too. A sheet has 1,048,576 rows.
_MOST_DOCUMENTS = 20 * MOST_FIGHTERS  # A compendium also has folders, and old versions.
_MOST_PARTS = 500
_CELL = re.compile(rb"<(?:\w{1,20}:)?c[ >/]")
_ROW = re.compile(rb"<(?:\w{1,20}:)?row[ >/]")
_VALUE = re.compile(rb"<(?:\w{1,20}:)?(?:v|is|f)[ >]")
_PLACE = re.compile(rb"""\sr=["']([A-Z]{0,3})(\d{1,12})["']""")


def is_limit(problem: BadInput) -> bool:
    """No other rule set could read it either."""
    why = problem.why.args["why"] if problem.why.id == "files.at" else problem.why
    return why.id.startswith(("imports.too_", "matching.long_"))


def counted(rows: Iterable[Row]) -> list[Row]:
    """A roster's rows, unless they are plainly too many. Its reader keeps the exact count."""
    first = list(islice(rows, MOST_ROWS + 1))
    if sum(len(row.cells) for row in first) > _MOST_SPANNED:
        raise BadInput("matching.long_roster", rows=MOST_ROWS, cells=_MOST_SPANNED)
    if sum(sum(map(bool, row.cells)) > 1 for row in first) > _SURELY_TOO_MANY:
        raise BadInput("imports.too_many", most=MOST_FIGHTERS)
    if len(first) > MOST_ROWS:
        raise BadInput("matching.long_roster", rows=MOST_ROWS, cells=_MOST_SPANNED)
    return first


def require_short(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise BadInput("matching.long_text", most=MOST_CHARACTERS)


def require_few_documents(count: int) -> None:
    if count > _MOST_DOCUMENTS:
        raise BadInput("imports.too_many", most=MOST_FIGHTERS)


def require_small_workbook(raw: bytes) -> None:
    """Damage is left for the workbook's reader to tell."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            listed = packed.infolist()
            if sum(part.file_size for part in listed) > MOST_BYTES:
                raise BadInput("imports.too_big_unpacked", megabytes=MOST_MEGABYTES)
            if len(listed) > _MOST_PARTS:
                raise BadInput("matching.long_workbook", rows=MOST_ROWS, cells=MOST_CELLS)
            # A part may understate its size, and only a bounded read stops there.
            parts = [packed.open(part).read(part.file_size) for part in listed]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        return
    parts = [part for part in parts if b"<" in part[:8]]
    if (
        sum(part.count(b"<") for part in parts) > _MOST_TAGS
        or sum(len(_CELL.findall(part)) for part in parts) > MOST_CELLS
        or sum(_filled_rows(part) for part in parts) > MOST_ROWS
        or sum(_spanned(part) for part in parts if _ROW.search(part)) > _MOST_SPANNED
    ):
        raise BadInput("matching.long_workbook", rows=MOST_ROWS, cells=MOST_CELLS)


def _filled_rows(sheet: bytes) -> int:
    return sum(bool(_VALUE.search(row)) for row in _ROW.split(sheet)[1:])


def _spanned(sheet: bytes) -> int:
    last = {int(row): letters for letters, row in _PLACE.findall(sheet)}
    widths = (sum((one - 64) * 26**n for n, one in enumerate(at[::-1])) for at in last.values())
    return max(last, default=0) + sum(widths)
