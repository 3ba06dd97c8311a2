"""The deeds that the computer thinks of in `town`, and what each is worth to it."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.grid import cells_apart
from domain.core.say import Refusal
from domain.ruleset.tactics import Choice, Stake
from domain.state.battle import Deed, other
from domain.town import go, ground_spells
from domain.town.fight import Fight
from domain.town.ground import cell_of
from domain.town.pack import Power
from domain.town.powers import KINDS, powers_of
from domain.town.unit import DYING, TownUnit

WILD_ATTACK_COSTS = 0.035  # For each enemy who may then strike at his lowered Parry.
POWER_POINT_COSTS = 0.03
KEPT_POWER_WORTH = 0.45  # Of what its preview promises: it pays off slowly, and may be ended.
MOST_KEPT = 2
_TARGETS_TRIED = 3
_USEFUL_BOOSTS = (("damage",), ("extra",), ("extra", "extra"), ("great",))
_GIFTS = ("improved_frenzy", "improved_block", "block")


def _promise(fight: Fight, unit: TownUnit, deed: Deed) -> float | None:
    """None if the deed is illegal."""
    try:
        planned = go.plan(fight, unit, deed)
    except Refusal:
        return None
    return planned.preview().promise if planned.promise is None else planned.promise()


def choices(fight: Fight, unit: TownUnit, stake: Stake) -> list[Choice]:
    here = cell_of(unit)
    enemies = sorted(
        fight.battle.standing(other(unit.side)), key=lambda e: cells_apart(here, cell_of(e))
    )
    found = list(_free_deeds(fight, unit, enemies))
    if unit.shaken or unit.dazed or unit.actions >= unit.declared:
        return found
    if fight.battle.kept:
        for choice in ground_spells.releases(fight, unit, stake):
            found += _if_legal(fight, unit, choice)
    found += _blows(fight, unit, enemies, stake)
    found += _shots(fight, unit, enemies, stake)
    found += _chores(fight, unit, enemies, stake)
    if "power" not in unit.used and (unit.sheet.spells or unit.sheet.prayers):
        found += _powers(fight, unit, enemies, stake)
        found += _ground_spells(fight, unit, stake)
    return found


def _if_legal(fight: Fight, unit: TownUnit, choice: Choice) -> Iterator[Choice]:
    try:
        go.plan(fight, unit, choice.deed)
    except Refusal:
        return
    yield choice


def _free_deeds(fight: Fight, unit: TownUnit, enemies: list[TownUnit]) -> Iterator[Choice]:
    far = cells_apart(cell_of(unit), cell_of(enemies[0]))
    if unit.posture != "standing":
        yield from _if_legal(fight, unit, Choice(Deed("stand"), 0.1, "ready", True))
    is_needed = far == 1 and not unit.actions and fight.tier(unit).wild_die
    if (unit.shaken or unit.dazed) and is_needed and fight.battle.pool(unit.side) > 1:
        yield from _if_legal(fight, unit, Choice(Deed("rally"), 0.3, "ready", True, True))
    if (
        far == 1
        and unit.declared == 1
        and fight.amount(unit, "two_weapons")
        and fight.off_hand(unit)
    ):
        is_melee = fight.book.gear(unit.fighter)[unit.weapon].kind == "melee"
        yield from _if_legal(
            fight, unit, Choice(Deed("two", "weapons"), 0.2 * is_melee, "ready", is_melee)
        )


def _blows(fight: Fight, unit: TownUnit, enemies: list[TownUnit], stake: Stake) -> Iterator[Choice]:
    held, here = fight.in_hand(unit), cell_of(unit)
    reach = 1 + (held.reach if held else 0)
    near = [enemy for enemy in enemies if cells_apart(here, cell_of(enemy)) <= reach]
    if not near:
        return
    watchers = sum(e.is_alert and cells_apart(here, cell_of(e)) <= 3 for e in enemies)
    daring = WILD_ATTACK_COSTS * watchers * stake(unit)
    styles: list[tuple[str, ...]] = [("wild",)]
    if fight.amount(unit, "frenzy"):
        styles += [("frenzy",), ("frenzy", "wild")]

    def blow(enemy: TownUnit, style: tuple[str, ...] = ()) -> Iterator[Choice]:
        deed, is_wild = Deed("attack", units=(enemy.id,), mods=style), "wild" in style
        if (promise := _promise(fight, unit, deed)) is not None:
            yield Choice(deed, promise * stake(enemy) - daring * is_wild, "attack", is_rash=is_wild)

    plain = [choice for enemy in near for choice in blow(enemy)]
    yield from plain
    if plain:  # Styles are tried only on the target that is best without them.
        mark = fight.battle.unit(max(plain, key=lambda one: one.worth).deed.units[0])
        for style in styles:
            yield from blow(mark, style)
    if (
        near[1:]
        and fight.amount(unit, "sweep")
        and (promise := _promise(fight, unit, Deed("sweep")))
    ):
        yield Choice(Deed("sweep"), promise, "attack")


def _shots(fight: Fight, unit: TownUnit, enemies: list[TownUnit], stake: Stake) -> Iterator[Choice]:
    held = fight.in_hand(unit)
    if held is None or held.range is None or unit.weapon in unit.unready:
        return
    if cells_apart(cell_of(unit), cell_of(enemies[0])) == 1 and not held.point_blank:
        return
    allies, tried = [one for one in fight.battle.standing(unit.side) if one is not unit], 0
    for enemy in enemies:
        deed = Deed("shoot", units=(enemy.id,))
        if (promise := _promise(fight, unit, deed)) is not None:
            may_stray = bool(fight.ground.near(enemy, 1, allies, "stray"))
            yield Choice(deed, promise * stake(enemy) - 0.04 * may_stray, "attack")
            if (tried := tried + 1) == _TARGETS_TRIED:
                return


def _chores(
    fight: Fight, unit: TownUnit, enemies: list[TownUnit], stake: Stake
) -> Iterator[Choice]:
    here, gear = cell_of(unit), fight.book.gear(unit.fighter)
    far = cells_apart(here, cell_of(enemies[0]))
    wanted = []
    if unit.weapon in unit.unready and far > 1:
        wanted.append(Choice(Deed("reload"), 0.16 / unit.unready.count(unit.weapon), "ready"))
    carried = fight.book.weapons(unit.fighter)
    blades = sorted(
        (kind for kind in carried if gear[kind].kind == "melee"), key=lambda k: -gear[k].die
    )
    # A blade is put away only for a spare that shoots, at an enemy within medium range.
    bows = [
        kind
        for n, kind in enumerate(carried)
        if (ranges := gear[kind].range) and (not n or (gear[kind].damage and far <= ranges[1]))
    ]
    is_spent = unit.unready.count(unit.weapon) > 1 and bool(blades) and gear[blades[0]].die > 4
    if unit.weapon and gear[unit.weapon].range and (far == 1 or (is_spent and far <= 8)) and blades:
        wanted.append(Choice(Deed("draw", blades[0]), 0.12, "ready"))
    elif far > 4 and bows and bows[0] not in (unit.weapon, *unit.unready):
        wanted.append(Choice(Deed("draw", bows[0]), 0.06, "ready"))
    if any(prize.at and cells_apart(here, prize.at) <= 1 for prize in fight.battle.prizes):
        wanted.append(Choice(Deed("take"), 0.7, "objective"))
    if unit.held_by:
        wanted.append(Choice(Deed("escape"), 0.2, "ready"))
    if far <= 7:
        wanted.append(Choice(Deed("defend"), 0.03, "guard"))
    for choice in wanted:
        yield from _if_legal(fight, unit, choice)
    for ally in fight.battle.of_side(unit.side):
        is_hurt = ally.status == DYING or (ally.is_standing and ally.wounds)
        if is_hurt and cells_apart(here, cell_of(ally)) <= 1:
            deed = Deed("heal", units=(ally.id,))
            if promise := _promise(fight, unit, deed):
                yield Choice(deed, promise * stake(ally), "aid")


def _aims(
    fight: Fight, unit: TownUnit, power: Power, enemies: list[TownUnit], key: str
) -> list[TownUnit]:
    """Whom it would be worth casting at."""
    battle, here = fight.battle, cell_of(unit)
    allies = [one for one in battle.of_side(unit.side) if one.is_present]
    kept_on = {one for kept in battle.kept if kept.power == key for one in kept.targets}
    among: list[TownUnit] = []
    if power.does in ("strike", "blast"):
        among = enemies
    elif power.does == "heal":
        among = [one for one in allies if one.wounds or one.is_downed]
    elif power.does == "succor":
        among = [one for one in allies if one.shaken]
    elif power.does == "dispel":
        among = [enemy for enemy in enemies if battle.kept_by(enemy)]
    elif power.does in ("enchant", "gift") and "magic" in power.effects:
        among = [enemy for enemy in enemies if enemy.power_points and enemy.id not in kept_on]
    elif power.does in ("enchant", "gift"):
        fit = (one for one in allies if one.is_standing and one.id not in kept_on)
        among = sorted(fit, key=lambda one: -one.sheet.die("fighting"))[:1]
    return [one for one in among if cells_apart(here, cell_of(one)) <= power.range][:_TARGETS_TRIED]


def _known(fight: Fight, unit: TownUnit) -> Iterator[tuple[Deed, Power]]:
    for verb, known in (
        ("cast", unit.sheet.spells if unit.power_points else ()),
        ("pray", unit.sheet.prayers),
    ):
        for key in known:
            yield Deed(verb, key), powers_of(fight.book, KINDS[verb])[key]


def _price(deed: Deed) -> float:
    return POWER_POINT_COSTS * (1 + len(deed.mods)) * (deed.verb == "cast")


def _ground_spells(fight: Fight, unit: TownUnit, stake: Stake) -> Iterator[Choice]:
    for deed, power in _known(fight, unit):
        if power.does in ground_spells.KINDS:
            for choice in ground_spells.castings(fight, unit, deed, stake):
                yield choice._replace(worth=choice.worth - _price(deed))


def _castings(
    fight: Fight, unit: TownUnit, enemies: list[TownUnit]
) -> Iterator[tuple[Deed, Power]]:
    kept = fight.battle.kept_by(unit)
    is_near = cells_apart(cell_of(unit), cell_of(enemies[0])) <= 14
    for deed, power in _known(fight, unit):
        if power.does in ground_spells.KINDS:
            continue
        if power.is_kept and (len(kept) >= MOST_KEPT or not is_near):
            continue
        if power.spread and all(one.power != deed.what for one in kept):
            yield deed, power
        gifts = tuple(edge for edge in _GIFTS if edge in fight.pack.edges)[: power.does == "gift"]
        for target in [] if power.spread else _aims(fight, unit, power, enemies, deed.what):
            yield Deed(deed.verb, deed.what, (target.id,), mods=gifts), power


def _powers(
    fight: Fight, unit: TownUnit, enemies: list[TownUnit], stake: Stake
) -> Iterator[Choice]:
    """Boosts are tried only on the target that is best without them."""
    best: dict[str, tuple[Choice, Power]] = {}
    for deed, power in _castings(fight, unit, enemies):
        choice = _casting_choice(fight, unit, deed, power, stake)
        if choice and (deed.what not in best or choice.worth > best[deed.what][0].worth):
            best[deed.what] = choice, power
    for choice, power in best.values():
        yield choice
        for boosts in _USEFUL_BOOSTS:
            if boosts[0] in power.boosts and power.does != "succor":
                deed = replace(choice.deed, mods=boosts)
                if boosted := _casting_choice(fight, unit, deed, power, stake):
                    yield boosted


def _casting_choice(
    fight: Fight, unit: TownUnit, deed: Deed, power: Power, stake: Stake
) -> Choice | None:
    promise = _promise(fight, unit, deed)
    if promise is None:
        return None
    target = fight.battle.unit(deed.units[0]) if deed.units else unit
    cost = _price(deed)
    if power.damage:
        bolts = 0.8 ** deed.mods.count("extra")  # Later bolts may find him down already.
        return Choice(deed, promise * bolts * stake(target) - cost, "attack")
    if power.does == "heal" and target.is_downed:
        promise *= 2.5 if "great" in deed.mods else 0.35 * (target.status == DYING)
    worth = min(abs(promise), 0.6) * KEPT_POWER_WORTH if power.is_kept else abs(promise) * 0.8
    return Choice(deed, worth * stake(target) ** 0.5 - cost, "aid")
