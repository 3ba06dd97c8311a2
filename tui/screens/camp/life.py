"""A fighter's life as lines: in brief for a pane, and in full for his page."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.league.life import Chapter, Life, life_of
from domain.state.fighter import Fighter
from domain.state.pack import Outcome
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, cells, clip, fit, line, spread, wrap
from tui.widgets.names import with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_CHAPTERS_IN_BRIEF = 40
_LINES_TO_A_CHAPTER = 12  # Of the journal; more than a battle and its evening usually take.
_OUTCOME_ROLES: dict[Outcome, str] = {"won": "good", "drawn": "info", "lost": "bad"}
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
    if not life.fought:
        return wrap(Span(voice("life.unblooded"), "dim"), width)
    counts = Counter(one.outcome for one in life.fought)
    parts = [
        line(Span(str(counts[outcome]), f"figure {role}"), " ", voice(f"life.{outcome}", count=n))
        for outcome, role in _OUTCOME_ROLES.items()
        if (n := counts[outcome])
    ]
    return wrap([span for part in parts for span in line("  ", part)][1:], width)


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
    elif chapter.injury:
        yield told("warn", say("life.injury", injury=term("injuries", chapter.injury)))
    if toll.captured:
        yield told("warn", say("life.captured"))


def _milestone(voice: Voice, said: Say) -> Line:
    if said.id in _ADVANCES:
        return [Span(f"{glyphs.UP} {voice(Say(_ADVANCES[said.id], said.args))}", "good")]
    return [Span(voice(with_short_names(said)), "info" if "streets." in said.id else "dim")]
