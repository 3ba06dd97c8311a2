"""Lines of text with roles, measured in terminal cells. Nothing here is ever read as markup."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from rich.cells import cell_len, split_graphemes

from domain.core.say import printable
from tui.widgets import glyphs


class Span(NamedTuple):
    text: str
    role: str = "plain"  # One or more of `theme.ROLES`, with spaces between them.


Line: TypeAlias = list[Span]
Cell: TypeAlias = str | Span | Line
Align: TypeAlias = Literal["left", "right", "centre"]


def line(*parts: Cell) -> Line:
    """One line from any mix of strings, spans and lines."""
    joined: Line = []
    for part in parts:
        if isinstance(part, list):
            joined += part
        else:
            joined.append(Span(part) if isinstance(part, str) else part)
    return joined


def styled(content: Cell, role: str) -> Line:
    """The content with one more role."""
    return [Span(span.text, f"{span.role} {role}") for span in line(content)]


def backed(content: Cell, role: str) -> Line:
    """The content on the background of a role. Its own roles, and backgrounds, come on top."""
    return [Span(span.text, f"{role} {span.role}") for span in line(content)]


def text_of(content: Cell) -> str:
    return "".join(span.text for span in line(content))


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return cell_len(printable(text))


def width_of(content: Cell) -> int:
    return sum([cells(span.text) for span in line(content)])


@lru_cache(maxsize=1024)
def _split(text: str, at: int) -> tuple[str, str]:
    """The most that fits in `at` cells, and the rest. No character is cut in two."""
    text = printable(text)
    for start, _, size in split_graphemes(text)[0]:
        at -= size
        if at < 0:
            return text[:start], text[start:]
    return text, ""


def crop(content: Cell, start: int, end: int) -> Line:
    """The cells from `start` up to `end`. Half of a wide character becomes a space."""
    kept: Line = []
    x = 0
    for span in line(content):
        left, x = x, x + cells(span.text)
        if left >= end:
            break
        if x <= start:
            continue
        text = span.text
        if x > end:
            text = _split(text, end - left)[0]
            text += " " * (end - left - cells(text))
        if left < start:
            head, text = _split(text, start - left)
            if cells(head) < start - left:
                text = " " + _split(text, 2)[1]
        kept.append(Span(text, span.role))
    return kept


def clip(content: Cell, width: int) -> Line:
    """At most `width` cells, ending in an ellipsis if some were left out."""
    if width_of(content) <= width:
        return line(content)
    room = width - len(glyphs.ELLIPSIS)
    if room <= 0:
        return crop(content, 0, width)
    kept = crop(content, 0, room)
    return [*kept, Span(glyphs.ELLIPSIS, kept[-1].role)]


def fit(content: Cell, width: int, align: Align = "left") -> Line:
    """Exactly `width` cells: padded, or clipped."""
    spare = width - width_of(content)
    if spare <= 0:
        return clip(content, width) if spare else line(content)
    if align == "left":
        return line(content, " " * spare)
    before = spare if align == "right" else spare // 2
    return line(" " * before, content, " " * (spare - before))


def spread(left: Cell, right: Cell, width: int) -> Line:
    """One part at each end of the line. The left one gives way."""
    end = clip(right, width)
    room = width - width_of(end)
    return line(fit(left, room - 1), " ", end) if room else end


def _words(content: Cell) -> Iterator[Line]:
    """Words, runs of spaces and line breaks. A word may have several roles."""
    word: Line = []
    for span in line(content):
        for piece in re.findall(r"\n| +|[^ \n]+", span.text):
            if piece[0] not in " \n":
                word.append(Span(piece, span.role))
                continue
            if word:
                yield word
            word = []
            yield [Span(piece, span.role)]
    if word:
        yield word


def _break(word: Line, width: int) -> list[Line]:
    """A word that is longer than a line, as several lines."""
    rows: list[Line] = [[]]
    for text, role in word:
        while text:
            head, rest = _split(text, width - width_of(rows[-1]))
            if not head and not rows[-1]:
                head, rest = " ", text[1:]  # A wide character in a one-cell column.
            rows[-1].append(Span(head, role))
            text = rest
            if text:
                rows.append([])
    return rows


def wrap(content: Cell, width: int, indent: int = 0) -> list[Line]:
    """Lines of at most `width` cells, broken at spaces and newlines. Later lines are indented."""
    width = max(width, 1)
    if width_of(content) <= width and "\n" not in text_of(content):
        return [line(content)]
    indent = min(indent, width - 1)
    margin = [Span(" " * indent)] if indent else []
    rows: list[Line] = [[]]
    gap: Line = []
    used = 0
    for word in _words(content):
        if word[0].text == "\n":
            rows.append([])
            gap, used = [], 0
        elif word[0].text[0] == " ":
            gap += word
        elif used + (size := width_of(gap + word)) <= width:
            rows[-1] += gap + word
            gap, used = [], used + size
        else:
            if not rows[-1]:
                rows.pop()
            rows += [margin + part for part in _break(word, width - indent)]
            gap, used = [], width_of(rows[-1])
    return rows
