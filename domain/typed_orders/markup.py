"""What a forum adds to a post, and what is left of a line without it."""

import re

_TAGS = (
    "b|i|u|em|strong|color|colour|size|font|center|left|right|align|indent|list|ul|ol|li|"
    r"spoiler|hide|code|pre|url|hr|br|p|\*"
)
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:[= ][^\]\n]{{0,200}})?\]|</?(?:{_TAGS}) ?/?>", re.I)
_NOT_HIS_OWN = re.compile(
    r"\[(/?)(quote|s|strike|del|img|off|offtop)(?:[= ][^\]\n]{0,200})?\]", re.I
)
_QUOTED_ROW = re.compile(
    r"^[ \t]*>(?=[\s>*\[]|[^\W_]|$).*|~~[^~\n]+~~|^[ \t]*```\w*[ \t\r]*$", re.M
)
_BULLET = re.compile(r"^\s*(?:[-–—+•·]\s+|[•·]|\d{1,3}[.)]\s*(?=\D))")
_ITEM = re.compile(r"\s*(?:\*\s|\[\*\]|\[li\])", re.I)
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|_+(?![^\W_])")
_SMILEY = re.compile(r"(?<!\S)[:;=]-?[()D]+(?!\S)|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]")
_STOP = re.compile(r"[.!…]+(?=[\s\"»”)]|$)")


def own_words(post: str) -> str:
    """Without what is quoted or struck out. Every line keeps its number."""
    kept: list[str] = []
    open_tags: list[str] = []
    end = 0
    for tag in _NOT_HIS_OWN.finditer(post):
        before, end = post[end : tag.start()], tag.end()
        kept.append("\n" * before.count("\n") if open_tags else before)
        if not tag[1]:
            open_tags.append(tag[2].lower())
        elif open_tags[-1:] == [tag[2].lower()]:
            open_tags.pop()
    kept.append("" if open_tags else post[end:])
    return _QUOTED_ROW.sub("", "".join(kept))


def has_open_quote(post: str) -> bool:
    return not own_words(post + "\n.").endswith(".")


def is_item(row: str) -> bool:
    return bool(_ITEM.match(row) or _BULLET.match(_TAG.sub("", row)))


def plain(row: str) -> str:
    """Without tags, emphasis, smileys, a list's bullet or the closing full stop."""
    bare = _SMILEY.sub("", _EMPHASIS.sub("", _TAG.sub("", row)))
    return _BULLET.sub("", bare).strip().rstrip(".!… ")


def is_ornament(row: str) -> bool:
    """A tag on a line of its own, or a rule across the page."""
    return not plain(row).strip("-–—= ")


def spaced(text: str) -> str:
    """A stop as a word, a dash as `:`, an arrow as `>`, "'s" as `^s`; no quotes or brackets."""
    text = re.sub(r"-+>|=>|→", " > ", _STOP.sub(" . ", text))
    text = re.sub(r"[—–]|(?<!\S)-+|-+(?!\S)", " : ", text)
    text = re.sub(r"(?<=\w)['’]s\b", " ^s", text)
    return re.sub(r"[\"«»“”„()\[\]@]|(?<!\w)['‘’]|['‘’](?!\w)", " ", text).replace("’", "'")
