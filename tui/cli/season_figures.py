"""What `warband simulate --season` prints."""

from data.words.voice import Voice
from domain.core.say import term
from domain.opponent.seasons import Seasons, SeasonTally
from domain.orders.computer import strength_name


def season_summary(plan: Seasons, tally: SeasonTally) -> dict[str, object]:
    return {
        "seasons": tally.seasons,
        "titles": {faction: tally.titles[faction] for faction in plan.pack.factions},
        "halfway_leader_wins": tally.halfway_leader_wins,
        "idle_coins": tally.idle_coins,
        "advances": tally.advances,
        "deaths": tally.deaths,
        "errands": {errand: tally.share_of(errand) for errand in plan.pack.errands},
        "warbands": plan.warbands,
        "players": plan.strength,
        "seed": plan.seed,
    }


def season_report(voice: Voice, plan: Seasons, tally: SeasonTally) -> list[str]:
    def shares(heading: str, kind: str, figures: dict[str, float]) -> list[str]:
        names = {key: voice(term(kind, key)) for key in figures}
        width = max(map(len, names.values()), default=0)
        rows = (f"  {names[key]:<{width}}  {share:>4.0%}" for key, share in figures.items())
        return ["", voice(f"simulate.season.{heading}"), *rows]

    pack = plan.pack
    return [
        voice(
            "simulate.season.heading",
            seasons=tally.seasons,
            warbands=plan.warbands,
            players=strength_name(plan.strength),
            seed=str(plan.seed),
        ),
        "",
        *voice(
            "simulate.season.figures",
            halfway=tally.halfway_leader_wins,
            coins=round(tally.idle_coins),
            advances=round(tally.advances, 1),
            deaths=round(tally.deaths, 1),
        ).splitlines(),
        *shares("titles", "factions", {k: tally.titles[k] / tally.seasons for k in pack.factions}),
        *shares("errands", "errands", {key: tally.share_of(key) for key in pack.errands}),
    ]
