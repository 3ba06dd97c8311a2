"""A forked player is killed at random moments, and each time the next one takes over his save."""

import gc
import gzip
import hashlib
import os
import select
import shutil
import signal
import time
import traceback
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from domain.league.records import OPPOSITE, as_reported, record_of
from domain.orders.records import AmendBattle
from saves.campaigns.check import check
from saves.db import opening
from saves.db.schema import FORMAT
from saves.disk import backups, files
from saves.play.session import Session
from tests.support.saves import play_at_random, report, sql, start_battle

KILLS = int(os.environ.get("WARBAND_KILLS", "60"))
KILLS_A_CAMPAIGN = 20  # `check` reads every undo step, so it is quicker to begin again often.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def fingerprint(session):
    state = session.campaign, session.pending and session.pending.question
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


def play(path, random, pipe):
    """Reports each state only once it is committed, as the screen does."""
    session, did = Session.open(path), "open"
    while True:
        os.write(pipe, f"{session.revision} {fingerprint(session)} {did}\n".encode())
        if session.can_undo and random.random() < 0.1:
            session.undo()
            did = "undo"
        else:
            played = play_at_random(session, random)
            did = played.events[0].say.id if played and played.events else "other"


def killed(play_on, lines, delay):
    """Returns what the child had reported, when killed `delay` seconds after so many lines."""
    source, pipe = os.pipe()
    if not (child := os.fork()):
        try:
            gc.disable()
            os.close(source)
            play_on(pipe)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(pipe)
    with os.fdopen(source, "rb", buffering=0) as stream:
        try:
            heard = [
                stream.readline() for _ in range(lines) if select.select([source], [], [], 60)[0]
            ]
            time.sleep(delay)
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
        assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL
        return [line.decode().split() for line in heard + stream.readlines()]


def warm_up(path):
    """So that a child spends its short life on orders, and not on imports."""
    random = Random(0)
    with Session.open(path) as session:
        for _ in range(40):
            play_at_random(session, random)
    assert check(path) == []


def drafts(path):
    return list(path.parent.rglob(f"{files.DRAFT}*"))


def kill_again_and_again(path, random):
    """Yields what each order was that got as far as being shown."""
    revision, state = 0, None
    for _ in range(KILLS_A_CAMPAIGN):
        player = partial(play, path, Random(random.random()))
        if shown := killed(player, random.randrange(4), random.uniform(0, 0.012)):
            revision, state = int(shown[-1][0]), shown[-1][1]
        assert check(path) == []
        with Session.open(path, read_only=True) as found:
            if state:
                # One order more may have been committed, with no time left to show it.
                assert found.revision in (revision, revision + 1)
                assert found.revision > revision or fingerprint(found) == state
            revision, state = found.revision, fingerprint(found)
        assert len(drafts(path)) <= 1
        yield from (did for *_, did in shown)


def test_a_killed_campaign_is_sound_and_holds_all_that_was_shown(path, tmp_path, monkeypatch):
    warm_up(shutil.copy(path, tmp_path / "warm.warband"))
    # Loading proves each time, by its digest, that the pack is the one that has just been checked.
    monkeypatch.setattr("saves.campaigns.check.check_pack", lambda pack: None)
    random, done, copies = Random(1), Counter(), []
    saves = [tmp_path / f"{n}" / path.name for n in range(KILLS // KILLS_A_CAMPAIGN)]
    with Session.open(path) as session:
        band = session.campaign.warbands[0].id
        openings = [start_battle(session), report(session, band, fallen=4), None]
    for save, first in zip(saves, cycle(openings)):
        save.parent.mkdir()
        shutil.copy(path, save)
        with Session.open(save) as session:
            session.forget_undo()
            if first:
                session.give(first)
        done.update(kill_again_and_again(save, random))
        copies += backups.backups_of(save)
    assert {"undo", "battle.turn", "town.injury_roll"} <= set(done)
    assert len(copies) >= len(saves) * 2 // 3
    assert all(check(one.path) == [] for one in copies)


def reversal(session, battle):
    sides = as_reported(session.campaign, record_of(session.campaign, battle))
    turned = (replace(one, outcome=OPPOSITE[one.outcome], loot=one.loot + 7) for one in sides)
    return AmendBattle(0, battle, tuple(turned))


def kill_during(act, original, folder, kills):
    """Yields a fresh copy of the save for each kill. The moments span the act, and go past it."""

    def child(save, pipe):
        act(save, lambda: os.write(pipe, f"{time.perf_counter()}\n".encode()))
        signal.pause()

    def copy(name):
        (folder / name).mkdir()
        return Path(shutil.copy(original, folder / name / "game.warband"))

    (began,), (ended,) = killed(partial(child, save := copy("whole")), 2, 0)
    yield save
    random, span = Random(2), float(ended) - float(began)
    for n in range(kills):
        killed(partial(child, save := copy(f"{n}")), 1, span * 1.1 * (n + random.random()) / kills)
        yield save


def whole_state(path):
    with Session.open(path, read_only=True) as session:
        lines = [line.event for line in session.journal(limit=100_000)]
        return fingerprint(session), lines, session.can_undo


def test_a_killed_amendment_leaves_the_old_battle_or_the_new(path, tmp_path, monkeypatch):
    def amend(save, tell):
        with Session.open(save) as session:
            order = reversal(session, 1)
            tell()
            session.give(order, unattended=True)
            tell()

    amended = shutil.copy(path, tmp_path / "amended.warband")
    amend(amended, lambda: None)
    assert check(amended) == []
    monkeypatch.setattr("saves.campaigns.check.check_pack", lambda pack: None)
    old, new, found = whole_state(path), whole_state(amended), []
    for save in kill_during(amend, path, tmp_path, KILLS // 3):
        assert check(save) == []
        found.append((old, new).index(whole_state(save)))
    assert set(found) == {0, 1}


def test_a_killed_upgrade_leaves_the_old_format_or_the_new(tmp_path, monkeypatch):
    def upgrade(save, tell):
        tell()
        opening.for_writing(save)
        tell()

    released = Path(__file__).parents[1] / "released/7cb21b2/town-question.warband.gz"
    path = tmp_path / "old.warband"
    path.write_bytes(gzip.decompress(released.read_bytes()))
    assert check(path) == []
    monkeypatch.setattr("saves.campaigns.check.check_pack", lambda pack: None)
    state, tables, formats = whole_state(path), {}, set()
    for save in (path, *kill_during(upgrade, path, tmp_path, KILLS // 5)):
        assert whole_state(save) == state
        ((found,),) = sql(save, "PRAGMA user_version")
        layout = sorted(sql(save, "SELECT name, coalesce(sql, '') FROM sqlite_master"))
        assert tables.setdefault(found, layout) == layout
        formats |= {found} if save != path else set()
        Session.open(save).close()
        assert check(save) == []
        assert sql(backups.backups_of(save)[0].path, "PRAGMA user_version") == [(1,)]
    assert formats == {1, FORMAT}


def test_a_killed_draft_is_cleared_by_the_next_but_a_live_one_is_not(path):
    def abandon(pipe):
        with files.new_file(path.with_name("never")) as draft:
            draft.write_text("half")
            os.write(pipe, b"drafting\n")
            signal.pause()

    for _ in range(3):
        killed(abandon, 1, 0)
        assert len(drafts(path)) == 1
    with files.new_file(path.with_name("outer")) as outer:
        outer.write_text("whole")
        with files.new_file(path.with_name("inner")) as inner:
            inner.touch()
    assert (drafts(path), path.with_name("outer").read_text()) == ([], "whole")
