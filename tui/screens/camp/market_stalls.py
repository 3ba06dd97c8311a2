"""The market's two lists of gear: what is for sale, and what lies in the stash."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.engine import Order
from domain.orders.market import Buy, Sell, sale_price
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.camp.gear_choices import Piece, listed_piece, striped, taking, wares
from tui.screens.camp.gear_effect import fit_lines, fitting_of, verdict
from tui.screens.camp.market_panes import Panes, carried_lines
from tui.screens.shell.sectioned_tab import Section
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, text_of, wrap
from tui.widgets.names import with_short_names
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ONE_COLUMN, _WIDE = 80, 110  # Below the first the pane lies under the list.
_PANE_BELOW = 7


class Customer:
    """The fighter for whom the player is shopping, in the shop and the stash alike."""

    def __init__(self, desk: "Desk") -> None:
        self.desk, self.id = desk, 0

    @property
    def fighter(self) -> Fighter | None:
        roster = self.desk.campaign.listed(self.desk.warband)
        return next((one for one in roster if one.id == self.id), None)


class _Stall(Section):
    """Pieces with their prices, beside what the one under the cursor would change, and for whom."""

    heading: Say
    empty: Say

    def __init__(self, desk: "Desk", customer: Customer | None = None) -> None:
        super().__init__(desk)
        self.customer = customer or Customer(desk)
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
        piece = self.pieces[self.cursor.index]
        choose = Command(
            "buy_for", partial(self._choose, piece), self._nobody, say("market.choose")
        )
        return [*self.deals(piece), choose, *self.cursor.commands()]

    @property
    def _nobody(self) -> Say | None:
        return None if self.desk.campaign.listed(self.desk.warband) else say("market.no_fighters")

    def draw(self, width: int, height: int) -> list[Line]:
        desk, pieces, fighter = self.desk, self.pieces, self.customer.fighter
        if not pieces:
            return box(wrap(desk.app.voice(self.empty), width - 4), width, height)
        piece = pieces[self.cursor.index]
        panes = Panes(desk, piece, fighter, self.refusal(piece))
        key = ("stall", piece, fighter and fighter.id, width, height)
        if width < _ONE_COLUMN:
            below = desk.cached(key, lambda: panes.brief(width, _PANE_BELOW))
            return [*self._list(width, height - _PANE_BELOW), *below]
        left = width * 9 // 20 if width < _WIDE else width * 21 // 40
        right = desk.cached(key, lambda: panes.whole(width - left, height))
        return beside((self._list(left, height), left), (right, width - left))

    def _list(self, width: int, height: int) -> list[Line]:
        rows = [self._row(n, width - 4) for n in self.cursor.window(height - 2)]
        return box(rows, width, height, self.desk.app.voice(self.heading), self.cursor.hint)

    def _row(self, n: int, width: int) -> Line:
        desk, fighter = self.desk, self.customer.fighter
        piece, is_current = self.pieces[n], n == self.cursor.index

        def drawn() -> Line:
            fits = fitting_of(desk, fighter, piece.kind) if fighter else None
            refused = bool(self.refusal(piece) or (fits and fits.refusal))
            row = listed_piece(desk, piece, str(piece.price), fits, width - 2, refused=refused)
            return striped(marked(row, width, is_current), n)

        return desk.cached(("stall row", self, n, is_current, self.customer.id, width), drawn)

    def give_command(self, piece: Piece, label: Say, order: Callable[[int], Order]) -> Command:
        """Gives the piece to the customer, or asks who gets it. `order` is that for a fighter."""
        desk = self.desk
        if fighter := self.customer.fighter:
            given = order(fighter.id)
            named = with_short_names(say(f"market.{piece.place}.for", name=fighter.name), 12)
            return Command("choose", partial(desk.give, given), desk.refusal(given), named)

        def ask() -> None:
            roster = desk.campaign.listed(desk.warband)
            choices = [self._choice(one, piece, desk.refusal(order(one.id))) for one in roster]
            title = say("market.for_whom", item=term("gear", piece.kind))
            start = next((choice.value for choice in choices if not choice.refusal), None)
            desk.app.open(Pick(desk.app, title, choices, give, partial(self._fit, piece), start))

        def give(fighter: int) -> None:
            desk.give(order(fighter))

        return Command("choose", ask, self.refusal(piece) or self._nobody, label)

    def _taking(self, piece: Piece, fighter_id: int) -> Order:
        fighter = self.desk.campaign.fighter(fighter_id)
        return taking(piece, fighter, fitting_of(self.desk, fighter, piece.kind))

    def _choose(self, piece: Piece) -> None:
        desk, customer = self.desk, self.customer
        roster = desk.campaign.listed(desk.warband)
        choices = [self._choice(one, piece) for one in roster]
        choices.append(Choice(say("market.everyone"), 0))
        start = customer.id if customer.fighter else roster[0].id
        chosen, detail = partial(setattr, customer, "id"), partial(self._fit, piece)
        desk.app.open(Pick(desk.app, say("market.whose"), choices, chosen, detail, start))

    def _choice(self, fighter: Fighter, piece: Piece, why: Say | None = None) -> Choice[int]:
        marks = text_of(verdict(fitting_of(self.desk, fighter, piece.kind))).strip()
        return Choice(fighter.name, fighter.id, "" if why else marks, why)

    def _fit(self, piece: Piece, fighter_id: int, width: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        if not fighter_id:
            return wrap(voice("market.everyone_about"), width)
        fighter = desk.campaign.fighter(fighter_id)
        return [
            *wrap(Span(voice(term("gear", piece.kind)), "heading"), width),
            *fit_lines(desk, fighter, piece.kind, width),
            *carried_lines(voice, fighter, width),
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
        spare = partial(self.desk.give, Buy(self.desk.warband, piece.kind))
        return [
            self.give_command(piece, say("market.shop.buy"), partial(self._taking, piece)),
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
        sell = partial(self.desk.give, Sell(self.desk.warband, piece.item))
        return [
            self.give_command(piece, say("market.stash.hand_out"), partial(self._taking, piece)),
            Command("sell_gear", sell, self.refusal(piece)),
        ]
