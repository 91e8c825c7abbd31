"""Records that hold by the rules, and are not what happened."""

import json

import pytest
from playwright.async_api import expect

from tests.web.test_browser import check_file, open_page


async def verdict(site, record):
    async with site.session.post("/api/verify", json=record) as response:
        return await response.json()


@pytest.fixture
async def record(club, site, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!trick catch this")
    await moth.say("!jackout")
    return await site.json("/api/duels/1")


def swapped(record):
    one, other = record["challenger"], record["defender"]
    return record | {
        "challenger": one | {"handle": other["handle"]},
        "defender": other | {"handle": one["handle"]},
    }


async def test_a_verdict_says_which_duel_it_is_about(site, record):
    [duel] = (await verdict(site, record))["duels"]
    after = record["result"]["rp"]
    assert duel == {
        "id": 1,
        "known": True,
        "notes": [],
        "about": "Duel #1: Razor beat Moth by jack-out. "
        f"RP: Razor 15,000 to {after['challenger']:,}, "
        f"Moth 15,000 to {after['defender']:,}. Commitment {record['dice']['commitment']}.",
    }


async def test_another_ending_other_handles_and_no_dice_are_found(club, site, record):
    given_up = record | {"log": [*record["log"][:-1], {"by": "challenger", "action": "forfeit"}]}
    # The rules say what the forger must claim, one field at a time.
    while " should be " in (fault := (await verdict(site, given_up))["fault"]):
        key, _, value = fault.partition("result.")[2].partition(". It")[0].partition(" should be ")
        given_up["result"] = given_up["result"] | {key: json.loads(value)}
    assert "differs from the host’s record in step 5" in fault
    assert "Razor beat Moth" in fault
    for forged, where in [
        (swapped(record), "the challenger's handle"),
        (record | {"defender": {"handle": "Case", "rp": 15000}}, "the defender's handle"),
    ]:
        answer = await verdict(site, forged)
        assert not answer["ok"]
        assert where in answer["fault"]
    [unproved] = (await verdict(site, record | {"dice": None}))["duels"]
    assert not unproved["known"]


async def test_a_later_rename_redaction_ban_or_void_is_allowed_for(site, op, record):
    for command in ["rename Moth Lamp", "redact 1", "ban Razor", "void 1", "confirm"]:
        await op.say(f"!ref {command}" if command != "confirm" else "!confirm")
    answer = await verdict(site, record)
    [duel] = answer["duels"]
    assert answer["ok"]
    assert "beat Lamp" in duel["about"]
    assert "Razor" not in duel["about"]
    assert [note[:22] for note in duel["notes"]] == [
        "An operator has voided",
        "Not checked: a handle,",
        "Not checked: the playe",
    ]
    assert not (await verdict(site, swapped(record)))["ok"]


async def test_only_the_hosts_own_duel_is_green(site, record, browser):
    page = await open_page(browser, f"{site.url}/check")
    for content, look, words in [
        (record, "good", "Duel #1: Razor beat Moth"),
        (swapped(record), "bad", "differs from the host’s record"),
        (swapped(record) | {"id": 10**30}, "gold", "this host has no such duel"),
    ]:
        finding = await check_file(page, json.dumps(content))
        await expect(finding).to_contain_text(record["dice"]["commitment"])
        await page.get_by_role("button", name="Send it to the host").click()
        await expect(finding).to_have_class(f"finding {look}")
        await expect(finding).to_contain_text(words)
    assert not page.complaints
