"""The campaign as static pages, with no scripts and nothing to fetch."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from data.words.voice import Voice
from domain.core.say import Arg, Refusal, printable, say, term
from domain.league.records import account_of
from domain.state.campaign import Warband
from domain.state.fighter import Fighter
from domain.state.record import BattleRecord, Party
from domain.streets.story import known_as
from domain.warband.economy import rating
from saves.exporters import telling
from saves.exporters.annals import Annals, Chapter
from saves.exporters.chronicle import PARTS, lead
from saves.exporters.roster import about, duties
from saves.exporters.site_folder import INDEX, TOWN
from saves.exporters.site_league import season_pages
from saves.exporters.site_parts import BREAK, Cell, Page, Pen, Section, Text
from saves.exporters.site_town import town_page
from saves.exporters.town_news import holdings
from saves.play.session import Session

_TEMPLATE = Path(__file__).with_name("site.html")
_WARBANDS, _FIGHTERS, _BATTLES = "warbands.html", "fighters.html", "battles.html"
_TABS = {
    INDEX: "season.section.standings",
    TOWN: "town_news.town",
    _WARBANDS: "news.site.warbands",
    _FIGHTERS: "news.site.fighters",
    _BATTLES: "news.site.battles",
}
_CAREER = ("news.site.battles", "news.site.kills", "news.site.xp")


def site(session: Session, language: str) -> dict[str, str]:
    """Each page by the name of its file."""
    if session.is_remote:
        raise Refusal("seats.no_files")
    voice = Voice(language, session.name_of)
    pen = Pen(Annals(session), voice)
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = jinja.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    name = printable(session.campaign.name)
    tabs = {file: label for file, label in _TABS.items() if file != TOWN or session.campaign.town}
    return {
        page.file: template.render(page=page, voice=voice, campaign=name, tabs=tabs)
        for page in _pages(pen)
    }


def _pages(pen: Pen) -> Iterator[Page]:
    campaign = pen.campaign
    records = [one for one in pen.annals.records if one.stage in ("decided", "void")]
    records = [one for one in records if one.sides[0].outcome][::-1]
    best = sorted(campaign.fighters, key=lambda one: (-one.kills, -one.xp))
    yield from season_pages(pen)
    yield from [town_page(pen)] if campaign.town else ()
    for file, sections in (
        (_WARBANDS, [_warbands(pen)]),
        (_FIGHTERS, _rolls(pen, best, "", with_warband=True)),
        (_BATTLES, [_battles(pen, "", records)]),
    ):
        yield Page(file, file, pen.voice(_TABS[file]), [], sections)
    yield from (_warband(pen, band, records) for band in campaign.warbands)
    yield from (_fighter(pen, one) for one in campaign.fighters)
    yield from (_battle(pen, one) for one in records)


def _warbands(pen: Pen) -> Section:
    campaign = pen.campaign
    rows = [
        [
            [pen.warband(band.id), BREAK, pen.text(_faction(band), "dim")],
            *pen.cells(len(campaign.roster(band.id)), len(campaign.results_of(band.id))),
            *pen.cells(rating(campaign, pen.rules, band.id)),
        ]
        for band in campaign.warbands
    ]
    columns = ("news.site.fighters", "news.site.battles", "season.column.rating")
    return Section("", pen.headings("season.column.warband", *columns), rows, style="figures")


def _faction(band: Warband) -> Arg:
    faction = [term("factions", band.faction)] if band.faction else []
    return (*faction, *[say("news.site.retired")] * band.retired)


def _rolls(pen: Pen, fighters: list[Fighter], title: str, *, with_warband: bool) -> list[Section]:
    """The living, then the fallen."""

    def row(one: Fighter) -> list[Cell]:
        below = pen.warband(one.warband) if with_warband else pen.text(_headline(pen, one))
        who = [pen.fighter(one.id), BREAK, below._replace(style="dim")]
        return [who, *pen.cells(one.battles, one.kills, one.xp)]

    headings = pen.headings("exports.name", *_CAREER)
    return [
        Section(name, headings, [row(f) for f in fighters if f.dead == dead], style="figures")
        for name, dead in ((title, False), (pen.voice("season.honours.fallen"), True))
    ]


def _headline(pen: Pen, one: Fighter) -> Arg:
    state = () if one.dead else duties(pen.bands[one.warband], one)
    return (*pen.rules.sheets.card(one).headline, *state)


def _battles(pen: Pen, title: str, records: Iterable[BattleRecord]) -> Section:
    def row(one: BattleRecord) -> list[Cell]:
        where = pen.text((say("season.name", season=one.season), *telling.setting(one)), "dim")
        void = [pen.text(say("news.site.void"), "dim")]
        sides = pen.sides(one.sides) if one.stage == "decided" else void
        return [[pen.battle(one), BREAK, where], sides]

    headings = pen.headings("news.site.battle", "news.site.sides")
    return Section(title, headings, [row(one) for one in records], style="games")


def _warband(pen: Pen, band: Warband, records: list[BattleRecord]) -> Page:
    own = [one for one in pen.campaign.fighters if one.warband == band.id]
    fought = [one for one in records if band.id in one.warbands and one.stage == "decided"]
    stash = tuple(term("gear", item.kind) for item in band.stash)
    sections = [
        *_rolls(pen, own, pen.voice("news.site.fighters"), with_warband=False),
        Section(
            pen.voice("town_news.in_town"),
            items=pen.cells(*holdings(pen.campaign, pen.rules.pack, band.id)),
        ),
        _battles(pen, pen.voice("news.site.battles"), fought),
        Section(pen.voice("news.site.stash"), items=pen.cells(stash) if stash else []),
    ]
    facts = (*about(pen.campaign, pen.rules, band), *[say("news.site.retired")] * band.retired)
    own_link = pen.warband(band.id)
    return Page(
        own_link.href, _WARBANDS, own_link.text, [pen.text(facts)], sections, own_link.banner
    )


def _fighter(pen: Pen, one: Fighter) -> Page:
    card, voice = pen.rules.sheets.card(one), pen.voice
    career = zip(pen.headings(*_CAREER), map(str, (one.battles, one.kills, one.xp)), strict=True)
    stats = [(voice(name), voice.value(value)) for name, value in card.stats]
    stats += [(voice(figure.label), str(figure.value)) for figure in card.figures]
    life = [
        _day(pen, step, one.id) if isinstance(step, Chapter) else [pen.text(step.say)]
        for step in pen.annals.lives[one.id]
    ]
    sections = [
        Section("", figures=list(career)),
        Section(voice("news.site.sheet"), figures=stats, items=pen.cells(*card.lines)),
        Section(voice("news.site.life"), items=life, style="life"),
        Section(voice("news.site.notes"), items=pen.cells(*filter(None, one.notes.splitlines()))),
    ]
    told = [pen.warband(one.warband), BREAK, pen.text(_headline(pen, one))]
    if one.dead:
        told.append(pen.text(say("news.site.dead"), "tag lost"))
    return Page(f"fighter-{one.id}.html", _FIGHTERS, voice.value(known_as(one)), told, sections)


def _day(pen: Pen, chapter: Chapter, fighter: int) -> Cell:
    """One battle in a fighter's life."""
    record = chapter.record
    told = [pen.battle(record), pen.text(telling.result(pen.campaign, record))]
    fates = (fate for side in chapter.sides for fate in side.fates if fate.fighter == fighter)
    if fate := next(fates, None):
        ended = pen.rules.careers.endings[fate.ended]
        told += [BREAK, pen.text(say("news.site.fate", ended=ended, kills=fate.kills), "dim")]
    elif fighter in chapter.fought:
        told += [BREAK, pen.text(chapter.fought[fighter].say, "dim")]
    deeds = [one for one in chapter.fight if fighter in one.fighters]
    since = [one for one in chapter.camp if one.battle and fighter in one.fighters]
    for event in (*deeds, *chapter.harm_to(fighter), *since):
        told += [BREAK, pen.text(event.say)]
    return told


def _battle(pen: Pen, record: BattleRecord) -> Page:
    file, title = f"battle-{record.id}.html", pen.voice("exports.battle", battle=record.id)
    where = pen.text((say("season.name", season=record.season), *telling.setting(record)), "dim")
    chapter = pen.annals.chapters.get(record.id)
    if chapter is None:
        why = say("league.because", reason=record.reason) if record.reason else ""
        void = pen.text(say("league.voided", battle=record.id, why=why))
        sides = Section(pen.voice("news.site.sides"), items=[[pen.side(s)] for s in record.sides])
        return Page(file, _BATTLES, title, [where, BREAK, void], [sides])
    sections = [
        Section(pen.voice("news.site.sides"), items=[pen.sides([one]) for one in record.sides]),
        *(_line_up(pen, chapter, side) for side in chapter.sides),
        *(
            Section(pen.voice(part), items=pen.cells(*(one.say for one in events_of(chapter))))
            for part, events_of in PARTS.items()
        ),
    ]
    told = Text(printable(lead(pen.campaign, chapter, pen.voice)))
    return Page(file, _BATTLES, title, [where, BREAK, told], sections)


def _line_up(pen: Pen, chapter: Chapter, side: Party) -> Section:
    """Format 1 kept no account, so there the journal says who fought."""
    columns = ["exports.name", "news.site.ended", "news.site.kills"]
    account = account_of(pen.campaign, chapter.record.id, side.warband) if side.warband else None
    rows: dict[int, tuple[Arg, ...]] = {
        fighter: (event.say.args["ended"], event.say.args.get("kills", ""))
        for fighter, event in chapter.fought.items()
        if event.warband == side.warband
    }
    if account:
        columns.append("news.site.xp")
        endings, toll = pen.rules.careers.endings, account.toll_of
        rows = {
            one.fighter: (endings[one.ended], one.kills, toll(one.fighter).awarded or "")
            for one in account.fates
        }
    cells = [
        [[pen.fighter(fighter, pen.annals.name_in(chapter, fighter))], *pen.cells(*values)]
        for fighter, values in rows.items()
    ]
    return Section(pen.side(side).text, pen.headings(*columns), cells, style="figures")
