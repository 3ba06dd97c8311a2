"""A season's standings and honours, and the course of a warband's rating."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Honour, Result, Season, Standing
from domain.state.fighter import Fighter
from domain.state.pack import Outcome
from domain.warband.economy import rating

POINTS: Mapping[Outcome, int] = {"won": 3, "drawn": 1, "lost": 0}


def results_in(campaign: Campaign, season: int) -> list[Result]:
    return [result for result in campaign.results if result.season == season]


def most_played(campaign: Campaign) -> int:
    """The battles of the busiest warband in the present season."""
    played = Counter(result.warband for result in results_in(campaign, campaign.season))
    return max(played.values(), default=0)


def is_played_out(campaign: Campaign, rules: Rules) -> bool:
    return most_played(campaign) >= max(rules.pack.economy.season_battles, 1)


def standings(campaign: Campaign, rules: Rules) -> tuple[Standing, ...]:
    """The present season's table, best first. Warbands of equal merit share a place."""
    results = results_in(campaign, campaign.season)
    rows = []
    for band in campaign.warbands:
        outcomes = Counter(result.outcome for result in results if result.warband == band.id)
        rows.append(
            Standing(
                warband=band.id,
                name=band.name,
                won=outcomes["won"],
                drawn=outcomes["drawn"],
                lost=outcomes["lost"],
                points=sum(POINTS[outcome] * times for outcome, times in outcomes.items()),
                rating=rating(campaign, rules, band.id),
            )
        )
    return _placed(rows)


def restated(season: Season, results: Iterable[Result]) -> Season:
    """An ended season with its table counted afresh. A disbanded warband's row stays as it was."""
    played = [result for result in results if result.season == season.number]
    rows = []
    for row in season.standings:
        outcomes = Counter(result.outcome for result in played if result.warband == row.warband)
        counted = replace(
            row,
            won=outcomes["won"],
            drawn=outcomes["drawn"],
            lost=outcomes["lost"],
            points=sum(POINTS[outcome] * times for outcome, times in outcomes.items()),
        )
        rows.append(counted if outcomes else row)
    return replace(season, standings=_placed(rows))


def _placed(rows: list[Standing]) -> tuple[Standing, ...]:
    return tuple(
        replace(row, place=1 + sum(_merit(other) > _merit(row) for other in rows))
        for row in sorted(rows, key=_merit, reverse=True)
    )


def _merit(row: Standing) -> tuple[int, int, bool, int]:
    """A warband that stayed at home cannot outrank one that fought, by its rating alone."""
    return row.points, row.won, row.played > 0, row.rating


def season_so_far(campaign: Campaign, rules: Rules) -> Season:
    """The present season as it would go on record if it ended now."""
    results = results_in(campaign, campaign.season)
    battles = {result.battle for result in results}
    kills: Counter[int] = Counter()
    for result in results:
        kills.update(dict(result.kills))
    experience = {one.id: one.xp for one in campaign.fighters if not one.dead}
    fallen = [one for one in campaign.fighters if one.dead and one.died_in in battles]
    so_far = Season(
        number=campaign.season,
        last_battle=campaign.battles_played,
        standings=standings(campaign, rules),
        most_kills=_best(campaign, kills),
        most_experienced=_best(campaign, experience),
        fallen=tuple(
            _honour(campaign, one, one.died_in) for one in sorted(fallen, key=lambda f: f.died_in)
        ),
    )
    return replace(so_far, prize=rules.pack.economy.season_prize // max(len(so_far.champions), 1))


def _best(campaign: Campaign, scores: Mapping[int, int]) -> tuple[Honour, ...]:
    scorers = [one for one in campaign.fighters if scores.get(one.id, 0) > 0]
    best = max((scores[one.id] for one in scorers), default=0)
    return tuple(_honour(campaign, one, best) for one in scorers if scores[one.id] == best)


def _honour(campaign: Campaign, fighter: Fighter, figure: int) -> Honour:
    return Honour(fighter.name, campaign.warband(fighter.warband).name, figure)


def rating_history(campaign: Campaign, season: Season, row: Standing) -> list[tuple[int, int]]:
    """Ratings by the campaign's battle number, from the founding to one step past the season.

    A warband is founded with what it takes into its first battle, since it hires until then.
    """
    results = [one for one in campaign.results_of(row.warband) if 0 < one.season <= season.number]
    history = [(one.battle, one.rating) for one in results]
    for band in campaign.warbands:
        if band.id == row.warband:
            opening = (results[0].rating_before or results[0].rating) if results else row.rating
            history.insert(0, (band.founded_after, opening))
    return [*history, (season.last_battle + 1, row.rating)]
