"""The pane of an order of intent: its kinds, and who would go where and strike whom."""

from typing import TYPE_CHECKING

from data.words.voice import Voice, percent
from domain.core.table import Odds
from domain.ruleset.views import Preview
from domain.state.battle import Deed
from tui.screens.battle.field import Field
from tui.screens.battle.map_view import token
from tui.screens.battle.position import Position
from tui.screens.parts.odds import odds_lines
from tui.widgets.cursor import marked
from tui.widgets.lines import Line, Span, clip, fit, line, spread, width_of
from tui.widgets.names import said, with_short_names

if TYPE_CHECKING:
    from domain.orders.intents import Sketch
    from tui.screens.battle.intending import Intending

_NAME_WIDTH, _WIDTH_FOR_NAMES = 10, 38
_MISSES = ("miss", "failure", "critical", "too_late", "cut_down", "free", "flees")


def intent_pane(voice: Voice, field: Field, width: int, height: int) -> list[Line]:
    """Nothing, unless `field.intending`. The kinds give way to the sketch."""
    intending, position = field.intending, field.position
    if intending is None:
        return []
    sketches, refusal = intending.outlook
    if refusal:
        rows = said(voice, refusal, width, "bad")
    elif len(sketches) == 1:
        rows = _in_full(voice, position, sketches[0], width)
    else:
        rows = [_in_brief(voice, position, sketch, width) for sketch in sketches]
    kinds = _kinds(voice, intending, width)
    if 1 + len(kinds) + len(rows) > height:
        kinds = [kinds[intending.cursor.index]]
    head = [_for_whom(voice, intending, width), *kinds]
    room = max(height - len(head), 1)
    if len(rows) > room:
        more = voice("intents.and_more", count=len(rows) - room + 1)
        rows[room - 1 :] = [clip(Span(more, "dim"), width)]
    return [*head, *([[]] if len(rows) < room else []), *rows]


def _for_whom(voice: Voice, intending: "Intending", width: int) -> Line:
    position, fighters = intending.position, intending.fighters
    if len(fighters) == 1:
        unit = position.units[fighters[0]]
        return clip(line(token(position, unit), " ", Span(unit.name, "title")), width)
    message = "intents.for_group" if fighters else "intents.for_rest"
    return clip(Span(voice(message, count=len(fighters or position.ready)), "title"), width)


def _kinds(voice: Voice, intending: "Intending", width: int) -> list[Line]:
    labels = (voice(with_short_names(intending.label(kind))) for kind in intending.kinds)
    return [
        marked(line(Span(str(n + 1), "key"), " ", label), width, n == intending.cursor.index)
        for n, label in enumerate(labels)
    ]


def _in_full(voice: Voice, position: Position, sketch: "Sketch", width: int) -> list[Line]:
    rows: list[Line] = []
    for deed, preview in sketch.deeds:
        names = [position.units[one].name for one in deed.units]
        aims = ", ".join([*map(str, deed.cells), *names])
        rows.append(clip(line(Span(voice(f"deeds.{deed.verb}"), "title"), " ", aims), width))
        rows += [line(" ", row) for row in odds_lines(voice, preview.odds, width - 1)]
    return rows


def _in_brief(voice: Voice, position: Position, sketch: "Sketch", width: int) -> Line:
    """Such as `A  C5 Attack b 45%`: where he ends, and the last thing that he does."""
    unit = position.units[sketch.fighter]
    name = line(fit(unit.name, _NAME_WIDTH), " ") if width >= _WIDTH_FOR_NAMES else []
    cell = str(sketch.ends_at) if sketch.ends_at != unit.at else ""
    who = line(token(position, unit), " ", name, Span(f"{cell:<3} ", "good"))
    if not sketch.deeds:
        return clip(line(who, Span(voice("intents.stays"), "dim")), width)
    deed, preview = sketch.deeds[-1]
    verb = Span(voice(f"deeds.{deed.verb}"), "plain" if deed.units else "dim")
    return line(who, spread(verb, _aimed(position, deed, preview), width - width_of(who)))


def _aimed(position: Position, deed: Deed, preview: Preview) -> Line:
    if not deed.units:
        return []
    chance = percent(_chance_to_hit(preview.odds)) if preview.odds else ""
    return line(token(position, position.units[deed.units[0]]), f"{chance:>4}")


def _chance_to_hit(odds: Odds) -> float:
    return sum(chance for outcome, chance in odds if outcome.id.rpartition(".")[2] not in _MISSES)
