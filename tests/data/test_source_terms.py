"""The rule book answers to the source's own terms, in any of their forms."""

import pytest

from data.packs.stock import RULE_SETS
from data.rulebooks.book import _tables
from domain.core.say import term
from tests.data.test_rulebook import book_of, ids

TOWN = {
    "morale": "проверка морали, проверок морали, тест на мораль, мораль, моралью",
    "ranks": "Уровень, уровнем, уровней, ранг",
    "trappings": "Аспекты, аспектом",
    "spell_range": "Дистанция, дистанций",
    "two_actions": "Мультидействия, мультидействием",
    "turns": "Инициатива, инициативой",
    "mishaps": "магическая ошибка, магических ошибок, ошибк, ошибка магии",
    "keeping": "Длительность, длительностью",
    "templates": "шаблон, шаблоном",
    "obstacles": "преграда, сложная местность, сложной местности",
    "damage": "ранение, ранениями",
    "pool": "общий пул, общего пула",
    "tiers": "персонаж, персонажей",
    "trait_rolls": "атрибут, атрибутами",
}
DOORS = {"mounts": "бой верхом, кавалерией", "stepping_in": "смертельного попадания"}
BOOSTS = "Увеличение дальности, Усиление эффекта, Дополнительные стрелы, массовым исцелением"


@pytest.mark.parametrize(("rules", "terms"), [("town", TOWN), ("doors", DOORS)])
def test_a_term_leads_to_its_rule(rules, terms):
    asked = {word: rule for rule, words in terms.items() for word in words.split(", ")}
    assert {word: book_of(rules).search(word)[0].id for word in asked} == asked


def test_boosts_are_found_by_the_sources_names():
    found = [ids(book_of("town").search(name)) for name in BOOSTS.split(", ")]
    assert all(found)
    assert (found[2][0], found[3][0]) == ("bolt", "heal")


def test_the_middle_of_a_word_counts_only_when_nothing_else_does():
    names = [rule.name.ru for rule in book_of("town").search("ранение")]
    assert "Сохранение и отмена" not in names
    assert "dodge" in ids(book_of("town").search("ертливост"))


def test_english_words_are_found_in_other_forms():
    assert book_of("town").search("routs")[0].id == "rout"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_other_terms_are_given_only_for_what_the_book_has(rules):
    known = {term(rule.kind, rule.id).id for rule in book_of(rules).rules}
    assert set(_tables(rules)["also"]) <= known
