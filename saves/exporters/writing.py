"""Writing an export to a file: whole or not at all, and never over a save."""

import re
import shutil
from pathlib import Path

from data.reading.causes import system_cause
from domain.core.say import BadInput
from saves.campaigns.library import LONGEST_STEM
from saves.disk.files import SUFFIX, draft_of, fill, sync
from saves.disk.logs import ENDINGS

_SQLITE = b"SQLite format 3\0"
_SAVE_FILES = (SUFFIX, *(SUFFIX + ending for ending in ENDINGS))


def file_name(name: str, suffix: str) -> str:
    """A name that any file system takes, after a campaign's or a warband's."""
    stem = "-".join(re.findall(r"\w+", name.lower()))[:LONGEST_STEM].strip("-")
    return (stem or "warband") + suffix


def cannot_write(path: Path, error: OSError) -> BadInput:
    return BadInput("sending.cannot_write", file=str(path), cause=system_cause(error))


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_SQLITE)) == _SQLITE


def would_overwrite(path: Path) -> bool:
    """Whether a file is there already. Raises `BadInput` if no export may go there."""
    try:
        real = path.resolve()
        owner = Path(re.sub(f"({'|'.join(ENDINGS)})$", "", str(real)))
        if real.name.lower().endswith(_SAVE_FILES) or _is_database(owner):
            raise BadInput("sending.over_save", file=str(path))
        if path.exists() and not path.is_file():
            raise BadInput("sending.not_a_file", file=str(path))
        if not real.parent.is_dir():
            raise BadInput("sending.no_folder", folder=str(path.parent))
        return real.exists()
    except OSError as error:
        raise cannot_write(path, error) from error
    except RuntimeError as error:  # Links that lead to one another.
        raise BadInput("sending.not_a_file", file=str(path)) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, content: bytes) -> None:
    replaces = would_overwrite(path)
    real = path.resolve()
    try:
        with draft_of(real) as draft:
            fill(draft, content)
            if replaces:
                shutil.copymode(real, draft)
            draft.replace(real)
        sync(real.parent)
    except OSError as error:
        raise cannot_write(path, error) from error
