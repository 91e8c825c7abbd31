"""A link is asked about first, and a link or a merge can be undone whole."""

import pytest

from tests.referee.tables.books import table_of

DAY = 86_400


async def link(issuer, other):
    code = (await issuer.msg("link")).line("link.code")["code"]
    await other.msg(f"link {code}")
    return await other.msg("!confirm")


async def test_a_code_from_a_stranger_gives_nothing_until_its_sender_has_been_named(club, razor):
    stranger = club.join("Mallory")
    code = (await stranger.msg("link")).line("link.code")["code"]
    assert (await razor.msg(f"link {code}")).has("link.sharing", who="mallory", network="net")
    assert razor.decker != stranger.decker
    assert (await razor.msg("!confirm")).has("link.shared", who="razor", to="mallory")
    assert razor.decker == stranger.decker


@pytest.mark.parametrize("by", ["unlink", "admin"])
async def test_the_victim_gets_their_decker_back(club, razor, moth, boss, by):
    await club.beat(razor, moth)
    own, stranger = razor.decker, club.join("Mallory")
    await link(stranger, razor)
    assert (await stranger.msg("!forget")).has("forget.just_linked")
    if by == "unlink":
        await razor.msg("!unlink")
        assert (await razor.msg("!confirm")).has("link.parted", to="mallory")
    else:
        assert (await boss.say("!ref unmerge razor")).has("ref.unmerged")
    assert (razor.decker, razor.rp, stranger.decker.handle) == (own, 16_400, "Mallory")
    assert (await razor.msg("!unlink")).has("link.not_linked")


async def test_a_link_that_an_earlier_release_made_can_be_parted(club, razor, moth, boss):
    await club.beat(razor, moth)
    own, stranger = razor.decker, club.join("Mallory")
    await link(razor, stranger)
    club.store.db.execute("DELETE FROM merges")
    await boss.say("!ref unmerge mallory")
    assert (razor.decker, razor.rp, stranger.rp) == (own, 16_400, 15_000)


async def test_only_an_admin_parts_what_an_admin_merged(club, razor, moth, boss):
    await boss.say("!ref merge razor moth")
    await boss.say("!confirm")
    assert (await moth.msg("!unlink")).has("link.merged_by_admin")


async def test_an_unmerge_gives_back_the_table_the_blocks_and_the_avatar(club, razor, moth, boss):
    kit, pest = club.join("Kit"), club.join("Pest")
    await moth.say("!table open checks")
    await moth.say("!avatar a moth")
    await moth.msg("!block pest")
    await razor.msg("!block kit")
    await kit.msg("!block moth")
    blocks = set(club.store.db.execute("SELECT * FROM blocks"))
    await boss.say("!ref merge razor moth")
    await boss.say("!confirm")
    assert table_of(club).gm == razor.decker.id == moth.decker.id
    assert (await pest.say("!challenge razor")).has("challenge.unwanted")
    await boss.say("!ref unmerge razor")
    assert table_of(club).gm == moth.decker.id != razor.decker.id
    assert set(club.store.db.execute("SELECT * FROM blocks")) == blocks
    avatars = [club.store.tales.persona(each.decker.id).avatar for each in (razor, moth)]
    assert avatars == ["", "a moth"]


async def test_two_who_sit_at_one_table_are_not_merged(club, razor, moth, boss):
    await boss.say("!table open checks")
    for player in (razor, moth):
        await player.say("!sheet set climb 5")
    before = club.snapshot()
    await boss.say("!ref merge razor moth")
    assert (await boss.say("!confirm")).has("table.both_seated")
    assert club.snapshot() == before
