"""The grammar of commands, tried on a command that is made for the purpose."""

from functools import partial

import pytest

from bot.chat import answers
from bot.chat.arguments import LENGTH, WHO, after, number, one_of
from bot.chat.feature import Feature
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.registry import Command
from bot.service.service import Service
from tests.referee.club import Club

HOW = one_of("softly", "sorely", "hard", very_hard="hard")
TIMES = after("times", number())
POKE = Usage(WHO, optional(HOW), optional(TIMES), optional(LENGTH), text=FreeText("REASON"))


def poke(request):
    values = [request.arg(WHO).strip(","), *map(request.get, (HOW, TIMES, LENGTH))]
    request.store.notes.set("poked", request.words)
    request.reply(" ".join(str(each) for each in values if each) + f" [{request.text}]")


@pytest.fixture
async def club(tmp_path, monkeypatch):
    # It borrows a name that has a line of help.
    features = [Feature([Command("challenge", poke, usage=POKE)]), answers.FEATURE]
    monkeypatch.setattr("tests.referee.club.Service", partial(Service, features=features))
    club = Club(tmp_path)
    await club.open()
    yield club
    await club.close()


def test_the_usage_line_is_drawn_from_its_parts():
    assert str(POKE) == "WHO [softly|sorely|hard] [times N] [1d] [REASON]"


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("Moth", "Moth []"),
        ("HARD Moth, times 1,000!", "Moth hard 1000 []"),
        ("Moth very-hard for 2 hours", "Moth hard 7200.0 []"),
        ("Moth sof times ２", "Moth softly 2 []"),
        ("Moth: hard for 2 hours", "Moth [hard for 2 hours]"),
        ('Moth "hard: for 2 hours"', "Moth [hard: for 2 hours]"),
        ('"Moth" hard', "Moth hard []"),
        ("Moth 1m for being hard", "Moth 60.0 [for being hard]"),
    ],
)
async def test_arguments_come_in_any_order_and_then_free_text(razor, moth, words, read):
    assert await razor.say(f"!challenge {words}") == read


@pytest.mark.parametrize(
    ("words", "shown", "read"),
    [
        ("Moth not hard", "Moth: not hard", "Moth [not hard]"),
        ("Moth -1d", "Moth: -1d", "Moth [-1d]"),
        ("Moth hrad", "Moth: hrad", "Moth [hrad]"),
        ("Moth 1m and Razor", "Moth 1m: and Razor", "Moth 60.0 [and Razor]"),
        ("Moth 1m 3 days", None, "Moth 259260.0 []"),
    ],
)
async def test_words_that_could_be_an_argument_wait_for_a_yes(
    club, razor, moth, words, shown, read
):
    told = await razor.say(f"!challenge {words}")
    if shown:
        assert told.has("grammar.question", words=f" {shown}")
        assert not club.store.notes.get("poked")
        told = await razor.say("!yes")
    assert told == read


async def test_a_question_lapses_once_they_have_said_it_another_way(razor, moth):
    assert (await razor.say("!challenge Moth hrad")).has("grammar.near", near="hard")
    await razor.say("!challenge Moth hard")
    assert not await razor.say("!yes")


async def test_what_cannot_be_read_is_refused(razor, moth):
    assert (await razor.say("!challenge hard")).has("command.usage")
    assert (await razor.say("!challenge Moth so")).has("grammar.which", choices="softly or sorely")
