"""The league's own figures. They are kept among the campaign's options, and laid over its pack."""

from collections.abc import Mapping
from dataclasses import replace

from domain.state.pack import OUTCOMES, Outcome, Pack

PREFIX = "league."
POINTS: Mapping[Outcome, int] = {"won": 3, "drawn": 1, "lost": 0}
MOST = 9999


def points(options: Mapping[str, str]) -> dict[Outcome, int]:
    return {one: int(options.get(f"{PREFIX}points.{one}", POINTS[one])) for one in OUTCOMES}


def figures(pack: Pack, options: Mapping[str, str]) -> dict[str, int]:
    """Every setting by its key, as it stands."""
    usual = {
        **{f"points.{one}": POINTS[one] for one in OUTCOMES},
        "season.battles": pack.economy.season_battles,
        "season.prize": pack.economy.season_prize,
        **{f"income.{one}": pack.economy.income.get(one, 0) for one in OUTCOMES},
        **{f"xp.{key}": rate for key, rate in pack.awards.items()},
    }
    return {key: int(options.get(PREFIX + key, one)) for key, one in usual.items()}


def laid_over(pack: Pack, options: Mapping[str, str]) -> Pack:
    if not any(key.startswith(PREFIX) for key in options):
        return pack
    now = figures(pack, options)
    economy = replace(
        pack.economy,
        income={one: now[f"income.{one}"] for one in OUTCOMES},
        season_battles=now["season.battles"],
        season_prize=now["season.prize"],
    )
    return replace(pack, economy=economy, awards={key: now[f"xp.{key}"] for key in pack.awards})
