"""A fighter's life as lines: in brief for a pane, and in full for his page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.say import Arg, Say, say, term
from domain.league.life import Chapter, Life, life_of
from domain.state.fighter import Fighter
from domain.state.pack import Outcome
from domain.streets.story import known_as
from tui.screens.parts.card import packed
from tui.widgets import glyphs
from tui.widgets.layout import rule
from tui.widgets.line_chart import Series, line_chart, sparkline
from tui.widgets.lines import Line, Span, cells, clip, fit, line, spread, text_of, width_of, wrap
from tui.widgets.names import with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_CHAPTERS_IN_BRIEF = 40
_LINES_TO_A_CHAPTER = 12  # Of the journal; more than a battle and its evening usually take.
_OUTCOME_ROLES: dict[Outcome, str] = {"won": "good", "drawn": "info", "lost": "bad"}
_FACT_ROLES = {"nickname": "heading", "felled_by": "bad", "scars": "warn", "grudge": "warn"}
_WIDEST_STEP = 3  # Cells to a battle, in the line of a short life.
# The journal's advances, told without his name.
_ADVANCES = {
    "town.improves": "life.advance.improves",
    "town.learns_skill": "life.advance.skill",
    "town.learns_edge": "life.advance.edge",
    "town.learns_powers": "life.advance.powers",
    "town.promoted": "life.advance.promoted",
    "doors.gains_level": "life.advance.level",
}


def read_life(desk: "Desk", fighter: Fighter, most: int = _CHAPTERS_IN_BRIEF) -> Life:
    def read() -> Life:
        limit = most * _LINES_TO_A_CHAPTER
        lines = desk.session.journal(fighter=fighter.id, career=True, live=True, limit=limit)
        return life_of(desk.campaign, desk.rules, fighter, [one.event for one in lines], most)

    return desk.cached(("life", fighter.id, most), read)


def career_lines(desk: "Desk", fighter: Fighter, width: int, height: int) -> list[Line]:
    """At most `height` lines: his tally, then as much of his life as fits, the latest first."""

    def drawn() -> list[Line]:
        voice, life = desk.app.voice, read_life(desk, fighter)
        rows = tally_lines(voice, life, width)
        for part in story(desk, life, width):
            if len(rows) >= height:
                break
            rows += part
        return rows[:height]

    return desk.cached(("career_lines", fighter.id, width, height), drawn)


def tally_lines(voice: Voice, life: Life, width: int) -> list[Line]:
    """How his battles went, and a line of his XP."""
    return [*_outcomes(voice, life, width), *_xp_line(voice, life, width)]


def summary_lines(
    desk: "Desk", fighter: Fighter, life: Life, width: int, chart: list[Line]
) -> list[Line]:
    """What his life adds up to. With a `chart` of his XP there is room for his advances too."""
    voice, campaign = desk.app.voice, desk.campaign
    foe = next((one for one in campaign.fighters if one.id == fighter.grudge), None)
    facts: dict[str, list[Arg]] = {
        "nickname": [term("nicknames", fighter.nickname)] if fighter.nickname else [],
        "felled": _counted(name for one in life.chapters for name in one.felled),
        "felled_by": _counted(one.felled_by for one in life.chapters if one.felled_by),
        "scars": [scar for one in life.chapters for scar in one.scars],
        "grudge": [known_as(foe)] if foe and not foe.dead else [],
    }
    if best := max((one for one in life.chapters if one.kills > 1), key=_kills, default=None):
        what = desk.rules.careers.kills_name
        facts["best"] = [say("life.best", battle=best.battle, what=what, count=best.kills)]
    rows = _outcomes(voice, life, width) + ([] if chart else _xp_line(voice, life, width))
    for fact, values in facts.items():
        told = Span(voice.value(tuple(values)), _FACT_ROLES.get(fact, "plain"))
        if values:
            rows += wrap(line(Span(voice(f"life.fact.{fact}"), "dim"), " ", told), width, 2)
    return [*rows, *chart, *_advances(voice, life, width)] if chart else rows


def xp_chart(voice: Voice, life: Life, width: int, height: int) -> list[Line]:
    """Over the battles of his time, under a heading. Nothing, until he has earned some."""
    if len(set(values := life.xp_line)) < 2:
        return []
    series = Series(glyphs.DOT, list(enumerate(values)), chosen=True)
    heading = rule(width, Span(voice("life.chart"), "heading"))
    return [heading, *line_chart([series], width, height)]


def _kills(chapter: Chapter) -> int:
    return chapter.kills


def _counted(names: Iterable[str]) -> list[Arg]:
    short = (text_of(clip(name, 24)) for name in names)
    return [name if n == 1 else f"{name} ×{n}" for name, n in Counter(short).most_common()]


def _outcomes(voice: Voice, life: Life, width: int) -> list[Line]:
    if not life.fought:
        return wrap(Span(voice("life.unblooded"), "dim"), width)
    counts = Counter(one.outcome for one in life.fought)
    parts = [
        line(Span(str(n), f"figure {role}"), " ", voice(f"life.{outcome}", count=n))
        for outcome, role in _OUTCOME_ROLES.items()
        if (n := counts[outcome])
    ]
    return packed(parts, width)


def _xp_line(voice: Voice, life: Life, width: int) -> list[Line]:
    if len(set(values := life.xp_line)) < 2:
        return []
    start = line(Span(voice("life.xp"), "dim"), f" {values[0]} ")
    end = Span(f" {values[-1]}", "figure")
    room = width - width_of(line(start, end))
    each = max(min(room // len(values), _WIDEST_STEP), 1)
    return [line(start, sparkline([xp for xp in values for _ in range(each)], room), end)]


def _advances(voice: Voice, life: Life, width: int) -> list[Line]:
    """In the order that he took them, each with the XP that he then had."""
    eras = [(life.xp_line[0], life.prologue), *((one.xp, one.after) for one in life.chapters)]
    taken = [(xp, said) for xp, told in eras for said in told if said.id in _ADVANCES]
    margin = max((cells(voice("life.at_xp", xp=xp)) for xp, _ in taken), default=0)
    rows = [rule(width, Span(voice("life.advances"), "heading"))] if taken else []
    for xp, said in taken:
        when = fit(Span(voice("life.at_xp", xp=xp), "dim"), margin, "right")
        rows += wrap(line(when, " ", _milestone(voice, said)), width, margin + 3)
    return rows


def story(desk: "Desk", life: Life, width: int) -> Iterator[list[Line]]:
    """Each chapter's lines, the latest first, and then what came before them all."""
    voice, kills_name = desk.app.voice, desk.rules.careers.kills_name
    margin = max((len(str(one.battle)) for one in life.chapters), default=0) + 1
    for chapter in reversed(life.chapters):
        told = [*_deeds(voice, chapter, kills_name)]
        told += [_milestone(voice, one) for one in chapter.after]
        stem = Span(f"{glyphs.UPRIGHT:>{margin - 1}} ", "border")
        yield [
            _headline(voice, chapter, margin, width),
            *(line(stem, row) for one in told for row in wrap(one, width - margin, 2)),
        ]
    for said in reversed(life.prologue):
        yield wrap(_milestone(voice, said), width, 2)


def _headline(voice: Voice, chapter: Chapter, margin: int, width: int) -> Line:
    number = Span(f"{chapter.battle:>{margin - 1}} ", "figure" if chapter.ended else "dim")
    earned = Span(voice("life.earned", xp=chapter.earned), "info") if chapter.earned else ""
    if not chapter.ended:
        toll = chapter.toll
        why = "held" if toll.was_held else "laid_up" if toll.sat_out else "benched"
        return spread(line(number, Span(voice(f"life.away.{why}"), "dim")), earned, width)
    size = max(cells(voice(f"life.outcome.{one}")) for one in _OUTCOME_ROLES)
    outcome = Span(voice(f"life.outcome.{chapter.outcome}"), _OUTCOME_ROLES[chapter.outcome])
    told = line(number, fit(outcome, size + 1), clip(chapter.opponent, 32))
    if chapter.place:
        place = Span(" " * 2 * bool(chapter.opponent) + voice(chapter.place), "dim")
        told = line(told, place) if width >= 48 or not chapter.opponent else told
    return spread(told, earned, width)


def _deeds(voice: Voice, chapter: Chapter, kills_name: Say) -> Iterator[Line]:
    def told(role: str, message: Say) -> Line:
        return [Span(voice(with_short_names(message)), role)]

    if len(chapter.felled) == chapter.kills > 0:
        yield told("plain", say("life.felled", names=chapter.felled))
    elif chapter.felled:
        more = chapter.kills - len(chapter.felled)
        yield told("plain", say("life.felled_more", names=chapter.felled, count=more))
    elif chapter.kills:
        yield told("plain", say("life.kills", what=kills_name, count=chapter.kills))
    if chapter.felled_by:
        yield told("bad", say("life.felled_by", target=chapter.felled_by, ended=chapter.ended))
    elif chapter.is_down:
        yield told("bad", say("life.ended", ended=chapter.ended))
    toll = chapter.toll
    if toll.died:
        yield told("error", say("life.died"))
    elif chapter.scars:
        injury = term("injuries", chapter.injury)
        yield told("warn", say("life.scarred", injury=injury, scars=chapter.scars))
    elif chapter.injury:
        yield told("warn", say("life.injury", injury=term("injuries", chapter.injury)))
    if toll.captured:
        yield told("warn", say("life.captured"))


def _milestone(voice: Voice, said: Say) -> Line:
    if said.id in _ADVANCES:
        return [Span(f"▲ {voice(Say(_ADVANCES[said.id], said.args))}", "good")]
    return [Span(voice(with_short_names(said)), "info" if "streets." in said.id else "dim")]
