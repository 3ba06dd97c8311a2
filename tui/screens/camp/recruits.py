"""The dialogs of hiring: which profile, how many, and by what names."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import BadInput, Problem, Say, fold, say, term
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.roster import Hire
from domain.orders.several import HireAlike, HireSeveral
from domain.streets.trade import for_hire
from tui.actions import Command
from tui.screens.camp.hiring import UNNAMED
from tui.screens.parts.card import card_lines
from tui.screens.shell.entry_meanings import about
from tui.widgets.dialogs import Ask
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.page import Dialog
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_MOST_AT_ONCE = 20


def default_names(desk: "Desk", profile: str, count: int) -> list[str]:
    """The profile's name, numbered past those that comrades have."""
    taken = {fold(one.name) for one in desk.campaign.roster(desk.warband)}
    name = desk.app.voice(term("profiles", profile))
    numbered = (f"{name} {n}" if n > 1 else name for n in range(1, MOST_FIGHTERS + count + 1))
    return [one for one in numbered if fold(one) not in taken][:count]


class HireList(Pick[str]):
    """The profiles with their prices. Left and right say how many to hire."""

    def __init__(self, desk: "Desk", start: str | None = None) -> None:
        pack, band = desk.rules.pack, desk.band
        self.desk = desk
        self.count = 1
        self.prices = for_hire(desk.campaign, desk.rules, band.id)
        choices = [
            Choice(
                term("profiles", profile),
                profile,
                say(f"roster.hire.tag.{local}", price=price) if local else str(price),
                desk.refusal(Hire(band.id, profile, UNNAMED)),
                role="warn" if local else "plain",
            )
            for profile, price in self.prices.items()
            for local in [pack.profiles[profile].local]
        ]
        size = len(desk.campaign.roster(band.id))
        title = say("roster.hire.title", coins=band.treasury, count=size)
        super().__init__(desk.app, title, choices, self._name_them, self._preview, start)

    def _refusal(self) -> Say | None:
        if self.current is None or self.current.refusal or self.count == 1:
            return super()._refusal()
        names = (UNNAMED,) * self.count
        return self.desk.refusal(HireSeveral(self.desk.warband, self.current.value, names))

    def _step(self, step: int) -> None:
        self.count = max(1, min(self.count + step, _MOST_AT_ONCE))

    def commands(self) -> list[Command]:
        choose, *moves = super().commands()
        less, more = (Command(a, partial(self._step, n)) for a, n in (("less", -1), ("more", 1)))
        return [choose, less, more, *moves]

    def _name_them(self, profile: str) -> None:
        """The list stays under the question, so both Enter and Escape come back to it."""
        desk, count = self.desk, self.count

        def take_on(names: tuple[str, ...]) -> None:
            band = desk.warband
            order = HireSeveral(band, profile, names) if count > 1 else Hire(band, profile, *names)
            if desk.give(order).question is None:
                desk.app.replace(HireList(desk, profile))

        under = HireList(desk, profile)
        under.count = count
        desk.app.open(under)
        _ask_names(desk, profile, count, self.prices[profile] * count, take_on)

    def _preview(self, profile: str, width: int) -> list[Line]:
        desk, price = self.desk, self.prices[profile] * self.count
        card = desk.cached(("profile", profile, width), lambda: _profile(desk, profile, width))
        return [*_bill(desk, self.count, price, width), rule(width), *card]


def _profile(desk: "Desk", profile: str, width: int) -> list[Line]:
    text = about(desk, term("profiles", profile))
    rows = card_lines(desk.app.voice, desk.rules.sheets.prospect(profile), width, compact=True)
    if desk.rules.pack.profiles[profile].local:  # His past is what sets him apart.
        return [*wrap(text, width), rule(width), *rows]
    return rows + wrap(Span(text, "dim"), width)


def _bill(desk: "Desk", count: int, price: int, width: int) -> list[Line]:
    """Such as `< 3 > for 90 crowns, leaving 105`."""
    left = desk.band.treasury - price
    text = desk.app.voice(
        "roster.hire.bill" if left >= 0 else "roster.hire.short", price=price, left=abs(left)
    )
    stepper = line(Span("< ", "key"), Span(str(count), "figure"), Span(" > ", "key"))
    return wrap(line(stepper, Span(text, "plain" if left >= 0 else "bad")), width, 2)


def _ask_names(
    desk: "Desk", profile: str, count: int, price: int, take_on: Callable[[tuple[str, ...]], None]
) -> None:
    """Several are named with commas. Those left unnamed take their profile's name."""
    defaults = default_names(desk, profile, count)

    def named(text: str) -> None:
        names = [one.strip() for one in text.split(",") if one.strip()] if count > 1 else [text]
        if len(names) > count:
            raise BadInput("roster.no.more_names", count=count)
        take_on((*names, *defaults[: count - len(names)]))

    what = term("profiles", profile)
    if count == 1:
        title = say("roster.hire.priced", profile=what, price=price)
        desk.app.open(Ask(desk.app, title, named, defaults[0], say("roster.hire.name")))
    else:
        title = say("roster.hire.priced_several", profile=what, count=count, price=price)
        desk.app.open(Ask(desk.app, title, named, "", say("roster.hire.names"), 200 * count))


class AlikeDialog(Dialog):
    """Shows what another like this fighter would be and cost, before his name is asked."""

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.model = desk.campaign.fighter(fighter_id)
        self.title = say("roster.alike.title", name=self.model.name)
        self.count = 1

    @property
    def order(self) -> HireAlike:
        return HireAlike(self.model.warband, self.model.id, (UNNAMED,) * self.count)

    def _step(self, step: int) -> None:
        self.count = max(1, min(self.count + step, _MOST_AT_ONCE))

    def commands(self) -> list[Command]:
        return [
            Command("choose", self._name_them, self.desk.refusal(self.order), say("keys.hire")),
            Command("less", partial(self._step, -1)),
            Command("more", partial(self._step, 1)),
        ]

    def _name_them(self) -> None:
        desk, order = self.desk, self.order

        def take_on(names: tuple[str, ...]) -> None:
            self.app.finish(self, lambda: desk.give(replace(order, names=names)))

        price = order.on_credit(desk.campaign, desk.rules)[1]
        _ask_names(desk, self.model.profile, self.count, price, take_on)

    def draw(self, width: int, height: int) -> list[Line]:
        desk, voice, model = self.desk, self.voice, self.model
        try:
            after, price = self.order.on_credit(desk.campaign, desk.rules)
        except Problem as problem:
            return wrap(Span(voice(problem.why), "bad"), width)
        recruit, had = after.fighters[-1], desk.band.stash
        stash = after.warband(model.warband).stash
        kinds = {
            "gear": recruit.kinds,
            "from_stash": [item.kind for item in had if item not in stash],
            "to_stash": [item.kind for item in stash if item not in had],
            "missing": list((Counter(model.kinds) - Counter(recruit.kinds)).elements()),
        }
        lines = wrap(voice("roster.alike.raw", profile=term("profiles", model.profile)), width)
        for key, listed in kinds.items():
            if listed:
                names = tuple(term("gear", kind) for kind in dict.fromkeys(listed))
                role = "warn" if key == "missing" else "plain"
                lines += wrap(Span(voice(f"roster.alike.{key}", list=names), role), width, 2)
        return [*lines, rule(width), *_bill(desk, self.count, price, width)]
