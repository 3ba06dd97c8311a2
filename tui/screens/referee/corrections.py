"""The referee's corrections: a list of all that can be corrected, then a form with the reason."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.core.table import quiet_table
from domain.league.records import ELSEWHERE
from domain.orders.corrections import CorrectFighter, Correction, CorrectStash
from domain.orders.corrections_battle import CorrectBattle, CorrectUnit
from domain.orders.corrections_line_up import CorrectLineUp
from domain.orders.corrections_record import CorrectAftermath, CorrectFate
from domain.orders.engine import refusal
from domain.orders.records import ReopenBattle
from tui.screens.camp.fighter_form import form_field, sheet_values
from tui.screens.camp.treasury import adjust_treasury
from tui.widgets.fields import Text
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.page import Label
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

# A correction's form, a past battle's page (by its id), or else what to do at once.
Subject = Choice[Correction | int | Callable[[], object]]


def choose_correction(desk: "Desk", fighter: int = 0) -> None:
    """What concerns that fighter comes first, and on the season's tab the results do."""

    def is_likely(subject: Subject) -> bool:
        if desk.tab == "season":
            return isinstance(subject.value, int)
        if desk.tab == "market":
            return subject.label in (say("corrections.treasury"), say("corrections.stash"))
        return getattr(subject.value, "fighter", None) == fighter

    def chosen(place: int) -> None:
        subject = subjects[place]
        if isinstance(subject.value, Correction):
            title = say("corrections.title", what=subject.label, note=subject.note)
            correct(desk, subject.value, title)
        elif isinstance(subject.value, int):
            desk.open("record", subject.value)
        else:
            subject.value()

    subjects = [*_in_battle(desk), *_in_aftermath(desk), *_just_ended(desk), *_in_camp(desk)]
    subjects.sort(key=lambda subject: not is_likely(subject))
    choices = [Choice(one.label, place, one.note) for place, one in enumerate(subjects)]
    desk.app.open(Pick(desk.app, say("corrections.which"), choices, chosen))


def correct_fighter(desk: "Desk", fighter: int) -> None:
    name = desk.campaign.fighter(fighter).name
    title = say("corrections.title", what=name, note=_note("fighter"))
    correct(desk, CorrectFighter(desk.warband, {}, "", fighter), title)


def _note(kind: str) -> Say:
    return say(f"corrections.kind.{kind}")


def _in_battle(desk: "Desk") -> Iterator[Subject]:
    battle, band = desk.campaign.live_battle, desk.warband
    if battle is None or not desk.campaign.is_fighting(band):
        return
    yield Choice(say("corrections.this_battle"), CorrectBattle(band, {}, ""), _note("battle"))
    for unit in battle.units:
        yield Choice(unit.name, CorrectUnit(band, {}, "", unit.id), _note("unit"))
    for unit in battle.units:
        if unit.warband != band:
            owner = band if battle.side(unit.side).is_bare else unit.warband
            yield Choice(unit.name, CorrectFighter(owner, {}, "", unit.id), _note("fighter"))
    for side in battle.sides:
        yield Choice(side.name, CorrectLineUp(side.warband, {}, ""), _note("line_up"))


def _just_ended(desk: "Desk") -> Iterator[Subject]:
    for battle in desk.campaign.battlefields:
        if battle.is_over and desk.warband in battle.warbands:
            order = ReopenBattle(0, battle.number)
            if not (desk.session.why_not(order) or refusal(order, desk.campaign, desk.rules)):
                label = say("corrections.reopen", battle=battle.number)
                yield Choice(label, partial(desk.give, order), _note("reopen"))


def _in_aftermath(desk: "Desk") -> Iterator[Subject]:
    after, band = desk.band.aftermath, desk.warband
    if after is None:
        return
    battle = say("corrections.battle", battle=after.battle)
    yield Choice(battle, CorrectAftermath(band, {}, ""), _note("aftermath"))
    for fate in after.fates:
        name = desk.campaign.fighter(fate.fighter).name
        yield Choice(name, CorrectFate(band, {}, "", fate.fighter), _note("fate"))


def _in_camp(desk: "Desk") -> Iterator[Subject]:
    campaign, band = desk.campaign, desk.warband
    for one in campaign.listed(band):
        yield Choice(one.name, CorrectFighter(band, {}, "", one.id), _note("fighter"))
    yield Choice(
        say("corrections.treasury"), partial(adjust_treasury, desk), str(desk.band.treasury)
    )
    held = say("corrections.kind.stash", count=len(desk.band.stash))
    yield Choice(say("corrections.stash"), CorrectStash(band, {}, ""), held)
    for one in campaign.graveyard(band):
        yield Choice(one.name, CorrectFighter(band, {}, "", one.id), _note("dead"))
    for result in reversed(campaign.results_of(band)):
        if result.season == ELSEWHERE:
            continue
        message = "corrections.battle_with" if result.opponent else "corrections.battle"
        label = say(message, battle=result.battle, opponent=result.opponent)
        outcome = say(f"camp.outcome.{result.outcome}")
        yield Choice(label, result.battle, outcome)


def correct(desk: "Desk", blank: Correction, title: Label) -> None:
    """The form for a correction that has no values yet, with what would change beside it."""
    voice = desk.app.voice

    def order(values: Values) -> Correction:
        return replace(blank, values=sheet_values(form.touched(values)), reason=values["reason"])

    def submit(values: Values) -> None:
        if not values["reason"]:
            form.cursor.index = 0  # The order is about to be refused for want of it.
        desk.give(order(values))

    def preview(values: Values, width: int) -> list[Line]:
        table = quiet_table()
        _, changes = order(values).tried(desk.campaign, desk.rules, table)
        if not changes:
            return wrap(Span(voice("corrections.how"), "dim"), width)
        rows = [row for change in changes for row in wrap(voice.value(change), width, 2)]
        for event in table.events:
            rows += wrap(Span(voice(event.say), "warn"), width, 2)
        return [[Span(voice("corrections.changes"), "title")], *rows]

    reason = Text("reason", say("corrections.reason"), hint=say("corrections.reason_hint"))
    fields = [form_field(desk, one) for one in blank.fields(desk.campaign, desk.rules)]
    form = Form(desk.app, title, [reason, *fields], submit, preview)
    desk.app.open(form)
