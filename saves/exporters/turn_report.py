"""A turn's report, for the other player: what happened, and how the battle stands."""

from collections.abc import Iterator, Sequence

from data.words.voice import Voice
from domain.combat import instructions
from domain.core.say import Say, say, term
from domain.replay.filming import VERDICTS
from domain.replay.frames import frame_of
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Side, Unit
from domain.state.campaign import Campaign
from saves.db.journal import JournalLine
from saves.exporters.markup import Markup
from saves.exporters.story import story
from saves.exporters.text_map import legend, text_map

_DECLINED = "post.declined"
_COLUMNS = ("letter", "name", "cell", "state")


def turn_report(
    campaign: Campaign, rules: Rules, log: Sequence[JournalLine], voice: Voice, markup: Markup
) -> str:
    told, battle = [line.event.say for line in log], campaign.battle
    if battle is None:
        return markup.document(_listed(told, voice, markup))
    first, second = battle.sides
    title = voice("post.report.title", battle=battle.number, a=first.name, b=second.name)
    if not battle.is_at_table:
        title += f" ({voice(term('missions', battle.mission))})"
    verdicts = [place + 1 for place, one in enumerate(told) if one.id in VERDICTS]
    end = max(verdicts, default=0) if battle.is_over else len(told)
    fought, aftermath = told[:end], told[end:]
    dice = [*(one for one in fought if one.id != _DECLINED), *_declined(fought)]
    return markup.document(
        [
            markup.heading(title),
            *map(markup.escape, story(fought, voice)),
            markup.spoiler(voice("story.dice"), map(voice, dice)),
            *_listed(aftermath, voice, markup),
            *_state(battle, rules, voice, markup),
        ]
    )


def _listed(told: Sequence[Say], voice: Voice, markup: Markup) -> Iterator[str]:
    """What is done in camp is business, and no story."""
    yield markup.bullets(voice(one) for one in told if one.id != _DECLINED)
    yield from (markup.escape(voice(one)) for one in _declined(told))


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
    frame = frame_of(battle, rules)
    tokens = {one.id: one.token for one in frame.pieces}
    if not battle.is_at_table:
        board = rules.board(battle.mission)
        yield markup.code(text_map(board, frame))
        yield markup.escape(legend(board, [frame], voice))
    for number, side in enumerate(battle.sides, 1):
        units = battle.of_side(number)
        yield markup.heading(side.name, 3)
        if battle.phase == "deploy":
            zone = battle.mission_in(rules.pack).zones[number - 1]
            yield markup.escape(voice("post.report.zone", cells=zone))
        headings = [voice(f"post.report.{column}") for column in _COLUMNS]
        rows = [
            [
                tokens[unit.id],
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
