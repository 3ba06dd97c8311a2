"""The main screens look as they did when `python -m tests.tui.snapshots` last wrote them."""

from difflib import unified_diff

import pytest

from tests.support.snapshots import FOLDER, SIZES, roles, taken
from tui.widgets.lines import Span


@pytest.mark.parametrize("language", SIZES)
async def test_the_screens_match_their_snapshots(tmp_path, language):
    now = await taken(tmp_path, language)
    kept = {one.name: one.read_text(encoding="utf-8") for one in FOLDER.glob(f"*.{language}.txt")}
    changes = [
        row
        for name in sorted({*kept, *now})
        for row in unified_diff(
            kept.get(name, "").splitlines(True),
            now.get(name, "").splitlines(True),
            name,
            "now",
            n=0,
        )
    ]
    if changes:
        hint = "If this is meant, run `python -m tests.tui.snapshots`.\n"
        pytest.fail(hint + "".join(changes), pytrace=False)


def test_roles_are_listed_by_the_columns_that_they_cover():
    row = [Span("│ ", "border"), Span("🐺 a", "dim"), Span("  "), Span("b ", "plain dim")]
    row += [Span("c"), Span(" 7", "bad title"), Span("d", "dim")]
    assert roles(row) == "dim 3-9 14; bad+title 13"
