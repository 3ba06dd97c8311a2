from dataclasses import replace

import pytest

from data.house.packs import check_pack, house_pack
from data.house.streets import TABLES
from data.packs.stock import stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from domain.state.town_tables import TownFigures
from tests.support.house import pack_of

STOCK = stock_pack("town")
EVENT = 'events.e.name = "E"\nevents.e.courses = '


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("districts.mint.at = [4, 0]", "districts: mint: at"),
        ("districts.barracks.at = [0, 0]", "the same place"),
        ("districts.mint.coins = -1", "mint: coins"),
        ('districts.mint.streets = ["canal"]', "runs both ways"),
        ('districts.toll_gate.streets = ["mint"]', "next district"),
        ('districts.toll_gate.streets = ["mill", "mill"]', "toll_gate: streets"),
        ('districts.mint.streets = ["canel"]', '"canal"'),
        ("districts.mint.missions = []", "At least one"),
        ('districts.mint.missions = ["town_hall"]', "mint: missions"),
        ('districts.mint.recruit = "drifter"', "mint: recruit"),
        ("districts.mint.perks.serches = 1", '"searches"'),
        ("rooms.still.perks.surgeon_fee = 101", "perks: surgeon_fee"),
        ("rooms.still.perks.bennies = 11", "perks: bennies"),
        ('errands.beg = { name = "Beg", traits = ["taunt"] }', '"beg"'),
        ('remove.errands = ["lean"]', '"lean"'),
        ("errands.lean.traits = []", "At least one"),
        ('errands.lean.traits = ["tant"]', '"taunt"'),
        ('finds.nails.gives.coins_dice = "lots"', "gives: coins_dice"),
        ('finds.nails.gives.gear = "muskett"', '"musket"'),
        ('finds.nails.gives.sale = "musket"', "gives: sale"),
        ('finds.nails.needs = "climing"', '"climbing"'),
        ('replace = ["finds"]', "finds: At least one"),
        (EVENT + '[{ name = "A", cost = 1 }]', "cannot have a cost"),
        (EVENT + '[{ name = "A" }, { name = "B", cost = -1 }]', "cost"),
        (EVENT + '[{ name = "A", fails = { sore = true } }]', '"trait"'),
        (EVENT + '[{ name = "A", trait = "vigr" }]', '"vigor"'),
        (EVENT + '[{ name = "" }]', "courses"),
        ("surgery.botched.high = 2", 'above that of "dies"'),
        ('nicknames.eel.deed = "kils"', '"kills"'),
        ("nicknames.eel.count = 0", "count"),
        ("tempers.sly.errands.beg = 1", '"beg"'),
        ('tempers.sly.rooms = ["celar"]', '"cellar"'),
        ("tempers.sly.ransom = 101", "ransom"),
        ("town.wages.wlid = 1", '"wild"'),
        ('town.healer = "heeler"', '"healer"'),
        ("town.offers = 0", "offers"),
        ("gear.club.rarity = -1", "rarity"),
        ('remove.missions = ["town_hall"]', '"finale"'),
    ],
)
def test_a_fault_is_refused_with_its_place(text, told):
    with pytest.raises(BadInput) as refusal:
        pack_of(text)
    assert told in Voice("en")(refusal.value.why)
    assert Voice("ru")(refusal.value.why)


def test_the_stock_town_gives_way_to_what_is_removed():
    pack = pack_of(
        'remove = { skills = ["riding", "lockpicking"], districts = ["mint"], rooms = ["still"],'
        ' gear = ["buff_coat"], profiles = ["flayer"], maps = ["mill"] }'
    )
    assert pack.errands["scout"].traits == ("stealth",)
    assert pack.districts["canal"].streets == ("tanneries",)
    assert pack.districts["mill"].missions == ("street_fight",)
    assert not pack.districts["tanneries"].recruit
    assert "still" not in pack.tempers["miser"].rooms
    left = {*pack.finds, *pack.events, *pack.gear, *pack.profiles}
    assert not left & {"strongbox", "pawn_ticket", "loose_horse", "skeleton_keys", "kasimir"}


def test_an_added_row_of_the_surgeon_finds_its_place():
    pack = pack_of('surgery.scar = { name = "Scar", high = 3 }')
    assert list(pack.surgery)[:3] == ["dies", "scar", "botched"]


def test_a_pack_needs_no_town():
    check_pack(replace(STOCK, town=TownFigures(), **{kind: {} for kind in TABLES}))


def test_doors_has_no_town():
    with pytest.raises(BadInput, match=r"house\.no_town"):
        house_pack({"rules": "doors", "town": {"offers": 2}})
