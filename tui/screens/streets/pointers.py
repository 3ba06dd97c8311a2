"""What is waiting for a warband elsewhere in the town, and the way there."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median_low
from typing import TYPE_CHECKING, NamedTuple

from domain.core.dice import total
from domain.core.say import Say, say, term
from domain.state.campaign import Campaign
from domain.streets import parts, surgeon
from domain.streets.trade import for_hire, for_sale
from domain.streets.upkeep import income, upkeep
from tui.screens.camp.hiring import hire
from tui.widgets.names import with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class Pointer(NamedTuple):
    text: Say
    go: Callable[[], object]
    role: str = "plain"


def pointers(desk: "Desk") -> list[Pointer]:
    """The most pressing first."""
    return desk.cached(
        "pointers", lambda: [one._replace(text=with_short_names(one.text)) for one in _found(desk)]
    )


def _usual_size(campaign: Campaign) -> int:
    return median_low(len(campaign.roster(band.id)) for band in campaign.warbands)


def _found(desk: "Desk") -> Iterator[Pointer]:
    campaign, rules, band, pack = desk.campaign, desk.rules, desk.band, desk.rules.pack
    section = partial(partial, desk.show, "town")
    if lost := tuple(one.name for one in campaign.roster(band.id) if one.held_by):
        yield Pointer(say("evening.point.lost", names=lost), section("captives"), "bad")
    if held := tuple(f.name for f in campaign.fighters if f.held_by == band.id and not f.dead):
        yield Pointer(say("evening.point.held", names=held), section("captives"), "warn")
    if hurt := {one.id: one.name for one, _ in surgeon.patients(campaign, rules, band.id)}:
        yield Pointer(say("evening.point.surgeon", names=tuple(hurt.values())), section("surgeon"))
    for kind, price in for_sale(campaign, rules, band.id).items():
        if pack.gear[kind].rarity:
            text = say("evening.point.sale", item=term("gear", kind), price=price)
            yield Pointer(text, partial(desk.show, "market", "shop"), "good")
    for key, price in for_hire(campaign, rules, band.id).items():
        if pack.profiles[key].local == "hireling":
            text = say("evening.point.hireling", who=term("profiles", key), price=price)
            yield Pointer(text, partial(hire, desk, key), "good")
    net = total(income(campaign, rules, band.id)) - total(upkeep(campaign, rules, band.id))
    spare = band.treasury + (min(net, 0) if band.abroad else 0)  # The wages come first.
    if (hired := len(campaign.roster(band.id))) < _usual_size(campaign) and any(
        price <= spare for price in for_hire(campaign, rules, band.id).values()
    ):
        text = say("evening.point.hire", count=hired, usual=_usual_size(campaign))
        yield Pointer(text, partial(hire, desk), "warn")
    unbuilt = [room for key, room in pack.rooms.items() if key not in band.rooms]
    if parts.UPKEEP in campaign.town and (rooms := sum(r.price <= spare for r in unbuilt)):
        yield Pointer(say("evening.point.rooms", count=rooms), section("hideout"))
