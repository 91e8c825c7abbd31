"""The tale's rules, its writing, and its retellings."""

import re
from pathlib import Path

import pytest
import yaml

from adapters.text import bare
from bot.errors import UserError
from bot.narration.avatars import LONGEST_AVATAR, Character, given_avatar
from bot.narration.facts import of_a_flourish
from bot.narration.finished_duel import recorded
from bot.narration.recap import prose, recap
from bot.narration.tale_rules import FACTS, MOMENTS, check_rule
from bot.narration.voice_files import built_in, load_voices
from bot.records.parse import read_records
from rules.duel.state import Seat

STREET = built_in("street")
RULES = [rule for rules in STREET.tale.rules.values() for rule in rules]
MANUAL = (Path(__file__).parents[1] / "docs/voices.md").read_text()
with (Path(__file__).parent / "records/valid.jsonl").open() as stream:
    DUELS = [recorded(record) for record in list(read_records(stream))[:40]]


def own(tmp_path, text):
    (tmp_path / "v.yaml").write_text(text)
    return load_voices([str(tmp_path / "v.yaml")])["v"]


def test_every_built_in_rule_can_hold_and_every_fact_is_documented():
    for rule in RULES:
        check_rule(rule, STREET.tale.remembered())
    assert [fact for fact in FACTS if f"`{fact}" not in MANUAL] == []


def test_no_line_depends_on_the_number_or_case_of_an_avatar():
    wrong = re.compile(r"(^|[.!?] |\b(a|an|the) )\{\w*avatar\}|avatar\}('s| (is|has|was|does)\b)")
    lines = [wording.template for rule in RULES for wording in rule.wordings]
    assert [line for line in lines if wrong.search(line)] == []


def test_every_turn_names_who_acted():
    frames = ("jack_in", "began", "end")
    turns = {moment for moment in MOMENTS if not moment.startswith(frames)}
    lines = [line for moment in turns for line in STREET.lines[MOMENTS[moment]]]
    for rule in STREET.tale.rules["lines"]:
        if turns.intersection(rule.moments) and "flourish" not in rule.needs:  # that has the name
            lines += rule.choices
    assert [line for line in lines if "{actor}" not in line] == []


def test_given_avatars_last_and_differ():
    assert (given_avatar(1), given_avatar(40)) == ("a chrome heron", "a stained-glass samurai")
    given = {given_avatar(number) for number in range(1, 1148)}
    assert len(given) == 1147
    assert max(map(len, given)) <= LONGEST_AVATAR


def test_a_writer_adds_a_place_that_changes_and_is_remembered(tmp_path):
    example = re.search(r"(?s)```yaml\n(tale:.*?)```", MANUAL)[1]
    told = "".join(prose(duel, own(tmp_path, example)) for duel in DUELS[:12])
    for words in ("rotting pier", "through the planks", "damp since turn"):
        assert words in told
    assert yaml.safe_load(example)["tale"]["places"]["pier"] in bare(
        recap(DUELS[0]._replace(place="pier"), own(tmp_path, example))
    )


def test_a_replaced_line_is_never_drowned(tmp_path):
    voice = own(tmp_path, 'duel.attack.miss: "WHIFF"')
    told = "".join(prose(duel, voice) for duel in DUELS)
    terse = "".join(prose(duel, built_in("plain")) for duel in DUELS)
    assert told.count("WHIFF") == terse.count(" misses ") > 10


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("{on: atack, say: x}", "no moment atack"),
        ("{say: x}", "needs a moment"),
        ("{on: hit, when: frist_blood, say: x}", "no fact frist_blood"),
        ("{on: hit, when: place=moon, say: x}", "no rule remembers place=moon"),
        ("{on: hit, when: stripped=hat, say: x}", "one of armor"),
        ("{on: hit, say: '{turn}'}", "no field {turn}"),
        ("{on: hit, if: kill, say: x}", "the keys here are"),
    ],
)
def test_a_rule_that_names_something_unknown_is_reported_and_left_out(tmp_path, rule, why):
    (tmp_path / "v.yaml").write_text(f"tale:\n  lines:\n    - {rule}\n    - {{on: tie, say: kept}}")
    reported = []
    tale = load_voices([str(tmp_path / "v.yaml")], reported.append)["v"].tale
    assert len(reported) == 1 and re.search(f"line 3: .*{re.escape(why)}", reported[0])
    assert [list(rule.choices) for rule in tale.rules["lines"] if rule.own] == [["kept"]]


def test_a_rule_with_nothing_to_say_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"line 3: .*should be a line in quotes"):
        own(tmp_path, "tale:\n  lines:\n    - {on: hit}")


def test_prose_is_markdown_with_no_arithmetic_and_players_words_stay_text():
    cast = {seat: Character("<b>_x_[y](z)", "*a* `thing`") for seat in Seat}
    for duel in DUELS:
        story = prose(duel._replace(cast=cast), STREET)
        assert story.startswith("# ")
        assert not re.search(r"(?<!\\)[<*_`\[]|\d=\d|[{}]", story)
        assert 2 <= len(re.findall(r"\.( |$)", bare(recap(duel, STREET)))) <= 3


@pytest.mark.parametrize(
    ("says", "tone"),
    [
        ("DIE", {"shout"}),
        ("OK", set()),
        (":D", set()),
        ("くらえ、AI", set()),
        ("is that all?", {"question"}),
        ("WHY WON'T YOU DIE?!", {"shout", "question"}),
        ("行くぞ\N{FULLWIDTH QUESTION MARK}", {"question"}),
    ],
)
def test_a_flourish_is_heard_in_the_tone_that_it_was_written_in(says, tone):
    assert of_a_flourish(says) & {"shout", "question"} == tone
