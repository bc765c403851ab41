"""The manual pages and the completion know all that the programs take."""
import re
import shutil
import subprocess

import pytest

from harness import BUILD, SOURCE

PAGES = ["uop.1", "uopd.8", "uopd.yaml.5"]
# Stands in for readline. compopt works only during a real completion.
COMPLETE = """
    compopt() { echo "<$2>"; }
    . "$0"
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _uop "$1" "${COMP_WORDS[-1]#=}"
    echo "${COMPREPLY[@]}"
"""


def found_in(source, pattern):
    found = re.findall(pattern, (SOURCE / source).read_text(), re.MULTILINE)
    assert len(found) > 5, f"the table in {source} has changed its form"
    return found


def page(name):
    return re.sub(r"\\f.|\\", "", (BUILD / "docs/man" / name).read_text())


def complete(program, *words):
    return set(subprocess.check_output(
        ["bash", "-c", COMPLETE, SOURCE / "clients/bash" / program, BUILD / program, *words],
        text=True).split())


def test_every_command_and_option_of_the_client():
    listed = re.findall(r"X\(([a-z]+)_?([a-z]*)\)", (SOURCE / "clients/cli/main.c").read_text())
    names, manual, offered = {name for name, _ in listed}, page("uop.1"), set()
    assert complete("uop", "") == names
    for name in names:
        assert f"\n.SS uop {name}\n" in manual
        actions = {action for owner, action in listed if owner == name and action}
        assert complete("uop", name, "") == (actions or {"<default>"})
        offered |= complete("uop", name, "--")
    options = {option for file in (SOURCE / "clients/cli/cmd").glob("*.[ch]")
               for option in re.findall(r'\{"(?:-., )?(--[a-z-]+)', file.read_text())}
    assert offered == options and options <= set(re.findall(r"--[a-z-]+", manual))


def test_commands_agree_on_an_options_letter_and_value():
    shapes = {(name, letter, bool(value)) for file in (SOURCE / "clients/cli/cmd").glob("*.[ch]")
              for letter, name, value in re.findall(r'\{"(-., )?--([a-z-]+)( ?)', file.read_text())}
    assert len(shapes) == len({name for name, _, _ in shapes})


def test_every_option_and_setting_of_the_daemon():
    options = {f"--{name}" for name in found_in("daemon/options.c", r'"([a-z-]+)", \w+_argument')}
    assert complete("uopd", "--") == options <= set(re.findall(r"--[a-z-]+", page("uopd.8")))
    keys = re.findall(r"\w+", " ".join(found_in("daemon/settings.c", r'KEYS\(("[^)]*)\)')))
    described = re.findall(r"^(?:\.TP\n\.BR?|\.SS) (.*)", page("uopd.yaml.5"), re.MULTILINE)
    assert set(keys) == set(re.findall(r"\w+", " ".join(described)))


@pytest.mark.parametrize("words, expected", [
    (["-H", "ssh", ":", "//me", "@", "lab", "--json", "tok"], {"token"}),
    (["help", "mer"], {"merge"}),
    (["jobs", "--state", "c"], {"cancelled"}),
    (["batch", "--format", "="], {"csv", "jsonl"}),
    (["batch", "-o", ""], {"<default>"}),
    (["measure", "--region", ""], set()),
    (["measure", "--budget-ms", ""], set()),
    (["--local", "--conf-dir", ""], {"<dirnames>"}),
    (["mapping", "check", ""], {"<default>"}),
])
def test_completion_follows_the_line(words, expected):
    assert complete("uop", *words) == expected


@pytest.mark.parametrize("typed, expected", [
    ("", {"skx", "zen4"}), ("skx,z", {"skx,zen4"}), ("/run/", {"<default>"})])
def test_completion_names_hosts(tmp_path, monkeypatch, typed, expected):
    (tmp_path / "uop").mkdir()
    (tmp_path / "uop/hosts").write_text(
        "\ufeff[skx]\r\naddress = https://[fe80]\n# [old]\n [ zen4 ] # upstairs\n[$(date)]\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert complete("uop", "measure", "-H", typed) == expected


@pytest.mark.skipif(not shutil.which("groff"), reason="groff is not installed")
@pytest.mark.parametrize("name", PAGES)
def test_a_page_formats_cleanly(name):
    done = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-z", BUILD / "docs/man" / name],
                          capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and not re.search(r"@\w+@", page(name))
