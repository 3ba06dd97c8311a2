import json
from pathlib import Path

import pytest

from tui.cli import main

SAMPLES = Path(__file__).parents[2] / "imports"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def part_of(actual, wanted):
    if isinstance(wanted, dict):
        return {key: part_of(actual.get(key), value) for key, value in wanted.items()}
    return actual


@pytest.mark.parametrize(
    "name", sorted(one.name for one in SAMPLES.iterdir() if one.name != "expected.json")
)
def test_a_sample_reads_as_expected(name, capsys):
    rules = ["--rules", "doors"] if name.startswith("doors_") else []
    status = main(["import", str(SAMPLES / name), "--dry-run", "--json", *rules])
    out, err = capsys.readouterr()
    expected = EXPECTED[name]
    if expected.get("refused"):
        assert (status, out) == (2, "")
        assert name in err
        assert expected.get("mentions", "") in err
        return
    assert (status, err) == (0, "")
    for wanted, fighter in zip(expected["fighters"], json.loads(out)["fighters"], strict=True):
        values = {key: value for key, value in wanted.items() if key != "edges_include"}
        assert part_of(fighter, values) == values
        assert set(wanted.get("edges_include", ())) <= set(fighter.get("edges", ()))
