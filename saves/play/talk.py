"""The lines that players leave each other in a battle.

They are a memo and no order: they make no revision, so nobody's key goes stale, and no undo.
"""

import json
from functools import lru_cache
from typing import NamedTuple

from domain.core.say import BadInput, is_visible, printable, say
from domain.core.table import Event

MEMO = "talk"
LONGEST_LINE = 160
MOST_IN_A_BATTLE, MOST_IN_ALL = 40, 300


class Spoken(NamedTuple):
    number: int
    battle: int
    after: int  # The id of the journal's last line at the time.
    warband: int  # 0 for the referee.
    name: str
    text: str

    @property
    def event(self) -> Event:
        told = "hosting.said" if self.warband else "hosting.referee_said"
        return Event(say(told, warband=self.name, text=self.text), battle=self.battle)


def cleaned(text: str) -> str:
    text = " ".join(printable(text).split())
    if not is_visible(text) or len(text) > LONGEST_LINE:
        raise BadInput("hosting.bad_line", most=LONGEST_LINE)
    return text


@lru_cache(maxsize=1)
def read(memo: str) -> tuple[Spoken, ...]:
    """Talk that cannot be read is no reason to stop a game."""
    try:
        rows = json.loads(memo or "[]")
        return tuple(Spoken._make([*map(int, row[:4]), *map(str, row[4:])]) for row in rows)
    except (ValueError, TypeError, KeyError):
        return ()


def with_line(memo: str, line: Spoken) -> str:
    """Numbers it, and forgets the oldest: one talker crowds out only his own battle's lines."""
    lines = read(memo)
    lines += (line._replace(number=lines[-1].number + 1 if lines else 1),)
    lost = [one for one in lines if one.battle == line.battle][:-MOST_IN_A_BATTLE]
    return json.dumps([one for one in lines if one not in lost][-MOST_IN_ALL:], ensure_ascii=False)
