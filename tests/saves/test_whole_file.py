"""A save is one whole file between writes, and a write goes only into the file that was opened."""

import errno
import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import peewee
import pytest

from data.house.packs import load_pack, write_starter
from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput, say
from domain.orders.warbands import AdjustTreasury, RenameCampaign
from saves.campaigns import library
from saves.campaigns.check import check
from saves.disk import backups, connections, files
from saves.disk.discretion import without_paths
from saves.disk.files import is_durable
from saves.exporters.writing import write_text
from saves.importers.reading import read_file
from saves.play.session import Session
from tests.support.full_disk import disk_of
from tests.support.saves import as_an_older_release_crashed, files_beside, name_in, report, sql
from tui.cli.root import run


def rename(path, *names):
    with Session.open(path) as session:
        for name in names:
            session.give(RenameCampaign(0, name))
    return path


def refuses_every_write(session, why):
    before = session.campaign
    for write in (
        lambda: session.give(RenameCampaign(0, "Lost")),
        lambda: session.give(report(session, before.warbands[0].id)),
        lambda: setattr(session, "typed_dice", True),
        session.undo,
    ):
        with pytest.raises(BadInput, match=why) as refused:
            write()
        assert all(str(session.path) in Voice(one)(refused.value.why) for one in LANGUAGES)
    session.remember("tab", "journal")
    assert session.campaign == before


def test_a_copy_of_an_open_save_holds_every_order(session, path, tmp_path):
    session.give(RenameCampaign(0, "Latest"))
    assert list(files_beside(path)) == [path.name]
    assert name_in(shutil.copy(path, tmp_path / "copy")) == "Latest"


def test_a_moved_save_holds_every_order_and_takes_no_more_until_it_is_back(session, path):
    session.give(RenameCampaign(0, "Before"))
    moved = path.rename(path.with_name("moved"))
    before = files_beside(path)
    refuses_every_write(session, "saves.moved")
    assert (files_beside(path), name_in(moved)) == (before, "Before")
    assert not backups.folder_of(path).exists()
    moved.rename(path)
    session.give(RenameCampaign(0, "After"))
    assert name_in(path) == "After"


@pytest.mark.parametrize(
    "remove", [os.unlink, lambda path: path.parent.rename(path.parent.with_name("other"))]
)
def test_a_save_that_is_gone_takes_no_order(session, path, remove):
    remove(path)
    refuses_every_write(session, "saves.moved")
    assert not path.exists()


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile], ids=["moved_over", "copied_over"])
@pytest.mark.parametrize("orders", [None, 0, 1, 3], ids=["stranger", "older", "twin", "further"])
def test_a_save_put_in_its_place_is_left_alone(session, path, tmp_path, put, orders):
    other = tmp_path / "other"
    if orders is None:
        Session.create(other, "Stranger").close()
    else:
        rename(shutil.copy(path, other), *(f"Other {n}" for n in range(orders)))
    session.give(RenameCampaign(0, "Mine"))
    content = other.read_bytes()
    put(other, path)
    refuses_every_write(session, "saves.replaced")
    session.close()
    assert files_beside(path) == {path.name: content}


def test_a_save_that_is_moved_in_mid_order_does_not_confirm_it(session, path, monkeypatch):
    moved = path.with_name("moved")
    monkeypatch.setattr(session._store, "set_head", lambda head: path.rename(moved))
    with pytest.raises(BadInput, match=r"saves\.moved"):
        session.give(RenameCampaign(0, "Lost"))
    assert (list(files_beside(path)), check(moved)) == (["moved"], [])
    assert name_in(moved) == session.campaign.name


def test_any_number_of_orders_by_others_is_no_replacement(session, path):
    session.give(RenameCampaign(0, "Mine"))
    for count in (31, 32):
        rename(path, *(f"{count} {n}" for n in range(count)))
        assert session.refresh()


def test_a_save_that_a_newer_release_upgrades_meanwhile_is_not_written(session, path):
    sql(path, "PRAGMA user_version = 999")
    refuses_every_write(session, "saves.newer")


def test_picking_the_open_save_as_another_kind_of_file_is_harmless(session, path, tmp_path):
    for pick, why in (
        (lambda: read_file(path, session.rules), "imports.is_save"),
        (lambda: load_pack(path), "files.is_save"),
        (lambda: write_text(path, "roster"), "over_save"),
        (lambda: write_text(path.with_name(f"{path.name}-journal"), "roster"), "over_save"),
    ):
        with pytest.raises(BadInput, match=why):
            pick()
    command = [sys.executable, "-c", "from tui.cli.root import run; exit(run())", "--save", path]
    subprocess.run([*command, "check"], check=True, capture_output=True)
    session.give(RenameCampaign(0, "Later"))
    assert name_in(shutil.copy(path, tmp_path / "copy")) == "Later"
    if sys.platform == "linux":
        with pytest.raises(BadInput, match="in_use"):
            library.delete(path)


_SIGNALLED = """
import os, pathlib, signal, sys, threading
from domain.orders.warbands import RenameCampaign
from saves.db.store import Store
from saves.play.session import Session

number, set_head = int(sys.argv[2]), Store.set_head
signal.signal(number, signal.SIG_DFL)
threading.Thread(target=threading.Event().wait, daemon=True).start()  # As the app has one.
Store.set_head = lambda *given: (os.kill(os.getpid(), number), set_head(*given))
Session.open(pathlib.Path(sys.argv[1])).give(RenameCampaign(0, "Whole"))
"""


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_in_mid_write_waits_for_its_end(path, number):
    done = subprocess.run([sys.executable, "-c", _SIGNALLED, path, str(int(number))], check=False)
    assert done.returncode == -number
    assert (list(files_beside(path)), name_in(path)) == ([path.name], "Whole")


def test_an_older_releases_log_is_read_and_then_folded_in(path):
    as_an_older_release_crashed(path, "Logged")
    before = path.read_bytes()
    assert (name_in(path), check(path), path.read_bytes()) == ("Logged", [], before)
    with Session.open(path) as session:
        assert (session.campaign.name, list(files_beside(path))) == ("Logged", [path.name])
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]


def test_an_older_releases_log_is_not_applied_to_another_save(path, tmp_path):
    other = rename(shutil.copy(path, tmp_path / "other"), "Other")
    as_an_older_release_crashed(path, "Logged")
    shutil.copyfile(other, path)
    assert name_in(path) == "Other"
    Session.open(path).close()
    assert path.read_bytes() == other.read_bytes()


def test_no_order_is_given_while_an_older_release_has_the_save_open(session, path, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0)
    with closing(sqlite3.connect(path)) as older:
        older.execute("PRAGMA journal_mode = wal")
        older.execute("SELECT * FROM head").fetchall()
        for attempt in (lambda: Session.open(path), lambda: session.give(RenameCampaign(0, "No"))):
            with pytest.raises(BadInput, match="open_in_older"):
                attempt()
    session.give(RenameCampaign(0, "Yes"))
    assert (list(files_beside(path)), name_in(path)) == ([path.name], "Yes")


def test_a_backup_whose_number_is_taken_meanwhile_takes_the_next(session, path, monkeypatch):
    publish = files.publish

    def overtaken(draft, name):
        monkeypatch.setattr(files, "publish", publish)
        with closing(files.reader(path)) as other:
            backups.back_up(other, path, "battle")
        publish(draft, name)

    monkeypatch.setattr(files, "publish", overtaken)
    session.give(report(session, session.campaign.warbands[0].id))
    assert [(one.number, check(one.path)) for one in backups.backups_of(path)] == [(1, []), (2, [])]


def test_an_order_waits_for_the_disk(path, monkeypatch):
    synced = []
    monkeypatch.setattr(files, "is_durable", is_durable)
    monkeypatch.setattr(files, "sync", synced.append)
    with Session.open(path) as session:
        session.give(RenameCampaign(0, "Durable"))
        assert (session._store.db.pragma("synchronous"), synced) == (2, [path.parent])


def test_an_order_that_is_overtaken_cannot_be_so_again(session, band, path, monkeypatch):
    give, tries = session._give, []

    def overtaken(*order, **how):
        try:
            with closing(sqlite3.connect(path, timeout=0)) as other, other:
                other.execute("UPDATE head SET revision = revision + 1")
            tries.append("overtaken")
        except sqlite3.OperationalError:
            tries.append("first")
        assert len(tries) < 3
        return give(*order, **how)

    monkeypatch.setattr(session, "_give", overtaken)
    session.give(AdjustTreasury(band, 1, "Dues"))
    assert tries == ["overtaken", "first"]


def test_a_folder_that_cannot_be_synced_stops_nothing(tmp_path, monkeypatch):
    def fsync(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(files, "is_durable", is_durable)
    monkeypatch.setattr(os, "fsync", fsync)
    Session.create(tmp_path / "new", "New").close()
    assert name_in(library.delete(rename(tmp_path / "new", "Kept"))) == "Kept"


def test_another_driver_that_peewee_prefers_is_not_used(path, monkeypatch):
    monkeypatch.setattr(peewee, "sqlite3", None)
    assert name_in(rename(path, "Standard")) == "Standard"


@pytest.mark.parametrize("kind", ["limit", "tmpfs"])
def test_a_full_disk_leaves_no_part_of_a_file(tmp_path, kind, monkeypatch):
    with disk_of(kind, tmp_path / "disk") as disk:
        monkeypatch.setenv("WARBAND_HOME", str(disk.folder))
        with disk.full():
            library.set_last_opened(tmp_path / ("long" * 30))
            with pytest.raises(BadInput, match="unwritable"):
                write_starter(disk.folder / "house.toml", "town", "en")
        assert list(disk.folder.iterdir()) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "spoil",
    [
        os.unlink,
        lambda path: path.write_text("Dear diary"),
        lambda path: sql(path, "DELETE FROM head"),
        lambda path: sql(path, "PRAGMA user_version = 999"),
    ],
)
def test_a_seat_is_not_told_where_the_save_lies(path, spoil, language, capsys):
    spoil(path)
    assert run(["--save", str(path), "--lang", language, "--as", "Anyone", "show"]) == 2
    told = "".join(capsys.readouterr())
    assert told.strip()
    assert not any(part in told for part in (str(path.parent), path.name, "{"))


def test_paths_are_hidden_however_deep_they_lie():
    why = say("post.in_file", file="/srv/turn.txt", why=say("saves.locked", path="/srv/game"))
    assert Voice("en")(without_paths(why)).startswith("turn.txt: Another program is holding <save>")
