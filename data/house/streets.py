"""What must hold in the tables of the town between battles. A pack may have none of them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TypeVar

from data.house.checks import check_dice, each, refer, require
from data.house.limits import COINS, Bounds, within
from data.reading.faults import item, located
from domain.core.say import BadInput
from domain.state.pack import Entry, Pack
from domain.state.town_tables import (
    Course,
    District,
    Errand,
    Find,
    Nickname,
    Surgery,
    Temper,
    TownEvent,
    TownFigures,
    Windfall,
)
from domain.streets.perks import ERRANDS, PERKS
from domain.streets.story import DEEDS

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=Pack)

COLUMNS, ROWS = 4, 3
MOST_COURSES = 9  # Each has a digit key.
TABLES = (
    *("districts", "errands", "finds", "events", "rooms"),
    *("surgery", "nicknames", "epitaphs", "tempers"),
)
_EITHER_WAY: Bounds = (-COINS[1], COINS[1])
NUMBERS: dict[str, Bounds] = {
    **dict.fromkeys(("coins", "per_district", "per_fighter"), _EITHER_WAY),
    **dict.fromkeys(("cost", "reserve", "surgeon_fee", "wages", "rank_wage", "perks"), COINS),
    **dict.fromkeys(("surcharges", "relief"), COINS),
    **dict.fromkeys(("ransom", "pays", "usual_ransom", "bargain", "errands"), (0, 100)),
    **dict.fromkeys(("rarity", "heals", "grudge_xp"), (0, 10)),
    **dict.fromkeys(("escapes_after", "leaves_after", "count"), (1, 100)),
    "chain": (2, COLUMNS * ROWS),
    "chain_bonus": (0, 1000),
    "offers": (1, 9),
    "captured_on": (0, 6),
}
_PERKS: dict[str, Bounds] = {"coins": COINS, "wages": COINS, "surgeon_fee": (0, 100)}


def sound(table: Mapping[str, E], check: Callable[[E], object]) -> dict[str, E]:
    """Without the stock entries that fail the check. The house's own stay, to be refused."""

    def stays(entry: E) -> bool:
        try:
            if entry.origin != "house":
                check(entry)
        except BadInput:
            return False
        return True

    return {key: entry for key, entry in table.items() if stays(entry)}


def fitted(pack: P, traits: Collection[str]) -> P:
    """The stock town gives way to what the house took out, so that a group that never goes
    there need not mend it. An added row of the surgeon's finds its place."""

    def mended(table: Mapping[str, E], mend: Callable[[E], E]) -> dict[str, E]:
        return {key: one if one.origin == "house" else mend(one) for key, one in table.items()}

    def known(ids: tuple[str, ...], table: Collection[str]) -> tuple[str, ...]:
        return tuple(one for one in ids if one in table)

    def district(one: District) -> District:
        return replace(
            one,
            streets=known(one.streets, pack.districts),
            missions=known(one.missions, pack.missions) or tuple(pack.usual_missions[:1]),
            recruit=one.recruit if one.recruit in pack.profiles else "",
        )

    return replace(
        pack,
        districts=mended(pack.districts, district),
        errands=mended(pack.errands, lambda one: replace(one, traits=known(one.traits, traits))),
        finds=sound(pack.finds, partial(_find, pack, traits)),
        events=sound(pack.events, partial(_event, pack, traits)),
        tempers=mended(pack.tempers, lambda one: replace(one, rooms=known(one.rooms, pack.rooms))),
        surgery=dict(sorted(pack.surgery.items(), key=lambda pair: pair[1].high)),
    )


def check_no_town(pack: Pack) -> None:
    """For a rule set that has none."""
    used = [kind for kind in TABLES if getattr(pack, kind)]
    used += ["town"] * (pack.town != TownFigures())
    for kind, key in (("gear", "rarity"), ("profiles", "local"), ("missions", "local")):
        used += [f"{kind}.{id}.{key}" for id, one in getattr(pack, kind).items() if vars(one)[key]]
    if used:
        raise BadInput("house.no_town", key=used[0])


def check_streets(pack: Pack, traits: Collection[str]) -> None:
    each("districts", pack.districts, partial(_district, pack))
    each("districts", {key: key for key in pack.districts}, partial(_place, pack.districts))
    refer("errands", pack.errands, ERRANDS)
    each("errands", pack.errands, partial(_errand, traits))
    each("finds", pack.finds, partial(_find, pack, traits))
    each("events", pack.events, partial(_event, pack, traits))
    each("rooms", pack.rooms, lambda room: _perks(room.perks))
    _surgery(pack.surgery)
    each("nicknames", pack.nicknames, _nickname)
    each("tempers", pack.tempers, partial(_temper, pack))
    if pack.districts:
        _whole_town(pack)


def _whole_town(pack: Pack) -> None:
    require("errands", ERRANDS, pack.errands)
    for kind in ("finds", "events", "surgery", "tempers"):
        if not getattr(pack, kind):
            with located(kind):
                raise BadInput("house.none_given")
    for local in ("rescue", "finale"):
        if all(mission.local != local for mission in pack.missions.values()):
            with located("missions"):
                raise BadInput("house.no_local", local=local)


def _some(key: str, ids: tuple[str, ...], known: Collection[str]) -> None:
    refer(key, ids, known)
    if not ids:
        with located(key):
            raise BadInput("house.none_given")


def _perks(perks: Mapping[str, int]) -> None:
    refer("perks", perks, PERKS)
    for perk, value in perks.items():
        with located("perks"), located(perk):
            within(value, _PERKS.get(perk, (0, 10)))


def _district(pack: Pack, district: District) -> None:
    with located("at"):
        within(district.at[0], (0, COLUMNS - 1))
        within(district.at[1], (0, ROWS - 1))
    with located("coins"):
        within(district.coins, COINS)
    refer("streets", district.streets, pack.districts)
    for_ground = [key for key, one in pack.missions.items() if one.local in ("", "district")]
    _some("missions", district.missions, for_ground)
    _perks(district.perks)
    recruits = [key for key, one in pack.profiles.items() if one.local == "district"]
    refer("recruit", district.recruit or (), recruits)


def _place(districts: Mapping[str, District], key: str) -> None:
    here = districts[key]
    for other, there in districts.items():
        apart = abs(here.at[0] - there.at[0]) + abs(here.at[1] - there.at[1])
        if other != key and not apart:
            raise BadInput("house.same_place", other=other)
        if other not in here.streets:
            continue
        with located("streets"):
            if here.streets.count(other) > 1:
                raise BadInput("house.twice", id=other)
            if apart != 1:
                raise BadInput("house.far_street", other=other)
            if key not in there.streets:
                raise BadInput("house.one_way", id=key, other=other)


def _errand(traits: Collection[str], errand: Errand) -> None:
    _some("traits", errand.traits, traits)
    with located("modifier"):
        within(errand.modifier, (-10, 10))


def _windfall(pack: Pack, key: str, windfall: Windfall) -> None:
    with located(key):
        check_dice("coins_dice", windfall.coins_dice)
        refer("gear", windfall.gear or (), pack.gear)
        refer("sale", windfall.sale or (), [k for k, one in pack.gear.items() if one.rarity])
        with located("bennies"):
            within(windfall.bennies, (-10, 10))


def _find(pack: Pack, traits: Collection[str], find: Find) -> None:
    _windfall(pack, "gives", find.gives)
    refer("needs", find.needs or (), traits)


def _event(pack: Pack, traits: Collection[str], event: TownEvent) -> None:
    _windfall(pack, "gives", event.gives)
    if len(event.courses) > MOST_COURSES:
        with located("courses"):
            raise BadInput("files.limit.max_length", limit=MOST_COURSES)
    for index, course in enumerate(event.courses):
        with located(item("courses", index)):
            _course(pack, traits, course)
            if course.cost and not index:
                raise BadInput("house.first_course")


def _course(pack: Pack, traits: Collection[str], course: Course) -> None:
    if not course.name.in_language("en").strip():
        raise BadInput("house.no_name")
    refer("trait", course.trait or (), traits)
    _windfall(pack, "gives", course.gives)
    _windfall(pack, "fails", course.fails)
    if course.fails != Windfall() and not course.trait:
        raise BadInput("house.only_with", key="fails", needed="trait")


def _surgery(rows: Mapping[str, Surgery]) -> None:
    for (before, low), (key, row) in pairwise(rows.items()):
        if row.high <= low.high:
            with located("surgery"), located(key):
                raise BadInput("house.rising_rows", other=before)


def _nickname(nickname: Nickname) -> None:
    refer("deed", nickname.deed, DEEDS)


def _temper(pack: Pack, temper: Temper) -> None:
    refer("errands", temper.errands, ERRANDS)
    refer("rooms", temper.rooms, pack.rooms)
