"""Times imports as they grow, and past each limit. Run by hand: python tests/bench/imports.py

A file four times the size should take about four times as long. Times are the processor's, so that
a busy machine changes little, and leave out the start of the program.
"""

import io
import sys
import zipfile
from time import process_time

from openpyxl import Workbook

from data.packs.stock import make_rules, stock_pack
from domain.core.say import BadInput
from saves.importers import reading

MOST_RATIO, MOST_SECONDS = 6, 2
RULES = {one: make_rules(stock_pack(one)) for one in ("town", "doors")}
HEADER = ["Name", "XP", "Agility", "Smarts", "Spirit", "Strength", "Vigor", "Fighting", "Gear"]
BLOCK = """Watchman {0}
Attributes: Agility d6, Smarts d4, Spirit d6, Strength d8, Vigor d6
Skills: Fighting d8, Notice d6
Pace: 6; Parry: 6; Toughness: 5
Edges: Block, Lantern Lore
Gear: long sword (Str+d8), rattle

"""
LINE = "Mud Crab {0}: AC 3 [16], HD 2+1 (9hp), Att 2 x claw (1d4), MV 60' (20'), ML 7\n\n"
PROSE = "The watch goes round at dusk, and nobody asks where it has been.\n"


def row(n):
    return [f"Watchman {n}", 5, "d6", "d4", "d6", "d8", "d6", "d8", "dagger"]


def repeated(text, count):
    return "".join(text.format(n) for n in range(count)).encode()


def csv(count):
    return "\n".join(",".join(map(str, one)) for one in [HEADER, *map(row, range(count))]).encode()


def rtf(count):
    return b"{\\rtf1\\ansi " + repeated(BLOCK, count).replace(b"\n", b"\\par\n") + b"}"


def xlsx(count):
    book, out = Workbook(), io.BytesIO()
    for one in [HEADER, *map(row, range(count))]:
        book.active.append(one)
    book.save(out)
    return out.getvalue()


def stuffed(rows):
    """A small workbook, with that XML after its rows."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(xlsx(1))) as small,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as big,
    ):
        for name in small.namelist():
            big.writestr(name, small.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return out.getvalue()


GROWING = {
    "stat blocks": ("town", lambda n: repeated(BLOCK, n)),
    "stat lines": ("doors", lambda n: repeated(LINE, n)),
    "one block, then prose": ("town", lambda n: repeated(BLOCK, 1) + repeated(PROSE, 15 * n)),
    "prose, refused": ("town", lambda n: repeated(PROSE, 15 * n)),
    "CSV": ("town", csv),
    "xlsx": ("town", xlsx),
    "RTF": ("town", rtf),
}
TOO_MUCH = {
    "9 MB of prose": ("town", lambda: repeated(PROSE, 140_000)),
    "9 MB of stat blocks": ("town", lambda: repeated(BLOCK, 45_000)),
    "9 MB in KOI8-R": ("town", lambda: "Стража ходит по двору.\n".encode("koi8-r") * 400_000),
    "9 MB of blank lines": ("town", lambda: b"\n" * 9_000_000 + b"x"),
    "9 MB of CSV": ("town", lambda: csv(200_000)),
    "9 MB of one-cell rows": ("town", lambda: csv(1) + b"\na" * 4_500_000),
    "9 MB in one row": ("town", lambda: csv(1) + b"," * 9_000_000),
    "9 MB of RTF": ("town", lambda: rtf(40_000)),
    "9 MB of JSON lines": ("town", lambda: b'{"a":1}\n' * 1_100_000),
    "9 MB JSON list": ("town", lambda: b"[" + b'{"a":1},' * 1_100_000 + b"{}]"),
    "4,000 stat blocks": ("town", lambda: repeated(BLOCK, 4000)),
    "10,000 stat lines": ("doors", lambda: repeated(LINE, 10_000)),
    "xlsx, 5,000 fighters": ("town", lambda: xlsx(5000)),
    "xlsx, 60 MB unpacked": ("town", lambda: stuffed(b"<row/>" * 10_000_000)),
    "xlsx, 2 million cells": ("town", lambda: stuffed(b"<row>" + b"<c/>" * 2_000_000 + b"</row>")),
    "xlsx, far columns": (
        "town",
        lambda: stuffed(repeated('<row r="9{0}"><c r="XFD9{0}"/></row>', 1000)),
    ),
    "xlsx, far row": ("town", lambda: stuffed(b'<row r="900000000"><c r="A900000000"/></row>')),
}


def timed(raw, rules):
    start, why = process_time(), ""
    try:
        reading.read(raw, "file", RULES[rules])
    except BadInput as problem:
        told = problem.why
        while told.id == "files.at":
            told = told.args["why"]
        why = told.id
    return process_time() - start, why


def main():
    missed = False
    print(f"{'':24}{'250':>8}{'1,000':>8}{'ratio':>7}")
    for name, (rules, make) in GROWING.items():
        timed(make(2), rules)
        small, large = (timed(make(count), rules)[0] for count in (250, 1000))
        missed |= large / small > MOST_RATIO
        print(f"{name:24}{small:7.2f}s{large:7.2f}s{large / small:7.1f}")
    print()
    for name, (rules, make) in TOO_MUCH.items():
        seconds, why = timed(make(), rules)
        missed |= seconds > MOST_SECONDS or not why
        print(f"{name:24}{seconds:7.2f}s  {why or 'NOT REFUSED'}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
