"""A turn in prose, and the report that has it above the dice."""

import re
import shutil

import pytest

from data.words.voice import Voice
from domain.core.say import say, term
from domain.core.table import Event
from saves.db.journal import JournalLine
from saves.exporters.markup import MARKUPS
from saves.exporters.messages import LONGEST, length
from saves.exporters.story import story
from saves.exporters.turn_report import turn_report
from saves.play.replays import replay_of
from saves.play.session import Session
from tests.replay.test_replays import begin, end_turns


def roll(name, does, result, chance=0.5, **args):
    why, results = say(f"telling.does.{does}", **args), (say(f"town.result.{result}"),)
    return say("town.roll", name=name, why=why, verb=1, chance=chance, result=results)


def blow(anna, boris):
    return [
        say("town.moves", name=anna, start="A1", cell="B2"),
        roll(anna, "attack", "miss", target=boris),
        say("town.reroll", name=anna, pool=1),
        roll(anna, "attack", "hit", target=boris),
        say("town.damage", name=boris, why=say("town.bare_hands")),
        say("town.soaks", name=boris, pool=0),
        roll(boris, "soak", "failure"),
        say("town.wounded", name=boris, wounds=2, total=2),
        say("town.shaken", name=boris),
    ]


def test_a_move_a_reroll_a_blow_and_a_failed_soak_are_one_sentence():
    assert story(blow("Anna", "Boris"), Voice("en")) == [
        "Anna moves to B2, where she goes for Boris at the second try and deals him 2 wounds."
    ]
    assert story(blow("Анна", "Борис"), Voice("ru")) == [
        "Анна выходит на B2, где со второй попытки бросается на Бориса и наносит ему 2 ранения."
    ]


def test_those_who_do_the_same_share_a_sentence():
    moves = [say("doors.moves", name=name, cell=cell) for name, cell in ("A1", "A2", "B3", "C4")]
    flights = [say("doors.nerve.flees", name=name) for name in "DE"]
    assert story([*moves, *flights], Voice("en")) == [
        "A moves to 2, B to 3 and C to 4. D and E flee the field."
    ]


def test_a_line_with_no_retelling_is_told_as_the_log_has_it():
    skipped, voice = say("battle.skipped", name="Anna", why=say("battle.is_over")), Voice("en")
    assert story([skipped], voice) == [voice(skipped)]


def test_a_failed_spell_is_not_told_as_cast():
    told = story([roll("Anna", "spells", "failure", power=term("spells", "Bolt"))], Voice("en"))
    assert told == ["Anna casts Bolt, but nothing comes of it."]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_whole_battle_is_told_with_no_dice_and_with_everyone_who_fell(fought, language):
    events = [event for turn in replay_of(fought, 1).turns for event in turn.events]
    text = " ".join(story((one.say for one in events), Voice(language, fought.name_of)))
    assert not re.search(r"\bd\d|[%\[?{]", text)
    assert all(one.say.args["name"] in text for one in events if one.career)


@pytest.mark.parametrize(
    ("style", "opens", "closes"),
    [
        ("bbcode", "[spoiler]", "[/spoiler]"),
        ("md", "<details>", "</details>"),
        ("html", "<details>", "</details>"),
        ("discord", "||", "||"),
        ("text", "The dice", "to act"),
    ],
)
def test_the_report_hides_the_dice_whatever_a_player_has_typed(
    fought_saves, tmp_path, style, opens, closes
):
    with Session.open(shutil.copy(fought_saves("town"), tmp_path / "a.warband")) as session:
        events = [event for turn in replay_of(session, 1).turns[2:5] for event in turn.events]
        events.append(Event(say("town.shaken", name="[/spoiler]</details>||<script>")))
        begin(session)
        end_turns(session, 2)
        log, markup = [JournalLine(0, 0, event, False) for event in events], MARKUPS[style]
        text = turn_report(
            session.campaign, session.rules, log, Voice("en", session.name_of), markup
        )
    before, after = text.partition(opens)[0], text.rpartition(closes)[2]
    assert "goes for" in before and "Wild Die" in text
    assert "Wild Die" not in before + after
    assert "A B C D" in after
    assert style in ("text", "discord") or text.count(closes) == 1
    assert style == "text" or not re.search(r"(?<!\\)<script", text)
    for message in markup.messages(text):
        assert length(message) <= LONGEST and message.count("||") % 2 == 0
        assert "Wild Die" not in re.sub(r"(?s)\|\|.*?\|\|", "", message)
