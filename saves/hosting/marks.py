"""Tells the campaign and the warband that a key was let in to from others that took their place.

A path is no proof, nor is a seed: a new sample has the last one's seed and ids. And after going
back to a backup, a warband's id can fall to another.
"""

import hashlib
import secrets
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from saves.db import opening
from saves.db.guard import Guard
from saves.db.store import Store
from saves.disk import files
from saves.disk.errors import guarded

_MEMO = "hosted"
_CAMPAIGN = "SELECT value FROM memo WHERE key = ?"
_WARBAND = """
SELECT (SELECT body FROM journal WHERE warband = :id ORDER BY id LIMIT 1),
       EXISTS (SELECT 1 FROM warband WHERE id = :id)
"""


class Marks(NamedTuple):
    campaign: str  # Empty until somebody is invited.
    foundings: dict[str, str]  # By a warband's id: a digest of its first line in the journal.
    present: frozenset[int]  # Those of them that have not been disbanded.


def marks_of(save: Path, warbands: Iterable[int]) -> Marks:
    """Plain SQL, since a server asks often."""
    foundings, present = {}, set()
    with (
        guarded(save),
        closing(opening.for_reading(save, scan=False)) as db,
        files.transaction(db, "DEFERRED"),
    ):
        ask = files.driver(db).execute
        (campaign,) = ask(_CAMPAIGN, (_MEMO,)).fetchone() or ("",)
        for warband in warbands:
            line, is_present = ask(_WARBAND, {"id": warband}).fetchone()
            foundings[str(warband)] = hashlib.sha256(line.encode()).hexdigest() if line else ""
            if is_present:
                present.add(warband)
    return Marks(campaign, foundings, frozenset(present))


def mark(save: Path) -> None:
    """Gives the campaign a random mark, once. It opens no door, and archives leave it out."""
    if marks_of(save, ()).campaign:
        return
    with (
        guarded(save),
        closing(Guard(save)) as guard,
        closing(opening.for_writing(save)) as db,
        guard.writing(db),
    ):
        if _MEMO not in (store := Store(db)).memos():
            store.set_memo(_MEMO, secrets.token_hex(16))
