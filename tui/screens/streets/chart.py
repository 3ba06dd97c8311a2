"""Draws the town: each district's picture over its name, and the streets between them."""

from collections.abc import Mapping
from typing import NamedTuple

from data.words.voice import Voice
from domain.core.say import term
from domain.state.town_tables import District
from tui.screens.streets.skylines import LARGE, skyline
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, cells, clip, crop, fit, line, styled, width_of

UNHELD = Span("o", "dim")
_STREET = 4  # The least that is left for one between two names, with the spaces at its ends.
_NARROWEST, _LABEL = 17, 4


class Chart(NamedTuple):
    voice: Voice
    districts: Mapping[str, District]
    badges: Mapping[str, Span]  # Of the holders, by district.
    flags: Mapping[str, str]  # What is written on those that a battle is or may be for.
    here: str
    captions: Mapping[str, str] | None = None  # A line under each name, on a large map.

    def draw(self, width: int, picture: int, gap: int = 0) -> list[Line]:
        """`picture` is the height of a skyline, and `gap` the lines between two rows of them.

        With no picture, a name takes two lines, so that a narrow map has room for it.
        """
        grid = {one.at: key for key, one in self.districts.items()}
        widths = self._widths(grid, width - 1, is_split=not picture)
        rows: list[Line] = []
        for y in range(max(y for _, y in grid) + 1):
            tiles = [
                self._tile(grid, x, y, size, picture, gap * bool(y))
                if picture
                else self._signpost(grid, x, y, size)
                for x, size in enumerate(widths)
            ]
            rows += [line(" ", *parts) for parts in zip(*tiles, strict=True)]
        return rows

    def _name(self, key: str) -> str:
        return self.voice(term("districts", key))

    def _halves(self, key: str) -> tuple[str, str]:
        upper, _, lower = self._name(key).rpartition(" ")
        return (upper, lower) if upper else (lower, "")

    def _label(self, key: str) -> Span:
        flag = self.flags.get(key)
        return Span(flag, "lit") if flag else Span(str(self.districts[key].coins), "dim")

    def _signpost(
        self, grid: Mapping[tuple[int, int], str], x: int, y: int, width: int
    ) -> list[Line]:
        key = grid.get((x, y))
        if key is None:
            return [fit("", width)] * 2
        badge, (upper, lower), label = self.badges.get(key), self._halves(key), self._label(key)
        north = self._street(key, grid.get((x, y - 1)), glyphs.UPRIGHT, glyphs.DOUBLE_UPRIGHT)
        east = self._street(key, grid.get((x + 1, y)), glyphs.ACROSS, glyphs.DOUBLE_ACROSS)
        role = "selected" if key == self.here else f"title {badge.role}" if badge else "plain"
        top = line(north, Span((">" if key == self.here else " ") + upper, role))
        name = clip(Span(f" {lower}", role), width - 3 - width_of(label)) if lower else []
        sign = line(badge or UNHELD, name, " ", label)
        return [
            fit(top, width),
            fit(line(sign, Span(east.text * (width - width_of(sign)), east.role)), width),
        ]

    def _widths(self, grid: Mapping[tuple[int, int], str], room: int, is_split: bool) -> list[int]:
        """As even as the longest name of each column lets them be."""
        widths = [1 if is_split else _NARROWEST] * (max(x for x, _ in grid) + 1)
        for (x, _), key in grid.items():
            street = _STREET * (x < len(widths) - 1)
            size = 2 + cells(self._name(key)) + street
            if is_split:
                upper, lower = self._halves(key)
                size = 2 + max(cells(upper) + 1, cells(lower) + _LABEL + 2 * bool(street))
            widths[x] = max(widths[x], min(size, room))
        while spare := room - sum(widths):
            widths[widths.index(min(widths) if spare > 0 else max(widths))] += (
                1 if spare > 0 else -1
            )
        return widths

    def _street(self, key: str, other: str | None, plain: str, own: str) -> Span:
        """One between two districts of the same holder is doubled, so that a chain shows."""
        if other not in self.districts[key].streets:
            return Span(" ")
        badge = self.badges.get(key)
        if badge and badge == self.badges.get(other or ""):
            return Span(own, badge.role)
        return Span(plain, "border")

    def _tile(
        self, grid: Mapping[tuple[int, int], str], x: int, y: int, width: int, height: int, gap: int
    ) -> list[Line]:
        key = grid.get((x, y))
        if key is None:
            return [fit("", width)] * (gap + height + 1 + (self.captions is not None))
        badge, flag = self.badges.get(key), self.flags.get(key)
        colour = badge.role if badge else "plain" if flag or key == self.here else "dim"
        above = [line(Span(row, colour)) for row in [""] * gap + skyline(key, height)]
        label = self._label(key)
        # A large picture leaves no room beside it, and has its label on the line of its roofs.
        at = gap if height == LARGE else -1
        beside = min(max(map(width_of, above)) + 1, width - 2 - width_of(label))
        above[at] = line(crop(fit(above[at], width), 0, beside), label)
        north = self._street(key, grid.get((x, y - 1)), glyphs.UPRIGHT, glyphs.DOUBLE_UPRIGHT)
        east = self._street(key, grid.get((x + 1, y)), glyphs.ACROSS, glyphs.DOUBLE_ACROSS)
        name = clip(self._name(key), width - 2 - _STREET * (east.text != " "))
        if key == self.here:
            name = styled(line(">", name), "selected")
        else:
            name = line(" ", styled(name, f"title {badge.role}" if badge else "plain"))
        sign = line(styled(badge, "title") if badge else UNHELD, name)
        paved = Span(east.text * (width - width_of(sign) - 2), east.role)
        street = line(sign, " ", paved) if paved.text else sign
        rows = [*(line(north, " ", row) for row in above), street]
        if self.captions is not None:
            south = self._street(key, grid.get((x, y + 1)), glyphs.UPRIGHT, glyphs.DOUBLE_UPRIGHT)
            rows.append(line(south, " ", clip(Span(self.captions[key], "dim"), width - 3)))
        return [fit(row, width) for row in rows]
