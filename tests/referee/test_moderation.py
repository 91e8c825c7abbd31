"""Taking a troll's handle and words out of everything, and a person out at their own wish."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from adapters.events import Person, Said
from bot.records.shape import Record
from bot.records.verify import check
from bot.store import database
from tests.referee.club import ROOM, Club, guest
from tests.releases.make import ROOMS, gather

DAY = 86_400


def tables_with(club, word):
    """Wherever the store holds it, in any case."""
    rows = (line for line in club.store.db.iterdump() if word.lower() in line.lower())
    return {line.split('"')[1] for line in rows if line.startswith("INSERT")} - {"outbox"}


def records(club):
    found = [json.loads(text) for text in club.store.history.records()]
    for record in found:
        check(Record.model_validate(record))
    return found


def ladder(club):
    return [rung.handle for rung in club.store.ledger.ladder(club.store.places.season(1).id, 10)]


async def rude_duel(club, troll, moth, finish=True):
    for words in ("!avatar a vile toad", "!signature vile spit"):
        await troll.say(words)
    await club.fight(troll, moth)
    await troll.msg("!trick vile words")
    await moth.say("!trick kind words")
    if finish:
        await troll.say("!jackout vile farewell")


async def test_a_rename_leaves_the_old_handle_only_in_the_audit_trail(club, razor, moth, op):
    await razor.say("!handle Slur")
    await club.beat(moth, razor)
    await club.fight(razor, moth)
    await razor.say("!trick")
    await moth.say("!trick take that, SLUR")
    told = await op.say("!ref rename slur Nice for Slur")
    assert told.has("ref.renamed", new="Nice") and "Slur" not in told
    assert tables_with(club, "Slur") == {"audit"}
    await razor.say("!jackout")
    assert [record["challenger"]["handle"] for record in records(club)] == ["Nice", "Nice"]
    assert "Nice" in await moth.msg("replay 1")


async def test_a_handle_that_is_an_ordinary_word_is_changed_only_where_it_is_the_handle(
    club, razor, moth, op
):
    await razor.say("!handle Award")
    await club.beat(moth, razor)
    before = await moth.msg("replay 1")
    await op.say("!ref rename Award to Nice")
    after = await moth.msg("replay 1")
    assert (after.count("Award"), after.replace("Nice", "Award")) == (1, before)


async def test_an_imposed_handle_cannot_be_shed_until_it_is_unlocked(club, razor, op):
    await op.say("!ref rename razor Nice")
    assert (await razor.say("!handle Razor")).has("handle.locked")
    twin = club.join("Slur")
    await razor.msg("link " + (await twin.msg("link")).line("link.code")["code"])
    await razor.msg("!confirm")
    assert twin.decker.handle == "Nice"
    await op.say("!ref unlock nice")
    await razor.say("!handle Edge")
    assert razor.decker.handle == "Edge"


async def test_a_rename_reaches_the_duels_of_format_1(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "releases/format-1.db", tmp_path / database.FILE_NAME)
    club = Club(tmp_path)
    people = gather(club)
    await club.open(rooms=ROOMS)
    await people["Boss"].say("!ref rename moth Nice")
    await people["Boss"].say("!ref redact razor")
    assert tables_with(club, "Moth") == {"audit", "identities"}
    assert (tables_with(club, "behold"), len(records(club))) == (set(), 2)
    await club.close()


@pytest.mark.parametrize("finish", [False, True])
async def test_a_duel_is_redacted_for_both_and_still_verifies(club, razor, moth, op, finish):
    await rude_duel(club, razor, moth, finish)
    assert "words" in tables_with(club, "vile")
    await op.say("!ref redact 1")
    if not finish:
        await razor.say("!jackout")
    assert (tables_with(club, "vile"), tables_with(club, "kind words")) == ({"personas"}, set())
    assert len(records(club)) == 1


async def test_a_decker_is_redacted_everywhere_and_nobody_else_is(club, razor, moth, op):
    await rude_duel(club, razor, moth)
    await moth.say("!table open spellpunk")
    await razor.say("!note a vile note")
    assert "journal" in tables_with(club, "vile")
    await op.say("!ref redact razor")
    assert tables_with(club, "vile") == set()
    assert [step["says"] for step in records(club)[0]["log"] if "says" in step] == ["kind words"]


async def test_a_rename_and_a_redaction_rewrite_no_duel(club, razor, moth, op):
    def duels():
        tables = ("steps", "records", "seats")
        return [club.store.db.execute(f"SELECT * FROM {each}").fetchall() for each in tables]

    await rude_duel(club, razor, moth)
    assert (tables_with(club, "vile farewell"), tables_with(club, "'Razor'")) == (
        {"words"},
        {"names", "deckers", "identities"},
    )
    before = duels()
    await op.say("!ref redact razor")
    await op.say("!ref rename razor Nice")
    assert duels() == before
    replay = await moth.msg("replay 1")
    assert "Nice" in replay and "Razor" not in replay and "vile" not in replay


async def test_a_redaction_stays_in_its_arena_and_so_out_of_a_live_duel_elsewhere(club, moth):
    pit = "#pit"
    await club.open(arenas={"main": {"rooms": [f"net/{ROOM}"]}, "pit": {"rooms": [f"net/{pit}"]}})
    boss, troll = club.join("Chief", room=pit, op=True), club.join("Troll")
    club.join("Troll", room=pit)
    await rude_duel(club, troll, moth, finish=False)
    assert (await boss.say("!ref redact troll")).has("ref.redacted")
    assert troll.live_duel.challenger.avatar == "a vile toad"
    await troll.say("!jackout")
    assert "vile words" in json.dumps(records(club))


async def test_the_audit_trail_follows_a_rename_but_keeps_what_was_ruled_on(club, razor, op):
    await op.say("!ref rp razor +5: RAZOR found it")
    await op.say("!ref rename razor Nice")
    first, second = (await op.msg("ref log")).lines("ref.log_entry")
    assert ("Nice's RP" in first["deed"], "Nice found it" in first["reason"]) == (True, True)
    assert second["deed"] == "renamed Razor to Nice"


@pytest.mark.parametrize("order", ["redact razor", "mute razor", "redact 1"])
async def test_words_that_still_wait_to_be_said_are_taken_back(club, razor, moth, op, order):
    await rude_duel(club, razor, moth, finish=False)
    club.net.sink(Said(razor.person, None, "!trick vile again"))
    club.net.sink(Said(op.person, ROOM, f"!ref {order}"))
    await asyncio.sleep(0)
    stored = club.store.db.execute("SELECT group_concat(text) FROM outbox").fetchone()[0]
    told = await club.settle()
    assert "Trick" in told and "Trick" in stored and "vile" not in told + stored


async def test_a_mute_reaches_the_duel_of_a_guest_from_the_same_host(club, moth, op):
    troll, twin = (club.join(guest(nick, "troll@host")) for nick in ("Troll", "Twin"))
    await troll.say("!rep")
    await rude_duel(club, twin, moth)
    await op.say("!ref mute troll")
    replay = await moth.msg("replay 1")
    assert "kind words" in replay and "vile" not in replay


@pytest.mark.parametrize("order", ["mute razor", "ban razor", "set flourishes off"])
async def test_a_muted_decker_plays_on_and_no_word_of_theirs_gets_out(club, razor, moth, op, order):
    await rude_duel(club, razor, moth, finish=False)
    await op.say(f"!ref {order}")
    steps, told = razor.live_duel.steps, ""
    for _ in range(6):
        told += await razor.msg("!trick vile again") + await moth.say("!trick")
    told += await razor.msg("!jackout vile to the end")
    assert "vile" not in told + str([each.says for each in club.store.history.steps(1, steps + 1)])
    assert records(club)[0]["result"]["end"] == "jackout"


async def test_a_mute_covers_every_way_to_be_heard_until_it_ends(club, razor, moth, op):
    await razor.say("!avatar a vile toad")
    await moth.say("!table open checks")
    await op.say("!ref mute razor 1h")
    tries = ["avatar", "sig vile", "handle Vile", "note vile", "roll 1d6 vile", "sheet set vile 1"]
    told = "".join([await razor.say(f"!{words}") for words in [*tries, "challenge moth: vile"]])
    told += await moth.say("!accept") + await club.bid(razor, moth) + await razor.say("!jackout")
    assert "vile" not in told.lower()
    assert tables_with(club, "vile") == {"personas"}
    await club.wait(3601)
    assert "vile" in await razor.say("!challenge moth: vile")


async def test_a_new_nick_is_no_way_out_of_a_mute_and_unmute_is(club, moth, op):
    club.join(guest("Troll", "u@h"))
    await op.say("!ref mute troll")
    other = club.join(guest("Other", "u@h"))
    assert (await other.say("!avatar a toad")).has("decker.muted")
    await op.say("!ref unmute troll")
    assert (await other.say("!avatar a toad")).has("persona.avatar_set")


async def test_a_ban_takes_a_decker_off_the_ladder_while_it_lasts(club, razor, moth, op):
    await club.beat(razor, moth)
    await op.say("!ref ban razor 1d")
    await club.restart()
    assert (ladder(club), club.store.ledger.rank(1, moth.decker.id)) == (["Moth"], 1)
    await club.wait(DAY + 1)
    assert ladder(club) == ["Razor", "Moth"]


@pytest.mark.parametrize("order", ["rename op Nice", "redact op", "redact 1", "unmute op"])
async def test_an_operator_cannot_rule_on_their_own_words(club, moth, op, order):
    await club.beat(op, moth)
    assert (await op.say(f"!ref {order}")).has("ref.own_affair")


async def forget(player):
    await player.msg("!forget")
    return await player.msg("!confirm")


async def test_forgetting_removes_a_person_and_leaves_their_opponent_whole(club, razor, moth):
    await rude_duel(club, razor, moth)
    await moth.say("!table open spellpunk")
    await razor.say("!sheet set moxy 3")
    await moth.say("!challenge razor")
    assert (await razor.say("!forget")).has("forget.in_private")
    assert (await razor.msg("!forget")).has("forget.question") and razor.decker
    await razor.msg("!confirm")
    assert (tables_with(club, "razor"), tables_with(club, "vile")) == (set(), set())
    assert (moth.rp, ladder(club), len(records(club))) == (16_400, ["Moth"], 1)
    assert (await moth.say("!history")).has("history.won")
    assert (await moth.say("!rematch")).has("challenge.opponent_forgotten")


async def test_forgetting_is_no_way_out_of_a_duel_a_ban_or_a_mute(club, razor, moth, op):
    await club.fight(razor, moth)
    assert (await razor.msg("!forget")).has("decker.own_duel")
    await razor.say("!jackout")
    await razor.msg("!forget")
    await op.say("!ref ban razor")
    assert (await razor.msg("!confirm")).has("decker.banned")
    await op.say("!ref mute moth")
    assert (await moth.msg("!forget")).has("forget.sanctioned")


@pytest.mark.parametrize(("wait", "rp"), [(DAY - 5, 14_300), (DAY + 5, 15_000)])
async def test_forgetting_gives_no_fresh_rp_within_the_day(club, razor, moth, wait, rp):
    await club.beat(moth, razor)
    await forget(razor)
    await club.wait(wait)
    await club.accepted(razor, moth)
    assert (razor.rp, razor.decker.handle) == (rp, "Razor")


async def test_nor_does_logging_in_from_a_fresh_guest(club, razor, moth):
    await club.beat(moth, razor)
    await forget(razor)
    await razor.leave()
    back = club.join(guest("Fresh"))
    await back.say("!handle Fresh")
    await back.become(Person("Fresh", "razor", back.person.mask))
    await club.accepted(back, moth)
    assert back.rp == 14_300


async def test_a_merge_follows_the_rules_of_a_link_and_can_be_undone(club, razor, moth, boss, op):
    twin, kit = club.join("Twin"), club.join("Kit")
    await club.beat(razor, moth)
    await club.beat(moth, twin)
    await op.say("!ref mute twin")
    before = club.store.ledger.ladder(1, 10), club.store.history.get(2)
    assert (await op.say("!ref merge razor twin")).has("ref.admins_only")
    await boss.say("!ref merge razor twin")
    await boss.say("!confirm")
    assert (twin.decker, razor.rp) == (razor.decker, 14_300)
    assert (await razor.say("!sig x")).has("decker.muted")
    await club.fight(razor, kit)
    assert (await boss.say("!ref unmerge razor")).has("decker.in_duel")
    await boss.say("!ref abort razor")
    await boss.say("!ref unmerge razor")
    assert [rung for rung in club.store.ledger.ladder(1, 10) if rung.handle != "Kit"] == before[0]
    assert (club.store.history.get(2), twin.decker.handle) == (before[1], "Twin")
    assert [bool(club.store.mutes.of(each.decker.id)) for each in (razor, twin)] == [False, True]
    sums = "SELECT decker_id, sum(change) FROM ledger GROUP BY 1"
    assert dict(club.store.db.execute(sums))[twin.decker.id] == twin.rp == 14_300
    assert (await boss.say("!ref unmerge razor")).has("ref.not_merged")


async def test_rights_over_a_decker_end_at_the_arena(club, razor, moth, boss):
    main = {"rooms": [f"net/{ROOM}"], "admins": ["net/boss"]}
    await club.open(arenas={"main": main, "pit": {"rooms": ["far/#pit"]}})
    await club.beat(club.join("Ash", "far", "#pit"), club.join("Zed", "far", "#pit"))
    assert (await boss.say("!ref rename ash Nice")).has("ref.not_of_this_arena")
    assert (await boss.say("!ref redact 1")).has("replay.unknown")
    assert (await boss.say("!ref merge boss ash")).has("ref.attach_elsewhere")


async def test_small_words_in_a_ruling_are_no_names(club, razor, moth, boss):
    await club.beat(razor, moth)
    assert (await boss.say("!ref redact duel 1")).has("ref.redacted*")
    assert (await boss.say("!ref merge razor and moth")).has("ref.merge_question")


async def test_a_forgotten_guest_leaves_no_address(club, moth):
    pixel = club.join(guest("Pixel", "px@hall.example"))
    await club.beat(moth, pixel)
    assert tables_with(club, "hall.example") == {"identities"}
    await pixel.msg("!forget")
    await pixel.msg("!confirm")
    assert tables_with(club, "hall.example") == set()
