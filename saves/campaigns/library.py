"""The user's data folder: his campaigns, and the few settings that belong to none of them."""

import os
import re
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from data.words.voice import LANGUAGES
from domain.core.say import BadInput, Say
from saves.campaigns import preferences
from saves.campaigns.preferences import home as home
from saves.db import opening
from saves.db.store import Store
from saves.disk import backups, files
from saves.disk.errors import guarded

LONGEST_STEM = 40


class Listing(NamedTuple):
    path: Path
    name: str
    rules: str = ""
    battles: int = 0
    problem: Say | None = None


def campaigns() -> list[Listing]:
    """The most lately played first. A file that cannot be opened is listed with the reason."""
    paths = sorted((home() / "campaigns").glob(f"*{files.SUFFIX}"))
    return [listing(path) for path in sorted(paths, key=_last_played, reverse=True)]


def listing(path: Path) -> Listing:
    try:
        with guarded(path), closing(opening.for_reading(path)) as db:
            return Listing(path, *Store(db).title())
    except BadInput as problem:
        return Listing(path, path.stem, problem=problem.why)


def new_path(name: str) -> Path:
    """A file name after the campaign's, which no other has or has left backups under."""
    encoding = sys.getfilesystemencoding()  # Under `LANG=C` a file's name may have to be ASCII.
    name = name.lower().encode(encoding, "ignore").decode(encoding)
    stem = "-".join(re.findall(r"\w+", name))[:LONGEST_STEM].strip("-") or "campaign"
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (home() / "campaigns" / f"{one}{files.SUFFIX}" for one in stems)
    with guarded(home()):
        return next(p for p in paths if not (os.path.lexists(p) or backups.folder_of(p).exists()))


def delete(path: Path) -> Path:
    """Move a save, which must be closed, in among its backups. Returns where it now is."""
    with guarded(path):
        if not path.exists():
            raise backups.missing(path)
        kept = backups.set_aside(path, "deleted")
        if path.is_symlink():
            path.unlink()
    return kept


def last_opened() -> Path | None:
    path = preferences.recalled().get("last_opened")
    with suppress(OSError):
        if path and Path(path).exists():
            return Path(path)
    return None


def set_last_opened(path: Path) -> None:
    preferences.keep("last_opened", str(path.absolute()))


def language() -> str | None:
    chosen = preferences.recalled().get("language")
    return chosen if chosen in LANGUAGES else None


def set_language(language: str) -> None:
    preferences.keep("language", language)


def _last_played(path: Path) -> float:
    times = [0.0]
    for file in (path, Path(f"{path}-wal")):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)
