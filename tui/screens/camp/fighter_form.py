"""Typing a fighter in and editing one, in the rule set's own fields, with his card beside them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.engine import foresee
from domain.orders.roster import Edit, WriteIn
from domain.orders.warbands import MOST_COINS
from domain.ruleset import views
from domain.state.fighter import Fighter
from tui.screens.camp.hiring import UNNAMED
from tui.screens.parts.card import card_lines, warning_lines
from tui.screens.shell.entry_meanings import entry_lines
from tui.widgets.fields import Field, Heading, Many, Number, Select, Text
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line
from tui.widgets.page import titled
from tui.widgets.pick import Choice

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_SHEET = "sheet."  # Keeps the rule set's field ids apart from the form's own.
_MOST_OF_A_KIND = 4


def write_in(desk: "Desk") -> None:
    def order(values: Values) -> WriteIn:
        gear = tuple(values["gear"])
        return WriteIn(desk.warband, values["name"], sheet_values(values), gear, values["price"])

    def preview(values: Values, width: int) -> list[Line]:
        tried = replace(order(values), name=UNNAMED)
        return _outcome(desk, replace(tried, price=0), width, desk.refusal(tried))

    gear = [
        Choice(term("gear", kind), kind, str(entry.price), most=_MOST_OF_A_KIND)
        for kind, entry in desk.rules.pack.gear.items()
    ]
    fields = [
        Text("name", say("roster.name"), hint=say("roster.form.name_hint")),
        _many(desk, "gear", say("roster.form.gear"), gear, hint=say("roster.form.gear_hint")),
        Number("price", say("roster.form.price"), 0, 0, MOST_COINS, say("roster.form.price_hint")),
        *(form_field(desk, field) for field in desk.rules.sheets.form(None)),
    ]
    title = titled("roster.form.new")
    desk.app.open(Form(desk.app, title, fields, lambda values: desk.give(order(values)), preview))


def edit(desk: "Desk", fighter_id: int) -> None:
    fighter = desk.campaign.fighter(fighter_id)

    def order(values: Values) -> Edit:
        return Edit(desk.warband, fighter_id, sheet_values(form.touched(values)))

    def submit(values: Values) -> None:
        if form.unsaved:
            desk.give(order(values))

    def preview(values: Values, width: int) -> list[Line]:
        if form.unsaved:
            return _outcome(desk, order(values), width)
        return _warned_card(desk, fighter, [], width)

    fields = [form_field(desk, field) for field in desk.rules.sheets.form(fighter)]
    form = Form(desk.app, say("roster.form.edit", name=fighter.name), fields, submit, preview)
    desk.app.open(form)


def form_field(desk: "Desk", field: views.Field) -> Field:
    key = _SHEET + field.id
    choices = [Choice(name, value, most=max(field.high, 1)) for value, name in field.choices]
    match field.kind:
        case "heading":
            return Heading(field.label)
        case "text":
            return Text(key, field.label, field.value)
        case "number":
            # A value already out of range must not be changed just by opening the form.
            low, high = min(field.low, field.value), max(field.high, field.value)
            return Number(key, field.label, field.value, low, high)
        case "choice":
            return Select(key, field.label, choices, field.value)
        case "many":
            return _many(desk, key, field.label, choices, tuple(field.value))


def _many(
    desk: "Desk",
    key: str,
    label: Say,
    choices: list[Choice[str]],
    value: tuple[str, ...] = (),
    hint: Say | str = "",
) -> Many:
    names = {choice.value: choice.label for choice in choices}

    def detail(chosen: str, width: int) -> list[Line]:
        name = names[chosen]
        return entry_lines(desk, name, width) if isinstance(name, Say) else []

    return Many(key, label, choices, value, hint, detail)


def sheet_values(values: Values) -> dict[str, object]:
    return {
        key.removeprefix(_SHEET): tuple(value) if isinstance(value, list) else value
        for key, value in values.items()
        if key.startswith(_SHEET)
    }


def _outcome(
    desk: "Desk", order: WriteIn | Edit, width: int, refusal: Say | None = None
) -> list[Line]:
    """The card as the order would leave it."""
    after = foresee(order, desk.campaign, desk.rules)
    fighter = after.fighter(order.fighter) if isinstance(order, Edit) else after.fighters[-1]
    stashed = after.warband(order.warband).stash[len(desk.band.stash) :]
    warnings = [say("roster.form.stashed", item=term("gear", item.kind)) for item in stashed]
    return _warned_card(desk, fighter, [refusal, *warnings] if refusal else warnings, width)


def _warned_card(desk: "Desk", fighter: Fighter, warnings: list[Say], width: int) -> list[Line]:
    """The warnings come first, where a long card cannot push them out of the pane."""
    card, voice = desk.rules.sheets.card(fighter), desk.app.voice
    warned = warning_lines(voice, replace(card, warnings=(*warnings, *card.warnings)), width)
    return warned + card_lines(voice, replace(card, warnings=()), width)
