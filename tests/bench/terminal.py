"""Measures Warband in a pseudo-terminal, beside the smallest Textual app (POSIX only).

Run by hand: python -m tests.bench.terminal [--repeats N]. Exit status 1 means a missed target.
The apps take turns, so that a busy machine slows them alike; each figure is a median.
To measure one more screen, add a `Subject` to `subjects` and its rows to `TARGETS`.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.bench.positions import on_the_largest_map

HERE = Path(__file__).parent
WARBAND = (sys.executable, "-c", "from tui.cli import main; main()", "--lang", "en", "--seed", "1")
FLOOR = "floor"
MEASURES = {
    "first_text_s": "start, s",
    "peak_rss_mib": "peak memory, MiB",
    "key_ms_median": "key time, ms",
    "key_bytes_median": "bytes a key",
    "idle_bytes_2s": "idle bytes in 2 s",
}


class Subject(NamedTuple):
    command: tuple[str, ...]
    text: str  # On screen once it has started.
    keys: str = "down,down,down,up,up,up"
    setup: str = ""  # Keys pressed, unmeasured, once it has started.


class Target(NamedTuple):
    """At most `times` the floor's figure, or else at most `most`."""

    subject: str
    measure: str
    times: float | None = None
    most: float = 0


TARGETS = (
    Target("roster", "first_text_s", times=2),
    Target("roster", "peak_rss_mib", times=2),
    Target("roster", "key_ms_median", times=2),
    Target("roster", "key_bytes_median", most=2500),
    Target("roster", "idle_bytes_2s", most=0),
    Target("map", "key_ms_median", times=2),
    Target("map", "key_bytes_median", most=600),
    Target("targeting", "key_ms_median", times=3),
    Target("targeting", "key_bytes_median", most=2000),
    Target("doors map", "key_ms_median", times=3),
    Target("doors map", "key_bytes_median", most=600),
    Target("doors aim", "key_ms_median", times=3),
    Target("doors aim", "key_bytes_median", most=2000),
)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def subjects(folder):
    sample = (*WARBAND, "--save", str(folder / "sample.warband"))
    output_of(*sample, "new", "--sample")
    first = json.loads(output_of(*sample, "show", "--json"))["warbands"][0]["fighters"][0]
    field = (*WARBAND, "--save", str(folder / "field.warband"))
    to_archer = "tab," * on_the_largest_map(folder / "field.warband")
    doors = (*WARBAND, "--save", str(folder / "doors.warband"))
    to_shooter = "tab," * on_the_largest_map(folder / "doors.warband", "doors")
    return {
        "doors map": Subject(doors, "Round", "right,right,down,left,left,up"),
        "doors aim": Subject(doors, "Round", "tab,tab,tab,left,right,tab", f"{to_shooter}s"),
        "map": Subject(field, "Round", "right,right,down,left,left,up"),
        "targeting": Subject(field, "Round", "tab,tab,tab,left,right,tab", f"{to_archer}s"),
        FLOOR: Subject((sys.executable, str(HERE / "floor_app.py")), "r11c7"),
        "roster": Subject(sample, first["name"].split()[0]),
    }


def probe(subject):
    options = ("--text", subject.text, "--keys", subject.keys, "--repeat", "2")
    options += ("--setup", subject.setup)
    run = json.loads(
        output_of(sys.executable, str(HERE / "termprobe.py"), *options, "--", *subject.command)
    )
    if run["keys_without_output"]:
        sys.exit(f"Some keys changed nothing on screen: {subject}")
    return run


def medians(measured, repeats):
    runs = {name: [] for name in measured}
    for _ in range(repeats):
        for name, subject in measured.items():
            runs[name].append(probe(subject))
    return {
        name: {key: statistics.median(run[key] for run in own) for key in MEASURES}
        for name, own in runs.items()
    }


def report(figures):
    """Prints the table, and says whether every target is met."""
    row = "{:<10}{:<20}{:>9}{:>9}{:>8}{:>9}  {}".format
    print(row("screen", "measure", "floor", "Warband", "ratio", "target", "").rstrip())
    verdicts = []
    for subject, measure, times, most in TARGETS:
        floor, own = figures[FLOOR][measure], figures[subject][measure]
        verdicts.append(own <= (floor * times if times else most))
        ratio = f"{own / floor:.2f}x" if floor else "-"
        target = f"{times:g}x" if times else f"{most:g}"
        verdict = "met" if verdicts[-1] else "MISSED"
        print(row(subject, MEASURES[measure], f"{floor:g}", f"{own:g}", ratio, target, verdict))
    return all(verdicts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each app")
    repeats = max(parser.parse_args().repeats, 1)
    for package in ("tui", "saves", "data", "domain"):  # As installing does, and has for Textual.
        compileall.compile_dir(HERE.parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WARBAND_HOME"] = folder
        figures = medians(subjects(Path(folder)), repeats)
    sys.exit(0 if report(figures) else 1)


if __name__ == "__main__":
    main()
