"""Verifies a whole save, and changes nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from data.house.packs import check_pack
from domain.core.say import BadInput, Say, say
from domain.league.records import stored_record
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.db import changes, codec, films, journal, opening, schema
from saves.db.changes import Change
from saves.db.store import Store, repeated_columns
from saves.disk.errors import Unreadable, guarded
from saves.play.dependence import COUNTED
from saves.play.pending import resume

_PAGE = 1000


def check(path: Path) -> list[Say]:
    """The faults found. Raises `BadInput` if the file cannot be read as a save at all."""
    faults: list[Say] = []
    with guarded(path), closing(opening.snapshot(path)) as db:
        store = Store(db)
        if damage := store.damage("integrity_check(10)"):
            return [say("saves.fault.integrity", detail=detail) for detail in damage]
        try:
            campaign, rules = store.present()
        except Unreadable as error:
            return [_unreadable(error)]
        for part in (
            _pack,
            _columns,
            _ids,
            _references,
            _records,
            _ledger,
            _lines,
            _films,
            _steps,
            _open_order,
        ):
            try:
                faults.extend(part(store, campaign, rules))
            except Unreadable as error:
                faults.append(_unreadable(error))
            except BadInput as problem:  # An account, which is read only now.
                faults.append(problem.why)
    return faults


def _unreadable(error: Unreadable) -> Say:
    return say("saves.fault.unreadable", place=str(error))


def _pack(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    try:
        check_pack(rules.pack)
    except BadInput as problem:
        yield say("house.faulty", why=problem.why)


def _columns(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    for table, model in schema.PRESENT.items():
        values = changes.rows_of(campaign, table)
        for row in model.select().dicts().execute(store.db):
            value = values.get(row["id"])
            if any(row[name] != getattr(value, name, None) for name in repeated_columns(table)):
                yield say("saves.fault.columns", table=table, row=row["id"])


def _ids(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    """Records and items draw on one counter, so an item with two owners shows as a shared id."""
    listed = (campaign.warbands, campaign.fighters, campaign.results, campaign.rounds)
    ids = [one.id for rows in listed for one in rows]
    ids += [item.id for band in campaign.warbands for item in band.stash]
    ids += [item.id for fighter in campaign.fighters for item in fighter.gear]
    for used, times in Counter(ids).items():
        if times > 1:
            yield say("saves.fault.shared_id", id=used)
        if not 1 <= used <= campaign.last_id:
            yield say("saves.fault.unissued_id", id=used)


def _references(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    bands = {band.id for band in campaign.warbands}
    fighters = {fighter.id for fighter in campaign.fighters}
    for table in ("fighter", "result"):
        for row, value in changes.rows_of(campaign, table).items():
            is_on_record = table == "result" and stored_record(campaign, value.battle)
            if value.warband not in bands and not is_on_record:
                yield say("saves.fault.no_warband", table=table, row=row)
    for band in campaign.warbands:
        if band.leader and all(one.id != band.leader for one in campaign.roster(band.id)):
            yield say("saves.fault.leader", warband=band.name)
        if band.aftermath and any(fate.fighter not in fighters for fate in band.aftermath.fates):
            yield say("saves.fault.no_fighter", table="warband", row=band.id)
    for battle in campaign.live_battles:
        if any(u.id not in fighters and not battle.side(u.side).is_bare for u in battle.units):
            yield say("saves.fault.no_fighter", table="battle", row=battle.number)
    yield from _entries(campaign, rules)


def _entries(campaign: Campaign, rules: Rules) -> Iterator[Say]:
    named = [(one.name, "gear", kind) for one in campaign.fighters for kind in one.kinds]
    named += [(band.name, "gear", item.kind) for band in campaign.warbands for item in band.stash]
    named += [(band.name, "factions", band.faction) for band in campaign.warbands if band.faction]
    named += [(one.name, *key) for one in campaign.fighters for key in rules.sheets.entries(one)]
    named += [(campaign.name, "missions", b.mission) for b in campaign.battlefields if not b.terms]
    for name, kind, entry in named:
        if rules.pack.entry(kind, entry) is None:
            yield say("saves.fault.not_in_pack", name=name, id=entry)


def _records(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    """Each side of a decided battle has its aftermath or its result, and no other has any."""
    bands = {band.id for band in campaign.warbands}
    held = {(one.battle, one.warband): one.outcome for one in campaign.results if one.season}
    held |= {
        (b.aftermath.battle, b.id): b.aftermath.outcome for b in campaign.warbands if b.aftermath
    }
    live = {battle.number for battle in campaign.live_battles}
    for record in campaign.records:
        for side in (one for one in record.sides if one.warband in bands):
            wanted = side.outcome if record.stage == "decided" else None
            if held.get((record.id, side.warband)) != wanted:
                yield say("saves.fault.record", battle=record.id)
        if (record.stage == "live") != (record.id in live) or record.id > campaign.latest_battle:
            yield say("saves.fault.record", battle=record.id)
    fighting = Counter(band for battle in campaign.live_battles for band in battle.warbands)
    for battle in campaign.live_battles:
        if any(fighting[band] > 1 for band in battle.warbands):
            yield say("saves.fault.record", battle=battle.number)
    for row in campaign.accounts.keys() - {result.id for result in campaign.results}:
        yield say("saves.fault.no_warband", table="account", row=row)


def _ledger(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    balances = journal.balances(store.db)
    for band in campaign.warbands:
        if (ledger := balances.get(band.id, 0)) != band.treasury:
            yield say(
                "saves.fault.ledger", warband=band.name, treasury=band.treasury, ledger=ledger
            )


def _lines(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    indexed, before = journal.mentions(store.db), None
    while lines := journal.page(store.db, _PAGE, before=before):
        before = lines[0].id
        for line in lines:
            if indexed.pop(line.id, set()) != set(line.event.fighters):
                yield say("saves.fault.index", line=line.id)
    for lost in indexed:
        yield say("saves.fault.index", line=lost)


def _films(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    for line, film in journal.with_films(store.db):
        try:
            films.unpacked(line.event, film, line.id)
        except Unreadable as error:
            yield _unreadable(error)


def _steps(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    """Undo to the first step and redo to the last: each must find the rows that it expects."""
    cursor = store.head().cursor
    done, undone = store.steps(cursor)
    if done and done[-1] != cursor:
        yield say("saves.fault.step", step=done[-1])
    for steps, back in ((done[::-1], True), (undone, False)):
        reached = campaign
        for step in steps:
            changed = store.step(step).changes
            changed = [change.reversed() for change in changed] if back else changed
            if not all(_is_as_left(one, reached, rules) for one in changed):
                yield say("saves.fault.step", step=step)
                break
            changed = [changes.fitted(one, reached, rules) for one in changed]
            reached = changes.applied(reached, changed, rules)


def _is_as_left(change: Change, campaign: Campaign, rules: Rules) -> bool:
    table, row, body, _ = change
    now, then = (
        changes.row_of(campaign, table, row),
        body and codec.read_row(table, row, body, rules),
    )
    if table != "campaign":
        return bool(now == then)
    other = vars(codec.read_heading(change.after or ""))
    own = (key for key, one in vars(then).items() if one != other[key] and key not in COUNTED)
    return all(getattr(now, key) == getattr(then, key) for key in own)


def _open_order(store: Store, campaign: Campaign, rules: Rules) -> Iterator[Say]:
    for stored in store.open_orders():
        _, notice = resume(stored, campaign, rules)
        if notice:
            yield say("saves.fault.open_order")
