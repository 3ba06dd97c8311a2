"""A turn that is written before its dice: groups, fallbacks, short runs and lists of faults."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.words.vocabulary import vocabulary
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.combat.intents import Intent
from domain.core.grid import cell_named, cells_apart
from domain.core.say import BadInput, Problem, Refusal
from domain.orders.fighting import Deploy
from domain.orders.intents import Pursue
from domain.orders.open_go import OpenGo
from domain.typed_orders import frontier, parse_line
from domain.typed_orders.faults import FaultyTurn
from domain.typed_orders.prompting import Completer, forecast
from domain.typed_orders.turn import read_turn
from saves.db.codec import read_order, write_order
from tests.domain.test_prose import field
from tests.support.orders import Game
from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish


def read(text, scene=None):
    scene = scene or field("en", "town")
    return read_turn(text, scene.campaign, scene.rules, vocabulary(scene.rules.pack))


def ids(*names):
    return tuple(one.id for one in field("en", "town").campaign.fighters if one.name in names)


def test_a_group_has_one_order_that_does_not_halt():
    ((order,),) = (line.orders for line in read("Hilda, Wren and Jack: take cover"))
    assert order == Pursue(1, Intent("cover"), ids("Hilda", "Wren", "Lame Jack"), halts=False)


def test_everyone_else_leaves_out_the_last_who_had_an_order():
    *_, last = read("Hilda: defend\nWren stays put\neveryone else: attack Grub, else the nearest")
    rest = ids("Father Odo", "Old Piet", "Lame Jack")
    assert last.orders == (Pursue(1, Intent("engage", *ids("Grub"), True), rest, halts=False),)


@pytest.mark.parametrize(("dice", "struck"), [([4, 6, 6, 5, 3], "Yuri"), ([1], "Xenia")])
def test_a_fallback_is_taken_only_when_the_target_is_down(dice, struck):
    fight = Skirmish(
        fighter("Anna", "B2", skills={"fighting": "d8"}),
        fighter("Boris", "B3"),
        fighter("Xenia", "C2", 2),
        fighter("Yuri", "C4", 2),
    ).do("Anna: attack Xenia", dice=dice)
    (order,) = read("Boris: attack Xenia, else the nearest", fight)[0].orders
    assert order.settled(0, fight.battle, fight.rules).units == (fight.unit(struck).id,)
    assert read_order("OpenGo", write_order(order)) == order


def test_a_comrade_stops_beside_a_runner_who_fell_short_and_still_strikes():
    fight = Skirmish(fighter("Anna", "A2"), fighter("Boris", "F5"), fighter("Xenia", "I3", 2))
    fight.do("Anna: run L2", dice=[1])
    taken = fight.unit("Anna").at
    fight.do(f"Boris: move {taken}; attack Xenia")
    assert cells_apart(fight.unit("Boris").at, taken) == 1
    told = [event.say.id for event in fight.events]
    assert "reading.stops_near" in told
    assert "battle.skipped" not in told


def test_a_comrade_who_went_where_he_meant_to_keeps_his_cell():
    fight = Skirmish(fighter("Anna", "A2"), fighter("Boris", "F5"), fighter("Xenia", "Z3", 2))
    assert fight.do("Anna: run H2", dice=[6]).refuses("Boris: move H2") == "cell_taken"


def test_a_line_that_needs_a_run_of_luck_is_accepted(monkeypatch):
    """Four blows must kill and a fifth must not. A narrow frontier stands in for a long turn."""
    monkeypatch.setattr(frontier, "FRONTIER", 3)
    monkeypatch.setattr(frontier, "_SAMPLED", 6)
    posts = [(n, "BCDE"[n]) for n in range(4)]
    fight = Skirmish(
        fighter("Runner", "A2"),
        *(fighter(f"Ours {n}", f"{column}1") for n, column in posts),
        *(fighter(f"Foe {n}", f"{column}2", 2) for n, column in posts),
        fighter("Guard", "H1"),
        fighter("Last", "H2", 2),
        map=["#....##.", "........", "########"],
    )
    blows = "".join(f"Ours {n}: attack Foe {n}\n" for n, _ in posts)
    blows += "Guard: attack Last\n"
    assert len(read(blows + "Runner: move G2; taunt Last", fight)) == 6
    with pytest.raises(Refusal):
        read(blows + "Runner: move F1", fight)


def test_luck_that_is_spread_over_a_full_frontier_is_put_together(monkeypatch):
    def corridor(first, second):
        foes = [fighter("X", "B1", 2, status=first), fighter("Y", "C1", 2, status=second)]
        return Skirmish(fighter("Anna", "A1"), fighter("Z", "H1", 2), *foes, map=["........"])

    one, another = corridor("out", "active"), corridor("active", "out")
    (move,) = parse_line("Anna: move D1", one.campaign, one.rules, vocabulary(one.rules.pack))
    both = [one.campaign, another.campaign]
    with pytest.raises(Refusal):  # No outcome was dropped, so this is proof.
        frontier.outcomes(move, both, one.rules)
    monkeypatch.setattr(frontier, "FRONTIER", 2)
    after, *_ = frontier.outcomes(move, both, one.rules)
    assert after.battle.unit(move.fighter).at == cell_named("D1")


def test_every_fault_comes_at_once_with_a_suggestion():
    text = "Hilda: attack Agnes\nWren shoots Ratcacher\nOdo: defend\nJack: move K4\nGrub: defend"
    with pytest.raises(BadInput) as raised:
        read(text)
    voice = Voice("en", field("en", "town").rules.pack.name_of)
    assert {one.line: voice(one.suggestion).strip() for one in raised.value.faults} == {
        1: "Within reach: Grub (D3).",
        2: 'Did you mean "Ratcatcher"?',
        4: 'Try "run K4".',
        5: 'Write "end" before the orders of the other side.',
    }


@pytest.mark.parametrize(
    "text", ["[quote]Hilda: defend\nWren: aim", "[quote]Hilda: defend[/quote]"]
)
def test_a_quote_is_never_an_order(text):
    with pytest.raises(BadInput) as raised:
        read(text)
    assert raised.value.why.id in ("reading.open_quote", "post.empty")


def test_a_corrected_case_names_its_fighter():
    scene = field("ru", "town")
    battle = scene.campaign.battle.copy()
    foe = next(one for one in battle.units if one.name == "Глеб")
    corrected = replace(foe.fighter, cases=("", "", "Глебушку", "", ""))
    fighters = tuple(corrected if one.id == foe.id else one for one in scene.campaign.fighters)
    campaign = replace(scene.campaign, fighters=fighters)
    (order,) = parse_line(
        "Злата бьёт Глебушку", campaign, scene.rules, vocabulary(scene.rules.pack)
    )
    assert order.deeds[0].units == (foe.id,)


def test_before_the_fight_a_move_is_a_deployment():
    game = Game()
    game.start()
    words = vocabulary(game.rules.pack)
    assert parse_line("Anna stands at B3.", game.campaign, game.rules, words) == (
        Deploy(game.ours, game["Anna"].id, cell_named("B3")),
    )


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("every", "everyone else:"),
        ("everyone else: ta", "take cover"),
        ("Hilda, W", "Wren"),
        ("Hilda, Wren: fo", "follow"),
        ("Hilda, Wren: follow the", "the leader"),
        ("Hilda: app", "approach and attack"),
        ("Hilda: approach and attack Ra", "Ratcatcher"),
        ("Hilda: attack Grub, el", "else"),
        ("Hilda: attack Grub, else the", "the nearest"),
    ],
)
def test_the_line_completes_groups_intents_and_fallbacks(text, ending):
    scene = field("en", "town")
    completer = Completer(
        scene.campaign, scene.rules, vocabulary(scene.rules.pack), Voice("en"), str
    )
    assert completer.endings(text)[1] == [ending]


def test_an_intent_and_an_open_go_are_forecast():
    scene = field("en", "town")
    pursue, blow = (read(text)[0].orders[0] for text in ("Jack charges Grub", "Hilda attacks"))
    (sketch,) = forecast(pursue, scene.campaign, scene.rules)
    assert "attack Grub" in Voice("en")(sketch.lines[0])
    assert isinstance(blow, OpenGo)
    assert forecast(blow, scene.campaign, scene.rules)[0].odds


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", ["town", "doors"])
def test_the_words_of_the_menu_are_understood(language, rules):
    scene = field(language, rules)
    voice, words = Voice(language, scene.rules.pack.name_of), vocabulary(scene.rules.pack)
    for unit in scene.battle.standing(1)[:3]:
        for offer in scene.rules.combat.offers(scene.battle, unit):
            line = f"{unit.name}: {voice(offer.label)}"
            (order,) = parse_line(line, scene.campaign, scene.rules, words)
            assert (order.deeds[0].verb, order.deeds[0].what) == (offer.deed.verb, offer.deed.what)


WORDS = [
    word
    for language in LANGUAGES
    for key, entry in catalogue(language, "reading").items()
    if key.startswith("words.")
    for word in entry.split("|")[:1]
]
PIECES = st.sampled_from(WORDS) | st.sampled_from(
    ["Hilda", "Jack", "Grub", "wolf", "attack", "cast", "bolt", "dagger", "C4", *":;,.-*>(", "[b]"]
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(PIECES, max_size=7))
def test_any_words_are_read_or_explained(pieces):
    with suppress(Problem):
        try:
            assert read(" ".join(["Hilda", *pieces]))
        except FaultyTurn as problem:
            assert all(Voice("ru")(one.advised(one.said)) for one in problem.faults)
