import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from saves.exporters.markup import MARKUPS

PIECES = ["[", "]", "[/code]", "[b]", "(", ")", "```", "`", "<b>", "&lt;", "|", "\\", "*", "_", "#"]
PIECES += [
    "\n",
    " ",
    "1.",
    "-",
    "---",
    ">",
    "!",
    "~~",
    "http://a.org",
    "www.a.org",
    "a@b.org",
    "Ёж",
]
hostile = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def page(markup, text):
    parts = [markup.heading(text, 1), markup.escape(text), markup.bullets([text])]
    return markup.document([*parts, markup.table([text], [[text]]), markup.code([text, text])])


@settings(max_examples=300)
@given(hostile.filter(str.strip))
def test_markdown_keeps_a_players_text_as_text(text):
    markup = MARKUPS["md"]
    tokens, plain = MARKDOWN.parse(page(markup, text)), MARKDOWN.parse(page(markup, "a"))
    assert [token.type for token in tokens] == [token.type for token in plain]
    for token in (one for one in tokens if one.type == "inline"):
        (child,) = token.children
        assert child.type == "text"
        assert child.content.replace("\u200b", "") == " ".join(text.split())
        assert not re.search(r"://|www\.\w|@\w", child.content)
    assert "```" not in tokens[-1].content


@settings(max_examples=300)
@given(hostile)
def test_bbcode_has_only_its_own_tags(text):
    def tags(text):
        return re.findall(r"\[[a-z/*][^]]*]|<\w", page(MARKUPS["bbcode"], text))

    assert tags(text) == tags("a")


def test_dice_keep_their_brackets():
    assert MARKUPS["bbcode"].escape("d6 [6, 3] = 9") == "d6 [6, 3] = 9"


def test_a_text_table_lines_up_and_holds_no_control():
    table = MARKUPS["text"].table(["a", "b"], [["龍龍", "\x1b"]])
    assert table.split("\n") == ["a     b", "----  -", "龍龍  \ufffd"]
