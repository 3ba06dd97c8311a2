"""A tracked battle, and a go whose answers and dice come with it."""

import random

import pytest

from data.words.voice import LANGUAGES, Voice
from domain.combat.tracking import is_tracked, tracker_of
from domain.core.say import BadInput, Problem, Refusal
from domain.core.table import likely_answer
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, Go
from domain.orders.records import ConfirmBattle
from domain.orders.tabletop import StartAtTable
from domain.orders.told_ahead import GoAsTold, forecast, read_faces
from domain.orders.tracking import SettleRoll, Track
from domain.state.battle import Deed
from domain.town.ruleset import make_rules
from saves.campaigns.sample import create_sample


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    found = {}
    for rules in ("town", "doors"):
        path = tmp_path_factory.mktemp(rules) / "campaign.db"
        with create_sample(path, "en", rules, seed=1, opponent="") as session:
            found[rules] = session.campaign, session.rules
    return found


class Evening:
    def __init__(self, campaign, rules, count=0, tracked=True, mission=""):
        self.campaign, self.rules, self.tracker = campaign, rules, tracker_of(rules)
        own, enemy = (band.id for band in campaign.warbands)
        enemy = 0 if count else enemy
        self.give(StartAtTable(own, enemy, count, "Orc", mission=mission, tracked=tracked))

    @property
    def battle(self):
        return self.campaign.battle

    def give(self, order, **how):
        played = play(order, self.campaign, self.rules, policy=likely_answer, **how)
        self.campaign, self.told = played.campaign, [event.say for event in played.events]

    def __getitem__(self, name):
        return next(unit for unit in self.battle.units if unit.name == name)

    def mark(self, name, *marks):
        for mark in marks:
            self.give(Track(self[name].warband, self[name].id, mark))
            assert self.told

    def end(self):
        self.give(EndTurn(self.battle.side(self.battle.turn).warband))

    @property
    def owed(self):
        return [(due.kind, due.who) for due in self.tracker.due(self.battle) if not due.only_if]

    def settle(self, name, kind, result):
        self.give(SettleRoll(self[name].warband, self[name].id, kind, result))


@pytest.fixture
def town(samples):
    return Evening(*samples["town"])


@pytest.fixture
def doors(samples):
    return Evening(*samples["doors"])


def test_wounds_shake_fell_and_finish_without_a_soak(town):
    town.mark("Kuzma", "wound")
    assert (town["Kuzma"].wounds, town["Kuzma"].shaken) == (1, True)
    town.mark("Kuzma", "wound")
    assert town["Kuzma"].status == "dying"
    town.mark("Kuzma", "wound")
    assert (town["Kuzma"].status, town.battle.pool(2)) == ("out", 5)
    with pytest.raises(Refusal):
        town.mark("Kuzma", "shaken")


def test_a_pool_runs_dry(town):
    town.mark("Osip", "benny_back", *["benny"] * 5)
    with pytest.raises(Refusal, match="bennies"):
        town.mark("Osip", "benny")


def test_kills_go_to_the_latest_fallen_and_then_ask_whom(town):
    town.mark("Fedot", "down")
    town.mark("Savva", "down")
    town.mark("Marta", "kill")
    town.mark("Osip", "kill", "kill")
    felled = [town[name].felled_by for name in ("Savva", "Fedot", "Varvara")]
    assert felled == [town["Marta"].id, town["Osip"].id, town["Osip"].id]
    assert (town["Osip"].kills, town["Varvara"].status) == (2, "dying")


def test_a_turn_lists_its_rolls_in_the_order_of_the_rules_and_rolls_none(town):
    for name in ("Varvara", "Fedot", "Savva"):
        town.mark(name, "down")
    town.mark("Dunya", "fled")
    town.mark("Anka", "shaken")
    town.end()
    dying = [("dying", name) for name in ("Varvara", "Fedot", "Savva")]
    assert town.owed == [("rout", "The Ash Street Rats"), *dying, ("recover", "Anka")]
    rout = town.tracker.due(town.battle)[0]
    assert "-2" in Voice("en", town.rules.pack.name_of)(rout.roll)
    assert town.battle.rolled == 0
    town.settle(town.battle.unit(rout.fighter).name, "rout", "failure")
    assert town.battle.winner == 1


@pytest.mark.parametrize(
    ("result", "status", "owed"),
    [
        ("critical", "out", []),
        ("failure", "dying", []),
        ("success", "stabilized", []),
        ("raise", "active", [("recover", "Kuzma")]),
    ],
)
def test_a_dying_roll_is_taken_once(town, result, status, owed):
    town.mark("Kuzma", "down")
    town.end()
    town.settle("Kuzma", "dying", result)
    assert (town["Kuzma"].status, town.owed) == (status, owed)
    with pytest.raises(Refusal, match="not_due"):
        town.settle("Kuzma", "dying", result)


def test_who_was_near_a_fall_may_panic_and_then_owes_a_rally(town):
    town.mark("Kuzma", "wound", "wound", "wound")
    town.end()
    town.settle("Anka", "casualty", "critical")
    town.end()
    town.end()
    assert town.owed == [("rally", "Anka")]
    town.settle("Anka", "rally", "success")
    assert town.owed == [("recover", "Anka")]


def test_where_only_a_death_alarms_allies_they_are_reminded_in_the_same_turn(samples):
    campaign, rules = samples["town"]
    game = Evening(campaign, make_rules(rules.pack, {**rules.options, "casualty_on_fall": "off"}))
    game.mark("Kuzma", "down")
    game.end()
    assert "casualty" not in {due.kind for due in game.tracker.due(game.battle)}
    game.settle("Kuzma", "dying", "critical")
    assert "casualty" in {due.kind for due in game.tracker.due(game.battle)}


def test_the_last_kill_is_marked_before_the_field_is_won(samples):
    game = Evening(*samples["town"], count=1)
    game.mark("Orc 1", "down")
    game.mark("Marta", "kill", "objective")
    game.end()
    after = game.campaign.warbands[0].aftermath
    assert (after.outcome, after.fates[0].kills, after.fates[0].objective_xp) == ("won", 1, 1)


@pytest.mark.parametrize(("mission", "left"), [("", 0), ("corridor", 4)])
def test_a_mission_at_the_table_keeps_one_roll_from_taking_a_whole_side(samples, mission, left):
    doors = Evening(*samples["doors"], count=7, mission=mission)
    doors.mark("Orc 7", "down")
    doors.settle("Orc 1", "morale", "flees")
    assert len(doors.battle.standing(2)) == left


def test_doors_takes_initiative_hit_points_a_kill_and_morale(doors):
    own, (first, second, *_) = doors.battle.units[0].name, doors.battle.of_side(2)
    doors.settle(own, "initiative", "2")
    assert (doors.battle.turn, doors.owed) == (2, [])
    doors.mark(first.name, "wound", "wound", "heal")
    assert doors[first.name].hit_points == first.hit_points - 1
    doors.mark(first.name, "down")
    doors.mark(own, "kill")
    assert (doors[first.name].felled_by, doors[own].spoils > 0) == (doors[own].id, True)
    doors.settle(second.name, "morale", "wavers")
    assert doors[second.name].wavering
    doors.end()
    doors.end()
    assert ([kind for kind, _ in doors.owed], doors.battle.rolled) == (["initiative"], 0)


def test_a_seat_challenges_to_it_and_marks_only_its_own(samples):
    campaign, rules = samples["town"]
    own, enemy = (band.id for band in campaign.warbands)
    challenge = StartAtTable(own, enemy, tracked=True).as_given_from(own, campaign)
    campaign = play(challenge, campaign, rules).campaign
    campaign = play(ConfirmBattle(enemy, campaign.records[-1].id), campaign, rules).campaign
    assert is_tracked(campaign.battle)
    theirs = campaign.battle.of_side(2)[0].id
    assert Track(enemy, theirs, "down").why_not_from(own, campaign)
    assert not Track(enemy, theirs, "down").why_not_from(enemy, campaign)
    with pytest.raises(Refusal, match="not_yours"):
        play(Track(own, theirs, "down"), campaign, rules)
    assert (
        play(Track(own, campaign.battle.units[0].id, "kill"), campaign, rules).question.warband
        == enemy
    )


def test_nothing_is_marked_where_the_app_rolls(samples):
    with pytest.raises(Refusal, match="not_tracked"):
        Evening(*samples["town"], tracked=False).mark("Marta", "wound")


@pytest.mark.parametrize("rules", ["town", "doors"])
@pytest.mark.parametrize("count", [0, 5])
def test_any_marks_lead_to_an_end_and_can_be_told(samples, rules, count):
    game, chance = Evening(*samples[rules], count), random.Random(count)
    voices = [Voice(language, game.rules.pack.name_of) for language in LANGUAGES]
    while not game.battle.is_over:
        unit, dues = chance.choice(game.battle.units), game.tracker.due(game.battle)
        order = Track(unit.warband, unit.id, chance.choice([*game.tracker.marks, "kill"]))
        texts = [text for due in dues for text in (due.roll, due.brief, *due.results.values())]
        if chance.random() < 0.15:
            order = EndTurn(game.battle.side(game.battle.turn).warband)
        elif dues and chance.random() < 0.5:
            due = chance.choice(dues)
            warband = game.battle.unit(due.fighter).warband
            order = SettleRoll(warband, due.fighter, due.kind, chance.choice(["", *due.results]))
        rolled = game.battle.rolled
        try:
            game.give(order)
        except Problem as problem:
            assert isinstance(order, Track)
            texts.append(problem.why)
        assert game.battle.rolled == rolled or order.result == ""
        assert all("{" not in voice(text) for text in texts + game.told for voice in voices)


def blow(samples, faces):
    game = Evening(*samples["town"], tracked=False)
    go = Go(game["Marta"].warband, game["Marta"].id, (Deed("attack", units=(game["Fedot"].id,)),))
    asked = forecast(go, game.battle, game.rules, {}).questions
    answers = tuple((topic, question.default) for topic, question in asked.items())
    game.give(GoAsTold(go.warband, go.fighter, go.deeds, answers, read_faces(faces)), typed=True)
    return game


def test_one_line_serves_the_trait_die_the_wild_die_aces_and_damage(samples):
    game = blow(samples, "2, 6+1 8+5 3")
    totals = [text.args["total"] for text in game.told if text.id in ("town.roll", "town.damage")]
    assert (totals, game.battle.rolled) == ([(7,), 16], 0)


def test_a_miss_passes_over_the_damage(samples):
    assert blow(samples, "2 1 7 7").told[-1].args == {"faces": "7 7"}


@pytest.mark.parametrize("faces", ["9", "5 7", "5 x", "5 3 0", "-1"])
def test_a_wrong_face_is_refused(samples, faces):
    with pytest.raises(BadInput):
        blow(samples, faces)
