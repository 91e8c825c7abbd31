"""Ranks, merges and redactions cost little however long the history, and are right at once."""

from random import Random

import pytest

from bot.store.ledger import Cause
from bot.store.people.discipline import Ban
from bot.store.spectators import Spectators


async def confirmed(player, words):
    await player.say(words)
    return await player.say("!confirm")


async def test_a_rank_is_the_place_on_the_ladder_whatever_has_happened(club):
    store, random = club.store, Random(1)
    ids = [store.deckers.create(f"d{n}", 0).id for n in range(40)]
    for _ in range(300):
        who, luck = random.choice(ids), random.random()
        if luck < 0.04:
            store.bans.add(1, who, Ban(None, ""))
        elif luck < 0.06:
            store.forgotten.add(who, 0)
        elif luck < 0.12:
            store.ledger.close_standing(1, who, 0)
        else:
            change = random.choice([0, 1, -1, 103, 104, -152, -153, 256, 3000, -16_000])
            store.ledger.pay(1, who, change, Cause.ADJUSTMENT, 0)
        ladder = {rung.decker_id: n for n, rung in enumerate(store.ledger.ladder(1, -1), 1)}
        assert [store.ledger.rank(1, each) for each in ids] == [ladder.get(each) for each in ids]
        assert store.ledger.ladder_size(1) == len(ladder)


async def test_a_merge_rewrites_no_seat_and_the_duels_of_both_are_the_keepers(
    club, razor, moth, boss
):
    alt = club.join("Alt")
    for pair in ((razor, moth), (alt, moth), (razor, alt), (alt, moth)):
        await club.beat(*pair)
    own, alts, theirs = razor.decker.id, alt.decker.id, moth.decker.id
    seats = club.store.db.execute("SELECT * FROM seats").fetchall()
    await confirmed(boss, "!ref merge razor alt")
    assert club.store.db.execute("SELECT * FROM seats").fetchall() == seats

    careers, public = club.store.careers, Spectators(club.store.db)
    assert [duel.id for duel in careers.finished(1, own, 9)] == [4, 3, 2, 1]
    assert [duel.id for duel in public.results_of(1, own, 99, 3)] == [4, 3, 2]
    assert careers.meetings_since(1, theirs, own, 0) == 3
    rivalries = club.store.figures.rivalries
    assert [each[:3] for each in rivalries(1, theirs, 9, 9)] == [(own, "Razor", 3)]
    assert [each[:3] for each in rivalries(1, own, 9, 9)] == [(theirs, "Moth", 3)]
    await boss.say("!ref rename razor Fresh")
    assert club.store.history.get(3).handles == {"challenger": "Fresh", "defender": "Fresh"}

    await boss.say("!ref unmerge fresh")
    assert [duel.id for duel in careers.finished(1, alts, 9)] == [4, 3, 2]
    assert [duel.id for duel in careers.finished(1, own, 9)] == [3, 1]


@pytest.mark.parametrize("forgets", [False, True])
async def test_a_journal_loses_a_deckers_words_in_the_same_commit(club, razor, moth, op, forgets):
    def stored():
        return "".join(line for line in club.snapshot() if '"journal"' in line).lower()

    await moth.say("!table open checks")
    await razor.say("!sheet name Zorbert")
    for _ in range(3):
        await razor.say("!check zorbing vs 1: zorb")
        await razor.say("!note zorb")
        await moth.say("!note kind words")
    assert "zorb" in stored()
    if forgets:
        await razor.msg("!forget")
        await razor.msg("!confirm")
    else:
        await op.say("!ref redact razor")
    assert "zorb" not in stored()
    words = [entry.words for entry in club.store.journal.whole(1)]
    assert words == (["kind words"] if forgets else ["", "kind words"]) * 3


@pytest.mark.parametrize("by_reload", [False, True])
async def test_flourishes_off_hides_avatars_in_duels_under_way(club, razor, moth, op, by_reload):
    for player in (razor, moth):
        await player.say("!avatar a zorb")
    await club.fight(razor, moth)
    await (club.open(flourishes=False) if by_reload else op.say("!ref set flourishes off"))
    for player in (razor, moth) * 12:
        club.roll(1, 100)
        assert "zorb" not in await player.say("!attack")


async def test_the_latest_duel_is_the_last_to_end_though_it_began_first(club, razor, moth, op):
    await club.accepted(razor, moth, "slow")
    await club.bid(razor, moth)
    await club.beat(razor, op, "friendly")
    await club.wait(60)
    await razor.say("!jackout #1")
    assert (await razor.msg("!recap")).has("recap.line", number="1")
    assert (await razor.say("!rematch")).has("challenge.direct", defender="Moth")


async def test_a_slow_duel_is_found_by_a_decker_who_practises_in_private(club, razor, moth, op):
    await club.accepted(razor, moth, "slow")
    await razor.msg("!practice")
    assert (await op.say("!status razor")).has("status.line", number="1")


async def test_a_hint_that_takes_thought_goes_to_the_thread_that_asked(club, razor):
    await razor.say("!practice normal")
    sent, send = [], club.net.send
    club.net.send = lambda message: sent.append(message) or send(message)
    assert (await razor.say("!hint", thread="$root")).has("hint.line")
    assert [message.thread for message in sent] == ["$root"]


async def test_a_title_follows_its_winner_into_a_merge(club, razor, moth, op, boss):
    await club.beat(op, moth)
    await boss.say("!ref tourney open knockout: Cup")
    for player in (razor, moth):
        await player.say("!tourney join")
    await boss.say("!ref tourney start")
    for player in (razor, moth):
        await player.say("!accept")
    await club.bid(razor, moth)
    await boss.say("!ref forfeit moth")
    assert (await confirmed(boss, "!ref merge op razor")).has("ref.merged", name="Op")
    assert (await op.say("!rep")).has("decker.titles", tourneys="Cup")
