"""Measures a campaign of 200 battles beside the sample, in a pseudo-terminal (POSIX only).

Run by hand: python -m tests.bench.long_campaign [--save FILE]. Building the campaign takes a few
minutes, so FILE is kept and used again. Exit status 1 means a missed target.
"""

import argparse
import json
import shutil
import sys
from itertools import pairwise
from pathlib import Path

from domain.orders.warbands import AdjustTreasury
from saves.play.session import Session
from tests.bench.long_build import build
from tests.bench.terminal import Subject, Target, measured, opening, report, sample, workplace

BATTLES = 200
MOST_BYTES_A_BATTLE = 200_000
MOST_STEEPENING = 1.5  # Battles differ: veterans fight longer than recruits.
TIMES = 1.2
TARGETS = tuple(
    Target(f"long {screen}", measure, TIMES, beside=f"sample {screen}")
    for screen, measure in (
        ("undo", "first_text_s"),
        ("undo", "key_ms_median"),
        ("undo", "peak_rss_mib"),
        ("journal", "key_ms_median"),
        ("journal", "peak_rss_mib"),
    )
)


def subjects_of(name, path):
    """Both saves end in the same order, so that the same is undone."""
    with Session.open(path) as session:
        band = session.campaign.warbands[0].id
        session.give(AdjustTreasury(band, 1, "A coin in the street"))
        first = session.campaign.roster(band)[0].name.split()[0]
    return {
        f"{name} undo": Subject(opening(path), first, "u,~U,u,~U"),
        # An undo in between, or the journal would show the page that it had already read.
        f"{name} journal": Subject(opening(path), first, "6,~1,~u,6,~1,~U"),
    }


def built(path, battles):
    """The save's size after each battle. They are kept beside it, for the next run."""
    record = path.with_suffix(".sizes")
    if not path.exists():
        sizes = []
        for number, size in build(path, battles):
            print(f"\rBattle {number} of {battles}", end="", file=sys.stderr)
            sizes.append(size)
        print(file=sys.stderr)
        record.write_text(json.dumps(sizes))
    return json.loads(record.read_text())


def grows_in_step(sizes):
    """Prints the growth by quarters. None may be much steeper than the first."""
    quarter = len(sizes) // 4
    ends = [0, *sizes[quarter - 1 :: quarter]][:5]
    rates = [(after - before) / quarter for before, after in pairwise(ends)]
    is_met = max(rates) <= min(MOST_BYTES_A_BATTLE, rates[0] * MOST_STEEPENING)
    print(f"{len(sizes)} battles in {sizes[-1] / 1e6:.1f} MB. MB a battle, by quarters:", end=" ")
    print(*(f"{rate / 1e6:.3f}" for rate in rates), "met" if is_met else "MISSED")
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, help="where the long campaign is kept")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each app")
    asked = parser.parse_args()
    with workplace() as folder:
        kept = asked.save or folder / "built.warband"
        in_step = grows_in_step(built(kept, BATTLES))
        sample(folder / "sample")
        subjects = subjects_of("sample", folder / "sample")
        subjects |= subjects_of("long", Path(shutil.copy(kept, folder / "long")))
        figures = measured(subjects, TARGETS, max(asked.repeats, 1))
    sys.exit(0 if report(figures, TARGETS, "sample") and in_step else 1)


if __name__ == "__main__":
    main()
