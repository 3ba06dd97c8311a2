"""Measures a league of 32 warbands (POSIX only). Exit status 1 means a missed target.

Run by hand: python -m tests.bench.league at-once [--seconds N]
             python -m tests.bench.league long [--save FILE] [--repeats N]
`at-once` fights 16 battles, each from its own process, and then each of them alone on a copy.
`long` puts 500 battles behind the league, and measures the app beside the sample.
"""

import argparse
import multiprocessing
import shutil
import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from domain.core.say import Problem
from domain.league.records import OPPOSITE
from domain.opponent.strengths import STRENGTHS
from domain.orders.aftermath import Award
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.reports import Report
from domain.orders.rounds import SetLeague
from domain.state.campaign import Fate
from domain.state.record import Party
from saves.campaigns.check import check
from saves.play.rounds import next_round
from saves.play.session import Session
from tests.bench.long_campaign import subjects_of
from tests.bench.terminal import Target, measured, report, sample, workplace
from tests.support.league import foundings

WARBANDS, BATTLES = 32, 500
POLL = 0.25  # As the app does.
AT_ONCE_TIMES, LONG_TIMES = 1.5, 1.2
TARGETS = tuple(
    Target(f"league {screen}", measure, LONG_TIMES, beside=f"sample {screen}")
    for screen, measure in (
        ("undo", "first_text_s"),
        ("undo", "peak_rss_mib"),
        ("undo", "key_ms_median"),
        ("standings", "key_ms_median"),
    )
)


def founded(path):
    session = Session.create(path, "League", seed=1)
    for order in foundings(session.rules, WARBANDS):
        session.give(order)
    return session


def begin_battles(path):
    """Returns the two warbands of each, deployed."""
    with founded(path) as session:
        bands = session.campaign.warbands
        pairs = list(zip(bands[::2], bands[1::2], strict=True))
        for (a, b), mission in zip(pairs, cycle(session.rules.pack.missions)):
            for order in (StartBattle(a.id, b.id, mission), EndTurn(a.id), EndTurn(b.id)):
                session.give(order, unattended=True)
    return pairs


def fight(path, pair, orders, pace, offset, start, results):
    """Plays both seats. Notes the wall and CPU time of each order, and the steps that it made."""
    times, steps, refused = [], [], Counter()
    with ExitStack() as stack:
        seats = {b.id: stack.enter_context(Session.open(path, seat=b.name)) for b in pair}
        first = seats[pair[0].id]
        player = STRENGTHS["simple"](first.rules)
        player.advise(first.campaign.live_battle)
        start.wait(300)
        due = time.monotonic() + offset
        for _ in range(orders):
            while (left := due - time.monotonic()) > 0:
                for seat in seats.values():
                    seat.refresh()
                time.sleep(max(min(POLL, due - time.monotonic(), left), 0))
            due += pace
            for seat in seats.values():
                seat.refresh()
            if (battle := first.campaign.live_battle) is None:
                break
            if question := first.pending and first.pending.question:
                seat = seats[question.warband or first.pending.order.warband]
                act, what = seat.answer, question.default
            else:
                seat = seats[battle.side(battle.turn).warband]
                act, what = seat.give, player.advise(battle).order
            began = time.perf_counter(), time.process_time()
            try:
                played = act(what)
            except Problem as problem:
                refused[problem.why.id] += 1
                continue
            times.append((time.perf_counter() - began[0], time.process_time() - began[1]))
            steps += [] if played.question else [seat.revision]
        for seat in seats.values():
            seat.refresh()
        results.put((times, steps, refused))


def run(path, pairs, orders, pace):
    context = multiprocessing.get_context("fork")
    start, results, random = context.Barrier(len(pairs)), context.Queue(), Random(1)
    players = [
        context.Process(
            target=fight,
            args=(path, pair, orders, pace, random.random() * pace, start, results),
            daemon=True,
        )
        for pair in pairs
    ]
    for one in players:
        one.start()
    found = [results.get(timeout=orders * 5 + 300) for _ in players]
    for one in players:
        one.join()
    return found


def fields_of(path):
    with Session.open(path, read_only=True) as session:
        lines = session.journal(limit=1_000_000)
        told = sorted((line.event.battle, repr(line.event.say)) for line in lines)
        return session.campaign.battlefields, told


def at_once(folder, seconds):
    pairs = begin_battles(shared := folder / "shared.warband")
    lone = Path(shutil.copy(shared, folder / "lone.warband"))
    together = run(shared, pairs, seconds, 1)
    # The same orders on the same dice. The pause lets the processor idle, as it does in play.
    alone = [one for pair in pairs for one in run(lone, [pair], seconds, 0.1)]
    steps = [step for _, made, _ in together for step in made]
    with Session.open(shared, read_only=True) as session:
        kept = {step for (step,) in session._store.db.execute_sql("SELECT id FROM step")}
    lost = len(steps) - len(set(steps) & kept)
    refused = sum((one for *_, one in together), Counter())
    is_same = fields_of(shared) == fields_of(lone) and check(shared) == []
    print(f"{len(steps)} orders in {len(pairs)} battles: {lost} lost, {refused.total()} refused")
    print(*refused.items(), "Each battle is as when fought alone:", is_same)
    ratios = []
    for place, name in enumerate(("on the clock", "in CPU")):
        many, one = (
            median(t[place] for ts, *_ in found for t in ts) for found in (together, alone)
        )
        ratios.append(many / one)
        print(f"Median order {name}: {many * 1e3:.1f} ms, {one * 1e3:.1f} alone, {many / one:.2f}x")
    return not lost and not refused and is_same and ratios[0] <= AT_ONCE_TIMES


def build(path):
    """Rounds of reports. Nobody falls, so every roster is still whole at the end."""
    random = Random(1)
    with founded(path) as session:
        session.give(SetLeague(0, {"season.battles": BATTLES}))
        while session.campaign.battles_played < BATTLES:
            session.give(next_round(session.campaign, session.rules, "round_robin"))
            left = BATTLES - session.campaign.battles_played
            for pairing in session.campaign.rounds[-1].pairings[:left]:
                outcome = random.choice(list(OPPOSITE))
                sides = tuple(
                    Party(band, own, tuple(Fate(f.id, "active", random.randrange(2)) for f in fit))
                    for band, own in zip(
                        pairing.warbands, (outcome, OPPOSITE[outcome]), strict=True
                    )
                    for fit in [session.campaign.fielded(band)]
                )
                session.give(Report(0, sides))
                for band in pairing.warbands:
                    session.give(Award(band), unattended=True)


def long(folder, kept, repeats):
    if not kept.exists():
        build(kept)
    sample(folder / "sample")
    subjects = {}
    for name, path in (
        ("sample", folder / "sample"),
        ("league", shutil.copy(kept, folder / "long")),
    ):
        undo = subjects_of(name, Path(path))[f"{name} undo"]
        # An undo in between, or the tab would show the table that it had already worked out.
        subjects |= {
            f"{name} undo": undo,
            f"{name} standings": undo._replace(keys="7,~1,~u,7,~1,~U"),
        }
    return report(measured(subjects, TARGETS, repeats), TARGETS, "sample")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("at-once", "long"))
    parser.add_argument("--seconds", type=int, default=30, help="orders in each battle")
    parser.add_argument("--save", type=Path, help="where the long league is kept")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each app")
    asked = parser.parse_args()
    with workplace() as folder:
        if asked.part == "at-once":
            is_met = at_once(folder, max(asked.seconds, 1))
        else:
            is_met = long(folder, asked.save or folder / "built.warband", max(asked.repeats, 1))
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
