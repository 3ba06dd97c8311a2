import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.actions import key_of
from tui.widgets.canvas import changes
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, bar, beside, box, overlay, table
from tui.widgets.lines import Span, crop, fit, line, text_of, width_of, wrap
from tui.widgets.text_field import TextField

FAMILY = "👨\u200d👩\u200d👧"
PIECES = [
    "a",
    "Ж",
    " ",
    "漢",
    FAMILY,
    "❤\ufe0f",
    "e\u0301",
    "[/]",
    "\x1b",
    "\n",
    "\u200d",
    "x" * 200,
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
rows = st.lists(texts.map(Span), max_size=3)


def plain(lines):
    return [text_of(row) for row in lines]


@given(rows, st.integers(0, 40), st.sampled_from(["left", "right", "centre"]))
def test_fit_is_exact(row, width, align):
    assert width_of(fit(row, width, align)) == width


@given(rows, st.integers(0, 20), st.integers(1, 20))
def test_crop_keeps_its_cells(row, start, size):
    assert width_of(crop(fit(row, 40), start, start + size)) == size


@given(rows, st.integers(1, 40), st.integers(0, 3))
def test_wrapped_lines_fit(row, width, indent):
    assert all(width_of(part) <= width for part in wrap(row, width, indent))


@given(texts, texts, st.integers(12, 80))
def test_blocks_keep_their_width(name, note, width):
    grid = table([Column("Name", flex=True), Column("Note")], [[name, note]], width)
    boxed = box(grid, width, title=name, note=note)
    panes = beside((boxed, 5), (grid, width - 6), gap=1)
    covered = overlay(boxed, [fit(name, 5)], 3, 1)
    assert {width_of(row) for row in grid + boxed + panes + covered} == {width}


def test_wrap_breaks_at_spaces_newlines_and_inside_long_words():
    assert plain(wrap("one two three\n\nabcdefghij", 7)) == [
        "one two",
        "three",
        "",
        "abcdefg",
        "hij",
    ]


@pytest.mark.parametrize(
    ("chance", "drawn"),
    [(0, "░░░░   0%"), (0.001, "█░░░  <1%"), (0.99, "███░  99%"), (1, "████ 100%")],
)
def test_a_bar_is_empty_or_full_only_when_certain(chance, drawn):
    assert text_of(bar(chance, 9)) == drawn


def test_only_changed_cells_are_sent():
    old = line("a" * 40)
    new = line("ab", "a" * 30, Span("a", "bad"), "a" * 7)
    assert list(changes(old, new)) == [(1, [Span("b")]), (32, [Span("a", "bad")])]


def test_the_cursor_scrolls_and_stays_inside_a_shrinking_list():
    items = list(range(40))
    cursor = Cursor(lambda: len(items), 20)
    assert (cursor.window(5), cursor.hint) == (range(16, 21), "↑↓ 21/40")
    del items[3:]
    assert (cursor.index, cursor.window(5), cursor.hint) == (2, range(3), "")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("x", "x"),
        ("end x", f"ab{FAMILY}x"),
        ("end backspace", "ab"),
        ("home delete я", f"яb{FAMILY}"),
        ("backspace", ""),
        ("1 2 3 4 5 6 7 8 9", "12345678"),
    ],
)
def test_editing_a_preselected_text(keys, text):
    field = TextField(f"ab{FAMILY}", limit=8)
    for name in keys.split():
        field.take(key_of(name))
    assert field.text == text


def test_a_long_text_scrolls_with_the_cursor():
    field = TextField("abcdefghij")
    assert text_of(field.draw(5)) == "ghij "
    field.take(key_of("home"))
    assert text_of(field.draw(5)) == "abcde"
