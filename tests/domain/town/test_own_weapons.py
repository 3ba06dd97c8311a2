from dataclasses import replace

from data.packs.stock import make_rules, stock_pack
from domain.state.fighter import Fighter
from domain.town.duel import Duel
from domain.town.own_weapons import from_lines
from domain.town.sheet import Sheet


def test_own_weapons_fight_with_their_printed_damage():
    book, man = make_rules(stock_pack("town")).sheets.book, Fighter(name="Man", sheet=Sheet())
    arms = from_lines("Bite: Str+d12, natural; Spit: 2d6, 3/6/12")
    wolf = replace(man, sheet=Sheet(arms=arms))
    assert book.weapons(wolf) == ["own:Bite", "own:Spit"]
    assert book.damage(wolf, "Str+d12").sides == (6, 12)
    duel = Duel(book, wolf, man)
    assert duel.fells(duel.unit, duel.foe) > duel.fells(duel.foe, duel.unit)


def test_an_own_weapon_is_typed_in_the_form_and_counts_in_his_worth():
    sheets = make_rules(stock_pack("town")).sheets
    wolf = sheets.from_form({"own_weapon.1": "Укус: Сила+к8, ББ 1"})
    assert sheets.summary(wolf)["attacks"] == [{"name": "Укус", "damage": "Str+d8"}]
    assert sheets.worth(wolf) > sheets.worth(sheets.from_form({}))
    assert sheets.from_form({"own_weapon.1": ""}, wolf).sheet.arms == ()
