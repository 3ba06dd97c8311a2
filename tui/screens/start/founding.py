"""The forms that begin a campaign or a warband."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from data.packs.stock import RULE_SETS, stock_pack
from data.words.voice import Voice
from domain.core.say import say
from domain.opponent.rivals import MOST_RIVALS
from domain.orders.computer import STRENGTH_IDS, strength_name
from domain.orders.streets.switching import SetTown
from domain.orders.warbands import FoundWarband
from domain.state.fighter import clean_name
from domain.state.pack import Pack
from saves.campaigns import library
from saves.campaigns.sample import add_rivals, create_sample, town_sample
from saves.play.session import Session
from tui.screens.shell.campaign_switcher import Shelf
from tui.screens.shell.open_campaign import Desk
from tui.screens.start.banner_picker import FoundingForm
from tui.widgets.fields import Field, Number, Select, Text, Toggle
from tui.widgets.form import Form, Values
from tui.widgets.layout import Column, table
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice, Pick


def ask_sample(shelf: Shelf, path: Path | None = None) -> None:
    _with_rule_set(shelf, partial(open_sample, shelf, path))


def open_sample(shelf: Shelf, path: Path | None = None, rules: str = "town") -> None:
    """Creates the sample at `path`, or else among the player's campaigns, and opens it."""
    voice = shelf.app.voice
    at = path or library.new_path(voice("keys.sample_campaign"))
    create = town_sample if stock_pack(rules).districts else create_sample
    desk = shelf.take(create(at, voice.language, rules, shelf.seed))
    if desk.campaign.town:
        desk.show("town")


def ask_new_campaign(shelf: Shelf, path: Path | None = None) -> None:
    _with_rule_set(shelf, partial(_campaign_form, shelf, path))


def ask_new_warband(desk: Desk) -> None:
    app, pack = desk.app, desk.rules.pack

    title, fields = say("shell.new.warband_title"), _warband_fields(app.voice, pack, "")
    preview = partial(_preview, app.voice, pack)
    app.open(FoundingForm(app, title, fields, partial(_found, desk), preview, desk.campaign))


def ask_new_rival(desk: Desk) -> None:
    from domain.opponent.rival_orders import FoundRival, rarest_faction

    app, pack = desk.app, desk.rules.pack

    def found(values: Values) -> None:
        order = FoundRival(0, values["strength"], app.voice.language, values["faction"])
        desk.give(order, typed=False)

    def preview(values: Values, width: int) -> list[Line]:
        return _preview(app.voice, pack, {**values, "ready": True}, width)

    lacking = rarest_faction(desk.campaign, desk.rules)
    faction = Select("faction", say("shell.new.faction"), _factions(app.voice, pack), lacking)
    app.open(Form(app, say("rivals.new_title"), [faction, _strength_field()], found, preview))


def _strength_field() -> Field:
    strengths = [Choice(strength_name(one), one) for one in STRENGTH_IDS]
    return Select("strength", say("rivals.strength"), strengths, hint=say("rivals.strength_hint"))


def _factions(voice: Voice, pack: Pack) -> list[Choice[str]]:
    return [Choice(one.name.in_language(voice.language), key) for key, one in pack.factions.items()]


def _with_rule_set(shelf: Shelf, then: Callable[[str], None]) -> None:
    """The names come from the catalogue, so that only the chosen pack is loaded."""

    def about(rules: str, width: int) -> list[Line]:
        return wrap(shelf.app.voice(f"shell.rule_set.{rules}.about"), width)

    choices = [Choice(say(f"shell.rule_set.{one}.name"), one) for one in RULE_SETS]
    shelf.app.open(Pick(shelf.app, say("shell.new.rule_set"), choices, then, about))


def _campaign_form(shelf: Shelf, path: Path | None, rules: str) -> None:
    app, pack = shelf.app, stock_pack(rules)

    def create(values: Values) -> None:
        name = clean_name(values["campaign"])
        clean_name(values["warband"])  # Before there is a file to leave behind.
        session = Session.create(path or library.new_path(name), name, rules, seed=shelf.seed)
        if values.get("town"):
            session.give(SetTown(0))
            session.forget_undo()  # Like the rules, it is what the campaign begins with.
        desk = shelf.take(session)
        _found(desk, values)
        add_rivals(session, app.voice.language, [values["strength"]] * values["rivals"])
        desk.rivals.go_on()

    fields = [
        Text("campaign", say("shell.new.campaign"), app.voice("shell.new.campaign_name")),
        *_warband_fields(app.voice, pack, app.voice("shell.new.warband_name")),
        Number("rivals", say("rivals.count"), 0, 0, MOST_RIVALS, say("rivals.count_hint")),
        _strength_field(),
    ]
    if pack.districts:
        fields.append(Toggle("town", say("shell.new.town"), True, say("shell.new.town_hint")))
    preview = partial(_preview, app.voice, pack)
    app.open(FoundingForm(app, say("shell.new.campaign_title"), fields, create, preview))


def _warband_fields(voice: Voice, pack: Pack, name: str) -> list[Field]:
    factions = [*_factions(voice, pack), Choice(say("shell.new.no_faction"), "")]
    starts = [Choice(say("shell.new.ready"), True), Choice(say("shell.new.empty"), False)]
    return [
        Text("warband", say("shell.new.warband"), name),
        Select("faction", say("shell.new.faction"), factions, hint=say("shell.new.faction_hint")),
        Select("ready", say("shell.new.start"), starts, hint=say("shell.new.start_hint")),
    ]


def _is_ready(values: Values) -> bool:
    return bool(values["ready"] and values["faction"])


def _found(desk: Desk, values: Values) -> None:
    language = desk.app.voice.language if _is_ready(values) else ""
    order = FoundWarband(0, values["warband"], values["faction"], language, *values["banner"])
    # Until the warband exists there may be no tab on which to ask for a die.
    played = desk.give(order, typed=False)
    desk.view(desk.session.seat or desk.campaign.warbands[-1].id)
    desk.show("roster")
    desk.app.tell(played.events[0].say)


def _preview(voice: Voice, pack: Pack, values: Values, width: int) -> list[Line]:
    language, faction = voice.language, pack.factions.get(values["faction"])
    name = faction.name.in_language(language) if faction else voice("shell.new.no_faction")
    about = faction.text.in_language(language) if faction else voice("shell.new.no_faction_text")
    rows = [*wrap(Span(name, "title"), width), *wrap(about, width), []]
    if faction is None or not _is_ready(values):
        return rows + wrap(voice("shell.new.starts_empty", coins=pack.economy.treasury), width)
    members = [
        [
            Span(one.name.in_language(language)),
            Span(pack.profiles[one.profile].name.in_language(language), "dim"),
        ]
        for one in faction.warband
    ]
    return rows + table([Column(), Column(flex=True)], members, width)
