"""House packs written inline."""

import re

from data.house.packs import house_pack, starter
from data.reading.faults import parse_toml


def pack_of(text, rules="town"):
    return house_pack(parse_toml(f'rules = "{rules}"\n{text}'))


def full_starter(language="en", rules="town"):
    """The starter with every example uncommented."""
    return re.sub(r"(?m)^# ", "", starter(rules, language))
