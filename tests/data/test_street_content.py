"""What the shipped tables of the town must satisfy, however they are tuned."""

from dataclasses import replace
from operator import attrgetter
from typing import get_args, get_type_hints

import pytest

from data.house.streets import TABLES
from data.packs.stock import make_rules, stock_pack
from data.rulebooks.book import Rulebook, paragraphs
from data.words.voice import LANGUAGES, Voice
from domain.core.say import Words, fold
from domain.state.town_tables import Epitaph
from domain.streets.story import DEEDS

PACK = stock_pack("town")
RARE = {key: one for key, one in PACK.gear.items() if one.rarity}
LOCAL = {key: one for key, one in PACK.profiles.items() if one.local}
CONTENT = {kind: getattr(PACK, kind) for kind in TABLES} | {
    "gear": RARE,
    "profiles": LOCAL,
    "missions": {key: one for key, one in PACK.missions.items() if one.local},
}


def test_there_is_enough_of_everything():
    least = {"districts": 12, "finds": 36, "events": 24, "gear": 20, "rooms": 8, "tempers": 6}
    assert [kind for kind, count in least.items() if len(CONTENT[kind]) < count] == []
    assert sum(one.local == "hireling" for one in LOCAL.values()) >= 12
    assert 2 * sum(len(one.courses) > 1 for one in PACK.events.values()) >= len(PACK.events)
    assert {one.needs for one in PACK.finds.values()} == {"", "lockpicking", "climbing"}
    assert {one.deed for one in PACK.nicknames.values()} == set(DEEDS)
    fits = get_args(get_type_hints(Epitaph)["fits"])
    assert {one.fits for one in PACK.epitaphs.values()} == set(fits)


def essence(entry):
    """What it does, without its words or its price."""
    blank = {"name": Words(), "text": Words(), "told": Words(), "told_failing": Words(), "price": 0}
    plain = {key: value for key, value in blank.items() if hasattr(entry, key)}
    if hasattr(entry, "courses"):
        plain["courses"] = tuple(map(essence, entry.courses))
    return replace(entry, **plain)


@pytest.mark.parametrize("kind", CONTENT)
def test_no_two_entries_differ_only_in_name(kind):
    entries = getattr(PACK, kind).values()
    what = attrgetter("text") if kind == "epitaphs" else essence
    does = list(map(what, entries))
    assert [key for key, one in CONTENT[kind].items() if does.count(what(one)) > 1] == []
    for language in LANGUAGES:
        names = [fold(one.name.in_language(language)) for one in entries]
        assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("kind", CONTENT)
def test_all_of_it_is_ours_and_in_both_languages(kind):
    for entry in CONTENT[kind].values():
        assert entry.origin == "ours"
        said = [entry.name] if kind == "nicknames" else [entry.name, entry.text]
        for course in getattr(entry, "courses", ()):
            said += [course.name, course.told, *([course.told_failing] if course.trait else [])]
        for words in said:
            assert words.en and words.en.isascii() and not words.ru.isascii(), entry


def test_the_streets_join_the_whole_town():
    reached = {next(iter(PACK.districts))}
    for _ in PACK.districts:
        reached |= {other for key in reached for other in PACK.districts[key].streets}
    assert reached == set(PACK.districts)


@pytest.mark.parametrize("key", PACK.districts)
def test_a_district_has_a_short_name_one_boon_and_its_own_map(key):
    district = PACK.districts[key]
    assert max(len(district.name.en), len(district.name.ru)) <= 16
    assert len(district.perks) + bool(district.recruit) == 1
    assert {PACK.missions[one].map for one in district.missions} == {key}


def test_everything_local_can_be_met():
    districts = PACK.districts.values()
    met = {one.recruit for one in districts} | {key for one in districts for key in one.missions}
    local = (*PACK.profiles.items(), *PACK.missions.items())
    assert {key for key, one in local if one.local == "district"} <= met


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("graveyard practise", "50% off the surgeon's fee"),
        ("a gun cabinet", "into the stash: Musket; needs a roll: Lockpicking"),
        ("fire next door", '"Go in for the box": needs a roll: Vigor'),
        ("spyglass", "a rare good of rarity"),
        ("surgery cured рукой", "On a total of 10 or more"),
    ],
)
def test_the_rule_book_tells_an_entry_from_its_figures(words, told):
    found = Rulebook(make_rules(PACK)).search(words)[0]
    assert told in " ".join(paragraphs(found, Voice("en", PACK.name_of)))
