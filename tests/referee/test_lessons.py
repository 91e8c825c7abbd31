"""The first practice, the coach, hints and rivals."""

import re

import pytest

from adapters.interface import Allowance
from adapters.text import bare
from rules.house.rivals import EASY_TO_HARD
from tests.referee.club import ROOM


def command_in(told, key):
    return re.search(r"!\w+( \w+)*", str(told.line(key)["command"]))[0]


async def by_hints(player, send):
    while player.live_duel:
        steps = player.live_duel.steps
        await send(command_in(await send("!hint"), "hint.line"))
        assert not player.live_duel or player.live_duel.steps > steps


async def bid(player):
    await player.say("!bid style 30 armor 40")
    return await player.say("!bid chrome 40 wires 40")


async def test_a_first_practice_is_won_by_doing_as_the_coach_says(club, razor):
    assert (await razor.say("!practice")).has("stakes.practice_lesson")
    told = await bid(razor)
    while razor.live_duel:
        told = await razor.say(command_in(told, "coach.advice"))
        assert all(
            {"duel.turn", "duel.reprogram.effect"} & {x.key for x in m.lines} for m in told.messages
        )
    assert told.has("coach.ended")
    assert club.store.history.get(1).winner == "challenger"
    lessons = [str(line["lesson"]) for line in club.told(ROOM).lines("coach.says")]
    assert len(lessons) == len(set(lessons)) > 3

    told = await razor.say("!practice")
    assert told.has("stakes.practice_normal")
    assert not (await bid(razor)).has("coach.*")


async def test_a_lesson_that_was_abandoned_is_offered_again(club, razor):
    await razor.say("!practice")
    await bid(razor)
    await club.wait(600)
    assert club.store.history.get(1).end == "timeout"
    assert (await razor.say("!practice")).has("stakes.practice_lesson")


@pytest.mark.parametrize(("wires", "offered"), [(40, None), (35, 5)])
async def test_a_practice_offers_no_more_of_a_tap_than_there_is(club, razor, wires, offered):
    await razor.say("!practice")
    await razor.say("!bid style 30 armor 40")
    await razor.say(f"!bid chrome 40 wires {wires}")
    club.roll(100, 1, 1, 100)
    said = [await razor.say(words) for words in ("!pose", "!status", "!odds", "!bid 1 1")]
    assert [bool(re.search(r"(?i)\btap\b", told)) for told in said] == [bool(offered)] * 4
    assert not offered or said[0].has("duel.effect.pose.short", limit=offered)


@pytest.mark.parametrize("bidding", ["staged", "sealed"])
@pytest.mark.parametrize("opponent", ["", "hard", "vanity"])
async def test_every_hint_can_be_typed_as_it_stands(club, razor, opponent, bidding):
    await club.open(rules={"bidding": bidding, "style_cap": 25})
    await razor.msg(f"practice {opponent}")
    await by_hints(razor, razor.msg)
    assert club.store.history.get(1).end == "flatline"


async def test_there_is_no_hint_outside_a_practice_or_out_of_turn(club, razor, moth, op):
    assert (await razor.say("!hint")).has("hint.no_practice")
    await club.fight(razor, moth)
    assert (await razor.say("!hint")).has("hint.not_in_a_duel")
    await op.say("!practice")
    club.world.worker.start = lambda think, done: None
    await op.say("!bid style 30 armor 40")
    assert (await op.say("!hint")).has("hint.not_due")


async def test_a_hint_that_the_duel_has_passed_by_is_not_given(club, razor):
    await razor.say("!practice hard")
    thoughts = []
    club.world.worker.start = lambda think, done: thoughts.append((think, done))
    await razor.say("!hint")
    await razor.say("!bid style 30 armor 40")
    think, done = thoughts[0]
    done(think())
    assert (await club.settle()).keys == ["hint.too_late"]


async def test_rivals_are_listed_from_easy_to_hard_with_ones_record(club, razor, moth):
    told = await razor.say("!practice vs. VANITY")
    assert told.has("stakes.practice_rival")
    assert razor.live_duel.defender.avatar == "a peacock made of mirrors"
    await razor.say("!bid style 100 chrome 48")
    await razor.say("!bid armor 1 wires 1")
    club.roll(100, 1)
    await razor.say("!attack")
    await razor.say("!rematch")
    await razor.say("!bid style 100 chrome 48")
    await razor.say("!jackout")
    await razor.say("!confirm")
    for asker, record in ((razor, ("1", "1")), (moth, ("0", "0"))):
        told = await asker.say("!rivals")
        assert [str(e["name"]).lower() for e in told.lines("rivals.entry")] == list(EASY_TO_HARD)
        records = [(str(r["wins"]), str(r["losses"])) for r in told.lines("rivals.record")]
        assert records == [record] + [("0", "0")] * 7


@pytest.mark.parametrize("name", EASY_TO_HARD)
async def test_each_rival_is_described_and_has_a_voice_of_its_own(club, razor, name):
    assert (await razor.say(f"!rivals {name}")).has(f"rivals.about.{name}")
    await razor.say(f"!practice {name}")
    assert razor.live_duel.defender.handle == name.title()
    asides = club.world.voice("street").tale.rules_for("asides", "attack.solid", "")
    assert any(f"rival={name}" in rule.needs for rule in asides)


async def test_a_rival_is_not_taken_for_a_decker_of_its_name(club):
    namesake = club.join("Sledge")
    await namesake.say("!practice sledge")
    assert list(namesake.live_duel.handles.values()) == ["Sledge", "Rival Sledge"]


async def test_a_misspelt_opponent_is_asked_about(club, razor):
    assert (await razor.say("!practice casade")).has("grammar.near_miss", near="cascade")
    assert (await razor.say("!practice bananas")).has("command.usage")
    assert not club.store.live_duels.count()


async def test_a_practice_ends_with_its_whole_tale_where_lines_are_to_spare(club, razor):
    club.net.allowance = Allowance(longest=355)
    await razor.say("!practice vanity")
    await bid(razor)
    while razor.live_duel:
        told = await razor.say("!attack")
    last = club.store.history.steps(1)[-1]
    assert all(bare(text) in told for text in last.narration)
