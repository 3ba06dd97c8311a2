from itertools import islice

import pytest

from data.house.packs import check_pack, house_pack, starter
from data.packs.stock import make_rules, stock_pack
from data.reading.faults import parse_toml
from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from tests.support.house import full_starter, pack_of
from tests.support.random_play import RandomPlayer

LEVEL = '{{ xp = {}, hit_dice = "{}", attack = 1, save = 13 }}'.format


def test_the_stock_pack_passes_and_a_bare_starter_changes_only_its_name():
    check_pack(stock := stock_pack("doors"))
    for language in LANGUAGES:
        pack = house_pack(parse_toml(starter("doors", language)))
        assert [key for key in vars(stock) if vars(pack)[key] != vars(stock)[key]] == ["name"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starters_examples_can_be_played(language):
    rules = make_rules(house_pack(parse_toml(full_starter(language, "doors"))))
    campaign = Campaign(name="C", rules="doors", seed=1)
    for name in "AB":
        campaign = play(FoundWarband(0, name, "ferry_folk", language), campaign, rules).campaign
    player, bands = RandomPlayer(rules, 1), [band.id for band in campaign.warbands]
    campaign = player.give(StartBattle(*bands, "last_ferry"), campaign).played.campaign
    *_, last = islice(player.steps(campaign), 2000)
    assert last.played.campaign.battles_played == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("classes.cleric.levels = []", "cleric: levels: This list needs"),
        (f"classes.cleric.levels = [{LEVEL(5, 1)}]", "must have xp = 0"),
        (f"classes.cleric.levels = [{LEVEL(0, 1)}, {LEVEL(0, 2)}]", '"xp" must be greater'),
        (f"classes.cleric.levels = [{LEVEL(0, 'many')}]", "levels #1: "),
        (f'classes.horse = {{ name = "H", levels = [{LEVEL(0, 1)}] }}', "has a meaning"),
        ('remove.classes = ["fighter"]', "cannot be removed"),
        ('remove.classes = ["cleric"]', 'calling: "cleric"'),
        ("figures.loads = []", "loads: This list needs"),
        ("figures.loads = [[300, 3], [75, 12]]", "heavier"),
        ("figures.loads = [[300, 99]]", "from 0 to 60"),
        ("figures.monster_attacks = []", "monster_attacks: This list needs"),
        ('figures.damage = ""', "damage"),
        ('figures.monsters_save_as = "thief"', "monsters_save_as"),
        ("figures = { flees_at = 9, wavers_at = 4 }", "wavers_at: This must be from 9"),
        *[
            (f"gear.sling.ranges = {bands}", "ranges: This is short")
            for bands in ("[0, 0, 0]", "[9, 5, 15]", "[1, 2, inf]", "[nan, 0, 0]", "[-1, 2, 3]")
        ],
        ("gear.sword.length = 0", "A weapon needs"),
        ("gear.sword.thrown = true", 'also needs "ranges"'),
        ("gear.sling.stops_charges = true", 'also needs "thrown"'),
        ("gear.mail.length = 3", "Only a weapon"),
        ("profiles.fighter.level = 99", "level: This must be"),
        ("profiles.fighter.abilities.luck = 9", '"luck"'),
        ('profiles.fighter.hit_dice = "2"', "fighter: hit_dice: "),
        ('profiles.fighter.off_hand = "pike"', "off_hand"),
        ('profiles.light_horse.gear = ["sword"]', "light_horse: gear: sword"),
        ("missions.corridor.twists.flooded = [1]", '"flooded"'),
        ("missions.corridor.twists.asleep = [3]", "from 1 to 2"),
    ],
)
def test_a_fault_is_told_with_its_place(text, told):
    with pytest.raises(BadInput) as refused:
        pack_of(text, "doors")
    assert told in Voice("en")(refused.value.why)
    assert Voice("ru")(refused.value.why)
