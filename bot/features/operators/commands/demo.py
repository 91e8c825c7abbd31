"""`!ref demo`: teaching a whole room at once."""

from bot.chat.request import Request
from bot.chat.rights import enter, take_args
from bot.features.duels.challenge import terms
from bot.features.duels.practice import demo
from bot.features.operators.ref import ref
from bot.narration.line import Line, RefusedError


def begin(request: Request) -> None:
    if request.args and request.args[0].lower() in ("off", "end", "cancel"):
        request.run_as("ref demo stop", " ".join(request.args[1:]))
        return
    if demo.is_on(request.work, request.room):
        raise RefusedError("demo.already")
    terms.check_in_reach(request.room)
    announcement = enter(request, Line("demo.begun"), take_args(request, 0)[1])
    demo.begin(request.work, request.room, announcement)


def stop(request: Request) -> None:
    if not demo.is_on(request.work, request.room):
        raise RefusedError("demo.none")
    announcement = enter(request, Line("demo.stopped"), take_args(request, 0)[1])
    demo.stop(request.work, request.room, announcement)


COMMANDS = [ref("demo", begin), ref("demo stop", stop)]
