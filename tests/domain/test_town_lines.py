from dataclasses import replace

import pytest

from data.words.vocabulary import vocabulary
from data.words.voice import Voice
from domain.core.say import BadInput, Refusal
from domain.orders.market import Buy
from domain.orders.roster import Hire
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.streets.surgeon import Operate
from domain.state.aftermath import Favour
from domain.streets.errands import options
from domain.streets.stakes import offers
from domain.streets.story import event_of
from domain.typed_orders.headings import LineReader
from domain.typed_orders.prompting import Completer, forecast
from tests.support.typed_town import after_a_battle, named, orders, with_dice


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with after_a_battle(tmp_path_factory.mktemp("town") / "club.warband") as session:
        yield session


@pytest.fixture(scope="module")
def ids(club):
    return {one.name: one.id for one in (*club.campaign.fighters, *club.campaign.warbands)}


def read(club, text, campaign=None):
    words, home = vocabulary(club.rules.pack), club.campaign.warbands[0].id
    return list(LineReader(campaign or club.campaign, club.rules, words, home=home).read(text))


def test_every_step_reads_alike_in_both_languages(club, ids):
    own, ash, marta, kuzma = (ids[one] for one in ("Lantern", "Ash Street", "Marta", "Kuzma"))
    lines = {
        RunErrand(own, marta): ("Marta: errand", "marta: поручение"),
        RunErrand(own, marta, "search"): ("Marta: errand search the ruins", "Mar: поручение обыск"),
        RunErrand(own, marta, "seek", "spyglass"): (
            "Marta: errand seek spyglass",
            "Marta: поручение искать редкости подзорную трубу",
        ),
        RunErrand(own, marta, "lean", "mill"): (
            "Marta: errand lean on Windmill",
            "Marta: поручение нажим на мельницу",
        ),
        RunErrand(own, marta, "drill", str(ids["Osip"])): (
            "Marta: errand drill Osip",
            "Marta: поручение муштра osi",
        ),
        MeetEvent(own): ("event", "событие"),
        CloseBooks(ash): ("street: close books", "Ash Street: подвести счет"),
        Operate(own, marta): ("Marta: surgeon", "Marta: костоправ"),
        Build(own, "yard"): ("build drill yard", "построить двор"),
        NameRansom(own, kuzma, 20): ("ransom Kuzma for 20", "Kuzma: выкуп 20"),
        PayRansom(ash, kuzma): ("pay ransom for Kuzma", "выкупить Kuzma"),
        LetGo(own, kuzma): ("let go Kuzma", "Kuzma: отпустить"),
        ChooseStake(ash, own, "market"): ("Ash: stake market", "Ash: ставка рынок"),
        ChooseStake(ash, own): ("Ash: stake rescue", "Ash: ставка пленные"),
        Buy(own, "spyglass", marta): ("Marta: buy spyglass", "Marta: купить трубу"),
        Hire(own, "agafya", "Old Mac-Key"): (
            "hire agafya as Old Mac-Key",
            "нанять Агафью как Old Mac-Key",
        ),
        Hire(own, "agafya", "Agafya Latch"): ("hire Latch",),
        Hire(own, "agafya", "Агафья Щеколда"): ("нанять agafya",),
    }
    for order, texts in lines.items():
        assert [read(club, text) for text in texts] == [[order]] * len(texts)
    assert read(club, "build yard; close books") == [Build(own, "yard"), CloseBooks(own)]
    assert read(club, "errands")[:2] == [RunErrand(own, marta), RunErrand(own, ids["Osip"])]


def test_a_course_goes_by_number_or_name(club, ids):
    pack, own = club.rules.pack, ids["Lantern"]
    seeded = (replace(club.campaign, seed=seed) for seed in range(50))
    campaign = next(one for one in seeded if pack.events[event_of(one, pack, own)].courses)
    name = pack.events[event_of(campaign, pack, own)].courses[1].name
    for words in ("2", name.en, name.in_language("ru")):
        assert read(club, f"event {words}", campaign) == [MeetEvent(own, 1)]
    with pytest.raises(BadInput, match=r"town_orders\.unknown"):
        read(club, "event 9", campaign)


def test_either_captive_may_be_named_first_in_an_exchange(club, ids):
    campaign = club.campaign.with_fighter(replace(named(club, "Osip"), held_by=ids["Ash Street"]))
    swap = [Exchange(ids["Lantern"], ids["Kuzma"], ids["Osip"])]
    assert read(club, "exchange Kuzma for Osip", campaign) == swap
    assert read(club, "обменять Osip на Kuzma", campaign) == swap


@pytest.mark.parametrize(
    ("line", "kind", "why"),
    [
        ("close books", BadInput, 'Say whose order it is: "Warband: close books".'),
        ("Lantern: errand search", BadInput, 'Say who does it: "Name: errand".'),
        ("Marta: errand saerch", BadInput, 'Did you mean "search"?'),
        ("Marta: errand scout Osip", BadInput, '"osip" means nothing after "errand".'),
        ("Lantern: build", BadInput, 'Say which after "build": Infirmary, '),
        ("ransom Kuzma", BadInput, "Name the sum last"),
        ("exchange Kuzma", BadInput, "Name both captives"),
        ("Marta: errand tend", Refusal, "Nobody is laid up."),
        ("Ash: let go Kuzma", Refusal, "Kuzma is not held by that warband."),
        ("Lantern: stake mint", Refusal, "Ash Street stands lower"),
        ("Marta: buy spyglass", Refusal, "spyglass is rare, and not on sale now"),
        ("Marta: errand search; errand scout", Refusal, "Marta cannot run an errand now"),
    ],
)
def test_a_bad_line_says_why(club, line, kind, why):
    with pytest.raises(kind) as raised:
        orders(club, line)
    assert why in Voice("en", club.name_of)(raised.value.why)


def test_without_the_town_its_lines_say_so(club):
    with pytest.raises(Refusal, match=r"town_orders\.off"):
        read(club, "Marta: errand search", replace(club.campaign, town=()))


def test_a_line_may_build_on_an_errand_whose_table_is_uneven(club, ids):
    band = club.campaign.warband(ids["Lantern"])
    campaign = club.campaign.with_warband(
        replace(band, favours=(Favour("hireling", "agafya", 100),))
    )
    text = "Marta: errand recruit\nOsip: errand seek spyglass; buy spyglass\nLantern: hire agafya"
    kinds = [type(one) for one in orders(club, text, campaign)]
    assert kinds == [RunErrand, RunErrand, Buy, Hire]


def test_tab_offers_what_is_open_now(club, ids):
    voice = Voice("en", club.name_of)

    def endings(text, home="Lantern"):
        def word(key):
            return words.keywords(key)[0]

        words = vocabulary(club.rules.pack)
        return Completer(club.campaign, club.rules, words, voice, word, ids[home]).endings(text)[1]

    assert endings("")[:5] == ["event", "errands", "close books", "ransom", "let go"]
    assert endings("Marta: er") == ["errand"]
    assert endings("Marta: errand s") == ["search", "seek", "scout"]
    assert endings("Marta: errand Lean on a district ") == ["Windmill"]
    assert endings("Marta: errand seek spy") == ["Spyglass"]
    assert endings("Lantern: close b") == ["close books"]
    assert endings("ransom ") == endings("pay ransom K", "Ash Street") == ["Kuzma"]
    offered = offers(club.campaign, club.rules, ids["Ash Street"], ids["Lantern"])
    names = [club.rules.pack.districts[one.district].name.en for one in offered]
    assert endings("stake ", "Ash Street") == [*names, "rescue"]


def test_an_errand_shows_its_odds_and_takes_typed_dice(club, ids):
    (order,) = orders(club, "Marta: errand scout")
    his = options(club.campaign, club.rules, named(club, "Marta"))
    odds = next(one.trial.odds for one in his if one.errand == "scout")
    assert odds and forecast(order, club.campaign, club.rules)[0].odds == odds
    with_dice(club, order, 1, 1)
    assert club.campaign.warband(ids["Lantern"]).favours == (Favour("scouted", "", -1),)
    club.undo()
