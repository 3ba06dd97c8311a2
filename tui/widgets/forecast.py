"""A simulation's figures as lines, for the app and the command line alike."""

from collections.abc import Sequence

from data.words.voice import Voice, percent
from domain.core.say import Say, say
from domain.opponent.simulation import Matchup
from domain.opponent.simulation_tally import Tally, rate, verdict
from tui.widgets.layout import Column, bar, beside, gauge, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, fit, line, wrap

_RATE_BAR, _RISK_BAR = 23, 12
_TWO_COLUMNS_FROM = 64
_RISK_SCALES = (0.1, 0.25, 0.5)
_WIDEST = 100
_ROLES = {"fair": "good", "edge": "warn", "unfair": "bad", "open": "plain"}


def forecast(
    voice: Voice, matchup: Matchup, names: Sequence[str], tally: Tally, width: int
) -> list[Line]:
    """Needs at least one battle. `names` are the two warbands', ready to show."""
    width = min(width, _WIDEST)
    length = say(
        "simulate.length",
        mean=round(tally.mean_rounds),
        least=min(tally.lengths),
        most=max(tally.lengths),
    )
    return [
        *_verdicts(voice, names, tally, width),
        *_rates(voice, names, tally, width),
        *wrap(voice(length), width),
        *_risks(voice, matchup, names, tally, width),
    ]


def _verdicts(voice: Voice, names: Sequence[str], tally: Tally, width: int) -> list[Line]:
    kind, favoured = verdict(tally.wins)
    said = voice(f"simulate.verdict.{kind}", warband=names[favoured - 1])
    rows = wrap(Span(said, f"title {_ROLES[kind]}"), width)
    kind, side = verdict(tally.side_wins)
    if side:
        rows += wrap(Span(voice(f"simulate.sides.{kind}", side=side), _ROLES[kind]), width)
    return rows


def _rates(voice: Voice, names: Sequence[str], tally: Tally, width: int) -> list[Line]:
    def row(label: str | Say, count: int, role: str = "plain") -> list[Cell]:
        share, low, high = rate(count, tally.battles)
        interval = Span(voice("simulate.interval", low=low, high=high), "dim")
        return [voice.value(label), str(count), bar(share, _RATE_BAR, role), interval]

    columns = [
        Column(flex=True),
        Column(voice("simulate.column.wins"), align="right"),
        Column(),
        Column(voice("simulate.column.interval"), align="right"),
    ]
    rows = [
        *(row(names[n], wins, f"side{n + 1}") for n, wins in enumerate(tally.wins)),
        row(say("simulate.draws"), tally.draws),
        *(row(say("simulate.side", side=n), wins) for n, wins in enumerate(tally.side_wins, 1)),
    ]
    return table(columns, rows, width, gap=2)


def _risks(
    voice: Voice, matchup: Matchup, names: Sequence[str], tally: Tally, width: int
) -> list[Line]:
    is_narrow = width < _TWO_COLUMNS_FROM
    half = width if is_narrow else (width - 2) // 2
    # Risks are mostly a few percent, which bars on a scale of 100 would not tell apart.
    greatest = max(map(tally.risk, tally.deaths), default=0.0)
    scale = next((top for top in _RISK_SCALES if greatest <= top), 1.0)

    def row(name: str, risk: float) -> Line:
        figure = f"{percent(risk):>5}"
        label = fit(voice.value(name), half - _RISK_BAR - len(figure) - 1)
        return line(label, " ", gauge(risk / scale, _RISK_BAR, "bad"), figure)

    def pane(place: int) -> list[Line]:
        fighters = matchup.campaign.fielded(matchup.warbands[place])
        rows = [row(one.name, tally.risk(one.id)) for one in fighters]
        return [clip(Span(names[place], f"side{place + 1}"), half), *rows]

    heading = rule(width, Span(voice("simulate.risk", scale=scale), "title"))
    if is_narrow:
        return [heading, *pane(0), [], *pane(1)]
    return [heading, *beside((pane(0), half), (pane(1), half), gap=2)]
