"""A league in its save and its archive, and the released saves as leagues."""

import gzip
import json
import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from data.packs.stock import RULE_SETS
from domain.league.records import OPPOSITE, all_records, as_reported, record_of
from domain.league.season import standings
from domain.opponent.strengths import STRENGTHS
from domain.orders.aftermath import Award
from domain.orders.fighting import StartBattle
from domain.orders.records import AmendBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.tabletop import StartAtTable
from domain.state.campaign import Fate
from domain.state.record import Party
from saves.archives.archive import read_archive, restore
from saves.archives.writing import write_archive
from saves.campaigns.check import check
from saves.disk.backups import backups_of
from saves.play.rounds import next_round
from saves.play.session import Session
from tests.support.league import foundings
from tests.support.saves import random_answer, sql

RELEASED = Path(__file__).parents[1] / "released" / "7cb21b2"
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def unpacked(name, folder):
    (folder / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return folder / name


def opened(name, folder):
    if name.endswith(".json"):
        return restore(read_archive(unpacked(name, folder).read_bytes()), folder / "new.warband")
    return Session.open(unpacked(name, folder))


def table_of(session):
    return {
        row.warband: (row.played, row.points) for row in standings(session.campaign, session.rules)
    }


@pytest.mark.parametrize("suffix", ["warband", "json"])
@every_rule_set
def test_format_1_keeps_its_count_of_battles_and_its_points(rules, suffix, tmp_path):
    (tmp_path / "raw").mkdir()
    raw = unpacked(f"{rules}-league.warband", tmp_path / "raw")
    (heading,), results, bands = (
        [json.loads(body) for (body,) in sql(raw, f"SELECT body FROM {table}")]
        for table in ("campaign", "result", "warband")
    )
    expected = {band["id"]: (0, 0) for band in bands}
    for one in results:
        if one.get("season", 1) == heading.get("season", 1):
            played, points = expected[one["warband"]]
            expected[one["warband"]] = (
                played + 1,
                points + {"won": 3, "drawn": 1}.get(one["outcome"], 0),
            )
    with opened(f"{rules}-league.{suffix}", tmp_path) as session:
        assert session.campaign.battles_played == heading["battles_played"] > 0
        assert len(session.campaign.results) == len(results)
        assert table_of(session) == expected


@every_rule_set
def test_an_old_outcome_is_amended_and_says_what_stays(rules, tmp_path):
    with opened(f"{rules}-league.warband", tmp_path) as session:
        before = session.campaign
        result = next(one for one in before.results if one.outcome == "won")
        sides = as_reported(before, record_of(before, result.battle))
        turned = tuple(replace(one, outcome=OPPOSITE[one.outcome]) for one in sides)
        played = session.give(AmendBattle(0, result.battle, turned))
        after = session.campaign
        assert "league.amended.not_kept" in [event.say.id for event in played.events]
        assert next(one.outcome for one in after.results if one.id == result.id) == "lost"
        assert (after.fighters, after.warbands) == (before.fighters, before.warbands)
        was, now = (
            next(row.points for row in one.seasons[0].standings if row.warband == result.warband)
            for one in (before, after)
        )
        assert now == was - 3
        assert check(session.path) == []
        session.undo()
        assert session.campaign == before


def club(path, rules, count):
    session = Session.create(path, "Club", rules, seed=1)
    for order in foundings(session.rules, count):
        session.give(order)
    return session


def sides_of(campaign, pair):
    return tuple(
        Party(band, outcome, tuple(Fate(one.id, "active") for one in campaign.fielded(band)))
        for band, outcome in zip(pair, ("won", "lost"), strict=True)
    )


@every_rule_set
def test_a_league_in_full_swing_survives_its_archive(rules, tmp_path):
    with club(tmp_path / "club.warband", rules, 9) as session:
        session.give(next_round(session.campaign, session.rules, "round_robin"))
        first, *others = (one.warbands for one in session.campaign.rounds[0].pairings)
        session.give(Report(0, sides_of(session.campaign, first)))
        for band in first:
            session.give(Award(band))
        session.give(VoidBattle(first[0], 1, "Wrong table"))
        session.give(Report(first[1], sides_of(session.campaign, first)))
        mission = next(iter(session.rules.pack.missions))
        player = STRENGTHS["simple"](session.rules)
        for pair in others:
            session.viewed = pair[0]
            session.give(StartBattle(*pair, mission), unattended=True)
            while not session.pending:
                session.give(player.advise(session.campaign.live_battle).order, typed=True)
        assert (len(session.campaign.live_battles), len(session.asked)) == (3, 3)
        text = write_archive(session.path)
        with restore(read_archive(text), tmp_path / "copy.warband") as copy:
            assert [one.stage for one in all_records(copy.campaign)][:2] == ["decided", "proposed"]
            assert record_of(copy.campaign, 1).motion.reason == "Wrong table"
            assert sorted(copy.asked) == sorted(session.asked)
            for one in (session, copy):
                random = Random(1)
                for pair in others:
                    one.viewed = pair[0]
                    while one.pending:
                        one.answer(random_answer(one.pending.question, random))
                one.give(VoidBattle(0, 1))
            assert copy.campaign == session.campaign
            assert check(copy.path) == []


def test_battles_that_begin_together_share_a_backup_and_a_proposal_makes_none(tmp_path):
    with club(tmp_path / "club.warband", "town", 6) as session:
        bands = [band.id for band in session.campaign.warbands]
        session.give(Report(bands[0], sides_of(session.campaign, bands[:2])))
        assert backups_of(session.path) == []
        for pair in (bands[:2], bands[2:4]):
            session.give(StartAtTable(*pair), unattended=True)
        (backup,) = backups_of(session.path)
        os.utime(backup.path, (0, 0))
        session.give(StartAtTable(*bands[4:]), unattended=True)
        assert len(backups_of(session.path)) == 2
