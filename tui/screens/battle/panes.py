"""The top line, and what the pane beside the map shows."""

from dataclasses import replace

from data.words.voice import Voice
from domain.core.grid import Cell
from domain.core.say import Say, say
from domain.core.table import Odds
from domain.orders.computer import strength_name
from domain.orders.fighting import EndTurn, Retreat
from domain.state.battle import Unit
from tui.actions import KEYS
from tui.screens.battle.aiming import Aiming
from tui.screens.battle.field import Field
from tui.screens.battle.legend import properties
from tui.screens.battle.position import Position
from tui.screens.battle.tokens import token
from tui.screens.parts.card import card_lines
from tui.screens.parts.odds import odds_bars, odds_lines
from tui.widgets.cursor import marked
from tui.widgets.lines import Line, Span, cells, clip, line, spread, wrap
from tui.widgets.names import said

NUMBERED_BOOSTS = 9
_ROOM_FOR_STATS, _WHOLE_CARD = 12, 999
_SHORTEST_NAME, _BAR_ROOM, _FEWEST_BOOSTS = 10, 10, 3


def top_lines(voice: Voice, position: Position, width: int) -> list[Line]:
    """One line, or two when the tally would leave no room for whose turn it is."""
    battle = position.battle
    stage = voice(f"field.top.{battle.phase}", round=battle.round, rounds=position.mission.rounds)
    who = "" if battle.is_over else battle.side(battle.turn).name
    left = line(" ", Span(stage, "title"), " ", Span(who, f"side{battle.turn}"))
    figures = [voice(part) for part in position.rules.combat.tally(battle)]
    if position.mission.objectives:
        figures.append(voice("field.top.score", a=battle.side(1).score, b=battle.side(2).score))
    right = "  ".join(figures) + " "
    if cells(stage) + min(cells(who), _SHORTEST_NAME) + cells(right) + 3 <= width:
        return [spread(left, right, width)]
    return [clip(left, width), clip(" " + right, width)]


def ground_lines(voice: Voice, position: Position, cell: Cell, width: int) -> list[Line]:
    """The cursor's cell, what lies there, and what that does."""
    mark, terrain = position.marks.get(cell), position.board.terrain[cell]
    names = [voice(mark.label)] if mark else []
    if not (mark and position.board.is_open(cell)):
        names.append(terrain.name.in_language(voice.language))
    head = clip(line(Span(f"{cell!s:<3}", "title"), " ", ", ".join(names)), width)
    notes = properties(voice, position, terrain)
    return [head, *(wrap(Span(notes, "dim"), width) if notes else [])]


def ground(voice: Voice, field: Field, width: int) -> Line:
    """Its first line, under the released name."""
    return ground_lines(voice, field.position, field.cursor, width)[0]


def name_line(position: Position, unit: Unit, width: int) -> Line:
    return clip(line(token(position, unit), " ", Span(unit.name, "title")), width)


def card_pane(
    voice: Voice, position: Position, unit: Unit, width: int, height: int = _WHOLE_CARD
) -> list[Line]:
    """Where room is short, his rank and attributes give way to his state and what he has left."""
    card, name = position.card(unit.id), name_line(position, unit, width)
    rows = [name, *card_lines(voice, card, width, compact=True)]
    if len(rows) > height and height < _ROOM_FOR_STATS:
        brief = replace(card, stats=(), headline=card.state or card.headline[:1])
        rows = [name, *card_lines(voice, brief, width, compact=True)]
    return cut(voice, rows, width, height)


def go_warning(position: Position, unit: Unit) -> Say | None:
    """Ordering this fighter would end another's go."""
    battle = position.battle
    if battle.acting in (0, unit.id) or not any(one is unit for one in position.ready):
        return None
    present = position.units[battle.acting]
    is_open = present.is_standing and not present.done
    return say("field.ends_go", name=present.name) if is_open else None


def _computer_at_work(voice: Voice, field: Field, width: int) -> list[Line]:
    opponent, battle = field.opponent, field.position.battle
    if opponent.is_paused:
        head = say("computer.paused", key=KEYS["pause_computer"][0])
    else:
        head = say("computer.playing", strength=strength_name(battle.side(battle.turn).computer))
    why = said(voice, opponent.why, width, "good") if opponent.why else []
    return [*said(voice, head, width, "warn"), *why]


def hint_lines(voice: Voice, field: Field, width: int) -> list[Line]:
    if field.hint is None:
        return []
    kinds: dict[type, str] = {EndTurn: "end", Retreat: "retreat"}
    kind = kinds.get(type(field.hint.order), "deed")
    return said(voice, say(f"computer.hint.{kind}", why=field.hint.why), width, "good")


def advice(voice: Voice, field: Field, width: int) -> list[Line]:
    """What comes next, under the card."""
    position, end = field.position, KEYS["end_turn"][0]
    if field.desk.session.awaits_computer:
        return _computer_at_work(voice, field, width)
    if position.battle.phase == "deploy":
        message = "field.deploy.place" if field.lifted else "field.deploy.pick"
        return said(voice, say(message, name=field.unit.name, key=end), width, "good")
    if not position.ready:
        return said(voice, say("field.end_now", key=end), width, "good")
    rows: list[Line] = []
    if position.battle.is_at_table:
        rows += said(voice, say("field.table.call", key=KEYS["call_battle"][0]), width, "dim")
    if field.pointed and field.pointed is not field.actor:
        rows.append(clip(Span(voice("field.selected", name=field.unit.name), "dim"), width))
    warning = go_warning(position, field.actor)
    return rows + (said(voice, warning, width, "warn") if warning else [])


def result_pane(voice: Voice, field: Field, width: int) -> list[Line]:
    battle = field.position.battle
    events = reversed([*field.log.earlier, *field.log.news])
    verdict = next((e.say for e in events if e.say.id in ("battle.won", "battle.drawn")), None)
    if battle.winner:
        head = say("field.result.won", warband=battle.side(battle.winner).name)
    else:
        head = say("field.result.drawn")
    rows = said(voice, head, width, "title")
    if verdict:
        rows += said(voice, say("field.result.why", why=verdict.args["why"]), width)
    step = say("field.result.next", step=field.desk.next_step.text)
    return [*rows, [], *said(voice, step, width, "good")]


def _odds(voice: Voice, odds: Odds, width: int, room: int) -> list[Line]:
    longest = max((cells(voice(outcome)) for outcome, _ in odds), default=0)
    if len(odds) <= room and longest + _BAR_ROOM <= width:
        return odds_bars(voice, odds, width)
    return odds_lines(voice, odds, width)


def _boosts(voice: Voice, aiming: Aiming, width: int, height: int) -> list[Line]:
    boosts, cursor = aiming.offer.boosts, aiming.boost_cursor
    if not boosts:
        return []
    is_cut = len(boosts) > height
    rows = []
    for n in cursor.window(height - is_cut):
        boost = boosts[n]
        times = aiming.mods.count(boost.id)
        tick = "x" if times == 1 == boost.most else times or " "
        digit = Span(str(n + 1) if n < NUMBERED_BOOSTS else " ", "key")
        row = line(digit, Span(f"[{tick}] {voice(boost.label)}", "good" if times else "plain"))
        rows.append(marked(row, width, n == cursor.index) if aiming.boosting else clip(row, width))
    if is_cut:
        more = voice("field.aim.boosts", key=KEYS["boosts"][0], taken=len(aiming.mods))
        rows.append(spread(Span(more, "dim"), Span(cursor.hint, "dim"), width))
    return rows


def _aim_head(voice: Voice, field: Field, aiming: Aiming, width: int) -> list[Line]:
    position, slots = field.position, len(aiming.aim.slots)
    deed = line(token(position, aiming.unit), " ", Span(voice(aiming.offer.label), "title"))
    rows = wrap(deed, width, indent=3)[:2]
    if aiming.slot == "unit" and field.pointed:
        rows.append(line("> ", name_line(position, field.pointed, width - 2)))
    if slots > 1:
        place = say("field.aim.target", n=len(aiming.chosen) + 1, of=slots)
        rows += said(voice, place, width, "dim")
    why = field.aim_refusal(aiming)
    if why and aiming.reach and field.cursor == aiming.unit.at:
        rows += said(voice, say("field.aim.pick_cell"), width, "dim")
    elif why:
        rows += said(voice, say("field.aim.refused", why=why), width, "bad", indent=2)
    elif warning := go_warning(position, aiming.unit):
        rows += said(voice, warning, width, "warn")
    return rows


def aim_pane(voice: Voice, field: Field, aiming: Aiming, width: int, height: int) -> list[Line]:
    """The odds and a few boosts always show; the explanation gives way to them."""
    preview = aiming.preview(field.target)
    head = _aim_head(voice, field, aiming, width)
    lines = [row for text in preview.lines for row in said(voice, text, width, indent=1)]
    count = len(aiming.offer.boosts)
    fewest = min(count, _FEWEST_BOOSTS * (1 + aiming.boosting))
    odds = _odds(voice, preview.odds, width, height - len(head) - len(lines) - count)
    room = height - len(head) - len(odds)
    lines = cut(voice, lines, width, room - fewest)
    return [*head, *lines, *odds, *_boosts(voice, aiming, width, max(room - len(lines), 2))]


def cut(voice: Voice, rows: list[Line], width: int, height: int) -> list[Line]:
    """At most `height` rows; the last says where the rest is."""
    if len(rows) <= height:
        return rows
    hint = clip(Span(voice("field.more", key=KEYS["details"][0]), "dim"), width)
    return [*rows[: height - 1], hint] if height > 0 else []


def details(voice: Voice, field: Field, width: int) -> list[Line]:
    """What the pane shows, with nothing left out."""
    position, unit = field.position, field.pointed or field.unit
    rows: list[Line] = []
    if aiming := field.aiming:
        preview = aiming.preview(field.target)
        rows += _aim_head(voice, field, aiming, width)
        rows += [row for text in preview.lines for row in wrap(voice(text), width, indent=2)]
        rows += [*odds_bars(voice, preview.odds, width), []]
    rows += wrap(line(token(position, unit), " ", Span(unit.name, "title")), width)
    return rows + card_lines(voice, position.card(unit.id), width)
