"""The gear within one fighter's reach, what can be done with each piece, and what that changes."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from data.words.voice import Voice
from domain.core.say import Arg, Say, say, term
from domain.orders.engine import Order, foresee
from domain.orders.market import STASH, Buy, HandOver, Sell, sale_price
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.trade import for_sale
from domain.warband.fitting import Fitting
from tui.screens.camp.gear_effect import fitting_line, verdict
from tui.widgets.lines import Line, Span, backed, fit, line, spread, styled, width_of

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NAME_AND_PRICE, _LEAST_TOLD = 24, 22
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
    row = spread(f"({name})" if refused else name, line(tag, Span(price, "figure")), width)
    return styled(row, "dim") if refused else row


def listed_piece(
    desk: "Desk", piece: Piece, price: str, fits: Fitting | None, width: int, *, refused: bool
) -> Line:
    """With room to spare, its row also tells what it would do for a fighter, or what it is."""
    voice, marks = desk.app.voice, line(" ", verdict(fits)) if fits else []
    if width < _NAME_AND_PRICE + _LEAST_TOLD:
        return line(piece_row(voice, piece, price, width - width_of(marks), refused=refused), marks)
    facts = line(" ", Span(voice.value(desk.rules.sheets.explain("gear", piece.kind)), "dim"))
    row = piece_row(voice, piece, price, _NAME_AND_PRICE, refused=refused)
    return fit(line(row, marks, " ", fitting_line(voice, fits) if fits else facts), width)


def striped(row: Line, place: int) -> Line:
    return backed(row, "stripe") if place % 2 else row


def taking(piece: Piece, fighter: Fighter, fits: Fitting) -> Order:
    """The order by which he takes up a piece from the shop or the stash, as `fits` foresaw it."""
    how = fighter.id, fits.in_hand, fits.instead.id if fits.instead else 0
    if piece.place == "shop":
        return Buy(fighter.warband, piece.kind, *how)
    return HandOver(fighter.warband, piece.item, *how)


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
