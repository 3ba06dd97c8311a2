import errno
import os

import pytest

from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput, Refusal
from domain.orders.aftermath import Award
from domain.orders.warbands import RenameCampaign
from saves.campaigns.check import check
from saves.disk import backups, files
from saves.play.session import Session
from tests.support.saves import as_an_older_release_crashed, files_beside, report, sql


def another_database(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = wal")
    sql(path, "CREATE TABLE recipes (name)")


def scribble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:-8192] + b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary" * 100), "not_a_save"),
        (lambda path: path.write_bytes(b""), "not_a_save"),
        (another_database, "not_a_save"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (scribble, "damaged"),
        (lambda path: sql(path, "UPDATE fighter SET body = '{}'"), "damaged"),
        (lambda path: sql(path, "UPDATE pack SET body = body || ' '"), "damaged"),
        (lambda path: sql(path, "DELETE FROM pack"), "damaged"),
        (lambda path: sql(path, "DELETE FROM campaign"), "damaged"),
        (lambda path: sql(path, "DELETE FROM head"), "damaged"),
        (lambda path: sql(path, "DROP TABLE step"), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer"),
        (lambda path: path.chmod(0o444), "read_only"),
        (lambda path: path.unlink(), "missing"),
    ],
)
def test_an_unusable_file_gets_one_message_and_is_not_touched(path, spoil, message):
    spoil(path)
    before = files_beside(path)
    with pytest.raises(BadInput) as refused:
        Session.open(path)
    assert refused.value.why.id == f"saves.{message}"
    assert all(str(path) in Voice(language)(refused.value.why) for language in LANGUAGES)
    assert files_beside(path) == before


def test_a_read_only_save_can_be_shown_and_checked(path):
    path.chmod(0o444)
    before = files_beside(path)
    with Session.open(path, read_only=True) as session:
        assert len(session.campaign.warbands) == 2
        with pytest.raises(BadInput, match="read_only"):
            session.give(RenameCampaign(0, "No"))
        session.remember("tab", "journal")
    assert check(path) == []
    assert files_beside(path) == before


def test_creating_never_overwrites(path):
    before = files_beside(path)
    with pytest.raises(BadInput, match="exists"):
        Session.create(path, "Usurper")
    assert files_beside(path) == before


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path, monkeypatch, has_links):
    def no_link(*_):
        raise OSError(errno.EPERM, "no links here")

    if not has_links:
        monkeypatch.setattr(os, "link", no_link)
    Session.create(tmp_path / "first", "First").close()
    with pytest.raises(BadInput, match="exists"), files.new_file(tmp_path / "second") as draft:
        draft.write_text("mine")
        (tmp_path / "second").write_text("theirs")
    assert (tmp_path / "second").read_text() == "theirs"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "second"]


def test_a_deleted_saves_log_does_not_haunt_a_new_one(path):
    as_an_older_release_crashed(path, "Ghost")
    path.unlink()
    with Session.create(path, "Fresh") as fresh:
        assert fresh.campaign.name == "Fresh"


def test_backups_come_before_each_battle_and_rotate(session, band, path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    for _ in range(3):
        before = session.campaign
        session.give(report(session, band))
        with pytest.raises(Refusal) as refused:
            session.give(report(session, band))
        assert refused.value.why.id == "camp.aftermath_first"
        session.give(Award(band))
    names = sorted(file.name for file in backups.folder_of(path).iterdir())
    assert names == ["0002-battle.warband", "0003-battle.warband"]
    with Session.open(backups.backups_of(path)[-1].path) as backup:
        assert backup.campaign == before


def test_no_battle_begins_without_its_backup(session, band, path):
    backups.folder_of(path).write_text("in the way")
    before = session.campaign
    with pytest.raises(BadInput, match="backups"):
        session.give(report(session, band))
    assert session.campaign == before
