"""Cutting a document into messages that Discord takes."""

from collections.abc import Iterable, Iterator

LONGEST = 2000
# No player's text can pass for it: a leading dash is escaped, and a table has no empty lines.
SEPARATOR = "\n\n-------- 8< --------\n\n"
_FENCE = "```"
_PIECE = LONGEST - 500  # Of a block that must be cut. The rest is room for its headings.


def length(text: str) -> int:
    """In UTF-16, the strictest way of counting: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def split(blocks: Iterable[str]) -> list[str]:
    """Between sections if they fit, else between blocks, lines or words."""
    parts: list[str] = []
    for section in _sections(filter(None, blocks)):
        whole = "\n\n".join(section)
        parts += [whole] if length(whole) <= LONGEST else _cut_section(section)
    return list(_packed(parts, "\n\n", LONGEST))


def pieces(lines: Iterable[str]) -> Iterator[str]:
    """The lines in blocks, each short enough that `split` never cuts it."""
    return _packed((part for line in lines for part in _cut_line(line)), "\n", _PIECE)


def _is_title(block: str) -> bool:
    return block.startswith(("#", "**"))


def _sections(blocks: Iterable[str]) -> Iterator[list[str]]:
    section: list[str] = []
    for block in blocks:
        if block.startswith("#") and section and not _is_title(section[-1]):
            yield section
            section = []
        section.append(block)
    if section:
        yield section


def _cut_section(section: list[str]) -> Iterator[str]:
    """A title stays with the beginning of what it names."""
    held: list[str] = []
    for block in section:
        fits = length("\n\n".join([*held, block])) <= LONGEST
        for piece in [block] if fits else _cut_block(block):
            held.append(piece)
            if not _is_title(piece):
                yield from _packed(held, "\n\n", LONGEST)
                held = []
    yield from held


def _cut_block(block: str) -> Iterator[str]:
    is_code, lines = block.startswith(_FENCE), block.split("\n")
    if not is_code and "\n\n" in block:  # Such as spoilers, which are cut to size already.
        yield from block.split("\n\n")
        return
    for piece in pieces(lines[1:-1] if is_code else lines):
        yield f"{_FENCE}\n{piece}\n{_FENCE}" if is_code else piece


def _cut_line(line: str) -> Iterator[str]:
    while length(line) > _PIECE:
        most = _PIECE if length(line[:_PIECE]) <= _PIECE else _PIECE // 2
        at = line.rfind(" ", most // 2, most)
        if at < 0:  # In the middle of a word, but not of an escape.
            at = most - (most - len(line[:most].rstrip("\\"))) % 2
        yield line[:at]
        line = "\u200b" + line[at:].lstrip(" ")  # Or its first sign might begin a list.
    yield line


def _packed(parts: Iterable[str], joint: str, most: int) -> Iterator[str]:
    full: str | None = None
    for part in parts:
        if full is not None and length(full + joint + part) > most:
            yield full
            full = None
        full = part if full is None else full + joint + part
    if full is not None:
        yield full
