"""With no setting changed, no duel makes a fortune or ruins a newcomer for good."""

import json

import pytest

from bot.records.shape import Record
from bot.records.verify import FalseRecordError, check


async def rich(boss, player, rp):
    await boss.say(f"!ref rp {player.person.name} +{rp - 15_000} test")


async def ruin(club, whale, newcomer):
    await club.accepted(whale, newcomer)
    await whale.msg("bid style 5000 armor 1")
    await newcomer.msg("bid style 100 armor 1 chrome 1 wires 1")
    await whale.msg("bid chrome 2000 wires 1")
    return await whale.say("!attack")


async def test_a_willing_partner_is_worth_2000_rp_of_poses(club, razor, moth):
    await club.fight(razor, moth)
    for action in ["moves"] * 12 + ["pose"]:
        club.roll(100, 1, 1, 100)
        await razor.say(f"!{action}")
        await moth.say("!trick")
    assert razor.rp == 17_000


@pytest.mark.parametrize(("rules", "left"), [({}, 0), ({"rules": "written"}, -235_000)])
async def test_a_newcomer_loses_no_more_than_they_have(club, razor, moth, boss, rules, left):
    await club.open(**rules)
    await rich(boss, razor, 1_000_000)
    await ruin(club, razor, moth)
    assert moth.rp == left
    check(Record.model_validate_json(club.store.history.record(1)))


async def test_a_record_says_that_it_was_for_table_stakes(club, razor, moth, boss):
    await rich(boss, razor, 1_000_000)
    await ruin(club, razor, moth)
    record = json.loads(club.store.history.record(1))
    assert record["rules"].pop("table_stakes") is True
    with pytest.raises(FalseRecordError, match="award"):
        check(Record.model_validate(record))


async def test_a_mismatch_says_what_the_poorer_could_lose(club, razor, moth, boss):
    assert not (await razor.say("!challenge moth")).has("stakes.*could_lose")
    await razor.say("!withdraw")
    await rich(boss, razor, 1_000_000)
    assert (await razor.say("!challenge anyone")).has("stakes.newcomer_could_lose", rp=15_000)
    assert (await moth.say("!accept")).has("stakes.could_lose", name="Moth", rp=15_000)
    await moth.say("!withdraw")
    await club.open(rules="written")
    assert (await moth.say("!challenge razor")).has("stakes.could_lose", rp=9_997 * 147 // 2)
    assert not (await moth.say("!challenge razor friendly")).has("stakes.could_lose")


@pytest.mark.parametrize(("before", "after"), [(20_000, 20_000), (12_000, 15_000)])
async def test_a_duel_is_voided_after_a_reboot(club, razor, moth, boss, before, after):
    await rich(boss, razor, 1_000_000)
    await moth.say("!rep")
    await boss.say(f"!ref rp moth {before - 15_000:+} test")
    await ruin(club, razor, moth)
    await moth.say("!reboot")
    await moth.say("!confirm")
    told = await boss.say("!ref void 1 a trap")
    assert told.has("duel.pay.total", name="Moth", rp=after, change=f"{after - 15_000:+,}")
    assert (razor.rp, moth.rp) == (1_000_000, after)


async def test_a_live_duel_keeps_the_rules_that_it_began_under(club, razor, moth):
    await club.open(rules="written")
    await club.fight(razor, moth)
    await club.restart(rules="standard")
    await razor.say("!jackout")
    assert "table_stakes" not in json.loads(club.store.history.record(1))["rules"]
