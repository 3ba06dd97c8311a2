"""What the market tells of one piece of gear: what it is, and what it would do for whom."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.state.fighter import Fighter
from tui.screens.camp.gear_choices import Piece
from tui.screens.camp.gear_effect import fit_lines, fitting_line, fitting_of, verdict
from tui.screens.parts.card import card_lines
from tui.screens.shell.entry_meanings import about
from tui.widgets.layout import box, rule
from tui.widgets.lines import Line, Span, cells, clip, fit, line, wrap
from tui.widgets.names import said, with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LONGEST_NAME = 12
_LEAST_BOX, _LEAST_CARD = 5, 10


def carried_lines(voice: Voice, fighter: Fighter, width: int) -> list[Line]:
    carried = tuple(term("gear", kind) for kind in fighter.kinds)
    told = say("market.carries", items=carried) if carried else say("market.carries_nothing")
    return [rule(width), *said(voice, told, width, "dim")]


@dataclass(frozen=True)
class Panes:
    desk: "Desk"
    piece: Piece
    customer: Fighter | None
    refusal: Say | None

    def whole(self, width: int, height: int) -> list[Line]:
        """The piece, then the customer or the warband, and the other of the two if it fits."""
        voice, inner = self.desk.app.voice, width - 4
        parts = [(self._name, self._about(inner))]
        if self.customer:
            room = height - len(parts[0][1]) - 4
            parts.append(self._fit(self.customer, "market.fit.title", inner, room))
        room = height - sum(len(rows) + 2 for _, rows in parts)
        if self._roster and (room >= _LEAST_BOX or not self.customer):
            parts.append((voice("market.fit.warband"), self._warband(inner, room - 2)))
            room -= len(parts[-1][1]) + 2
        if not self.customer and room >= _LEAST_BOX and (best := self._best_suited()):
            parts.append(self._fit(best, "market.fit.best", inner, room - 2))
        elif self.customer and room >= _LEAST_CARD:
            card = self.desk.rules.sheets.card(self.customer)
            parts.append((self.customer.name, card_lines(voice, card, inner)))
        drawn = [row for title, rows in parts[:-1] for row in box(rows, width, None, title)]
        return drawn + box(parts[-1][1], width, height - len(drawn), parts[-1][0])

    def brief(self, width: int, height: int) -> list[Line]:
        desk, inner = self.desk, width - 4
        if self.customer:
            title = f"{self._name}: {self.customer.name}"
            rows = said(desk.app.voice, self.refusal, inner, "bad") if self.refusal else []
            rows += fit_lines(desk, self.customer, self.piece.kind, inner, brief=True)
            return box(rows, width, height, title)
        rows = self._about(inner)
        return box(rows + self._warband(inner, height - 2 - len(rows)), width, height, self._name)

    @property
    def _name(self) -> str:
        return self.desk.app.voice(term("gear", self.piece.kind))

    @property
    def _roster(self) -> list[Fighter]:
        return self.desk.campaign.listed(self.desk.warband)

    def _about(self, width: int) -> list[Line]:
        desk, voice, piece = self.desk, self.desk.app.voice, self.piece
        rows = wrap(about(desk, term("gear", piece.kind)), width)
        if piece.is_rare:
            usual = desk.rules.pack.gear[piece.kind].price
            offer = "market.bargain" if piece.price < usual else "market.on_offer"
            rows += wrap(Span(voice(offer, usual=usual), "warn"), width)
        if self.refusal:
            rows += said(voice, self.refusal, width, "bad")
        if spare := sum(item.kind == piece.kind for item in desk.band.stash):
            rows += said(voice, say("market.spare", count=spare), width, "info")
        carriers = tuple(one.name for one in self._roster if piece.kind in one.kinds)
        if carriers and not self.customer:
            told = voice(with_short_names(say("market.carried_by", names=carriers)))
            rows.append(clip(Span(told, "dim"), width))
        return rows

    def _fit(self, fighter: Fighter, title: str, width: int, room: int) -> tuple[str, list[Line]]:
        named = self.desk.app.voice(title, name=fighter.name)
        rows = fit_lines(self.desk, fighter, self.piece.kind, width)
        if len(rows) > room:
            rows = fit_lines(self.desk, fighter, self.piece.kind, width, brief=True)
        carried = carried_lines(self.desk.app.voice, fighter, width)
        return named, rows + carried if len(rows + carried) <= room else rows[:room]

    def _promise(self, fighter: Fighter) -> tuple[bool, bool, int]:
        """Whether he can take it, whether anything gets better, and the good less the bad."""
        fits = fitting_of(self.desk, fighter, self.piece.kind)
        gains = [] if fits.is_spare else [one.gain for one in fits.effect.changes]
        return not fits.refusal, 1 in gains, sum(gains) - len(fits.effect.drawbacks)

    def _best_suited(self) -> Fighter | None:
        best = max(self._roster, key=self._promise, default=None)
        return best if best and self._promise(best)[0] else None

    def _warband(self, width: int, height: int) -> list[Line]:
        """Those whom it suits come first."""
        voice, roster = self.desk.app.voice, sorted(self._roster, key=self._promise, reverse=True)
        shown = roster if len(roster) <= height else roster[: max(height - 1, 0)]
        margin = min(max((cells(one.name) for one in shown), default=0), _LONGEST_NAME)
        rows = []
        for one in shown:
            fits = fitting_of(self.desk, one, self.piece.kind)
            told = fitting_line(voice, fits)
            if self.piece.kind in one.kinds and (fits.refusal or not fits.effect.changes):
                told = [Span(voice("market.fit.has_it"), "dim")]
            rows.append(line(fit(one.name, margin), " ", verdict(fits), " ", told))
        if rest := len(roster) - len(shown):
            rows.append([Span(voice("market.round.others", count=rest), "dim")])
        return rows
