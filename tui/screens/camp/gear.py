"""Equipping a fighter: what he carries, the stash and the shop, in one list."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from tui.actions import KEYS, Command
from tui.screens.camp.fighter_actions import undo_commands
from tui.screens.camp.fighter_pane import pane_width
from tui.screens.camp.gear_choices import PLACES, Deal, Piece, changes, deals, piece_row, pieces
from tui.screens.parts.card import card_lines, packed
from tui.screens.shell.entry_meanings import entry_lines
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.layout import beside, box, fill, rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.page import Page, titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_DEAL_LINES = 9  # The card starts under these, so it stands still while the cursor moves.


class GearPage(Page):
    title = titled("keys.equip")
    help = say("roster.gear.help")

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.fighter_id = fighter_id
        self.cursor = Cursor(lambda: len(self.pieces))
        self._top = 0

    @property
    def pieces(self) -> list[Piece]:
        desk, fighter = self.desk, self.fighter_id
        return desk.cached(("pieces", fighter), lambda: pieces(desk.campaign, desk.rules, fighter))

    @property
    def piece(self) -> Piece:
        return self.pieces[self.cursor.index]

    def _deals(self, piece: Piece) -> list[Deal]:
        return deals(piece, self.desk.warband, self.fighter_id)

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
        ids = [fighter.id for fighter in self.desk.campaign.roster(self.desk.warband)]
        if self.fighter_id in ids:
            piece = self.piece
            self.fighter_id = ids[(ids.index(self.fighter_id) + steps) % len(ids)]
            self.cursor.index = 0
            self._follow(piece)

    def draw(self, width: int, height: int) -> list[Line]:
        right = pane_width(width)
        name = self.desk.campaign.fighter(self.fighter_id).name
        pane = box(self._pane(right - 4), right, height, name)
        return beside((self._list(width - right, height), width - right), (pane, right))

    def _list(self, width: int, height: int) -> list[Line]:
        inner, room, current = width - 4, height - 2, self.piece
        rows: list[Line] = []
        at = 0
        for place in PLACES:
            rows.append(rule(inner, Span(self.voice(f"roster.gear.{place}"), "title")))
            here = [piece for piece in self.pieces if piece.place == place]
            if current in here:
                at = len(rows) + here.index(current)
            rows += [marked(self._row(piece, inner - 2), inner, piece == current) for piece in here]
            if not here:
                rows.append(line(Span("  " + self.voice("roster.gear.nothing"), "dim")))
        lowest = 0 if self.cursor.index == 0 else at - 1
        self._top = max(min(self._top, lowest, len(rows) - room), at - room + 1, 0)
        title = self.voice("roster.gear.title", coins=self.desk.band.treasury)
        return box(rows[self._top :], width, height, title, scroll_hint(self._top, room, len(rows)))

    def _row(self, piece: Piece, width: int) -> Line:
        def drawn() -> Line:
            price = str(piece.price) if piece.place == "shop" else ""
            why = piece.place != "carried" and self._refusal(piece, self._deals(piece)[0])
            return piece_row(self.voice, piece, price, width, refused=bool(why))

        return self.desk.cached(("gear.row", self.fighter_id, piece, width), drawn)

    def _pane(self, width: int) -> list[Line]:
        desk, piece = self.desk, self.piece
        rows = entry_lines(desk, term("gear", piece.kind), width)
        rows += [row for deal in self._deals(piece) for row in self._deal_lines(deal, width)]
        card = desk.rules.sheets.card(desk.campaign.fighter(self.fighter_id))
        rows = fill(rows, max(len(rows), _DEAL_LINES))
        return [*rows, rule(width), *card_lines(self.voice, card, width, compact=True)]

    def _deal_lines(self, deal: Deal, width: int) -> list[Line]:
        desk, voice, key = self.desk, self.voice, KEYS[deal.action][0]
        if why := self._refusal(self.piece, deal):
            refused = line(Span(f"{key} {voice(deal.label)}: ", "dim"), Span(voice(why), "bad"))
            return wrap(refused, width, indent=2)
        changed = changes(deal.order, desk.campaign, desk.rules, self.fighter_id)
        parts = [line(Span(voice(change), "title")) for change in changed]
        return packed([line(Span(key, "key"), " ", voice(deal.label)), *parts], width, indent=2)
