"""Telling what a file is from its content, and handing it to the reader of that kind."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from data.reading.causes import cause_in
from data.reading.text_files import decoded, opened
from domain.core.say import BadInput, say
from domain.ruleset.protocol import Rules
from domain.ruleset.titles import require_same_rules
from saves.archives import archive
from saves.archives.archive import Archive, is_archive, read_archive
from saves.importers import limits, rich_text, spreadsheets
from saves.importers.columns import Columns
from saves.importers.found import Found
from saves.importers.readers import other_rules, reader_of
from saves.importers.roster import read_roster
from saves.importers.spreadsheets import MOST_BYTES, MOST_MEGABYTES

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|\}|\Z)')  # BBCode and Markdown begin with `[` too.
_WRAPPING = re.compile(r"\x1b\[[0-9;]{0,30}m|^```\w{0,20}$", re.MULTILINE)  # Colours and fences.
_OLD_OFFICE, _ZIP, _SAVE = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"SQLite format 3\0"
_FEWEST_HEADINGS = 4


def read_file(path: Path, rules: Rules) -> Found | Archive:
    with opened(path) as stream:
        raw = read_stream(stream)
    return read(raw, str(path), rules)


def read_stream(stream: BinaryIO) -> bytes:
    """No more than it takes to refuse it. A long campaign's own export has a higher limit."""
    raw = stream.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES and is_archive(raw):
        return raw + stream.read(archive.MOST_BYTES + 1 - len(raw))
    return raw


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(_ZIP)


def read(raw: bytes, file: str, rules: Rules, encoding: str = "") -> Found | Archive:
    """Fighters under those rules, or one of Warband's own exports under whatever rules it has."""
    with _in(file):
        if raw.startswith(_SAVE):
            raise BadInput("imports.is_save")
        if len(raw) > MOST_BYTES:
            if is_archive(raw):
                return read_archive(raw)
            raise BadInput("imports.too_big", megabytes=MOST_MEGABYTES)
        if raw.startswith(_OLD_OFFICE):
            raise BadInput("imports.old_workbook")
        if is_workbook(raw):
            limits.require_small_workbook(raw)
            return _by_rule_set(partial(_workbook, raw), rules)
    text = decoded(raw, file, encoding)
    with _in(file):
        return read_pasted(text, rules)


def read_pasted(text: str, rules: Rules) -> Found | Archive:
    if rich_text.is_rich_text(text):
        text = rich_text.text_of(text)
    text = _WRAPPING.sub("", text)
    if not text.strip():
        raise BadInput("imports.empty")
    if _JSON.match(text):
        data = _json(text)
        if is_archive(data):
            return read_archive(data)
        listed = data.get("actors") if isinstance(data, dict) else data
        limits.require_few_documents(len(listed) if isinstance(listed, list) else 0)
        return _by_rule_set(lambda one: reader_of(one).read_json(data, one), rules)
    return _by_rule_set(partial(_text, text), rules)


def unspent(found: Found, rules: Rules) -> Found:
    """The same fighters with all their points still to spend."""
    fighters = (reader_of(rules).with_points_spent(one, False) for one in found.fighters)
    return replace(found, fighters=tuple(fighters))


def require_rules(theirs: str, ours: str) -> None:
    require_same_rules("imports.other_rules", theirs, ours)


@contextmanager
def _in(file: str) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        raise BadInput("files.at", place=file, why=problem.why) from None


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and (lines := _json_lines(text)):
            return lines
        rest = text[error.pos :].strip()
        if "\n" not in rest and not rest.endswith(("}", "]")) and error.msg != "Extra data":
            raise BadInput("imports.json_cut_off", line=text.rstrip().count("\n") + 1) from None
        raise BadInput(
            "imports.bad_json", line=error.lineno, column=error.colno, cause=cause_in(error.msg)
        ) from None
    except (RecursionError, ValueError):
        raise BadInput("files.toml_absurd") from None


def _json_lines(text: str) -> list[object]:
    from saves.importers.town import compendium

    limits.require_few_documents(text.count("\n{"))
    return compendium.documents(text)


def _by_rule_set(reading: Callable[[Rules], Found], rules: Rules) -> Found:
    """What these rules cannot read may be a file of other rules, and is then told so."""
    try:
        found = reading(rules)
        if not found.fighters:
            raise BadInput("imports.nothing")
    except BadInput as problem:
        for other in () if limits.is_limit(problem) else other_rules(rules):
            theirs = Found(())
            with suppress(BadInput):
                theirs = reading(other)
            if theirs.fighters:
                require_rules(other.pack.rules, rules.pack.rules)
        raise
    return found


def _text(text: str, rules: Rules) -> Found:
    columns, nameless = Columns(rules), 0
    for index, separator, row in spreadsheets.beginnings(text):
        if columns.is_header(row):
            rows = spreadsheets.text_rows(text, index, separator)
            return read_roster([limits.counted(rows)], columns)
        if not nameless and len(columns.known_in(row)) >= _FEWEST_HEADINGS:
            nameless = index + 1
    try:
        limits.require_short(text)
        return reader_of(rules).read_text(text, rules)
    except BadInput as problem:
        if nameless and not limits.is_limit(problem):
            raise BadInput("imports.no_name_column", line=nameless) from None
        raise


def _workbook(raw: bytes, rules: Rules) -> Found:
    columns = Columns(rules)
    sheets = spreadsheets.workbook_tables(raw, columns.is_header)
    if not any(sheets.values()):
        raise BadInput("imports.no_header")
    found = read_roster(map(limits.counted, sheets.values()), columns)
    left = (say("imports.sheet_skipped", sheet=name) for name, rows in sheets.items() if not rows)
    return replace(found, warnings=(*found.warnings, *left))
