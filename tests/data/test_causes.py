import errno
import os
import re
import sqlite3

import pytest

from data.reading.causes import SYSTEM, cause_in, system_cause
from data.reading.faults import parse_toml
from data.words.voice import Voice, catalogue
from domain.core.say import BadInput
from saves.disk.errors import guarded
from saves.importers.reading import _json


def refusal(read, text):
    with pytest.raises(BadInput) as refused:
        read(text)
    return Voice("ru")(refused.value.why)


def test_every_listed_failure_of_the_system_has_words():
    causes = [system_cause(OSError(getattr(errno, code), "English")) for code in SYSTEM]
    assert {cause.id.removeprefix("causes.") for cause in causes} == {
        key for key in catalogue("ru", "causes") if key.startswith("system.")
    }


def test_a_failure_that_is_not_known_keeps_its_own_words():
    rare = os.strerror(errno.EDOM)
    assert Voice("ru")(system_cause(OSError(errno.EDOM, rare))) == rare
    assert Voice("ru")(cause_in("Something {new}")) == "Something {new}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = слово", "текст берут в кавычки"),
        ("= 1", "ключ = значение"),
        ("a. = 1", "ключ пропущен"),
        ("a 1", "нужен знак ="),
        ("a = 1 2", "что-то лишнее"),
        ("a = 1\na = 2\n", "уже заданы"),
        ("[a]\n[a]", "уже заданы"),
        ("a = {b = 1, b = 2}", "уже заданы"),
        ("a = [1 2]", "не закрыта квадратная скобка"),
        ("[a\n", "не закрыта квадратная скобка"),
        ("a = {b = 1", "не закрыта фигурная скобка"),
        ('a = "b', "не закрыта кавычка"),
        ("a = 'b", "не закрыта кавычка"),
        ('a = "b\nc = 1', "перенос строки"),
        (r'a = "\q"', "косая черта"),
        ("a = 2001-02-30", "даты не бывает"),
    ],
)
def test_broken_toml_is_explained_in_russian(text, cause):
    told = refusal(parse_toml, text)
    assert cause in told and set(re.findall("[A-Za-z]+", told)) <= {"TOML"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{a: 1}", "ключ в двойных кавычках"),
        ('{"a" 1}', "нужно двоеточие"),
        ("[1 2]", "нужна запятая"),
        ("[a]", "значение пропущено"),
        ("{} {}", "что-то лишнее"),
        (r'["\q"]', "косая черта"),
        ('["a\nb"]', "перенос строки"),
    ],
)
def test_broken_json_is_explained_in_russian(text, cause):
    assert cause in refusal(_json, text)


def test_a_failure_of_sqlite_is_explained_in_russian(tmp_path):
    def open_a_folder(path):
        with guarded(path):
            sqlite3.connect(path)

    assert "(файл не открывается)" in refusal(open_a_folder, tmp_path)
