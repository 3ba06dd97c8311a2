import shutil
import subprocess

import pytest

from tui.cli import main


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("s", ["plain,show", "plain,season", "plain,serve", "plain,seats", "plain,simulate"]),
        ("pack a", ["plain,adopt"]),
        ("new --sa", ["plain,--sample"]),
        ("--lang ", ["plain,en", "plain,ru"]),
        ("--seed x --help new --rules d", ["plain,doors"]),
        ("simulate --factions watch,ra", ["plain,watch,rats"]),
        ("--save le", ["file,le"]),
        ("play du", ["file,du"]),
        ("pack check ho", ["file,ho"]),
        ("nonsense zz", []),
    ],
)
def test_tab_offers(typed, offered, capsys, monkeypatch):
    monkeypatch.setenv("_WARBAND_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"warband {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split(" "))))
    assert main([]) == 0
    printed = capsys.readouterr()
    assert (printed.out.split(), printed.err) == (offered, "")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script(shell, capsys, monkeypatch):
    monkeypatch.setenv("_WARBAND_COMPLETE", f"{shell}_source")
    assert main([]) == 0
    script = capsys.readouterr().out
    assert f"_WARBAND_COMPLETE={shell}_complete" in script
    if shutil.which(shell):
        subprocess.run([shell, "-n"], input=script, text=True, check=True)


def test_an_unknown_shell_gets_the_list(capsys, monkeypatch):
    monkeypatch.setenv("_WARBAND_COMPLETE", "csh_source")
    assert main([]) == 2
    assert "bash_source, zsh_source, fish_source" in capsys.readouterr().err
