import os
from collections import Counter
from itertools import cycle

import pytest

from domain.league.season import is_played_out, standings
from domain.opponent.rival_orders import UnseenBattle
from domain.opponent.rivals import next_fixture
from domain.orders.rounds import SetLeague
from domain.orders.season import EndSeason
from saves.campaigns.check import check
from saves.play.session import Session
from tests.support.seasons import fight
from tests.support.solo import fight_and_camp, let_rivals_catch_up, solo_session

BATTLES = int(os.environ.get("WARBAND_SOLO_BATTLES", "6"))


@pytest.mark.parametrize(("rules", "battles"), [("town", BATTLES), ("doors", 2)])
def test_a_solo_campaign_runs_to_its_end_and_its_save_is_sound(tmp_path, rules, battles):
    with solo_session(tmp_path / "solo.db", rules, rivals=2) as session:
        enemies = cycle(band.id for band in session.campaign.warbands[1:])
        missions = cycle(session.rules.pack.missions)
        session.give(SetLeague(0, {"season.battles": 2}))
        for _ in range(battles):
            fight_and_camp(session, next(enemies), next(missions))
            let_rivals_catch_up(session)
            if is_played_out(session.campaign, session.rules):
                session.give(EndSeason(0))
        campaign = session.campaign
    assert [len(campaign.results_of(band.id)) for band in campaign.warbands] == [battles] * 3
    assert len(campaign.seasons) == battles // 2
    assert not any(one.name[-1].isdigit() for one in campaign.fighters)
    assert check(tmp_path / "solo.db") == []


@pytest.fixture
def session(tmp_path):
    with solo_session(tmp_path / "solo.db", rivals=4) as session:
        yield session


def test_rivals_keep_pace_and_each_meets_every_other(session):
    assert next_fixture(session.campaign, session.rules) is None
    for _ in range(3):
        fight(session, session.campaign.warbands[0].id)
        let_rivals_catch_up(session)
    campaign = session.campaign
    assert {row.played for row in standings(campaign, session.rules)} == {3}
    assert set(
        Counter((one.warband, one.opponent or one.id) for one in campaign.results).values()
    ) == {1}


def test_the_journal_gets_the_result_and_the_careers_but_no_rolls(session):
    fight(session, session.campaign.warbands[0].id)
    order = UnseenBattle(*next_fixture(session.campaign, session.rules), "en")
    first, *rest = session.give(order).events
    assert first.say.id in ("rivals.won", "rivals.drawn")
    assert {"camp.fought", "camp.earned"} <= {event.say.id for event in rest}
    assert all(event.career for event in rest if not event.say.id.startswith("camp."))


def test_one_undo_takes_back_the_award_and_all_that_followed_even_after_a_restart(session):
    mine = session.campaign.warbands[0].id
    fight(session, mine)
    session.undo()
    before = session.campaign
    session.redo()
    let_rivals_catch_up(session)
    after = session.campaign
    assert after.battles_played == 3
    with Session.open(session.path) as again:
        again.undo()
        assert again.campaign == before
        assert not any(line.event.say.id == "rivals.won" for line in again.journal(live=True))
        assert check(session.path) == []
        again.redo()
        assert again.campaign == after
