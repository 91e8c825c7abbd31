"""What follows when a decker's clock has run out, and they have no grace to wait on.

Their answer may have been dropped on its way, so one miss loses nothing. The referee makes a
plain Attack for them, or asks for their bid again. Only a second miss in a row, with no command
from them in between, is a timeout.
"""

from bot.deckers.presence import expect_command, has_spoken
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import second_chance
from bot.features.duels.clocks import reminders
from bot.features.duels.play import flow
from bot.features.duels.telling import audience, prompts
from bot.features.duels.telling.placement import is_told_privately
from bot.narration.line import Line, joined
from bot.store.live_duels import LiveDuel, Participant
from rules.duel.actions import Roll, Rolled, Timeout
from rules.duel.state import Seat
from rules.house.suggestion import suggested
from rules.house.view import as_seen_by


def miss(work: UnitOfWork, live: LiveDuel) -> None:
    late = reminders.waited_for(live)
    out = [seat for seat in late if live.slow or _is_silent(work, live.participant(seat))]
    # One who was asked twice for a bid, and has shown that they are here, is not asked for ever.
    played_for = [
        s for s in late if s not in out and (live.duel.actor or live.participant(s).missed)
    ]
    for participant in map(live.participant, late):
        participant.missed = True
        expect_command(work, participant.decker_id)
    for seat in played_for:
        _play_for(work, live, seat)
    if out:
        flow.take(work, live, Timeout(out[0]))
    elif asked := [seat for seat in late if seat not in played_for]:
        _ask_again(work, live, asked)


def _is_silent(work: UnitOfWork, participant: Participant) -> bool:
    return participant.missed and not has_spoken(work, participant.decker_id)


def _play_for(work: UnitOfWork, live: LiveDuel, seat: Seat) -> None:
    participant = live.participant(seat)
    if not live.duel.actor:
        luck = work.world.chance.roll(2**62)
        bid = suggested(as_seen_by(live.duel, seat), seat, rated=live.rated, luck=luck)
        flow.take(work, live, bid, missed=Line("clock.bid_for", name=participant.handle))
        return
    missed = Line("clock.attack_for", name=participant.handle)
    flow.take(work, live, Roll(seat, Rolled.ATTACK), missed=missed)
    if not live.duel.result:
        reminders.say_missed(work, live, participant)


def _ask_again(work: UnitOfWork, live: LiveDuel, seats: list[Seat]) -> None:
    names = joined((live.participant(seat).handle for seat in seats), Line("prompt.and"))
    lead = Line("clock.missed_bid", names=names)
    seconds = second_chance(live.bid_seconds)
    flow.hand_over(work, live, audience.render(work, live, lead), seconds, in_room=True)
    prompts.ask_for_bids(work, live)
    for seat in seats:
        if live.asked_in_room or is_told_privately(work, live, live.participant(seat)):
            reminders.ask_by_the_other_route(work, live, seat, lead)
