"""Finds the name and tier above a stat block, and with them where the block before it ends."""

import re
from typing import NamedTuple

from domain.ruleset.protocol import Rules
from saves.importers.markup import BOLD, BOLD_END, BULLET, TITLE, one_line
from saves.importers.spelling import bare
from saves.importers.town.names import any_of, identify, meaning

_MOST_LINES = 150
_LONGEST_LINE = 400
_MOST_WORDS = 8
_TIER = any_of("tiers")
_WILD = any_of("tiers", "wild", "semi_wild")
# "Extra" is also a plain word, so it is a mark only when it is set off from the name.
_MARK = re.compile(
    rf"[(\[]\s?({_TIER})\s?[)\]]|(?:^|[—–,:(-])\s{{0,2}}({_TIER})\s{{0,2}}(?:$|[.:,;)—–])"
    rf"|^\s?({_WILD})\b|\b({_WILD})\s{{0,2}}$|([★☆☠♠✪✦])",
    re.I,
)
_NAME_LABEL = re.compile(rf"\s?(?:{any_of('titles', 'name')})\s?:", re.I)
# A PDF draws the Wild Card's mark with a letter of a picture font. Some letters are words, too.
_GLYPH = re.compile(
    r"^([\x1c\x1d]? ?)(?:[B-HJ-NP-Zb-z](?: |$)(?=[\"«“A-ZА-ЯЁ]|$)|[AIOa] (?=[А-ЯЁ])"
    r"|[a-z](?=[A-Z][a-z]{2})|[A-Za-z](?=[А-ЯЁ][а-яё]))"
)
_HAS_DIE = re.compile(r"(?<!\w)\d?[dкд](?:4|6|8|10|12)\b")
_SUBTITLE_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_NAME_END = re.compile(r": | [—–-] |(?<=\w{3})\. ")
_JOINING = (
    "of",
    "to",
    "the",
    "and",
    "as",
    "with",
    "a",
    "in",
    "on",
    "at",
    "from",
    "и",
    "с",
    "к",
    "в",
    "на",
)
_TRADES = ("warrior", "боец")
_TRIM = " ,;:—–-" + BULLET


class Heading(NamedTuple):
    start: int
    end: int  # The description begins here.
    name: str = ""
    tier: str = ""
    glyph: str = ""  # The letter that was taken for a Wild Card's mark.


def subtitle_rank(line: str) -> str | None:
    """The rank, if any, in a line such as "Veteran Female Human". None: it is no such line."""
    line = _MARK.sub(" ", line[:_LONGEST_LINE]).strip(_TRIM + TITLE + BOLD + BOLD_END + "(")
    words = _SUBTITLE_WORD.findall(line)
    if not 0 < len(words) <= _MOST_WORDS or not _is_unlike_prose(line, words):
        return None
    ranks = [meaning("ranks", word) for word in words]
    # "Human Warrior" gives his trade.
    ranks[1:] = [
        "" if word.lower() in _TRADES else rank
        for word, rank in zip(words[1:], ranks[1:], strict=True)
    ]
    kinds = [
        "rank" if rank else meaning("subtitles", word)
        for word, rank in zip(words, ranks, strict=True)
    ]
    is_set_off = line[len(words[0]) :].lstrip()[:1] in ("", ",", "(", ")", "—", "–", "/")
    is_plain = len(set(kinds) - {""}) > 1 and (kinds[0] != "people" or "gender" in kinds)
    if kinds[0] and (is_plain or (is_set_off and (kinds[0] == "rank" or len(words) > 1))):
        return next(filter(None, ranks), "")
    return None


def _is_unlike_prose(line: str, words: list[str]) -> bool:
    return ":" not in line and (len(words) < 5 or sum(map(str.islower, words)) < 4)


def tier_in(line: str) -> str:
    mark = _MARK.search(line[:_LONGEST_LINE])
    return (meaning("tiers", mark[mark.lastindex or 0]) or "wild") if mark else ""


def _is_name(name: str) -> bool:
    words = bare(name).split()
    is_sentence = name.endswith((".", "!", "?", "…", '."', ".»")) and not name.istitle()
    has_letters = any(map(str.isalpha, name)) and not _HAS_DIE.search(name)
    is_short = 0 < len(words) <= _MOST_WORDS
    return is_short and has_letters and not (is_sentence or ":" in name or meaning("titles", name))


def _is_title(name: str) -> bool:
    words = [word for word in bare(name).split() if word not in _JOINING]
    return not name[0].islower() and (len(words) < 4 or not any(map(str.islower, words)))


def _name_on(line: str) -> tuple[str, int, int]:
    """The name that opens a line, where it ends, and how plainly the line marks it as one."""
    if label := _NAME_LABEL.match(line):
        return one_line(line[label.end() :]), len(line), 9
    if mark := _MARK.search(line):
        ahead = one_line(line[: mark.start()]).strip(_TRIM)
        if ahead:
            ahead += ")" * (ahead.count("(") > ahead.count(")"))
            unclosed = mark[0].startswith("(") and not mark[0].endswith(")")
            return ahead, mark.start() if unclosed else mark.end(), 6
        name, end, _ = _unmarked_name(line[mark.end() :])
        return name, mark.end() + end, 6
    return _unmarked_name(line)


def _unmarked_name(line: str) -> tuple[str, int, int]:
    whole = one_line(line).strip(_TRIM)
    if line.startswith(TITLE):
        return whole, len(line), 6
    if line.startswith(BOLD):
        name, _, rest = line.partition(BOLD_END)
        if rest.strip() and not rest.lstrip().startswith("("):
            return one_line(name).strip(_TRIM + "."), len(name), -1 if ":" in line else 1
        return whole, len(line), 3
    if not _is_name(whole) and (end := _NAME_END.search(line)):
        name = one_line(line[: end.start()]).strip(_TRIM)
        return (name if name and _is_title(name) else ""), end.end(), -2
    return whole, len(line), 0


def _continues(above: str, line: str, rules: Rules) -> bool:
    """Whether a line is the rest of a wrapped list or sentence."""
    above = above[-_LONGEST_LINE:].strip()
    if not above:
        return False
    if above.endswith((",", ":")) or above.split()[-1] in _JOINING:
        return True
    last, first = re.split("[,:;]", above)[-1], line.partition(",")[0]
    kinds = ("edges", "hindrances", "gear")
    return above.rfind("(") > above.rfind(")") or any(
        identify(kind, first, rules)
        or (identify(kind, f"{last} {first}", rules) and not identify(kind, last, rules))
        for kind in kinds
    )


def _weight(lines: list[str], index: int, name: str, marked: int, rules: Rules) -> float:
    """How likely the line is the block's title. Zero or less: it is not."""
    line, above = lines[index], lines[index - 1] if index else ""
    below = lines[index + 1].strip() if index + 1 < len(lines) else ""
    is_apart, is_last = not above.strip(), index == len(lines) - 1
    if marked > 1:
        return 4 + marked + is_apart
    if line.startswith(BULLET) or _continues(above, line, rules):
        return 0
    if marked < 0:
        return 0.5 if is_apart or is_last else 0
    if not _is_title(name) and (name[0].islower() or below[:1].islower()):
        return 0.25 * is_apart * (len(name.split()) < 4)
    return 1 + marked + 2 * is_apart + 2.5 * _is_title(name)


def heading(text: str, start: int, end: int, rules: Rules) -> Heading:
    """The title of the block whose attributes begin at `end`. It is no earlier than `start`."""
    start = max(0, start - 1)  # With the label's colon, which tells that a list goes on below.
    lines = text[start:end].rsplit("\n", _MOST_LINES)
    best, most, offset = Heading(end, end), 0.0, start
    previous, lone = start, (-1, "")
    for index, whole in enumerate(lines):
        line, at = whole[:_LONGEST_LINE].rstrip("\v"), offset
        offset += len(whole) + 1
        if not line.strip() or (start and not index):  # That line belongs to the block before.
            continue
        is_apart = not index or not lines[index - 1].strip()
        if not most and is_apart and not line.startswith(BULLET):
            best = Heading(at, at)
        above, previous = previous, at
        if most > 3 and best.end >= above and subtitle_rank(line) is not None:
            continue
        glyph = _GLYPH.match(line)
        if glyph and not line[glyph.end() :].strip():
            lone = at, glyph[0].strip()
            lines[index] = ""
            continue
        letter = glyph[0].strip() if glyph else ""
        if glyph:
            line = lines[index] = glyph[1] + line[glyph.end() :]
        name, length, marked = _name_on(line)
        if not (_is_name(name) or (marked > 3 and name and len(name.split()) <= _MOST_WORDS * 2)):
            continue
        weight = 0 if meaning("titles", name) else _weight(lines, index, name, marked, rules)
        if weight > most or (weight == most > 0 and (is_apart or marked > 1)):
            stop = at + length + (glyph.end() - len(glyph[1]) if glyph else 0)
            at, letter = lone if lone[0] == above else (at, letter)
            best = Heading(at, stop, name, tier_in(line) or ("wild" if letter else ""), letter)
            most = weight
    if start and len(lines) == 1:
        return _after_last_sentence(text, start, end)
    return best


def _after_last_sentence(text: str, start: int, end: int) -> Heading:
    """Where blocks share one line, a name stands between a full stop and the attributes."""
    stop = text.rfind(". ", start, end)
    line = text[stop + 2 : end][:_LONGEST_LINE] if stop >= 0 else ""
    name, length, _ = _name_on(line)
    if not _is_name(name):
        return Heading(end, end)
    return Heading(stop + 2, stop + 2 + length, name, tier_in(line))
