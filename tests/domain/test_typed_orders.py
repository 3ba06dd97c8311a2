from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.words.vocabulary import spellings, vocabulary
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.grid import cell_named
from domain.core.say import BadInput, fold, verbatim
from domain.orders.aftermath import RollInjury
from domain.orders.fighting import EndTurn, Go
from domain.orders.roster import Spend
from domain.ruleset.views import Syntax
from domain.state.battle import Deed
from domain.typed_orders import parse_line
from tests.support.scenes import fighter, play

OURS = ["Anna", "Old", "Old Yefim", "Sir: Tom; the, Red", "Анна-Мария", "end"]
THEIRS = ["Boris", "Boris Wilder", "Wild", "D4", "E5 Rider", "Пётр", "Марта", "-", "+1"]
GRAMMAR = {
    "move": Syntax(slots=("cell",)),
    "stand": Syntax(),
    "attack": Syntax(mods={"wild": verbatim("яростно")}, slots=("unit",)),
    "cast": Syntax(
        what={"bolt": verbatim("Магическая стрела"), "warriors_gift": verbatim("Дар воина")},
        mods={"extra": verbatim("ещё"), "range": verbatim("дальность")},
        slots=("unit", "cell"),
    ),
}


@cache
def world():
    """Ours stand down column A and theirs down column B, under a grammar of no rule set's."""
    played = play(
        [fighter(name, f"A{row}") for row, name in enumerate(OURS, 1)]
        + [fighter(name, f"B{row}", 2) for row, name in enumerate(THEIRS, 1)]
    )
    return played.campaign, replace(
        played.rules, make_combat=lambda: SimpleNamespace(grammar=GRAMMAR)
    )


def parse(text, campaign=None):
    usual, rules = world()
    return parse_line(text, campaign or usual, rules, vocabulary(rules.pack))


def who(name):
    return next(one.id for one in world()[0].fighters if one.name == name)


def deed(verb, what="", units=(), cells=(), mods=()):
    return Deed(verb, what, tuple(map(who, units)), tuple(map(cell_named, cells)), tuple(mods))


def test_a_line_is_one_go():
    deeds = (deed("stand"), deed("move", cells=["C3"]), deed("attack", units=["Boris"]))
    assert parse("Anna: stand; move to c3; attack Boris;") == (Go(1, who("Anna"), deeds),)


@pytest.mark.parametrize("text", ["end", " END ", "конец хода"])
def test_end_is_given_for_the_side_whose_turn_it_is(text):
    assert parse(text) == (EndTurn(1),)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("attack Boris wild", deed("attack", units=["Boris"], mods=["wild"])),
        ("strike +wild boris", deed("attack", units=["Boris"], mods=["wild"])),
        ("attack Wild wild", deed("attack", units=["Wild"], mods=["wild"])),
        ("attack Boris Wilde", deed("attack", units=["Boris Wilder"])),
        ("attack B1", deed("attack", units=["Boris"])),
        ("attack E5", deed("attack", units=["E5 Rider"])),
        ("attack sir: tom; the, red", deed("attack", units=["Sir: Tom; the, Red"])),
        ("attack -", deed("attack", units=["-"])),
        ("attack +1 +wild", deed("attack", units=["+1"], mods=["wild"])),
        ("бьёт Марту яростно", deed("attack", units=["Марта"], mods=["wild"])),
        ("АТАКУЙ петр", deed("attack", units=["Пётр"])),
        ("move D4", deed("move", cells=["D4"])),
        ("идет в С3", deed("move", cells=["C3"])),
        ("cast bolt at D4, E5", deed("cast", "bolt", ["D4"], ["E5"])),
        ("cast warriors gift Old Ye", deed("cast", "warriors_gift", ["Old Yefim"])),
        ("колдует магическую стрелу +ещё", deed("cast", "bolt", mods=["extra"])),
        (
            "cast bolt +extra+extra at Boris, Wild,Boris range",
            deed("cast", "bolt", ["Boris", "Wild", "Boris"], mods=["extra", "extra", "range"]),
        ),
    ],
)
def test_deeds(text, meant):
    assert parse(f"Anna: {text}")[0].deeds == (meant,)


@pytest.mark.parametrize(
    ("typed", "name"),
    [*((name, name) for name in OURS + THEIRS), ("old y", "Old Yefim"), ("a2", "Old")],
)
def test_any_name_can_be_given_an_order(typed, name):
    assert parse(f"{typed}: stand")[0].fighter == who(name)


def test_of_two_namesakes_the_one_whose_turn_it_is_acts_and_a_target_goes_by_his_cell():
    campaign, _ = world()
    battle = campaign.battle.copy()
    twin = battle.unit(who("Boris")).fighter = replace(campaign.fighter(who("Boris")), name="Anna")
    campaign = replace(campaign.with_fighter(twin), battle=battle)
    assert parse("Anna: attack B1", campaign) == (
        Go(1, who("Anna"), (Deed("attack", units=(twin.id,)),)),
    )
    with pytest.raises(BadInput) as raised:
        parse("Old: attack Anna", campaign)
    assert raised.value.why.args["known"] == ("Anna (A1)", "Anna (B1)")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("improve skill fighting healing", Deed("improve_skill", "fighting", mods=("healing",))),
        ("улучшает навыки Драка, Лечение", Deed("improve_skill", "fighting", mods=("healing",))),
        ("learn edge fleet-footed", Deed("learn_edge", "fleet_footed")),
        ("improve attribute vig", Deed("improve_attribute", "vigor")),
        ("promote", Deed("promote")),
    ],
)
def test_camp_deeds(text, meant):
    assert parse(f"Boris: {text}") == (Spend(2, who("Boris"), meant),)


def test_each_deed_after_a_battle_is_an_order_of_its_own():
    anna = who("Anna")
    assert parse("Anna: injury; promote") == (RollInjury(1, anna), Spend(1, anna, Deed("promote")))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "Name: deed"),
        ("edn", 'mean "end"'),
        ("Anna:", "after the colon"),
        ("Ana: stand", 'mean "Anna"'),
        ("Anna: atack Boris", 'mean "attack"'),
        ("Anna: learn egde block", 'mean "learn edge"'),
        ("Anna: attack Borsi", 'mean "Boris"'),
        ("Anna: attack Bo", "Boris (B1), Boris Wilder (B2)"),
        ("Anna: attack Zzz", 'No fighter here is called "zzz"'),
        ("Anna: attack Z9", "Nobody is at Z9"),
        ("Anna: attack Boris +wlid", 'mean "wild"'),
        ("Anna: move Boris", "not a cell"),
        ("Anna: stand C3", 'nothing after "stand"'),
        ("Anna: cast blot", 'mean "bolt"'),
        ("Anna: learn skill", "Say which one"),
        ("Anna: stand; end", "line of its own"),
        ("Anna: stand; promote", "cannot share"),
        pytest.param("Anna: " + "stand;" * 400, "at most 2000", id="too long"),
    ],
)
def test_a_mistake_is_explained(text, told):
    with pytest.raises(BadInput) as raised:
        parse(text)
    assert told in Voice("en")(raised.value.why)


PIECES = [*OURS, *THEIRS, *GRAMMAR, *":;,+_ \x1b", "at", "bolt", "wild", "B1", "learn edge"]


@settings(max_examples=200)
@given(st.booleans(), st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8))
def test_any_text_is_an_order_or_a_message(has_start, pieces):
    try:
        assert parse("Anna: cast " * has_start + " ".join(pieces))
    except BadInput as problem:
        assert all(Voice(language)(problem.why) for language in LANGUAGES)


def test_every_verb_has_words_of_its_own_in_every_language():
    rules = play([fighter("Anna")], stage="camp").rules
    for language in LANGUAGES:
        assert {*rules.combat.grammar, *rules.careers.grammar} <= set(catalogue(language, "verbs"))
    words = [fold(word) for verb in catalogue("en", "verbs") for word in spellings("verbs", verb)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize(
    "text", ["Anna casts bolt as extra at Boris.", "Anna колдует стрелу в Boris, аспект ещё"]
)
def test_prose_takes_whatever_mods_the_rule_set_lists(text):
    assert parse(text)[0].deeds == (deed("cast", "bolt", ["Boris"], mods=["extra"]),)
