"""`!roll`: any dice, with or without a table."""

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers import enrolment
from bot.features.tables.narrate import roll_text
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.own_words import own_words


def roll(request: Request) -> None:
    """It writes nothing."""
    # The parser takes memory and time, which an arena that rolls no dice never needs.
    from rules.table.notation import Throw, throw

    if request.identity:
        enrolment.admit(request.work, request.arena, request.identity)
    if not request.args:
        request.misused()
    thrown = throw(request.words, request.work.world.chance.roll)
    if not isinstance(thrown, Throw):
        raise misread(thrown)
    name = request.identity.handle if request.identity else request.person.name
    request.reply(roll_text.tell(name, thrown, lambda text: own_words(request, text)), unique=True)


COMMANDS = [Command("roll", roll)]
