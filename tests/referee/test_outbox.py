import asyncio
import weakref

import pytest

from adapters import events as net
from adapters.interface import Allowance
from adapters.text import Look, Span, bare
from bot.engine.outbox.message import Destination, Kind, Message, Reply
from tests.referee.outbox_rig import Rig


@pytest.fixture
async def rig():
    rig = Rig()
    yield rig
    rig.stop()


async def test_with_no_limit_each_message_goes_as_it_is_with_no_commit_render_or_timer(rig):
    rig.allowance = Allowance()
    rig.narrate("#a", "1", "2")
    rig.whisper("x", "3", terse=pytest.fail, wanted=pytest.fail)
    assert await rig.flush() == ["1", "2", "3"]
    assert (rig.commits, rig.timers.pending) == (0, [])


async def test_what_waits_for_one_destination_goes_together_and_is_stored_so(rig):
    rig.confirms = False
    rig.narrate("#a", "1", "2")
    rig.narrate("#b", "b")
    rig.narrate("#a", "aside", thread="$t")
    rig.answer("x", "3")
    assert await rig.flush() == ["1 | 2 | 3", "b", "aside"]
    assert [bare(row.text) for row in rig.rows.values()] == ["1 | 2 | 3", "b", "aside"]
    assert ([each.thread for each in rig.sent], rig.receipts) == ([None, None, "$t"], [])
    rig.outbox.notice(net.Delivered(rig.sent[0].transaction))
    assert rig.receipts == ["1", "2"]


async def test_a_line_holds_as_many_as_fit_in_bytes(rig):
    rig.narrate("#a", "é" * 95, "ü" * 95, "ö" * 95)
    assert [len(words) for words in await rig.flush()] == [193, 95]


async def test_what_opens_a_thread_keeps_its_transaction(rig):
    rig.narrate("#a", "1")
    rig.narrate("#a", "root", opens_thread=True)
    rig.narrate("#a", "2", "3")
    assert await rig.flush() == ["1", "root", "2 | 3"]
    assert rig.sent[1].transaction == "root"


async def test_nothing_stored_is_merged_while_the_store_fails(rig):
    rig.saves = False
    rig.narrate("#a", "1", "2")
    assert await rig.flush() == ["1", "2"]


async def test_the_same_answer_is_said_once_and_names_all_who_asked(rig):
    for asker in ("Ash", "Birch", "Cedar"):
        rig.answer(asker, "help " * 60, "more " * 60)
        rig.answer(asker, f"{asker}: No.", name=asker)
    assert await rig.flush() == ["help " * 60, "more " * 60 + " | Cedar, Birch, Ash: No."]


async def test_asking_again_adds_nothing_but_every_roll_is_told(rig):
    rig.narrate("#b", "so that the pace is known")
    await rig.flush()
    for _ in range(3):
        rig.answer("x", "help")
        rig.answer("x", "4", unique=True)
    assert await rig.flush() == ["help | 4 | 4 | 4"]


async def test_what_is_stale_is_dropped(rig):
    rig.whisper("x", "warning", wanted=lambda: False)
    rig.narrate("#a", "old", "new", topic="challenge")
    assert await rig.flush() == ["new"]
    assert (rig.rows, sorted(rig.receipts)) == ({}, ["new", "old"])


async def test_a_stale_prompt_that_is_dropped_releases_its_clock(rig):
    rig.whisper("x", "bid", receipts=("stale",), patience=120, wanted=lambda: False)
    assert (await rig.flush(), rig.receipts, rig.outbox.unheard_by("x")) == ([], ["stale"], set())


async def test_a_fault_in_judging_what_is_stale_silences_nobody(rig):
    rig.whisper("x", "prompt", wanted=lambda: 1 / 0)
    rig.answer("y", "the store is damaged")
    assert await rig.flush() == ["the store is damaged", "prompt"]


async def test_narration_is_terse_while_the_backlog_is_long_and_recovers(rig):
    tales = [letter * 300 for letter in "abcde"]
    for tale in tales[:4]:
        rig.narrate("#a", tale, terse=tale[0])
    assert await rig.flush() == ["a | b | c | d"]
    rig.narrate("#a", tales[4], terse="e")
    assert await rig.flush() == tales[4:]


async def test_where_length_is_free_nothing_is_shortened(rig):
    rig.allowance = Allowance(5, 4000)
    rig.narrate("#a", *(letter * 300 for letter in "abcd"), terse="short")
    assert [len(words) for words in await rig.flush()] == [1209]


@pytest.mark.parametrize(
    ("longest", "first", "second", "ahead"),
    [
        (400, Kind.URGENT, Kind.PRIVATE_ANSWER, 4),
        (400, Kind.PRIVATE_ANSWER, Kind.ROOM_ANSWER, 2),
        (400, Kind.PRIVATE_ANSWER, Kind.NARRATION, 4),
        (400, Kind.NARRATION, Kind.PROMPT, 16),
        (400, Kind.PROMPT, Kind.PRACTICE, 10),
        (4000, Kind.PROMPT, Kind.NARRATION, 4),
        (4000, Kind.ROOM_ANSWER, Kind.PROMPT, 1),
    ],
)
async def test_a_kind_lets_only_so_many_go_ahead(rig, longest, first, second, ahead):
    rig.allowance = Allowance(1, longest)
    for number in range(40):
        rig.whisper(f"second{number}", "second", second)
        rig.whisper(f"first{number}", "first", first)
    assert (await rig.flush())[: 2 * ahead + 2] == (["first"] * ahead + ["second"]) * 2
    for name in ("first", "second"):
        people = [each.person for each in rig.sent if each.person.startswith(name)]
        assert people == [f"{name}{number}" for number in range(40)]


async def test_a_private_move_is_answered_in_its_turn_with_what_was_said_before_it(rig):
    rig.whisper("x", "p" * 300, Kind.PRACTICE)
    rig.answer("a", "a", room=None)
    rig.whisper("x", "m" * 300, Kind.PRIVATE_ANSWER)
    rig.whisper("x", "h" * 300, Kind.PRACTICE)
    for asker in "bc":
        rig.answer(asker, asker, room=None)
    assert [words[0] for words in await rig.flush()] == list("apmbch")


async def test_a_rooms_answers_gather_while_private_ones_go_but_not_for_long(rig):
    rig.answer("x", "room")
    for number in range(9):
        rig.answer(f"p{number}", "private", room=None)
    assert (await rig.flush()).index("room") == 2


async def test_operators_go_first_with_the_narration_before_theirs(rig):
    for number in range(9):
        rig.whisper(f"r{number}", "prompt")
    rig.narrate("#a", "turn")
    rig.narrate("#a", "paused", kind=Kind.URGENT)
    rig.answer("op", "list", room=None, kind=Kind.URGENT)
    assert (await rig.flush())[:2] == ["turn | paused", "list"]


async def test_a_flooder_delays_only_their_own_answers_and_none_expires(rig):
    rig.answer("flooder", *(f"{number:300}" for number in range(100)))
    rig.answer("player", "x" * 300)
    assert not rig.outbox.owes("flooder", 20)
    rig.timers.now += 10**6
    assert rig.outbox.owes("flooder", 20) and not rig.outbox.owes("player", 20)
    sent = await rig.flush()
    assert (sent.index("x" * 300), len(sent)) == (1, 101)


async def test_what_was_not_confirmed_is_sent_again_unchanged_and_in_order(rig):
    rig.confirms = False
    for words in "123":
        rig.narrate("#a", words)
        await rig.flush()
    rig.outbox.notice(net.Delivered("1"))
    rig.outbox.notice(net.RoomDown("#a", "kicked"))
    rig.narrate("#a", "4")
    rig.narrate("#b", "b")
    assert await rig.flush() == ["b"]
    rig.outbox.notice(net.RoomUp("#a"))
    assert await rig.flush() == ["2", "3", "4"]
    assert rig.receipts == ["1"]


async def test_what_was_being_sent_as_the_link_fell_is_sent_again(rig):
    async def send(message):
        rig.outbox.notice(net.LinkDown("reset"))
        del rig.send

    rig.send = send
    rig.narrate("#a", "1")
    assert await rig.flush() == []
    rig.outbox.notice(net.CaughtUp())
    rig.outbox.notice(net.RoomUp("#a"))
    assert await rig.flush() == ["1"]


async def test_after_a_crash_only_what_may_have_been_sent_goes_one_by_one(rig):
    rig.confirms = False
    for words in "123":
        rig.narrate("#a", words)
        await rig.flush()
    rig.narrate("#a", "4", "5")
    rig.start()
    assert await rig.flush() == ["1", "2", "3", "4 | 5"]
    rig.start()
    assert await rig.flush() == ["1", "2", "3", "4 | 5"]


async def test_what_is_sent_while_the_store_fails_leaves_its_transaction_free_for_a_merge(rig):
    rig.narrate("#b", "so that the pace is known")
    await rig.flush()
    rig.saves = False
    rig.narrate("#a", "1", "2")
    assert (await rig.step(), rig.receipts[-1]) == ("1", "1")
    rig.saves = True
    rig.start()
    assert await rig.flush() == ["1 | 2"]
    assert rig.sent[-1].transaction != rig.sent[-2].transaction


async def test_a_private_prompt_that_never_arrives_holds_its_clock_only_so_long(rig):
    rig.confirms = False
    for person in "xy":
        rig.whisper(person, "bid", receipts=(person,), patience=120)
    await rig.flush()
    rig.outbox.notice(net.PrivateBlocked("x"))
    rig.outbox.notice(net.PrivateBlocked("y", invited=True))
    assert not rig.timers.fire_next(119) and rig.receipts == ["y"]
    assert rig.timers.fire_next(121) and rig.receipts == ["y", "x"]


async def test_a_prompt_that_has_arrived_is_not_kept_until_its_patience_ends(rig):
    def terse():
        return ()

    rig.confirms, kept = False, weakref.ref(terse)
    rig.whisper("x", "bid", receipts=("x",), patience=120, terse=terse)
    del terse
    await rig.flush()
    rig.narrate("#a", "a later message")
    await rig.flush()
    assert kept()
    rig.outbox.notice(net.Delivered("x"))
    assert kept() is None


async def test_merged_prompts_hold_their_clocks_for_the_longest_patience(rig):
    rig.confirms = False
    for words, patience in ("a", 10), ("b", 120), ("c", 0):
        rig.whisper("x", words, receipts=(words,) if patience else (), patience=patience)
    assert await rig.flush() == ["a | b | c"]
    assert not rig.timers.fire_next(119)
    assert rig.timers.fire_next(121) and rig.receipts == ["a", "b"]


async def test_words_wait_for_someone_who_cannot_be_reached_but_their_clock_does_not(rig):
    rig.unreachable = {"x", "y"}
    for person in "xyz":
        rig.whisper(person, "bid", receipts=(person,), patience=120)
        rig.answer(person, "help", room=None)
    assert await rig.flush() == ["bid | help"] and not rig.outbox.is_saturated
    rig.outbox.notice(net.PrivateBlocked("y", invited=True))
    assert not rig.timers.fire_next(119) and rig.receipts == ["z", "y"]
    while rig.timers.fire_next(130):
        pass
    assert rig.receipts == ["z", "y", "x"] and not rig.outbox.unheard_by("x")
    rig.unreachable.clear()
    rig.outbox.notice(net.PrivateOpen("x"))
    assert (await rig.flush(), rig.sent[-1].person) == (["bid | help"], "x")


async def test_only_the_latest_words_wait_for_them_and_only_for_ten_minutes(rig):
    rig.unreachable = {"x", "y"}
    for number in range(25):
        rig.answer("x", str(number), room=None)
    rig.answer("y", "help", room=None)
    await rig.flush()
    rig.timers.now += 10
    assert not rig.outbox.owes("x", 20)
    rig.unreachable.clear()
    rig.outbox.notice(net.PrivateOpen("x"))
    assert await rig.flush() == [" | ".join(map(str, range(5, 25)))]
    assert not rig.timers.fire_next(599) and rig.outbox.waiting == 1
    while rig.timers.fire_next(610):
        pass
    assert rig.outbox.waiting == 0


async def test_a_rewording_reaches_all_that_may_still_be_sent(rig):
    rig.confirms = False
    rig.narrate("#a", "sent")
    await rig.flush()
    rig.narrate("#a", "a" * 300, "b" * 300, terse="short")
    rig.outbox.reword("#a", lambda text: tuple(Span(span.text.upper()) for span in text))
    rig.outbox.notice(net.RoomDown("#a", "kicked"))
    rig.timers.now += 10
    rig.outbox.notice(net.RoomUp("#a"))
    assert await rig.flush() == ["SENT", "SHORT | SHORT"]


async def test_a_filtered_message_comes_apart_and_is_said_plainly_before_any_clock(rig):
    rig.confirms = False
    rig.narrate("#a", "a damned tale", terse="a tale")
    rig.narrate("#a", "another duel")
    await rig.flush()
    rig.outbox.notice(net.Filtered(rig.sent[0].transaction))
    assert await rig.flush() == ["a tale", "another duel"]
    assert not rig.receipts and len({each.transaction for each in rig.sent}) == 3
    for each in rig.sent[1:]:
        rig.outbox.notice(net.Delivered(each.transaction))
    assert (rig.receipts, rig.rows) == (["a damned tale", "another duel"], {})


async def test_a_filter_that_refuses_everything_starts_no_clock(rig):
    rig.confirms = False
    text = (Span("rude", Look.QUOTED), Span(" "), Span("Moth", Look.CALL, "moth"))
    rig.outbox.add(Message(Destination("#a"), text, receipts=("t",)))
    tries = []
    while words := await rig.step():
        tries.append(("rude" in words, "Moth" in words))
        rig.outbox.notice(net.Filtered(rig.sent[-1].transaction))
    assert tries == [(True, True), (False, True), (False, True), (False, False)]
    assert (rig.receipts, rig.lost_receipts) == ([], ["t"])


async def test_a_filtered_answer_is_said_plainly_to_all_who_asked_and_then_owned_up_to(rig):
    rig.confirms = False
    for name in ("Ash", "Birch"):
        text = (Span(f"{name}: No "), Span("rude", Look.QUOTED))
        rig.outbox.answer([Reply(Destination("#a"), text, Kind.ROOM_ANSWER, asker=name, name=name)])
    tries = []
    while words := await rig.step():
        tries.append(words)
        rig.outbox.notice(net.Filtered(rig.sent[-1].transaction))
    assert tries[:2] == ["Birch, Ash: No rude", "Birch, Ash: No …"]
    assert tries[2].startswith("Ash: ") and len(tries) == 4


async def test_a_message_that_cannot_be_sent_starts_no_clock_and_silences_no_room(rig, monkeypatch):
    send, sleep = rig.send, asyncio.sleep

    async def fail(message):
        if message.transaction.startswith("poison"):
            raise ValueError("a bug")
        await send(message)

    rig.send = fail
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(0))
    rig.narrate("#a", "poison")
    await rig.flush()
    rig.narrate("#a", "next")
    assert await rig.flush() == ["next"]
    assert (rig.receipts, rig.lost_receipts, rig.rows) == (["next"], ["poison"], {})


@pytest.mark.parametrize("was_sent", [False, True])
async def test_the_bots_own_limit_holds_a_clock_past_its_patience_but_not_for_ever(rig, was_sent):
    rig.confirms, rig.limited, rig.unreachable = False, {"x"}, set() if was_sent else {"x"}
    rig.whisper("x", "bid", receipts=("x",), patience=120)
    await rig.flush()
    for until, receipts in (1700, []), (2000, ["x"]):
        while rig.timers.fire_next(until):
            pass
        assert rig.receipts == receipts
