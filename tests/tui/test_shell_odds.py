from data.words.voice import Voice
from domain.core.say import verbatim
from domain.core.table import Chance
from tui.screens.parts.odds import odds_bars, odds_line, odds_lines
from tui.widgets.lines import text_of

VOICE = Voice("en")
ODDS = tuple(
    Chance(verbatim(name), chance)
    for name, chance in (("miss", 0.5), ("no effect", 0.0), ("shaken", 0.499), ("falls", 0.001))
)


def test_a_line_leaves_out_the_impossible_but_not_the_unlikely():
    assert text_of(odds_line(VOICE, ODDS)) == "miss 50%  shaken 50%  falls <1%"


def test_lines_break_between_outcomes():
    rows = odds_lines(VOICE, ODDS, 18)
    assert [text_of(row) for row in rows] == ["miss 50%", "shaken 50%", "falls <1%"]


def test_bars_fill_the_width():
    assert [text_of(row) for row in odds_bars(VOICE, ODDS, 21)] == [
        "miss      ███░░░  50%",
        "no effect ░░░░░░   0%",
        "shaken    ███░░░  50%",
        "falls     █░░░░░  <1%",
    ]
