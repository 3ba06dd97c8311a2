import re
from dataclasses import replace

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput
from domain.opponent.best import BestPlayer
from domain.opponent.strengths import fight_out
from domain.orders.fighting import StartBattle
from domain.state.fighter import Fighter
from domain.town.duel import Duel
from domain.town.own_weapons import from_lines
from domain.town.sheet import Sheet
from saves.archives.archive import read_archive
from saves.exporters.formats import export
from tests.support.aftermath import camp, found
from tests.support.skirmish import Skirmish
from tests.support.trials import ally, foe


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


@pytest.mark.parametrize("line", ["Bite: d6, like pudding", "Spit: d6, 1/2/3, skill luck"])
def test_a_property_that_names_nothing_is_refused(line):
    with pytest.raises(BadInput):
        make_rules(stock_pack("town")).sheets.from_form({"own_weapon.1": line})


def test_a_trademark_goes_with_the_weapon():
    sheets = make_rules(stock_pack("town")).sheets
    wolf = sheets.from_form({"own_weapon.1": "Bite: Str+d6"})
    wolf = sheets.from_form({"trademark": "own:Bite"}, wolf)
    assert wolf.sheet.trademark == "own:Bite"
    assert sheets.from_form({"own_weapon.1": ""}, wolf).sheet.trademark == ""


def hunter():
    attacks = ["Great cleaver: Str+d12, AP 1", "Crossbow: 2d8, 15/30/60"]
    return Skirmish(ally(gear=[], attacks=attacks), foe("C2"), foe("H2", "Gleb"))


def test_typed_orders_know_an_own_weapon_even_under_the_name_of_the_packs():
    assert hunter().do("Anna: draw crossbow").unit("Anna").weapon == "own:Crossbow"
    fight = hunter().do("Anna attacks Boris with her great cleaver.", dice=[5, 1, 11], soak="no")
    assert fight["Boris"]["status"] == "dying"
    assert hunter().refuses("Anna shoots Gleb with the crossbow")


def test_beasts_fight_a_whole_battle_and_come_back_whole_from_an_archive(tmp_path):
    with camp(tmp_path, ["Anna", "Boris", "Clara"], fighting="d6") as session:
        arms = {"own_weapon.1": "Bite: Str+d8, natural", "own_weapon.2": "Spit: 2d6, 4/8/16"}
        wolves = found(session, "Wolves", ["Fang", "Grey"], fighting="d8", shooting="d8", **arms)
        session.give(StartBattle(session.campaign.warbands[0].id, wolves, "street_fight"))
        campaign, rules, log = session.campaign, session.rules, []
        players = {band.id: BestPlayer(rules) for band in campaign.warbands}
        fight_out(campaign, rules, players, log)
        for language in LANGUAGES:
            told = " ".join(Voice(language, session.name_of)(event.say) for event in log)
            assert re.search("(?i)bite|spit", told)
            assert "own:" not in told
        text = export(session, "json", "en").text
    assert read_archive(text).campaign.fighters[-1].sheet.arms == campaign.fighters[-1].sheet.arms
