"""What each way of ending a battle means, and what it costs a given fighter."""

from dataclasses import replace
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.dice import total
from domain.core.say import Say, say
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate
from domain.state.fighter import Fighter
from domain.state.pack import Pack
from domain.warband.injury_outlook import Gravity, outlook
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import said, with_short_names
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

ROLE_OF: dict[Gravity, str] = {
    "dead": "error",
    "lasting": "bad",
    "absent": "warn",
    "passing": "info",
    "well": "good",
}
_RISKS: tuple[Gravity, ...] = ("dead", "lasting", "absent")


def effect_of(voice: Voice, pack: Pack, injury: str) -> str:
    entry = pack.entry("injuries", injury)
    return entry.text.in_language(voice.language) if entry else ""


def meaning(rules: Rules, fighter: Fighter, ended: str) -> Say:
    return say(f"aftermath.ending.{ended}", ending=rules.careers.endings[ended], name=fighter.name)


def cost(rules: Rules, fighter: Fighter, ended: str, after: Aftermath) -> Say:
    """Worked out by the rules in force, so that a house rule cannot make it untrue."""
    fate = replace(after.fate_of(fighter.id) or Fate(fighter.id, ended), ended=ended, injury="")
    if ahead := outlook(rules, fighter, fate, after):
        risks = tuple(
            say(f"aftermath.cost.{risk}", chance=ahead.chance_of(risk)) for risk in _RISKS
        )
        return say("aftermath.cost.roll", roll=ahead.chart.formula, risks=risks)
    if rules.careers.death_chance(fighter, fate, after):
        return say("aftermath.cost.life", name=fighter.name)
    if xp := total(rules.careers.awards(fighter, fate, after.with_fate(fate))):
        return say("aftermath.cost.nothing", xp=xp)
    return say("aftermath.cost.no_xp")


def ending_lines(voice: Voice, what: Say, price: Say, width: int) -> list[Line]:
    return [*wrap(voice(what), width), *said(voice, price, width, "figure")]


def compared(
    voice: Voice, rules: Rules, fighter: Fighter, after: Aftermath, width: int
) -> dict[str, list[Line]]:
    """A paragraph for each ending that is open to him, the mildest first."""
    careers, told = rules.careers, {}

    def danger(ended: str) -> tuple[float, bool, int]:
        fate = Fate(fighter.id, ended)
        chart = careers.injury_chart(fighter, fate, after)
        penalty = -total(chart.mods) if chart else 0
        return careers.death_chance(fighter, fate, after), ended in careers.downed, penalty

    for ended in sorted(careers.endings_of(fighter), key=danger):
        name = Span(voice.value(careers.endings[ended], "cap"), "heading")
        rest = voice(meaning(rules, fighter, ended)).removeprefix(name.text)
        price = said(voice, cost(rules, fighter, ended, after), width - 2, "figure")
        told[ended] = [*wrap(line(name, rest), width, 2), *(line("  ", row) for row in price)]
    return told


def _results(
    voice: Voice, rules: Rules, fighter: Fighter, after: Aftermath, width: int
) -> list[Line]:
    """What each row of the injury table does, if these rules have one."""
    fates = (Fate(fighter.id, ended) for ended in rules.careers.downed)
    ahead = next(filter(None, (outlook(rules, fighter, fate, after) for fate in fates)), None)
    if ahead is None:
        return []
    rows = [[], rule(width, Span(voice("aftermath.ending.results"), "title"))]
    for row in ahead.rows:
        effect = effect_of(voice, rules.pack, row.injury)
        rows += wrap(line(Span(voice(row.name), "figure"), ": ", effect), width, indent=2)
    return rows


def endings_page(app: "PageApp", rules: Rules, fighter: Fighter, after: Aftermath) -> Reader:
    def lines(width: int) -> list[Line]:
        endings = compared(app.voice, rules, fighter, after, width).values()
        rows = [row for paragraph in endings for row in paragraph]
        return [*rows, *_results(app.voice, rules, fighter, after, width)]

    outcome = say(f"aftermath.outcome.{after.outcome}")
    title = say("aftermath.ending.title", name=fighter.name, outcome=outcome)
    return Reader(app, with_short_names(title), lines)
