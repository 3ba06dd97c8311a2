"""Start-up is mostly imports, so the first screen must not pay for the others."""

import subprocess
import sys

import pytest

from data.packs.stock import RULE_SETS
from saves.campaigns.sample import create_sample, town_sample

TO_THE_FIRST_SCREEN = """
import sys
from pathlib import Path

import tui.cli.root
from tui.launch import make_app

async def look(pilot):
    await pilot.pause()
    pilot.app.exit(pilot.app.canvas.text)

app = make_app(Path(sys.argv[1]), "en")
app.timer = lambda seconds, ring: None  # What comes after a pause is no part of the first screen.
print(app.run(headless=True, size=(80, 24), auto_pilot=look))
print(*sys.modules)
"""
NOT_YET = (
    "pydantic",
    "jinja2",
    "openpyxl",
    "striprtf",
    "data.house",
    "data.rulebooks.book",
    "data.scenes",
    "domain.opponent.player",
    "domain.opponent.rivals",
    "domain.orders.fighting",
    "domain.orders.warbands",
    "domain.typed_orders",
    "saves.archives",
    "saves.exporters",
    "saves.importers",
    "saves.db.migrations",
    "saves.play.rivals",
    "tui.screens.battle",
    "tui.screens.parts.file_picker",
    "tui.widgets.form",
    "tui.widgets.pick",
    "tui.widgets.text_box",
)


@pytest.mark.parametrize(
    ("rules", "sample"), [*((one, create_sample) for one in RULE_SETS), ("town", town_sample)]
)
def test_the_roster_imports_only_what_it_needs(rules, sample, tmp_path):
    with sample(tmp_path / "sample.warband", "en", rules) as session:
        command = [sys.executable, "-c", TO_THE_FIRST_SCREEN, session.path]
    *screen, modules = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert session.campaign.warbands[0].name in screen[0]
    others = [f"domain.{other}" for other in RULE_SETS if other != rules]
    assert set(modules.split()) & {*NOT_YET, *others, f"domain.{rules}.combat"} == set()
