"""A mission in words: its story, its objectives and its limits."""

from collections.abc import Sequence

from data.words.voice import Voice
from domain.core.say import Arg, Say, say
from domain.state.pack import Mission, Objective
from tui.widgets.lines import Line, wrap


def _objective(goal: Objective, sides: Sequence[Arg]) -> Say:
    who = sides[goal.side - 1] if goal.side else say("field.brief.both")
    return say(f"field.brief.{goal.kind}", who=who, at=goal.at, points=goal.points)


def briefing(voice: Voice, mission: Mission, sides: Sequence[Arg], width: int) -> list[Line]:
    """`sides` names side 1 and side 2."""
    terms = [
        say("field.brief.first", who=sides[mission.first - 1], rounds=mission.rounds),
        *(_objective(goal, sides) for goal in mission.objectives),
    ]
    if mission.to_win:
        terms.append(say("field.brief.to_win", points=mission.to_win))
    if mission.tie:
        terms.append(say("field.brief.tie", who=sides[mission.tie - 1]))
    if mission.darkness:
        terms.append(say("field.brief.dark"))
    story = mission.text.in_language(voice.language)
    rows = [*wrap(story, width), []] if story else []
    return rows + [row for term in terms for row in wrap("- " + voice(term), width, indent=2)]
