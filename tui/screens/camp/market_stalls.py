"""The market's two lists of gear: what is for sale, and what lies in the stash."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.engine import Order
from domain.orders.market import Buy, HandOver, Sell, sale_price
from tui.actions import Command
from tui.screens.camp.gear_choices import Piece, changes, piece_row, wares
from tui.screens.parts.card import card_lines
from tui.screens.shell.entry_meanings import entry_lines
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import beside, box, rule
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class _Stall(Section):
    """Pieces with their prices, beside what the one under the cursor does and whom it suits."""

    heading: Say
    empty: Say

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self.pieces))

    def stock(self) -> list[Piece]:
        raise NotImplementedError

    def deals(self, piece: Piece) -> list[Command]:
        raise NotImplementedError

    def refusal(self, piece: Piece) -> Say | None:
        """Why nothing can be done with it now."""
        raise NotImplementedError

    @property
    def pieces(self) -> list[Piece]:
        return self.desk.cached(("stock", self), self.stock)

    def commands(self) -> list[Command]:
        if not self.pieces:
            return []
        return [*self.deals(self.pieces[self.cursor.index]), *self.cursor.commands()]

    def draw(self, width: int, height: int) -> list[Line]:
        voice, pieces, at = self.desk.app.voice, self.pieces, self.cursor.index
        if not pieces:
            return box(wrap(voice(self.empty), width - 4), width, height)
        left = min(width * 9 // 20, 50)
        rows = [
            marked(self._row(pieces[n], left - 6), left - 4, n == at)
            for n in self.cursor.window(height - 2)
        ]
        listed = box(rows, left, height, voice(self.heading), self.cursor.hint)
        pane = box(self._pane(pieces[at], width - left - 4), width - left, height)
        return beside((listed, left), (pane, width - left))

    def give_command(self, piece: Piece, label: Say, order: Callable[[int], Order]) -> Command:
        """Asks which fighter gets the piece; `order` is the order for a given one."""
        desk = self.desk
        roster = desk.campaign.roster(desk.warband)

        def ask() -> None:
            choices = [Choice(one.name, one.id, "", desk.refusal(order(one.id))) for one in roster]
            title = say("market.for_whom", item=term("gear", piece.kind))
            start = next((choice.value for choice in choices if not choice.refusal), None)
            desk.app.open(Pick(desk.app, title, choices, give, partial(self._fit, order), start))

        def give(fighter: int) -> None:
            desk.give(order(fighter))

        nobody = None if roster else say("market.no_fighters")
        return Command("choose", ask, self.refusal(piece) or nobody, label)

    def _row(self, piece: Piece, width: int) -> Line:
        refused = self.refusal(piece) is not None
        return piece_row(self.desk.app.voice, piece, str(piece.price), width, refused=refused)

    def _pane(self, piece: Piece, width: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        roster = desk.campaign.roster(desk.warband)
        users = [one for one in roster if not desk.rules.sheets.gear_refusal(one, piece.kind)]
        carriers = tuple(one.name for one in roster if piece.kind in one.kinds)
        spare = sum(item.kind == piece.kind for item in desk.band.stash)
        suits = "market.suits_all" if len(users) == len(roster) else "market.suits"
        facts = (
            (spare, say("market.spare", count=spare)),
            (users, say(suits, names=tuple(one.name for one in users))),
            (not users, say("market.suits_nobody")),
            (carriers, say("market.carried_by", names=carriers)),
        )
        rows = [*entry_lines(desk, term("gear", piece.kind), width), rule(width)]
        if piece.is_rare:
            usual = desk.rules.pack.gear[piece.kind].price
            offer = "market.bargain" if piece.price < usual else "market.on_offer"
            rows += wrap(Span(voice(offer, usual=usual), "warn"), width)
        if why := self.refusal(piece):
            rows += wrap(Span(voice(why), "bad"), width)
        return rows + [row for holds, fact in facts if holds for row in wrap(voice(fact), width, 2)]

    def _fit(self, order: Callable[[int], Order], fighter: int, width: int) -> list[Line]:
        """What would change for him, over his card."""
        desk, voice, given = self.desk, self.desk.app.voice, order(fighter)
        changed = [] if desk.refusal(given) else changes(given, desk.campaign, desk.rules, fighter)
        card = desk.rules.sheets.card(desk.campaign.fighter(fighter))
        return [
            *wrap(Span(voice.value(tuple(changed)), "title"), width),
            *card_lines(voice, card, width, compact=True),
        ]


class Shop(_Stall):
    heading = say("market.shop.heading")
    empty = say("market.shop.empty")

    def stock(self) -> list[Piece]:
        pieces = wares(self.desk.campaign, self.desk.rules, self.desk.warband)
        return sorted(pieces, key=lambda piece: (not piece.is_rare, piece.price))

    def refusal(self, piece: Piece) -> Say | None:
        return self.desk.refusal(Buy(self.desk.warband, piece.kind))

    def deals(self, piece: Piece) -> list[Command]:
        buy = partial(Buy, self.desk.warband, piece.kind)
        spare = partial(self.desk.give, buy())
        return [
            self.give_command(piece, say("market.shop.buy"), buy),
            Command("stash_gear", spare, self.refusal(piece), say("market.shop.buy_spare")),
        ]


class Stash(_Stall):
    heading = say("market.stash.heading")
    empty = say("market.stash.empty")

    def stock(self) -> list[Piece]:
        pack, stash = self.desk.rules.pack, self.desk.band.stash
        return [Piece("stash", item.kind, sale_price(pack, item), item.id) for item in stash]

    def refusal(self, piece: Piece) -> Say | None:
        return self.desk.refusal(Sell(self.desk.warband, piece.item))

    def deals(self, piece: Piece) -> list[Command]:
        desk = self.desk
        hand_over = partial(HandOver, desk.warband, piece.item)
        sell = partial(desk.give, Sell(desk.warband, piece.item))
        return [
            self.give_command(piece, say("market.stash.hand_out"), hand_over),
            Command("sell_gear", sell, self.refusal(piece)),
        ]
