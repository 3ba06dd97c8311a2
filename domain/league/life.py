"""A fighter's life, battle by battle.

Whatever an amendment can change is read from the accounts, as they stand now. The journal, which
keeps what was said at the time, adds only what they do not know: advances, errands and the like.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.core.say import Arg, Say, term
from domain.core.table import Event
from domain.league.records import ELSEWHERE, account_of, enemies_of, name_of, stored_record
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate, Toll
from domain.state.campaign import Campaign, Result
from domain.state.fighter import Fighter
from domain.state.pack import Outcome

_FOUGHT, _AWARDED = "camp.fought", "camp.awarded"
_IN_A_CHAPTER = (_FOUGHT, _AWARDED, "camp.buried", "streets.buried")
# Lines filed under a battle, each with the field of his that it must still have changed.
_STORY = {
    "streets.nicknamed": "nickname",
    "streets.grudge": "grudge",
    "streets.grudge_for_leader": "grudge",
    "streets.avenged": "grudge",
    "streets.rescued_in_battle": "held_by",
    "streets.escapes": "held_by",
}


class Chapter(NamedTuple):
    """One of his warband's battles, and what followed until the next."""

    battle: int
    outcome: Outcome
    opponent: str
    place: Say | None
    ended: Arg = ""  # Empty if he took no part.
    is_down: bool = False
    kills: int = 0
    felled: tuple[str, ...] = ()  # Those of his kills whose names are known.
    felled_by: str = ""
    injury: str = ""
    scars: tuple[Say, ...] = ()  # What that left, if he bears it still.
    toll: Toll = Toll(fighter=0)
    earned: int = 0  # XP.
    xp: int = 0  # All that he had afterwards.
    after: tuple[Say, ...] = ()


class Life(NamedTuple):
    prologue: tuple[Say, ...]  # What came before the first chapter.
    chapters: tuple[Chapter, ...]  # Oldest first.

    @property
    def fought(self) -> list[Chapter]:
        return [one for one in self.chapters if one.ended]

    @property
    def xp_line(self) -> list[int]:
        """What he began with, and what he had after each chapter."""
        first = [max(one.xp - one.earned, 0) for one in self.chapters[:1]]
        return first + [one.xp for one in self.chapters]


def life_of(
    campaign: Campaign, rules: Rules, fighter: Fighter, events: Sequence[Event], most: int
) -> Life:
    """His latest `most` chapters. `events` are the journal's lines of his career, oldest first."""
    names = _names(campaign, events)
    told = _as_told(events)
    chapters: list[Chapter] = []
    accounts: dict[int, Aftermath] = {}
    xp, is_cut = fighter.xp, False
    for one in _battles(campaign, fighter):
        if isinstance(one, Aftermath) and _is_in(one, fighter):
            accounts[one.battle] = one
            chapter = _chapter(campaign, rules, fighter, one, names)
        elif isinstance(one, Result) and (key := (one.battle, one.season != ELSEWHERE)) in told:
            chapter = _old_chapter(fighter, one, *told[key])
        else:
            continue
        if is_cut := len(chapters) == most:
            break
        chapters.append(chapter._replace(xp=xp))
        xp = max(xp - chapter.earned, 0)
    after = _milestones(fighter, events, {one.battle for one in chapters}, accounts)
    return Life(
        () if is_cut else tuple(after.get(0, ())),
        tuple(one._replace(after=tuple(after.get(one.battle, ()))) for one in reversed(chapters)),
    )


def _battles(campaign: Campaign, fighter: Fighter) -> Iterator[Aftermath | Result]:
    """His warband's, the latest first. An account is read only if he could be in it."""
    if still_open := campaign.warband(fighter.warband).aftermath:
        yield still_open
    results = campaign.results_of(fighter.warband)
    here = (n for n, one in enumerate(results) if one.season != ELSEWHERE)
    last = next((n for n in here if results[n].battle == fighter.died_in), len(results))
    for result in reversed(results[: last + 1]):
        account = campaign.accounts.get(result.id)
        yield account or result
        if account and result.id < fighter.id:  # Ids only grow: he had not joined yet.
            return


def _is_in(account: Aftermath, fighter: Fighter) -> bool:
    return bool(account.fate_of(fighter.id)) or any(t.fighter == fighter.id for t in account.tolls)


def _names(campaign: Campaign, events: Sequence[Event]) -> dict[int, str]:
    """The journal still knows those who have been dismissed."""
    then = {
        one: event.say.args[field]
        for event in events
        for one, field in zip(event.fighters, ("name", "target"), strict=False)
        if isinstance(event.say.args.get(field), str)
    }
    return then | {one.id: one.name for one in campaign.fighters}


def _chapter(
    campaign: Campaign, rules: Rules, fighter: Fighter, account: Aftermath, names: Mapping[int, str]
) -> Chapter:
    record, toll = stored_record(campaign, account.battle), account.toll_of(fighter.id)
    own = record and record.side_of(fighter.warband)
    enemies = enemies_of(record.sides, own, record.allies) if record and own else []
    place = term("missions", account.mission) if account.mission else None
    in_town = sum(g.amount for g in account.gains if (g.kind, g.fighter) == ("xp", fighter.id))
    chapter = Chapter(
        account.battle,
        account.outcome,
        ", ".join(filter(None, (name_of(campaign, side) for side in enemies))) or account.opponent,
        term("districts", record.district) if record and record.district else place,
        toll=toll,
        earned=toll.awarded + toll.injury_xp + in_town,
    )
    if (fate := account.fate_of(fighter.id)) is None:
        return chapter

    def is_down(one: Fate) -> bool:
        return one.ended in rules.careers.downed

    theirs = (account_of(campaign, account.battle, e.warband) for e in enemies if fate.kills)
    victims = [f for one in theirs if one for f in one.fates if f.felled_by == fighter.id]
    felled = [names[one.fighter] for one in victims if is_down(one) and one.fighter in names]
    harms = rules.townsfolk.harms(fighter) if toll.scars else ()
    return chapter._replace(
        ended=rules.careers.endings[fate.ended],
        is_down=is_down(fate),
        kills=fate.kills,
        felled=tuple(felled[: fate.kills]),
        felled_by=names.get(fate.felled_by, "") if is_down(fate) else "",
        injury=fate.injury,
        scars=tuple(one.name for one in harms if one.id in toll.scars),
    )


def _as_told(events: Sequence[Event]) -> dict[tuple[int, bool], tuple[Arg, int]]:
    """How he ended each battle and the XP that it gave, by its number and whether it was here."""
    told: dict[tuple[int, bool], tuple[Arg, int]] = {}
    key = None
    for event in events:
        args = event.say.args
        if event.say.id == _FOUGHT:
            key = args["battle"], bool(event.battle)
            told[key] = args["ended"], 0
        elif event.say.id == _AWARDED and key:
            told[key] = told[key][0], told[key][1] + args["xp"]
    return told


def _old_chapter(fighter: Fighter, result: Result, ended: Arg, earned: int) -> Chapter:
    """Of a battle from format 1 or from another campaign, which has no account."""
    place = term("missions", result.mission) if result.mission else None
    kills = dict(result.kills).get(fighter.id, 0)
    battle = result.battle, result.outcome, result.opponent, place
    return Chapter(*battle, ended, kills=kills, earned=earned)


def _milestones(
    fighter: Fighter, events: Sequence[Event], battles: set[int], accounts: Mapping[int, Aftermath]
) -> dict[int, list[Say]]:
    """By the battle that they followed. What followed a void one joins the chapter before."""
    found: dict[int, list[Say]] = {}
    latest, unaccounted = 0, battles - accounts.keys()
    for event in events:
        said = event.say
        if said.id == _FOUGHT and said.args["battle"] in battles:
            latest = said.args["battle"]
        if said.id in _IN_A_CHAPTER:
            continue
        if not event.battle or event.battle in unaccounted:
            found.setdefault(event.battle or latest, []).append(said)
        elif event.battle in accounts and _stands(fighter, event, accounts[event.battle]):
            # An amendment tells the story again, and the last telling is the true one.
            earlier = [one for one in found.get(event.battle, ()) if one.id != said.id]
            found[event.battle] = [*earlier, said]
    return found


def _stands(fighter: Fighter, event: Event, account: Aftermath) -> bool:
    if event.fighters[:1] != (fighter.id,):
        return False
    if event.say.id == "camp.leads":
        return account.successor == fighter.id
    changed = {field for g in account.gains if g.fighter == fighter.id for field, _ in g.was}
    return _STORY.get(event.say.id) in changed
