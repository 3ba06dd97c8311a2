"""Bytes become keys, however the line cuts them up."""

import pytest

from tui.terminal.keyboard import Keyboard


def keys_of(*reads):
    """A number among the reads is a silence of so many seconds."""
    now, found = [0.0], []
    keyboard = Keyboard("utf-8", lambda: now[0])
    for read in reads:
        now[0] += 0 if isinstance(read, bytes) else read
        found += keyboard.feed(read if isinstance(read, bytes) else b"")
    return [getattr(event, "text", None) or event.key for event in found]


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        ([b"\x1b", b"[", b"A"], ["up"]),
        ([b"\x1b[", 1.5, b"A"], ["up"]),
        ([b"\x1bO", 1.5, b"B"], ["down"]),
        ([b"\x1b[1;", 0.5, b"5D"], ["ctrl+left"]),
        ([b"\x1b", 0.5, b"[A"], ["escape", "up"]),
        ([b"\x1b", 0.5, b"[", 0.5, b"A"], ["escape", "up"]),
        ([b"\x1b", 0.5, b"OA"], ["escape", "up"]),
        ([b"\x1b", 0.5, b"O"], ["escape", "O"]),
        ([b"\x1b", 0.5, 5, b"["], ["escape", "left_square_bracket"]),
        ([b"\x1b\x1b", 0.5], ["escape", "escape"]),
        ([b"\x1b[", 5, b"q"], ["q"]),
        ([b"\x1b[99;99Xq"], ["q"]),
        ([b"\x1b[[A"], ["f1"]),
        ([b"\x1b[200~a\x1b", 5, b"[Ab\x1b[20", 5, b"1~q"], ["a\x1b[Ab", "q"]),
    ],
)
def test_no_part_of_a_sequence_types_a_letter(reads, keys):
    assert keys_of(*reads) == keys
