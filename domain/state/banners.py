"""A warband's colour and sign: those that it chose, or else those of its place in the campaign."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.core.say import Say, say
from domain.state.campaign import Campaign

COLOURS = (
    *("teal", "red", "green", "violet", "blue", "gold"),
    *("orange", "pink", "lime", "sky", "sand", "silver"),
)
SIGNS = {
    "sun": "☼",
    "tower": "♜",
    "moon": "☾",
    "dagger": "†",
    "crown": "♛",
    "horse": "♞",
    "spade": "♠",
    "clover": "♣",
    "heart": "♥",
    "flag": "⚑",
    "lily": "⚜",
    "hammers": "⚒",
}


class Banner(NamedTuple):
    colour: str
    sign: str

    @property
    def glyph(self) -> str:
        return SIGNS[self.sign]

    @property
    def words(self) -> Say:
        sign, colour = say(f"looks.sign.{self.sign}"), say(f"looks.colour.{self.colour}")
        return say("looks.banner.named", sign=sign, colour=colour)


FIRST_BANNER = Banner(COLOURS[0], next(iter(SIGNS)))


def banner_of(campaign: Campaign, warband: int) -> Banner:
    """A warband that has left the campaign, or is yet to be founded, has the next free one."""
    chosen = tuple([(band.id, band.colour, band.sign) for band in campaign.warbands])
    dealt = _dealt(chosen)
    return dealt.get(warband, dealt[0])


@lru_cache(maxsize=8)
def _dealt(chosen: tuple[tuple[int, str, str], ...]) -> dict[int, Banner]:
    ids, colours, signs = zip(*sorted(chosen), (0, "", ""), strict=True)
    banners = map(Banner, _filled(colours, COLOURS, 0), _filled(signs, tuple(SIGNS), 1))
    return dict(zip(ids, banners, strict=True))


def _filled(chosen: Sequence[str], stock: Sequence[str], shift: int) -> list[str]:
    """One warband's choice changes only the banner that it would have repeated.

    Each time round the stock starts `shift` further on, so that no pair of colour and sign recurs.
    """
    given = [
        one if one in stock else stock[(n + shift * (n // len(stock))) % len(stock)]
        for n, one in enumerate(chosen)
    ]
    for n, one in enumerate(chosen):
        if one not in stock and given[n] in chosen:
            given[n] = next((free for free in stock if free not in given), given[n])
    return given
