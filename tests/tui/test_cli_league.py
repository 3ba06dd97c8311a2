import io
import json
import shlex
from pathlib import Path

import pytest

from saves.play.session import Session
from tui.cli import main

REPORT = """
[[sides]]
warband = "lant"
outcome = "won"
loot = 40
fighters = { %s }

[[sides]]
warband = "street"
outcome = "%s"
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, text=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        found = main(["--save", "club.warband", *shlex.split(line)])
        out, err = capsys.readouterr()
        assert found == status, err
        assert (out, err.count("\n")) == ("", 1) if status else not err, err
        return err or (json.loads(out) if "--json" in line else out)

    return run


class Club:
    def __init__(self, run, rules="town", more=()):
        run(f"--seed 5 new --rules {rules}")
        known = run(f"rules --rules {rules} --json")
        self.faction, self.mission = known["factions"][0]["id"], known["missions"][0]["id"]
        for name in ("Lantern", "Ash Street", *more):
            assert run(f"found '{name}' --faction {self.faction} --ready --json") == {"name": name}
        first, lantern, *_ = run("show --json")["warbands"]
        run(f"retire '{first['name']}'")
        self.names = [one["name"] for one in lantern["fighters"]]

    def report(self, fate="kills = 2", outcome="lost"):
        return REPORT % (f'"{self.names[0]}" = {{ {fate} }}', outcome)


def stored():
    with Session.open(Path("club.warband"), read_only=True) as session:
        return session.campaign


@pytest.mark.parametrize("rules", ["town", "doors"])
def test_a_report_is_disputed_confirmed_amended_and_voided(run, rules):
    club = Club(run, rules)
    before = run("show --json")["warbands"]
    assert run("--as lant battle report - --json", text=club.report()) == {
        "id": 1,
        "state": "proposed",
        "mission": None,
        "round": None,
        "sides": [
            {"warband": "Lantern", "outcome": "won", "confirmed": True},
            {"warband": "Ash Street", "outcome": "lost", "confirmed": False},
        ],
    }
    assert "Lantern has reported battle 1" in run("--as street show")
    assert run("--as street battle dispute 1 --reason No --json")["state"] == "disputed"
    assert run("--as lant battle amend 1 - --json", text=club.report("kills = 1"))["id"] == 1
    fates = f'fighters = {{ "{club.names[1]}" = {{ kills = 3 }} }}'
    assert run("--as ash battle confirm 1 --fates - --json", text=fates)["state"] == "aftermath"
    assert [one.kills for one in stored().fighters if one.kills] == [1, 3]
    run("--as ash orders -", text="award")
    run("orders -", text="award")
    assert run("battle show 1 --json")["state"] == "done"

    written, paid = run("battle show 1 --toml"), stored()
    run("battle amend 1 -", 1, written)
    richer = written.replace("loot = 40", "loot = 55")
    assert "Lantern gains 15" in run("--as ash battle amend 1 - --dry-run", text=richer)
    assert stored() == paid
    run("--as ash battle amend 1 -", text=richer)
    assert "Lantern gains 15" in run("--as lant battle show 1")
    assert "Lantern gains 15" in run("--as lant battle confirm 1")
    assert "Lantern gives back" in run("battle void 1 --reason Test")
    assert run("show --json")["warbands"] == before
    assert run("check --json")["ok"]


def test_a_bad_report_names_its_place_and_changes_nothing(run):
    club = Club(run)
    before, good = stored(), club.report()
    for text, said in (
        (club.report("kills = -1"), f"{club.names[0]}: kills: This must be at least 0"),
        (club.report("kils = 1"), 'There is no key "kils"'),
        (club.report('ended = "asleep"'), 'ended: "asleep" is unknown'),
        (club.report('ended = "absent", kills = 1'), "was absent"),
        (club.report(outcome="won"), "sides: Lantern, Ash Street cannot all have won"),
        (good.replace("street", "nobody"), "sides #2 (nobody): warband: No warband is called"),
        (REPORT % ("Zzz = {}", "lost"), "fighters: Zzz: Nobody in this warband"),
    ):
        Path("r.toml").write_text(text)
        told = run("battle report r.toml", 2)
        assert told.startswith("r.toml: ")
        assert said in told
    assert "standard input" in run("--as lant battle report r.toml", 1)
    assert stored() == before


def test_the_dead_are_named_only_in_the_battle_that_they_fought(run):
    club = Club(run, "doors")
    fatal = REPORT % (f'"{club.names[1]}" = {{ ended = "dead" }}', "lost")
    run("battle report -", text=fatal)
    run("orders -", text="award")
    assert "is dead" in run("battle report -", 2, fatal)
    assert "lives after all" in run("battle amend 1 -", text=fatal.replace("dead", "fled"))


def test_a_report_pasted_from_a_chat_may_name_a_stranger(run):
    Club(run)
    text = '[[sides]]\nwarband="lant"\noutcome="lost"\n[[sides]]\nstranger="Bob"\nrating=90'
    text = f"```toml\n{text}\n```".replace("=", "\N{NO-BREAK SPACE}=")
    sides = run("battle report - --json", text=text)["sides"]
    assert sides[1] == {"warband": "Bob", "outcome": "won", "confirmed": True}


def test_orders_find_their_battle_and_a_seat_undoes_its_own(run):
    club = Club(run, more=("Crows, Old", "Dogs"))
    start = f"battle start --mission {club.mission} --json --warbands"
    assert run(f"--as lant {start} lant,ash")["state"] == "proposed"
    assert run("--as ash battle confirm 1 --json")["state"] == "live"
    assert run(f"{start} 'Crows, Old,dogs'")["id"] == 2
    assert "battles 1, 2" in run("orders -", 2, "end")
    first = stored().battlefield(1)
    on_turn = first.side(first.turn).name
    run(f"--as '{on_turn}' orders -", text="end")
    assert on_turn in run("undo --dry-run")
    second = stored().battlefield(2)
    run("orders -", text=f"{second.side(second.turn).name}: end")
    assert "not a side" in run("--as dogs orders - --battle 1", 1, "end")
    run(f"--as '{on_turn}' undo")
    assert stored().battlefield(1).turn == first.turn
    assert stored().battlefield(2).turn != second.turn
    run(f"--as '{on_turn}' redo")
    assert stored().battlefield(1).turn != first.turn
    assert run("report --battle 2 --json")["battle"]["sides"][1]["name"] == "Dogs"


def test_rounds_and_settings_are_the_referees(run):
    Club(run, more=("Crows",))
    assert run("round show --json") == {"round": 0, "pairings": [], "bye": None}
    for line in ("round new", "league points.won=2"):
        assert "Only the referee" in run(f"--as lant {line}", 1)
    drawn = run("round new --pair lant,ash --bye crows --json")
    assert (drawn["round"], drawn["bye"]) == (1, "Crows")
    assert "postponed" in run("--as ash round postpone lant,ash")
    second = run("round new --pairing swiss --absent lant --json")
    assert sorted(second["pairings"][0]["warbands"]) == ["Ash Street", "Crows"]
    assert "From round 1" in run("round show")
    assert "points.lost takes" in run("league seats.trusted=yes points.lost=-1", 2)
    assert run("league --json")["settings"]["seats.trusted"] is False
    now = run("league points.drawn=2 seats.trusted=yes --json")["settings"]
    assert (now["points.drawn"], now["seats.trusted"]) == (2, True)
    crows = next(row for row in run("show --json")["standings"] if row["name"] == "Crows")
    assert (crows["byes"], crows["points"]) == (1, 2)


def test_the_computer_takes_its_own_aftermath(run):
    club = Club(run)
    run("found Moths --computer simple")
    run("--as lant battle report -", text=club.report().replace("street", "moths"))
    assert [band.name for band in stored().warbands if band.aftermath] == ["Lantern"]
    run("--as lant undo")
    assert run("battle list --json") == {"battles": []}
