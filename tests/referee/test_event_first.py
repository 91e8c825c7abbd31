"""Practices in private give way to a tournament, with scripted time."""

from tests.referee.club import ROOM
from tests.referee.crowd import SYNAPSE, Crowd


async def test_a_practice_waits_while_a_tournament_fills_the_network_and_then_starts(club, op):
    crowd = Crowd(club, SYNAPSE)
    await op.say("!ref tourney open knockout")
    newcomer, *entrants = crowd.join("Newcomer", *(f"Entrant{n}" for n in range(4)))
    for player in entrants:
        crowd.at(0, player, "!tourney join")
    crowd.at(20, op, "!ref tourney start")
    crowd.at(90, newcomer, "!practice", None)
    await club.wait(900)
    said = [(message.to, line.key) for _, message in crowd.heard for line in message.lines]
    key = newcomer.person.key
    *_, final = (at for at, each in enumerate(said) if each == (ROOM, "duel.began.ahead"))
    assert said.index((key, "queue.practice")) < final < said.index((key, "duel.opening"))
