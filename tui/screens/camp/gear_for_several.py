"""Gear for all the marked fighters at once: one kind to each, or one kind taken from each."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.engine import foresee
from domain.orders.market import sale_price
from domain.orders.several import EquipSeveral, SellSeveral, StashSeveral
from domain.state.fighter import Fighter
from domain.streets.trade import for_sale
from tui.screens.camp.gear_effect import change_line, fitting_of
from tui.screens.shell.entry_meanings import entry_lines
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, clip, line, wrap
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_EVERYTHING = ""
_NAME_ROOM = 14


def equip(desk: "Desk", ids: Sequence[int]) -> None:
    """Those who have the thing already, or cannot use it, are passed over."""
    band, fighters = desk.band, [desk.campaign.fighter(one) for one in ids]
    prices = for_sale(desk.campaign, desk.rules, band.id)
    spare = Counter(item.kind for item in band.stash)

    def order(kind: str) -> EquipSeveral:
        takers = (one.id for one in fighters if not _passed_over(desk, one, kind))
        return EquipSeveral(band.id, tuple(takers), kind)

    def choice(kind: str) -> Choice[str]:
        count = len(order(kind).fighters)
        if not count:
            return Choice(term("gear", kind), kind, "-", say("roster.no.takers"))
        price = max(count - spare[kind], 0) * prices.get(kind, 0)
        note = say("roster.marks.bill", count=count, price=price)
        return Choice(term("gear", kind), kind, note, why_not(kind, count - spare[kind], price))

    def why_not(kind: str, to_buy: int, price: int) -> Say | None:
        """To try the whole order for every ware would keep the player waiting."""
        if to_buy > 0 and kind not in prices:
            return say("roster.no.too_few", count=spare[kind])
        is_dear = price > max(band.treasury, 0)
        return say("camp.too_poor", price=price, treasury=band.treasury) if is_dear else None

    def detail(kind: str, width: int) -> list[Line]:
        voice, lines = desk.app.voice, entry_lines(desk, term("gear", kind), width)
        if spare[kind]:
            lines += wrap(Span(voice("roster.marks.spare", count=spare[kind]), "good"), width)
        lines.append(rule(width))
        for one in fighters:
            why = _passed_over(desk, one, kind)
            told = [Span(voice(why), "dim")] if why else change_line(desk.rules, voice, one, kind)
            lines += wrap(line(_named(one), told), width, 2)
        return lines

    choices = [choice(kind) for kind in dict.fromkeys([*spare, *prices])]
    title = say("roster.marks.equip_title", count=len(ids), coins=band.treasury)
    desk.app.open(Pick(desk.app, title, choices, lambda kind: desk.give(order(kind)), detail))


def part_with(desk: "Desk", ids: Sequence[int], *, sell: bool) -> None:
    """Sells one kind of gear, or puts it in the stash. A captive keeps what he has."""
    fighters = [one for one in map(desk.campaign.fighter, ids) if not one.held_by]
    carried = [item for one in fighters for item in one.gear]

    def order(kind: str) -> SellSeveral | StashSeveral:
        items = tuple(item.id for item in carried if kind in (item.kind, _EVERYTHING))
        return (SellSeveral if sell else StashSeveral)(desk.warband, items)

    def choice(kind: str) -> Choice[str]:
        items = [item for item in carried if kind in (item.kind, _EVERYTHING)]
        price = sum(sale_price(desk.rules.pack, item) for item in items)
        note = say("roster.marks.bill", count=len(items), price=price) if sell else str(len(items))
        name = term("gear", kind) if kind else say("roster.marks.everything")
        return Choice(name, kind, note, desk.refusal(order(kind)))

    def chosen(kind: str) -> None:
        desk.give(order(kind))

    def detail(kind: str, width: int) -> list[Line]:
        return [] if not carried else _left_with(desk, fighters, order(kind), width)

    choices = [choice(kind) for kind in (*dict.fromkeys(i.kind for i in carried), _EVERYTHING)]
    title = say("roster.marks.sell_title" if sell else "roster.marks.stash_title")
    desk.app.open(Pick(desk.app, title, choices, chosen, detail))


def _passed_over(desk: "Desk", fighter: Fighter, kind: str) -> Say | None:
    if fighter.held_by:
        return say("roster.mark.captive")
    if kind in fighter.kinds:
        return say("roster.marks.has_one")
    # The plain question is quicker, and settles it for most of a long list.
    if desk.rules.sheets.gear_refusal(fighter, kind) and fitting_of(desk, fighter, kind).refusal:
        return say("roster.marks.cannot")
    return None


def _named(fighter: Fighter) -> Line:
    return line(clip(Span(fighter.name, "title"), _NAME_ROOM), ": ")


def _left_with(
    desk: "Desk", fighters: Sequence[Fighter], order: SellSeveral | StashSeveral, width: int
) -> list[Line]:
    """What each who gives something up would still have."""
    if desk.refusal(order):
        return []
    voice, after = desk.app.voice, foresee(order, desk.campaign, desk.rules)
    lines = wrap(Span(voice("roster.marks.left_with"), "dim"), width)
    for before in fighters:
        if (one := after.fighter(before.id)).gear != before.gear:
            glance = desk.rules.sheets.card(one).glance
            kept = [Span(voice(term("gear", kind))) for kind in one.kinds]
            if glance.needs_arms and not glance.arms:
                kept.insert(0, Span("!" + voice("roster.mark.unarmed"), "warn"))
            listed = [part for span in kept for part in (Span(", "), span)][1:]
            lines += wrap(line(_named(one), listed or voice("roster.gear.nothing")), width, 2)
    return lines
