"""The gear within one fighter's reach, what can be done with each piece, and what that changes."""

from typing import Literal, NamedTuple

from data.words.voice import Voice
from domain.core.say import Arg, Say, say, term
from domain.orders.engine import Order, foresee
from domain.orders.market import STASH, Buy, HandOver, Sell, sale_price
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets.trade import for_sale
from tui.widgets.lines import Line, Span, line, spread, styled

Place = Literal["carried", "stash", "shop"]
PLACES: tuple[Place, ...] = ("carried", "stash", "shop")


class Piece(NamedTuple):
    place: Place
    kind: str
    price: int  # What it costs in the shop; elsewhere, what it would fetch.
    item: int = 0
    is_rare: bool = False  # And on sale.


class Deal(NamedTuple):
    action: str
    label: Say
    order: Order


def pieces(campaign: Campaign, rules: Rules, fighter_id: int) -> list[Piece]:
    fighter, pack = campaign.fighter(fighter_id), rules.pack
    stash = campaign.warband(fighter.warband).stash
    return [
        *(Piece("carried", one.kind, sale_price(pack, one), one.id) for one in fighter.gear),
        *(Piece("stash", one.kind, sale_price(pack, one), one.id) for one in stash),
        *wares(campaign, rules, fighter.warband),
    ]


def wares(campaign: Campaign, rules: Rules, warband: int) -> list[Piece]:
    return [
        Piece("shop", kind, price, is_rare=bool(rules.pack.gear[kind].rarity))
        for kind, price in for_sale(campaign, rules, warband).items()
    ]


def piece_row(voice: Voice, piece: Piece, price: str, width: int, *, refused: bool) -> Line:
    """As in every list, what cannot be had is in brackets."""
    name = voice(term("gear", piece.kind))
    tag = Span(voice("market.rare") + " ", "warn") if piece.is_rare else ""
    row = spread(f"({name})" if refused else name, line(tag, price), width)
    return styled(row, "dim") if refused else row


def deals(piece: Piece, warband: int, fighter: int) -> list[Deal]:
    """The likeliest comes first, and is on Enter."""
    if piece.place == "shop":
        return [
            Deal("choose", say("roster.gear.buy"), Buy(warband, piece.kind, fighter)),
            Deal("stash_gear", say("roster.gear.buy_spare"), Buy(warband, piece.kind, STASH)),
        ]
    sell = Deal("sell_gear", say("keys.sell_gear"), Sell(warband, piece.item))
    if piece.place == "stash":
        return [
            Deal("choose", say("roster.gear.take"), HandOver(warband, piece.item, fighter)),
            sell,
        ]
    return [
        Deal("choose", say("roster.gear.wield"), HandOver(warband, piece.item, fighter, True)),
        Deal("stash_gear", say("keys.stash_gear"), HandOver(warband, piece.item, STASH)),
        sell,
    ]


def changes(order: Order, campaign: Campaign, rules: Rules, fighter_id: int) -> list[Say]:
    """The figures that an allowed order would change, the treasury among them."""

    def figures(state: Campaign) -> list[tuple[Say, Arg]]:
        card = rules.sheets.card(state.fighter(fighter_id))
        treasury = (say("keys.treasury"), state.warband(order.warband).treasury)
        return [*((one.label, one.value) for one in card.figures), *card.stats, treasury]

    before = figures(campaign)
    return [
        say("roster.gear.change", what=what, old=old, new=new)
        for what, new in figures(foresee(order, campaign, rules))
        for label, old in before
        if label == what and old != new
    ]
