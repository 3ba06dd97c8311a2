"""Plain text, Markdown, Discord, BBCode and HTML behind one interface.

Every method takes plain text and escapes it, so the result of one is never passed to another.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from domain.core.say import printable
from saves.exporters.messages import SEPARATOR, pieces, split

# Forums link a bare address, and ping an @name, whatever is escaped. An unseen space stops both.
_LINKS = re.compile(r"(?<=:)(?=//)|(?<=\w\.)(?=[A-Za-z]{2})|(?<=www\.)|(?<=@)(?=\S)", re.IGNORECASE)
_UNSEEN = "\u200b"


def _unlinked(text: str) -> str:
    return _LINKS.sub(_UNSEEN, text)


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _code_lines(lines: Iterable[str]) -> str:
    return "\n".join(printable(part).rstrip() for line in lines for part in line.split("\n"))


def _width(text: str) -> int:
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in shown)


def _aligned(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    grid = [[_one_line(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
    grid.insert(1, ["-" * width for width in widths])
    padded = (zip(row, widths, strict=True) for row in grid)
    return [
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in row).rstrip()
        for row in padded
    ]


class Markup:
    """Plain text. The others change what they must."""

    suffix = ".txt"

    def escape(self, text: str) -> str:
        """The text on one line, with nothing in it that the format would obey."""
        return _one_line(text)

    def heading(self, text: str, level: int = 1) -> str:
        title = self.escape(text)
        return title if level > 2 else f"{title}\n{'-='[level == 1] * min(_width(title), 78)}"

    def bold(self, text: str) -> str:
        return self.escape(text)

    def bullets(self, items: Iterable[str]) -> str:
        return "\n".join(f"- {self.escape(item)}" for item in items)

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        return self.code(_aligned(headings, rows))

    def code(self, lines: Iterable[str]) -> str:
        """Lines that keep their columns."""
        return _code_lines(lines)

    def spoiler(self, title: str, items: Iterable[str]) -> str:
        """A list that is folded away, where the format can do that."""
        listed = self.bullets(items)
        return listed and f"{self.heading(title, 2)}\n{listed}"

    def document(self, blocks: Iterable[str]) -> str:
        """Joins what the other methods have made, and leaves out the empty."""
        return "\n\n".join(filter(None, blocks)) + "\n"

    def messages(self, document: str) -> tuple[str, ...]:
        """The parts to be posted one by one, if the format has such."""
        return ()


class Markdown(Markup):
    suffix = ".md"
    _SPECIAL = re.compile(r"[\\`*_\[\]|#~$]|^[-+=]")
    _NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
    _ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

    def escape(self, text: str) -> str:
        escaped = self._SPECIAL.sub(r"\\\g<0>", _unlinked(_one_line(text)))
        return self._NUMBERED.sub(r"\1\\\2", escaped).translate(self._ENTITIES)

    def heading(self, text: str, level: int = 1) -> str:
        return f"{'#' * level} {self.escape(text)}"

    def bold(self, text: str) -> str:
        return f"**{self.escape(text)}**" if text.strip() else ""

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        grid = [[self.escape(cell) for cell in row] for row in (headings, *rows)]
        grid.insert(1, ["---"] * len(headings))
        return "\n".join(f"| {' | '.join(row)} |" for row in grid)

    def code(self, lines: Iterable[str]) -> str:
        """Some chats end a block at any three backticks, so a longer fence would not do."""
        inside = re.sub("(?<=``)(?=`)", _UNSEEN, _code_lines(lines))
        return f"```\n{inside}\n```"

    def spoiler(self, title: str, items: Iterable[str]) -> str:
        listed, summary = self.bullets(items), html.escape(_one_line(title))
        return listed and f"<details>\n<summary>{summary}</summary>\n\n{listed}\n\n</details>"


class Discord(Markdown):
    """It knows no tables and no entities, and takes only so much at a time."""

    _ENTITIES = str.maketrans({"<": "\\<", ">": "\\>"})
    _MENTION = re.compile(r"(?<=@)(?=[\w!&])")

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        return self.code(_aligned(headings, rows))

    def code(self, lines: Iterable[str]) -> str:
        return self._MENTION.sub(_UNSEEN, super().code(lines))

    def spoiler(self, title: str, items: Iterable[str]) -> str:
        """Many lines share one, so that a click opens them all, but none outgrows a message."""
        hidden = [f"||{piece}||" for piece in pieces(map(self.escape, items))]
        return "\n\n".join([self.bold(title), *hidden]) if hidden else ""

    def document(self, blocks: Iterable[str]) -> str:
        return SEPARATOR.join(split(blocks)) + "\n"

    def messages(self, document: str) -> tuple[str, ...]:
        return tuple(document.removesuffix("\n").split(SEPARATOR))


class BBCode(Markup):
    """Forums agree on no escape, so a bracket that could open a tag becomes a lookalike."""

    _TAG = re.compile(r"\[(?![\d ,+]+\])")  # Dice such as `[6, 3]` are left alone.
    _HTML = re.compile(r"<(?=[A-Za-z/!?])")

    def _inert(self, text: str) -> str:
        return self._HTML.sub("\u2039", self._TAG.sub("\u2045", text))

    def escape(self, text: str) -> str:
        return self._inert(_unlinked(_one_line(text)))

    def heading(self, text: str, level: int = 1) -> str:
        """`[size]` has a different unit on each forum."""
        return f"[u]{self.bold(text)}[/u]" if level <= 2 else self.bold(text)

    def bold(self, text: str) -> str:
        return f"[b]{self.escape(text)}[/b]"

    def bullets(self, items: Iterable[str]) -> str:
        listed = "".join(f"[*]{self.escape(item)}\n" for item in items)
        return listed and f"[list]\n{listed}[/list]"

    def code(self, lines: Iterable[str]) -> str:
        return f"[code]\n{self._inert(_code_lines(lines))}\n[/code]"

    def spoiler(self, title: str, items: Iterable[str]) -> str:
        """Forums agree on the bare tag, and not on how to give it a title."""
        listed = self.bullets(items)
        return listed and f"{self.bold(title)}\n[spoiler]\n{listed}\n[/spoiler]"


class Html(Markup):
    """A fragment, for a blog or a forum that takes HTML."""

    suffix = ".html"
    _BLOCK = re.compile("<(?!b>)")

    def escape(self, text: str) -> str:
        return html.escape(_one_line(text), quote=False)

    def _in(self, tag: str, text: str) -> str:
        return f"<{tag}>{self.escape(text)}</{tag}>"

    def heading(self, text: str, level: int = 1) -> str:
        return self._in(f"h{level}", text)

    def bold(self, text: str) -> str:
        return self._in("b", text)

    def bullets(self, items: Iterable[str]) -> str:
        listed = "".join(f"{self._in('li', item)}\n" for item in items)
        return listed and f"<ul>\n{listed}</ul>"

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
        cells = [[self._in("th", one) for one in headings]]
        cells += [[self._in("td", one) for one in row] for row in rows]
        return "\n".join(["<table>", *(f"<tr>{''.join(row)}</tr>" for row in cells), "</table>"])

    def code(self, lines: Iterable[str]) -> str:
        return f"<pre>\n{html.escape(_code_lines(lines), quote=False)}\n</pre>"

    def spoiler(self, title: str, items: Iterable[str]) -> str:
        listed = self.bullets(items)
        return listed and f"<details>\n{self._in('summary', title)}\n{listed}\n</details>"

    def document(self, blocks: Iterable[str]) -> str:
        """What is not a block already is a paragraph."""
        return super().document(
            one if self._BLOCK.match(one) else f"<p>{one}</p>" for one in filter(None, blocks)
        )


MARKUPS: dict[str, Markup] = {
    "text": Markup(),
    "md": Markdown(),
    "bbcode": BBCode(),
    "discord": Discord(),
    "html": Html(),
}
