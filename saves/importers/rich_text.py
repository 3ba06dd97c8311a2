"""The text of an RTF file, which is what TextEdit and WordPad save unless told otherwise."""

import re

from domain.core.say import BadInput

MOST_MEGABYTES = 2  # Without its pictures.
_START = re.compile(r"\s*\{\\rtf")
_PICTURE = re.compile(r"[0-9a-f]{64}[0-9a-f\n]*")
_FONT, _CHARSET = re.compile(r"\\f\d{1,9}"), re.compile(r"\\fcharset\d{1,3}")


def is_rich_text(text: str) -> bool:
    return bool(_START.match(text))


def text_of(source: str) -> str:
    """A table's cells come out between `|`, as a roster may have them."""
    from striprtf.striprtf import font_table_group, rtf_to_text

    source = _PICTURE.sub("", source)
    if len(source) > MOST_MEGABYTES * 2**20:
        raise BadInput("matching.long_rtf", megabytes=MOST_MEGABYTES)
    # striprtf's patterns for links and fonts can take minutes, so it gets neither as written.
    source = source.replace("{\\field{", "{\\field {")
    if fonts := font_table_group(source):  # type: ignore[no-untyped-call]
        source = source.replace(fonts, _plain_fonts(fonts), 1)
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, OverflowError, TypeError, ValueError):
        raise BadInput("matching.bad_rtf") from None
    # It leaves the halves of an emoji apart.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")


def _plain_fonts(table: str) -> str:

    pairs = ((_FONT.search(one), _CHARSET.search(one)) for one in table.split(";"))
    fonts = (f"{{{font[0]}{of[0]} x;}}\n" for font, of in pairs if font and of)
    return "{\\fonttbl" + "".join(fonts) + "}"
