"""The failures of the system, the parsers and SQLite, which speak only English, as messages.

One that is not known here keeps its own words, since those help more than none.
"""

import errno
import re

from domain.core.say import Say, say, verbatim

SYSTEM = (
    *("EACCES", "EAGAIN", "EBUSY", "EDQUOT", "EEXIST", "EFBIG", "EINVAL", "EIO", "EISDIR"),
    *("ELOOP", "EMFILE", "ENAMETOOLONG", "ENOENT", "ENOMEM", "ENOSPC", "ENOTDIR", "ENXIO"),
    *("EPERM", "EROFS"),
)
# How tomllib, json and SQLite begin their complaints. The first that fits is taken.
_BEGINNINGS = {
    "causes.text.value": "Invalid value|Expecting value",
    "causes.text.statement": "Invalid statement",
    "causes.text.key": "Invalid initial character for a key",
    "causes.text.quoted_key": "Expecting property name",
    "causes.text.equals": "Expected '='",
    "causes.text.colon": "Expecting ':'",
    "causes.text.comma": "Expecting ','",
    "causes.text.extra": "Expected newline|Extra data",
    "causes.text.twice": "Cannot (overwrite|declare|mutate|redefine)|Duplicate inline",
    "causes.text.bracket": "Unclosed array|Expected ']",
    "causes.text.brace": "Unclosed inline table",
    "causes.text.quote": "Unterminated string|Expected \"'",
    "causes.text.character": "(Illegal|Found invalid|Invalid control) character",
    "causes.text.escape": r"Unescaped|Escaped character|Invalid (hex|\\)",
    "causes.text.date": "Invalid date",
    "causes.text.trailing_comma": "Illegal trailing comma",
    "causes.database.malformed": "database disk image is malformed|malformed database",
    "causes.database.io": "disk I/O error",
    "causes.database.cannot_open": "unable to open database",
    "causes.database.missing_part": "no such (table|column)",
}


def system_cause(error: OSError) -> Say:
    code = errno.errorcode.get(error.errno or 0)
    return say(f"causes.system.{code}") if code in SYSTEM else verbatim(error.strerror or "")


def cause_in(complaint: str) -> Say:
    """What a parser or SQLite means by that."""
    known = (told for told, beginning in _BEGINNINGS.items() if re.match(beginning, complaint))
    return say(told) if (told := next(known, None)) else verbatim(complaint)
