"""Reading a text file that a player wrote, in whatever editor he had."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from data.reading.causes import system_cause
from data.reading.code_pages import CODE_PAGES, Reading, readings
from domain.core.say import BadInput

MOST_BYTES = 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Ahead of UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """The file's text with `\\n` line ends. A `BadInput` names the file and what is wrong."""
    with opened(path) as stream:
        raw = stream.read(most_bytes + 1)
    if raw.startswith(b"SQLite format 3\0"):
        raise BadInput("files.is_save", file=str(path))
    if len(raw) > most_bytes:
        raise BadInput("files.too_big", file=str(path), kilobytes=most_bytes // 1024)
    return decoded(raw, str(path))


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A failure to open or read it becomes a `BadInput`."""
    file = str(path)
    try:
        with path.open("rb") as stream:
            yield stream
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput("files.missing", file=file) from None
    except IsADirectoryError:
        raise BadInput("files.folder", file=file) from None
    except PermissionError:
        raise BadInput("files.forbidden", file=file) from None
    except OSError as error:
        raise BadInput("files.unreadable", file=file, cause=system_cause(error)) from None


def decoded(raw: bytes, file: str, encoding: str = "") -> str:
    """The text of Unicode or a code page, with `\\n` line ends. Unless given, it is told which."""
    encoding = encoding or _unicode(raw) or readings(raw)[0].encoding
    if b"\0" in raw and not encoding.startswith(("utf-16", "utf-32")):
        raise BadInput("files.binary", file=file)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise BadInput("files.encoding", file=file, line=line) from None
    if "\0" in text:
        raise BadInput("files.binary", file=file)
    # A mark may be doubled, and DOS ends a file with Ctrl+Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_named(word: str) -> str:
    """One of those that can be told, by any of its usual names."""
    known = ("utf-8", "utf-16", *CODE_PAGES)
    spelt = word.lower().removeprefix("x-").replace("macc", "mac-c").replace("macr", "mac-r")
    with suppress(LookupError, ValueError):
        if (name := codecs.lookup(spelt).name) in known:
            return name
    raise BadInput("matching.no_encoding", word=word, known=known)


def guesses(raw: bytes) -> list[Reading]:
    """The code pages that it could be in, the likeliest first. None, if it is Unicode."""
    return [] if _unicode(raw) else readings(raw)


def _unicode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # In UTF-16 the high byte of a Latin letter is 0, and that of a Cyrillic one is 4.
    for high, encoding in ((raw[1::2], "utf-16-le"), (raw[::2], "utf-16-be")):
        if 3 * (high.count(0) + high.count(4)) > 2 * len(high):
            return encoding
    text = raw.decode("utf-8", "replace")
    broken = text.count("\ufffd") - raw.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Damaged UTF-8 is reported as such: a code page would turn all of it into nonsense.
    return "utf-8" if sound >= 2 * broken else ""
