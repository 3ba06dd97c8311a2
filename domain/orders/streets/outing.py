"""All that the town can do to a warband, each noted as a `Gain` to be taken back."""

from dataclasses import replace

from domain.core.dice import Dice
from domain.core.say import Say, say, term
from domain.core.table import Someone, Table
from domain.league.records import result_of
from domain.orders.camp import pay, stash
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Favour, Gain, GainKind
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter, Item
from domain.state.town_tables import Windfall
from domain.streets import parts
from domain.streets.captives import usual_ransom
from domain.streets.districts import held_by
from domain.streets.errands import outing
from domain.streets.story import earned_nickname
from domain.streets.trade import WHOLE, hirelings_left


class Outing:
    """One step in the town. `campaign` changes as it goes, and `noted` is the result."""

    def __init__(
        self, campaign: Campaign, rules: Rules, warband: int, table: Table, source: str, by: int = 0
    ) -> None:
        self.campaign, self.rules, self.warband, self.table = campaign, rules, warband, table
        self.source, self.by = source, by
        self.gains: list[Gain] = []
        self.is_gentle = False  # As the next battle begins, nobody may be put out of it.

    @property
    def band(self) -> Warband:
        return self.campaign.warband(self.warband)

    @property
    def at_home(self) -> list[Fighter]:
        return [one for one in self.campaign.roster(self.warband) if not one.held_by]

    def note(self, kind: GainKind, *, fighter: int = 0, amount: int = 0, what: str = "") -> None:
        gain = Gain(source=self.source, by=self.by, kind=kind)
        self.gains.append(replace(gain, fighter=fighter, amount=amount, what=what))

    def noted(self, battle: int) -> Campaign:
        """With its gains entered in that battle's account. A bye has none."""
        result = result_of(self.campaign, battle, self.warband) if battle else None
        if result is None or result.id not in self.campaign.accounts or not self.gains:
            return self.campaign
        account = self.campaign.accounts[result.id]
        account = replace(account, gains=(*account.gains, *self.gains))
        return replace(self.campaign, accounts=self.campaign.accounts.changed({result.id: account}))

    def coins(self, coins: int, why: Say) -> None:
        """A loss takes no more than there is."""
        coins = max(coins, -max(self.band.treasury, 0))
        if coins:
            told = "camp.gained" if coins > 0 else "camp.spent"
            self.campaign = pay(self.campaign, self.warband, coins, self.table, told, reason=why)
            self.note(kind="coins", amount=coins)

    def item(self, kind: str) -> None:
        self.campaign, issued = self.campaign.new_id()
        self.campaign = stash(self.campaign, self.warband, (Item(issued, kind),))
        self.table.announce("camp.stashed", self.warband, item=term("gear", kind))
        self.note(kind="item", amount=issued, what=kind)

    def xp(self, fighter: int, points: int, why: Say) -> None:
        one = self.campaign.fighter(fighter)
        self.campaign = self.campaign.with_fighter(replace(one, xp=one.xp + points))
        self.table.record("camp.awarded", one, xp=points, parts=why)
        self.note(kind="xp", fighter=fighter, amount=points)

    def absence(self, fighter: int, battles: int) -> None:
        one = self.campaign.fighter(fighter)
        if battles := max(battles, -one.absent):
            self.campaign = self.campaign.with_fighter(replace(one, absent=one.absent + battles))
            left = one.absent + battles
            self.table.tell(
                "league.amended.absence" if left else "streets.fit_again", one, count=left
            )
            self.note(kind="absence", fighter=fighter, amount=battles)

    def heal(self, battles: int) -> None:
        if battles and (worst := max(self.at_home, key=lambda one: one.absent, default=None)):
            self.absence(worst.id, -battles)

    def sore(self, fighter: int) -> None:
        one = self.campaign.fighter(fighter)
        hurt = self.rules.townsfolk.sore(one)
        self.campaign = self.campaign.with_fighter(hurt)
        self.table.tell("streets.sore", one)
        for scar in self.rules.careers.scars(one, hurt):
            self.note(kind="scar", fighter=fighter, what=scar)

    def change(self, fighter: Fighter) -> None:
        """Only in his figures and names, which are noted as they were."""
        old = vars(self.campaign.fighter(fighter.id))
        if was := tuple((key, old[key]) for key, new in vars(fighter).items() if old[key] != new):
            self.campaign = self.campaign.with_fighter(fighter)
            self.note(kind="was", fighter=fighter.id)
            self.gains[-1] = replace(self.gains[-1], was=was)

    def free(self, fighter: int, *, with_gear: bool) -> None:
        one = self.campaign.fighter(fighter)
        self.change(one.freed())
        for item in () if with_gear else one.gear:
            self.note(
                kind="item", fighter=fighter, amount=-item.id, what=f"{item.kind} {item.paid}"
            )
        if not with_gear:
            self.campaign = self.campaign.with_fighter(replace(one.freed(), gear=()))

    def capture(self, fighter: int, captor: int) -> None:
        one = self.campaign.fighter(fighter)
        ransom = usual_ransom(self.rules, one, outing(self.campaign, self.warband))
        self.change(replace(one, held_by=captor, taken_in=self.band.abroad, ransom=ransom))
        self.table.record(
            "streets.captured", one, captor=self.campaign.warband(captor).name, ransom=ransom
        )

    def favour(self, favour: Favour) -> None:
        band = self.band
        self.campaign = self.campaign.with_warband(replace(band, favours=(*band.favours, favour)))
        self.gains.append(Gain(source=self.source, by=self.by, kind="favour", favour=favour))

    def sale(self, kind: str, share: int = WHOLE) -> None:
        self.favour(Favour("sale", kind, share))
        price = self.rules.pack.gear[kind].price * share // WHOLE
        self.table.announce("streets.on_sale", self.warband, item=term("gear", kind), price=price)

    def hireling(self, who: Someone, share: int = WHOLE) -> None:
        offered = {one.what for one in self.band.favours if one.kind == "hireling"}
        left = [key for key in hirelings_left(self.campaign, self.rules.pack) if key not in offered]
        if left:
            key = left[self.draw(who, say("streets.why.hireling"), len(left))]
            self.favour(Favour("hireling", key, share))
            told = "streets.offers_himself" if share == WHOLE else "streets.offers_himself_cheap"
            self.table.announce(told, self.warband, who=term("profiles", key))

    def draw(self, who: Someone, about: Say, among: int) -> int:
        """A place in a list, each as likely, by ordinary dice: two of them read as a d66."""
        count = next(n for n in range(1, 9) if 6**n >= among)
        while True:
            throw = self.table.throw(who, about)
            place = sum((throw.die(6) - 1) * 6**n for n in reversed(range(count)))
            # A rehearsal's dice would fall the same way for ever.
            if place < 6**count - 6**count % among or self.table.rehearsing:
                dice = tuple(say("core.shown", sides=6, faces=str(face)) for face in throw.faces)
                self.table.tell("core.plain_roll", who, why=about, dice=dice, typed=throw.mark)
                return int(place % among)

    def nickname(self, fighter: int, deeds: dict[str, int]) -> None:
        one = self.campaign.fighter(fighter)
        if parts.EVENTS not in self.campaign.town or one.dead:
            return
        if earned := earned_nickname(self.campaign, self.rules.pack, one, deeds):
            self.change(replace(one, nickname=earned))
            self.table.record("streets.nicknamed", one, nickname=term("nicknames", earned))

    def windfall(self, gives: Windfall, himself: Fighter, why: Say) -> None:
        pack = self.rules.pack
        coins = gives.coins + gives.per_fighter * len(self.at_home)
        coins += gives.per_district * len(held_by(self.campaign, pack, self.warband))
        if gives.coins_dice:
            dice = Dice.parse(gives.coins_dice)
            coins += self.table.roll(himself, why, *dice.sides) + dice.plus
        self.coins(coins, why)
        if gives.gear:
            self.item(gives.gear)
        if gives.sale:
            self.sale(gives.sale)
        if gives.hireling:
            self.hireling(himself)
        if gives.bennies:
            self.favour(Favour("bennies", "", gives.bennies))
            self.table.announce("streets.bennies", self.warband, n=gives.bennies)
        if gives.scouts:
            self.favour(Favour("scouted", "", 1))
            self.table.announce("streets.scouted", self.warband, warband=self.band.name)
        self.heal(gives.heals)
        self._befall(gives, himself, why)

    def _befall(self, gives: Windfall, himself: Fighter, why: Say) -> None:
        fit = [one for one in self.at_home if one.is_fit]
        whom = {
            "himself": [himself],
            "leader": [one for one in fit if one.id == self.band.leader] or [himself],
            "greenest": sorted(fit, key=lambda one: one.xp)[:1],
            "everyone": fit,
        }
        for one in whom[gives.who]:
            if gives.xp > 0:
                self.xp(one.id, gives.xp, why)
            if gives.sore:
                self.sore(one.id)
            if gives.misses and not self.is_gentle:
                self.absence(one.id, gives.misses)
