import shutil

import pytest

from domain.core.say import BadInput
from domain.orders.warbands import RenameCampaign
from saves.campaigns.check import check
from saves.campaigns.restoring import restore
from saves.disk.backups import backups_of, folder_of
from saves.exporters.formats import export
from saves.exporters.writing import write_text
from saves.play.session import Session
from tests.support.full_disk import disk_of
from tests.support.journeys import started
from tests.support.saves import report

NO_ROOM = "disk_full|no_room"


@pytest.fixture(params=["limit", "tmpfs"])
def disk(request, tmp_path):
    with disk_of(request.param, tmp_path / "disk") as disk:
        yield disk


@pytest.fixture
def path(disk, sample_file):
    return shutil.copy(sample_file, disk.folder / "game.warband")


def test_an_order_is_refused_and_then_play_goes_on(disk, session, path):
    session.give(RenameCampaign(0, "Before"))
    before = session.campaign, session.revision
    for attempt in (lambda: session.give(RenameCampaign(0, "Lost")), session.undo):
        with pytest.raises(BadInput, match=NO_ROOM), disk.full():
            attempt()
        assert not session.refresh()
        assert (session.campaign, session.revision) == before
    assert check(path) == []
    session.give(RenameCampaign(0, "After"))
    session.close()
    with Session.open(path) as again:
        assert again.campaign.name == "After"


def test_quitting_on_a_full_disk_loses_nothing(disk, session, path):
    session.give(RenameCampaign(0, "Long " * 5 + "name"))
    with disk.full():
        session.close()
    assert check(path) == []
    with Session.open(path) as again:
        assert again.campaign == session.campaign


def test_a_battle_waits_for_room_for_its_backup(disk, session, band, path):
    before = session.campaign
    with pytest.raises(BadInput, match=NO_ROOM), disk.full():
        session.give(report(session, band))
    assert (session.campaign, list(folder_of(path).iterdir())) == (before, [])
    session.give(report(session, band))
    assert [check(one.path) for one in backups_of(path)] == [[]]


def test_a_restore_with_no_room_leaves_the_save_in_place(disk, session, band, path):
    session.give(report(session, band))
    session.close()
    before = path.read_bytes()
    with pytest.raises(BadInput, match=NO_ROOM), disk.full():
        restore(path)
    assert (path.read_bytes(), len(backups_of(path))) == (before, 1)


def test_a_save_can_be_read_but_an_export_keeps_the_old_file(disk, path):
    file = disk.folder / "roster.md"
    file.write_text("last week")
    with disk.full(), Session.open(path, read_only=True) as session:
        text = export(session, "json", "en", 0, "md").text
        with pytest.raises(BadInput, match="cannot_write"):
            write_text(file, text)
    assert file.read_text() == "last week"
    assert not list(disk.folder.glob(".*"))
    write_text(file, text)
    assert file.read_text() == text


async def test_the_app_says_so_and_keeps_what_was_typed(disk, path):
    async with started("en", path) as player:
        name = player.campaign.name
        await player.press("C r x")
        with disk.full():
            await player.press("enter")
        assert "full" in player.text
        assert player.campaign.name == name
        await player.press("enter")
        assert player.campaign.name.endswith("x")
    assert check(path) == []
