"""`warband simulate`: let the computer fight a mission many times, or play whole seasons."""

import sys
from collections.abc import Callable, Collection
from pathlib import Path

import click

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput, fold, say, term
from domain.opponent.seasons import MOST_SEASONS, MOST_WARBANDS, Seasons, SeasonTally
from domain.opponent.simulation import DEFAULT_SEED, MOST_BATTLES, Matchup, stock_campaign
from domain.opponent.simulation_tally import Tally, rate, verdict
from domain.opponent.strengths import STRENGTHS
from domain.orders.computer import strength_name
from domain.state.pack import Pack
from domain.typed_orders.words import quoted, suggestion
from tui.cli.pack_file import read_pack
from tui.cli.season_figures import season_report, season_summary
from tui.cli.usage import FILE, Command, Number, OneOf, json_option
from tui.console import DONE, INTERRUPTED, REFUSED, Console
from tui.simulator import MOST_JOBS, Run, Simulation, T
from tui.widgets import glyphs
from tui.widgets.forecast import forecast
from tui.widgets.layout import gauge
from tui.widgets.lines import Line, text_of

WIDTH = 78
_WARBANDS, _SEASONS = 6, 20
_OF_BATTLES, _OF_SEASONS = ("mission", "factions", "battles"), ("warbands", "seasons")
_PROGRESS_BAR = 30
_PROGRESS_EVERY = 0.25
_CLEAR_LINE = "\r\x1b[K"
_ASCII = str.maketrans({glyphs.FULL: "#", glyphs.EMPTY: ".", glyphs.ACROSS: "-"})


def _ids(kind: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """For Tab in a shell: the stock ids of that kind, after any comma."""

    def complete(ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
        sets = [ctx.params["rules"]] if ctx.params.get("rules") in RULE_SETS else RULE_SETS
        tables = [STRENGTHS] if kind == "players" else [getattr(stock_pack(s), kind) for s in sets]
        before, comma, begun = typed.rpartition(",")
        keys = dict.fromkeys(key for table in tables for key in table)
        return [before + comma + key for key in keys if key.startswith(begun)]

    return complete


@click.command("simulate", cls=Command)
@click.option("--mission", metavar="ID", shell_complete=_ids("missions"))
@click.option("--factions", metavar="A,B", shell_complete=_ids("factions"))
@click.option("--battles", type=Number(1, MOST_BATTLES))
@click.option("--season", is_flag=True)
@click.option("--warbands", type=Number(2, MOST_WARBANDS))
@click.option("--seasons", type=Number(1, MOST_SEASONS))
@click.option("--players", metavar="A,B", shell_complete=_ids("players"))
@click.option("--jobs", type=Number(1, MOST_JOBS))
@click.option("--rules", type=OneOf(RULE_SETS))
@click.option("--pack", "pack_file", type=FILE, metavar="FILE")
@json_option
@click.pass_obj
def command(
    console: Console,
    mission: str | None,
    factions: str | None,
    battles: int | None,
    season: bool,
    warbands: int | None,
    seasons: int | None,
    players: str | None,
    jobs: int | None,
    rules: str | None,
    pack_file: str | None,
    as_json: bool,
) -> int:
    _require_one_kind(season)
    seed = DEFAULT_SEED if console.seed is None else console.seed
    if mission is None or factions is None or battles is None:
        pack = _pack(console, "", rules or (None if pack_file else "town"), pack_file)
        strength = _known("player", players or "simple", STRENGTHS)
        plan = Seasons(pack, warbands or _WARBANDS, strength, seed)
        return _play_seasons(
            console, Run(plan, seasons or _SEASONS, jobs, SeasonTally()), plan, as_json
        )
    pack = _pack(console, mission, rules, pack_file)
    mission = _known("mission", mission, pack.missions)
    sides = _pair("--factions", "faction", factions, pack.factions)
    strengths = _pair("--players", "player", "best,best" if players is None else players, STRENGTHS)
    console.voice = Voice(console.language, pack.name_of)
    in_force = make_rules(pack)
    campaign = stock_campaign(in_force, sides, console.language, seed)
    first, second = campaign.warbands
    matchup = Matchup(campaign, pack, (first.id, second.id), mission, strengths, seed)
    matchup.check(in_force)

    run = Simulation(matchup, battles, jobs)
    _see_through(run, console.voice, "simulate.progress")
    if run.failure:
        console.complain(run.failure)
        return REFUSED
    if run.tally.battles and as_json:
        console.print_json(_summary(matchup, sides, run.tally))
    elif run.tally.battles:
        console.print(_report(console.voice, matchup, sides, run.tally))
    if run.is_cancelled:
        console.complain(say("simulate.stopped", done=run.tally.battles, total=battles))
    return INTERRUPTED if run.is_cancelled else DONE


def _require_one_kind(season: bool) -> None:
    """Battles need their three options, and neither kind of run takes the other's."""
    context = click.get_current_context()
    for param in context.command.params:
        is_given = context.params.get(param.name or "") is not None
        if param.name in _OF_BATTLES and not season and not is_given:
            raise click.MissingParameter(ctx=context, param=param)
        if is_given and param.name in (_OF_BATTLES if season else _OF_SEASONS):
            told = "simulate.season.not_with" if season else "simulate.season.only_with"
            raise BadInput(told, option=param.opts[0])


def _play_seasons(console: Console, run: Run[SeasonTally], plan: Seasons, as_json: bool) -> int:
    console.voice = Voice(console.language, plan.pack.name_of)
    plan.check(make_rules(plan.pack))
    _see_through(run, console.voice, "simulate.season.progress")
    if run.failure:
        console.complain(run.failure)
        return REFUSED
    if run.done and as_json:
        console.print_json(season_summary(plan, run.tally))
    elif run.done:
        console.print(season_report(console.voice, plan, run.tally))
    if run.is_cancelled:
        console.complain(say("simulate.season.stopped", done=run.done, total=run.count))
    return INTERRUPTED if run.is_cancelled else DONE


def _pack(console: Console, mission: str, rules: str | None, pack_file: str | None) -> Pack:
    if pack_file is not None:
        return read_pack(console, Path(pack_file), rules or "")
    if rules:
        return stock_pack(rules)
    owners = {key: one for one in RULE_SETS for key in stock_pack(one).missions}
    return stock_pack(owners[_known("mission", mission, owners)])


def _known(kind: str, word: str, known: Collection[str]) -> str:
    for key in known:
        if fold(key) == fold(word):
            return key
    word, hint = quoted(word), suggestion(word, known)
    raise BadInput(f"simulate.unknown.{kind}", word=word, hint=hint, known=tuple(known))


def _pair(option: str, kind: str, text: str, known: Collection[str]) -> tuple[str, str]:
    words = [word.strip() for word in text.split(",")]
    if len(words) != 2 or not all(words):
        raise BadInput("simulate.needs_pair", option=option, known=tuple(known))
    return _known(kind, words[0], known), _known(kind, words[1], known)


def _see_through(run: Run[T], voice: Voice, progress: str) -> None:
    """Returns when the run has ended, at its last trial or at Ctrl+C."""
    try:
        run.start()
        while not run.wait(_PROGRESS_EVERY):
            count = voice(progress, done=run.done, total=run.count)
            _show_progress(f"{_plain(gauge(run.done / run.count, _PROGRESS_BAR))} {count}")
    except KeyboardInterrupt:
        run.cancel()
        run.wait()
    finally:
        if not run.wait(0):
            run.cancel()
    _show_progress("")


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)


def _plain(row: Line) -> str:
    return text_of(row).translate(_ASCII)


def _report(voice: Voice, matchup: Matchup, factions: tuple[str, str], tally: Tally) -> list[str]:
    names = [
        f"{voice(term('factions', faction))} ({letter})"
        for letter, faction in zip("AB", factions, strict=True)
    ]
    heading = voice(
        "simulate.heading",
        mission=term("missions", matchup.mission),
        battles=tally.battles,
        a=strength_name(matchup.strengths[0]),
        b=strength_name(matchup.strengths[1]),
        seed=str(matchup.seed),
    )
    return [heading, "", *map(_plain, forecast(voice, matchup, names, tally, WIDTH))]


def _summary(matchup: Matchup, factions: tuple[str, str], tally: Tally) -> dict[str, object]:
    return {
        "battles": tally.battles,
        "wins": tally.wins,
        "draws": tally.draws,
        "rules": matchup.pack.rules,
        "mission": matchup.mission,
        "factions": factions,
        "players": matchup.strengths,
        "seed": matchup.seed,
        "win_rates": [rate(wins, tally.battles)._asdict() for wins in tally.wins],
        "side_wins": tally.side_wins,
        "verdict": verdict(tally.wins)._asdict(),
        "side_verdict": verdict(tally.side_wins)._asdict(),
        "rounds": {
            "mean": tally.mean_rounds,
            "least": min(tally.lengths),
            "most": max(tally.lengths),
        },
        "fighters": [
            [
                {"name": one.name, "death_risk": tally.risk(one.id)}
                for one in matchup.campaign.fielded(warband)
            ]
            for warband in matchup.warbands
        ],
    }
