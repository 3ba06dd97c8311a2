import json
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from domain.core.say import BadInput
from domain.orders.warbands import RenameCampaign
from saves.campaigns import library
from saves.campaigns.check import check
from saves.campaigns.restoring import deleted_campaigns, restore
from saves.db import opening
from saves.disk import files
from saves.disk.backups import back_up, backups_of
from saves.play.session import Session
from tests.support.journeys import started
from tests.support.saves import as_an_older_release_crashed, files_beside, name_in, report, sql
from tui.cli.root import run


def with_backups(path):
    """Backups 1 and 2 are named One and Two, and the save Now."""
    for name in ("One", "Two", "Now"):
        with Session.open(path) as session:
            session.give(RenameCampaign(0, name))
        if name != "Now":
            with closing(files.reader(path)) as db:
                back_up(db, path, "battle")
    return path


@pytest.fixture
def save(path):
    return with_backups(path)


@pytest.fixture
def shelved(path):
    home = library.new_path("game")
    home.parent.mkdir(parents=True)
    return with_backups(path.rename(home))


@contextmanager
def open_elsewhere(path):
    code = (
        "import pathlib, sys; from saves.play.session import Session;"
        "session = Session.open(pathlib.Path(sys.argv[1])); print(1, flush=True); sys.stdin.read()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code, path], stdin=pipe, stdout=pipe) as other:
        assert other.stdout.readline()
        yield


def spoil_table(path, table):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    ((size,),) = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_a_restore_can_itself_be_taken_back(save):
    before = save.read_bytes()
    done = restore(save, 1)
    assert (name_in(save), check(save), done.kept.read_bytes()) == ("One", [], before)
    assert restore(save).backup.number == 2
    restore(save, 3)
    assert name_in(save) == "Now"
    assert [one.reason for one in backups_of(save)] == ["battle"] * 2 + ["replaced"] * 3


@pytest.mark.parametrize("junk", [b"", b"junk" * 5000])
def test_a_damaged_save_is_kept_with_its_log(save, junk):
    logged = as_an_older_release_crashed(save, "Last")
    save.write_bytes(junk)
    kept = restore(save).kept
    assert kept.name == "0003-damaged.warband"
    assert (kept.read_bytes(), files.companions(kept)[0].read_bytes()) == (junk, logged)
    assert (name_in(save), check(save)) == ("Two", [])


def test_a_faulty_backup_is_refused_or_passed_over(save):
    sql(backups_of(save)[1].path, "UPDATE fighter SET xp = xp + 1")
    before = files_beside(save)
    for number, message in ((2, "unsound"), (9, "unknown")):
        with pytest.raises(BadInput, match=message):
            restore(save, number)
    assert files_beside(save) == before
    assert restore(save).backup.number == 1


@pytest.mark.parametrize("move", [restore, library.delete])
def test_a_save_that_is_open_elsewhere_stays_where_it_is(save, move):
    with open_elsewhere(save), pytest.raises(BadInput, match="in_use"):
        move(save)
    assert (name_in(save), len(backups_of(save))) == ("Now", 2)


def test_a_save_that_is_replaced_as_it_is_opened_is_not_used(save, monkeypatch):
    connect = files.connect

    def overtaken(uri):
        db = connect(uri)
        monkeypatch.setattr(files, "connect", connect)
        restore(save)
        return db

    monkeypatch.setattr(files, "connect", overtaken)
    with pytest.raises(BadInput, match="locked"):
        files.writer(save)
    assert (name_in(save), check(save)) == ("Two", [])


def test_a_long_reader_keeps_one_view_and_holds_up_no_writer(path):
    count = "SELECT count(*) FROM journal"
    ((lines,),) = sql(path, count)
    with closing(opening.snapshot(path)) as db, files.transaction(db, "DEFERRED"):
        db.execute_sql("SELECT revision FROM head").fetchall()
        with Session.open(path) as session:
            session.give(RenameCampaign(0, "Meanwhile"))
        assert db.execute_sql(count).fetchall() == [(lines,)]
    assert name_in(path) == "Meanwhile"


def test_damage_is_never_backed_up(path):
    spoil_table(path, "mention")
    with closing(files.writer(path)) as db, pytest.raises(BadInput, match="damaged"):
        back_up(db, path, "battle")
    assert backups_of(path) == []


def test_the_commands_list_and_restore(save, capsys):
    def told(*words):
        return run(["--save", str(save), *words]), "".join(capsys.readouterr())

    listed = json.loads(told("backups", "--json")[1])["backups"]
    assert [(one["number"], one["name"]) for one in listed] == [(1, "One"), (2, "Two")]
    assert "перед боем" in told("--lang", "ru", "backups")[1]
    assert told("restore", "7")[0] == 2
    done = json.loads(told("restore", "1", "--json")[1])
    assert (done["restored"], done["kept"]) == (1, str(backups_of(save)[-1].path))
    assert "0004-replaced.warband" in told("restore")[1]
    assert name_in(save) == "Two"


@pytest.mark.parametrize("command", ["backups", "restore"])
def test_a_seat_has_neither_command(save, command, capsys):
    ((band,), *_) = sql(save, "SELECT name FROM warband")
    assert run(["--save", str(save), "--as", band, command]) != 0
    assert str(save.parent) not in "".join(capsys.readouterr())
    assert name_in(save) == "Now"


def test_a_deleted_campaign_comes_back_by_command(shelved, capsys):
    library.delete(shelved)
    assert run(["backups", "--deleted"]) == 0
    assert str(shelved) in capsys.readouterr().out
    assert run(["--save", str(shelved), "restore"]) == 0
    assert (name_in(shelved), deleted_campaigns()) == ("Now", [])


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_app_restores_the_open_campaign(save, language):
    async with started(language, save) as player:
        await player.press("B down enter escape")
        assert player.campaign.name == "Now"
        await player.press("enter right enter")
        assert player.campaign.name == "One"
        assert "0003-replaced.warband" in "".join(player.text.replace("│", "").split())


async def test_the_app_stays_on_its_campaign_when_another_has_it_open(save):
    async with started("en", save) as player:
        with open_elsewhere(save):
            await player.press("B enter y")
        assert "open in another window" in player.text
        assert player.campaign.name == "Now"


async def test_the_app_brings_back_a_deleted_campaign(shelved):
    async with started("en", shelved) as player:
        await player.press("C d y D enter y")
        assert player.campaign.name == "Now"


async def test_the_app_offers_backups_for_a_damaged_save(shelved):
    library.set_last_opened(shelved)
    spoil_table(shelved, "fighter")
    async with started("en") as player:
        assert "damaged" in player.text
        await player.press("enter y")
        assert player.campaign.name == "Two"
    assert backups_of(shelved)[-1].reason == "damaged"


async def test_a_seat_sees_no_backups(save):
    async with started("en", save) as player:
        player.session.seat = player.desk.warband
        await player.press("B")
        assert len(player.player.app.pages) == 1
        assert player.player.app.notice.error


async def test_damage_in_mid_session_is_one_message_and_can_be_mended(save, monkeypatch):
    spoil_table(save, "journal")
    monkeypatch.setattr("saves.db.opening.SCANNED_UP_TO", 0)
    async with started("en", save) as player:
        await player.press("6")
        assert player.text.count("is damaged") == 1
        await player.press("down a 2 7 1 T")
        with pytest.raises(BadInput, match="damaged"):
            player.session.give(report(player.session, player.desk.warband))
        await player.press("B enter y")
        assert player.campaign.name == "Two"
