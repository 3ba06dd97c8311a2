"""Warband's own export coming back: as a new save, or as a warband that joins a campaign."""

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from data.house.packs import check_pack
from data.packs.stock import make_rules, pack_adapter
from domain.core.say import BadInput, Say, say
from domain.league.records import stored_record
from domain.orders.engine import Played
from domain.orders.house_rules import holdings
from domain.orders.moving_in import MoveIn
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Accounts
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, clean_notes, kept_name
from domain.state.pack import Pack
from saves.archives.format import FORMAT, MARK, Document, checksum
from saves.archives.journal import event_of, write_lines
from saves.campaigns.check import check
from saves.db import changes, codec, format_1, schema
from saves.db.store import Head, OpenOrder, Store, in_first_focus
from saves.disk import files
from saves.disk.errors import Unreadable
from saves.play.session import Session

MOST_BYTES = 200 * 1024 * 1024
HEAD_BYTES = 400  # Enough of a file for `is_archive`.


@dataclass(frozen=True)
class Archive:
    campaign: Campaign
    rules: Rules
    past_packs: tuple[Pack, ...]
    document: Document

    @property
    def is_campaign(self) -> bool:
        return self.document.kind == "campaign"

    @property
    def name(self) -> str:
        return self.campaign.name if self.is_campaign else self.campaign.warbands[0].name

    @property
    def fighters(self) -> list[Fighter]:
        """The living."""
        return [one for one in self.campaign.fighters if not one.dead]


def is_archive(data: object) -> bool:
    """`data` is parsed JSON, or a file's text or bytes, of which the beginning is enough."""
    if isinstance(data, bytes):
        data = data[:HEAD_BYTES].decode(json.detect_encoding(data), errors="replace")
    if isinstance(data, str):
        return "".join(data[:HEAD_BYTES].lstrip("\ufeff").split()).startswith(f'{{"{MARK}"')
    return isinstance(data, dict) and MARK in data


def read_archive(data: object) -> Archive:
    """Takes what `is_archive` does, but whole. Raises `BadInput` with the first fault."""
    raw = _parsed(data) if isinstance(data, bytes | str) else data
    if not isinstance(raw, dict) or MARK not in raw:
        raise BadInput("exports.not_ours")
    if isinstance(raw[MARK], int) and raw[MARK] > FORMAT:
        raise BadInput("exports.newer", found=raw[MARK], known=FORMAT)
    with _validating():
        with codec.reading("JSON"):
            document = Document.model_validate(raw)
        archive = _archive(document)
        for fault in _faults(archive):
            raise BadInput("exports.unsound", why=fault)
        if checksum(raw) != document.checksum:
            raise BadInput("exports.edited")
    return archive


def restore(archive: Archive, path: Path) -> Session:
    """Makes a new save, or nothing. A lone warband gets a new campaign with its own rules."""
    with files.new_file(path) as draft:
        _write(archive if archive.is_campaign else _empty(archive), draft)
        if not archive.is_campaign:
            with Session.open(draft) as session:
                move_in(archive, session)
                session.forget_undo()
        for fault in check(draft):
            if fault.id != "saves.fault.open_order":  # Opening restarts it, and says so.
                raise BadInput("exports.unsound", why=fault)
    return Session.open(path)


def moving_in(archive: Archive, name: str = "") -> MoveIn:
    if archive.is_campaign:
        raise BadInput("exports.whole_campaign")
    past = tuple(map(event_of, archive.document.journal))
    return MoveIn(0, name, archive.campaign, archive.rules, past)


def move_in(archive: Archive, session: Session, name: str = "") -> Played:
    """One order, which can be undone. The newcomer is the campaign's last warband."""
    return session.give(moving_in(archive, name))


@contextmanager
def _validating() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise BadInput("exports.bad_value", place=str(error)[:120]) from error
    except RecursionError as error:
        raise BadInput("exports.not_ours") from error


def _no_such_number(word: str) -> NoReturn:
    raise ValueError(word)


def _parsed(data: bytes | str) -> object:
    if len(data) > MOST_BYTES:
        raise BadInput("exports.too_big", megabytes=MOST_BYTES // 2**20)
    try:
        text = data.lstrip("\ufeff") if isinstance(data, str) else data
        return json.loads(text, parse_constant=_no_such_number)
    except json.JSONDecodeError as error:
        raise BadInput("exports.broken", line=error.lineno, column=error.colno) from error
    except (ValueError, RecursionError) as error:
        raise BadInput("exports.not_ours") from error


def _archive(document: Document) -> Archive:
    heading = codec.read_heading(codec.dumps(document.campaign))
    with codec.reading("pack"):
        pack, *past_packs = (
            pack_adapter(heading.rules).validate_json(codec.dumps(one))
            for one in (document.pack, *document.past_packs)
        )
        if any(one.rules != heading.rules for one in (pack, *past_packs)):
            raise ValueError(heading.rules)
    check_pack(pack)
    rules = make_rules(pack, heading.options)
    parts: dict[str, object] = {
        field: tuple(
            codec.read_row(table, place, codec.dumps(row), rules)
            for place, row in enumerate(getattr(document, field), 1)
        )
        for table, field in codec.LISTS.items()
    }
    parts["battlefields"] = tuple(
        codec.read_row("battle", place, codec.dumps(row), rules)
        for place, row in enumerate(filter(None, [document.battle, *document.more_battles]), 1)
    )
    parts["accounts"] = Accounts(
        {key: codec.read_account(key, codec.dumps(row)) for key, row in document.accounts}
    )
    for number, line in enumerate(document.journal, 1):
        with codec.reading(f"journal {number}"):
            event_of(line)
    parts["pack"] = codec.digest_of(codec.write_pack(pack))
    campaign = in_first_focus(Campaign(**vars(heading) | parts))
    if document.warband_export == 1:
        campaign, document = _from_format_1(campaign, document)
    return Archive(campaign, rules, tuple(past_packs), document)


def _from_format_1(campaign: Campaign, document: Document) -> tuple[Campaign, Document]:
    live = 0
    if campaign.live_battle:
        battle = campaign.live_battle.copy()
        battle.number = live = format_1.live_number(battle.number, campaign.battles_played)
        campaign = replace(replace(campaign, battle=None), battle=battle)
    told = {n: one for n, one in enumerate(document.journal) if not (one.undone or one.note)}
    lines = ((*next(iter(one.say.items())), one.warband) for one in told.values())
    filed = dict(zip(told, format_1.battles_of(lines, live), strict=True))
    journal = [
        one.model_copy(update={"battle": filed.get(n, 0)}) for n, one in enumerate(document.journal)
    ]
    campaign = replace(campaign, last_battle=campaign.latest_battle)
    return campaign, document.model_copy(update={"journal": journal})


def _faults(archive: Archive) -> Iterator[Say]:
    """What a preview or a move depends on. A restored save is checked in full besides."""
    campaign = archive.campaign
    if not archive.is_campaign and (len(campaign.warbands) != 1 or campaign.warbands[0].aftermath):
        yield say("exports.not_one_warband")
    yield from _record_faults(campaign, archive.rules)
    yield from _ledger_faults(archive)


def _record_faults(campaign: Campaign, rules: Rules) -> Iterator[Say]:
    bands = {band.id for band in campaign.warbands}
    for table, field in codec.LISTS.items():
        rows = getattr(campaign, field)
        for before, row in pairwise(rows):
            if row.id <= before.id:
                yield say("saves.fault.shared_id", id=row.id)
        for row in rows:
            is_on_record = table == "result" and stored_record(campaign, row.battle)
            if table in ("fighter", "result") and row.warband not in bands and not is_on_record:
                yield say("saves.fault.no_warband", table=table, row=row.id)
    for name in (campaign.name, *(band.name for band in campaign.warbands)):
        kept_name(name)
    for fighter in campaign.fighters:
        kept_name(fighter.name)
        clean_notes(fighter.notes)
    for holder, kind, entry in holdings(campaign, rules):
        if rules.pack.entry(kind, entry) is None:
            yield say("saves.fault.not_in_pack", name=holder, id=entry)


def _ledger_faults(archive: Archive) -> Iterator[Say]:
    paid = [one for one in archive.document.journal if one.coins]
    for band in archive.campaign.warbands:
        own = [one for one in paid if one.warband == band.id and not (one.undone or one.note)]
        if (ledger := sum(one.coins for one in own)) != band.treasury:
            yield say(
                "saves.fault.ledger", warband=band.name, treasury=band.treasury, ledger=ledger
            )
        if not archive.is_campaign and own != paid:
            yield say("exports.not_one_warband")


def _empty(archive: Archive) -> Archive:
    old, seed = archive.campaign, int.from_bytes(os.urandom(6))
    new = Campaign(name=old.name, rules=old.rules, pack=old.pack, options=old.options, seed=seed)
    new = replace(new, town=old.town)
    blank = archive.document.model_copy(
        update={"journal": [], "open_order": None, "more_open_orders": []}
    )
    return replace(archive, campaign=new, document=blank)


def _write(archive: Archive, draft: Path) -> None:
    campaign, rules, document = archive.campaign, archive.rules, archive.document
    with closing(files.writer(draft, create=True)) as db, files.transaction(db):
        store = Store(db)
        schema.create_tables(db)
        for pack in (*archive.past_packs, rules.pack):
            store.keep_pack(pack)
        nothing = Campaign(name="", rules=campaign.rules)
        store.write(changes.between(nothing, campaign, rules), campaign)
        write_lines(db, document.journal)
        for waiting in filter(None, [document.open_order, *document.more_open_orders]):
            store.set_open_order(OpenOrder(**dict(waiting)))
        # Undo marks lines by their step, so a new step must not take an old one's id.
        revision = max((line.step for line in document.journal), default=0)
        store.set_head(Head(revision, typed_dice=document.typed_dice))
