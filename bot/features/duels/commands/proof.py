"""`!proof`: what shows that a duel's dice were honest."""

import json

from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.duels.play.duel_lookup import NUMBER, duel_of, number_given, stored_duel
from bot.narration.line import Line, RefusedError
from rules.duel.dice import commitment


def proof(request: Request) -> None:
    store, number = request.store, number_given(request)
    number = _latest(request) if number is None else number
    duel = stored_duel(request, number, answered_privately=True)
    if live := store.live_duels.get(number):
        whole = commitment(bytes.fromhex(live.secret))
        line = Line("proof.live", number=str(number), commitment=whole)
    elif not (dice := json.loads(store.history.record(number) or "").get("dice")):
        line = Line("proof.lost", number=str(number))
    else:
        secret = Line("duel.proof", number=str(number), secret=dice["secret"])
        line = Line("proof.over", secret=secret, commitment=dice["commitment"])
    request.reply(line, privately=duel.private)


def _latest(request: Request) -> int:
    if live := duel_of(request):
        return live.id
    if own := request.identity:
        store = request.store
        duels = store.careers.finished(request.arena.id, own.decker_id, 1)
        numbers = [each.id for each in duels] + [
            each.id for each in store.live_duels.slow_of(own.decker_id)
        ]
        if numbers:
            return max(numbers)
    raise RefusedError("proof.none")


COMMANDS = [Command("proof", proof, usage=Usage(optional(NUMBER)))]
