from random import Random

import pytest

from domain.core.say import Refusal
from domain.orders.aftermath import Award
from domain.orders.roster import Bench, Dismiss
from domain.orders.warbands import Disband, RenameCampaign
from saves.campaigns.check import check
from saves.db.changes import unpacked
from saves.play.session import Session
from tests.support.saves import play_at_random, report, sql


@pytest.mark.parametrize("seed", range(4))
def test_undo_then_redo_is_the_identity_also_across_a_restart(path, seed):
    random, session = Random(seed), Session.open(path)

    def restarted(session):
        session.close()
        again = Session.open(path)
        assert (again.campaign, again.pending) == (session.campaign, session.pending)
        assert (again.can_undo, again.can_redo) == (session.can_undo, session.can_redo)
        return again

    states = [session.campaign]
    for _ in range(120):
        played = play_at_random(session, random)
        if random.random() < 0.1:
            session = restarted(session)
        if played is None or played.question:
            continue
        states.append(session.campaign)
        depth, reach = 0, random.choice((0, 1, 1, 4))
        while depth < reach and session.can_undo:
            session.undo()
            depth += 1
            assert session.campaign == states[-1 - depth]
        if random.random() < 0.1:
            session = restarted(session)
        for _ in range(depth):
            session.redo()
        assert session.campaign == states[-1]
    session.close()
    assert len(states) > 30
    assert check(path) == []


def test_undo_says_what_it_undid_and_a_new_order_clears_redo(session):
    told = session.give(RenameCampaign(0, "One")).events[0].say
    assert session.undo() == ("saves.undone", {"what": told})
    with pytest.raises(Refusal, match="nothing_to_undo"):
        session.undo()
    session.give(RenameCampaign(0, "Two"))
    with pytest.raises(Refusal, match="nothing_to_redo"):
        session.redo()
    assert check(session.path) == []


def test_rows_that_were_deleted_come_back_in_their_places(session, band):
    before = session.campaign
    session.give(Dismiss(band, before.warband(band).leader))
    session.give(Disband(band))
    assert check(session.path) == []
    session.undo()
    session.undo()
    assert session.campaign == before


def test_a_step_holds_only_the_rows_that_changed(session, band, path):
    leader = session.campaign.warband(band).leader
    session.give(Bench(band, leader, True))
    (step,) = sql(path, "SELECT id, changes FROM step")
    assert [(change.table, change.row) for change in unpacked(*step)] == [("fighter", leader)]


def test_undo_reaches_back_to_the_previous_battle_and_no_further(session, band):
    before = []
    for _ in range(3):
        before.append(session.campaign)
        session.give(report(session, band))
        session.give(Award(band))
    while session.can_undo:
        session.undo()
    assert session.campaign == before[1]
    assert sql(session.path, "SELECT count(*) FROM step") == [(4,)]
