"""How well the computer plays, how fair the content is, and how fast battles go.

Run by hand: python -m tests.bench.opponent [strength] [factions] [missions] [speed] [--jobs N].
`--rules doors` measures that rule set's factions and missions, and `careers` its levels and coins.
Exit status 1 means a missed target. A band is missed only if the 95% interval lies outside it.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations

from data.packs.stock import make_rules, stock_pack
from domain.core.table import likely_answer
from domain.opponent.rival_orders import FoundRival, UnseenBattle
from domain.opponent.simulation import stock_campaign, trial
from domain.opponent.simulation_tally import rate
from domain.opponent.town_life import made_camp
from domain.orders.engine import play
from domain.state.campaign import Campaign
from tests.bench.terminal import HERE, Subject, probe

BATTLES = 400
SEED = 2026  # Not one that the content was tuned with.
SEASONS = 5
RICH = 300  # Coins: the price of two plain fighters.
BEST = ("best", "best")


@cache
def rules_of(rule_set):
    return make_rules(stock_pack(rule_set))


@cache
def camp(rule_set, factions, seed=SEED):
    return stock_campaign(rules_of(rule_set), factions, "en", seed)


def winner(battle):
    """1 or 2 for a faction, 0 for a draw. An even number puts the first faction on side 1."""
    rule_set, factions, mission, players, number = battle
    # A `doors` warband rolls its hit points, so one muster would be measured, not the faction.
    campaign = camp(rule_set, factions, SEED + number * (rule_set == "doors"))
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


def strength(run, count=BATTLES):
    for rule_set, rival, least in (
        ("town", "random", 0.95),
        ("town", "simple", 0.8),
        ("doors", "random", 0.8),
    ):
        wins = run(mirror_matches(rule_set, ("best", rival), count)).count(1)
        name = f"{rule_set}: best beats {rival}"
        yield show(name, wins, count, f"{least:.0%} or more", wins >= least * count)


def factions(run, rule_set="town", count=BATTLES):
    pack = rules_of(rule_set).pack
    pairs, missions = list(combinations(pack.factions, 2)), list(pack.missions)
    battles = [
        (
            rule_set,
            pairs[n // 2 % len(pairs)],
            missions[n // 2 // len(pairs) % len(missions)],
            BEST,
            n,
        )
        for n in range(count * len(pack.factions) // 2)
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


def missions(run, rule_set="town", count=BATTLES):
    pack = rules_of(rule_set).pack
    known, draws = list(pack.factions), 0
    for mission in pack.missions:
        winners = run(
            (rule_set, (known[n % len(known)],) * 2, mission, BEST, 2 * n) for n in range(count)
        )
        side, draws = max((1, 2), key=winners.count), draws + winners.count(0)
        wins = winners.count(side)
        yield show(
            f"{mission}: side {side} wins",
            wins,
            count,
            "60% at most",
            rate(wins, count).low <= 0.6,
        )
    fought = count * len(pack.missions)
    yield show("draws in mirror matches", draws, fought, "under 10%", draws < fought / 10)


def season(number, seed=SEED):
    """Four `doors` rivals meet in turn for a season, and make camp after each battle.

    Gives the battles that each level took, and the coins of each warband after each camp.
    """
    rules = rules_of("doors")
    known, missions = list(rules.pack.factions), rules.pack.usual_missions
    campaign = Campaign(name="", rules="doors", seed=seed + number)
    for place in range(4):
        found = FoundRival(0, "best", "en", known[(number + place) % len(known)])
        campaign = play(found, campaign, rules, policy=likely_answer).campaign
    bands, waited, took, coins = [band.id for band in campaign.warbands], Counter(), [], []
    for lap in range(2 * rules.pack.economy.season_battles):
        pair = bands[2 * (lap % 2) :][:2]
        before = {one.id: one for one in campaign.fighters if not one.dead}
        mission = missions[(number + lap) % len(missions)]
        campaign = UnseenBattle(*pair, mission, "en").fought(campaign, rules)
        for band in pair:
            campaign = made_camp(campaign, rules, band, "en").campaign
            coins.append(campaign.warband(band).treasury)
        for one in campaign.fighters:
            if one.id in before and not one.dead and one.xp > before[one.id].xp:
                waited[one.id] += 1
                if one.sheet.level > before[one.id].sheet.level:
                    took.append(waited.pop(one.id))
        if lap % 2:
            bands[1:] = *bands[2:], bands[1]
    return took, coins


def careers(run):
    seasons = [season(number) for number in range(SEASONS)]
    took = Counter(battles for levels, _ in seasons for battles in levels)
    in_time = sum(took[battles] for battles in (2, 3, 4))
    print("Levels, by the battles that they took:", dict(sorted(took.items())))
    yield show("a level in 2 to 4 battles", in_time, took.total(), "all", in_time == took.total())
    coins = [left for _, purses in seasons for left in purses]
    print("Coins after camp: median", statistics.median(coins), "most", max(coins))
    scarce = sum(left < RICH for left in coins)
    name = f"camps left with under {RICH} coins"
    yield show(name, scarce, len(coins), "90% or more", scarce >= 0.9 * len(coins))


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
    parts = {part.__name__: part for part in (speed, strength, factions, missions, careers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[[], *parts])
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--rules", choices=["town", "doors"], default="town")
    parser.add_argument("--battles", type=int, default=BATTLES, help="for each share")
    args = parser.parse_args()
    for part in (factions, missions):
        parts[part.__name__] = partial(part, rule_set=args.rules, count=args.battles)
    parts["strength"] = partial(strength, count=args.battles)
    with ProcessPoolExecutor(args.jobs) as pool:

        def run(battles):
            return list(pool.map(winner, battles, chunksize=10))

        verdicts = [met for name in args.parts or parts for met in parts[name](run)]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
