"""How well the computer plays, how fair the content is, and how fast battles go.

Run by hand: python -m tests.bench.opponent [strength] [factions] [missions] [speed] [--jobs N].
Exit status 1 means a missed target. A band is missed only if the 95% interval lies outside it.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations

from data.packs.stock import make_rules, stock_pack
from domain.opponent.simulation import stock_campaign, trial
from domain.opponent.simulation_tally import rate
from tests.bench.terminal import HERE, Subject, probe

BATTLES = 400
SEED = 2026  # Not one that the content was tuned with.
BEST = ("best", "best")


@cache
def rules_of(rule_set):
    return make_rules(stock_pack(rule_set))


@cache
def camp(rule_set, factions):
    return stock_campaign(rules_of(rule_set), factions, "en", SEED)


def winner(battle):
    """1 or 2 for a faction, 0 for a draw. An even number puts the first faction on side 1."""
    rule_set, factions, mission, players, number = battle
    campaign = camp(rule_set, factions)
    warbands = tuple(band.id for band in campaign.warbands)
    return trial(campaign, rules_of(rule_set), warbands, mission, players, SEED, number).winner


def mirror_matches(rule_set, players, count):
    """Each faction against itself on each mission, from each side."""
    pack = rules_of(rule_set).pack
    factions, missions = list(pack.factions), list(pack.missions)
    for number in range(count):
        lap, mission = divmod(number // 2, len(missions))
        faction = factions[(lap + mission) % len(factions)]  # A short run sees them all too.
        yield rule_set, (faction, faction), missions[mission], players, number


def show(name, wins, count, target, is_met):
    _, low, high = rate(wins, count)
    figure = f"{wins:>4} of {count:<5}{wins / count:>7.1%}  ({low:.1%} to {high:.1%})"
    print(f"{name:<34}{figure:<40}{target:<14}{'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def strength(run):
    for rule_set, rival, least in (
        ("town", "random", 0.95),
        ("town", "simple", 0.8),
        ("doors", "random", 0.8),
    ):
        wins = run(mirror_matches(rule_set, ("best", rival), BATTLES)).count(1)
        name = f"{rule_set}: best beats {rival}"
        yield show(name, wins, BATTLES, f"{least:.0%} or more", wins >= least * BATTLES)


def factions(run):
    pack = rules_of("town").pack
    pairs, missions = list(combinations(pack.factions, 2)), list(pack.missions)
    battles = [
        (
            "town",
            pairs[n // 2 % len(pairs)],
            missions[n // 2 // len(pairs) % len(missions)],
            BEST,
            n,
        )
        for n in range(BATTLES * len(pack.factions) // 2)
    ]
    winners = run(battles)
    for faction in pack.factions:
        own = [
            b[1][won - 1] == faction
            for b, won in zip(battles, winners, strict=True)
            if won and faction in b[1]
        ]
        _, low, high = rate(sum(own), len(own))
        yield show(f"{faction} wins", sum(own), len(own), "40 to 60%", high >= 0.4 and low <= 0.6)
    yield show(
        "draws", winners.count(0), len(winners), "under 10%", winners.count(0) < len(winners) / 10
    )


def missions(run):
    pack = rules_of("town").pack
    known, draws = list(pack.factions), 0
    for mission in pack.missions:
        winners = run(
            ("town", (known[n % len(known)],) * 2, mission, BEST, 2 * n) for n in range(BATTLES)
        )
        side, draws = max((1, 2), key=winners.count), draws + winners.count(0)
        wins = winners.count(side)
        yield show(
            f"{mission}: side {side} wins",
            wins,
            BATTLES,
            "60% at most",
            rate(wins, BATTLES).low <= 0.6,
        )
    count = BATTLES * len(pack.missions)
    yield show("draws in mirror matches", draws, count, "under 10%", draws < count / 10)


def speed(run):
    """CPU time of this process, and so of one core. Run it first, before any cache is warm."""
    floor_app = Subject((sys.executable, str(HERE / "floor_app.py")), "r11c7")
    floor = statistics.median(probe(floor_app, idle=0)["first_text_cpu_s"] for _ in range(5))
    known = list(rules_of("town").pack.factions)
    start = time.process_time()
    for number in range(100):
        winner(("town", (known[number // 2 % len(known)],) * 2, "street_fight", BEST, number))
    took = time.process_time() - start
    is_met = took <= 50 * floor
    figure = f"{took:.1f} s, {took / floor:.0f}x the floor's {floor:.2f} s"
    print(f"{'100 battles on one core':<34}{figure:<40}{'50x':<14}{'met' if is_met else 'MISSED'}")
    yield is_met


def main():
    parts = {part.__name__: part for part in (speed, strength, factions, missions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[[], *parts])
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:

        def run(battles):
            return list(pool.map(winner, battles, chunksize=10))

        verdicts = [met for name in args.parts or parts for met in parts[name](run)]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
