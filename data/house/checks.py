"""What must hold in a pack of any rule set. Each check raises `BadInput` with its place."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from data.packs.stock import make_rules
from data.reading.faults import item, located, one_of
from domain.core.dice import Dice
from domain.core.say import BadInput
from domain.core.table import quiet_table
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.roster import hire_price, profiles_for
from domain.ruleset.protocol import Sheets
from domain.state.pack import Faction, Pack, Profile
from domain.typed_orders.words import quoted

T = TypeVar("T")
MOST_SIDES, MOST_PLUS = 20, 50


def each(kind: str, table: Mapping[str, T], check: Callable[[T], object]) -> None:
    for key, entry in table.items():
        with located(kind), located(quoted(key)):
            check(entry)


def refer(key: str, ids: str | Iterable[str], known: Collection[str]) -> None:
    """The id under that key, or each of the ids, is a known one."""
    with located(key):
        for one in (ids,) if isinstance(ids, str) else ids:
            one_of(one, known)


def require(kind: str, needed: Iterable[str], present: Collection[str]) -> None:
    for key in needed:
        if key not in present:
            with located(kind):
                raise BadInput("house.needed", id=key)


def check_dice(key: str, text: str | None) -> None:
    """Larger dice than these make exact odds too slow to follow the cursor."""
    if text:
        with located(key):
            dice = Dice.parse(quoted(text))
            if max(dice.sides) > MOST_SIDES or abs(dice.plus) > MOST_PLUS:
                raise BadInput("house.big_dice", sides=MOST_SIDES, plus=MOST_PLUS)


def check_camp(pack: Pack, stock: Pack) -> None:
    """Awards, the economy, and who can be hired."""
    refer("awards", pack.awards, stock.awards)
    # One that pays nothing by default may be missing, as it is from a pack older than the award.
    require("awards", {key: xp for key, xp in stock.awards.items() if xp}, pack.awards)
    with located("economy"):
        refer("volunteer", pack.economy.volunteer, pack.profiles)
    each("profiles", pack.profiles, lambda profile: _profile(pack, profile))
    for key, faction in pack.factions.items():
        with located("factions"), located(key):
            _ready_warband(pack, key, faction)


def check_loads(pack: Pack) -> None:
    """Each profile can use his gear. This runs the rules, so the rest must be sound already."""
    sheets = make_rules(pack).sheets
    each("profiles", {key: key for key in pack.profiles}, partial(_can_carry, sheets))


def _can_carry(sheets: Sheets, profile: str) -> None:
    recruit = sheets.recruit(profile, profile, quiet_table())
    for count, carried in enumerate(recruit.gear):
        if why := sheets.gear_refusal(replace(recruit, gear=recruit.gear[:count]), carried.kind):
            with located("gear"):
                raise BadInput("files.at", place=carried.kind, why=why)


def _profile(pack: Pack, profile: Profile) -> None:
    refer("faction", profile.faction or (), pack.factions)
    refer("gear", profile.gear, pack.gear)


def _ready_warband(pack: Pack, key: str, faction: Faction) -> None:
    if not faction.warband:
        raise BadInput("house.empty_warband", most=MOST_FIGHTERS)
    for_hire = profiles_for(pack, key)
    for index, member in enumerate(faction.warband):
        with located(item("warband", index)):
            if one_of(member.profile, pack.profiles) not in for_hire:
                raise BadInput("house.other_faction", id=member.profile)
    cost = sum(hire_price(pack, member.profile) for member in faction.warband)
    if cost > pack.economy.treasury:
        raise BadInput("house.over_budget", cost=cost, treasury=pack.economy.treasury)
