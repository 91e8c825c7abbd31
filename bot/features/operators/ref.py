"""What the subcommands of `!ref` share."""

from bot.chat import lookup
from bot.chat.registry import Command
from bot.chat.request import Handler, Request
from bot.chat.rights import check_impartial, operators_only, take_who
from bot.features.duels.play.duel_lookup import duel_number
from bot.names import nearest
from bot.narration.line import RefusedError, quoted
from bot.store.tournaments import Tourney


def ref(name: str, run: Handler, guard: Handler = operators_only) -> Command[Request]:
    return Command(f"ref {name}".strip(), run, guard=guard)


def show_commands(request: Request) -> None:
    """Reached when no subcommand matched."""
    choices = request.registry.under(request.command.name)
    typed = request.args[0].lower() if request.args else ""
    near = nearest("resume" if typed == "unpause" else typed, choices)
    if near and typed != f"un{near}":  # the nearest word would be the opposite deed
        word = quoted(request.args[0], 30)
        raise RefusedError("command.near_miss", word=word, command=f"{request.command.name} {near}")
    request.reply(request.command.help)


def take_one(request: Request) -> tuple[str, str]:
    """A WHO or a duel's number, and the reason."""
    (target,), reason = take_who(request)
    check_no_second(request, target, reason)
    return target, reason


def check_no_second(request: Request, target: str, reason: str) -> None:
    """Further targets would pass for the reason, and look as if they had been ruled on too."""
    if duel_number(target) is None:
        has_more = is_only_names(request, reason)
    else:
        has_more = {duel_number(word) is not None for word in _items(reason)} == {True}
    if has_more:
        raise RefusedError("ref.one_at_a_time", words=quoted(reason, 60))


def is_only_names(request: Request, words: str) -> bool:
    items = _items(words)
    return bool(items) and all(lookup.candidates(request, word) for word in items)


def _items(words: str) -> list[str]:
    return [word for word in words.replace(",", " ").split() if word.lower() not in ("and", "&")]


def check_outside(request: Request, tourney: Tourney) -> None:
    """Any ruling in a tournament bears on everyone who is still in it."""
    if tourney.draw:
        check_impartial(request, *filter(tourney.holds, tourney.draw.entrants))
