"""A turn's report, for the other player: what was rolled, and how the battle stands."""

from collections.abc import Iterator, Sequence

from data.words.voice import Voice
from domain.combat import instructions
from domain.combat.map_letters import letters
from domain.core.grid import Cell, column_name
from domain.core.say import Say, say, term, worded
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Side, Unit
from domain.state.campaign import Campaign
from saves.db.journal import JournalLine
from saves.exporters.markup import Markup

_DECLINED = "post.declined"
_COLUMNS = ("letter", "name", "cell", "state")


def turn_report(
    campaign: Campaign, rules: Rules, log: Sequence[JournalLine], voice: Voice, markup: Markup
) -> str:
    told = [line.event.say for line in log]
    story = [
        markup.bullets(voice(one) for one in told if one.id != _DECLINED),
        *(markup.escape(voice(one)) for one in _declined(told)),
    ]
    battle = campaign.battle
    if battle is None:
        return markup.document(story)
    first, second = battle.sides
    title = voice("post.report.title", battle=battle.number, a=first.name, b=second.name)
    if not battle.is_at_table:
        title += f" ({voice(term('missions', battle.mission))})"
    state = _state(battle, rules, voice, markup)
    return markup.document([markup.heading(title), *story, *state])


def _declined(told: Sequence[Say]) -> Iterator[Say]:
    """Nearly every roll brings an offer, so those declined by default are told together."""
    declined = [one.args for one in told if one.id == _DECLINED]
    for offer in {args["offer"].id: args["offer"] for args in declined}.values():
        names = dict.fromkeys(args["name"] for args in declined if args["offer"].id == offer.id)
        yield say("post.report.declined", offer=offer, names=tuple(names))


def _state(battle: Battle, rules: Rules, voice: Voice, markup: Markup) -> Iterator[str]:
    yield markup.bold(voice(_whose_turn(battle, rules)))
    tally = list(rules.combat.tally(battle))
    if battle.mission_in(rules.pack).objectives:
        tally.append(say("post.report.score", a=battle.side(1).score, b=battle.side(2).score))
    yield markup.escape(voice.value(tuple(tally)))
    tokens: dict[int, str] = {}
    if not battle.is_at_table:
        given = letters(battle.units, rules.board(battle.mission).legend)
        tokens = {one.id: given[one.id] + rules.combat.badge(battle, one) for one in battle.units}
        yield markup.code(_map(battle, rules, tokens))
        yield markup.escape("; ".join(_legend(battle, rules, voice)))
    for number, side in enumerate(battle.sides, 1):
        units = battle.of_side(number)
        yield markup.heading(side.name, 3)
        if battle.phase == "deploy":
            zone = battle.mission_in(rules.pack).zones[number - 1]
            yield markup.escape(voice("post.report.zone", cells=zone))
        headings = [voice(f"post.report.{column}") for column in _COLUMNS]
        rows = [
            [
                tokens.get(unit.id, ""),
                unit.name,
                str(unit.at or "-"),
                voice.value(rules.combat.unit_card(battle, unit).headline),
            ]
            for unit in units
        ]
        if battle.is_at_table:  # No letters and no cells.
            headings, rows = headings[1::2], [row[1::2] for row in rows]
        yield markup.table(headings, rows)
        if not battle.is_over:
            yield markup.bullets(map(voice, _instructions([side, *units])))


def _whose_turn(battle: Battle, rules: Rules) -> Say:
    if battle.is_over and not battle.winner:
        return say("post.report.drawn")
    if battle.is_over:
        return say("post.report.won", warband=battle.side(battle.winner).name)
    name, rounds = battle.side(battle.turn).name, battle.mission_in(rules.pack).rounds
    return say(f"post.report.{battle.phase}", warband=name, round=battle.round, rounds=rounds)


def _instructions(holders: Sequence[Side | Unit]) -> Iterator[Say]:
    for holder in holders:
        for rule in holder.instructions:
            told = instructions.described(rule)
            yield say("post.report.instructions", name=holder.name, instructions=told)


def _map(battle: Battle, rules: Rules, tokens: dict[int, str]) -> Iterator[str]:
    board = rules.board(battle.mission)
    over = {
        cell: mark.symbol
        for cell, mark in rules.combat.marks(battle).items()
        if mark.solid or board.is_open(cell)
    }
    fallen_first = sorted(battle.units, key=lambda unit: bool(unit.is_standing))
    over |= {unit.at: tokens[unit.id] for unit in fallen_first if unit.at}
    gutter, depth = len(str(board.height)), len(column_name(board.width - 1))
    for place in range(depth):  # Names read downwards, so that AA and AB do not run together.
        names = (column_name(x).rjust(depth)[place] for x in range(board.width))
        yield " " * (gutter + 1) + " ".join(names)
    for y, row in enumerate(board.rows):
        tiles = (over.get(Cell(x, y), symbol).ljust(2) for x, symbol in enumerate(row))
        yield f"{y + 1:>{gutter}} {''.join(tiles)}"


def _legend(battle: Battle, rules: Rules, voice: Voice) -> list[str]:
    board = rules.board(battle.mission)
    drawn = "".join(board.rows)
    key = [(symbol, worded(kind.name)) for symbol, kind in board.legend.items() if symbol in drawn]
    key += [(mark.symbol, mark.label) for mark in rules.combat.marks(battle).values()]
    return list(dict.fromkeys(f"({symbol}) {voice(name)}" for symbol, name in key))
