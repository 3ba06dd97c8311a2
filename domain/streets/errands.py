"""C5: who may run an errand, and what each could try, with its exact odds."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.dice import Mod, Mods
from domain.core.say import Arg, Say, say, term
from domain.league.records import account_of
from domain.ruleset.protocol import Rules
from domain.ruleset.townsfolk import Trial
from domain.state.aftermath import Aftermath
from domain.state.battle import ACTIVE
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets import parts
from domain.streets.districts import amount, held_by, perk
from domain.streets.trade import hirelings_left

_WORTH_THE_RISK = 0.55
_SAFE = {"search": 1.0, "drill": 0.6, "scout": 0.6, "seek": 0.4}  # What a success at each is worth.


class Option(NamedTuple):
    """An errand with one of its targets. One that is refused has no target."""

    errand: str
    target: str  # An id: of a rare good, a district or a fighter.
    name: Arg
    trial: Trial
    refusal: Say | None = None


def outing(campaign: Campaign, warband: int) -> Aftermath | None:
    """The account of the battle after which it is still abroad in the town."""
    battle = campaign.warband(warband).abroad
    return account_of(campaign, battle, warband) if battle and campaign.town else None


def is_done(account: Aftermath, source: str) -> bool:
    return any(one.kind == "done" and one.source == source for one in account.gains)


def runners(campaign: Campaign, rules: Rules, warband: int) -> list[Fighter]:
    """Those who may still go: the heroes, and the Extras until as many have gone as may."""
    account = outing(campaign, warband)
    if account is None or parts.ERRANDS not in campaign.town:
        return []
    folk = rules.townsfolk
    gone = {one.by for one in account.gains if one.kind == "done"}
    standing = {fate.fighter for fate in account.fates if fate.ended == ACTIVE} - gone
    able = [
        f
        for f in campaign.roster(warband)
        if f.id in standing and f.is_fit and folk.can_run_errands(f)
    ]
    has_room = len(_extras_gone(account)) <= amount(campaign, rules.pack, warband, "searches")
    return [one for one in able if has_room or folk.is_hero(one)]


def options(campaign: Campaign, rules: Rules, fighter: Fighter) -> list[Option]:
    """For one of the `runners`: every errand with every target, in the pack's order."""
    account, folk = outing(campaign, fighter.warband), rules.townsfolk
    others = [one for one in _extras_gone(account) if one != "search"] if account else []
    found = []
    for key, errand in rules.pack.errands.items():
        mods: Mods = (Mod(errand.modifier, term("errands", key)),) if errand.modifier else ()
        mods += perk(campaign, rules.pack, fighter.warband, key)
        targets = list(_targets(campaign, rules, fighter, key))
        why = None if targets else say(f"streets.no.target.{key}")
        if others and key != "search" and not folk.is_hero(fighter):
            why = say("streets.no.only_search")
        if why:
            found.append(Option(key, "", "", folk.trial(fighter, errand.traits, mods), why))
            continue
        for target, name, more in targets:
            found.append(Option(key, target, name, folk.trial(fighter, errand.traits, mods + more)))
    return found


def likely(campaign: Campaign, rules: Rules, fighter: Fighter) -> Option | None:
    """For a player in a hurry: see to a comrade if the chance is fair, or else play it safe."""
    able = [one for one in options(campaign, rules, fighter) if not one.refusal]
    urgent = [
        o for o in able if o.errand in ("rescue", "tend") and o.trial.success >= _WORTH_THE_RISK
    ]
    # Leaning can lose a district, so it is never done unasked.
    safe = [one for one in able if one.errand in _SAFE]
    best = max(safe, key=lambda one: one.trial.success * _SAFE[one.errand], default=None)
    return next(iter([*urgent[::-1], *filter(None, [best]), *able]), None)


def pupils(campaign: Campaign, teacher: Fighter) -> list[Fighter]:
    """The greenest first."""
    own = [one for one in campaign.roster(teacher.warband) if one.is_fit and one.xp < teacher.xp]
    return sorted(own, key=lambda one: one.xp)


def best_at(
    campaign: Campaign, rules: Rules, warband: int, trait: str
) -> tuple[Fighter, Trial] | None:
    folk = rules.townsfolk
    able = [one for one in campaign.roster(warband) if one.is_fit and folk.can_run_errands(one)]
    tried = ((one, folk.trial(one, [trait])) for one in able)
    return max(tried, key=lambda pair: pair[1].success, default=None)


def _extras_gone(account: Aftermath) -> list[str]:
    """The errands that Extras have run. Beyond the first, they may only search."""
    return [one.source for one in account.gains if one.kind == "done" and one.what == "extra"]


def _targets(
    campaign: Campaign, rules: Rules, fighter: Fighter, errand: str
) -> Iterator[tuple[str, Arg, Mods]]:
    pack, band, roster = (
        rules.pack,
        campaign.warband(fighter.warband),
        campaign.roster(fighter.warband),
    )
    if errand == "seek":
        on_sale = {one.what for one in band.favours if one.kind == "sale"}
        rare = {
            key: one.rarity for key, one in pack.gear.items() if one.rarity and key not in on_sale
        }
        for key in sorted(rare, key=lambda key: (rare[key], pack.gear[key].price)):
            yield key, term("gear", key), (Mod(-rare[key], say("streets.rarity")),)
    elif errand == "lean":
        leaned_on = {one.what for one in band.favours if one.kind == "lean"}
        own = [key for key in held_by(campaign, pack, band.id) if key not in leaned_on]
        yield from (
            (k, term("districts", k), ())
            for k in sorted(own, key=lambda k: -pack.districts[k].coins)
        )
    elif errand == "rescue":
        for one in (captive for captive in roster if captive.held_by):
            guards = perk(campaign, pack, one.held_by, "guard")
            yield str(one.id), one.name, tuple(Mod(-value, why) for value, why in guards)
    elif errand in ("tend", "drill"):
        hurt = sorted((f for f in roster if f.absent and not f.held_by), key=lambda f: -f.absent)
        yield from (
            (str(f.id), f.name, ())
            for f in (hurt if errand == "tend" else pupils(campaign, fighter))
        )
    elif _is_open(campaign, rules, band.id, errand):
        yield "", "", ()


def _is_open(campaign: Campaign, rules: Rules, warband: int, errand: str) -> bool:
    held = {one.kind for one in campaign.warband(warband).favours}
    if errand == "recruit":
        return bool(hirelings_left(campaign, rules.pack)) and "no_hiring" not in held
    return "scouted" not in held if errand == "scout" else bool(rules.pack.finds)
