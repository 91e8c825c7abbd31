"""What a player or an operator was promised outlasts whatever happens next."""

import sqlite3
import time
from contextlib import closing

import pytest

from bot.engine import worker
from bot.store import database
from rules.duel.actions import Tap


async def test_an_extension_outlasts_the_other_sealed_bid(club, razor, moth, op):
    await club.open(rules={"bidding": "sealed"})
    await club.accepted(razor, moth)
    await op.say("!ref extend 1 10m")
    await razor.msg("bid armor 30 chrome 60 style 40 wires 10")
    await club.wait(700)
    assert moth.live_duel
    await moth.msg("bid armor 30 chrome 60 style 35 wires 15")
    assert (await club.wait(121)).has("clock.attack_for")


async def test_a_question_can_be_confirmed_once_the_database_is_free(club, boss):
    await boss.say("!ref season Two")
    with closing(sqlite3.connect(club.data / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert (await boss.say("!confirm")).has("fault.storage")
    await club.wait(3)
    await boss.say("!confirm")
    assert [season.name for season in club.store.places.seasons(1)] == ["1", "Two"]
    assert (await boss.say("!confirm")).has("command.nothing_to_confirm")


def raises(policy, view, seat, luck):
    raise RuntimeError


def hangs(policy, view, seat, luck):
    time.sleep(3600)


def cheats(policy, view, seat, luck):
    return Tap(seat, {})


@pytest.mark.parametrize("house", [raises, hangs, cheats])
async def test_a_broken_house_still_moves(club, razor, monkeypatch, house):
    monkeypatch.setattr("rules.house.players.choose", house)
    if house is hangs:
        monkeypatch.setattr(worker, "PATIENCE_SECONDS", 0.2)
    await razor.say("!practice normal")
    await razor.msg("bid style 40 armor 30")
    await razor.msg("bid chrome 60 wires 10")
    club.roll(1, 1, 1, 1)
    await razor.say("!trick")
    assert razor.live_duel.duel.turns == 2
