from pathlib import Path

import pytest

from tests.support.typed_town import after_a_battle
from tests.tui.test_cli_league import run, stored

__all__ = ["run"]
REPORT = """%s
[[sides]]
warband = "%s"
outcome = "won"

[[sides]]
warband = "%s"
outcome = "lost"
"""


@pytest.fixture
def club(run):
    after_a_battle(Path("club.warband")).close()


def holders(run):
    return {one["id"]: one["holder"] for one in run("town --json")["districts"] if one["holder"]}


def test_the_town_is_off_until_it_is_switched_on(run):
    assert "which has no town" in run("new --sample --town --rules doors", 2)
    run("new")
    assert run("town --json") == {"round": 0, "districts": [], "captives": []}
    assert "league town=yes" in run("town")
    assert "season.battles" not in run("league town=perhaps season.battles=2", 2)
    run("league town=yes season.battles=0", 2)
    assert stored().town == ()
    run("league town=yes town.surgeon=no")
    assert stored().town == ("districts", "captives", "errands", "upkeep", "events", "finale")
    assert run("league --json")["settings"]["town.surgeon"] is False
    assert "Switched off in the town: The surgeon." in run("town")


def test_the_town_as_json_and_as_text(run, club):
    town = run("town --json")
    assert (town["round"], len(town["districts"])) == (2, 12)
    assert town["captives"] == [{"name": "Kuzma", "warband": "Ash Street", "held_by": "Lantern"}]
    mill = next(one for one in town["districts"] if one["id"] == "mill")
    assert (list(mill), mill["name"]) == (["id", "name", "holder", "neighbours"], "Windmill")
    assert holders(run) == {"mill": "Lantern"}
    own = run("--as ash town")
    assert "In captivity: Kuzma." in own and "taken from them" in own and "Lantern:" not in own
    assert "Ваши пленники: Kuzma." in run("--lang ru town --warband lantern")
    shown = run("show")
    assert "captive of Lantern" in shown and "Holds: Windmill" in shown and 'Marta "' in shown
    assert "Then, in town: 3 can still run an errand, collect the yield" in shown


def test_a_seat_gives_only_its_own_orders_in_town(run, club):
    run("--as ash orders -", 1, "let go Kuzma")
    run("--as lantern orders -", text="выкуп Kuzma 7\nсобытие\nпоручения\nподвести счёт")
    assert "Ash Street pays 7 crowns for Kuzma." in run("--as ash orders -", text="pay Kuzma")
    assert run("town --json")["captives"] == []


def test_a_battle_is_for_a_district(run, club):
    assert "district: " in run("battle report -", 2, REPORT % ('district = "moon"', "Ash", "Lan"))
    run("battle report -", text=REPORT % ('district = "Монетный двор"', "Ash", "Lan"))
    assert holders(run) == {"mill": "Lantern", "mint": "Ash Street"}
    report = run("battle show 2 --toml")
    assert 'district = "mint"' in report
    run("battle amend 2 -", text=report.replace('"mint"', '"mill"'))
    assert holders(run) == {"mill": "Ash Street"}
    run("orders -", text="award")
    started = run("battle start --warbands lantern,ash --district chapel --json")
    assert (started["district"], started["state"]) == ("chapel", "live")


def test_a_solo_season_is_played_by_commands_to_its_finale(run):
    run("--seed 2 new --town")
    faction = run("rules --json")["factions"][0]["id"]
    run(f"found Lantern --faction {faction} --ready")
    run(f"retire '{stored().warbands[0].name}'")
    run("league season.battles=3")
    for name in ("Rooks", "Owls", "Crows"):
        run(f"found {name} --faction {faction} --computer simple")
    for number in (1, 2, 3, 4):
        paired = run("round show --json")
        assert paired["round"] == number
        pair = next(one["warbands"] for one in paired["pairings"] if "Lantern" in one["warbands"])
        if "Unless you choose" in run("town"):
            run("orders -", text="stake")
        pair.remove("Lantern")
        run("battle report -", text=REPORT % ("", "Lantern", *pair))
        run("orders -", text="injury\naward\nevent\nerrands\nclose books")
    assert "Lantern" in holders(run).values()
    assert "Lantern takes the Town Hall" in run("export --format bulletin")
    story = run("export --format chronicle")
    assert story.count("\n## Battle ") == len(run("battle list --json")["battles"]) > 4
    assert "The top two will fight for the Town Hall." in story
    assert run("season end --json") == {"season": 1, "champions": ["Lantern"]}
    assert run("check --json")["ok"]
