from data.words.voice import Voice
from domain.core.dice import Mod
from domain.core.say import verbatim as text
from domain.ruleset.views import Card, Figure, Progress
from tui.screens.parts.card import card_lines
from tui.widgets.lines import text_of

PARRY = (Mod(2, text("base")), Mod(4, text("Fighting d8")), Mod(1, text("Block")))
CARD = Card(
    headline=(text("Wild Card"), text("Novice")),
    stats=tuple((text(name), "d6") for name in ("Agi", "Sma", "Spi", "Str", "Vig")),
    figures=(Figure(text("Pace"), (Mod(6, text("base")),)), Figure(text("Parry"), PARRY)),
    lines=(text("Edges: Block"),),
    progress=Progress(1, 2, text("1 XP to go")),
    warnings=(text("Too many edges."),),
)


def test_a_card_says_where_each_figure_comes_from_and_breaks_between_parts():
    assert [text_of(row) for row in card_lines(Voice("en"), CARD, 34)] == [
        "Wild Card, Novice",
        "█████░░░░░ 1 XP to go",
        "Agi d6  Sma d6  Spi d6  Str d6",
        "Vig d6",
        "Pace 6 = 6 base",
        "Parry 7 = 2 base +4 Fighting d8",
        "  +1 Block",
        "Edges: Block",
        "! Too many edges.",
    ]


def test_a_compact_card_has_its_figures_on_one_line():
    rows = card_lines(Voice("en"), CARD, 28, compact=True)
    assert "Pace 6  Parry 7" in map(text_of, rows)
