"""Brings an older save up to the present format.

A script beside this file, such as `0002_add_market.py`, defines `up(migrator, db)` and leads to the
format of its number. Import this only when a migration is due: `playhouse` is slow to load.
"""

from pathlib import Path

from peewee import PeeweeException, SqliteDatabase
from playhouse.migrate import SchemaMigrator  # type: ignore[import-untyped]
from playhouse.migrations import Migration  # type: ignore[import-untyped]

from data.reading.causes import cause_in
from domain.core.say import BadInput
from saves.db import schema
from saves.disk.files import transaction

SCRIPTS = Path(__file__).parent


def upgrade(db: SqliteDatabase, path: Path) -> None:
    """Run every script that is due in one transaction, so that a failure changes nothing."""
    scripts = {script.idx: script for script in Migration.load_directory(str(SCRIPTS))}
    with transaction(db):
        for number in range(db.pragma("user_version") + 1, schema.FORMAT + 1):
            try:
                scripts[number].load().up(SchemaMigrator.from_database(db), db)
            except (PeeweeException, LookupError, TypeError, ValueError) as error:
                detail = cause_in(str(error))
                raise BadInput("saves.upgrade_failed", path=str(path), detail=detail) from error
            db.pragma("user_version", number)
