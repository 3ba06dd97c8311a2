"""The overlays' quick answers, against the rules' own slow ones."""

from dataclasses import replace
from random import Random

import pytest

from domain.core.grid import cell_named
from domain.core.say import Refusal
from domain.core.table import quiet_table
from domain.orders.fighting import EndTurn, StartBattle
from domain.state.battle import Deed
from domain.town.terrain import BLOCKED, MEDIUM, Body
from saves.campaigns.sample import create_sample
from tests.support import doors_scenes
from tests.support.scenes import anna, boris, fighter
from tests.support.skirmish import Skirmish

ARCHER = {"gear": ["bow"], "skills": {"shooting": "d8"}}
SWORDSMAN = {"skills": {"fighting": "d6"}}


def survey(game, name):
    return game.rules.lookout.survey(game.battle, game.unit(name))


def threats(game, cell, name="Anna"):
    return survey(game, name).threats(cell_named(cell))


def lands(preview):
    return 1 - sum(chance for outcome, chance in preview.odds if outcome.id.endswith("miss"))


@pytest.fixture(scope="module", params=["town", "doors"])
def scattered(request, tmp_path_factory):
    """The rules, and the sample's fighters strewn over a few maps."""
    path, random, battles = tmp_path_factory.mktemp("s") / "s", Random(5), []
    with create_sample(path, "en", request.param, opponent="") as session:
        rules, (first, second) = session.rules, session.campaign.warbands
        missions = list(rules.pack.usual_missions)[:4]
        played = session.give(StartBattle(first.id, second.id, missions[0]))
        while played.battle.phase == "deploy":
            played = session.give(EndTurn(played.battle.side(played.battle.turn).warband))
    for mission in missions:
        battle, board = played.battle.copy(), rules.board(mission)
        battle.mission = mission
        units = [unit for unit in battle.units if unit.at]
        cells = random.sample(list(filter(board.is_open, board.terrain)), len(units))
        for unit, cell in zip(units, cells, strict=True):
            unit.at = cell
        battles.append(battle)
    return rules, battles


def test_sight_is_what_the_rules_say(scattered):
    rules, battles = scattered
    for battle in battles:
        unit = battle.standing(1)[0]
        ground = rules.combat.fight(battle, quiet_table()).map
        view = rules.lookout.survey(battle, unit).sight(unit.at)
        for cell in rules.board(battle.mission).terrain.keys() - {unit.at}:
            if rules.pack.rules == "town":
                man = Body(cell, MEDIUM, ground.landscape.perch(cell, MEDIUM))
                cover = ground.cover(unit, man)
                assert view(cell) == {0: "open", BLOCKED: "hidden"}.get(cover, "covered")
            else:
                assert (view(cell) == "hidden") == bool(ground.layout.screen(unit.at, cell)[0])


def test_reach_is_that_of_the_deeds(scattered):
    rules, battles = scattered
    for battle in battles:
        unit = battle.standing(battle.turn)[0]
        walk, run = rules.lookout.survey(battle, unit).reach()
        assert walk == rules.combat.reach(battle, unit, Deed("move"))
        assert run.keys() == rules.combat.reach(battle, unit, Deed("run")) - walk
        for cell in sorted(run)[::20]:
            odds = rules.combat.preview(battle, unit, Deed("run", cells=(cell,))).odds
            assert run[cell] == pytest.approx(odds[-1].chance)


def test_no_walk_and_attack_is_worse_than_the_threat_shown(scattered):
    rules, battles = scattered
    compared = 0
    for battle in battles[:2]:
        him = battle.standing(3 - battle.turn)[1]
        before = battle.copy()
        shown = {one.by: one for one in rules.lookout.survey(battle, him).threats(him.at)}
        assert battle == before
        for enemy in battle.standing(battle.turn):
            ways = {c: w for c, w in rules.tactics.ways(battle, enemy).items() if w.may_act}
            for cell, way in ways.items():
                with rules.tactics.supposing(enemy, cell, way):
                    for verb in ("attack", "shoot"):
                        seen = rules.combat.preview(battle, enemy, Deed(verb, units=(him.id,)))
                        if not seen.refusal:
                            falls = sum(p for what, p in seen.odds if what.id.endswith("falls"))
                            assert shown[enemy.id].fells >= falls - 1e-9
                            compared += 1
    assert compared


def test_a_threat_is_the_attack_that_the_enemy_then_gets():
    game = Skirmish(anna("B2"), boris("M2", **SWORDSMAN), fighter("Gleb", "X2", 2))
    (threat,) = threats(game, "G2")
    game.do("Anna: move G2", "end", f"Boris: move {threat.start}")
    assert threat.hits == pytest.approx(lands(game.preview("Boris: attack Anna")))


def test_a_blow_after_a_run_needs_the_run_and_is_a_second_action():
    game = Skirmish(anna("B2"), boris("L2", **SWORDSMAN))
    (threat,) = threats(game, "B2")
    # Nine steps need a 3 on the running die; then a d6 at -2 must reach Parry 6.
    parry = game["Anna"]["parry"]
    assert (parry, threat.hits) == (6, pytest.approx(4 / 6 * 5 / 36))


def test_nobody_threatens_from_beyond_a_run_or_from_behind_a_wall():
    rows = ["." * 12 + "#" + "." * 13] * 5
    game = Skirmish(anna("B2"), boris("P2", **ARCHER), map=rows)
    assert threats(game, "K2") == []
    assert [one.how.id for one in threats(game, "Z2")] == ["board.how.shoot"]


def test_an_enemy_does_not_walk_through_him_to_his_back():
    rows = ["#" * 12, "." * 12, "#" * 12]
    fighters = [fighter("Anna", "B2"), fighter("Boris", "G2", 2), fighter("Gleb", "H2", 2)]
    game = doors_scenes.Game(fighters, map=rows)
    assert {str(one.start) for one in threats(game, "F2")} == {"G2"}


def test_a_shot_from_another_cell_has_the_odds_that_he_finds_there():
    game = Skirmish(anna("B2", **ARCHER), boris("R2"))
    (near,), (far,) = (survey(game, "Anna").strikes(cell_named(at)) for at in ("G2", "B2"))
    game.do("Anna: move G2")
    assert far.hits < near.hits == pytest.approx(lands(game.preview("Anna: shoot Boris")))


def test_the_command_radius_moves_with_the_leader():
    game = Skirmish(anna("B2"), fighter("Yuri", "L2"), boris("Z20"))
    led = [survey(game, "Anna").command(cell_named(at)).fighters for at in ("E2", "F2")]
    assert led == [(), (game.unit("Yuri").id,)]


def test_walking_off_leaves_both_alone():
    game = Skirmish(anna("B2"), fighter("Yuri", "C2"), boris("Z20"))
    own = survey(game, "Anna")
    assert [len(own.alone(cell_named(at)).fighters) for at in ("O2", "P2")] == [0, 2]
    assert cell_named("O2") in own.alone(cell_named("B2")).cells


def test_rules_without_a_lookout_say_so():
    rules = replace(Skirmish(anna(), boris()).rules, make_lookout=None)
    with pytest.raises(Refusal, match="lookout"):
        _ = rules.lookout
