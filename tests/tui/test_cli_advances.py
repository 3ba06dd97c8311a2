import io
import json

import pytest

from tests.support.aftermath import camp, found
from tui.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    with camp(tmp_path, ["Anna"], xp=5, fighting="d6") as session:
        found(session, "Bears", ["Bear", "Anna"], fighting="d12", xp=40)

    def run(*words, status=0):
        assert main(["--save", str(session.path), *words]) == status
        out, err = capsys.readouterr()
        return err or (json.loads(out) if "--json" in words else out)

    return run


@pytest.mark.parametrize("goal", ["improved_block", "Improved Block"])
def test_a_plan_lists_each_order_with_its_xp(run, goal):
    assert run("plan", "Anna", "--warband", "Irr", "--goal", goal, "--json") == {
        "xp": 20,
        "steps": [
            {"order": "improve skill fighting", "xp": 5},
            {"order": "learn edge block", "xp": 10},
            {"order": "learn edge improved_block", "xp": 20},
        ],
    }


def test_a_goal_may_be_named_in_russian_and_a_seat_means_its_own_fighter(run):
    assert run("--as", "Irr", "plan", "Anna", "--goal", "драка:d10", "--json")["xp"] == 10


def test_a_plan_that_cannot_be_made_says_why(run):
    assert "too few ranks" in run("plan", "Bear", "--goal", "vigor:d12", status=1)
    assert "Anna (Bears)" in run("plan", "Anna", "--goal", "block", status=2)
    assert "no goal" in run("plan", "Bear", "--goal", "flying", status=2)
    assert "--goal" in run("plan", "Bear", status=2)


def test_the_best_advice_is_an_order_that_can_be_given(run, monkeypatch):
    asked = ("advise", "Anna", "--warband", "Irr", "--against", "Bears", "--json")
    best = run(*asked)["advances"][0]
    assert best["fells"][1] - best["falls"][1] > best["fells"][0] - best["falls"][0]
    typed = f"Anna: {best['order']}".encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    run("--as", "Irr", "orders", "-")
    assert run(*asked) == {"advances": []}
