import re
from dataclasses import replace
from functools import cache
from itertools import groupby

import pytest

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from data.rulebooks.book import WRITTEN, Rulebook, _tables, paragraphs
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.say import Words, say, term
from saves.campaigns.sample import create_sample

PACK = stock_pack("town")
# Tables of labels for cards, forms, questions and previews, which no log or refusal says.
LABELS = re.compile(
    r"\w+\.(short|column|card|form|figure|class|odds|state|note|gear|ask|legend|status\.active)\b"
)
SECTIONS = {
    "town": [*(f"T{n}" for n in range(1, 14)), *(f"S{n}" for n in range(1, 9))],
    "doors": [f"D{n}" for n in range(1, 12)],
}
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


@cache
def book_of(rules):
    return Rulebook(make_rules(stock_pack(rules)))


@pytest.fixture(scope="module")
def book():
    return book_of("town")


def ids(rules):
    return [rule.id for rule in rules]


def told(book, word, language="en"):
    return " ".join(paragraphs(book.search(word)[0], Voice(language, PACK.name_of)))


@every_rule_set
def test_every_event_modifier_and_refusal_leads_to_a_rule(rules):
    book, areas = book_of(rules), (rules, "battle", "camp")
    messages = [f"{area}.{key}" for area in areas for key in catalogue("en", area)]
    said = [message for message in messages if not LABELS.match(message)]
    assert [message for message in said if book.rule_for(say(message)) is None] == []


@every_rule_set
def test_the_league_leads_to_rules_that_are_marked_as_ours(rules):
    book = book_of(rules)
    keys = [
        key for key in catalogue("en", "league") if key.startswith(("no.", "round.", "amended."))
    ]
    found = {key: book.rule_for(say(f"league.{key}")) for key in keys}
    assert [key for key, rule in found.items() if rule is None or rule.origin != "ours"] == []
    sections = [found[key].section for key in ("no.two_winners", "amended.debt", "round.bye")]
    assert sections == ["L1", "L2", "L3"]
    assert found["amended.debt"].id == "built_on"


def test_the_town_leads_to_rules_that_are_marked_as_ours(book):
    labels = ("trial", "weakened", "known_as", "find", "part", "next", "ask", "gives", "who", "epi")
    keys = [key for key in catalogue("en", "streets") if not key.startswith(labels)]
    found = {key: book.rule_for(say(f"streets.{key}")) for key in keys}
    assert [key for key, rule in found.items() if rule is None or rule.origin != "ours"] == []
    assert [found[key].section for key in ("captured", "deserts")] == ["S4", "S7"]


@every_rule_set
def test_rules_explain_only_messages_that_exist_and_no_two_claim_one(rules):
    tables = _tables(rules)
    leads = [lead for rule in tables["rules"].values() for lead in rule.get("explains", ())]

    def exists(lead):
        area, _, key = lead.partition(".")
        known = catalogue("en", area)
        return any(one.startswith(key[:-1]) for one in known) if "*" in key else key in known

    assert [lead for lead in (*leads, *tables["through"]) if not exists(lead)] == []
    assert [lead for lead in leads if leads.count(lead) > 1] == []


def test_every_line_of_a_played_campaign_leads_to_a_rule(book, tmp_path):
    with create_sample(tmp_path / "save.db", "en", seed=1) as session:
        lines = [line.event.say for line in session.journal(limit=5000)]
    assert lines
    assert {line.id for line in lines if book.rule_for(line) is None} == set()


@every_rule_set
def test_every_section_has_rules_in_both_languages_with_the_same_figures(rules):
    written = [rule for rule in book_of(rules).rules if rule.kind == WRITTEN]
    sections = [section for section, _ in groupby(rule.section for rule in written)]
    assert sections == [*SECTIONS[rules], "C1", "C2", "C3", "C4", "L1", "L2", "L3", "L4"]
    assert {rule.origin for rule in written} == {"source", "base", "ours"}
    for rule in _tables(rules)["rules"].values():
        english, russian = (set(re.findall(r"\{.*?}", rule["text"][one])) for one in LANGUAGES)
        assert english == russian
        assert rule["text"]["en"].isascii()
        assert not rule["text"]["ru"].isascii()


@pytest.mark.parametrize("language", LANGUAGES)
@every_rule_set
def test_everything_in_the_book_can_be_told(rules, language):
    book, voice = book_of(rules), Voice(language, stock_pack(rules).name_of)
    assert [r.id for r in book.rules if r.kind != "maps" and not paragraphs(r, voice)] == []


def test_a_roll_leads_to_its_purpose_and_then_to_its_modifiers(book):
    ganging_up = say("core.mod", value=1, why=say("town.mod.ganging_up"))
    roll = say("town.roll", mods=say("core.aside", parts=(ganging_up,)), why=say("town.why.attack"))
    assert ids(book.rules_for(roll)) == ["melee", "trait_rolls", "ganging_up"]


@pytest.mark.parametrize(
    ("why", "rule"),
    [
        (term("spells", "shield"), ("spells", "shield")),
        (say("town.why.led", why=say("town.why.alone")), ("rules", "all_alone")),
        (term("spells", "dropped_from_the_pack"), ("rules", "trait_rolls")),
    ],
)
def test_the_best_rule_of_a_roll(book, why, rule):
    found = book.rule_for(say("town.roll", why=why))
    assert (found.kind, found.id) == rule


def test_search_ignores_case_and_yo_and_puts_names_first(book):
    assert ids(book.search("УВЕРТЛИВОСТЬ")) == ids(book.search("увёртливость"))
    assert book.search("увертливость")[0].id == "dodge"
    assert book.search("GANGING-up")[0].id == "ganging_up"
    found = ids(book.search("panic"))
    assert found[0] == "panic"
    assert "all_alone" in found
    assert book.search("panic zzz") == []


def test_house_rules_change_the_figures_and_add_entries():
    edge = replace(PACK.edges["block"], name=Words(ru="{Ёж}"), origin="house")
    house = replace(
        PACK, figures=replace(PACK.figures, aim=7), edges=PACK.edges | {"hedgehog": edge}
    )
    book = Rulebook(make_rules(house))
    assert "+7" in told(book, "aiming")
    assert "+7" in told(book, "aiming", "ru")
    assert (book.search("{еж}")[0].id, book.search("{еж}")[0].origin) == ("hedgehog", "house")


def test_entries_are_told_from_their_figures(book):
    assert "needs Seasoned, Fighting d8" in told(book, "block")
    assert "needs Veteran, Block" in told(book, "improved_block")
    assert "Fighting d10 or Shooting d10" in told(book, "trademark_weapon")
    assert "Difficulty 4; range 12; instant; boosts: Extra target +1 (up to 2" in told(book, "bolt")
    assert "Range x2 (range 24)" in told(book, "bolt")
    assert f"Price {PACK.gear['musket'].price};" in told(book, "musket")
    assert f"On a total of {PACK.injuries['laid_up'].low}" in told(book, "laid up")


def test_no_rule_of_doors_speaks_of_what_only_town_has():
    foreign = re.compile(r"benn(y|ies)|injur|wild card|shaken", re.IGNORECASE)
    written = [rule for rule in book_of("doors").rules if rule.kind == WRITTEN]
    assert [rule.id for rule in written if foreign.search(rule.text.en)] == ["the_dead"]


def test_a_rule_set_rewords_a_shared_rule_and_keeps_its_messages(book):
    own, shared = (one.rule_for(say("camp.back_in_camp")) for one in (book_of("doors"), book))
    assert (own.id, own.section, own.name) == (shared.id, shared.section, shared.name)
    assert own.text != shared.text


def test_tables_of_figures_are_told_row_by_row():
    pack = stock_pack("doors")
    figures = replace(pack.figures, loads=((40, 15), (90, 5)), range_bonus=(3, 0, -1))
    book = Rulebook(make_rules(replace(pack, figures=figures)))
    assert "it is 40: 15, 90: 5." in told(book, "load and move")
    assert "give +3, +0, -1 to hit" in told(book, "ranges")
    first = figures.monster_attacks[0]
    assert f"it is {first.up_to}: {first.attack:+}, " in told(book, "monsters")


def test_a_class_is_told_level_by_level():
    cleric = stock_pack("doors").classes["cleric"]
    assert f"level 2: {cleric.levels[1].xp} XP" in told(book_of("doors"), "classes cleric")


@pytest.mark.parametrize(
    ("rules", "refusal", "ending"),
    [
        ("doors", say("doors.no.roof"), 'roof. See rule D5, "Arcing fire".'),
        ("doors", say("battle.needs_cell"), 'cell. See rule D2, "Targets and reach".'),
        ("town", say("battle.needs_cell"), 'cell. See rule T2, "Choosing a target".'),
        ("town", say("rulebook.read_on"), "Read on"),
    ],
)
def test_a_refusal_cites_its_rule_if_it_has_one(rules, refusal, ending):
    assert Voice("en")(book_of(rules).cited(refusal)).endswith(ending)
