import pytest

from tui.widgets.charset import Charset
from tui.widgets.line_chart import Series, line_chart, sparkline
from tui.widgets.lines import text_of

RISING, FALLING = Series("A", [(0, 10), (2, 30)], True), Series("B", [(0, 20), (2, 10)])


def drawn(series, width, height):
    return [text_of(row) for row in line_chart(series, width, height, "now")]


def test_lines_are_dots_and_each_is_named_at_its_end():
    assert drawn([RISING, FALLING], 12, 5) == [
        "30│     ⢀⠔⠊A",
        "  │⠤⣀⢀⡠⠊⠁   ",
        "10│⡠⠔⠁⠉⠒⠢⠤⣀B",
        "  ╰─────────",
        "   0   1 now",
    ]


def test_an_ascii_terminal_gets_the_same_lines():
    assert [Charset(ascii=True).shown(row) for row in drawn([RISING, FALLING], 12, 5)] == [
        "30|     .:'A",
        "  |....''   ",
        "10|.:''':..B",
        "  +---------",
        "   0   1 now",
    ]


def test_the_chosen_line_stands_out_and_each_has_its_colour():
    rows = line_chart([RISING._replace(role="band3"), FALLING._replace(role="band5")], 12, 5)
    roles = {span.role for row in rows for span in row if span.text > "\u2800"}
    assert roles == {"band3 title", "band5 spent"}


def test_lines_that_end_together_are_all_named_while_there_is_room():
    same = [Series(letter, [(0, 5)]) for letter in "AB"]
    assert set("".join(drawn(same, 20, 6))) >= set("AB")
    assert "C" in "".join(drawn([*same, Series("C", [(0, 5)], True)], 20, 4))


@pytest.mark.parametrize("battles", [1, 2, 30, 200])
def test_eight_lines_keep_their_letters_and_the_size(battles):
    series = [
        Series(letter, [(x, 400 + 60 * n + x) for x in range(battles + 1)])
        for n, letter in enumerate("ABCDEFGH")
    ]
    rows = drawn(series, 52, 15)
    assert (len(rows), {len(row) for row in rows}) == (15, {52})
    assert set("".join(rows)) >= set("ABCDEFGH")


@pytest.mark.parametrize(
    ("values", "width", "blocks"),
    [
        (range(8), 20, "▁▂▃▄▅▆▇█"),
        (range(8), 4, "▂▄▆█"),
        ([0, 0], 5, "▁▁"),
        ([-7, 0], 5, "▁█"),
        ([], 5, ""),
        ([3], 0, ""),
    ],
)
def test_a_sparkline_has_a_block_for_each_value_that_fits(values, width, blocks):
    assert text_of(sparkline(values, width)) == blocks
