import pytest

from domain.core.say import Refusal
from domain.league.season import rating_history, season_so_far, standings
from domain.orders.market import Buy
from domain.orders.next_step import next_step
from domain.orders.roster import WriteIn
from domain.orders.season import EndSeason
from domain.orders.warbands import Disband
from domain.state.campaign import Honour
from domain.warband.economy import rating
from saves.play.session import Session
from tests.support.aftermath import camp, found, report
from tests.support.saves import start_battle
from tests.support.seasons import fight


@pytest.fixture
def rivals(tmp_path):
    with camp(tmp_path, ("Anna", "Boris", "Clara")) as session:
        second = found(session, "Rats", ("Xenia", "Yuri", "Zoya"))
        yield session, session.campaign.warbands[0].id, second


def order_of(session):
    return [(row.place, row.warband) for row in standings(session.campaign, session.rules)]


def test_wins_settle_equal_points(rivals):
    session, first, second = rivals
    for _ in range(3):
        fight(session, first, "drawn", kills=0)
    fight(session, second, "won")
    fight(session, second, "lost")
    session.give(WriteIn(first, "Denis", {}))
    top, bottom = standings(session.campaign, session.rules)
    assert top.margin == bottom.margin
    assert (top.warband, top.played, top.won, top.lost, top.points) == (second, 2, 1, 1, 3)
    assert (bottom.drawn, bottom.points, bottom.rating > top.rating) == (3, 3, True)


def test_rating_settles_equal_wins(rivals):
    session, first, second = rivals
    fight(session, first)
    fight(session, second)
    assert order_of(session) == [(1, first), (1, second)]
    session.give(Buy(second, "axe", session.campaign.warband(second).leader))
    assert order_of(session) == [(1, second), (2, first)]


def test_a_warband_cannot_win_by_staying_at_home(rivals):
    session, first, second = rivals
    fight(session, second, "lost", deaths=1)
    assert order_of(session) == [(1, second), (2, first)]


def test_the_ending_pays_records_and_starts_afresh(rivals):
    session, first, second = rivals
    economy = session.rules.pack.economy
    fight(session, second, "lost", deaths=1)
    for _ in range(economy.season_battles):
        assert next_step(session.campaign, session.rules, second).place != "season"
        fight(session, first, kills=1)
    assert next_step(session.campaign, session.rules, second).place == "season"
    before = session.campaign
    session.give(EndSeason(0))
    after, (season,) = session.campaign, session.campaign.seasons
    assert after.warband(first).treasury - before.warband(first).treasury == economy.season_prize
    assert (after.season, after.warband(second)) == (2, before.warband(second))
    assert season.most_kills == (Honour("Anna", "Irregulars", economy.season_battles),)
    assert [one.name for one in season.most_experienced] == ["Anna"]
    assert season.fallen == (Honour("Zoya", "Rats", 1),)
    fresh = season_so_far(after, session.rules)
    assert (fresh.champions, fresh.most_kills, fresh.fallen) == ([], (), ())
    assert next_step(after, session.rules, second).place != "season"
    session.give(Disband(first))
    with Session.open(session.path, read_only=True) as reopened:
        assert reopened.campaign.seasons == (season,)


def test_tied_champions_share_the_prize(rivals):
    session, first, second = rivals
    fight(session, first)
    fight(session, second)
    played = session.give(EndSeason(0))
    half = session.rules.pack.economy.season_prize // 2
    assert [(e.warband, e.coins) for e in played.events if e.coins] == [
        (first, half),
        (second, half),
    ]


def test_the_season_ends_only_in_camp_and_after_a_battle(rivals):
    session, first, _ = rivals
    with pytest.raises(Refusal, match="nothing_played"):
        session.give(EndSeason(0))
    fight(session, first)
    session.give(start_battle(session))
    with pytest.raises(Refusal, match="in_battle"):
        session.give(EndSeason(0))
    session.undo()
    report(session, "won", next(iter(session.rules.careers.endings)))
    with pytest.raises(Refusal, match="aftermath_first"):
        session.give(EndSeason(0))


def test_a_latecomers_history_runs_from_its_founding_to_now(rivals):
    session, first, _ = rivals
    fight(session, first)
    late = found(session, "Latecomers", ("Lev", "Mila"))
    opening = rating(session.campaign, session.rules, late)
    fight(session, first)
    fight(session, late, deaths=1)
    now = rating(session.campaign, session.rules, late)
    season = season_so_far(session.campaign, session.rules)
    row = next(row for row in season.standings if row.warband == late)
    assert rating_history(session.campaign, season, row) == [(1, opening), (3, now), (4, now)]
    assert now < opening


@pytest.mark.parametrize(("short", "steps"), [(1, 1), (0, 2)])
def test_a_reported_underdog_is_paid_for_each_full_gap(rivals, short, steps):
    session, first, second = rivals
    economy, own = session.rules.pack.economy, rating(session.campaign, session.rules, first)
    fight(session, first, enemy_rating=own + 2 * economy.underdog_gap - short)
    fight(session, second)
    helped, plain = session.campaign.warbands
    assert helped.treasury - plain.treasury == steps * economy.underdog_coins
