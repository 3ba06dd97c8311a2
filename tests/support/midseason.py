"""A seeded league of six in the town, in its fourth round, with a warband at every stage."""

from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.orders.aftermath import settling
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.reports import Report
from domain.orders.rounds import NewRound
from domain.orders.streets.errands import taking
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Fate
from domain.state.record import Pairing, Party
from domain.streets.steps import town_steps
from domain.warband.dues import owed
from saves.play.session import Session
from saves.play.town_switch import town_switch

# Places in the order of founding.
IN_CAMP, HURT, ABROAD, FIGHTING = 0, 2, 3, 4
_GAMES = (  # The winner, the loser and the district; with no district, a draw.
    ((0, 5, "toll_gate"), (1, 4, "graveyard"), (2, 3, "tanneries")),
    ((0, 4, "barracks"), (3, 5, "mint"), (1, 2, "")),
    ((3, 0, "canal"), (4, 2, "well_square"), (1, 5, "chapel")),
)
_LAST_ROUND = ((0, 1), (ABROAD, HURT), (FIGHTING, 5))


def midseason_save(folder, language="en"):
    """Its path. The season is played once for each language, and then copied."""
    path = folder / f"midseason-{language}.warband"
    path.write_bytes(_saved(language))
    return path


@cache
def _saved(language):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "midseason.warband"
        _played(path, language).close()
        return path.read_bytes()


def _played(path, language):
    session = Session.create(path, "Midseason", seed=1)
    session.give(town_switch(session.campaign, session.rules))
    for key, faction in session.rules.pack.factions.items():
        session.give(FoundWarband(0, faction.name.in_language(language), key, language))
    bands = [band.id for band in session.campaign.warbands]
    missions = cycle(session.rules.pack.usual_missions)

    def begin_round(games):
        pairings = tuple(Pairing((bands[a], bands[b]), next(missions)) for a, b, *_ in games)
        session.give(NewRound(0, pairings))
        return pairings

    for games in _GAMES:
        for pairing, (*_, district) in zip(begin_round(games), games, strict=True):
            _report(session, pairing, district, fallen=1)
            for band in pairing.warbands:
                _settle(session, band)
                while steps := town_steps(session.campaign, session.rules, band):
                    session.give(taking(steps[0], band), unattended=True)
    _, reported, live = begin_round(_LAST_ROUND)
    _report(session, reported, "burnt_quarter", fallen=3)
    _settle(session, bands[ABROAD])
    session.give(StartBattle(*live.warbands, live.mission), unattended=True)
    for band in live.warbands:  # Both stand where they were put, and the first turn begins.
        session.give(EndTurn(band), unattended=True)
    return session


def _report(session, pairing, district, fallen):
    def side(band, outcome):
        fielded = session.campaign.fielded(band)
        down = fielded[-fallen:] if outcome == "lost" else ()
        kills = {fielded[0].id: fallen} if outcome == "won" else {}
        fates = (Fate(f.id, "out" if f in down else "active", kills.get(f.id, 0)) for f in fielded)
        return Party(band, outcome, tuple(fates), 20 * (outcome == "won"))

    outcomes = ("won", "lost") if district else ("drawn", "drawn")
    sides = tuple(map(side, pairing.warbands, outcomes))
    session.give(Report(0, sides, pairing.mission, district=district))


def _settle(session, band):
    while dues := owed(session.campaign, session.rules, band):
        session.give(settling(dues[0], band), unattended=True)
