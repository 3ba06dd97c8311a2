"""A sheet of fighter cards to print: one HTML file that needs nothing else."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from data.words.voice import Voice
from domain.core.say import printable, say, term, worded
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Card
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter
from domain.streets.story import known_as
from saves.exporters.roster import about, duties, looks

_TEMPLATE = Path(__file__).with_name("cards.html")
# With longer notes, a card takes the page's whole width and has them beside and below its figures.
NOTES_ON_CARD, NOTE_LINES_ON_CARD = 240, 4
MOST_BOXES = 40
_TALLIES = ((say("aftermath.column.kills"), 5), (say("aftermath.column.objective"), 3))


class _Meaning(NamedTuple):
    name: str
    text: str


class _Printed(NamedTuple):
    name: str
    headline: str
    card: Card
    looks: str
    gear: list[_Meaning]
    notes: str
    is_wide: bool


def cards(campaign: Campaign, rules: Rules, warbands: Sequence[Warband], voice: Voice) -> str:
    jinja = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return jinja.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        voice=voice,
        title=printable(campaign.name),
        sheets=[_sheet(campaign, rules, band, voice) for band in warbands],
        tallies=_TALLIES,
        most_boxes=MOST_BOXES,
        endings=list(rules.careers.endings.values())[1:],
    )


def _sheet(campaign: Campaign, rules: Rules, band: Warband, voice: Voice) -> dict[str, object]:
    fighters = campaign.listed(band.id)
    entries = [key for one in fighters for key in rules.sheets.entries(one)]
    return {
        "name": printable(band.name),
        "about": voice.value(about(campaign, rules, band)),
        "rows": _rows(_printed(rules, band, one, voice) for one in fighters),
        "glossary": sorted(_meanings(rules, entries, voice)),
    }


def _rows(printed: Iterable[_Printed]) -> list[list[_Printed]]:
    """Two cards abreast, or a wide one alone. A later card fills the gap that a wide one leaves."""
    rows: list[list[_Printed]] = []
    unpaired: list[_Printed] = []
    for one in printed:
        if one.is_wide:
            rows.append([one])
        elif len(unpaired) == 1:
            unpaired.append(one)
        else:
            rows.append(unpaired := [one])
    return rows


def _printed(rules: Rules, band: Warband, fighter: Fighter, voice: Voice) -> _Printed:
    card = rules.sheets.card(fighter)
    lines = [printable(line) for line in fighter.notes.splitlines()]
    notes = "\n".join(lines)
    return _Printed(
        name=voice.value(known_as(fighter)),
        headline=voice.value((*card.headline, *duties(band, fighter))),
        card=card,
        looks=looks(fighter, rules, voice),
        gear=_meanings(rules, [("gear", kind) for kind in fighter.kinds], voice, told=False),
        notes=notes,
        is_wide=len(notes) > NOTES_ON_CARD or len(lines) > NOTE_LINES_ON_CARD,
    )


def _meanings(
    rules: Rules, entries: Iterable[tuple[str, str]], voice: Voice, told: bool = True
) -> list[_Meaning]:
    """What each entry does by its figures and, if `told`, in the pack's own words."""
    meanings = []
    for kind, key in dict.fromkeys(entries):
        entry = rules.pack.entry(kind, key)
        prose = voice(worded(entry.text)) if entry and told else ""
        figures = "; ".join(map(voice, rules.sheets.explain(kind, key)))
        if text := f"{prose} ({figures})" if prose and figures else prose or figures:
            meanings.append(_Meaning(voice(term(kind, key)), text))
    return meanings
