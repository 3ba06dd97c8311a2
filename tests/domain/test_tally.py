import pytest

from domain.opponent.simulation_tally import Tally, rate, verdict


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_intervals(count, total, low, high):
    assert rate(count, total) == pytest.approx((count / total, low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ((0, 0), ("open", 0)),
        ((3, 0), ("open", 0)),
        ((25, 25), ("open", 0)),
        ((205, 195), ("fair", 0)),
        ((5400, 4600), ("fair", 0)),
        ((165, 235), ("edge", 2)),
        ((280, 120), ("unfair", 1)),
    ],
)
def test_a_verdict_claims_no_more_than_the_battles_show(wins, expected):
    assert verdict(wins) == expected


def test_tallies_add_up():
    won = Tally(battles=1, wins=(1, 0), side_wins=(0, 1), lengths={4: 1}, deaths={7: 0.5})
    drawn = Tally(battles=1, lengths={10: 1}, deaths={7: 0.5, 8: 1.0})
    total = won + drawn + won
    assert (total.battles, total.wins, total.side_wins, total.draws) == (3, (2, 0), (0, 2), 1)
    assert (total.mean_rounds, total.risk(7), total.risk(8)) == (6, 0.5, 1 / 3)
