"""T11, T12: reports, injuries, absences and awards."""

import pytest

from domain.orders.aftermath import Award, ReportBattle, RollInjury
from domain.orders.roster import Hire
from domain.state.campaign import Fate
from tests.support.orders import Game


@pytest.fixture
def game():
    return Game()


def test_a_report_that_cannot_be_true_is_refused(game):
    anna = Fate(game["Anna"].id, "active")
    wrong = {
        "camp.nobody_fought": (),
        "camp.listed_twice": (anna, anna),
        "camp.no_such_fighter": (Fate(game["Yuri"].id, "active"),),
        "camp.negative": (Fate(anna.fighter, "active", kills=-1),),
        "camp.unknown": (Fate(anna.fighter, "asleep"),),
    }
    for message, fates in wrong.items():
        assert game.refuses(ReportBattle(game.ours, "won", fates)) == message


def test_injuries_come_before_experience_and_that_before_camp(game):
    game.report(Anna="out")
    assert game.refuses(Award(game.ours)) == "camp.injuries_first"
    game.injure("Anna", 6, 6)
    assert game.refuses(Hire(game.ours, "drifter", "Egor")) == "camp.aftermath_first"
    game.give(Award(game.ours))
    assert game.refuses(Award(game.ours)) == "camp.nothing_to_award"


def test_an_injury_is_never_applied_twice(game):
    again = RollInjury(game.ours, game["Anna"].id)
    game.report(Anna="stabilized")
    game.injure("Anna", 1, 1, 1)
    assert game.refuses(again) == "camp.already_rolled"
    game.give(Award(game.ours))
    assert game.refuses(again) == "camp.no_injury_roll"


def injury_dice(names, battles_before=0):
    game = Game()
    for _ in range(battles_before):
        game.suffer("Anna", "active")
    game.report(**dict.fromkeys(names, "out"))
    rolls = {name: game.give(RollInjury(game.ours, game[name].id)) for name in names}
    return {name: played.events[0].say.args["dice"] for name, played in rolls.items()}


def test_injury_dice_are_keyed_by_battle_and_fighter():
    names = ["Anna", "Boris", "Clara", "Denis"]
    dice = injury_dice(names)
    assert dice == injury_dice(names[::-1])
    assert dice != injury_dice(names, battles_before=1)
    assert any(faces != dice["Anna"] for faces in dice.values())


@pytest.mark.parametrize(("outcome", "stashed"), [("won", 1), ("drawn", 1), ("lost", 0)])
def test_the_dead_earn_nothing_and_a_defeat_loses_their_gear(game, outcome, stashed):
    game.suffer("Boris", "out", 1, 1, outcome=outcome)
    assert game.campaign.graveyard(game.ours) == [game["Boris"]]
    assert (game["Boris"].xp, game["Boris"].gear, len(game.band.stash)) == (0, (), stashed)


def test_an_absence_counts_down_with_his_own_warbands_battles(game):
    game.suffer("Boris", "stabilized", 1, 2)
    game.give(ReportBattle(game.theirs, "won", (Fate(game["Yuri"].id, "active"),)))
    for left in (2, 1):
        assert game["Boris"].absent == left
        report = ReportBattle(game.ours, "won", (Fate(game["Boris"].id, "active"),))
        assert game.refuses(report) == "camp.not_fit"
        game.suffer("Anna", "active", outcome="won")
    assert (game["Boris"].is_fit, game["Boris"].xp) == (True, 1)


def test_soreness_lasts_one_battle(game):
    def figures():
        summary = game.rules.sheets.summary(game["Anna"])
        return summary["pace"], summary["toughness"]

    game.suffer("Anna", "stabilized", 2, 3)
    assert figures() == (5, 4)
    game.suffer("Anna", "active")
    assert figures() == (6, 5)


def test_the_award(game):
    ids = [one.id for one in game.campaign.roster(game.ours)]
    fates = Fate(ids[0], "active", 2, 3), Fate(ids[1], "fled", 1, 1), Fate(ids[2], "out", 1)
    treasury = game.band.treasury + game.rules.pack.economy.income["won"]
    game.give(ReportBattle(game.ours, "won", fates, loot=25))
    game.injure("Clara", 6, 6)
    game.give(Award(game.ours))
    assert [one.xp for one in game.campaign.roster(game.ours)] == [7, 0, 3, 0]
    assert game.band.treasury == treasury + 25


@pytest.mark.parametrize("face", ["0", "7", "-1", "six", "²"])
def test_a_typed_face_must_be_on_the_die(game, face):
    game.report(Anna="out")
    assert game.refuses(RollInjury(game.ours, game["Anna"].id), face, typed=True) == "core.bad_face"


@pytest.mark.parametrize(
    ("replies", "is_marked"), [((6, 6), True), ((6, ""), True), (("",), False)]
)
def test_typed_dice_are_marked(game, replies, is_marked):
    game.report(Anna="stabilized")
    game.injure("Anna", *replies)
    assert (game.voice("core.typed") in game.log[0]) == is_marked
