"""The parts of a replay's page: its time line, the squads, the map and a turn's log."""

from data.words.voice import Voice
from domain.core.grid import Cell
from domain.replay.filming import TURN
from domain.replay.frames import Frame, Piece
from domain.replay.turns import Replay, Turn
from domain.state.pack import Board
from saves.exporters.story import story
from tui.screens.battle import map_view
from tui.screens.battle.replay_luck import in_view
from tui.screens.battle.scenery import Scale
from tui.screens.battle.tokens import ROLE_SIGNS
from tui.widgets import glyphs
from tui.widgets.layout import Column, beside, table
from tui.widgets.lines import Line, Span, fit, line, spread, styled, wrap
from tui.widgets.names import said

_WITH_STATES = 26  # A squad's column that is this wide has room for states in words.


def time_line(voice: Voice, replay: Replay, at: int, width: int) -> Line:
    """Whose turn it is, and a sign for each turn: a star if it holds a turning point."""
    turn, count = replay.turns[at], len(replay.turns)
    starred = {point.turn for point in replay.turning_points}
    room = width // 2 - 8
    gap = " " * (2 * count <= room)
    signs: Line = []
    for n in in_view(count, at, room):
        side = replay.turns[n].side
        role = (f"side{side}" if side else "dim") + " spent" * (n > at)
        sign = "*" if n in starred else "o" if n <= at else glyphs.DOT
        signs += [Span(sign, "pointer" if n == at else role), Span(gap)]
    heading = Span(voice(replay.heading(turn)), f"side{turn.side}" if turn.side else "title")
    place = Span(f" {at}/{count - 1} ".rjust(2 * len(str(count)) + 3), "dim")
    return spread(line(" ", heading), line(signs, place), width)


def _token(piece: Piece) -> Span:
    return Span(piece.token.ljust(2), f"side{piece.side}" + " spent" * (not piece.is_standing))


def squads(voice: Voice, replay: Replay, at: int, width: int) -> list[Line]:
    """Side by side. Whoever this turn has hurt, healed or brought down stands out."""
    frame, before = replay.turns[at].frame, replay.turns[max(at - 1, 0)].frame
    if frame is None:
        return []
    was = {one.id: one.state for one in (before or frame).pieces}
    size = (width - 2) // 2
    has_states = size >= _WITH_STATES or not frame.ground

    def row(piece: Piece) -> list[Span]:
        is_news = was.get(piece.id, piece.state) != piece.state
        role = "warn" if is_news else "plain" if piece.is_standing else "dim"
        name = Span(piece.name, "plain" if has_states and is_news else role)
        state = [Span(voice.value(piece.state), role if is_news else "dim")] * has_states
        return [*([_token(piece)] if frame.ground else []), name, *state]

    def squad(side: int) -> list[Line]:
        columns = [Column(width=2)] * bool(frame.ground) + [Column(flex=True)] * (1 + has_states)
        score = [Span(str(one), "figure") for one in frame.scores[side - 1 : side]]
        title = spread(Span(replay.names[side - 1], f"side{side}"), score, size)
        return [title, *table(columns, [row(p) for p in frame.pieces if p.side == side], size)]

    return beside((squad(1), size), (squad(2), size), gap=2)


def _scene_of_action(board: Board, turn: Turn, frame: Frame) -> Cell:
    """The middle of those whom the turn tells of, or else of everyone."""
    named = {fighter for event in turn.events for fighter in event.fighters}
    cells = [one.at for one in frame.pieces if one.at and one.id in named]
    cells = cells or [one.at for one in frame.pieces if one.at]
    if not cells:
        return Cell(board.width // 2, board.height // 2)
    xs, ys = zip(*cells, strict=True)
    return Cell((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2)


def _map_token(piece: Piece, scale: Scale) -> Span:
    """With the signs of the live map, the most pressing first."""
    role, wounds = (piece.bearing.role, piece.bearing.wounds) if piece.is_standing else ("", 0)
    state, sign = piece.badge.strip(), ROLE_SIGNS.get(role, "")
    if scale.height > 1:
        life = f"{wounds}/{piece.bearing.falls_at}"[: scale.width] if wounds else ""
        text = (piece.letter + sign + state).ljust(scale.width) + life
    else:
        text = (piece.letter + state + str(min(wounds, 9) or "") + sign)[: scale.width]
    return Span(scale.tile(text), _token(piece).role)


def field(board: Board, turn: Turn, frame: Frame, width: int, height: int) -> list[Line]:
    """In the largest cells that fit; or else the part of it where the turn's deeds were done."""
    scale = map_view.largest_scale(board, width, height)
    tiles = {
        cell: Span(scale.tile(mark.symbol), "warn")
        for cell, mark in frame.marks.items()
        if mark.solid or board.is_open(cell)
    }
    fallen_first = sorted(frame.pieces, key=lambda piece: piece.is_standing)
    tiles |= {one.at: _map_token(one, scale) for one in fallen_first if one.at}
    middle, window = _scene_of_action(board, turn, frame), map_view.Window()
    window.left, window.top = middle.x - width // 4 + 1, middle.y - height // 2 + 1
    return window.draw(board, tiles, middle, width, height, scale)


def log(voice: Voice, replay: Replay, at: int, width: int) -> list[tuple[int, Line]]:
    """Each row with the place of its event. Turning points have a star, and careers are bold."""
    turn = replay.turns[at]
    starred = {one.roll.place for one in replay.turning_points if one.turn == at}
    rows = []
    for place, event in enumerate(turn.events):
        if event.say.id == TURN:
            continue
        role = "warn" if place in starred else "title" if event.career else "plain"
        side = f"side{replay.side_of(event.warband)}" if event.warband else "dim"
        sign = Span("* " if place in starred else f"{glyphs.DOT} ", side)
        for n, row in enumerate(said(voice, event.say, width - 2, role)):
            rows.append((place, line("  " if n else sign, row)))
    return rows


def lit(row: Line, width: int) -> Line:
    return styled(fit(row, width), "selected")


def prose(voice: Voice, turn: Turn, width: int) -> list[Line]:
    paragraphs = story((event.say for event in turn.told), voice)
    return [row for one in paragraphs for row in (*wrap(one, width), [])][:-1]
