from dataclasses import field, make_dataclass
from difflib import unified_diff

from saves.db import codec
from saves.db.schema import FORMAT
from tests.old_saves.shapes import RELEASED, listing_of, shapes

RAISE = """What a save stores has changed, and an older release would erase or misread it.
Raise FORMAT in saves/db/schema.py, add its script to saves/db/migrations/, and then run"""
ADVICE = f"""{RAISE if FORMAT <= RELEASED else "This format is not released yet, so just run"}
    python -m tests.old_saves.shapes
If only the name of a type has changed, and no stored byte, correct the listing by hand.
"""


def test_the_format_stores_what_its_listing_says():
    listed = listing_of(FORMAT).read_text(encoding="utf-8").splitlines()
    changes = "\n".join(unified_diff(listed, shapes().splitlines(), "listed", "now", lineterm=""))
    assert not changes, ADVICE + changes


def test_every_format_has_its_listing():
    assert all(listing_of(number).exists() for number in range(1, FORMAT + 1))


def test_a_new_field_with_a_default_is_noticed(monkeypatch):
    motto = [("motto", str, field(default=""))]
    grown = make_dataclass("Warband", motto, bases=(codec.Warband,), frozen=True)
    before = shapes()
    monkeypatch.setattr(codec, "Warband", grown)
    assert shapes().count("  motto: str\n") == before.count("  motto: str\n") + 1
