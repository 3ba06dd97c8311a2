"""Takes Markdown, HTML, BBCode and a PDF's oddities off a text, and keeps its line numbers.

What the markup said about structure stays, as marks that count as white space.
"""

import html
import re
import unicodedata

TITLE, BOLD, BOLD_END = "\x1c", "\x1d", "\x1e"
BULLET = "•"
_ADDED_BREAK = "\v\n"  # Not a line of the file.

_LINE_END = re.compile("\r\n?|[\u2028\u2029]")
_ENTITY = re.compile(r"&#?\w{1,8};")
_TABLE = re.compile(r"^(\|.{1,200})\n\|[-:| ]{3,200}\n(\|.{1,200})$(?!\n\|)", re.M)
_CHARACTERS = {
    **dict.fromkeys([*range(9), *range(11, 32), 0xA0, *range(0x2000, 0x200B), 0x202F, 9], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200C, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([*range(0x80, 0xA0), *range(0xE000, 0xF900), *map(ord, "●▪■◦‣►▶◆◊·")], BULLET),
    **dict.fromkeys(map(ord, "−‐‑‒"), "-"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_INLINE = (
    "i|u|s|em|span|font|a|url|img|color|size|center|left|right|quote|spoiler|code|pre|sup|sub|"
    "small|td|th|table|tbody|ul|ol|list|html|body|blockquote|indent|section|article"
)


def _tag(names: str, slash: str = "/?") -> str:
    in_html = rf"<{slash}(?:{names})(?:[ /][^<>\n]{{0,400}})?>"
    return rf"{in_html}|\[{slash}(?:{names})(?:=[^\[\]\n]{{0,400}})?\]"


_STEPS = tuple(
    (re.compile(pattern, re.I | re.M), replacement)
    for pattern, replacement in (
        (_tag("h[1-6]", ""), f"{_ADDED_BREAK}# "),
        (_tag("li", "") + r"|\[\*\]", f"{_ADDED_BREAK}{BULLET} "),
        (_tag("br|p|div|tr|hr|h[1-6]"), _ADDED_BREAK),
        (r"\v\n(?=\n)", ""),
        (_tag("b|strong") + "|__", "**"),
        (_tag(f"{_INLINE}|li"), ""),
        (r"!?\[([^\[\]\n]{0,100})\]\((?:http|/|#)[^()\n]{0,400}\)", r"\1"),
        (r"\\(?=[-*_\[\]().+#]|$)", ""),
        (r"\|", " "),
        (r" {2,}", " "),
        (r"^[ >]+", ""),
        (r"^(?:[-=*_:`~] ?){3,200}$", ""),
        (r"^#{1,6} ?", TITLE),
        (r"^(?:[-–—*+] |\d\d?[.)] )|(?<!\S)@ ", f"{BULLET} "),
        (r"^\*{2,3}([^*\n]{1,200})\*{2,3}", rf"{BOLD}\1{BOLD_END}"),
        (r"[*`]+|(?<!\w)_|_(?!\w)", ""),
        (r"–(?=\d)|(?<=\d)–", "-"),
        (r" {2,}", " "),
    )
)


def _with_tables_as_pairs(text: str) -> str:
    """A Markdown table of one row, names over dice, reads "name die, name die"."""

    def paired(table: re.Match[str]) -> str:
        names, cells = (row.strip(" |").split("|") for row in table.groups())
        if len(names) != len(cells) or len(names) < 3:
            return table[0]
        return ", ".join(map(" ".join, zip(names, cells, strict=True))) + "\n\n"

    return _TABLE.sub(paired, text)


def plain(text: str) -> str:
    text = _LINE_END.sub("\n", text)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\n", " "), text)
    for letter in "йЙёЁ":
        text = text.replace(unicodedata.normalize("NFD", letter), letter)
    text = _with_tables_as_pairs(text.translate(_CHARACTERS))
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def line_at(text: str, offset: int) -> int:
    """The line of the file on which that place of its `plain` text lies."""
    return text.count("\n", 0, offset) - text.count("\v", 0, offset) + 1


def one_line(text: str) -> str:
    return " ".join(text.split())
