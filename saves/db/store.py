"""The SQL for the present, its undo steps and the open order. The caller holds the transaction."""

import json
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

# The head moves on after the rows, so their revision is the one to come.
_TOUCH = """INSERT OR REPLACE INTO touched (name, row, revision)
VALUES (?, ?, coalesce((SELECT revision + 1 FROM head), 0))"""
_MARKS = "SELECT id, author, touches, undone, undone_by FROM step"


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
    touches: str = ""


class StepMark(NamedTuple):
    """As much of a step as it takes to tell what depends on what."""

    id: int
    author: str
    touches: str
    undone: int
    undone_by: str


class OpenOrder(NamedTuple):
    kind: str
    body: str
    answers: tuple[Answer, ...]
    typed: bool
    author: str
    asked: int = 0
    shared_dice: bool = False
    id: int = ONLY


class StoredPresent(NamedTuple):
    """Decoding is the slow part of a load, and can wait until the file is free for others."""

    heading: Campaign
    pack: str
    rows: list[Change]

    def decoded(self) -> tuple[Campaign, Rules]:
        rules = _rules(self.heading, self.pack)
        return in_first_focus(changes.applied(self.heading, self.rows, rules)), rules


def in_first_focus(campaign: Campaign) -> Campaign:
    """With a battle in focus if there is any: the one that was, or a live one, or the latest."""
    battles = campaign.live_battles or campaign.battlefields[::-1]
    return campaign.focused(battles[0].number) if battles and not campaign.battle else campaign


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
            for table in schema.PRESENT
            for row, body in driver(self.db).execute(f'SELECT id, body FROM "{table}"')
        ]
        return StoredPresent(campaign, self._pack_of(campaign), rows)

    def write(self, changed: Iterable[Change], campaign: Campaign) -> None:
        """Make the rows what they are in `campaign`, the state that the changes lead to."""
        run = driver(self.db).execute  # Building the queries would cost more than all the rest.
        for table, row, _, body in changed:
            run(_TOUCH, (table, row))
            if body is None:
                run(f'DELETE FROM "{table}" WHERE id = ?', (row,))
                continue
            names = repeated_columns(table)
            value = changes.row_of(campaign, table, row) if names else None
            columns, marks = ", ".join(("id", "body", *names)), ", ?" * len(names)
            values = (row, body, *(getattr(value, name) for name in names))
            run(f'INSERT OR REPLACE INTO "{table}" ({columns}) VALUES (?, ?{marks})', values)

    def written_since(self, revision: int) -> list[Change]:
        run = driver(self.db).execute
        rows = run("SELECT name, row FROM touched WHERE revision > ?", (revision,)).fetchall()
        return [
            Change(table, row, None, next(iter(found or ()), None))
            for table, row in rows
            if table in schema.PRESENT
            for found in [run(f'SELECT body FROM "{table}" WHERE id = ?', (row,)).fetchone()]
        ]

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
            touches=step.touches,
            changes=changes.packed(step.changes),
        ).execute(self.db)

    def amend_step(self, step: int, changed: list[Change], battles_played: int) -> None:
        amended = StepRow.update(changes=changes.packed(changed), battles_played=battles_played)
        amended.where(StepRow.id == step).execute(self.db)

    def steps(self, cursor: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The ids of the steps done and of those undone, in the order given."""
        done, undone = self.done_after(0), self.undone()
        return tuple(one.id for one in done), tuple(one.id for one in undone)

    def done_after(self, step: int) -> list[StepMark]:
        return self._marks("undone = 0 AND id > ? ORDER BY id", step)

    def undone(self) -> list[StepMark]:
        return sorted(self._marks("undone > 0"))

    def last_done(self, *, by: str | None = None, unless_by: str | None = None) -> StepMark | None:
        whose, author = ("author = ?", by) if by is not None else ("author IS NOT ?", unless_by)
        return next(
            iter(self._marks(f"undone = 0 AND {whose} ORDER BY id DESC LIMIT 1", author)), None
        )

    def has_step_by(self, start: str) -> bool:
        """Whether the author of any step begins so."""
        return bool(self._marks("instr(author, ?) = 1 LIMIT 1", start))

    def mark_step(self, step: int, undone: int, by: str) -> None:
        StepRow.update(undone=undone, undone_by=by).where(StepRow.id == step).execute(self.db)

    def drop_step(self, step: int) -> None:
        StepRow.delete().where(StepRow.id == step).execute(self.db)

    def _marks(self, where: str, *values: object) -> list[StepMark]:
        return [
            StepMark(*row) for row in driver(self.db).execute(f"{_MARKS} WHERE {where}", values)
        ]

    def step(self, step: int) -> Step:
        query = StepRow.select(
            StepRow.author, StepRow.warband, StepRow.label, StepRow.changes, StepRow.touches
        )
        with codec.reading(f"step {step}"):
            author, warband, label, blob, touches = self._first(query.where(StepRow.id == step))
            said = codec.say_from(json.loads(label))
        return Step(step, author, warband, said, changes.unpacked(step, blob), touches)

    def drop_steps(self, *, after: int) -> None:
        StepRow.delete().where(StepRow.id > after).execute(self.db)

    def prune_steps(self, battles_played: int) -> int:
        """Forget the steps from before the previous battle's end. Returns the last id forgotten."""
        old = StepRow.battles_played < battles_played - 1
        last: int = StepRow.select(fn.MAX(StepRow.id)).where(old).scalar(self.db) or 0
        StepRow.delete().where(StepRow.id <= last).execute(self.db)
        return last

    def open_orders(self) -> list[OpenOrder]:
        """The oldest first."""
        columns = ", ".join(OpenOrder._fields)
        rows = driver(self.db).execute(f"SELECT {columns} FROM open_order ORDER BY id").fetchall()
        with codec.reading("open_order"):
            return [
                one._replace(
                    answers=codec.adapter(tuple[Answer, ...]).validate_json(row[2]),
                    typed=bool(one.typed),
                    shared_dice=bool(one.shared_dice),
                )
                for row in rows
                for one in [OpenOrder(*row)]
            ]

    def open_order(self) -> OpenOrder | None:
        return next(iter(self.open_orders()), None)

    def set_open_order(self, order: OpenOrder | None) -> None:
        """None drops them all."""
        if order is None:
            OpenOrderRow.delete().execute(self.db)
        else:
            self._put(OpenOrderRow, **order._asdict() | {"answers": codec.dumps(order.answers)})

    def drop_open_order(self, place: int) -> None:
        OpenOrderRow.delete().where(OpenOrderRow.id == place).execute(self.db)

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
