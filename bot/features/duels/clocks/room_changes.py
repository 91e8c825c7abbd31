"""What becomes of duels, challenges and the queue when a room leaves the config."""

from bot.durations import show_duration
from bot.engine.news import Restarted, RoomMoved
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import CUT_OFF_SECONDS, ChallengeOwner, DuelOwner
from bot.features.duels.clocks import presence
from bot.narration.line import Line


def follow(work: UnitOfWork, news: RoomMoved) -> None:
    """Move the old room's games to the arena's other room, and tell their deckers."""
    store, room = work.store, news.room
    time = show_duration(CUT_OFF_SECONDS)
    for live in store.live_duels.in_room(news.old_id) + store.live_duels.slow_in_room(news.old_id):
        if live.arena_id != room.arena.id:
            continue
        for participant in (live.challenger, live.defender):
            if participant.room_id == news.old_id:
                participant.room_id = room.id
                # Nobody's clock runs until they have been seen there.
                participant.absence = None if live.slow or participant.house else "cut off"
                store.live_duels.move_participant(live, participant)
        store.live_duels.save(live)
        work.suspend_clock(DuelOwner(live.id))
        where = {"number": str(live.id), "room": room.name}
        moved = (
            Line("slow.moved", **where) if live.slow else Line("clock.moved", **where, time=time)
        )
        presence.tell_both(work, live, moved)
    for challenge in store.challenges.in_arena(room.arena.id):
        if parties := [each for each in challenge.parties if each.room_id == news.old_id]:
            for party in parties:
                party.room_id = room.id
            store.challenges.save(challenge)
            work.stop_clock(ChallengeOwner(challenge.id))  # a whole one, to find the room in
    for game in store.queue.all():
        if game.challenge.arena_id == room.arena.id:
            for seated in (*game.challenge.parties, game.house):
                if seated and seated.room_id == news.old_id:
                    seated.room_id = room.id
            store.queue.save(game)


def tell_the_stranded(work: UnitOfWork, news: Restarted) -> None:
    """Warn the deckers whose room has left the config with none to take its place."""
    for room_id in work.store.places.last_arenas().keys() - work.world.rooms.keys():
        for live in work.store.live_duels.in_room(room_id):
            clock = work.clock(DuelOwner(live.id))
            time = show_duration(work.world.clocks.left(clock) if clock else CUT_OFF_SECONDS)
            presence.tell_both(work, live, Line("clock.stranded", number=str(live.id), time=time))
