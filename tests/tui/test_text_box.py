from hypothesis import given
from hypothesis import strategies as st

from tui.actions import key_of
from tui.widgets.lines import text_of, width_of
from tui.widgets.text_box import TextBox

MOVES = ["up", "down", "left", "right", "home", "end", "pageup", "pagedown"]


def pressed(box, keys, width=10, height=5):
    for name in keys.split():
        box.draw(width, height)
        box.take(key_of(name))
    return [text_of(row).rstrip() for row in box.draw(width, height)]


def test_rows_break_at_spaces_and_at_enter():
    box = TextBox("owes the smith")
    assert pressed(box, "enter 5") == ["owes the", "smith", "5"]
    assert box.text == "owes the smith\n5"


def test_the_column_is_kept_past_a_short_row():
    assert pressed(TextBox("abcdef\nx\nabcd"), "up up !") == ["abcd!ef", "x", "abcd"]


def test_backspace_and_delete_join_lines():
    assert pressed(TextBox("a\nb\nc"), "home backspace up end delete") == ["abc"]


def test_a_joined_emoji_is_erased_whole():
    assert pressed(TextBox("a👩‍👩‍👧"), "backspace") == ["a"]


def test_a_paste_keeps_its_lines_loses_its_controls_and_stops_at_the_limit():
    box = TextBox(limit=6)
    assert not box.insert("a\r\n\x1bb\tcdef")
    assert box.text == "a\n\ufffdb c"


def test_the_view_follows_the_cursor():
    box = TextBox("\n".join("abcdefgh"))
    assert pressed(box, "", height=2) == ["g", "h"]
    assert pressed(box, "pageup up", height=2) == ["e", "f"]


@given(
    st.text("ab \nя漢🙂\u0301", max_size=40),
    st.lists(st.sampled_from([*MOVES, "enter", "backspace", "delete", "ctrl+w", "space", "漢"])),
)
def test_every_row_fits_and_the_cursor_is_always_drawn(text, keys):
    box = TextBox(text)
    for name in keys:
        pressed(box, name, width=7, height=3)
        rows = box.draw(7, 3)
        assert all(width_of(row) <= 7 for row in rows)
        assert [span.role for row in rows for span in row].count("cursor") == 1
