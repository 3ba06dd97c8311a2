import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from data.packs import stock
from domain.core.say import BadInput, Refusal
from domain.orders.roster import KeepNotes
from domain.orders.warbands import AdjustTreasury, RenameCampaign, SetOption
from saves.campaigns.check import check
from saves.disk import connections
from saves.play.session import Session
from tests.support.saves import files_beside, sql


def test_an_order_is_there_next_time_and_the_save_is_one_file(session, band, path):
    session.give(AdjustTreasury(band, 7, "toll"))
    session.close()
    assert list(files_beside(path)) == [path.name]
    treasury = session.campaign.warband(band).treasury
    assert sql(path, "SELECT treasury FROM warband WHERE id = ?", band) == [(treasury,)]
    with Session.open(path) as again:
        assert (again.campaign, again.revision) == (session.campaign, session.revision)


def test_a_killed_process_keeps_what_it_had_done(path):
    script = (
        "import os, sys, pathlib\n"
        "from domain.orders.warbands import RenameCampaign\n"
        "from saves.play.session import Session\n"
        "session = Session.open(pathlib.Path(sys.argv[1]))\n"
        "session.give(RenameCampaign(0, 'Survivor'))\n"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert list(files_beside(path)) == [path.name]
    assert check(path) == []
    for read_only in (True, False):
        with Session.open(path, read_only=read_only) as session:
            assert session.campaign.name == "Survivor"
    assert list(files_beside(path)) == [path.name]


def test_two_campaigns_are_open_at_once(session, tmp_path):
    with Session.create(tmp_path / "other ?#%.warband", "Other") as other:
        session.give(RenameCampaign(0, "First"))
        other.give(RenameCampaign(0, "Second"))
        assert [line.event.say.args["new"] for line in other.journal()] == ["Second"]
    assert sql(session.path, "SELECT name FROM campaign") == [("First",)]


@pytest.mark.parametrize(
    "write",
    [
        lambda session: session.give(RenameCampaign(0, "Late")),
        lambda session: session.undo(),
        lambda session: setattr(session, "typed_dice", True),
    ],
)
def test_a_write_on_a_stale_view_is_refused_and_the_view_catches_up(session, path, write):
    with Session.open(path) as other:
        other.give(RenameCampaign(0, "Early"))
        with pytest.raises(Refusal, match=r"saves\.stale"):
            write(session)
        assert session.campaign.name == "Early"
        assert not other.refresh()
        write(session)
        assert other.refresh()
        assert (other.campaign, other.typed_dice) == (session.campaign, session.typed_dice)


def test_a_full_disk_refuses_the_order_and_changes_nothing(session, band):
    db, before = session._store.db, (session.campaign, session.revision, session.journal())
    order = KeepNotes(band, session.campaign.warband(band).leader, "ж" * 20_000)
    db.pragma("max_page_count", db.pragma("page_count"))
    with pytest.raises(BadInput, match=r"saves\.disk_full"):
        session.give(order)
    assert (session.campaign, session.revision, session.journal()) == before
    assert not session.can_undo
    db.pragma("max_page_count", 100_000)
    session.give(order)
    assert check(session.path) == []


def test_a_locked_save_refuses_the_order(path, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0)
    with Session.open(path) as session, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BadInput, match=r"saves\.locked"):
            session.give(RenameCampaign(0, "Blocked"))
        session.remember("tab", "journal")
        assert (session.campaign.name, session.recall("tab")) == ("Sample campaign", "journal")


def test_the_place_and_typed_dice_are_kept_and_not_undone(session, path):
    session.give(RenameCampaign(0, "New"))
    session.remember("tab", "journal")
    session.typed_dice = True
    session.undo()
    with Session.open(path) as again:
        assert (again.recall("tab"), again.recall("row", "0")) == ("journal", "0")
        assert again.typed_dice


def test_rules_are_rebuilt_only_when_an_option_changes(session):
    rules = session.rules
    session.give(RenameCampaign(0, "New"))
    assert session.rules is rules
    key, option = next(iter(rules.pack.options.items()))
    session.give(SetOption(0, key, option.values[-1]))
    assert session.rules.options[key] == option.values[-1]
    session.undo()
    assert session.rules.options[key] == option.values[0]


def test_a_campaign_plays_by_its_own_copy_of_the_pack(path, monkeypatch):
    shipped = stock.stock_pack("town")
    stock.stock_pack.cache_clear()
    monkeypatch.setattr(stock, "PACKS", path.parent / "gone")
    with Session.open(path) as session:
        assert session.rules.pack == shipped


def test_a_step_records_its_author(session, path):
    session.give(RenameCampaign(0, "One"))
    session.author = "anna"
    session.give(RenameCampaign(0, "Two"))
    assert sql(path, "SELECT author FROM step") == [("",), ("anna",)]
