"""The screen of a tracked battle: the two sides, the rolls that are due, and the log.

For a battle that `is_tracked`, the Battle tab shows `TrackerView(TrackerField(desk, battle,
opponent), voice)` in place of its `FieldView`, with `say("tracker.help")` as its help.
"""

from data.words.voice import Voice
from domain.combat.tracking import Due
from domain.core.say import say
from tui.actions import KEYS
from tui.screens.battle import panes
from tui.screens.battle.tracker_field import TrackerField
from tui.screens.battle.tracker_sides import Sides
from tui.screens.battle.view import FieldView
from tui.screens.parts.odds import odds_lines
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, clip, line, spread, wrap
from tui.widgets.names import said
from tui.widgets.panels import BORDER

__all__ = ["TrackerField", "TrackerView"]

_FEWEST_BELOW, _MOST_DUE_WIDTH = 9, 64


class TrackerView(FieldView):
    field: TrackerField

    def __init__(self, field: TrackerField, voice: Voice) -> None:
        super().__init__(field, voice)
        self._sides = Sides(field)

    def draw(self, width: int, height: int) -> list[Line]:
        field, voice = self.field, self.voice
        room = height - 1
        wanted = self._sides.height
        # A question or a roll must be seen whole, so the lists scroll for it.
        left = min(width * 11 // 20, _MOST_DUE_WIDTH)
        title, rows = self._business(left - 4, room - _FEWEST_BELOW + BORDER)
        below = max(room - wanted, min(max(len(rows) + BORDER, _FEWEST_BELOW), room - 6))
        title, rows = self._business(left - 4, below - BORDER)
        is_asking = field.desk.session.pending is not None
        log = field.log.draw(voice, width - left - 2, below - BORDER, not is_asking)
        # The log has a margin of its own.
        story = [row[1:] if row and row[0].text == " " else row for row in log]
        lower = beside(
            (box(rows, left, below, title), left),
            (box(story, width - left, below, voice("field.log.title")), width - left),
        )
        return [self._top(width), *self._sides.draw(voice, width, room - below), *lower]

    def _top(self, width: int) -> Line:
        position, voice = self.field.position, self.voice
        battle = position.battle
        stage = say(f"field.top.{battle.phase}", round=battle.round, rounds=position.mission.rounds)
        who = "" if battle.is_over else battle.side(battle.turn).name
        left = line(" ", Span(voice(stage), "title"), " ", Span(who, f"side{battle.turn}"))
        a, b = (side.score for side in battle.sides)
        score = voice("field.top.score", a=a, b=b) if a or b else voice("tracker.title")
        return spread(left, Span(score + " ", "plain" if a or b else "dim"), width)

    def _business(self, width: int, height: int) -> tuple[Span, list[Line]]:
        """The lower left box: a question, the result, the rolls that are due, or his card."""
        field, voice, desk = self.field, self.voice, self.field.desk
        if desk.session.pending:
            asked = desk.question
            return Span(asked.title, "warn"), asked.lines(width, height, events=False)
        if field.position.battle.is_over:
            return Span(voice("tracker.over"), "title"), panes.result_pane(voice, field, width)
        if due := field.due:
            return Span(voice("tracker.due.title"), "warn"), self._due(due, width, height)
        unit = field.pointed or field.unit
        advice = self._advice(width)
        card = panes.card_pane(voice, field.position, unit, width)[1:]
        card = panes.cut(voice, card, width, height - len(advice))
        return Span(unit.name, f"side{unit.side}"), [*advice, *card]

    def _advice(self, width: int) -> list[Line]:
        field, voice = self.field, self.voice
        battle, rows = field.position.battle, []
        for fallen in field.unclaimed:
            claim = say("tracker.claim", name=fallen.name, key=KEYS["track_kill"][0])
            rows += said(voice, claim, width, "good")
        if not all(map(battle.standing, (1, 2))):
            return rows + said(voice, say("tracker.empty", key=KEYS["end_turn"][0]), width, "good")
        if field.rolls:
            kinds = tuple(say(f"tracker.due.{roll[0].kind}") for roll in field.rolls)
            maybe = say("tracker.maybe", kinds=kinds, key=KEYS["next"][0].title())
            rows += said(voice, maybe, width, "warn")
        return rows

    def _due(self, due: Due, width: int, height: int) -> list[Line]:
        field, voice = self.field, self.voice
        head = line(Span(voice(f"tracker.due.{due.kind}"), "title"), ": ", voice.value(due.who))
        rows = [clip(head, width)]
        if due.only_if:
            rows += said(voice, due.only_if, width, "warn")
        rows += said(voice, due.roll, width, "info")
        for n, result in enumerate(due.results.values(), 1):
            rows.append(clip(line(Span(KEYS[f"boost.{n}"][0], "key"), " ", voice(result)), width))
        others = [self._row(roll) for roll in field.rolls if due not in roll]
        rest = [row for other in others for row in wrap(other, width, indent=2)]
        odds = odds_lines(voice, due.odds, width)
        if len(rows) + len(odds) + len(rest) < height:
            rows += odds
        spare = height - len(rows)
        if len(rest) > spare:  # Then only their names.
            rest = [clip(other[0], width) for other in others]
        if len(rest) > spare > 0:
            more = voice("tracker.due.more", count=len(rest) - spare + 1)
            rest = [*rest[: spare - 1], line(Span(more, "dim"))]
        return [*rows, *[[]] * (0 < len(rest) < spare), *rest]

    def _row(self, roll: list[Due]) -> Line:
        voice, due = self.voice, roll[0]
        kind = voice(f"tracker.due.{due.kind}")
        if due.only_if:
            return line(Span(voice("tracker.due.perhaps", kind=kind), "dim"))
        return line(f"{kind}: {voice.value(due.who)}", Span(f", {voice(due.roll)}", "dim"))
