"""Choosing a fighter's goal, with the way to each beside the list."""

from typing import TYPE_CHECKING

from domain.core.say import Refusal, Say, say
from domain.orders.goals import SetGoal
from tui.screens.aftermath.advice import Counsellor
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def choose_goal(desk: "Desk", fighter: int) -> None:
    him = desk.campaign.fighter(fighter)
    goals = desk.rules.counsel.goals(him)
    if not goals:
        raise Refusal("advances.no_goals", name=him.name)
    choices = [Choice(goal.label, goal.id, goal.group) for goal in goals]
    if him.goal:
        choices.insert(0, Choice(say("advances.without_goal"), ""))

    def chosen(goal: str) -> None:
        desk.give(SetGoal(him.warband, fighter, goal))

    def detail(goal: str, width: int) -> list[Line]:
        entry = next((one.entry for one in goals if one.id == goal), ())
        does = map(desk.app.voice, desk.rules.sheets.explain(*entry) if entry else ())
        return [*_way(desk, fighter, goal, width), [], *(r for t in does for r in wrap(t, width))]

    title = say("advances.choose_goal", name=him.name)
    desk.app.open(Pick(desk.app, title, choices, chosen, detail, him.goal or None))


def _way(desk: "Desk", fighter: int, goal: str, width: int) -> list[Line]:
    if not goal:
        return []
    him = desk.campaign.fighter(fighter)
    counsellor = Counsellor(desk, him)
    steps = counsellor.way_lines(goal, width)
    if isinstance(way := counsellor.way(goal), Say):
        return steps
    more = way.xp - him.xp
    told = say("advances.xp_to_go", xp=way.xp, more=more) if more else say("advances.within_reach")
    return [*wrap(Span(desk.app.voice(told), "title"), width), [], *steps]
