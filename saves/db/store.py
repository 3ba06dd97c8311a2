"""The SQL for the present, its undo steps and the open order. The caller holds the transaction."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from peewee import Model, SqliteDatabase, fn

from data.packs.stock import make_rules
from domain.core.say import Say
from domain.core.table import Answer
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from saves.db import changes, codec, schema
from saves.db.changes import Change
from saves.db.schema import ONLY, CampaignRow, HeadRow, MemoRow, OpenOrderRow, PackRow, StepRow
from saves.disk.files import driver


class Head(NamedTuple):
    revision: int = 0
    cursor: int = 0
    typed_dice: bool = False


class Step(NamedTuple):
    id: int
    author: str
    warband: int
    label: Say
    changes: list[Change]


class OpenOrder(NamedTuple):
    kind: str
    body: str
    answers: tuple[Answer, ...]
    typed: bool
    author: str


class StoredPresent(NamedTuple):
    """Decoding is the slow part of a load, and can wait until the file is free for others."""

    heading: Campaign
    pack: str
    rows: list[Change]

    def decoded(self) -> tuple[Campaign, Rules]:
        rules = _rules(self.heading, self.pack)
        return changes.applied(self.heading, self.rows, rules), rules


def _rules(campaign: Campaign, pack: str) -> Rules:
    return make_rules(codec.read_pack(campaign.rules, campaign.pack, pack), campaign.options)


@cache
def repeated_columns(table: str) -> tuple[str, ...]:
    """The columns that copy a field of the row's body."""
    return tuple(name for name in schema.PRESENT[table]._meta.fields if name not in ("id", "body"))


class Store:
    def __init__(self, db: SqliteDatabase) -> None:
        self.db = db

    def found(self, name: str, pack: Pack, seed: int) -> None:
        """Fill an empty file with a campaign that has no warband."""
        schema.create_tables(self.db)
        campaign = Campaign(name=name, rules=pack.rules, pack=self.keep_pack(pack), seed=seed)
        body = codec.adapter(codec.Heading).dump_json(codec.heading(campaign)).decode()
        self.write([Change("campaign", ONLY, None, body)], campaign)
        self.set_head(Head())

    def head(self) -> Head:
        query = HeadRow.select(HeadRow.revision, HeadRow.cursor, HeadRow.typed_dice)
        with codec.reading("head"):
            revision, cursor, typed_dice = self._first(query)
            return Head(int(revision), int(cursor), typed_dice)

    def is_at(self, revision: int) -> bool:
        """Plain SQL, since every order asks twice and building a query costs more than this."""
        return driver(self.db).execute("SELECT revision FROM head").fetchall() == [(revision,)]

    def set_head(self, head: Head) -> None:
        self._put(HeadRow, id=ONLY, **head._asdict())

    def title(self) -> tuple[str, str, int]:
        """The campaign's name, rule set and battles played, which need no rules to read."""
        query = CampaignRow.select(CampaignRow.name, CampaignRow.rules, CampaignRow.battles_played)
        with codec.reading("campaign"):
            name, rules, battles = self._first(query)
            return name, rules, int(battles)

    def present(self) -> tuple[Campaign, Rules]:
        return self.stored_present().decoded()

    def stored_present(self) -> StoredPresent:
        body = CampaignRow.select(CampaignRow.body).scalar(self.db)
        campaign = Campaign(**vars(codec.read_heading(body)))
        rows = [
            Change(table, row, None, body)
            for table, model in schema.PRESENT.items()
            for row, body in model.select(model.id, model.body).tuples().execute(self.db)
        ]
        return StoredPresent(campaign, self._pack_of(campaign), rows)

    def write(self, changed: Iterable[Change], campaign: Campaign) -> None:
        """Make the rows what they are in `campaign`, the state that the changes lead to."""
        values: dict[str, dict[int, object]] = {}
        for table, row, _, body in changed:
            model = schema.PRESENT[table]
            if body is None:
                model.delete().where(model.id == row).execute(self.db)
                continue
            if table not in values:
                values[table] = changes.rows_of(campaign, table)
            columns = {name: getattr(values[table][row], name) for name in repeated_columns(table)}
            self._put(model, id=row, body=body, **columns)

    def keep_pack(self, pack: Pack) -> str:
        """Returns the digest, by which `Campaign.pack` names it."""
        body = codec.write_pack(pack)
        digest = codec.digest_of(body)
        PackRow.insert(digest=digest, body=body).on_conflict_ignore().execute(self.db)
        return digest

    def packs(self, rules: str) -> list[Pack]:
        """Every pack that the campaign has played by, the latest first."""
        rows = driver(self.db).execute("SELECT digest, body FROM pack ORDER BY rowid DESC")
        return [codec.read_pack(rules, digest, body) for digest, body in rows.fetchall()]

    def rules_of(self, campaign: Campaign) -> Rules:
        return _rules(campaign, self._pack_of(campaign))

    def _pack_of(self, campaign: Campaign) -> str:
        query = PackRow.select(PackRow.body).where(PackRow.digest == campaign.pack)
        body: str = query.scalar(self.db)
        return body

    def add_step(self, step: Step, battles_played: int) -> None:
        StepRow.insert(
            id=step.id,
            author=step.author,
            warband=step.warband,
            battles_played=battles_played,
            label=codec.dumps(codec.plain(step.label)),
            changes=changes.packed(step.changes),
        ).execute(self.db)

    def amend_step(self, step: int, changed: list[Change], battles_played: int) -> None:
        amended = StepRow.update(changes=changes.packed(changed), battles_played=battles_played)
        amended.where(StepRow.id == step).execute(self.db)

    def steps(self, cursor: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The ids of the steps done and of those undone, in the order given."""
        query = StepRow.select(StepRow.id).order_by(StepRow.id)
        ids = [step for (step,) in query.tuples().execute(self.db)]
        done = bisect_right(ids, cursor)
        return tuple(ids[:done]), tuple(ids[done:])

    def step(self, step: int) -> Step:
        query = StepRow.select(StepRow.author, StepRow.warband, StepRow.label, StepRow.changes)
        with codec.reading(f"step {step}"):
            author, warband, label, blob = self._first(query.where(StepRow.id == step))
            said = codec.say_from(json.loads(label))
        return Step(step, author, warband, said, changes.unpacked(step, blob))

    def drop_steps(self, *, after: int) -> None:
        StepRow.delete().where(StepRow.id > after).execute(self.db)

    def prune_steps(self, battles_played: int) -> int:
        """Forget the steps from before the previous battle's end. Returns the last id forgotten."""
        old = StepRow.battles_played < battles_played - 1
        last: int = StepRow.select(fn.MAX(StepRow.id)).where(old).scalar(self.db) or 0
        StepRow.delete().where(StepRow.id <= last).execute(self.db)
        return last

    def open_order(self) -> OpenOrder | None:
        row = self._first(
            OpenOrderRow.select(*(getattr(OpenOrderRow, f) for f in OpenOrder._fields))
        )
        if row is None:
            return None
        found = OpenOrder(*row)
        with codec.reading("open_order"):
            return found._replace(answers=codec.adapter(tuple[Answer, ...]).validate_json(row[2]))

    def set_open_order(self, order: OpenOrder | None) -> None:
        if order is None:
            OpenOrderRow.delete().execute(self.db)
        else:
            row = order._asdict() | {"answers": codec.dumps(order.answers)}
            self._put(OpenOrderRow, id=ONLY, **row)

    def memos(self) -> dict[str, str]:
        return dict(MemoRow.select(MemoRow.key, MemoRow.value).tuples().execute(self.db))

    def set_memo(self, key: str, value: str) -> None:
        self._put(MemoRow, key=key, value=value)

    def damage(self, pragma: str) -> list[str]:
        """What one of SQLite's own checks finds wrong with the file."""
        rows = driver(self.db).execute(f"PRAGMA {pragma}").fetchall()
        return [found.splitlines()[-1] for (found,) in rows if found != "ok"]

    def _put(self, model: type[Model], **row: object) -> None:
        model.insert(**row).on_conflict_replace().execute(self.db)

    def _first(self, query: Any) -> Any:
        return next(iter(list(query.tuples().execute(self.db))), None)
