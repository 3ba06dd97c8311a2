import json
from dataclasses import replace

import pytest

from data.packs.stock import stock_pack
from domain.core.say import BadInput, Refusal, Words
from domain.league.season import season_so_far
from domain.orders.market import Buy
from domain.orders.season import EndSeason
from domain.orders.warbands import AdjustTreasury
from saves.archives.archive import is_archive, move_in, read_archive, restore
from saves.archives.format import sealed
from saves.archives.writing import write_archive
from saves.campaigns.check import check
from saves.campaigns.sample import create_blank, create_sample
from tests.support.exports import hostile_sample, play_on
from tests.support.saves import report, start_battle

ALL = 10**9


@pytest.fixture
def old(tmp_path):
    with hostile_sample(tmp_path / "old.warband") as session:
        yield session


def assert_restores(old, path):
    text = write_archive(old.path)
    with restore(read_archive(text.encode()), path) as new:
        assert (new.campaign, new.rules.pack) == (old.campaign, old.rules.pack)
        assert (new.pending, new.typed_dice, new.notice) == (old.pending, old.typed_dice, None)
        assert new.journal(limit=ALL) == old.journal(limit=ALL)
        assert new.battle_log(ALL) == old.battle_log(ALL)
    assert check(path) == []
    assert write_archive(path) == text


@pytest.mark.parametrize("seed", range(4))
def test_export_then_import_is_the_identity(tmp_path, seed):
    with hostile_sample(tmp_path / "old.warband", "ru" if seed % 2 else "en", seed) as old:
        old.give(EndSeason(0))
        for stop in range(2):
            play_on(old, seed + 10 * stop, 60)
            assert_restores(old, tmp_path / f"{stop}.warband")


def test_a_live_battle_and_its_open_order_come_back(old, tmp_path):
    old.give(start_battle(old))
    old.typed_dice = True
    seed = 0
    while not old.pending:
        play_on(old, seed := seed + 1, 1)
    assert old.campaign.live_battle
    assert_restores(old, tmp_path / "new.warband")


def test_undo_in_a_restored_save_marks_no_old_line(old, tmp_path):
    with restore(read_archive(write_archive(old.path)), tmp_path / "new.warband") as new:
        new.give(AdjustTreasury(new.campaign.warbands[0].id, 5, "toll"))
        new.undo()
        assert new.journal(limit=ALL, live=True) == old.journal(limit=ALL, live=True)


def test_restoring_never_overwrites(old):
    with pytest.raises(BadInput, match=r"saves\.exists"):
        restore(read_archive(write_archive(old.path)), old.path)


@pytest.mark.parametrize(
    ("part", "key", "value", "resealed", "cause"),
    [
        ("fighters", "xp", 99, False, "edited"),
        ("fighters", "xp", "many", True, "bad_value"),
        ("fighters", "warband", 999, True, "unsound"),
        ("fighters", "gear", [{"id": 3, "kind": "laser"}], True, "unsound"),
        ("warbands", "treasury", 10**6, True, "unsound"),
        ("warbands", "leader", 999, True, "unsound"),
        ("journal", "say", {"a.b": {"n": None}}, True, "bad_value"),
        ("", "warband_export", 3, True, "newer"),
        ("", "pack", {}, True, "bad_value"),
    ],
)
def test_a_tampered_export_leaves_no_file(old, tmp_path, part, key, value, resealed, cause):
    document = json.loads(write_archive(old.path))
    (document[part][0] if part else document)[key] = value
    text = sealed(document) if resealed else json.dumps(document)
    with pytest.raises(BadInput) as refused:
        restore(read_archive(text), tmp_path / "out" / "new.warband")
    assert refused.value.why.id == f"exports.{cause}"
    assert list(tmp_path.glob("out/*")) == []


def test_an_export_is_known_however_it_was_saved(old):
    text = write_archive(old.path)
    laid_out = json.dumps(json.loads(text), indent=4)
    for data in (text.encode("utf-16"), text.encode("utf-8-sig"), laid_out, json.loads(text)):
        assert is_archive(data)
        assert read_archive(data).campaign == old.campaign
    assert not any(map(is_archive, (b"", b"\xff\x00", '{"name": "warband_export"}', [])))
    with pytest.raises(BadInput, match=r"exports\.broken"):
        read_archive(text[:-100])


def told(session, **filters):
    return [line.event.say for line in session.journal(limit=ALL, live=True, **filters)]


def without_ids(session, band):
    return [
        replace(one, id=0, warband=0, died_in=0, gear=[(i.kind, i.paid) for i in one.gear])
        for one in session.campaign.fighters
        if one.warband == band.id
    ]


@pytest.mark.parametrize("which", [0, 1])
def test_a_warband_moves_with_its_past_in_one_order(old, tmp_path, which):
    band = old.campaign.warbands[which]
    old.give(Buy(band.id, min(old.rules.pack.gear, key=lambda k: old.rules.pack.gear[k].price)))
    band = old.campaign.warband(band.id)
    archive = read_archive(write_archive(old.path, band.id))
    assert (archive.name, archive.is_campaign, archive.campaign.seed) == (band.name, False, 0)
    with create_sample(tmp_path / "new.warband", "en") as new:
        before = new.campaign
        move_in(archive, new)
        moved = new.campaign.warbands[-1]
        assert without_ids(new, moved) == without_ids(old, band)
        assert (moved.treasury, len(moved.stash)) == (band.treasury, len(band.stash))
        assert len(new.campaign.results_of(moved.id)) == len(old.campaign.results_of(band.id))
        pairs = zip(old.campaign.roster(band.id), new.campaign.roster(moved.id), strict=True)
        for was, now in pairs:
            assert told(new, fighter=now.id, career=True) == told(old, fighter=was.id, career=True)
            assert (moved.leader == now.id) == (band.leader == was.id)
        season = season_so_far(new.campaign, new.rules)
        assert season.fallen == season_so_far(before, new.rules).fallen
        assert [row.played for row in season.standings if row.warband == moved.id] == [0]
        assert check(new.path) == []
        with pytest.raises(Refusal, match=r"camp\.name_taken"):
            move_in(archive, new)
        new.undo()
        assert new.campaign == before
    with restore(archive, tmp_path / "alone.warband") as alone:
        assert without_ids(alone, *alone.campaign.warbands) == without_ids(old, band)


def test_entries_that_the_pack_lacks_are_named(tmp_path):
    stock = stock_pack("town")
    oar = replace(next(iter(stock.gear.values())), name=Words("Oar"), price=1)
    pack = replace(stock, gear=stock.gear | {"oar": oar})
    with create_blank(tmp_path / "old.warband", "ru", pack=pack) as old:
        old.give(Buy(band := old.campaign.warbands[0].id, "oar"))
        assert_restores(old, tmp_path / "same.warband")
        archive = read_archive(write_archive(old.path, band))
    with create_blank(tmp_path / "new.warband", "en") as new, pytest.raises(Refusal) as refused:
        move_in(archive, new)
    assert [name.args["en"] for name in refused.value.why.args["names"]] == ["Oar"]


def test_a_warband_leaves_only_from_camp(old):
    band = old.campaign.warbands[0].id
    old.give(report(old, band))
    with pytest.raises(Refusal, match=r"camp\.aftermath_first"):
        write_archive(old.path, band)
