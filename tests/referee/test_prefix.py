"""An arena's prefix starts its commands, and shows wherever one is named."""

import re

import pytest
from pydantic import ValidationError

from adapters.text import bare
from bot.narration.line import Line
from bot.narration.voice_files import built_in, load_voices


async def test_only_the_arenas_prefix_is_heard_in_its_room(club, razor):
    await club.open(prefix=".")
    assert not await razor.say("!help")
    assert not await razor.say("...help")
    assert (await razor.say(".help")).has("guide.start")
    assert (await razor.say("!help", addressed=True)).has("guide.start")
    assert (await razor.msg("!help .attack")).has("help.attack")


async def test_prompts_and_refusals_show_it_and_players_words_do_not(club, razor, moth):
    await club.open(prefix="%%")
    assert "%%accept" in await razor.say("%%challenge moth")
    await moth.say("%%accept")
    await club.bid(razor, moth)
    assert "%%attack" in await razor.say("%%tap chrome 1")
    assert "%%reprogram 20" in await razor.say("%%reprogram 5")
    assert not re.search(r"!\w", club.told("#arena"))
    assert "eat !this" in await razor.msg("%%attack eat !this")


@pytest.mark.parametrize("name", ["plain", "street"])
def test_no_built_in_line_keeps_the_default(name):
    lines = built_in(name).with_prefix("%").lines
    assert [v for variants in lines.values() for v in variants if re.search("![a-z]", v)] == []


def test_an_operators_voice_gets_it_but_keeps_its_exclamations(tmp_path):
    path = tmp_path / "loud.yaml"
    path.write_text('duel:\n  tie: "Wow!look, <b>{actor}</b>!now !{target}! 次は!attack"\n')
    voice = load_voices([str(path)])["loud"].with_prefix("~")
    said = bare(voice.render(Line("duel.tie", actor="!a", target="b")))
    assert said == "Wow!look, !a!now !b! 次は~attack"


@pytest.mark.parametrize("prefix", [".", "?", "!!", "~"])
async def test_an_operator_sets_it_and_takes_it_back(club, op, prefix):
    assert (await op.say(f"!ref set prefix {prefix}")).has("ref.set", value=prefix)
    await club.restart()
    assert f"prefix {prefix}" in await op.say(f"{prefix}rules arena")
    await op.say(f"{prefix}ref set prefix default")
    assert (await op.say("!help")).has("guide.start")


@pytest.mark.parametrize("prefix", ["/", "go", "!!!!", "{"])
async def test_a_bad_one_is_refused(club, op, prefix):
    assert (await op.say(f"!ref set prefix {prefix}")).has("ref.bad_value")
    with pytest.raises(ValidationError, match="one to three"):
        club.configure(prefix=prefix)


async def test_an_operators_line_gets_it_in_the_middle_of_a_tale(club, razor, moth, tmp_path):
    path = tmp_path / "noir.yaml"
    path.write_text('duel:\n  attack:\n    miss: "{actor} misses. Ask !odds."\n')
    await club.open(voice=str(path))
    await club.fight(razor, moth)
    await club.open(voice=str(path), prefix="~")
    club.roll(1, 100)
    assert "Ask ~odds." in await razor.say("~attack")
