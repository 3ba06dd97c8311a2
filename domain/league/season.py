"""A season's standings and honours, and the course of a warband's rating."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from domain.league.records import enemies_of, stored_record
from domain.league.rounds import games, in_the_league, rounds_of
from domain.league.settings import POINTS, points
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Honour, Result, Season, Standing
from domain.state.fighter import Fighter
from domain.state.pack import OUTCOMES, Outcome
from domain.state.record import Round
from domain.warband.economy import fighter_rating

__all__ = ["POINTS"]  # Released from here.


def results_in(campaign: Campaign, season: int) -> list[Result]:
    return [result for result in campaign.results if result.season == season]


def most_played(campaign: Campaign) -> int:
    """The battles of the busiest warband in the present season."""
    played = Counter(result.warband for result in results_in(campaign, campaign.season))
    return max(played.values(), default=0)


def is_played_out(campaign: Campaign, rules: Rules) -> bool:
    is_on = any(game.state in ("open", "proposed", "live") for game in games(campaign))
    return _has_had_its_rounds(campaign, rules) and not is_on and not finalists(campaign, rules)


def _has_had_its_rounds(campaign: Campaign, rules: Rules) -> bool:
    rounds = [one for one in rounds_of(campaign) if one.method != "finale"]
    return (len(rounds) or most_played(campaign)) >= max(rules.pack.economy.season_battles, 1)


def finalists(campaign: Campaign, rules: Rules) -> tuple[int, int] | None:
    """C8: the top two, once the last round is played and until their finale is drawn."""
    has_mission = any(one.local == "finale" for one in rules.pack.missions.values())
    if "finale" not in campaign.town or not has_mission or not _has_had_its_rounds(campaign, rules):
        return None
    is_on = any(game.state in ("open", "proposed", "live") for game in games(campaign))
    if (
        is_on
        or any(band.aftermath for band in campaign.warbands)
        or _finale(campaign, campaign.season)
    ):
        return None
    able = {band.id for band in in_the_league(campaign)}
    top = [row.warband for row in standings(campaign, rules) if row.warband in able]
    return (top[0], top[1]) if top[1:] else None


def _finale(campaign: Campaign, season: int) -> Round | None:
    return next((one for one in rounds_of(campaign, season) if one.method == "finale"), None)


def standings(campaign: Campaign, rules: Rules) -> tuple[Standing, ...]:
    """The present season's table, best first. Warbands of equal merit share a place."""
    ratings: Counter[int] = Counter()
    for fighter in campaign.fighters:
        if not fighter.dead:
            ratings[fighter.warband] += fighter_rating(rules, fighter)
    results = results_in(campaign, campaign.season)
    names = {band.id: band.name for band in campaign.warbands}
    for one in results:
        if one.warband not in names:  # It is gone, but its results stay.
            record = stored_record(campaign, one.battle)
            side = record and record.side_of(one.warband)
            names[one.warband] = side.name if side else "?"
    rows = [_blank(band, name, ratings[band]) for band, name in names.items()]
    return _counted(rows, results, campaign.season, campaign)


def restated(season: Season, results: Iterable[Result], campaign: Campaign | None = None) -> Season:
    """An ended season with its table counted afresh, by the campaign's records and points."""
    played = [result for result in results if result.season == season.number]
    campaign = campaign or Campaign(name="", rules="")
    known = {band.id for band in campaign.warbands} | {result.warband for result in played}
    # Format 1 erased the results of a disbanded warband, so its row stays as it was.
    kept = [row for row in season.standings if row.warband not in known]
    rows = [_blank(r.warband, r.name, r.rating) for r in season.standings if r.warband in known]
    worth = dict(zip(OUTCOMES, season.points, strict=True))
    return replace(
        season, standings=_placed([*_counted(rows, played, season.number, campaign, worth), *kept])
    )


def meetings_of(campaign: Campaign, results: Iterable[Result]) -> Iterator[tuple[Result, int]]:
    """Each result, once with each warband of the campaign that it was against."""
    records = {one.id: one for one in campaign.records}
    for result in results:
        record = records.get(result.battle)
        if record and (own := record.side_of(result.warband)):
            for enemy in enemies_of(record.sides, own, record.allies):
                if enemy.warband:
                    yield result, enemy.warband


def _blank(warband: int, name: str, rating: int) -> Standing:
    return Standing(warband=warband, name=name, won=0, drawn=0, lost=0, points=0, rating=rating)


def _counted(
    rows: list[Standing],
    results: list[Result],
    season: int,
    campaign: Campaign,
    worth: Mapping[Outcome, int] | None = None,
) -> tuple[Standing, ...]:
    """L4. A result of format 1 adds to no tie-break, so an old table stays as it was."""
    worth, last = worth or points(campaign.options), _finale(campaign, season)
    finals = (
        [one.id for one in campaign.records if (one.season, one.round) == (season, last.number)]
        if last
        else []
    )
    champions = [one.warband for one in results if one.battle in finals and one.outcome == "won"]
    results = [one for one in results if one.battle not in finals]  # The finale gives no points.
    outcomes = Counter((one.warband, one.outcome) for one in results)
    byes = Counter(one.bye for one in rounds_of(campaign, season))
    total = Counter({row.warband: byes[row.warband] * worth["drawn"] for row in rows})
    between: Counter[int] = Counter()
    opponents: Counter[int] = Counter()
    margin: Counter[int] = Counter()
    for one in results:
        total[one.warband] += worth[one.outcome]
        if one.fallen is not None:
            margin[one.warband] += sum([kills for _, kills in one.kills]) - one.fallen
    for one, enemy in meetings_of(campaign, [one for one in results if one.fallen is not None]):
        opponents[one.warband] += total[enemy]
        if total[enemy] == total[one.warband]:
            between[one.warband] += worth[one.outcome]
    return _placed(
        [
            replace(
                row,
                won=outcomes[row.warband, "won"],
                drawn=outcomes[row.warband, "drawn"],
                lost=outcomes[row.warband, "lost"],
                points=total[row.warband],
                byes=byes[row.warband],
                between=between[row.warband],
                opponents=opponents[row.warband],
                margin=margin[row.warband],
                has_the_hall=row.warband in champions,
            )
            for row in rows
        ]
    )


def _placed(rows: list[Standing]) -> tuple[Standing, ...]:
    ranked = sorted(rows, key=_merit, reverse=True)
    merits = [_merit(row) for row in ranked]
    return tuple(replace(row, place=1 + merits.index(_merit(row))) for row in ranked)


def _merit(row: Standing) -> tuple[int, ...]:
    """After L4, wins and rating. A warband that stayed at home cannot outrank one that fought."""
    by_l4 = (row.between, row.opponents, row.margin)
    return row.has_the_hall, row.points, row.played > 0, *by_l4, row.won, row.rating


def season_so_far(campaign: Campaign, rules: Rules) -> Season:
    """The present season as it would go on record if it ended now."""
    experience = {one.id: one.xp for one in campaign.fighters if not one.dead}
    worth = points(campaign.options)
    so_far = Season(
        number=campaign.season,
        last_battle=campaign.latest_battle,
        standings=standings(campaign, rules),
        most_experienced=_best(campaign, experience),
        points=(worth["won"], worth["drawn"], worth["lost"]),
    )
    prize = rules.pack.economy.season_prize // max(len(so_far.champions), 1)
    return with_honours(replace(so_far, prize=prize), campaign)


def with_honours(season: Season, campaign: Campaign) -> Season:
    """Those that its battles decide."""
    results = results_in(campaign, season.number)
    battles = {result.battle for result in results}
    kills: Counter[int] = Counter()
    for result in results:
        kills.update(dict(result.kills))
    fallen = [one for one in campaign.fighters if one.dead and one.died_in in battles]
    fallen.sort(key=lambda one: one.died_in)
    honoured = tuple(_honour(campaign, one, one.died_in) for one in fallen)
    return replace(season, most_kills=_best(campaign, kills), fallen=honoured)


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
