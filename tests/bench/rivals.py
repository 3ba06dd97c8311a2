"""Measures how long a key waits while rivals fight, beside the smallest Textual app (POSIX only).

Run by hand: python -m tests.bench.rivals [--repeats N]. Exit status 1 means a missed target.
Seven `best` rivals owe a season of battles, and the cursor goes up and down the roster meanwhile.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

from domain.opponent.rivals import MOST_RIVALS
from domain.orders.streets.switching import SetTown
from saves.campaigns.sample import add_rivals
from saves.play.rivals import next_chore
from saves.play.session import Session
from tests.bench.terminal import FLOOR, HERE, fresh, opening, workplace
from tests.support.seasons import fight
from tests.support.solo import solo_session

KEYS = 120
QUIET = 0.03  # The silence that ends a repaint. The next key follows at once.
LONGEST = 25  # The target: the longest key, in the floor's median keys.


def in_arrears(path):
    """Returns a name that is on its roster."""
    with solo_session(path, rivals=0) as session:
        add_rivals(session, "en", ["best"] * MOST_RIVALS)
        for _ in range(session.rules.pack.economy.season_battles):
            fight(session, session.campaign.warbands[0].id)
        session.give(SetTown(0))
        return session.campaign.fighters[0].name.split()[0]


def probe(command, text):
    options = ("--text", text, "--keys", "down,up", "--repeat", str(KEYS // 2))
    options += ("--quiet", str(QUIET), "--idle", "0")
    probing = (sys.executable, str(HERE / "termprobe.py"), *options, "--", *command)
    run = json.loads(subprocess.run(probing, check=True, stdout=subprocess.PIPE).stdout)
    if run["keys_without_output"]:
        sys.exit("A key waited for over a second.")
    return run


def while_rivals_fight(save, name):
    with fresh(opening(save)) as command:
        run = probe(command, name)
        with Session.open(save) as before, Session.open(Path(command[-1])) as after:
            if not next_chore(after.campaign, after.rules, "en"):
                sys.exit("The rivals were done before the keys were.")
            return run | {"battles": after.campaign.battles_played - before.campaign.battles_played}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each app")
    runs = {FLOOR: [], "rivals": []}
    with workplace() as folder:
        name = in_arrears(save := folder / "arrears.warband")
        for _ in range(max(parser.parse_args().repeats, 1)):
            runs[FLOOR].append(probe((sys.executable, str(HERE / "floor_app.py")), "r11c7"))
            runs["rivals"].append(while_rivals_fight(save, name))

    def median(app, measure):
        return statistics.median(run[measure] for run in runs[app])

    unit = median(FLOOR, "key_ms_median")
    for app in runs:
        for title, measure in (("median", "key_ms_median"), ("longest", "key_ms_worst")):
            ms = median(app, measure)
            print(f"{app:<8}{title + ' key':<13}{ms:>8.1f} ms{ms / unit:>7.1f}x")
    print(f"{median('rivals', 'battles'):g} battles were fought during {KEYS} keys")
    sys.exit(median("rivals", "key_ms_worst") > LONGEST * unit)


if __name__ == "__main__":
    main()
