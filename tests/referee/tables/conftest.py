"""Tables in the plain voice, which never varies."""

import pytest


@pytest.fixture
async def vex(club):
    await club.open(voice="plain")
    return club.join("Vex")


@pytest.fixture
async def spellpunk(vex, razor, moth):
    """Vex is GM. Razor has Motivation 2, and Moth has none."""
    await vex.say("!table open spellpunk")
    await razor.say("!sheet set moxy 3 avoirdupois 2 rapidity 4 lustiness 3 gymnastics 2")
    await moth.say("!sheet set avoirdupois 1 brilliance 3 probing 1")
    await vex.say("!npc Street Samurai lustiness 2 avoirdupois 4 sport 3")


@pytest.fixture
async def checks(vex, razor, moth):
    """Vex is GM of a d100 table."""
    await vex.say("!table open checks")
    await razor.say("!sheet set climb 10")
    await moth.say("!sheet set climb 5 lock picking 20")
