"""An input for each kind of fault that fuzzing or the limits found, and the fuzzer's own health."""

import pytest

from benchmarks.fuzz import seeds, targets
from benchmarks.soak import limits
from bot.store.ledger import Ledger
from rules.table import notation
from tests.referee.club import Club


def test_a_timestamp_too_large_for_a_float_does_not_stop_a_sync(monkeypatch):
    events = []
    monkeypatch.setattr(targets, "_check_event", events.append)
    targets.matrix(b"origin_server_ts 0 " + b"9" * 400)
    assert [getattr(event, "event_id", None) for event in events].count("$1") == 4


def test_a_config_of_half_a_million_values_is_refused_in_little_memory(tmp_path):
    limits.Trial(tmp_path).file("config-wide", limits.WIDE_YAML, ", line 1: ", status=2)


def test_a_record_of_a_third_of_a_million_bad_steps_fails_in_little_memory(tmp_path):
    limits.Trial(tmp_path).file("record-wide", limits.WIDE_RECORD, "action is missing", status=1)


@pytest.mark.parametrize("shown", ["4dFdl1", "4dFkh2", "4dFro=0", "4dFmi0"])
def test_fate_dice_are_read_as_they_are_shown(shown):
    assert str(notation.read(shown).rolls[0]) == shown


@pytest.mark.parametrize("name", targets.TARGETS)
def test_no_seed_is_a_fault(name):
    assert seeds.words(name)
    for seed in seeds.SEEDS[name]:
        targets.TARGETS[name](seed.encode())


def test_a_bug_that_the_referee_survives_is_still_a_finding(monkeypatch):
    monkeypatch.setattr(Ledger, "ladder", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        targets.commands(b"0!top")


async def test_no_question_offers_a_line_that_would_be_refused(tmp_path):
    club = Club(tmp_path)
    await club.open()
    boss, _ = club.join("boss"), club.join("bo")
    await boss.say("!table open spellpunk")
    assert not (await boss.say("!contest c bo(")).has("grammar.question")
    await club.close()
