"""What the warband's next battle is for, or what the season waits for, and the way on to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from domain.core.say import Refusal, Say, say, term
from domain.league.rounds import Game, games, present_round
from domain.league.season import finalists, is_played_out, season_so_far
from domain.orders.season import EndSeason
from domain.orders.streets.setting_out import ChooseStake
from domain.streets import stakes
from domain.streets.districts import holders, require_at_stake
from domain.streets.parts import DISTRICTS
from domain.streets.stakes import Stake
from tui.actions import Command
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.readiness import muster_refusal, opponents, unready
from tui.screens.battle.stake import offered, stake_of
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class Agenda(NamedTuple):
    title: Say
    text: Say | None
    enter: Callable[[str], Command]  # From the district under the cursor.
    enemy: int = 0
    stakes: tuple[Stake, ...] = ()  # On offer, or the one that is chosen.
    is_choice: bool = False
    rescue: Stake | None = None
    is_finale: bool = False


def agenda(desk: "Desk") -> Agenda:
    return desk.cached("town agenda", lambda: _agenda(desk))


def _word(key: str) -> Say:
    return say(f"town_map.{key}")


def _always(
    label: str, run: Callable[[], object], refusal: Say | None = None
) -> Callable[[str], Command]:
    return lambda _: Command("choose", run, refusal, _word(f"enter.{label}"))


def _agenda(desk: "Desk") -> Agenda:
    campaign, rules = desk.campaign, desk.rules
    now, due = present_round(campaign), games_to_play(desk)
    is_finale = bool(now and now.method == "finale")
    referees = say("seats.referee_only") if desk.session.seat else None
    if campaign.is_fighting(desk.warband):
        enter = _always("fight", partial(desk.show, "battle"))
        return Agenda(_word("title.fighting"), say("camp.next.fight_on"), enter)
    if is_played_out(campaign, rules):
        champions = season_so_far(campaign, rules).champions
        told = "hall_won" if any(row.has_the_hall for row in champions) else "played_out"
        text = say(f"town_map.{told}", names=tuple(row.name for row in champions))
        enter = _always("end", partial(desk.open, "end_season"), desk.refusal(EndSeason(0)))
        return Agenda(_word("title.over"), text, enter, is_finale=is_finale)
    if pair := finalists(campaign, rules):
        enter = _always("finale", partial(desk.open, "new_round"), referees)
        return Agenda(_word("title.finale"), _finalists(desk, pair), enter, is_finale=True)
    if due and (not is_finale or due[0][1].round is now):
        return _game(desk, *due[0])
    if now is None:
        text = _word("free" if DISTRICTS in campaign.town else "no_districts")
        return Agenda(_word("title.free"), text, partial(_free_battle, desk))
    title = say("town_map.title.round", round=now.number)
    for game in games(campaign):
        if game.record and game.state == "proposed" and desk.warband in game.pairing.warbands:
            enter = _always("record", partial(desk.open, "record", game.record.id))
            return Agenda(title, say("town_map.proposed", battle=game.record.id), enter)
    if is_finale:
        text = _finalists(desk, now.pairings[0].warbands)
        enter = _always("season", partial(desk.show, "season"))
        return Agenda(_word("title.finale"), text, enter, is_finale=True)
    text = _word("bye" if now.bye == desk.warband else "no_game")
    return Agenda(title, text, _always("round", partial(desk.open, "new_round"), referees))


def _finalists(desk: "Desk", pair: tuple[int, int]) -> Say:
    a, b = (desk.campaign.warband(band).name for band in pair)
    return say("town_map.finalists", warband=a, opponent=b)


def _game(desk: "Desk", enemy: int, game: Game) -> Agenda:
    campaign, rules, pairing = desk.campaign, desk.rules, game.pairing
    fight = _always("fight", partial(ask_how, desk, enemy), unready(desk, desk.warband))
    if game.round.method == "finale":
        text = _finalists(desk, pairing.warbands)
        return Agenda(_word("title.finale"), text, fight, enemy, is_finale=True)
    rescue = stakes.rescue(campaign, rules, desk.warband, enemy)
    is_rescue = pairing.mission == stakes.local_mission(rules, "rescue")
    if is_rescue and pairing.warbands[0] == desk.warband:
        rescue = None
    title = say("town_map.title.game", round=game.round.number)
    if offers := offered(desk, game):
        title = say("town_map.title.choose", round=game.round.number)
        enter = partial(_offer, desk, enemy, offers)
        return Agenda(title, None, enter, enemy, offers, True, rescue)
    if stakes.yet_to_choose(campaign, rules, game) == enemy:
        text = say("town_map.waiting", opponent=campaign.warband(enemy).name)
        if not (desk.session.seat or campaign.warband(enemy).computer):
            fight = _always("their_turn", partial(desk.view, enemy))
        return Agenda(title, text, fight, enemy, rescue=rescue)
    district = stake_of(desk, enemy, pairing.mission)
    stake = stakes.stake_for(campaign, rules, (desk.warband, enemy), district, pairing.mission)
    if is_rescue:
        stake = stake._replace(holder=pairing.warbands[1])
    return Agenda(title, None, fight, enemy, (stake,), rescue=rescue)


def _offer(desk: "Desk", enemy: int, offers: tuple[Stake, ...], here: str) -> Command:
    why = desk.refusal(ChooseStake(desk.warband, enemy, here))
    if all(one.district != here for one in offers):
        why = _word("not_offered")
    return Command("choose", partial(choose, desk, enemy, here), why, _word("enter.take"))


def choose(desk: "Desk", enemy: int, district: str = "") -> None:
    desk.give(ChooseStake(desk.warband, enemy, district))
    if not unready(desk, desk.warband):
        ask_how(desk, enemy)


def _free_battle(desk: "Desk", here: str) -> Command:
    """With no rounds, the battle is with its holder, or with anyone if it has none."""
    if DISTRICTS not in desk.campaign.town:
        return _always("fight", partial(desk.show, "battle"))(here)
    holder = holders(desk.campaign).get(here, 0)
    why = _word("yours") if holder == desk.warband else muster_refusal(desk)
    try:
        require_at_stake(desk.campaign, desk.rules.pack, here, (desk.warband, holder))
    except Refusal as refused:
        why = refused.why
    against = partial(ask_how, desk, district=here)

    def pick() -> None:
        title = say("town_map.against_whom", district=term("districts", here))
        desk.app.open(Pick(desk.app, title, opponents(desk), against))

    return Command("choose", partial(against, holder) if holder else pick, why, _word("enter.take"))


def ask_how(desk: "Desk", enemy: int, district: str = "") -> None:
    """Leads to the pages that any battle begins on. A round's game knows its own district."""

    def go(way: str) -> None:
        from tui.screens.battle.report import ReportPage

        if way == "elsewhere":
            desk.app.open(ReportPage(desk, enemy=enemy, district=district))
        elif way == "here":
            from tui.screens.battle.muster import MusterPage

            desk.app.open(MusterPage(desk, enemy, district))
        else:
            from tui.screens.battle.tabletop_forms import TablePage

            desk.app.open(TablePage(desk, enemy, district, tracked=way == "tracker"))

    busy = next((one.refusal for one in opponents(desk) if one.value == enemy), None)
    choices = [
        Choice(say(f"keys.battle_{way}"), way, refusal=None if way == "elsewhere" else busy)
        for way in ("here", "table", "tracker", "elsewhere")
    ]
    title = say("town_map.how", opponent=desk.campaign.warband(enemy).name)
    desk.app.open(Pick(desk.app, title, choices, go))
