"""Cuts a text into stat lines, and each into its fields, however it is wrapped or ordered."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.core.say import BadInput
from domain.doors.sheet import ABILITIES
from domain.ruleset.protocol import Rules
from saves.importers.doors.figures import DAMAGE
from saves.importers.doors.names import any_of, label, names_in
from saves.importers.found import MOST_FIGHTERS
from saves.importers.markup import BULLET, TITLE
from saves.importers.spelling import pattern_of

Mark = re.Match[str]  # A label. Its group is named for the field.

# A second one of these belongs to another line.
_ONCE = ("armor_class", "ascending", "hit_dice", "hit_points")
_VITAL = frozenset({*_ONCE, "calling", "level"})
_NUMBERS = (*_ONCE, "move", "morale", "level", "xp", *ABILITIES)
_END = r"(?![^\W\d_])"
# A web page's text runs a label on from the value before it. Its capital tells it: "2Armor".
_START = (
    r"(?:(?<!\w)|(?-i:(?=[A-ZА-ЯЁ])"
    r"(?:(?=.[a-zа-яё])|(?<=[\da-zа-яё])(?=.[A-ZА-ЯЁ]))))"
)
_COLON = r"\s{0,3}[:=]"
_LINK = r"\.?[\s:=]{0,6}(?:[-–—]\s{1,3})?"
_FIGURE = r"[-–—+<]?[\d½¼]"
_ASIDE = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]")
_CORE = re.compile(rf"{_START}(?:{'|'.join(map(label, _ONCE))}){_LINK}{_FIGURE}", re.I)
_UNUSED = re.compile(r"[^:]{1,40}:\s*\S")
_WORD = re.compile(r"[^\W\d_]{2}")
_BLANK_LINE = re.compile(r"\n[ \v]{0,3}\n")
_SENTENCE_END = re.compile(r"(?<=[.;!])\s")
_ONE_FIELD = re.compile(r"[^:,;\n]{1,30}(?:(?P<over>: ?)|:[^:\n]{0,80})?$", re.M)
_LOOK_BACK = 2000
_MOST_NAME_WORDS = 8


class Field(NamedTuple):
    kind: str
    label: str
    value: str  # All that stands before the next label.
    offset: int


class StatLine(NamedTuple):
    text: str  # Of the whole file, for the numbers of its lines. A table's row has none.
    lead: str  # What stands before the first line's name.
    head: str
    fields: tuple[Field, ...]
    tail: str


def calling_pattern(names: str) -> str:
    """`Fighter 3`, `fighter, level 3`, `3rd-level fighter`, `боец 3-го уровня`."""
    level = label("level")
    nth = rf"\d{{1,3}}(?:-?{any_of('ordinals')})?[\s-]{{0,2}}{level}\.?"
    number = rf"(?:{nth}(?!{_LINK}\d)|{level}{_LINK}\d{{1,3}})"
    return (
        rf"(?:(?:{names})(?:[\s,]{{1,3}}{number}| ?\d{{1,3}})|{number}\s{{1,3}}(?:{names}))(?!\w)"
    )


def _labels(rules: Rules) -> re.Pattern[str]:
    """A word is a label only where a fitting value follows it."""
    classes = pattern_of(names_in("classes", rules))
    code = rf"(?={_COLON}|\s{{1,3}}(?:{_FIGURE}|(?-i:[A-ZА-Я]{{1,2}}){_END}))"
    kinds = {
        "save": rf"{label('save')}(?:{_LINK}(?:{classes}){_END}|{code})",
        "other": label("other") + code,
        "calling": rf"(?:{label('class')}{_LINK})?{calling_pattern(classes)}",
        "damage": rf"{label('damage')}(?={_LINK}{DAMAGE})",
        **{kind: rf"{label(kind)}(?={_LINK}{_FIGURE})" for kind in _NUMBERS},
        # At the start of a line it may begin a name, as in "Attack Dog".
        "attacks": rf"(?:(?<=[^\n{TITLE}{BULLET}]){label('attacks')}{_END}(?![^\n,;:\d]{{2,40}}:)"
        rf"|{label('attacks')}{_END}(?={_COLON}|[^\n,;:]{{0,40}}[\d\0]))",
        "class": rf"{label('class')}(?={_COLON}|\s(?:{classes}))",
        "gear": rf"{label('gear')}(?={_COLON})",
    }
    choices = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"{_START}(?=[\w#%])(?:{choices})", re.I)


def _masked(text: str) -> str:
    """Blanks what is in brackets, unless that is a stat line itself: `Orc (AC 6, HD 1)`."""

    def mask(aside: re.Match[str]) -> str:
        return aside[0] if len(_CORE.findall(aside[0])) > 1 else "\0" * len(aside[0])

    return _ASIDE.sub(mask, text)


def _strength(gap: str) -> int:
    """How much the text between two labels looks like the start of a line. From 3 it is one."""
    before, newline, rest = gap.partition("\n")
    if not newline:
        return int(bool(_WORD.search(_SENTENCE_END.split(before)[-1]) and "." in before))
    last, paragraphs = rest.rpartition("\n")[2], _BLANK_LINE.split(gap, maxsplit=1)
    is_named = _WORD.search(last) and last.rstrip("\0 \x1e").endswith(":")
    if is_named or (paragraphs[1:] and _WORD.search(paragraphs[1])):
        return 3
    word = _WORD.search(rest)
    return 2 if word and word[0].istitle() else 1


def _runs(text: str, marks: Sequence[Mark]) -> Iterator[Sequence[Mark]]:
    """When a figure comes again, a new line has begun at the likeliest gap since it last came."""
    gaps = [0, *(_strength(text[a.end() : b.start()]) for a, b in pairwise(marks))]
    first = 0
    seen: dict[str | None, int] = {}
    for index, mark in enumerate(marks):
        cut, earlier = first, seen.get(mark.lastgroup, -1)
        if gaps[index] == 3:
            cut = index
        elif mark.lastgroup in _ONCE and earlier >= first:
            cut = max(range(index, earlier, -1), key=gaps.__getitem__)
        if cut > first:
            yield marks[first:cut]
        first, seen[mark.lastgroup] = cut, index
    yield marks[first:]


def _is_stat_line(run: Sequence[Mark]) -> bool:
    kinds = {mark.lastgroup for mark in run}
    return len(kinds & {*_VITAL, "move"}) > 1 and not kinds.isdisjoint(_ONCE)


def _head(text: str, floor: int, end: int) -> tuple[int, int]:
    """Where the name stands: before the first label on its line, or on a short line above."""
    start = max(floor, end - _LOOK_BACK)
    lines = text[start:end].split("\n")
    if floor and len(lines) == 1:
        *earlier, last = _SENTENCE_END.split(lines[0])
        return end - len(last) if earlier else end, end
    alone = None if _WORD.search(lines[-1]) else _ONE_FIELD.match(text, end)
    stop, named = end, []
    for index in reversed(range(bool(floor), len(lines))):
        line = lines[index]
        is_short = len(line.split()) <= _MOST_NAME_WORDS and not line.rstrip().endswith(".")
        if any(map(str.isalpha, line)) and (stop == end or is_short):
            if not alone or not _is_unused_field(lines, index, bool(alone["over"])):
                return stop - len(line), stop
            named.append((stop - len(line), stop))
        stop -= len(line) + 1
    return named[-1] if named else (end, end)


def _is_unused_field(lines: Sequence[str], index: int, is_stacked: bool) -> bool:
    """`Habitat: marsh`, or the same on two lines in a block that stacks its values so."""
    before, line = lines[index - 1] if index else "", lines[index]
    after = "".join(lines[index + 1 : index + 2])
    is_label = line.rstrip().endswith(":") and after.strip() and not _UNUSED.match(after)
    is_value = before.rstrip().endswith(":")
    is_field = _UNUSED.match(line) or (is_stacked and (is_label or is_value))
    return bool(is_field) and TITLE not in line


def stat_lines(text: str, rules: Rules) -> Iterator[StatLine]:
    masked = _masked(text)
    marks = list(_labels(rules).finditer(masked)) if _CORE.search(masked) else []
    runs = list(filter(_is_stat_line, _runs(masked, marks)))
    if not runs:
        raise BadInput("statline.none")
    if len(runs) > MOST_FIGHTERS:
        raise BadInput("imports.too_many", most=MOST_FIGHTERS)
    floors = [0, *(run[-1].end() for run in runs)]
    heads = [_head(masked, floor, run[0].start()) for floor, run in zip(floors, runs, strict=False)]
    stops = [*(start for start, _ in heads[1:]), len(text)]
    lead = text[: heads[0][0]]
    for run, (start, end), stop in zip(runs, heads, stops, strict=True):
        blank = _BLANK_LINE.search(text, run[-1].end(), stop)
        ends = [*(mark.start() for mark in run[1:]), blank.start() if blank else stop]
        fields = tuple(
            Field(str(mark.lastgroup), mark[0], text[mark.end() : until], mark.start())
            for mark, until in zip(run, ends, strict=True)
        )
        tail = f"{text[end : run[0].start()]} {text[ends[-1] : stop]}"
        yield StatLine(text, lead, text[start:end], fields, tail)
        lead = ""
