import ast
import re
from pathlib import Path

import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

import bot
from adapters.text import Look, Span, bare
from bot.cli.app import app
from bot.errors import UserError
from bot.narration.duel import Narrator
from bot.narration.line import Line
from bot.narration.story import from_record
from bot.narration.voice import fields_of
from bot.narration.voice_files import built_in, load_voices
from bot.records.parse import read_records
from bot.referee import COMMANDS
from rules import tournament
from rules.duel import events as ev
from rules.duel.ruleset import WRITTEN
from rules.duel.state import Duel, Seat
from tests.referee.club import Club

PLAIN, STREET = built_in("plain"), built_in("street")
SOURCE = list(Path(bot.__file__).parent.rglob("*.py"))


def patterns(key):
    """What a key expression can come to, as regular expressions; nothing if that cannot be told."""
    match key:
        case ast.Constant(str() as text):
            return [re.escape(text)]
        case ast.IfExp():
            return patterns(key.body) + patterns(key.orelse)
        case ast.JoinedStr():
            return ["".join((patterns(part) or [".+"])[0] for part in key.values)]
    return []


def said_in_the_code():
    for path in SOURCE:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "Line",
                "RefusedError",
            ):
                fields = {keyword.arg for keyword in node.keywords}
                for pattern in patterns(node.args[0]):
                    yield f"{path.name}:{node.lineno}", pattern, fields


def test_every_line_that_the_code_says_exists_and_is_given_its_fields():
    calls = list(said_in_the_code())
    assert len(calls) > 300
    for place, pattern, fields in calls:
        keys = [key for key in PLAIN.lines if re.fullmatch(pattern, key)]
        assert keys, f"{place}: no line is called {pattern}"
        wanted = [
            {f for voice in (PLAIN, STREET) for v in voice.lines[key] for f in fields_of(v)}
            for key in keys
        ]
        assert None in fields or any(each <= fields for each in wanted), f"{place}: {wanted}"


def test_street_says_nothing_that_plain_cannot():
    assert STREET.lines.keys() == PLAIN.lines.keys()


def test_every_command_topic_and_tournament_refusal_has_its_words():
    keys = {command.help.key for command in COMMANDS.commands}
    keys |= {f"rules.{topic}" for topic in COMMANDS.topics}
    keys |= {f"tourney.refusal.{refusal}" for refusal in tournament.Refusal}
    assert keys - PLAIN.lines.keys() == set()


def test_a_commands_help_shows_its_usage_line():
    families = {"ref", "ref tourney", "session", "streak"}  # these only begin longer commands
    lines = {each.name: PLAIN.lines[each.help.key][0] for each in COMMANDS.commands}
    assert {name for name, line in lines.items() if "{usage}" not in line} == families


def test_every_variant_of_every_event_renders():
    """The sample records reach every outcome, and each is told in each of its variants."""
    with (Path(__file__).parent / "records/valid.jsonl").open() as stream:
        stories = [from_record(record) for record in read_records(stream)]
    used = set()
    for variant in range(12):

        def pick(key, count, variant=variant):
            used.add(key)
            return variant % count

        for message in (message for story in stories for message in story):
            assert not re.search("[{}<>]", bare(STREET.render(message, pick)))
    assert used == {k for k, v in STREET.lines.items() if k.startswith("duel.") and len(v) > 1}


def test_street_has_eight_variants_of_each_common_outcome():
    outcomes = [k for k in STREET.lines if re.match(r"duel\.(attack|moves|trick|taunt|pose)\.", k)]
    outcomes += [
        "duel.tie",
        "duel.reprogram.tale",
        "duel.tap.tale",
        "duel.end.flatline",
        "duel.end.jackout",
    ]
    assert len(outcomes) == 21
    assert all(len(set(STREET.lines[key])) >= 8 for key in outcomes)


@pytest.mark.parametrize(
    ("damage", "verb"), [(19, "grazes"), (20, "hits"), (59, "hits"), (60, "devastates")]
)
def test_a_hit_is_told_by_its_size(damage, verb):
    clash = ev.Clash(Seat.CHALLENGER, ev.Total(damage + 1, 0, 0), ev.Total(1, 0, 0))
    narrator = Narrator(
        Duel.between(15_000, 15_000, WRITTEN), dict(zip(Seat, "AB", strict=True)), True
    )
    assert bare(PLAIN.render(narrator.story((ev.Attacked(clash, damage),)))).startswith(
        f"A {verb} B."
    )


def test_a_field_is_never_read_as_a_template_and_plain_has_no_looks():
    line = Line("handle.changed", old="{new}", new="<bad>x</bad>")
    assert STREET.render(line)[1] == Span("<bad>x</bad>", Look.BOLD)
    assert PLAIN.render(line) == (Span("{new} is now known as <bad>x</bad>."),)


def test_a_voice_file_overrides_some_lines(tmp_path):
    path = tmp_path / "Noir.yaml"
    path.write_text('extends: plain\nduel:\n  tie: ["{actor} shrugs."]\n')
    voice = load_voices([str(path)])["noir"]
    assert bare(voice.render(Line("duel.tie", actor="A", target="B"))) == "A shrugs."
    assert not voice.styled


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("duel:\n  tye: x", "line 2: duel.tye: there is no such line (is it duel.tie?)"),
        ('duel:\n  tie: [x, "{secret}"]', "no field {secret}; this line has {actor}, {target}"),
    ],
)
def test_an_unknown_key_or_field_is_named_and_the_built_in_line_is_used(tmp_path, text, why):
    (tmp_path / "v.yaml").write_text(f"{text}\nhandle.changed: Mine")
    reported = []
    voice = load_voices([str(tmp_path / "v.yaml")], reported.append)["v"]
    assert len(reported) == 1 and why in reported[0]
    assert voice.lines == {**STREET.lines, "handle.changed": ("Mine",)}
    assert voice.tale.replaced == {"handle.changed"}


async def test_an_unknown_key_is_named_by_check_and_in_the_log_and_stops_neither(tmp_path):
    voice, config = tmp_path / "v.yaml", tmp_path / "netduel.yaml"
    voice.write_text("gone.for_good: x")
    config.write_text(
        "networks: {net: {type: irc, url: 'irc://127.0.0.1', nick: Netduel}}\n"
        "arenas: {main: {rooms: ['net/#arena'], voice: v.yaml}}"
    )
    checked = CliRunner().invoke(app, ["check", "--config", str(config)])
    assert checked.exit_code == 0 and "line 1: gone.for_good" in checked.output
    club = Club(tmp_path / "data")
    with capture_logs() as logged:
        await club.open(voice=str(voice))
        await club.close()
    assert any("line 1: gone.for_good" in entry.get("problem", "") for entry in logged)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("duel:\n  tie: []", "should be a line in quotes"),
        ("extends: loud", "should be street or plain"),
        ("- a", "holds keys and lines"),
    ],
)
def test_a_wrong_voice_file_names_the_line_and_the_fix(tmp_path, text, why):
    (tmp_path / "v.yaml").write_text(text)
    with pytest.raises(UserError, match=re.escape(why)):
        load_voices([str(tmp_path / "v.yaml")])
