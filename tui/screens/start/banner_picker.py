"""Choosing a warband's colour and sign: the dialog, and the founding form that leads to it."""

from collections.abc import Callable, Sequence
from functools import partial

from domain.core.say import say
from domain.state.banners import COLOURS, FIRST_BANNER, SIGNS, Banner, banner_of
from domain.state.campaign import Campaign
from tui.actions import Command
from tui.screens.parts.banner import COLOUR_ROLES
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor
from tui.widgets.fields import Field
from tui.widgets.form import Form, Values
from tui.widgets.layout import fill, rule
from tui.widgets.lines import Line, Span, clip, fit, line
from tui.widgets.page import Dialog, Label, titled
from tui.widgets.page_app import PageApp

_STOCK = {"colour": COLOURS, "sign": tuple(SIGNS)}


def others_banners(campaign: Campaign, warband: int = 0) -> dict[str, Banner]:
    return {one.name: banner_of(campaign, one.id) for one in campaign.warbands if one.id != warband}


def _stepped(banner: Banner, part: str, steps: int) -> Banner:
    stock = _STOCK[part]
    at = stock.index(getattr(banner, part)) + steps
    return banner._replace(**{part: stock[at % len(stock)]})


class BannerDialog(Dialog):
    """A `Problem` from `submit` keeps it open."""

    title = titled("looks.banner.title")
    help = say("looks.banner.help")
    dialog_width = 56

    def __init__(
        self,
        app: PageApp,
        name: str,
        banner: Banner,
        others: dict[str, Banner],
        submit: Callable[[Banner], object],
    ) -> None:
        super().__init__(app)
        self.banner = banner
        self.cursor = Cursor(lambda: len(_STOCK))
        self._warband, self._others, self._submit = name, others, submit

    @property
    def part(self) -> str:
        return list(_STOCK)[self.cursor.index]

    def _step(self, steps: int) -> None:
        self.banner = _stepped(self.banner, self.part, steps)

    def _turn(self) -> None:
        self.cursor.index = 1 - self.cursor.index

    def commands(self) -> list[Command]:
        other = say("looks.banner.colour" if self.cursor.index else "looks.banner.sign")
        return [
            Command("done", lambda: self.app.finish(self, partial(self._submit, self.banner))),
            Command("less", partial(self._step, -1), label=say("ui.previous_choice"), shown=False),
            Command("more", partial(self._step, 1), label=say("ui.change")),
            Command("next", self._turn, label=other),
            *self.cursor.commands(),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        role = COLOUR_ROLES[self.banner.colour]
        flown = Span(f"{self.banner.glyph} {self._warband}".strip(), f"title {role}")
        swatches = {
            "colour": [Span(glyphs.FULL * 2, COLOUR_ROLES[one]) for one in COLOURS],
            "sign": [Span(f"{glyph} ", role) for glyph in SIGNS.values()],
        }
        rows = [fit(flown, width, "centre"), rule(width)]
        for part, drawn in swatches.items():
            rows += self._row(part, drawn, width)
        return rows

    def _row(self, part: str, swatches: list[Span], width: int) -> list[Line]:
        voice, chosen, is_focused = self.voice, getattr(self.banner, part), part == self.part
        label = Span(voice(f"looks.banner.{part}"), "heading" if is_focused else "dim")
        strip = line("  ")
        for one, swatch in zip(_STOCK[part], swatches, strict=True):
            left, right = (Span(end, "key" if is_focused else "plain") for end in "[]")
            strip += line(left, swatch, right) if one == chosen else line(" ", swatch, " ")
        sharers = [name for name, other in self._others.items() if getattr(other, part) == chosen]
        notes = [
            clip(Span("  " + voice(f"looks.banner.{part}_taken", warband=name), "dim"), width)
            for name in sharers
        ]
        named = line(Span("> " if is_focused else "  ", "key"), label, "  ")
        return [line(named, voice(f"looks.{part}.{chosen}")), strip, *fill(notes, 1)]


class FoundingForm(Form):
    """A form with a `warband`, whose banner heads the preview and is among the values."""

    def __init__(
        self,
        app: PageApp,
        title: Label,
        fields: Sequence[Field],
        submit: Callable[[Values], object],
        preview: Callable[[Values, int], list[Line]],
        campaign: Campaign | None = None,
    ) -> None:
        self.banner = self._dealt = banner_of(campaign, 0) if campaign else FIRST_BANNER
        self._others = others_banners(campaign) if campaign else {}

        def under_the_banner(values: Values, width: int) -> list[Line]:
            return [self._flown(values["warband"], width), *preview(values, width)]

        super().__init__(app, title, fields, submit, under_the_banner)

    def values(self) -> Values:
        """Left alone, the banner is no choice, and gives way to others' choices."""
        return super().values() | {
            "banner": ("", "") if self.banner == self._dealt else self.banner
        }

    def commands(self) -> list[Command]:
        done, *rest = super().commands()
        return [done, Command("banner", self._ask, label=say("looks.banner.title")), *rest]

    def _flown(self, name: str, width: int) -> Line:
        return clip(Span(f"{self.banner.glyph} {name}", COLOUR_ROLES[self.banner.colour]), width)

    def _ask(self) -> None:
        def take(banner: Banner) -> None:
            self.banner = banner

        self.app.open(
            BannerDialog(self.app, self.values()["warband"], self.banner, self._others, take)
        )
