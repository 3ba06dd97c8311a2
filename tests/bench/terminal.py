"""Measures Warband in a pseudo-terminal, beside the smallest Textual app (POSIX only).

Run by hand: python -m tests.bench.terminal [WORD ...] [--repeats N]. A word keeps the rows that
hold it. Exit status 1 means a missed target.
The apps take turns, so that a busy machine slows them alike; each figure is a median.
"in CPU" is the same ratio in time on the processor, which a busy machine disturbs far less.
To measure one more screen, add a `Subject` to `subjects` and its rows to `TARGETS`.
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from saves.campaigns.sample import create_sample, town_sample
from tests.bench.positions import on_the_largest_map

HERE = Path(__file__).parent
WARBAND = (sys.executable, "-c", "from tui.cli import main; main()", "--lang", "en", "--seed", "1")
FLOOR = "floor"
MEASURES = {
    "first_text_s": "start, s",
    "peak_rss_mib": "peak memory, MiB",
    "key_ms_median": "key time, ms",
    "key_bytes_median": "bytes a key",
    "idle_bytes": "idle bytes in 2 s",
}
ON_THE_PROCESSOR = {"first_text_s": "first_text_cpu_s", "key_ms_median": "key_cpu_ms_median"}
# The keys that lead from the roster to a screen. tests/tui/test_idle.py visits many more.
IDLE_SCREENS = {
    "battle tab": "2",
    "injuries": "3",
    "advances": "4",
    "market": "5",
    "journal": "6",
    "season": "7",
    "help": "?",
    "palette": "/,a",
    "rule book": "R",
    "order line": ":,a",
}
# The keys that lay each overlay on the map.
OVERLAYS = {
    "reach": "D",
    "sight": "Y",
    "threat": "!",
    "command": "K",
    "alone": "N",
    "doors reach": "D",
    "doors sight": "Y",
    "doors threat": "!",
}


class Subject(NamedTuple):
    command: tuple[str, ...]
    text: str  # On screen once it has started.
    keys: str = ""  # Pressed twice over. `~` marks an unmeasured one.
    setup: str = ""  # Keys pressed, unmeasured, once it has started.


class Target(NamedTuple):
    """At most `times` the figure of the subject `beside`, or else at most `most`."""

    subject: str
    measure: str
    times: float | None = None
    most: float = 0
    beside: str = FLOOR

    @property
    def title(self):
        return f"{self.subject} {MEASURES[self.measure]}"


TARGETS = (
    Target("roster", "first_text_s", times=1.55),
    Target("town sample", "first_text_s", times=1.55),
    Target("roster", "peak_rss_mib", times=1.5),
    Target("roster", "key_ms_median", times=1.3),
    Target("roster", "key_bytes_median", most=1000),
    Target("plan", "key_ms_median", times=3),
    Target("map", "key_ms_median", times=2),
    Target("map", "key_bytes_median", most=600),
    *(Target(name, "key_ms_median", times=1.3) for name in OVERLAYS),
    Target("targeting", "key_ms_median", times=3),
    Target("targeting", "key_bytes_median", most=2000),
    Target("attack", "key_ms_median", times=5),
    Target("attack", "peak_rss_mib", times=1.8),
    Target("doors map", "key_ms_median", times=2),
    Target("doors map", "key_bytes_median", most=600),
    Target("doors aim", "key_ms_median", times=3),
    Target("doors aim", "key_bytes_median", most=2000),
    Target("doors attack", "key_ms_median", times=5),
    *(Target(screen, "idle_bytes") for screen in ("roster", "map", "targeting", *IDLE_SCREENS)),
)


def opening(save):
    return (*WARBAND, "--save", str(save))


def sample(path, create=create_sample):
    """Returns a name that is on its roster."""
    with create(path, "en") as session:
        return session.campaign.fighters[0].name.split()[0]


def subjects(folder):
    def field(name, rules, gap=8):
        path = folder / f"{name}.warband"
        return opening(path), "tab," * on_the_largest_map(path, rules, gap)

    town, to_archer = field("town", "town")
    doors, to_shooter = field("doors", "doors")
    rows, cells = "down,down,down,up,up,up", "right,right,down,left,left,up"
    targets, blows = "tab,tab,tab,left,right,tab", ",".join(["~a,enter,~u"] * 2)
    found = {
        FLOOR: Subject((sys.executable, str(HERE / "floor_app.py")), "r11c7", rows),
        "roster": Subject(opening(folder / "roster"), sample(folder / "roster"), rows),
        "town sample": Subject(
            opening(folder / "streets"), sample(folder / "streets", town_sample)
        ),
        "plan": Subject(
            opening(folder / "plan"), sample(folder / "plan"), "down," * 24 + "down", "4,p"
        ),
        "map": Subject(town, "Round", cells),
        "targeting": Subject(town, "Round", targets, f"{to_archer}s"),
        "attack": Subject(field("melee", "town", gap=1)[0], "Round", blows),
        "doors map": Subject(doors, "Round", cells),
        "doors aim": Subject(doors, "Round", targets, f"{to_shooter}s"),
        "doors attack": Subject(field("brawl", "doors", gap=1)[0], "Round", blows),
    }
    # Pressed twice over, this never comes back to a cell, whose answers would be remembered.
    onward = "right,up,right,down,down,right,up"
    for name, key in OVERLAYS.items():
        found[name] = Subject(doors if "doors" in name else town, "Round", onward, key)
    for screen, keys in IDLE_SCREENS.items():
        at = found["map" if screen == "order line" else "roster"]
        found[screen] = at._replace(keys="", setup=keys)
    return found


def probe(subject, idle):
    options = ("--text", subject.text, "--keys", subject.keys, "--repeat", "2")
    options += ("--setup", subject.setup, "--idle", str(idle))
    with fresh(subject.command) as command:
        probing = (sys.executable, str(HERE / "termprobe.py"), *options, "--", *command)
        run = json.loads(subprocess.run(probing, check=True, stdout=subprocess.PIPE).stdout)
    if run["keys_without_output"]:
        sys.exit(f"Some keys changed nothing on screen: {subject}")
    return run


@contextmanager
def fresh(command):
    """The command on a copy of its save, since the app opens where it was left."""
    with tempfile.TemporaryDirectory() as folder:
        if "--save" in command:
            copy = shutil.copy(command[-1], folder)
            with Path(copy).open("rb") as written:
                os.fsync(written)  # Or the app's first commit would wait for the whole copy.
            command = (*command[:-1], copy)
        yield command


def measured(subjects, targets, repeats):
    """Idling is watched once, since one byte is a miss; all else `repeats` times."""
    idling = {one.subject for one in targets if one.measure == "idle_bytes"}
    repeated = {one.subject for one in targets if one.measure != "idle_bytes"}
    repeated |= {one.beside for one in targets if one.times}
    runs = {name: [] for name in subjects if name in repeated}
    for _ in range(repeats):
        for name, own in runs.items():
            own.append(probe(subjects[name], idle=0))
    figures = {name: {} for name in subjects}
    for name, own in runs.items():
        figures[name] = {key: statistics.median(run[key] for run in own) for key in own[0]}
    for name in idling:
        figures[name]["idle_bytes"] = probe(subjects[name]._replace(keys=""), idle=2)["idle_bytes"]
    return figures


def report(figures, targets, beside=FLOOR):
    """Prints the table, and says whether every target is met."""
    row = "{:<18}{:<20}{:>9}{:>9}{:>8}{:>8}{:>8}  {}".format
    print(row("screen", "measure", beside, "measured", "ratio", "in CPU", "target", "").rstrip())
    verdicts = []
    for subject, measure, times, most, other in targets:
        own, base = figures[subject][measure], figures[other][measure] if times else 0
        verdicts.append(own <= (base * times if times else most))
        shown, ratio = (f"{base:g}", f"{own / base:.2f}x") if base else ("-", "-")
        target = f"{times:g}x" if times else f"{most:g}"
        work = ON_THE_PROCESSOR.get(measure)
        base_work = figures[other].get(work)
        cpu = f"{figures[subject][work] / base_work:.2f}x" if base_work else "-"
        verdict = "met" if verdicts[-1] else "MISSED"
        print(row(subject, MEASURES[measure], shown, f"{own:g}", ratio, cpu, target, verdict))
    return all(verdicts)


@contextmanager
def workplace():
    """An empty data folder, and our modules compiled, as installing does and has for Textual."""
    for package in ("tui", "saves", "data", "domain"):
        compileall.compile_dir(HERE.parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WARBAND_HOME"] = folder
        yield Path(folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="such as start, attack, doors or idle")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each app")
    asked = parser.parse_args()
    targets = [one for one in TARGETS if any(word in one.title for word in asked.words or [""])]
    if not targets:
        parser.error("no row holds any of these words")
    with workplace() as folder:
        figures = measured(subjects(folder), targets, max(asked.repeats, 1))
    sys.exit(0 if report(figures, targets) else 1)


if __name__ == "__main__":
    main()
