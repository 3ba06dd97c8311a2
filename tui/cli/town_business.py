"""What one warband can do in the town now. Each choice stands beside the order that makes it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from data.words.voice import Voice, percent
from domain.core.dice import named, total
from domain.core.say import Arg, Say, say, term, worded
from domain.league.rounds import game_of
from domain.orders.next_step import next_step
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter
from domain.state.town_tables import Course, Windfall
from domain.streets import parts, stakes, surgeon, trade, upkeep
from domain.streets.districts import perk_lines
from domain.streets.errands import Option, options, outing, runners
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from domain.streets.windfalls import chance_at, effects
from tui.cli.columns import columns

_WIDTH = 79


class Business(NamedTuple):
    voice: Voice
    campaign: Campaign
    rules: Rules
    warband: int

    @property
    def band(self) -> Warband:
        return self.campaign.warband(self.warband)

    def lines(self) -> Iterator[str]:
        band, step = self.band, next_step(self.campaign, self.rules, self.warband)
        yield from ("", self.voice("town_text.warband", name=band.name, treasury=band.treasury))
        yield from self._prose(say("cli.show.next", step=step.text))
        if band.aftermath:
            yield from self._prose(say("town_text.aftermath"))
        elif not self.campaign.is_fighting(band.id):
            for part in (self._event, self._errands, self._books, self._captives, self._surgeon):
                yield from part()
            yield from (*self._trade(), *self._rooms(), *self._game())

    def _prose(self, text: Arg) -> list[str]:
        return wrap(self.voice.value(text), _WIDTH, initial_indent="  ", subsequent_indent="    ")

    def _heading(self, key: str, /, **args: Arg) -> list[str]:
        return ["", *wrap(self.voice(f"town_text.{key}", **args), _WIDTH, subsequent_indent="  ")]

    def _table(self, rows: Iterable[Sequence[Arg]]) -> list[str]:
        return columns([[self.voice.value(part) for part in row] for row in rows])

    def _event(self) -> Iterator[str]:
        pack = self.rules.pack
        if all(one.kind != "event" for one in town_steps(self.campaign, self.rules, self.warband)):
            return
        key = event_of(self.campaign, pack, self.warband)
        event = pack.events[key]
        yield from self._heading("choice" if event.courses else "event", event=term("events", key))
        yield from self._prose(worded(event.text))
        if event.gives != Windfall():
            yield from self._prose(say("town_text.brings", gives=effects(event.gives)))
        for number, course in enumerate(event.courses, 1):
            yield from self._prose(self._course(number, course))

    def _course(self, number: int, course: Course) -> Say:
        gives = effects(course.gives)
        if course.trait:
            chance = chance_at(self.campaign, self.rules, self.warband, course.trait)
            gives = say("town_text.gamble", chance=chance, gives=gives, fails=effects(course.fails))
        cost = say("town_text.cost", coins=course.cost) if course.cost else ""
        return say("town_text.course", n=number, name=worded(course.name), cost=cost, gives=gives)

    def _errands(self) -> Iterator[str]:
        folk = self.rules.townsfolk
        if not (able := runners(self.campaign, self.rules, self.warband)):
            return
        yield from self._heading("errands")
        if sum(not folk.is_hero(one) for one in able) > 1:
            yield from self._prose(say("town_text.one_extra"))
        every = {one.id: self._open_to(one) for one in able}
        errands = [
            key for key in self.rules.pack.errands if any(key in own for own in every.values())
        ]
        rows = [(one.name, *(_odds(every[one.id].get(key, [])) for key in errands)) for one in able]
        yield from self._table([("", *map(self._word, errands)), *rows])
        for key in errands:
            targets = {o.target: o.name for own in every.values() for o in own.get(key, ())}
            text = worded(self.rules.pack.errands[key].text)
            known = say("town_text.targets", known=tuple(targets.values())) if any(targets) else ""
            yield from self._prose(
                say("town_text.errand", id=self._word(key), text=text, more=known)
            )

    def _open_to(self, fighter: Fighter) -> dict[str, list[Option]]:
        able = (one for one in options(self.campaign, self.rules, fighter) if not one.refusal)
        return {key: list(own) for key, own in groupby(able, lambda one: one.errand)}

    def _word(self, errand: str) -> str:
        return self.voice(f"post.words.{errand}").partition("|")[0]

    def _books(self) -> Iterator[str]:
        if outing(self.campaign, self.warband) is None:
            return
        income = upkeep.income(self.campaign, self.rules, self.warband)
        wages = total(upkeep.upkeep(self.campaign, self.rules, self.warband))
        yield from self._heading("books", income=total(income), upkeep=wages)
        yield from self._prose(named(income))

    def _captives(self) -> Iterator[str]:
        living = [one for one in self.campaign.fighters if one.held_by and not one.dead]
        if own := tuple(one.name for one in living if one.warband == self.warband):
            yield from self._heading("held", names=own)
        if held := tuple(one.name for one in living if one.held_by == self.warband):
            yield from self._heading("holds", names=held)

    def _surgeon(self) -> Iterator[str]:
        place = self.campaign, self.rules, self.warband
        if patients := surgeon.patients(*place):
            yield from self._heading("surgeon", fee=surgeon.fee(*place))
            yield from self._table((one.name, harm.name) for one, harm in patients)
            yield from self._table((percent(p), what) for what, p, *_ in surgeon.chart(*place).odds)

    def _trade(self) -> Iterator[str]:
        place, pack = (self.campaign, self.rules, self.warband), self.rules.pack
        rare = [
            (term("gear", key), price)
            for key, price in trade.for_sale(*place).items()
            if pack.gear[key].rarity
        ]
        local = [
            (term("profiles", key), price)
            for key, price in trade.for_hire(*place).items()
            if pack.profiles[key].local
        ]
        for key, rows in (("on_sale", rare), ("for_hire", local)):
            yield from (*self._heading(key), *self._table(rows)) if rows else ()

    def _rooms(self) -> Iterator[str]:
        if parts.UPKEEP in self.campaign.town and self.rules.pack.rooms:
            built = say("town_text.built")
            yield from self._heading("rooms")
            yield from self._table(
                (
                    term("rooms", key),
                    built if key in self.band.rooms else one.price,
                    perk_lines(one.perks),
                )
                for key, one in self.rules.pack.rooms.items()
            )

    def _game(self) -> Iterator[str]:
        campaign, rules = self.campaign, self.rules
        if (game := game_of(campaign, self.warband)) is None:
            return
        pairing, enemy = game.pairing, sum(game.pairing.warbands) - self.warband
        chance = stakes.chance_to_win(campaign, rules, self.warband, enemy)
        name = campaign.warband(enemy).name
        yield from self._heading("game", round=game.round.number, enemy=name, chance=chance)
        district = [term("districts", pairing.district)] if pairing.district else []
        offered = stakes.open_to(campaign, rules, game, self.warband)
        told = "unchosen" if any(one.district for one in offered) else "stake"
        yield from self._prose(
            say(f"town_text.{told}", stake=(*district, term("missions", pairing.mission)))
        )
        if offered:
            yield from self._prose(say("town_text.offers"))
            yield from self._table(map(self._offer, offered))

    def _offer(self, stake: stakes.Stake) -> tuple[Arg, ...]:
        mission = term("missions", stake.mission)
        if not stake.district:
            return say("town_orders.rescue"), mission, ""
        gain = say("town_text.gain_theirs" if stake.holder else "town_text.gain", n=stake.gain)
        return term("districts", stake.district), mission, gain


def _odds(own: Sequence[Option]) -> str:
    """From the hardest target to the easiest."""
    chances = sorted(one.trial.success for one in own)
    ends = dict.fromkeys(map(percent, chances[:1] + chances[-1:]))
    return "-".join(ends).replace("%-", "-") or "-"
