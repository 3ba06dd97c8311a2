import pytest

from data.reading.text_files import decoded, read_text
from data.words.voice import Voice
from domain.core.say import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_editor_s_file_reads_the_same(tmp_path, encoding):
    path = tmp_path / "notes.txt"
    path.write_bytes("Анна\r\nBoris\r".encode(encoding))
    assert read_text(path) == "Анна\nBoris\n"


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (None, "no such file"),
        (b"\x89PNG\0\0", "not a text file"),
        ("a\nАнна".encode()[:-1], "line 2: The text is damaged"),
        pytest.param(b"x" * 2049, "larger than 2 kB", id="large"),
    ],
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, content, told):
    path = tmp_path / "notes.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(BadInput) as raised:
        read_text(path, 2048)
    message = Voice("en")(raised.value.why)
    assert str(path) in message
    assert told in message


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(BadInput, match="folder"):
        read_text(tmp_path)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["Ян", "name,fighting\nBob,к8", "Её ёж", "Имя;Опыт\nЛука;5"])
def test_a_short_russian_file_needs_no_mark(text, encoding):
    assert decoded(text.encode(encoding), "file") == text


@pytest.mark.parametrize("text", ["Zoë", "name,xp\nRené Müller,5", "Bob’s axe – à la carte"])
def test_a_short_western_file_is_not_taken_for_russian(text):
    assert decoded(text.encode("cp1252"), "file") == text
