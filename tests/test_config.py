"""Configs are only read here. None of their hosts is ever connected to."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config.loader import EXAMPLE, config_for_url, configured_data, load_config
from bot.config.model import Config
from bot.config.rulesets import RulesSection, parse_rules
from bot.durations import parse_duration, show_duration
from bot.errors import UserError
from rules.duel.ruleset import STANDARD, WRITTEN

GOOD = """\
networks:
  net:
    type: irc
    url: ircs://irc.example.net
    sasl: {account: netduel, password: "hunter2"}
arenas:
  main:
    rooms: ["net/#arena"]
    rules: {preset: league, style_cap: 75}
    clocks: {turn: 90}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "netduel.yaml"
        path.write_bytes(text.encode(encoding))
        return load_config(path)

    return load


def test_the_example_is_valid_with_every_comment_taken_out(load, monkeypatch):
    for name in ("IRC_PASSWORD", "MATRIX_PASSWORD", "CHANNEL_KEY"):
        monkeypatch.setenv(name, "0123")
    config = load(re.sub(r"(?m)^( *)# ( *[a-z_]+:(?: |$))", r"\1\2", EXAMPLE.read_text()))
    assert config.networks["net"].settings("net").sasl.password == "0123"
    assert config.networks["home"].settings("home", Path()).password == "0123"
    assert config.web.address == ("127.0.0.1", 8080)
    assert load_config(EXAMPLE).arenas["main"].rules.ruleset == STANDARD


def test_deploy_has_the_config_that_init_writes():
    assert (Path(__file__).parents[1] / "deploy/netduel.example.yaml").samefile(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GOOD, "utf-8-sig"),
        (GOOD, "utf-16"),
        (GOOD, "utf-16-le"),
        (GOOD, "utf-16-be"),
        (GOOD, "utf-32"),
        ("\ufeff" + GOOD, "utf-32-be"),
        (GOOD.replace("\n", "\r"), "utf-16"),
        (GOOD.replace("\n", "\r\n"), "utf-8"),
        (GOOD.replace("\n", "  \n"), "utf-8"),
        (GOOD.replace("  ", "\u00a0\u00a0"), "utf-8"),
        (GOOD.replace("type: irc", "Type: IRC").replace("league", "League"), "utf-8"),
        (GOOD.replace("style_cap", "Style-Cap").replace("90", "1m30s"), "utf-8"),
        (GOOD.replace('["net/#arena"]', "net/#arena").replace("90", "90 s"), "utf-8"),
    ],
)
def test_a_config_works_as_people_save_it(load, text, encoding):
    config, same = load(text, encoding), load(GOOD)
    assert config.arenas == same.arenas
    assert config.networks["net"].settings("") == same.networks["net"].settings("")


BOMB = "a: &a [x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{b}: &{b} [{','.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("rooms:", "romos:", "line 8: arenas.main.romos: unknown key; did you mean rooms?"),
        ("    type: irc\n", "    type: irc\n    type: irc\n", "line 4: type is given twice"),
        ('["net/#arena"]', "[#arena]", "line 8: YAML took #arena for a comment"),
        ('["net/#arena"]', "\n      - #arena", "line 9: arenas.main.rooms: YAML took #arena"),
        ('["net/#arena"]', "#arena", "line 8: arenas.main.rooms: YAML took #arena"),
        (
            "hunter2",
            "${NO_SUCH_VARIABLE}",
            "line 5: networks.net.sasl.password: the variable NO_SUCH",
        ),
        ('"hunter2"', "*hunter2", "line 5: put this value in quotes"),
        ('"hunter2"', "[hunter2]", "line 5: networks.net.sasl.password: should be text"),
        ("net/#", "nte/#", 'as in "net/#arena"'),
        ("net/#arena", "net/arena", "an IRC channel looks like"),
        ('"net/#arena"', '"net/#a", "net/#A"', "listed twice"),
        ("type: irc", "type: xmpp", "line 3: networks.net.type: should be irc or matrix"),
        ("ircs://", "https://", "line 4: networks.net.url: should look like ircs://"),
        ("ircs://", "ircs://me:hunter2@", "with no password in it"),
        ("    url: ircs://irc.example.net\n", "", "networks.net.url: this key is required"),
        ("75", "19", "line 9: arenas.main.rules.style_cap: should be greater than or equal to 20"),
        ("90", "soon", "line 10: arenas.main.clocks.turn: write a length of time"),
        ("    type", "\ttype", "line 3: YAML does not allow a tab"),
        (', password: "hunter2"', "", "add a password, or a tls_cert"),
        ("90", "!!python/object/apply:os.getpid []", "needs quotes"),
        ("90", "[" * 5000, "nested too deeply"),
        ("90", "[" + "a," * 400_000 + "]", "over 20,000 keys and values"),
        ("arenas:", BOMB + "arenas:", "larger than 1 MiB"),
        ("arenas:", "#" * 2**20 + "\narenas:", "larger than 1 MiB"),
        (GOOD, "", "needs networks and arenas"),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_config_names_the_line_the_key_and_the_fix_but_no_password(load, old, new, why):
    with pytest.raises(UserError, match=re.escape(why)) as raised:
        load(GOOD.replace(old, new))
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_another_encoding_is_named_as_the_cause(load):
    with pytest.raises(UserError, match="line 8: this is not UTF-8"):
        load(GOOD.replace('arena"', 'aréna"'), "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_paths_are_beside_the_config_and_data_needs_no_password(load, tmp_path, encoding):
    (tmp_path / "pw").write_text("swordfish\n", encoding)
    matrix = '  home: {type: matrix, url: "https://example.org", user: "@a:b", password_file: pw}\n'
    config = load("data: here\n" + GOOD.replace("arenas:", matrix + "arenas:"))
    assert config.networks["home"].settings("home", Path()).password == "swordfish"
    assert "swordfish" not in repr(config)
    (tmp_path / "pw").unlink()
    assert config.data == configured_data(tmp_path / "netduel.yaml") == tmp_path / "here"


def test_throttle_false_lifts_the_limits(load):
    network = load(GOOD.replace("type: irc", "type: irc\n    throttle: false")).networks["net"]
    assert (network.throttle, network.settings("net").pace) == (None, None)


@pytest.mark.parametrize(
    ("url", "port", "room"),
    [
        ("ircs://irc.example.net/#arena", 6697, "#arena"),
        ("irc://127.0.0.1:7000/arena", 7000, "#arena"),
        ("irc://[::1]/%23%23arena", 6667, "##arena"),
        ("IRCS://irc.example.net/##arena?key=k", 6697, "##arena"),
    ],
)
def test_a_url_names_one_channel(url, port, room):
    config = config_for_url(url, "Ref", RulesSection())
    ((name, network),) = config.networks.items()
    assert (network.settings(name).port, config.arenas["main"].on(name, "rooms")) == (port, [room])
    assert network.settings(name).channel_keys == ({room: "k"} if "key" in url else {})


def test_options_go_over_a_preset():
    assert parse_rules("written").ruleset == WRITTEN
    assert parse_rules("league, style_cap=none").ruleset.style_cap is None
    assert parse_rules("league,style_cap=75").ruleset.pose_rp_cap == 500


@given(st.integers(1, 3599))
def test_a_length_of_time_reads_back_as_it_is_shown(seconds):
    assert parse_duration(show_duration(seconds)) == seconds


@given(
    st.integers(0, len(GOOD)),
    st.integers(0, 8),
    st.text(":-#[]{}&*!|>'\"%@`\n\t ?,~a0\\$", max_size=6),
)
def test_any_slip_of_the_hand_gives_a_config_or_one_line(at, cut, typed):
    try:
        assert load_config(Path("x.yaml"), GOOD[:at] + typed + GOOD[at + cut :]).arenas
    except UserError as error:
        assert re.fullmatch(r"x\.yaml.*", str(error))


@pytest.mark.parametrize(
    "network",
    [
        {"type": "irc", "url": "irc://{}", "password": "hunter2"},
        {"type": "irc", "url": "irc://{}", "sasl": {"account": "a", "password": "hunter2"}},
        {"type": "irc", "url": "irc://{}", "nickserv": {"account": "a", "password": "hunter2"}},
        {"type": "irc", "url": "irc://{}", "on_connect": "/msg X LOGIN a hunter2"},
        {"type": "matrix", "url": "http://{}", "user": "@a:b", "password": "hunter2"},
        {"type": "matrix", "url": "http://{}", "user": "@a:b", "access_token": "hunter2"},
    ],
)
def test_a_password_goes_in_plain_text_only_to_this_machine_or_by_name(network):
    def validate(host, **more):
        room = "net/#a" if network["type"] == "irc" else "net/#a:b"
        own = network | {"url": network["url"].format(host)} | more
        return Config.model_validate({"networks": {"net": own}, "arenas": {"a": {"rooms": room}}})

    for host in ("chat.example.net", "192.0.2.7", "127.0.0.1.example.net"):
        with pytest.raises(ValueError, match="allow_plain_password"):
            validate(host)
        assert validate(host, allow_plain_password=True)
    assert all(map(validate, ("localhost", "127.0.0.9:6667", "[::1]")))
