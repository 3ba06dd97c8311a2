"""The campaign's story as it now stands, for the chronicle, the bulletin and the site.

The record says which battles there were and how they ended. The journal adds the details, less
whatever an amendment has taken back.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass, field

from domain.core.say import Say, say
from domain.core.table import Event
from domain.league.records import account_of, all_records, as_reported
from domain.state.campaign import Season
from domain.state.record import BattleRecord, Party
from saves.exporters import town_news
from saves.play.session import Session

# Whole warbands' news, which is told between the chapters.
_NEWS = (
    *("camp.founded", "camp.disbanded", "camp.warband_renamed", "season.starts_again"),
    *("league.retires", "league.returns", "league.round.bye", "exports.moved_in"),
    "streets.finale",
)
_DECIDES = ("camp.fought", "camp.forfeited")
_VERDICTS = ("battle.won", "battle.drawn")
_AMENDS = ("league.amends", "corrections.done.result", "corrections.done.fate")
_SEASON_ENDS = ("season.ends", "season.shared")
_BOOKKEEPING = ("camp.awarded", "camp.edited", "league.amended.absence")
# These are each rule set's own messages, without its prefix.
_ADVANCES = ("improves", "learns_skill", "learns_edge", "learns_powers", "promoted", "gains_level")
_ROLL, _SCAR, _SLAIN = "injury_roll", "injury.", "dead"
_SPARED = "league.amended.spared"
# What an amendment says of a fighter, and which line about him that takes back.
_RETRACTS = {
    "streets.amended.free": town_news.CAPTURES,
    "streets.amended.held": town_news.CAPTURES,
    "streets.amended.nickname": (town_news.NICKNAMED,),
}


def _kind(event: Event) -> str:
    return event.say.id.partition(".")[2]


def is_advance(event: Event) -> bool:
    return _kind(event) in _ADVANCES


@dataclass(eq=False)
class Chapter:
    """A decided battle. Its dictionaries are by fighter."""

    record: BattleRecord
    sides: tuple[Party, ...]  # With their fates, where those were kept.
    during: int = 0  # The latest round when it was decided. A postponed game's own is earlier.
    is_amended: bool = False
    verdict: Say | None = None  # Why it ended, if it was fought here.
    fought: dict[int, Event] = field(default_factory=dict)
    fight: list[Event] = field(default_factory=list)
    injuries: dict[int, list[Event]] = field(default_factory=dict)
    deaths: dict[int, Event] = field(default_factory=dict)
    revived: set[int] = field(default_factory=set)
    camp: list[Event] = field(default_factory=list)  # Until each side's next battle.
    prize: Say | None = None  # What became of its district, or of the Town Hall.
    town: list[Event] = field(default_factory=list)  # The town's event after it.
    risings: list[Event] = field(default_factory=list)

    def harm_to(self, fighter: int) -> list[Event]:
        death = [self.deaths[fighter]] if fighter in self.deaths else []
        return [*self.injuries.get(fighter, ()), *death]

    @property
    def harm(self) -> list[Event]:
        return [one for hurt in {**self.injuries, **self.deaths} for one in self.harm_to(hurt)]


class Annals:
    def __init__(self, session: Session) -> None:
        self.campaign, self.rules = session.campaign, session.rules
        self.records = all_records(self.campaign)
        self.chapters = {
            one.id: Chapter(one, as_reported(self.campaign, one))
            for one in self.records
            if one.stage == "decided"
        }
        self.entries: list[Chapter | Season | Event] = []  # In the order in which they came about.
        self.lives: dict[int, list[Chapter | Event]] = defaultdict(list)  # By fighter.
        self.advances: list[tuple[int, int, Event]] = []  # With the season and the round.
        self._fighters = {one.id: one for one in self.campaign.fighters}
        self._unplaced = dict(self.chapters)
        self._latest: dict[int, Chapter] = {}
        self._season, self._round, self._is_arriving = 1, 0, False
        for line in session.journal(limit=sys.maxsize, live=True):
            self._hear(line.event)
        self.entries += self._unplaced.values()
        for chapter in self.chapters.values():
            self._settle(chapter)

    def name_in(self, chapter: Chapter, fighter: int) -> str:
        """One who was dismissed is known to the journal alone."""
        if fighter in self._fighters:
            return self._fighters[fighter].name
        return str(chapter.fought[fighter].say.args["name"]) if fighter in chapter.fought else "?"

    def _hear(self, event: Event) -> None:
        said = event.say
        if said.id == "exports.arrives" or (self._is_arriving and said.id != "exports.moved_in"):
            self._is_arriving = True  # Until it has moved in, this is another campaign's past.
            if event.career and said.id not in _BOOKKEEPING:
                self._live_through(event)
        elif said.id in _NEWS:
            self._round += said.id == "streets.finale"
            self._is_arriving = False
            self.entries.append(event)
        elif said.id in _SEASON_ENDS:
            self.entries += [one for one in self.campaign.seasons if one.number == self._season]
            self._season, self._round = self._season + 1, 0
        elif said.id == "league.round.begins":
            self._round += 1
        elif said.id in _AMENDS:
            number = event.battle or said.args.get("battle")
            if isinstance(number, int) and number in self.chapters:
                self.chapters[number].is_amended = True
        elif said.id in _BOOKKEEPING:
            return
        elif event.battle and not is_advance(event):
            if chapter := self.chapters.get(event.battle):
                self._of_battle(chapter, event)
        elif event.career or said.id == "streets.built":
            self._in_camp(event)

    def _live_through(self, event: Event) -> None:
        for fighter in event.fighters:
            self.lives[fighter].append(event)

    def _in_camp(self, event: Event) -> None:
        self._live_through(event)
        if is_advance(event):
            self.advances.append((self._season, self._round, event))
        if event.warband in self._latest:
            self._latest[event.warband].camp.append(event)

    def _of_battle(self, chapter: Chapter, event: Event) -> None:
        said = event.say
        if said.id in _DECIDES:
            self._place(chapter)
            for fighter in event.fighters:
                chapter.fought[fighter] = event
                if chapter not in self.lives[fighter]:
                    self.lives[fighter].append(chapter)
        elif said.id in _VERDICTS:
            chapter.verdict = said
        elif said.id == "league.reopened":
            chapter.verdict, chapter.fought = None, {}
        elif said.id in _RETRACTS:
            _retract(chapter, event)
        elif event.career and event.fighters and not self._harms(chapter, event):
            is_on = not chapter.fought and not chapter.verdict
            (chapter.fight if is_on else chapter.camp).append(event)

    def _place(self, chapter: Chapter) -> None:
        if self._unplaced.pop(chapter.record.id, None):
            chapter.during = self._round
            self.entries.append(chapter)
            self._latest |= dict.fromkeys(chapter.record.warbands, chapter)
            for fate in (fate for side in chapter.sides for fate in side.fates):
                self.lives[fate.fighter].append(chapter)

    def _harms(self, chapter: Chapter, event: Event) -> bool:
        """Takes the line if it is about an injury or a death. The last word on each stands."""
        said, fighter = event.say, event.fighters[0]
        if _kind(event) == _ROLL or said.id == _SPARED:
            chapter.injuries[fighter] = [event]
        elif _kind(event).startswith(_SCAR):
            chapter.injuries.setdefault(fighter, []).append(event)
        elif said.id == "camp.buried":
            chapter.deaths[fighter] = event
            chapter.revived.discard(fighter)
        elif said.id == "league.amended.lives":
            _revive(chapter, fighter)
        elif said.id == "league.amended.injury":
            were, new = chapter.injuries.pop(fighter, []), said.args["new"]
            if new != say("league.unhurt"):
                now = event._replace(say=say("news.injured", name=said.args["name"], injury=new))
                chapter.injuries[fighter] = [one for one in were if one.say.id == _SPARED] or [now]
        else:
            return False
        return True

    def _settle(self, chapter: Chapter) -> None:
        """Leaves out what is no longer so."""
        for fighter in list(chapter.deaths):
            now = self._fighters.get(fighter)
            if now and not (now.dead and now.died_in == chapter.record.id):
                _revive(chapter, fighter)
        endings = self.rules.careers.endings
        fates = {fate.fighter: fate for side in chapter.sides for fate in side.fates}
        kept = {side.warband for side in chapter.sides if side.fates}
        changed = {
            fighter
            for fighter, event in chapter.fought.items()
            if event.warband not in chapter.record.warbands
            or (event.warband in kept and fighter not in fates)
            or (fighter in fates and endings.get(fates[fighter].ended) != event.say.args["ended"])
        }
        for fighter in changed - fates.keys():
            del chapter.fought[fighter]
            self.lives[fighter].remove(chapter)
        chapter.fight = [
            one
            for one in chapter.fight
            if one.fighters[0] not in changed
            and not (one.fighters[0] in chapter.revived and _kind(one) == _SLAIN)
        ]
        chapter.camp = [
            one
            for one in chapter.camp
            if not (self._is_deposed(chapter, one) or self._is_untrue(chapter, one))
        ]
        chapter.prize = town_news.prize(self.campaign, chapter.record)
        chapter.town = list(town_news.events_after(self.campaign, self.rules.pack, chapter.record))
        chapter.risings = list(town_news.risings_after(self.campaign, chapter.record))
        if chapter.is_amended:
            chapter.verdict = None

    def _is_untrue(self, chapter: Chapter, event: Event) -> bool:
        """The epitaph of one who lives, or a grudge for a wrong that was amended away."""
        now = self._fighters.get(event.fighters[0]) if event.fighters else None
        if now and event.say.id == town_news.EPITAPH:
            return not now.dead
        if now and chapter.is_amended and event.say.id in town_news.GRUDGES:
            account = account_of(self.campaign, chapter.record.id, now.warband)
            changes = (one for one in (account.gains if account else ()) if one.fighter == now.id)
            return all("grudge" not in dict(one.was) for one in changes)
        return False

    def _is_deposed(self, chapter: Chapter, event: Event) -> bool:
        """He took the place of a leader who has not died after all."""
        if event.say.id != "camp.leads" or not event.battle or not chapter.revived:
            return False
        account = account_of(self.campaign, event.battle, event.warband)
        return not (account and any(toll.led for toll in account.tolls))


def _revive(chapter: Chapter, fighter: int) -> None:
    chapter.revived.add(fighter)
    chapter.deaths.pop(fighter, None)
    chapter.injuries.pop(fighter, None)


def _retract(chapter: Chapter, event: Event) -> None:
    said, untrue = event.say, _RETRACTS[event.say.id]
    chapter.camp = [
        one for one in chapter.camp if one.say.id not in untrue or one.fighters != event.fighters
    ]
    if said.id == "streets.amended.held":
        chapter.camp.append(event._replace(say=say("town_news.captured", name=said.args["name"])))
