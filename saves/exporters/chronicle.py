"""The campaign retold from its journal, battle by battle."""

import sys
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field

from data.words.voice import Voice
from domain.core.say import Say, say
from domain.core.table import Event
from domain.state.campaign import Season
from saves.exporters.markup import Markup
from saves.play.session import Session

_FOUGHT_HERE = ("battle.begins", "battle.begins_at_table")
_REPORTED = ("camp.reported", "camp.reported_against", "camp.forfeited")
_VERDICTS = ("battle.won", "battle.drawn")
_SEASON_ENDS = ("season.ends", "season.shared")
_COMINGS = ("camp.founded", "camp.disbanded", "camp.warband_renamed", "season.starts_again")
_BOOKKEEPING = ("camp.fought", "camp.awarded", "camp.edited")
_STANDING = ("played", "won", "drawn", "lost", "points", "rating")


@dataclass(eq=False)
class _Chapter:
    title: Say | None
    lead: list[Say]
    warbands: set[int] = field(default_factory=set)  # Empty, it concerns them all.
    fight: list[Event] = field(default_factory=list)
    after: list[Event] = field(default_factory=list)
    season: int = 0


class _Annals:
    """Aftermaths can overlap, so a fighter's news goes to his own warband's latest battle."""

    def __init__(self) -> None:
        self.chapters: list[_Chapter] = []
        self._live: _Chapter | None = None
        self._fought: _Chapter | None = None
        self._arriving = False

    def hear(self, event: Event) -> None:
        said = event.say
        if said.id == "exports.arrives" or self._arriving:
            # What lies between the two lines happened in another campaign.
            self._arriving = said.id != "exports.moved_in"
            if not self._arriving:
                self._news(event)
        elif said.id in (*_FOUGHT_HERE, *_REPORTED):
            self._battle(event)
        elif said.id in _SEASON_ENDS:
            number = said.args["season"]
            self.chapters.append(_Chapter(say("season.name", season=number), [said], season=number))
        elif said.id in _COMINGS:
            self._news(event)
        elif said.id.startswith("battle.") and self._live and not event.career:
            self._on_the_field(self._live, event)
        elif said.id == "camp.fought" and self._fought:
            if self._fought.lead[0].args["battle"] == said.args["battle"]:
                self._fought.warbands.add(event.warband)
        elif event.career and said.id not in _BOOKKEEPING:
            self._milestone(event)

    def _news(self, event: Event) -> None:
        self.chapters.append(_Chapter(None, [event.say], {event.warband}))

    def _battle(self, event: Event) -> None:
        title = say("exports.battle", battle=event.say.args["battle"])
        self.chapters.append(_Chapter(title, [event.say], {event.warband} - {0}))
        if event.say.id in _FOUGHT_HERE:
            self._live = self._fought = self.chapters[-1]

    def _on_the_field(self, live: _Chapter, event: Event) -> None:
        live.warbands |= {event.warband} - {0}
        if event.say.id == "battle.abandoned":
            self.chapters.remove(live)
            self._live = None
        elif event.say.id in _VERDICTS:
            live.lead.append(event.say)
            self._live = None

    def _milestone(self, event: Event) -> None:
        own = (
            one for one in reversed(self.chapters) if one.title and event.warband in one.warbands
        )
        if chapter := next(own, None) if event.warband else self._live:
            (chapter.fight if chapter is self._live else chapter.after).append(event)


def chronicle(session: Session, voice: Voice, markup: Markup, warband: int = 0) -> str:
    """With a warband, only the battles that it fought, and the seasons."""
    campaign, annals = session.campaign, _Annals()
    for line in session.journal(limit=sys.maxsize, live=True):
        annals.hear(line.event)
    name = campaign.warband(warband).name if warband else campaign.name
    blocks = [markup.heading(voice("exports.chronicle", name=name), 1)]
    for chapter in annals.chapters:
        if not warband or chapter.season or warband in chapter.warbands:
            blocks += _told(chapter, voice, markup)
            for season in campaign.seasons:
                if season.number == chapter.season:
                    blocks += _honours(season, voice, markup)
    if not campaign.battles_played and not campaign.battle:
        blocks.append(markup.escape(voice("exports.no_battles")))
    return markup.document(blocks)


def _told(chapter: _Chapter, voice: Voice, markup: Markup) -> Iterator[str]:
    if chapter.title:
        yield markup.heading(voice(chapter.title), 2)
    yield markup.escape(" ".join(map(voice, chapter.lead)))
    for title, events in (("exports.fight", chapter.fight), ("exports.after", chapter.after)):
        if events:
            yield markup.bold(voice(title))
            yield markup.bullets(voice(event.say) for event in events)


def _honours(season: Season, voice: Voice, markup: Markup) -> Iterator[str]:
    headings = ["", *(voice(f"season.column.{part}") for part in ("warband", *_STANDING))]
    parts = ("place", "name", *_STANDING)
    rows = [[voice.value(getattr(row, part)) for part in parts] for row in season.standings]
    yield markup.table(headings, rows)
    honours = {
        "kills": season.most_kills,
        "experience": season.most_experienced,
        "fallen": season.fallen,
    }
    for kind, honoured in honours.items():
        if honoured:
            yield markup.bold(voice(f"season.honours.{kind}"))
            yield markup.bullets(
                voice(f"season.honoured.{kind}", name=name, warband=band, count=figure)
                for name, band, figure in map(astuple, honoured)
            )
