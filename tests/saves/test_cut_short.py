"""Real processes: killed inside a commit or a restore, and all writing at once."""

import os
import resource
import shutil
import signal
import sys
import traceback
from contextlib import closing, suppress
from itertools import count

import pytest

from domain.core.say import BadInput
from domain.orders.roster import KeepNotes
from domain.orders.warbands import AdjustTreasury, RenameCampaign
from saves.campaigns import library
from saves.campaigns.check import check
from saves.campaigns.restoring import restore
from saves.disk import files, logs
from saves.disk.backups import back_up, backups_of
from saves.disk.errors import Stale
from saves.play.session import Session
from tests.support.saves import as_an_older_release_crashed, files_beside, name_in

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def forked(work):
    if not (child := os.fork()):
        try:
            work()
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    return child


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def killed_in_commit(path, name):
    """The system kills a process that writes past its limit: here, as the file begins to grow."""
    with Session.open(path) as session:
        session.give(RenameCampaign(0, name))
    before = path.read_bytes()

    def write():
        session = Session.open(path)
        band = session.campaign.warbands[0]
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))
        session.give(KeepNotes(band.id, band.leader, "ж" * 20_000))

    assert status_of(forked(write)) == -signal.SIGXFSZ
    assert logs.is_cut_short(path)
    assert path.read_bytes() != before


CRASHES = pytest.mark.parametrize("crash", [killed_in_commit, as_an_older_release_crashed])


def backed_up(path):
    with closing(files.reader(path)) as db:
        back_up(db, path, "battle")
    return name_in(path)


@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_readers_see_past_a_torn_write_and_a_writer_mends_it(path, mode):
    killed_in_commit(path, "Shown")
    path.chmod(mode)
    torn = files_beside(path)
    assert (name_in(path), library.listing(path).name, check(path)) == ("Shown", "Shown", [])
    assert files_beside(path) == torn
    path.chmod(0o644)
    Session.open(path).close()
    assert (name_in(path), check(path), list(files_beside(path))) == ("Shown", [], [path.name])


def test_a_player_plays_on_when_another_is_killed_in_a_commit(session, path):
    killed_in_commit(path, "Theirs")
    assert session.refresh()
    session.give(RenameCampaign(0, "Mine"))
    assert (check(path), list(files_beside(path))) == ([], [path.name])


@pytest.mark.parametrize("orders", [0, 1, 2, 5])
@pytest.mark.parametrize("opened", ["before", "after"])
def test_a_journal_is_never_applied_to_another_save(path, tmp_path, orders, opened):
    other = shutil.copy(path, tmp_path / "other")
    with Session.open(other) as session:
        for n in range(orders):
            session.give(RenameCampaign(0, f"Other {n}"))
    with Session.open(path) as session:
        killed_in_commit(path, "Shown")
        shutil.copyfile(other, path)
        if opened == "before":
            with suppress(BadInput):
                session.refresh()
    assert name_in(path) == name_in(other)
    Session.open(path).close()
    assert path.read_bytes() == other.read_bytes()


@CRASHES
def test_a_crashed_save_is_deleted_and_restored_whole(path, crash):
    crash(path, "Latest")
    kept = library.delete(path)
    assert (files_beside(path), name_in(kept)) == ({}, "Latest")
    with pytest.raises(BadInput, match="missing_backed_up"):
        Session.open(path)
    restore(path)
    assert (name_in(path), check(path), list(files_beside(path))) == ("Latest", [], [path.name])


@CRASHES
def test_a_restore_killed_at_any_step_leaves_the_old_save_or_the_new(path, crash, tmp_path):
    backup = backed_up(path)
    crash(path, "Latest")
    found = set()

    def restore_until(save, step):
        steps = count()

        def watch(event, _):
            if event in ("os.rename", "os.link", "os.remove", "os.rmdir") and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        restore(save, 1)

    for step in count():
        save = shutil.copytree(path.parent, tmp_path / str(step)) / path.name
        status = status_of(forked(lambda: restore_until(save, step)))  # noqa: B023
        assert status in (0, -signal.SIGKILL)
        found.add(name_in(save))
        assert "Latest" in map(name_in, (save, backups_of(save)[-1].path))
        if not status:
            break
    assert found == {"Latest", backup}


def test_sixteen_writers_all_get_their_turn(path):
    with Session.open(path) as session:
        band = session.campaign.warbands[0]
        session.give(AdjustTreasury(band.id, 1, "So that no child has anything to import"))
    as_an_older_release_crashed(path, "League")

    def pay():
        with Session.open(path) as session:
            paid = 0
            while paid < 2:
                with suppress(Stale):
                    session.give(AdjustTreasury(band.id, 1, "Dues"))
                    paid += 1
                session.remember(str(os.getpid()), str(paid))

    assert [status_of(child) for child in [forked(pay) for _ in range(16)]] == [0] * 16
    with Session.open(path) as session:
        assert session.campaign.warband(band.id).treasury == band.treasury + 1 + 16 * 2
    assert check(path) == []
