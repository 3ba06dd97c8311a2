"""The one stop before a roll at a real table: the umpire's likely answers, the odds, the dice."""

from domain.core.say import Say, say
from domain.core.table import Question
from domain.orders.fighting import Go
from domain.orders.told_ahead import Forecast, GoAsTold, forecast, read_faces, topic_of
from tui.screens.battle.position import Position
from tui.screens.parts.odds import odds_bars
from tui.screens.shell.open_campaign import Desk
from tui.widgets.fields import Field, Many, Number, Select, Text
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import said, with_short_names
from tui.widgets.pick import Choice

_DICE = "dice"
# These have a short label. Any other question is its own.
_LABELLED = (
    *("helpers", "range", "cover", "within", "near", "adjacent", "point_blank", "figure"),
    *("weapon", "position", "armor_class", "hit_points", "hit_dice", "template", "leaves"),
)


def give_at_table(desk: Desk, position: Position, go: Go) -> None:
    """Stops before the roll only if there is something to tell the app."""
    seen = forecast(go, position.battle, position.rules, {})
    if seen.throws and (seen.questions or desk.session.typed_dice):
        desk.app.open(BeforeTheRoll(desk, position, go, seen))
    else:
        desk.give(go)


def _field(question: Question) -> Field:
    text, key = with_short_names(question.text), topic_of(question)
    kind = text.id.rpartition(".")[2]
    label = Say(f"tracker.label.{kind}", text.args) if kind in _LABELLED else text
    if question.kind == "number":
        return Number(key, label, int(question.default), question.low, question.high, text)
    choices = [Choice(name, value) for value, name in question.choices]
    if question.kind == "many":
        return Many(key, label, choices, list(filter(None, question.default.split(","))), text)
    return Select(key, label, choices, question.default, text)


class BeforeTheRoll(Form):
    """An answer may bring on another question or spare one, so the fields follow the answers."""

    help = say("tracker.roll.help")

    def __init__(self, desk: Desk, position: Position, go: Go, seen: Forecast) -> None:
        self.desk, self._position, self._go, self._seen = desk, position, go, seen
        self._asked: dict[str, Field] = {}
        self._dice = [Text(_DICE, say("tracker.roll.dice"), "", 120, say("tracker.roll.dice_hint"))]
        self._dice *= desk.session.typed_dice
        fields = self._wanted()
        self._seen_with = self._answers()
        names = [position.units[one].name for one in (go.fighter, *go.deeds[0].units[:1])]
        verb = say(f"deeds.{go.deeds[0].verb}")
        message = "tracker.roll.title_at" if names[1:] else "tracker.roll.title"
        title = with_short_names(say(message, name=names[0], target=names[-1], verb=verb), 14)
        super().__init__(desk.app, title, fields, self._roll, self._odds, say("battle.table.roll"))

    @property
    def unsaved(self) -> bool:
        return False

    def _wanted(self) -> list[Field]:
        for topic, question in self._seen.questions.items():
            if topic not in self._asked:
                self._asked[topic] = _field(question)
        return [*self._dice, *(self._asked[topic] for topic in self._seen.questions)]

    def _answers(self) -> dict[str, str]:
        read = {topic: field.read() for topic, field in self._asked.items()}
        return {k: ",".join(one) if isinstance(one, list) else str(one) for k, one in read.items()}

    def _follow(self) -> None:
        if (answers := self._answers()) != self._seen_with:
            position = self._position
            self._seen = forecast(self._go, position.battle, position.rules, answers)
            self.rows = self.fields = self._wanted()
            self._seen_with = self._answers()

    def draw(self, width: int, height: int) -> list[Line]:
        self._follow()
        return super().draw(width, height)

    def _odds(self, values: Values, width: int) -> list[Line]:
        voice, seen = self.voice, self._seen
        if seen.refusal:
            return said(voice, seen.refusal, width, "bad")
        rows: list[Line] = []
        if self._dice:
            rows += said(voice, say("tracker.roll.order"), width, "title")
            for why, dice in seen.throws:
                throw = line(Span(f"{voice(why)}: ", "dim"), Span(voice.value(tuple(dice)), "info"))
                rows += wrap(throw, width, indent=1)
            rows.append([])
        rows += odds_bars(voice, seen.odds, width)
        return [*rows, [], *(r for text in seen.lines for r in said(voice, text, width, indent=1))]

    def _roll(self, values: Values) -> None:
        self._follow()
        go, faces = self._go, read_faces(values.get(_DICE, ""))
        answers = tuple(one for one in self._answers().items() if one[0] in self._seen.questions)
        self.desk.give(GoAsTold(go.warband, go.fighter, go.deeds, answers, faces), bool(faces))
