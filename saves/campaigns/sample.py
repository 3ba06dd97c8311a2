"""The ways to start: sample campaigns, played by real orders, and a blank one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from data.words.voice import Voice
from domain.core.dice import total
from domain.orders.aftermath import ReportBattle, settling
from domain.orders.computer import BEST, SetComputer
from domain.orders.engine import Order, foresee
from domain.orders.reports import Report
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from domain.state.pack import Outcome, Pack
from domain.state.record import Party
from domain.warband.dues import owed
from saves.disk.files import new_file
from saves.play.session import Session

SEED = 1
FEWEST_FIT = 5
_MOST_OBJECTIVES = 40
_TOWN_RIVALS = 5
_ROUNDS: tuple[tuple[Outcome, Outcome], ...] = (("won", "lost"), ("lost", "won"), ("won", "lost"))


def create_sample(
    path: Path,
    language: str,
    rules: str = "town",
    seed: int | None = None,
    pack: Pack | None = None,
    *,
    rivals: Sequence[str] = (),
    opponent: str = BEST,
) -> Session:
    """Two warbands in camp, each with three battles behind it, and any further `rivals`.

    The computer plays the second at the strength `opponent`, unless that is empty.
    """

    def build(session: Session) -> None:
        _play(session, language)
        if opponent:
            session.give(SetComputer(session.campaign.warbands[1].id, opponent))
        _adopt(session, pack)
        add_rivals(session, language, rivals)

    name = Voice(language)("saves.sample_name")
    return _create(path, name, rules, SEED if seed is None else seed, build)


def town_sample(
    path: Path,
    language: str,
    rules: str = "town",
    seed: int | None = None,
    pack: Pack | None = None,
    *,
    rivals: Sequence[str] = (),
    opponent: str = BEST,
) -> Session:
    """A ready warband and five rivals as a season in the town begins, and more `rivals`."""

    def build(session: Session) -> None:
        from saves.play.rivals import see_to_rivals
        from saves.play.town_switch import town_switch

        _adopt(session, pack)
        session.give(town_switch(session.campaign, session.rules))
        key, faction = next(iter(session.rules.pack.factions.items()))
        _give(session, FoundWarband(0, faction.name.in_language(language), key, language))
        add_rivals(session, language, [*[opponent or BEST] * _TOWN_RIVALS, *rivals])
        list(see_to_rivals(session, language))

    name = Voice(language)("saves.sample_name")
    return _create(path, name, rules, SEED if seed is None else seed, build)


def create_blank(
    path: Path,
    language: str,
    rules: str = "town",
    seed: int | None = None,
    pack: Pack | None = None,
    *,
    rivals: Sequence[str] = (),
    town: bool = False,
) -> Session:
    voice = Voice(language)

    def build(session: Session) -> None:
        _adopt(session, pack)
        if town:
            from saves.play.town_switch import town_switch

            session.give(town_switch(session.campaign, session.rules))
        session.give(FoundWarband(0, voice("saves.blank_warband")))
        add_rivals(session, language, rivals)

    return _create(path, voice("saves.blank_name"), rules, seed, build)


def add_rivals(session: Session, language: str, strengths: Sequence[str]) -> None:
    for strength in strengths:
        from domain.opponent.rival_orders import FoundRival

        session.give(FoundRival(0, strength, language), unattended=True)


def _adopt(session: Session, pack: Pack | None) -> None:
    if pack and pack != session.rules.pack:
        from saves.play.pack_adoption import adoption

        session.give(adoption(session.campaign, session.rules, pack).order)


def _create(
    path: Path, name: str, rules: str, seed: int | None, build: Callable[[Session], object]
) -> Session:
    with new_file(path) as draft, Session.create(draft, name, rules, seed=seed) as session:
        build(session)
        session.forget_undo()
    return Session.open(path)


def _play(session: Session, language: str) -> None:
    for key, faction in list(session.rules.pack.factions.items())[:2]:
        _give(session, FoundWarband(0, faction.name.in_language(language), key, language))
    bands = session.campaign.warbands
    for number, outcomes in enumerate(_ROUNDS):
        sides = tuple(
            Party(
                band.id,
                outcome,
                _fates(session, band.id, number, outcome),
                10 * (number + 1) if outcome == "won" else 0,
            )
            for band, outcome in zip(bands, outcomes, strict=True)
        )
        if number == len(_ROUNDS) - 1:
            sides = tuple(_worth_an_advance(session, side) for side in sides)
        _give(session, Report(0, sides))
        for band in bands:
            while dues := owed(session.campaign, session.rules, band.id):
                _give(session, settling(dues[0], band.id))


def _fates(session: Session, warband: int, number: int, outcome: Outcome) -> tuple[Fate, ...]:
    """The leader and a comrade do the killing. A loser falls, if the warband can spare him."""
    unhurt, *hurt = session.rules.careers.endings
    fielded = session.campaign.fielded(warband)
    leader = session.campaign.warband(warband).leader
    others = [one.id for one in fielded if one.id != leader]
    hero = others[number % 2]
    fallen = others[-1] if outcome == "lost" and len(fielded) > FEWEST_FIT else 0
    return tuple(
        Fate(
            one.id,
            hurt[0] if one.id == fallen else unhurt,
            kills=int(one.id in (leader, hero)),
            objective_xp=int(one.id == hero and outcome == "won"),
        )
        for one in fielded
    )


def _worth_an_advance(session: Session, side: Party) -> Party:
    """Where XP comes slowly the leader earns more, so that the sample has an advance to try."""
    campaign, rules = session.campaign, session.rules
    leader = campaign.warband(side.warband).leader
    for more in range(_MOST_OBJECTIVES):
        fates = tuple(
            replace(fate, objective_xp=fate.objective_xp + more * (fate.fighter == leader))
            for fate in side.fates
        )
        after = foresee(
            ReportBattle(side.warband, side.outcome or "won", fates, side.loot), campaign, rules
        )
        aftermath = after.warband(side.warband).aftermath
        assert aftermath is not None
        for fate in fates:
            fighter = after.fighter(fate.fighter)
            xp = fighter.xp + total(rules.careers.awards(fighter, fate, aftermath))
            if rules.careers.points(replace(fighter, xp=xp)):
                return replace(side, fates=fates)
    return side


def _give(session: Session, order: Order) -> None:
    played = session.give(order)
    while played.question:
        played = session.answer(played.question.default)
