"""`!ref demo`: teaching a whole room at once."""

from bot.chat.request import Request
from bot.chat.rights import enter, operators_only
from bot.features.duels.challenge import terms
from bot.features.duels.practice import demo
from bot.features.operators.ref import ONLY_A_REASON, ref
from bot.narration.line import Line, RefusedError


def begin(request: Request) -> None:
    if demo.is_on(request.work, request.room):
        raise RefusedError("demo.already")
    terms.check_in_reach(request.room)
    announcement = enter(request, Line("demo.begun"), request.text)
    demo.begin(request.work, request.room, announcement)


def stop(request: Request) -> None:
    if not demo.is_on(request.work, request.room):
        raise RefusedError("demo.none")
    announcement = enter(request, Line("demo.stopped"), request.text)
    demo.stop(request.work, request.room, announcement)


COMMANDS = [
    ref("demo", begin, ONLY_A_REASON),
    ref("demo stop", stop, ONLY_A_REASON, operators_only, "ref demo off", "ref demo end"),
]
