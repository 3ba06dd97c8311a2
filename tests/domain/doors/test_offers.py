"""Which deeds a fighter is offered, and what he is shown before he orders one."""

import pytest

from tests.support.doors_scenes import (
    CORRIDOR,
    Game,
    anna,
    boris,
    chances,
    fighter,
    ground,
    horse,
    monster,
    reserve,
    topic,
)

ALWAYS = {
    "move",
    "attack",
    "charge",
    "face",
    "parry",
    "punch",
    "kick",
    "grapple",
    "hold",
    "use",
    "rummage",
}


@pytest.mark.parametrize(
    ("hers", "more"),
    [
        ({}, {"drop", "sheathe"}),
        ({"gear": [], "conditions": ["prone"]}, {"stand"}),
        ({"conditions": ["disarmed"]}, {"drop", "draw sword"}),
        ({"rides": True}, {"drop", "sheathe", "dismount"}),
        ({"gear": ["sword", "mail", "sling"]}, {"drop", "sheathe", "draw sling", "shoot"}),
        (
            {"gear": ["sling", "dagger"]},
            {"drop", "sheathe", "draw dagger", "shoot sling", "shoot dagger"},
        ),
        ({"at": "H9"}, {"drop", "sheathe", "jump", "leap"}),
    ],
)
def test_he_is_offered_the_deeds_that_he_has(hers, more):
    assert (
        set(Game([anna(**hers), horse(), boris()], map=ground(H9="^")).offers("Anna"))
        == ALWAYS | more
    )


@pytest.mark.parametrize(
    ("hers", "his", "deed", "styles"),
    [
        ({}, {}, "attack", ["too_much"]),
        ({}, {"rides": True}, "attack", ["unhorse", "horse", "too_much"]),
        ({}, {"rides": True}, "charge", ["unhorse", "horse", "too_much"]),
        ({}, {}, "move", ["flee"]),
        ({}, {"at": "H2"}, "move", []),
        ({"gear": ["sling"]}, {}, "shoot sling", ["arcing", "too_much"]),
        ({"gear": ["spear"]}, {}, "shoot spear", ["too_much"]),
    ],
)
def test_the_ways_in_which_a_deed_can_be_done(hers, his, deed, styles):
    offer = Game([anna(**hers), boris(**his), horse(2)]).offers("Anna")[deed]
    assert [boost.id for boost in offer.boosts] == styles


def test_a_target_behind_a_wall_leaves_the_shot_open_to_one_who_can_arc():
    def reason(weapon):
        game = Game([anna(gear=[weapon]), boris("P2")], map=ground(M2="#"))
        refused = game.offers("Anna")[f"shoot {weapon}"].refusal
        return refused and topic(refused)

    assert (reason("sling"), reason("light_crossbow")) == (None, "out_of_sight")


def test_he_is_shown_the_cells_where_he_can_end_his_move():
    fighters = [anna("A1", move=2), fighter("Ivo", "B1"), boris("T9")]
    assert Game(fighters).reach("Anna") == {"C1", "A2", "B2", "A3"}
    assert Game(fighters).reach("Anna", "attack") == set()


def test_a_full_rank_is_not_among_them():
    rank = [fighter("Ivo", "C2", gear=["flail"]), fighter("Yuri", "C4")]
    game = Game([anna("B3", move=2), *rank, boris("T3")], map=CORRIDOR)
    assert game.reach("Anna") == {"A2", "A3", "A4", "B2", "B4", "D3"}


@pytest.mark.parametrize(
    ("verb", "at", "path"),
    [("move", "E2", "C2 D2 E2"), ("charge", "Boris", "C2 D2 E2"), ("shoot", "Boris", "C2 D2 E2")],
)
def test_he_is_shown_the_path(verb, at, path):
    shown = Game([anna(gear=["spear"]), boris("F2")]).preview("Anna", verb, at)
    assert [str(cell) for cell in shown.path] == path.split()


@pytest.mark.parametrize(
    ("cell", "mods", "warning"),
    [("B8", (), ["retreat"]), ("B9", (), ["flee"]), ("B8", ("flee",), ["flee"]), ("B3", (), [])],
)
def test_he_is_warned_when_a_move_leaves_melee(cell, mods, warning):
    shown = Game([anna(), boris()]).preview("Anna", "move", cell, *mods)
    assert [topic(line) for line in shown.lines] == ["cells", *warning]


@pytest.mark.parametrize(("gear", "warned"), [(["flail"], True), ([], False)])
@pytest.mark.parametrize(
    ("verb", "hers", "at"), [("charge", ["sword"], "H2"), ("grapple", [], "C2")]
)
def test_he_is_warned_when_the_target_strikes_first(verb, hers, at, gear, warned):
    shown = Game([anna(gear=hers), boris(at, gear=gear)]).preview("Anna", verb, "Boris")
    assert ("strikes_first" in map(topic, shown.lines)) == warned


def test_the_odds_of_a_charge_count_every_blow():
    fighters = [
        anna(**monster("1", attacks=2, gear=[])),
        boris("H2", hit_points=1, armor_class=7, gear=[]),
    ]
    assert chances(Game(fighters).preview("Anna", "charge", "Boris").odds) == {
        "miss": 0.3025,
        "falls": 0.6975,
    }


@pytest.mark.parametrize(
    ("left", "odds", "dire"), [(5, {"hit": 4 / 6, "falls": 2 / 6}, True), (7, {"hit": 1}, False)]
)
def test_he_who_may_give_up_his_shield_is_told_whether_the_hit_could_kill(left, odds, dire):
    game = Game([anna(), boris(gear=["shield"], hit_points=left)])
    asked = game.do("Anna: attack Boris", dice=[20, 1]).question("shield")
    assert (chances(asked.odds), asked.dire) == (odds, dire)


def told(game, message):
    return next(event.say.args for event in game.events if topic(event.say) == message)


@pytest.mark.parametrize(("conditions", "chance"), [([], 0.4), (["fatigued"], 0.3)])
def test_a_save_is_told_with_its_chance(conditions, chance):
    game = Game([anna(), boris(conditions=conditions)]).do("Anna: punch Boris", dice=[20, 1, 20])
    assert (told(game, "save")["chance"], topic(told(game, "save")["result"])) == (chance, "saves")


@pytest.mark.parametrize(("conditions", "in_36"), [([], 10), (["fatigued"], 15)])
def test_a_morale_test_is_told_with_the_chance_of_flight(conditions, in_36):
    game = Game([anna(), boris(), reserve(tests_morale=True, conditions=conditions)])
    game.do("Anna: attack Boris", dice=[20, 6, 6, 6])
    assert told(game, "morale")["chance"] == pytest.approx(in_36 / 36)
