"""What the subcommands of `!ref` share."""

from bot.chat.arguments import REASON, WHO
from bot.chat.grammar import FreeText, Usage
from bot.chat.registry import Command
from bot.chat.request import Handler, Request
from bot.chat.rights import check_impartial, operators_only
from bot.names import nearest
from bot.narration.line import RefusedError, quoted
from bot.store.tournaments import Tourney

ONLY_A_REASON = Usage(text=REASON)
ONE_DECKER = Usage(WHO, text=REASON)


def ref(
    name: str, run: Handler, usage: Usage, guard: Handler = operators_only, *aliases: str
) -> Command[Request]:
    return Command(f"ref {name}".strip(), run, aliases, usage, guard)


def family(name: str) -> Command[Request]:
    """Return the command that answers when no subcommand of this name matched."""
    return ref(name, _show_commands, Usage(text=FreeText("COMMAND")))


def _show_commands(request: Request) -> None:
    choices = request.registry.under(request.command.name)
    typed = request.text.partition(" ")[0].lower()
    near = nearest("resume" if typed == "unpause" else typed, choices)
    if near and typed != f"un{near}":  # the nearest word would be the opposite deed
        word = quoted(typed, 30)
        raise RefusedError("command.near_miss", word=word, command=f"{request.command.name} {near}")
    request.reply(request.command.help)


def check_outside(request: Request, tourney: Tourney) -> None:
    """Refuse an operator who is still in the tournament, as any ruling in it bears on them."""
    if tourney.draw:
        check_impartial(request, *filter(tourney.holds, tourney.draw.entrants))
