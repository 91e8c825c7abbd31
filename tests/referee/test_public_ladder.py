"""Guests on a ladder that anyone can join."""

import pytest

from tests.referee.club import guest

MOST = 3


@pytest.fixture
def farmer(club):
    club.net.has_accounts = False
    return club.join(guest("Farmer", "me@home"))


def socks(club, count, host="home"):
    return [club.join(guest(f"Sock{n}", f"u{n}@{host.format(n)}")) for n in range(count)]


@pytest.mark.parametrize("rules", ["standard", "league"])
@pytest.mark.parametrize("host", ["home", "2001:db8::{}"])
async def test_a_decker_has_three_rated_duels_a_day_within_their_own_host(club, host, rules):
    await club.open(rules=rules)
    club.net.has_accounts = False
    farmer, *fed, late, tomorrow = socks(club, MOST + 3, host)
    await farmer.say("!handle Farmer")
    for sock in fed:
        await club.beat(farmer, sock)
    await club.restart()
    assert (await late.say("!challenge farmer")).has("stakes.host_limit")
    await late.say("!withdraw")
    await club.beat(farmer, late)
    assert farmer.rp == 15_000 + MOST * 1_400
    assert (await club.join(guest("Visitor")).say("!challenge farmer")).has("stakes.rated")
    await club.wait(86_400)
    assert (await tomorrow.say("!challenge farmer")).has("stakes.rated")


async def test_a_hall_does_not_share_the_limit_and_an_aborted_duel_does_not_count(club, farmer, op):
    await club.open(max_duels_per_room=9)
    hall = socks(club, 10)
    for one, other in zip(hall[::2], hall[1::2], strict=True):
        await club.fight(one, other)
    assert [each.live_duel.rated for each in hall[::2]] == [True] * 5
    await op.say("!ref abort 1")
    for _ in range(MOST):
        assert (await club.beat(hall[0], hall[1])).has("duel.pay.award")


async def test_the_written_rules_have_no_limit(club, farmer):
    await club.open(rules="written")
    for sock in socks(club, MOST + 1):
        assert (await club.beat(farmer, sock)).has("duel.pay.award")


async def test_an_operator_sets_what_guests_may_do(club, farmer, op, razor):
    assert (await farmer.say("!ref set guests rated")).has("ref.operators_only")
    assert (await op.say("!ref set guests maybe")).has("ref.bad_value")
    assert (await op.say("!ref set guests Friendly")).has("ref.set", option="guests")
    assert (await farmer.say("!challenge razor")).has("stakes.guest")
    await op.say("!ref set guests refused")
    assert (await farmer.say("!challenge razor")).has("decker.guests_refused")
    await op.say("!ref set guests default")
    assert (await farmer.say("!challenge razor")).has("stakes.rated")
