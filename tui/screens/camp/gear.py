"""Equipping a fighter: what he carries, the stash and the shop, in one list."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.engine import foresee
from domain.state.fighter import Fighter
from domain.warband.fitting import effect_of
from tui.actions import KEYS, Command
from tui.screens.camp.fighter_actions import undo_commands
from tui.screens.camp.gear_choices import (
    PLACES,
    Deal,
    Piece,
    deals,
    listed_piece,
    pieces,
    striped,
    taking,
)
from tui.screens.camp.gear_effect import effect_lines, fit_lines, fitting_of
from tui.screens.parts.card import card_lines, packed
from tui.screens.shell.entry_meanings import about
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.layout import beside, box, fill, rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import Page, titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ONE_COLUMN = 80  # Below this the pane lies under the list.
_PANE_BELOW, _WIDEST_PANE, _LEAST_CARD = 8, 56, 10
_EFFECT_LINES = 12  # The card starts under these, so it stands still while the cursor moves.


class GearPage(Page):
    title = titled("keys.equip")
    help = say("market.gear.help")

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.fighter_id = fighter_id
        self.cursor = Cursor(lambda: len(self.pieces))
        self._top = 0

    @property
    def fighter(self) -> Fighter:
        return self.desk.campaign.fighter(self.fighter_id)

    @property
    def pieces(self) -> list[Piece]:
        desk, fighter = self.desk, self.fighter_id
        return desk.cached(("pieces", fighter), lambda: pieces(desk.campaign, desk.rules, fighter))

    @property
    def piece(self) -> Piece:
        return self.pieces[self.cursor.index]

    def _deals(self, piece: Piece) -> list[Deal]:
        first, *rest = deals(piece, self.desk.warband, self.fighter_id)
        if piece.place != "carried":
            fits = fitting_of(self.desk, self.fighter, piece.kind)
            first = first._replace(order=taking(piece, self.fighter, fits))
        return [first, *rest]

    def _refusal(self, piece: Piece, deal: Deal) -> Say | None:
        if deal.action == "choose" and piece.place == "carried" and piece == self.pieces[0]:
            return say("roster.gear.already_first")
        return self.desk.refusal(deal.order)

    def commands(self) -> list[Command]:
        piece = self.piece
        return [
            *(
                Command(d.action, partial(self._strike, d), self._refusal(piece, d), d.label, False)
                for d in self._deals(piece)
            ),
            Command("next", partial(self._skip, 1), label=say("roster.gear.next_place")),
            Command("previous", partial(self._skip, -1), shown=False),
            Command("right", partial(self._turn, 1), label=say("roster.gear.next_fighter")),
            Command("left", partial(self._turn, -1), None, say("roster.gear.last_fighter"), False),
            Command("back", self.app.back),
            *undo_commands(self.desk, self.fighter_id),
            *self.cursor.commands(),
        ]

    def _strike(self, deal: Deal) -> None:
        piece = self.piece
        self.desk.give(deal.order)
        self._follow(piece)

    def _follow(self, piece: Piece) -> None:
        """Keeps the cursor on a piece when the list around it changes."""
        same = (
            n for n, p in enumerate(self.pieces) if (p.kind, p.item) == (piece.kind, piece.item)
        )
        self.cursor.index = next(same, self.cursor.index)

    def _skip(self, steps: int) -> None:
        places = [piece.place for piece in self.pieces]
        stocked = list(dict.fromkeys(places))
        at = (stocked.index(self.piece.place) + steps) % len(stocked)
        self.cursor.index = places.index(stocked[at])

    def _turn(self, steps: int) -> None:
        ids = [fighter.id for fighter in self.desk.campaign.listed(self.desk.warband)]
        if self.fighter_id in ids:
            piece = self.piece
            self.fighter_id = ids[(ids.index(self.fighter_id) + steps) % len(ids)]
            self.cursor.index = 0
            self._follow(piece)

    def draw(self, width: int, height: int) -> list[Line]:
        desk, piece = self.desk, self.piece
        key = ("gear.pane", self.fighter_id, piece, width, height)
        if width < _ONE_COLUMN:
            below = desk.cached(key, lambda: self._pane(width, _PANE_BELOW, brief=True))
            return [*self._list(width, height - _PANE_BELOW), *below]
        right = min(width // 2, _WIDEST_PANE)
        pane = desk.cached(key, lambda: self._pane(right, height, brief=False))
        return beside((self._list(width - right, height), width - right), (pane, right))

    def _list(self, width: int, height: int) -> list[Line]:
        inner, room, pieces = width - 4, height - 2, self.pieces
        entries: list[Line | int] = []
        for place in PLACES:
            entries.append(rule(inner, Span(self.voice(f"roster.gear.{place}"), "info")))
            nothing = line(Span("  " + self.voice("roster.gear.nothing"), "dim"))
            here = [n for n, piece in enumerate(pieces) if piece.place == place]
            entries += here if here else [nothing]
        at = entries.index(self.cursor.index)
        lowest = 0 if self.cursor.index == 0 else at - 1
        self._top = max(min(self._top, lowest, len(entries) - room), at - room + 1, 0)
        rows = [
            self._row(one, inner) if isinstance(one, int) else one
            for one in entries[self._top : self._top + room]
        ]
        coins = self.desk.band.treasury
        title = with_short_names(say("market.gear.title", name=self.fighter.name, coins=coins), 14)
        hint = scroll_hint(self._top, room, len(entries))
        return box(rows, width, height, self.voice(title), hint)

    def _row(self, n: int, width: int) -> Line:
        piece, is_current = self.pieces[n], n == self.cursor.index

        def drawn() -> Line:
            is_his = piece.place == "carried"
            fits = None if is_his else fitting_of(self.desk, self.fighter, piece.kind)
            refused = not is_his and bool(self._refusal(piece, self._deals(piece)[0]))
            price = str(piece.price) if piece.place == "shop" else ""
            row = listed_piece(self.desk, piece, price, fits, width - 2, refused=refused)
            return striped(marked(row, width, is_current), n)

        return self.desk.cached(("gear.row", self.fighter_id, n, is_current, width), drawn)

    def _pane(self, width: int, height: int, *, brief: bool) -> list[Line]:
        """The piece and its keys, what it would change, and his card if there is room."""
        desk, piece, inner = self.desk, self.piece, width - 4
        name = term("gear", piece.kind)
        keys = [row for deal in self._deals(piece) for row in self._deal_lines(deal, inner)]
        title, effect = self._effect(inner, brief)
        if brief:
            if piece.place == "carried":
                effect = [[Span(title, "info")], *effect]
            return box([*keys, *effect], width, height, self.voice(name))
        told = wrap(about(desk, name), inner)
        drawn = box(fill([*told, *keys], max(len(told + keys), 4)), width, None, self.voice(name))
        card = card_lines(self.voice, desk.rules.sheets.card(self.fighter), inner)
        room = height - len(drawn)
        if len(effect) > room - 2:
            title, effect = self._effect(inner, brief=True)
        if room < max(len(effect), _EFFECT_LINES) + 2 + _LEAST_CARD:
            return drawn + box(effect, width, room, title)
        drawn += box(fill(effect, max(len(effect), _EFFECT_LINES)), width, None, title)
        return drawn + box(card, width, height - len(drawn), self.fighter.name)

    def _effect(self, width: int, brief: bool) -> tuple[str, list[Line]]:
        """Of his own: what holding it would change or, if nothing, what he would be without it."""
        desk, piece, fighter = self.desk, self.piece, self.fighter
        if piece.place != "carried":
            title = self.voice("market.fit.title", name=fighter.name)
            return title, fit_lines(desk, fighter, piece.kind, width, brief=brief)
        own = tuple(item for item in fighter.gear if item.id == piece.item)
        rest = tuple(item for item in fighter.gear if item.id != piece.item)
        how, after = "market.gear.in_hand", replace(fighter, gear=own + rest)
        if not effect_of(desk.rules, fighter, after).changes:
            how, after = "market.gear.without", replace(fighter, gear=rest)
        effect = effect_of(desk.rules, fighter, after)
        return self.voice(how), effect_lines(desk, fighter, after, effect, width, brief=brief)

    def _deal_lines(self, deal: Deal, width: int) -> list[Line]:
        desk, voice, key = self.desk, self.voice, KEYS[deal.action][0]
        if why := self._refusal(self.piece, deal):
            told = f"{key} {voice(deal.label)}: {voice(with_short_names(why))}"
            return wrap(Span(told, "dim"), width, indent=2)
        old = desk.band.treasury
        new = foresee(deal.order, desk.campaign, desk.rules).warband(desk.warband).treasury
        parts = [line(Span(key, "key"), " ", voice(deal.label))]
        if new != old:
            parts.append([Span(voice("market.gear.treasury", old=old, new=new), "dim")])
        return packed(parts, width, indent=2)
