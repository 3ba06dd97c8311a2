"""Rosters to be read: in a chat, on a forum or as plain text."""

from collections.abc import Iterator, Sequence

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter
from domain.streets.story import known_as
from domain.warband.economy import rating
from saves.exporters.markup import Markup
from saves.exporters.town_news import holdings
from saves.importers.columns import PICKED_LOOK, TYPED_LOOK


def about(campaign: Campaign, rules: Rules, band: Warband) -> tuple[Say, ...]:
    results = campaign.results_of(band.id)
    won = sum(result.outcome == "won" for result in results)
    return (
        *([term("factions", band.faction)] if band.faction else []),
        say("exports.rating", rating=rating(campaign, rules, band.id)),
        say("exports.treasury", coins=band.treasury),
        *([say("exports.record", won=won, of=len(results))] if results else []),
    )


def duties(band: Warband, fighter: Fighter) -> tuple[Say, ...]:
    return (
        *([say("exports.leader")] if fighter.id == band.leader else []),
        *([say("exports.absent", count=fighter.absent)] if fighter.absent else []),
        *([say("town_news.captive")] if fighter.held_by else []),
        *[say("exports.benched")] * fighter.benched,
    )


def trappings(fighter: Fighter, rules: Rules, voice: Voice) -> Iterator[tuple[str, str]]:
    """Each spell that has a look, with the look in words."""
    for field in rules.sheets.form(fighter):
        if field.value and field.id.startswith((PICKED_LOOK, TYPED_LOOK)):
            look = dict(field.choices).get(field.value, field.value)
            yield field.id.partition(".")[2], voice.value(look)


def looks(fighter: Fighter, rules: Rules, voice: Voice) -> str:
    """His trappings in one line, if he has any."""
    named = tuple(
        say("exports.look", spell=term("spells", spell), look=look)
        for spell, look in trappings(fighter, rules, voice)
    )
    return voice("exports.looks", list=named) if named else ""


def roster(
    campaign: Campaign, rules: Rules, warbands: Sequence[Warband], voice: Voice, markup: Markup
) -> str:
    blocks = [markup.heading(campaign.name, 1)]
    for band in warbands:
        blocks += _warband(campaign, rules, band, voice, markup)
    return markup.document(blocks)


def _warband(
    campaign: Campaign, rules: Rules, band: Warband, voice: Voice, markup: Markup
) -> Iterator[str]:
    yield markup.heading(band.name, 2)
    yield markup.escape(voice.value(about(campaign, rules, band)))
    yield from (markup.escape(voice(one)) for one in holdings(campaign, rules.pack, band.id))
    if fighters := campaign.listed(band.id):
        headings = [voice("exports.name"), *map(voice, rules.sheets.columns)]
        rows = [list(map(voice.value, (one.name, *rules.sheets.row(one)))) for one in fighters]
        yield markup.table(headings, rows)
    for fighter in fighters:
        yield markup.heading(voice.value(known_as(fighter)), 3)
        yield markup.bullets(filter(None, _facts(rules, band, fighter, voice)))
    if band.stash:
        items = tuple(term("gear", item.kind) for item in band.stash)
        yield markup.escape(voice("exports.stash", list=items))
    if dead := campaign.graveyard(band.id):
        yield markup.escape(voice("exports.graveyard", list=tuple(map(known_as, dead))))


def _facts(rules: Rules, band: Warband, fighter: Fighter, voice: Voice) -> Iterator[str]:
    card = rules.sheets.card(fighter)
    yield voice.value((*card.headline, *duties(band, fighter)))
    yield ", ".join(f"{voice(name)} {voice.value(value)}" for name, value in card.stats)
    yield ", ".join(f"{voice(figure.label)} {figure.value}" for figure in card.figures)
    yield from map(voice, card.lines)
    yield looks(fighter, rules, voice)
    if fighter.notes:
        yield voice("exports.notes", notes=fighter.notes)
