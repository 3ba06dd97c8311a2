"""What a piece of gear would change for a fighter, shown before it is bought or given."""

from typing import TYPE_CHECKING

from data.words.voice import Voice, percent
from domain.core.say import Arg, say, term
from domain.league.next_opponent import Opponent, next_opponent
from domain.ruleset.counsel import Gauge
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter
from domain.warband.adviser import Exchange, exchange
from domain.warband.fitting import Change, Effect, Fitting, fitting
from tui.screens.parts.card import packed
from tui.widgets import glyphs
from tui.widgets.layout import bar, gauge, rule
from tui.widgets.lines import Line, Span, cells, fit, line, spread, width_of, wrap
from tui.widgets.names import said, with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ROLES = {1: "good", 0: "figure", -1: "bad"}
_MARKS = {1: "▲", 0: "", -1: "▼"}  # So that good and bad do not rest on colour alone.
_ARROW = Span(f" {glyphs.RIGHT} ", "dim")
_SHORTEST_BAR, _LONGEST_BAR = 4, 20


def fitting_of(desk: "Desk", fighter: Fighter, kind: str) -> Fitting:
    return desk.cached(("fitting", fighter.id, kind), lambda: fitting(desk.rules, fighter, kind))


def change_line(rules: Rules, voice: Voice, fighter: Fighter, kind: str) -> Line:
    """What `fitting` would change, on one line, or why he cannot take the piece."""
    fits = fitting(rules, fighter, kind)
    return line(Span("! ", "warn") if fits.effect.drawbacks else [], fitting_line(voice, fits))


def fitting_line(voice: Voice, fits: Fitting) -> Line:
    if fits.refusal:
        return [Span(voice(with_short_names(fits.refusal)), "dim")]
    if fits.is_spare:
        return [Span(voice("market.fit.spare"), "dim")]
    parts = change_parts(voice, fits.effect) or [[Span(voice("market.fit.same"), "dim")]]
    return [span for part in parts for span in line("  ", part)][1:]


def verdict(fits: Fitting) -> Line:
    """Three cells: whether something gets better, something worse, and anything is amiss."""
    gains = set() if fits.is_spare else {one.gain for one in fits.effect.changes}
    marks = [Span(_MARKS[gain] if gain in gains else " ", _ROLES[gain]) for gain in (1, -1)]
    return [*marks, Span("!" if fits.effect.drawbacks else " ", "warn")]


def change_parts(voice: Voice, effect: Effect) -> list[Line]:
    def old(one: Change) -> Line:
        return line(voice.value(one.old), _ARROW) if one.old != "" else []

    return [line(voice(one.label), " ", old(one), _new(voice, one)) for one in effect.changes]


def fit_lines(
    desk: "Desk", fighter: Fighter, kind: str, width: int, *, brief: bool = False
) -> list[Line]:
    """All that taking the piece up would mean for him."""
    voice, fits = desk.app.voice, fitting_of(desk, fighter, kind)
    if fits.refusal:
        return said(voice, fits.refusal, width, "bad")
    notes = []
    if fits.instead:
        notes.append(voice("market.fit.instead", item=term("gear", fits.instead.kind)))
    if fits.in_hand:
        notes.append(voice("market.fit.in_hand", name=fighter.name))
    if fits.is_spare:
        notes.append(voice("market.fit.kept_behind"))
    rows = wrap(Span(" ".join(notes), "info"), width) if notes else []
    return rows + effect_lines(desk, fighter, fits.after, fits.effect, width, brief=brief)


def effect_lines(
    desk: "Desk", before: Fighter, after: Fighter, effect: Effect, width: int, *, brief: bool
) -> list[Line]:
    """His figures, his chances and what he cannot use. In brief, only the figures that change."""
    voice, foe = desk.app.voice, _opponent(desk)
    old, new = _exchange(desk, before, foe.fighter), _exchange(desk, after, foe.fighter)
    odds = [
        (voice("market.fit.fells"), old.fells, new.fells, 1),
        (voice("market.fit.falls"), old.falls, new.falls, -1),
    ]
    warnings = [row for one in effect.drawbacks for row in wrap(_warning(voice(one)), width, 2)]
    if brief:
        chances = [line(Span(one[0], "dim"), " ", _shift(*one[1:])) for one in odds]
        return [*packed([*change_parts(voice, effect), *chances], width), *warnings]
    labels = [*(voice(one.label) for one in effect.figures), *(one[0] for one in odds)]
    margin = max(map(cells, labels)) + 1
    return [
        *_figures(voice, effect, margin),
        *warnings,
        rule(width, Span(_against(voice, foe), "info")),
        *(_chance(*one, margin, width) for one in odds),
    ]


def chance_lines(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    """His chances as he is, under a heading that names the opponent."""
    voice, foe = desk.app.voice, _opponent(desk)
    now = _exchange(desk, fighter, foe.fighter)
    gauges = [
        Gauge(say("market.fit.fells"), now.fells),
        Gauge(say("market.fit.falls"), now.falls, is_better_low=True),
        *(one for one in desk.rules.counsel.gauges(fighter, foe.fighter) if one.chance),
    ]
    size = min(width // 3 + 2, _LONGEST_BAR)
    rows = [
        spread(voice(label), bar(chance, size, "bad" if is_risk else "info"), width)
        for label, chance, is_risk in gauges
    ]
    return [rule(width, Span(_against(voice, foe), "heading")), *rows]


def _against(voice: Voice, foe: Opponent) -> str:
    if not foe.warband:
        return voice("market.fit.against_recruit")
    return voice("market.fit.against", name=foe.fighter.name)


def _opponent(desk: "Desk") -> Opponent:
    return desk.cached(
        "gear's opponent", lambda: next_opponent(desk.campaign, desk.rules, desk.warband)
    )


def _exchange(desk: "Desk", fighter: Fighter, foe: Fighter) -> Exchange:
    key = ("exchange", fighter.id, fighter.kinds)
    return desk.cached(key, lambda: exchange(desk.rules, fighter, foe))


def _warning(text: str) -> Span:
    return Span(f"! {text}", "warn")


def _value(voice: Voice, value: Arg) -> str:
    return voice.value(value) or "-"


def _new(voice: Voice, change: Change) -> Span:
    return Span(_value(voice, change.new), f"figure {_ROLES[change.gain]}")


def _figures(voice: Voice, effect: Effect, margin: int) -> list[Line]:
    rows = []
    for one in effect.figures:
        label = Span(voice(one.label), "plain" if one.is_news else "dim")
        row = line(fit(label, margin), _value(voice, one.old))
        mark = Span(" " + _MARKS[one.gain], _ROLES[one.gain])
        rows.append(line(row, _ARROW, _new(voice, one), mark) if one.is_news else row)
    return rows


def _gain(old: float, new: float, sign: int) -> int:
    return 0 if percent(old) == percent(new) else sign if new > old else -sign


def _shift(old: float, new: float, sign: int) -> Line:
    if not (gain := _gain(old, new, sign)):
        return line(percent(old))
    return line(percent(old), _ARROW, Span(percent(new), f"figure {_ROLES[gain]}"))


def _chance(label: str, old: float, new: float, sign: int, margin: int, width: int) -> Line:
    gain = _gain(old, new, sign)
    told = line(_shift(old, new, sign), Span(" " + _MARKS[gain], _ROLES[gain]))
    row = line(fit(Span(label, "plain" if gain else "dim"), margin), fit(told, 13))
    size = min(width - width_of(row), _LONGEST_BAR)
    return (
        line(row, gauge(new, size, _ROLES[gain] if gain else "info"))
        if size >= _SHORTEST_BAR
        else row
    )
