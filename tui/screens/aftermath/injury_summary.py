"""What a battle cost a warband: who died, who is hurt and how, and who is back when."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from domain.core.say import Say, say, term
from domain.league.records import account_of
from domain.state.aftermath import Aftermath, Fate
from domain.state.fighter import Fighter
from tui.screens.aftermath.injury_story import rolled
from tui.screens.parts.card import card_lines, packed
from tui.screens.parts.endings import ROLE_OF, effect_of
from tui.widgets.layout import beside, box, gauge, rule
from tui.widgets.lines import Line, Span, cells, clip, line, wrap
from tui.widgets.names import with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

GROUPS = {"dead": "error", "held": "bad", "hurt": "warn", "waiting": "title", "well": "good"}
_NAME_ROOM, _BATTLES_AHEAD = 22, 4
_CARD_WIDTH, CARD_HEIGHT = 38, 14
_HARMS = ("town.injury.hindrance", "town.injury.weakened")


class Case(NamedTuple):
    fighter: Fighter
    group: str
    how: Line


def last_account(desk: "Desk") -> Aftermath | None:
    """The open aftermath, or in camp that of the last battle."""
    last = desk.campaign.results_of(desk.warband)[-1:]
    if desk.band.aftermath or not last:
        return desk.band.aftermath
    return account_of(desk.campaign, last[0].battle, desk.warband)


def cases(desk: "Desk") -> list[Case]:
    """Those whom the last battle brought down, and those who are still away from before it."""

    def listed() -> list[Case]:
        after, order = last_account(desk), list(GROUPS)
        own = (one for one in desk.campaign.fighters if one.warband == desk.warband)
        found = (case for one in own if (case := _case(desk, one, after)))
        return sorted(found, key=lambda case: (order.index(case.group), -case.fighter.absent))

    return desk.cached("injury cases", listed)


def _case(desk: "Desk", fighter: Fighter, after: Aftermath | None) -> Case | None:
    voice, careers = desk.app.voice, desk.rules.careers
    fate = after.fate_of(fighter.id) if after else None
    group = ""
    parts: list[Span] = []
    if after and fate and fate.ended in careers.downed:
        group, parts = _felled(desk, fighter, fate, after)
    if fighter.dead:
        return Case(fighter, group, _joined(parts)) if group == "dead" else None
    if fighter.held_by:
        captor = desk.campaign.warband(fighter.held_by).name
        held = say("aftermath.summary.held_by", warband=captor, ransom=fighter.ransom)
        group, parts = "held", [*parts, Span(voice(with_short_names(held)))]
    if fighter.absent:
        back = voice("aftermath.summary.back", count=fighter.absent)
        group, parts = "held" if fighter.held_by else "hurt", [*parts, Span(back, "title")]
    return Case(fighter, group, _joined(parts)) if group else None


def _felled(desk: "Desk", fighter: Fighter, fate: Fate, after: Aftermath) -> tuple[str, list[Span]]:
    voice, careers, toll = desk.app.voice, desk.rules.careers, after.toll_of(fighter.id)
    if toll.died or fighter.died_in == after.battle:
        return "dead", [Span(voice(one)) for one in _obituary(fighter, after)]
    if not fate.injury:
        ended = Span(voice.value(careers.endings[fate.ended], "cap") + ".")
        if careers.injury_chart(fighter, fate, after):
            return "waiting", [ended]
        return "well", [ended, Span(voice("aftermath.summary.came_round", name=fighter.name))]
    roll = rolled(desk, fate, after)
    parts = [Span(voice(term("injuries", fate.injury)) + ".", ROLE_OF[roll.gravity])]
    if harms := [one for one in roll.sequel if one.id in _HARMS]:
        parts += [Span(voice(with_short_names(one))) for one in harms]
    elif roll.gravity != "absent" and (toll.scars or toll.injury_xp):
        parts.append(Span(effect_of(voice, desk.rules.pack, fate.injury)))
    return "well" if roll.gravity == "well" else "hurt", parts


def _obituary(fighter: Fighter, after: Aftermath) -> Iterator[Say]:
    toll, name = after.toll_of(fighter.id), fighter.name
    yield say("aftermath.summary.served", name=name, battles=fighter.battles, xp=fighter.xp)
    if toll.led:
        yield say("aftermath.summary.led", name=name)
    if toll.stashed or toll.destroyed:
        yield say("aftermath.summary.gear_kept" if toll.stashed else "aftermath.summary.gear_lost")


def _joined(parts: list[Span]) -> Line:
    return line(*(line(" ", part) for part in parts))[1:]


def summary_lines(desk: "Desk", width: int) -> list[Line]:
    voice, found = desk.app.voice, cases(desk)
    size = min(max((cells(one.fighter.name) for one in found), default=0), _NAME_ROOM, width // 3)
    rows: list[Line] = []
    for group, role in GROUPS.items():
        if own := [one for one in found if one.group == group]:
            title = voice(f"aftermath.summary.{group}", count=len(own))
            rows.append(rule(width, Span(title, role)))
        for one in own:
            name, room = clip(Span(one.fighter.name, "title"), size), width - size - 3
            told = beside(([name], size), (wrap(one.how, room), room), gap=2)
            rows += [line(" ", row) for row in told]
    return rows


def strength_lines(desk: "Desk", width: int) -> list[Line]:
    """How many can fight in each of the next battles, until all who are laid up are back."""
    voice, roster = desk.app.voice, desk.campaign.listed(desk.warband)
    free = [one for one in roster if not one.held_by]
    ahead = min(max((one.absent for one in free), default=0) + 1, _BATTLES_AHEAD)
    labels = [
        voice("aftermath.summary.later" if n else "aftermath.summary.next", count=n)
        for n in range(ahead)
    ]
    size, rows = max(map(cells, labels)), []
    for n, label in enumerate(labels if roster else []):
        fit = sum(one.absent <= n for one in free)
        count = voice("aftermath.summary.fit", fit=fit, of=len(roster))
        heads = gauge(fit / len(roster), max(min(len(roster), width - size - 12), 1), "good")
        back = tuple(one.name for one in free if n and one.absent == n)
        names = voice("aftermath.summary.returns", names=back) if back else ""
        row = line(" ", label.ljust(size), "  ", heads, " ", Span(count, "figure"))
        rows += packed([row, line(names)] if names else [row], width, indent=3)
    return [rule(width, Span(voice("aftermath.summary.strength"), "title")), *rows] if rows else []


def cards_of_the_fallen(desk: "Desk", width: int, height: int) -> list[Line]:
    """As they are now, the worst cases first, as many as fit side by side."""
    shown = cases(desk)[: width // _CARD_WIDTH]
    panes = []
    for n, (fighter, group, _) in enumerate(shown):
        size = (width + n) // len(shown)
        card = card_lines(desk.app.voice, desk.rules.sheets.card(fighter), size - 4, compact=True)
        panes.append((box(card, size, height, Span(fighter.name, GROUPS[group])), size))
    return beside(*panes)


def toll_in_brief(desk: "Desk") -> Line:
    """`Dead: Anna  Hurt: Boris, Clara`."""
    voice, found, parts = desk.app.voice, cases(desk), []
    for group in ("dead", "held", "hurt"):
        if names := tuple(one.fighter.name for one in found if one.group == group):
            told = say(f"aftermath.summary.brief.{group}", names=names)
            parts.append(Span(voice(with_short_names(told, _NAME_ROOM)), GROUPS[group]))
    return _joined(parts)


def graveyard_lines(desk: "Desk", width: int) -> list[Line]:
    """Those who died before the last battle, the latest first."""
    voice, told = desk.app.voice, {one.fighter.id for one in cases(desk)}
    dead = [one for one in desk.campaign.graveyard(desk.warband) if one.id not in told]
    rows = [rule(width, Span(voice("aftermath.summary.earlier"), "dim"))] if dead else []
    for one in sorted(dead, key=lambda one: -one.died_in):
        when = voice("aftermath.summary.died_in", battle=one.died_in) if one.died_in else ""
        rows.append(line(" ", clip(one.name, _NAME_ROOM), "  ", Span(when, "dim")))
    return rows
