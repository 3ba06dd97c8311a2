"""L2: making one side of a battle stand as if it had been reported otherwise, or never fought.

Only the difference is paid or taken back, from the tolls that its aftermath kept. What has been
built on it since stays, and is told.
"""

from dataclasses import replace

from domain.core.dice import Generator, total
from domain.core.say import Arg, Refusal, say, term
from domain.core.table import Table, Throw, likely_answer
from domain.league.records import account_of, result_of
from domain.orders.camp import free_name, repay
from domain.orders.fresh_start import is_ruined
from domain.orders.streets.taking_back import tended, untended
from domain.orders.tolls import hardiness, lay_low, roll_injury, taken_captive, tallied
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate, Toll
from domain.state.campaign import Campaign, Result, Warband
from domain.state.fighter import Fighter
from domain.streets.captives import can_hold
from domain.warband.dues import likely_leader
from domain.warband.economy import rating, takings


class _Reread(Table):
    """The same dice again: those that were typed, or else the roll's own stream."""

    def __init__(self, seed: int, typed: tuple[int, ...], battle: int) -> None:
        super().__init__(Generator(seed), policy=likely_answer)
        self.filed_under, self._typed = battle, list(typed)

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if self._typed and (face := self._typed.pop(0)) <= sides:
            throw.typed = True
            return face
        return self.dice.roll(sides)


class Reckoning:
    """`campaign` changes with each step. With `deadly`, even one who has fought since may die."""

    def __init__(
        self,
        campaign: Campaign,
        rules: Rules,
        battle: int,
        warband: int,
        table: Table,
        *,
        deadly: bool = False,
    ) -> None:
        old = account_of(campaign, battle, warband)
        assert old is not None
        self.campaign, self.rules, self.table, self.deadly = campaign, rules, table, deadly
        self.warband, self.old = warband, old
        self.result = result_of(campaign, battle, warband)  # None while the aftermath is open.
        self._rating = rating(campaign, rules, warband)
        self.since, self._fought_since = self._later()

    @property
    def band(self) -> Warband:
        return self.campaign.warband(self.warband)

    def amend(self, new: Aftermath, *, spare: int = 0) -> Campaign:
        """`new` is the old one with other reported figures. `spare` lives, whatever his dice."""
        known = {toll.fighter: toll for toll in self.old.tolls}
        for fate in new.fates:
            if (
                fate.fighter not in known
                or known[fate.fighter].sat_out
                or known[fate.fighter].was_held
            ):
                raise Refusal("league.no.not_there", name=self.campaign.fighter(fate.fighter).name)
        for toll in self.old.tolls:
            new = self._fighter(toll, new, toll.fighter == spare)
        if self.result is None:
            return self.campaign.with_warband(replace(self.band, aftermath=new))
        was, now = (total(takings(self.rules.pack.economy, one)) for one in (self.old, new))
        new = replace(new, coins=self.old.coins if was == now else now)
        self._pay(new.coins - self.old.coins)
        return self._closed(self._led(new), self.result)

    def void(self) -> Campaign:
        nothing = replace(self.old, fates=(), tolls=self.old.tolls)
        for toll in self.old.tolls:
            self._fighter(toll, nothing, is_spared=False)
            if (fighter := self._find(toll.fighter)) and fighter.id not in self._fought_since:
                fighter = self._scarred(fighter, toll.rested, undo=True)
                if toll.sat_out and not fighter.dead:
                    fighter = replace(fighter, absent=fighter.absent + 1)
                    self.table.tell("league.amended.absence", fighter, count=fighter.absent)
                self.campaign = self.campaign.with_fighter(fighter)
        self._pay(-self.old.coins)
        if self.result is None:
            return self.campaign.with_warband(replace(self.band, aftermath=None))
        self._judge_ruin(has_deaths=False)
        return replace(
            self.campaign,
            results=tuple(one for one in self.campaign.results if one is not self.result),
            accounts=self.campaign.accounts.changed({self.result.id: None}),
        )

    def _later(self) -> tuple[int, set[int]]:
        """How many battles and byes the warband has had since, and who has fought in them."""
        campaign, result = self.campaign, self.result
        if result is None:
            return 0, set()
        later = [one for one in campaign.results_of(self.warband) if one.id > result.id]
        accounts = [campaign.accounts.get(one.id) for one in later]
        accounts += [self.band.aftermath] if self.band.aftermath else []
        fought = {fate.fighter for one in accounts if one for fate in one.fates}
        fought |= {unit.id for battle in campaign.live_battles for unit in battle.units}
        byes = [one for one in campaign.rounds if one.bye == self.warband and one.id > result.id]
        return len(accounts) + len(byes), fought

    def _find(self, fighter: int) -> Fighter | None:
        return next((one for one in self.campaign.fighters if one.id == fighter), None)

    def _scarred(self, fighter: Fighter, scars: tuple[str, ...], *, undo: bool) -> Fighter:
        return self.rules.careers.scarred(fighter, scars, undo=undo, is_fresh=not self.since)

    def _fighter(self, toll: Toll, new: Aftermath, is_spared: bool) -> Aftermath:
        was, now = self.old.fate_of(toll.fighter), new.fate_of(toll.fighter)
        before = self._find(toll.fighter)
        if before is None or not (was or now):  # One who was dismissed is beyond any amendment.
            return new
        if now:
            now = replace(now, injury=was.injury if was else "")
        if is_spared or _stakes(was, self.old) != _stakes(now, new):
            was_captured = toll.captured and self.old.captor == new.captor
            toll = self._take_back(untended(before, new), toll)
            if now:
                now, toll = self._harm(now, new, toll, is_spared)
            fighter, new = tended(self.campaign.fighter(toll.fighter), new)
            if was_captured and toll.captured:  # A ransom or a rescue since then stands.
                fighter = fighter.held_like(before)
            self.campaign = self.campaign.with_fighter(fighter)
        fighter = self.campaign.fighter(toll.fighter)
        awarded = self._award(fighter, toll, new) if self.result else 0
        fighter = replace(
            fighter,
            battles=max(fighter.battles + bool(now) - bool(was), 0),
            kills=max(fighter.kills + (now.kills if now else 0) - (was.kills if was else 0), 0),
            xp=max(fighter.xp + awarded - toll.awarded, 0),
        )
        self.campaign = self.campaign.with_fighter(fighter)
        self._tell(before, fighter, was, now)
        return (new.with_fate(now) if now else new).with_toll(replace(toll, awarded=awarded))

    def _award(self, fighter: Fighter, toll: Toll, new: Aftermath) -> int:
        """What was paid stands if the rules, as they are now, see no difference."""

        def earned(after: Aftermath, dead: bool) -> int:
            fate, then = after.fate_of(fighter.id), replace(fighter, xp=toll.xp, dead=dead)
            return total(self.rules.careers.awards(then, fate, after)) if fate else 0

        was, now = earned(self.old, self.old.toll_of(fighter.id).died), earned(new, toll.died)
        return toll.awarded if was == now and new.fate_of(fighter.id) else now

    def _take_back(self, fighter: Fighter, toll: Toll) -> Toll:
        left = max(toll.misses - self.since, 0)
        fighter = replace(
            self._scarred(fighter, toll.scars, undo=True),
            absent=max(fighter.absent - left, 0),
            xp=max(fighter.xp - toll.injury_xp, 0),
        )
        if toll.captured and fighter.taken_in == self.old.battle:
            fighter = fighter.freed()
        if toll.died and fighter.dead and fighter.died_in == self.old.battle:
            name = free_name(self.campaign, self.warband, fighter.name)
            fighter = replace(fighter.called(name), dead=False, died_in=0)
            if toll.led and self.band.leader in (0, self.old.successor):
                self.campaign = self.campaign.with_warband(replace(self.band, leader=fighter.id))
        self.campaign = self.campaign.with_fighter(fighter)
        if not fighter.dead:
            self._return_gear(fighter, toll)
        kept = (
            "fighter",
            "worth",
            "xp",
            "hardiness",
            "sat_out",
            "was_held",
            "rested",
            "typed",
            "awarded",
        )
        return Toll(**{name: getattr(toll, name) for name in kept})

    def _return_gear(self, fighter: Fighter, toll: Toll) -> None:
        """What was destroyed comes back, and what went to the stash if it is still there."""
        wanted = {item.id for item in toll.gear if item.id in toll.stashed}
        found = {item.id for item in self.band.stash} & wanted
        if missing := tuple(term("gear", i.kind) for i in toll.gear if i.id in wanted - found):
            self.table.tell("league.amended.gear_gone", fighter, items=missing)
        back = found | set(toll.destroyed)
        own = {item.id for item in fighter.gear}
        known = self.rules.pack.gear
        gear = [item for item in toll.gear if item.id in back | own and item.kind in known]
        gear += [item for item in fighter.gear if item not in gear]
        stash = tuple(item for item in self.band.stash if item.id not in found)
        self.campaign = self.campaign.with_warband(replace(self.band, stash=stash))
        self.campaign = self.campaign.with_fighter(replace(fighter, gear=tuple(gear)))

    def _harm(self, fate: Fate, new: Aftermath, toll: Toll, is_spared: bool) -> tuple[Fate, Toll]:
        """An injury that nobody has rolled for yet is left for its player to roll."""
        careers, fighter = self.rules.careers, self.campaign.fighter(fate.fighter)
        alive, injury = replace(fighter.freed(), dead=False), ""
        dies = careers.rest(alive, fate, new).dead
        if not dies and careers.injury_chart(alive, fate, new) and (self.result or fate.injury):
            dice = _Reread(self.campaign.seed, toll.typed, new.battle)
            then = replace(fate, shift=toll.hardiness - hardiness(self.rules, alive))
            hurt, injury, toll = roll_injury(self.rules, alive, then, new, toll, dice)
            dies = hurt.dead
            self.table.events += [] if is_spared else dice.events[:1]
        has_fought = fighter.id in self._fought_since
        if dies and not is_spared and self.deadly and self.campaign.is_fighting(self.warband):
            raise Refusal("camp.in_battle", warband=self.band.name)
        if dies and (is_spared or fighter.dead or (has_fought and not self.deadly)):
            dies = False
            if not is_spared:
                self.table.record("league.amended.spared", fighter)
        if fighter.dead:  # Of a later battle. Nothing more can be done to him.
            return replace(fate, injury=injury), replace(toll, scars=(), misses=0, injury_xp=0)
        hurt = replace(
            self._scarred(fighter, toll.scars, undo=False),
            dead=dies,
            absent=fighter.absent + (0 if has_fought else max(toll.misses - self.since, 0)),
            xp=fighter.xp + toll.injury_xp,
        )
        is_at_hand = not (dies or has_fought or self.since)
        if toll.captured and is_at_hand and can_hold(self.campaign, new.captor):
            hurt = taken_captive(self.rules, hurt, new)
        self.campaign, toll = lay_low(
            self.campaign, self.rules, hurt, fate.lost, new, toll, self.table
        )
        return replace(fate, injury=injury), toll

    def _tell(self, before: Fighter, after: Fighter, was: Fate | None, now: Fate | None) -> None:
        def injury(fate: Fate | None) -> Arg:
            return term("injuries", fate.injury) if fate and fate.injury else say("league.unhurt")

        tell = self.table.tell
        if before.dead and not after.dead:
            self.table.record("league.amended.lives", after)
        if injury(was) != injury(now):
            self.table.record("league.amended.injury", after, old=injury(was), new=injury(now))
        if before.held_by != after.held_by:
            self.table.record(
                "streets.amended.held" if after.held_by else "streets.amended.free", after
            )
        if before.absent != after.absent:
            tell("league.amended.absence", after, count=after.absent)
        if before.kills != after.kills:
            tell("league.amended.kills", after, old=before.kills, new=after.kills)
        if before.xp != after.xp:
            tell("league.amended.xp", after, old=before.xp, new=after.xp)
            if after.xp < before.xp and self.rules.careers.is_overdrawn(after):
                tell("league.amended.overdrawn", after)

    def _pay(self, coins: int) -> None:
        if coins:
            self.campaign = repay(self.campaign, self.warband, coins, self.table)

    def _led(self, new: Aftermath) -> Aftermath:
        """A closed aftermath leaves no warband without a leader."""
        living = {one.id: one for one in self.campaign.roster(self.warband)}
        heir = living.get(new.successor) or likely_leader(self.campaign, self.rules, self.warband)
        if self.band.leader or heir is None:
            return new
        self.table.record("camp.leads", heir, warband=self.band.name)
        self.campaign = self.campaign.with_warband(replace(self.band, leader=heir.id))
        return replace(new, successor=heir.id)

    def _judge_ruin(self, *, has_deaths: bool) -> None:
        bereaved = self.band.wiped_out or (has_deaths and not self.since)
        is_wiped_out = bereaved and is_ruined(self.campaign, self.rules, self.warband)
        self.campaign = self.campaign.with_warband(replace(self.band, wiped_out=is_wiped_out))

    def _closed(self, new: Aftermath, old: Result) -> Campaign:
        self._judge_ruin(has_deaths=any(toll.died for toll in new.tolls))
        kills, fallen = tallied(self.rules, new)
        result = replace(
            old,
            outcome=new.outcome,
            mission=new.mission,
            opponent=new.opponent,
            rating=old.rating + rating(self.campaign, self.rules, self.warband) - self._rating,
            kills=kills,
            fallen=fallen,
        )
        return replace(
            self.campaign,
            results=tuple(result if one is old else one for one in self.campaign.results),
            accounts=self.campaign.accounts.changed({old.id: new}),
        )


def _stakes(fate: Fate | None, after: Aftermath) -> object:
    """All that his injury and his gear depend on."""
    return fate and (fate.ended, fate.lost, after.outcome == "lost", after.captor)
