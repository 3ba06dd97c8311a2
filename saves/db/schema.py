"""The tables of a save. No model is bound to a database: each query is given its own.

A `body` is the row's whole value as JSON. The columns beside it repeat a part of it, for people
and indexes. A change here needs a new `FORMAT` and a script in `migrations/`.
"""

from peewee import (
    SQL,
    BlobField,
    BooleanField,
    CompositeKey,
    IntegerField,
    Model,
    SchemaManager,
    SqliteDatabase,
    TextField,
)

APPLICATION_ID = int.from_bytes(b"WBND")
FORMAT = 2
ONLY = 1  # The id in a table that holds one row at most.


class Row(Model):
    id = IntegerField(primary_key=True)


class PresentRow(Row):
    body = TextField()


class CampaignRow(PresentRow):
    name = TextField()
    rules = TextField()
    battles_played = IntegerField()

    class Meta:
        table_name = "campaign"


class WarbandRow(PresentRow):
    name = TextField()
    treasury = IntegerField()

    class Meta:
        table_name = "warband"


class FighterRow(PresentRow):
    warband = IntegerField()
    name = TextField()
    xp = IntegerField()
    dead = BooleanField()

    class Meta:
        table_name = "fighter"


class BattleRow(PresentRow):
    number = IntegerField()
    mission = TextField()
    phase = TextField()

    class Meta:
        table_name = "battle"


class ResultRow(PresentRow):
    battle = IntegerField()
    warband = IntegerField()
    outcome = TextField()

    class Meta:
        table_name = "result"


class RecordRow(PresentRow):
    stage = TextField()

    class Meta:
        table_name = "record"


class AccountRow(PresentRow):
    """A closed aftermath, under the id of its result."""

    class Meta:
        table_name = "account"


class RoundRow(PresentRow):
    class Meta:
        table_name = "round"


class TouchedRow(Model):
    """When each row of the present was last written or deleted, so others read only the news."""

    name = TextField()
    row = IntegerField()
    revision = IntegerField(index=True)

    class Meta:
        table_name = "touched"
        primary_key = CompositeKey("name", "row")
        without_rowid = True


class PackRow(Model):
    digest = TextField(primary_key=True)
    body = TextField()

    class Meta:
        table_name = "pack"


class HeadRow(Row):
    revision = IntegerField()  # Goes up with every write.
    cursor = IntegerField()  # The latest step that is done.
    typed_dice = BooleanField()

    class Meta:
        table_name = "head"


class StepRow(Row):
    """A finished order. Its id is the revision that it made, and so is never used again."""

    author = TextField()
    warband = IntegerField()
    battles_played = IntegerField()
    label = TextField()
    touches = TextField(default="")  # What it wrote and relied on: see `saves/play/dependence.py`.
    undone = IntegerField(default=0)  # The revision that undid it, with any others of its batch.
    undone_by = TextField(default="")
    changes = BlobField()

    class Meta:
        table_name = "step"
        indexes = ((("undone", "author"), False), (("undone", "id"), False))


class OpenOrderRow(Row):
    kind = TextField()
    body = TextField()
    answers = TextField()
    typed = BooleanField()
    author = TextField()
    asked = IntegerField(default=0)  # The warband that its question is for.
    shared_dice = BooleanField(default=False)  # It was begun in format 1.

    class Meta:
        table_name = "open_order"


class LineRow(Row):
    step = IntegerField(index=True)
    version = IntegerField()
    warband = IntegerField(index=True)
    coins = IntegerField()
    career = BooleanField()
    note = BooleanField()  # It tells of an undo or a redo.
    undone = BooleanField()
    opens_battle = BooleanField()
    body = TextField()
    battle = IntegerField(default=0, index=True)

    class Meta:
        table_name = "journal"


class MentionRow(Model):
    fighter = IntegerField()
    line = IntegerField()

    class Meta:
        table_name = "mention"
        primary_key = CompositeKey("fighter", "line")
        without_rowid = True


class MemoRow(Model):
    key = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "memo"


# SQLite uses a partial index only for a query that has the same literal condition.
IN_LEDGER, IN_CAREER, OPENS_BATTLE = SQL("coins != 0"), SQL("career"), SQL("opens_battle")
for _name, _condition in {"ledger": IN_LEDGER, "career": IN_CAREER, "battle": OPENS_BATTLE}.items():
    LineRow.add_index(LineRow.id, name=f"journal_{_name}", where=_condition)

PRESENT: dict[str, type[PresentRow]] = {
    "campaign": CampaignRow,
    "warband": WarbandRow,
    "fighter": FighterRow,
    "battle": BattleRow,
    "result": ResultRow,
    "record": RecordRow,
    "account": AccountRow,
    "round": RoundRow,
}
_HISTORY = (HeadRow, StepRow, OpenOrderRow, LineRow, MentionRow, TouchedRow)


def create_tables(db: SqliteDatabase) -> None:
    for model in (*PRESENT.values(), PackRow, *_HISTORY, MemoRow):
        SchemaManager(model, db).create_all()
    db.pragma("application_id", APPLICATION_ID)
    db.pragma("user_version", FORMAT)
