"""Where a duel is told, when a room has more than a spectator can follow."""

import random
import re

import pytest

from adapters import events as net
from adapters.interface import Allowance, ToRoom
from adapters.text import Look, bare
from tests.referee.club import ROOM
from tests.referee.crowd import IRC, Crowd

TWO_TARGETS, ONE_TARGET = Allowance(0.001, 400, readers=2), Allowance(0.001, 400)
SYNAPSE, LIFTED = Allowance(5, 4000), Allowance(0, 4000)


@pytest.fixture
def sent(club):
    """Every message, as the network was given it."""
    messages, send = [], club.net.send

    async def record(message):
        messages.append(message)
        await send(message)

    club.net.send = record
    return messages


async def duels(club, count, allowance=TWO_TARGETS, **options):
    """Return the pairs of so many friendlies, each with its challenger up."""
    club.net.allowance, club.net.has_threads = allowance, allowance.longest > 400
    await club.open(max_duels_per_room=10, **options)
    pairs = [(club.join(f"Ann{n}"), club.join(f"Bob{n}")) for n in range(1, count + 1)]
    for pair in pairs:
        await club.fight(*pair, "friendly")
    return pairs


def hearers(told, key="duel.turn"):
    return {line.to for line in told.lines(key)}


async def test_three_duels_are_told_in_the_room(club):
    for ann, _ in await duels(club, 3):
        assert hearers(await ann.say("!moves")) == {ROOM}


async def test_with_four_the_room_hears_one_and_the_others_are_told_to_their_players(club, sent):
    pairs = await duels(club, 4)
    assert hearers(await pairs[0][0].say("!moves")) == {ROOM}
    assert (await pairs[1][0].say("!moves")).has("telling.moved", number=2, to=ROOM)
    sent.clear()
    await pairs[1][1].msg("!moves")
    (line,) = sent
    assert (line.person, line.also) == ("ann2", ("bob2",))
    assert [span.person for span in line.text if span.look is Look.CALL] == ["ann2"]


async def test_a_private_turn_starts_its_clock_only_once_it_is_out(club):
    *_, (ann, _) = await duels(club, 4)
    club.net.receipts = False
    await ann.msg("!moves")
    (clock,) = (c for c in club.world.clocks.current.values() if c.prompts)
    assert (clock.owner.duel_id, clock.deadline) == (4, None)
    club.net.confirm_all()
    await club.settle()
    assert clock.deadline is not None


async def test_two_who_type_ahead_cannot_fill_the_network_from_private(club):
    *_, pair = await duels(club, 4)
    crowd = Crowd(club, IRC)
    for number in range(60):
        crowd.at(number / 5, pair[number % 2], "!trick", None)
    await club.wait(60)
    assert pair[0].live_duel.duel.turns < 60
    assert club.told("ann4").has("refusal.not_called") or club.told("bob4").has(
        "refusal.not_called"
    )


async def test_the_room_hears_the_result_and_rulings_of_a_duel_told_in_private(club):
    *_, (ann, _) = await duels(club, 4)
    op = club.join("Op", op=True)
    assert (await op.say("!ref extend 4 1m")).has("ref.extended", to=ROOM)
    told = await ann.msg("!jackout")
    assert hearers(told, "duel.end.jackout") >= {ROOM}
    result = next(message for message in told.messages if message.to == ROOM)
    assert {span.person for span in result.text if span.look is Look.CALL} == {"ann4", "bob4"}


async def test_a_duel_that_has_left_the_room_stays_in_its_place_and_may_be_featured_too(club):
    pairs = await duels(club, 4)
    for ann, _ in pairs[:3]:
        await ann.say("!jackout")
    told = await pairs[3][0].msg("!moves")
    assert told.has("telling.featured", number=4, to=ROOM)
    assert hearers(told) == {ROOM, "ann4", "bob4"}
    in_room = [span for message in told.messages if message.to == ROOM for span in message.text]
    assert "Moves" in bare(in_room) and not any(span.person for span in in_room)


async def test_an_operator_features_a_duel_and_a_restart_keeps_it(club):
    pairs = await duels(club, 4, Allowance())
    assert (await club.join("Op", op=True).say("!ref feature Bob3")).has("ref.featured")
    await club.restart()
    assert ROOM in hearers(await pairs[2][0].say("!moves"))
    assert hearers(await pairs[0][0].say("!moves")) == {"ann1", "bob1"}


async def test_a_round_features_its_top_board_whoever_accepts_first(club):
    await club.open()
    op, players = club.join("Op", op=True), [club.join(f"P{n}") for n in range(1, 9)]
    await op.say("!ref tourney open knockout")
    for player in players:
        await player.say("!tourney join")
    await op.say("!ref tourney start")
    for player in reversed(players):
        await player.say("!accept")
    (opening,) = club.told(ROOM).lines("duel.opening")
    assert opening["number"] == str(players[0].live_duel.id) == "4"


@pytest.mark.parametrize("allowance", [ONE_TARGET, SYNAPSE])
async def test_a_network_that_can_afford_no_other_place_tells_the_rest_briefly(club, allowance):
    pairs = await duels(club, 4, allowance)
    club.roll(1, 100, 1, 100)
    assert (await pairs[3][0].say("!attack")).startswith("[#4] Ann4 misses Bob4. Attack")
    assert "Ann1 misses Bob1. Attack" not in await pairs[0][0].say("!attack")


async def test_with_limits_lifted_each_other_duel_has_a_thread(club, sent):
    *_, (ann, bob) = await duels(club, 4, LIFTED)
    (root,) = (each for each in sent if isinstance(each, ToRoom) and each.opens_thread)
    sent.clear()
    await ann.say("!moves")
    await bob.say("!jackout")
    assert [each.thread for each in sent] == [root.transaction, root.transaction, None]


async def test_an_arena_can_keep_everything_in_the_room(club):
    for ann, _ in await duels(club, 5, all_in_room=True):
        assert hearers(await ann.say("!moves")) == {ROOM}


async def test_a_player_who_blocks_private_messages_is_called_in_the_room(club):
    *_, (ann, bob) = await duels(club, 4)
    club.net.receipts = False
    await ann.say("!moves")
    club.net.sink(net.PrivateBlocked("bob4"))
    assert (await club.settle()).has("prompt.turn", name="Bob4", to=ROOM)
    club.net.confirm_all()
    assert {message.to for message in (await bob.say("!moves")).messages} == {ROOM}


async def test_a_watcher_shares_the_players_line_until_they_stop(club, sent):
    pairs = await duels(club, 4, Allowance(0.001, 400, readers=4))
    fan, (ann, bob) = club.join("Fan"), pairs[3]
    assert (await fan.say("!watch Ann1")).has("watch.in_room")
    assert (await ann.say("!watch 4")).has("watch.own")
    assert (await fan.say("!watch Ann4")).has("watch.started", to="fan")
    sent.clear()
    await ann.msg("!moves")
    assert [{each.person, *each.also} for each in sent] == [{"ann4", "bob4", "fan"}]
    assert (await fan.msg("unwatch")).has("watch.stopped", number=4)
    await bob.msg("!moves")
    assert "fan" not in (sent[-1].person, *sent[-1].also)
    assert (await fan.msg("unwatch")).has("watch.none")


async def test_no_line_is_spent_on_a_watcher_who_has_left(club):
    *_, (ann, _) = await duels(club, 4, Allowance())
    fan = club.join("Fan")
    await fan.say("!watch 4")
    await fan.leave()
    assert hearers(await ann.msg("!moves")) == {"ann4", "bob4"}


async def test_a_round_of_32_slow_people_leaves_the_room_readable(club):
    chance, crowd = random.Random(1), Crowd(club, IRC)
    crowd.think = lambda: chance.uniform(3, 25)
    op = club.join("Op", op=True)
    crowd.at(0, op, "!ref tourney open swiss 1")
    for player in crowd.join(*(f"Player{number}" for number in range(32))):
        crowd.at(crowd.think(), player, "!tourney join")
    crowd.at(40, op, "!ref tourney start")
    await club.wait(40 + 420)
    said = [(at, each.words) for at, each in crowd.heard if each.to == ROOM and at >= 40]
    assert "is the champion" in said[-1][1]
    assert sum(len(words.split()) for _, words in said) / (said[-1][0] - 40) * 60 <= 300


async def test_a_watcher_who_would_cost_a_busy_network_a_line_is_turned_away(club):
    await duels(club, 4, Allowance(1, 400, readers=2))
    fan = club.join("Fan")
    assert (await fan.say("!watch 4")).has("watch.full")
    await club.wait(20)
    assert (await fan.say("!watch 4")).has("watch.started")


async def test_a_rush_of_sign_ups_is_acknowledged_together(club):
    await club.open()
    await club.join("Op", op=True).say("!ref tourney open swiss")
    for number in range(12):
        await club.join(f"P{number}").say("!tourney join")
    assert len(club.told(ROOM).lines("tourney.joined")) == 4
    names = ", ".join(f"P{number}" for number in range(4, 12))
    assert (await club.wait(5)).has("tourney.joined_together", name=names, count=12)


@pytest.mark.parametrize(("terms", "shown"), [("", 1), ("friendly", 0)])
async def test_only_a_rated_duel_has_hex_digits_in_chat(club, razor, moth, terms, shown):
    await club.beat(razor, moth, terms)
    await razor.msg("replay 1")
    assert len(re.findall("[0-9a-f]{32}", club.told(ROOM))) == shown
    assert not re.search("[0-9a-f]{32}", club.told("razor") + club.told("moth"))
    assert (await razor.say("!proof")).has("proof.over")


async def test_a_merged_message_asks_for_no_bid_that_it_goes_on_to_announce(club, razor, moth):
    club.net.allowance = SYNAPSE
    await razor.say("!challenge Moth friendly")
    crowd = Crowd(club, SYNAPSE)
    await moth.say("!accept")
    await club.bid(razor, moth)
    await club.wait(30)
    merged = next(each for _, each in crowd.heard if " bids " in each.words)
    assert merged.words.count(" bids ") == 3
    assert [span.person for span in merged.text if span.look is Look.CALL] == ["razor"]


async def test_where_messages_are_long_an_answer_names_its_asker(club, razor, sent):
    club.net.allowance = LIFTED
    await razor.say("!rules dice")
    assert (sent[-1].text[0].look, sent[-1].text[0].wide) == (Look.FOR, "Razor")
    await razor.say("!roll d6")
    assert sent[-1].text[0].look is not Look.FOR, "it starts with the name already"


async def test_where_answers_notify_nobody_a_slip_on_the_clock_does(club, razor, moth, sent):
    club.net.allowance = LIFTED
    await club.fight(razor, moth)
    for player, called in ((razor, ["razor"]), (moth, [])):
        assert (await player.say("!atttack")).has("command.near_miss")
        assert [span.person for span in sent[-1].text if span.look is Look.CALL] == called
        assert bare(sent[-1].text).count(player.person.name) <= 1


async def test_a_bid_in_a_private_room_is_answered_with_the_way_back(club, razor, moth):
    club.net.allowance = LIFTED
    await club.beat(razor, moth)
    await club.accepted(razor, moth)
    assert (await razor.msg("bid auto")).has("prompt.back_to", room=ROOM, to="razor")


async def test_a_melee_that_crowds_its_room_begins_only_the_featured_duel_there(club, op):
    club.net.allowance = TWO_TARGETS
    await op.say("!ref tourney open melee 10m")
    for number in range(8):
        await club.join(f"Ann{number}").say("!tourney join")
    told = await op.say("!ref tourney start")
    assert len(club.store.live_duels.ids()) == 4
    assert [line.to for line in told.lines("duel.jack_in")].count(ROOM) == 1
