"""What a save keeps of a battle, and how it is read back."""

import json
from dataclasses import replace

import pytest

from domain.core.say import Refusal, say
from domain.core.table import Event
from domain.opponent.strengths import STRENGTHS
from domain.orders.computer import SetComputer
from domain.orders.fighting import Abandon, EndTurn, Retreat, StartBattle
from domain.orders.records import ReopenBattle
from domain.orders.tabletop import CallBattle, StartAtTable
from domain.replay.frames import board_of
from domain.replay.luck import Roll, luck_of, rolls_in
from saves.archives.archive import read_archive, restore
from saves.archives.writing import write_archive
from saves.campaigns.check import check
from saves.play.replays import replay_of
from tests.support.saves import ids, report, sql


def people(session):
    bands = [band.id for band in session.campaign.warbands]
    for band in bands:
        session.give(SetComputer(band, ""))
    return bands


def begin(session):
    mission = next(iter(session.rules.pack.missions))
    session.give(StartBattle(*people(session), mission), unattended=True)


def on_turn(session):
    battle = session.campaign.live_battle
    return battle.side(battle.turn).warband


def end_turns(session, count):
    for _ in range(count):
        session.give(EndTurn(on_turn(session)), unattended=True)


def cells(frame):
    return {piece.id: piece.at for piece in frame.pieces}


def test_a_battle_between_rivals_replays_whole_though_the_journal_has_none_of_its_blows(fought):
    replay = replay_of(fought, 1)
    first, *turns = replay.turns
    assert (first.round, first.side) == (0, 0)
    assert [(turn.round, turn.side) for turn in turns[:2]] in ([(1, 1), (1, 2)], [(1, 2), (1, 1)])
    assert all(turn.frame for turn in replay.turns)
    assert turns[-1].events[-1].say.id in ("battle.won", "battle.drawn")
    assert replay.board.rows == fought.rules.board(replay.record.mission).rows
    assert "battle.turn" not in [line.event.say.id for line in fought.journal(limit=1000)]


def test_each_frame_has_those_who_moved_where_that_turns_log_left_them(fought):
    seen = 0
    for turn in replay_of(fought, 1).turns:
        last = {fighter: event.say for event in turn.events for fighter in event.fighters}
        moved = {one: told.args["cell"] for one, told in last.items() if told.id.endswith(".moves")}
        assert {one: str(cells(turn.frame)[one]) for one in moved} == moved
        seen += len(moved)
    assert seen > 10


def test_undo_and_redo_take_a_turn_out_of_the_replay_and_put_it_back(fought):
    begin(fought)
    end_turns(fought, 2)
    deployed = replay_of(fought, 2).turns[0].frame
    player = STRENGTHS["simple"](fought.rules, 1)
    while cells(replay_of(fought, 2).turns[1].frame) == cells(deployed):
        fought.give(player.advise(fought.campaign.live_battle).order, unattended=True)
    end_turns(fought, 1)
    whole = replay_of(fought, 2).turns
    assert whole[0].frame == deployed
    assert cells(whole[1].frame) != cells(deployed)
    fought.undo()
    assert len(replay_of(fought, 2).turns) == 2
    fought.redo()
    assert replay_of(fought, 2).turns == whole


def test_a_reopened_battle_goes_on_without_the_aftermath_that_was_taken_back(fought):
    begin(fought)
    end_turns(fought, 2)
    fought.give(Retreat(on_turn(fought)), unattended=True)
    fought.give(ReopenBattle(0, 2), unattended=True)
    end_turns(fought, 1)
    fought.give(Abandon(0))
    _, reopened, last = replay_of(fought, 2).turns
    told = [event.say.id for event in reopened.events]
    assert told[told.index("battle.won") + 1] == "league.reopened"
    assert reopened.frame and not last.frame


@pytest.mark.parametrize("tracked", [False, True])
def test_a_battle_at_a_table_has_squads_and_no_map(fought, tracked):
    own, _ = people(fought)
    fought.give(StartAtTable(own, count=3, opponent="Guests", tracked=tracked), unattended=True)
    end_turns(fought, 1)
    fought.give(CallBattle(own, 1), unattended=True)
    replay = replay_of(fought, 2)
    assert replay.board is None
    assert replay.names[1] == "Guests"
    assert all({piece.side for piece in turn.frame.pieces} == {1, 2} for turn in replay.turns)
    assert replay.turns[-1].round == 1


def test_a_battle_from_before_frames_replays_as_its_log(fought):
    begin(fought)
    end_turns(fought, 3)
    fought.give(Retreat(on_turn(fought)), unattended=True)
    whole = replay_of(fought, 2).turns
    sql(fought.path, "UPDATE journal SET body = json_remove(body, '$[2]')")
    assert list(replay_of(fought, 2).turns) == [replace(turn, frame=None) for turn in whole]
    with pytest.raises(Refusal, match=r"replay\.no\.log"):
        replay_of(fought, 1)


def test_a_reported_battle_has_no_replay(fought):
    fought.give(report(fought, people(fought)[0]), unattended=True)
    with pytest.raises(Refusal, match=r"replay\.no\.elsewhere"):
        replay_of(fought, 2)


def test_a_map_that_house_rules_have_redrawn_is_shown_as_it_was(fought):
    replay, old = replay_of(fought, 1), fought.rules.pack
    maps = {key: replace(one, rows=one.rows[::-1][1:]) for key, one in old.maps.items()}
    new, frame = replace(old, maps=maps), replay.turns[0].frame
    assert board_of(frame, [new, old]).rows == replay.board.rows
    assert board_of(frame, [new]) is None


def test_an_archive_carries_the_replay(fought, tmp_path):
    with restore(read_archive(write_archive(fought.path)), tmp_path / "b.warband") as restored:
        assert replay_of(restored, 1).turns == replay_of(fought, 1).turns


def test_check_finds_a_damaged_frame(fought):
    cut = "substr(json_extract(body, '$[2]'), 1, 400)"
    sql(fought.path, f"UPDATE journal SET body = json_replace(body, '$[2]', {cut})")
    assert ids(check(fought.path)) == ["saves.fault.unreadable"]


def test_a_frame_takes_under_two_kilobytes(fought):
    films = [
        line["film"] for line in json.loads(write_archive(fought.path))["journal"] if "film" in line
    ]
    assert 0 < sum(map(len, films)) < 2000 * len(replay_of(fought, 1).turns)


def test_turning_points_are_the_least_likely_successes_in_order(fought):
    replay = replay_of(fought, 1)
    won = sorted(roll.chance for turn in replay.turns for roll in turn.rolls if roll.succeeded)
    assert sorted(point.roll.chance for point in replay.turning_points) == won[:5]
    assert replay.turning_points == sorted(replay.turning_points)


@pytest.mark.parametrize(
    ("told", "rolls"),
    [
        ([say("town.roll", chance=0.25, result=(say("town.result.raised_hit"),))], [(0.25, True)]),
        ([say("town.roll", chance=0.5, result=(say("town.result.critical"),))], [(0.5, False)]),
        ([say("town.roll", chance=1.0, result=(say("town.result.success"),))], []),
        ([say("doors.save", chance=0.25, result=say("doors.result.saves"))], [(0.25, True)]),
        ([say("doors.morale", chance=0.25), say("doors.nerve.flees")], [(0.75, False)]),
        ([say("doors.morale", chance=0.25), say("doors.nerve.wavers")], [(0.75, True)]),
        ([say("doors.breaks_free", chance=0.75)], [(0.25, True)]),
    ],
)
def test_a_rolls_chance_is_that_of_the_outcome_which_its_side_wanted(told, rolls):
    assert [roll[2:] for roll in rolls_in([Event(one) for one in told])] == rolls


@pytest.mark.parametrize(
    ("successes", "verdict"),
    [(3, "cursed"), (5, "unkind"), (10, "fair"), (11, "kind"), (13, "blessed")],
)
def test_luck_is_judged_by_the_spread_of_the_rolls(successes, verdict):
    luck = luck_of(Roll(n, 1, 0.5, n < successes) for n in range(16))
    assert (luck.expected, luck.spread, luck.verdict) == (8, 2, verdict)
