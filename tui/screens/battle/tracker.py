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
from tui.widgets.lines import Line, Span, clip, crop, line, spread
from tui.widgets.names import said, with_short_names
from tui.widgets.panels import BORDER

__all__ = ["TrackerField", "TrackerView"]

_FEWEST_ABOVE, _FEWEST_BELOW, _LEAST_DUE_WIDTH = 5, 11, 44


class TrackerView(FieldView):
    field: TrackerField

    def __init__(self, field: TrackerField, voice: Voice) -> None:
        super().__init__(field, voice)
        self._sides = Sides(field)

    def draw(self, width: int, height: int) -> list[Line]:
        field, voice = self.field, self.voice
        room, left = height - 1, max(width // 2, min(_LEAST_DUE_WIDTH, width * 3 // 5))
        below = max(room - self._sides.height, _FEWEST_BELOW)
        is_asking = field.desk.session.pending is not None
        title, rows = self._business(left - 4, below - BORDER)
        if field.due and len(rows) + BORDER > below:  # The lists scroll to show the roll whole.
            below = min(len(rows) + BORDER, room - _FEWEST_ABOVE)
        log = field.log.draw(voice, width - left - 3, below - BORDER, not is_asking)
        story = [crop(row, 1, width) for row in log]  # The box has a margin of its own.
        lower = beside(
            (box(rows, left, below, title, self._claim()), left),
            (box(story, width - left, below, voice("field.log.title")), width - left),
        )
        return [self._top(width), *self._sides.draw(voice, width, room - below), *lower]

    def _claim(self) -> Line:
        """A reminder that the last to fall is nobody's kill yet."""
        field = self.field
        if not field.unclaimed or field.position.battle.is_over or field.desk.session.pending:
            return []
        claim = with_short_names(say("tracker.claim", name=field.unclaimed[-1].name), 12)
        return line(Span(KEYS["track_kill"][0], "key"), " ", Span(self.voice(claim), "good"))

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
        if not all(map(field.position.battle.standing, (1, 2))):
            return said(voice, say("tracker.empty", key=KEYS["end_turn"][0]), width, "good")
        return [*(self._row(due, width) for due in field.owing), *self._perhaps(width)]

    def _perhaps(self, width: int) -> list[Line]:
        """The rolls that depend on where a figure stands."""
        rolls = [roll for roll in self.field.rolls if self.field.due not in roll]
        kinds = tuple(say(f"tracker.due.{roll[0].kind}") for roll in rolls if roll[0].only_if)
        if not kinds:
            return []
        maybe = Span(self.voice("tracker.maybe", kinds=kinds), "warn" if kinds[1:] else "dim")
        return [clip(line(Span(KEYS["next"][0], "key"), " ", maybe), width)]

    def _due(self, due: Due, width: int, height: int) -> list[Line]:
        """The roll at hand in full, and then a line for each of the others."""
        voice = self.voice
        head = line(Span(voice(f"tracker.due.{due.kind}"), "title"), ": ", voice.value(due.who))
        rows = [clip(head, width)]
        if due.only_if:
            rows += said(voice, due.only_if, width, "warn")
        rows += said(voice, due.roll, width, "info")
        for n, result in enumerate(due.results.values(), 1):
            rows.append(clip(line(Span(KEYS[f"boost.{n}"][0], "key"), "  ", voice(result)), width))
        rest = [self._row(other, width) for other in self.field.owing if other != due]
        perhaps, odds = self._perhaps(width), odds_lines(voice, due.odds, width)
        if len(rows) + len(odds) + len(rest) + len(perhaps) < height:
            rows += odds
        spare = max(height - len(rows) - len(perhaps), 1)
        if len(rest) > spare:
            more = voice("tracker.due.more", count=len(rest) - spare + 1)
            rest = [*rest[: spare - 1], line(Span(more, "dim"))]
        return [*rows, *[[]] * (len(rest) < spare and bool(rest or perhaps)), *rest, *perhaps]

    def _row(self, due: Due, width: int) -> Line:
        voice = self.voice
        whose = f"{voice(f'tracker.due.{due.kind}')}: {voice.value(due.who)} "
        return spread(whose, Span(voice(due.brief), "info"), width)
