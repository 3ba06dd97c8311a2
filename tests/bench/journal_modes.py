"""`python -m tests.bench.journal_modes [FOLDER]`: what a rollback journal costs, against WAL.

The modes take turns within one run, so that the ratios hold on a busy machine. A mode's commit
rewrites the rows of a small order; its poll reads the revision. Then come the product's own order
and poll, with all their checks, and the waits of 16 processes that each give an order a second.
"""

import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median, quantiles

from domain.orders.warbands import AdjustTreasury
from saves.campaigns.sample import create_sample
from saves.disk.errors import Stale
from saves.play.session import Session

MODES = {"wal": "full", "delete": "extra", "truncate": "full", "persist": "full"}  # All durable.
ROUNDS, WRITERS, SECONDS, POLLS_A_SECOND = 200, 16, 10, 4


def commit(db):
    db.execute("BEGIN IMMEDIATE")
    db.execute("UPDATE head SET revision = revision + 1")
    db.execute("UPDATE warband SET treasury = treasury + 1")
    for table in ("step", "journal"):  # The last row again, so that no column is named here.
        _, *row = db.execute(f"SELECT * FROM {table} ORDER BY id DESC").fetchone()
        db.execute(f"INSERT INTO {table} VALUES (NULL{', ?' * len(row)})", row)
    db.execute("COMMIT")


def poll(db):
    db.execute("SELECT revision FROM head").fetchall()


def pay(session, warband):
    while True:
        with suppress(Stale):
            return session.give(AdjustTreasury(warband, 1, "Dues"))


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def compare(title, works):
    times = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            times[name].append(timed(work))
    for name, own in times.items():
        ratio = median(own) / median(times["wal"])
        print(f"{title:7}{name:9}{median(own):8.3f} ms {ratio:6.1f}x")


def play(path, seat):
    waits, start = [], time.monotonic() + Random(seat).random()
    with Session.open(path) as session:
        order = partial(pay, session, session.campaign.warbands[seat % 2].id)
        for tick in range(SECONDS * POLLS_A_SECOND):
            time.sleep(max(0, start + tick / POLLS_A_SECOND - time.monotonic()))
            if tick % POLLS_A_SECOND:
                session.refresh()
            else:
                waits.append(timed(order))
    return waits


def main(folder):
    path, dbs = folder / "sample.warband", {}
    with create_sample(path, "en") as session:
        pay(session, session.campaign.warbands[0].id)
    for mode, synchronous in MODES.items():
        dbs[mode] = sqlite3.connect(shutil.copy(path, folder / mode), isolation_level=None)
        dbs[mode].executescript(f"PRAGMA journal_mode={mode}; PRAGMA synchronous={synchronous}")
    with Session.open(path) as session:
        order = partial(pay, session, session.campaign.warbands[0].id)
        for work, own in ((commit, order), (poll, session.refresh)):
            bare = {mode: partial(work, db) for mode, db in dbs.items()}
            compare(work.__name__, bare | {"product": own})
    for db in dbs.values():
        db.close()
    with Pool(WRITERS) as pool:
        waits = [one for own in pool.map(partial(play, path), range(WRITERS), 1) for one in own]
    print(
        f"{len(waits)} orders of {WRITERS} writers: median {median(waits):.0f} ms,"
        f" 95% {quantiles(waits, n=20)[-1]:.0f} ms, longest {max(waits):.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as made:
        main(Path(made))
