import pytest

from tui.widgets.line_chart import Series, line_chart
from tui.widgets.lines import text_of


def drawn(series, width, height):
    return [text_of(row) for row in line_chart(series, width, height, "now")]


def test_points_are_letters_and_the_chosen_line_is_joined_with_its_own():
    rising, falling = Series("A", [(0, 10), (2, 30)], True), Series("B", [(0, 20), (2, 10)])
    assert drawn([rising, falling], 12, 5) == [
        "30│      aaA",
        "  │B··aaa   ",
        "10│Aaa ····B",
        "  └─────────",
        "   0   1 now",
    ]


def test_a_shared_point_is_marked_unless_it_is_the_chosen_lines():
    same = [Series(letter, [(0, 5)]) for letter in "AB"]
    assert "*" in "".join(drawn(same, 20, 6))
    assert "C" in "".join(drawn([Series("C", [(0, 5)], True), *same], 20, 6))


@pytest.mark.parametrize("battles", [1, 2, 30, 200])
def test_eight_lines_keep_their_letters_and_the_size(battles):
    series = [
        Series(letter, [(x, 400 + 60 * n + x) for x in range(battles + 1)])
        for n, letter in enumerate("ABCDEFGH")
    ]
    rows = drawn(series, 52, 15)
    assert (len(rows), {len(row) for row in rows}) == (15, {52})
    assert set("".join(rows)) >= set("ABCDEFGH")
