"""The conference benchmark's figures, from small transcripts."""

from math import inf

import pytest

from benchmarks.conference import figures
from benchmarks.conference.transcript import PROMPTED, REFEREE, SCRIPT, Message

ASKED = Message(1, SCRIPT, PROMPTED, "soren")


@pytest.mark.parametrize(
    ("transcript", "is_unfair"),
    [
        ([ASKED], False),
        ([ASKED, Message(2, "soren", "!help")], False),
        ([ASKED, Message(2, "soren", "!attack")], True),
        ([Message(0, "soren", "!attack"), ASKED], False),
        ([Message(1, SCRIPT, PROMPTED, "rania")], True),
    ],
)
def test_a_loss_is_unfair_after_a_try_or_with_no_prompt(transcript, is_unfair):
    assert figures.is_unfair(transcript, 60, "soren_") is is_unfair


def test_a_reminder_or_another_persons_private_answer_answers_nothing():
    transcript = [
        Message(0, "soren", "!attack"),
        Message(1, "rania", "!help"),
        Message(2, REFEREE, "soren, 20s left to act."),
        Message(3, REFEREE, "I referee A Matter of Style.", "soren"),
        Message(4, "soren", "!attack"),
        Message(6, REFEREE, "soren hits. | I referee A Matter of Style."),
    ]
    assert figures.answer_waits(transcript, in_private_too=True) == [inf, 5, 2]


def test_a_timeout_that_sets_someone_aside_is_one_loss():
    told = [Message(at, REFEREE, "soren: you are set aside until you speak.") for at in (65, 300)]
    assert figures.lost_on_time([(60, "soren")], told) == [(60, "soren"), (300, "soren")]
