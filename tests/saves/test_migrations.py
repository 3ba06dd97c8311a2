import pytest

from domain.core.say import BadInput
from saves.campaigns.check import check
from saves.db import migrations, schema
from saves.disk.backups import backups_of
from saves.play.session import Session
from tests.support.saves import files_beside, sql

NOW = schema.FORMAT
SCRIPT = """
from peewee import TextField

def up(migrator, db):
    migrator.migrate(migrator.add_column("warband", "motto", TextField(null=True)))
    db.execute_sql("UPDATE campaign SET name = 'Later', body = json_set(body, '$.name', 'Later')")
"""


@pytest.fixture
def script(path, tmp_path, monkeypatch):
    """The script of a made-up next format."""
    script = tmp_path / f"{NOW + 1:04}_add_motto.py"
    script.write_text(SCRIPT)
    monkeypatch.setattr(migrations, "SCRIPTS", tmp_path)
    monkeypatch.setattr(schema, "FORMAT", NOW + 1)
    return script


def test_every_format_has_its_script():
    numbers = sorted(int(script.name[:4]) for script in migrations.SCRIPTS.glob("[0-9]*.py"))
    assert numbers == list(range(2, NOW + 1))


def test_an_older_save_is_backed_up_and_upgraded_once(path, script):
    for _ in range(2):
        with Session.open(path) as session:
            assert session.campaign.name == "Later"
    assert sql(path, "PRAGMA user_version") == [(NOW + 1,)]
    assert sql(path, "SELECT DISTINCT motto FROM warband") == [(None,)]
    (backup,) = backups_of(path)
    assert (backup.reason, sql(backup.path, "PRAGMA user_version")) == ("upgrade", [(NOW,)])


def test_looking_at_an_older_save_upgrades_nothing(path, script):
    before = files_beside(path)
    with Session.open(path, read_only=True) as session:
        assert session.campaign.name == "Later"
    assert check(path) == []
    assert (files_beside(path), backups_of(path)) == (before, [])


@pytest.mark.parametrize("when", ["True", "db.database != ':memory:'"], ids=["rehearsal", "file"])
def test_a_failed_upgrade_leaves_the_file_as_it_was(path, script, when):
    script.write_text(f"{SCRIPT}    if {when}: db.execute_sql('DROP TABLE nowhere')\n")
    before = files_beside(path)
    with pytest.raises(BadInput, match="upgrade_failed"):
        Session.open(path)
    assert files_beside(path) == before
