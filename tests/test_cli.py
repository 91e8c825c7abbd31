"""The command line, as a process."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RECORDS = ROOT / "tests/records"
DUEL = """\
/as Razor
!challenge Moth
/as Moth
!accept
/as Razor
/msg bid style 40 armor 30
/as Moth
/msg bid armor 30 chrome 60 style 35 wires rest
/as Razor
/msg bid chrome 60 wires 20
!trick eat static
/as Moth
!jackout
"""


@pytest.fixture
def netduel(tmp_path):
    home = {name: str(tmp_path / name) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}

    def run(*args, stdin=""):
        done = subprocess.run(
            [sys.executable, "-m", "bot", *map(str, args)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | home | {"PYTHONPATH": str(ROOT)},
            check=False,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_the_terminal_arena_serves_its_site_at_the_address_that_it_gives(tmp_path):
    command = ["-m", "bot", "play", "--data", tmp_path, "--web", "--listen", "127.0.0.1:0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *command], cwd=ROOT, **pipes) as arena:
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", arena.stdout.readline())[1])
        assert port != 0
        site = HTTPConnection("127.0.0.1", port, timeout=20)
        site.request("GET", "/api/arenas/main/ladder")
        assert site.getresponse().status == 200
        site.close()
        arena.communicate()
    assert arena.returncode == 0


def test_a_duel_is_played_kept_exported_verified_and_retold(netduel, tmp_path):
    status, played, errors = netduel(
        "play", "--data", "d", stdin=b"!rep \xff\xfe\n" + DUEL.encode()
    )
    assert (status, errors) == (0, "")
    assert "!practice" in played.splitlines()[0]
    assert "Razor 16,400 RP" in played
    assert "16,400 RP" in netduel("play", "--data", "d", stdin="!rep razor")[1]
    _, exported, _ = netduel("export", "--data", "d")
    assert json.loads(exported)["log"][3]["says"] == "eat static"
    status, told, about = netduel("verify", "-", stdin=exported)
    assert (status, told) == (0, "1 ok\n")
    assert "Duel #1: Razor beat Moth by jack-out. RP: Razor 15,000 to 16,400, Moth" in about
    assert json.loads(exported)["dice"]["commitment"] in about
    assert "Not checked: the handles" in about
    (tmp_path / "one.json").write_text(exported)
    for source in (["1", "--data", "d"], ["one.json"]):
        story = netduel("replay", *source)[1]
        assert "Razor: “eat static”" in story
        assert "Award 40×35 = 1,400" in story
    assert netduel("export", "7", "--data", "d") == (
        2,
        "",
        "netduel: There is no finished duel 7.\n",
    )
    assert "finished duels: 1" in netduel("backup", "copy.db", "--data", "d")[1]


def test_with_no_other_data_the_terminal_arenas_duels_are_meant(netduel):
    netduel("play", stdin=DUEL)
    assert "eat static" in netduel("replay", "1")[1]


def test_verify_reports_each_record(netduel):
    status, told, _ = netduel("verify", RECORDS / "valid.jsonl")
    assert (status, told) == (0, "".join(f"{number} ok\n" for number in range(1, 151)))
    status, told, _ = netduel("verify", "-", stdin=(RECORDS / "invalid.jsonl").read_text() + "{")
    assert (status, told.count(" FAIL: ")) == (1, 31)
    assert told.startswith("1 FAIL: step 4: out of turn\n")
    assert told.splitlines()[-1].startswith("31 FAIL: line 31 is malformed")


def test_init_writes_a_config_that_checks_and_never_overwrites(netduel):
    assert "Wrote netduel.yaml" in netduel("init")[1]
    assert netduel("check")[:2] == (
        0,
        "netduel.yaml is ok.\nArena main: net/#netduel; standard rules.\n",
    )
    assert "left alone" in netduel("init")[2]


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (["run"], "netduel init"),
        (["run", "ircs://irc.example.net/"], "Name a channel"),
        (["run", "https://example.org/#a"], "should look like ircs://"),
        (["run", "--config", "none.yaml"], "Cannot read none.yaml"),
        (["check"], "no netduel.yaml"),
        (["verify", "-"], "no record"),
        (["verify", "."], "Cannot read"),
        (["verify"], "Missing argument"),
        (["export"], "no Netduel database"),
        (["replay", RECORDS / "invalid.jsonl"], "does not hold: step 4"),
        (["play", "--rules", "chess"], "'written' or 'league'"),
        (["play", "--voice", "loud"], "street, plain"),
        (["play", "--data", RECORDS / "valid.jsonl"], "Cannot use the data folder"),
        (["dance"], "No such command"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gets_one_line_and_status_2(netduel, args, why):
    status, told, errors = netduel(*args)
    assert (status, told, errors.count("\n")) == (2, "", 1)
    assert why in errors
