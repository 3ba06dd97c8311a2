"""Reading a text file that a player wrote, in whatever editor he had."""

import codecs
from pathlib import Path

from domain.say import BadInput

MOST_BYTES = 1024 * 1024


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """The file's text with `\\n` line ends. A `BadInput` names the file and what is wrong."""
    file = str(path)
    try:
        with path.open("rb") as stream:
            raw = stream.read(most_bytes + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput("files.missing", file=file) from None
    except IsADirectoryError:
        raise BadInput("files.folder", file=file) from None
    except PermissionError:
        raise BadInput("files.forbidden", file=file) from None
    except OSError as error:
        raise BadInput("files.unreadable", file=file, cause=error.strerror or "") from None
    if len(raw) > most_bytes:
        raise BadInput("files.too_big", file=file, kilobytes=most_bytes // 1024)
    return _decoded(raw, file).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(raw: bytes, file: str) -> str:
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_wide and b"\0" in raw:
        raise BadInput("files.binary", file=file)
    try:
        text = raw.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput("files.encoding", file=file, line=line) from None
    if "\0" in text:
        raise BadInput("files.binary", file=file)
    return text
