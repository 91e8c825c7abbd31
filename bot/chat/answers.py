"""`!confirm`, `!yes`, `!no` and `!join`: answers to whatever is waiting on the speaker."""

import re

from msgspec.structs import replace

from bot.chat.feature import Feature, OrdinaryWords
from bot.chat.grammar import FreeText, Usage
from bot.chat.registry import Command, Offer
from bot.chat.request import Request
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, typed

_YES, _NO = ("yes", "yeah", "yep"), ("no", "nope")
_BARE_YES = re.compile(r"(yes|yeah|yep),?( please)?[.!]*$", re.IGNORECASE)
_BARE_NO = re.compile(r"(no|nope),?( thanks| thank you)?[.!]*$", re.IGNORECASE)
_COURTESIES = {"please", "thanks", "thank", "you"}


def confirm(request: Request) -> None:
    """Handle `!confirm` and `!yes`: take up an offer, or run the command that is waiting."""
    if request.said.answers:
        _react(request, is_yes=True)
        return
    if request.first != "confirm" and (offers := _asked(request)):
        if request.sender not in request.memory.questions:
            _answer(request, [offer.yes for offer in offers])
            return
        if not request.prefixed:  # a question may be about something that cannot be undone
            raise _which(["confirm", *(offer.yes for offer in offers)])
    _check_is_an_answer(request)
    if _own_words(request) and request.sender in request.memory.questions:
        raise RefusedError("answer.only_yes")  # `!yes but friendly` would run it as it was
    _run_question(request)


def no(request: Request) -> None:
    """Drop the question that waits for the speaker, or else decline an offer."""
    if request.said.answers:
        _react(request, is_yes=False)
        return
    _check_is_an_answer(request)
    questions = request.memory.questions
    if request.sender in questions:
        request.work.afterwards(lambda: questions.pop(request.sender, None))
        request.reply(Line("answer.dropped"))
    elif commands := [offer.no for offer in _asked(request) if offer.no]:
        _answer(request, commands)
    else:
        raise RefusedError("answer.nothing")


def join(request: Request) -> None:
    """Take up an open offer. If there are several, the words after `!join` choose one."""
    offers = request.registry.offers(request)
    offers = [offer for offer in offers if offer.is_open] or offers
    if not offers:
        raise RefusedError("answer.nothing_to_join")
    if words := _words(request):
        named = [offer for offer in offers if words.intersection(offer.names)]
        if named:
            request = replace(request, words="")
        offers = named or [offer for offer in offers if offer.takes_who] or offers
    _run_one(request, [offer.yes for offer in offers])


def _react(request: Request, *, is_yes: bool) -> None:
    """Answer the offer in the message that a thumb is on. From anyone else it is only applause."""
    offers = [
        offer
        for offer in request.registry.offers(request)
        if offer.name in request.said.answers and (is_yes or offer.no)
    ]
    offers = [offer for offer in offers if not offer.is_open] or offers
    commands = [(offer.yes if is_yes else offer.no or "", offer.words) for offer in offers]
    if len(commands) > 1:
        raise _which([" ".join(each).strip() for each in commands])
    if commands:
        replace(request, said=replace(request.said, answers=())).run_as(*commands[0])


def _run_question(request: Request) -> None:
    """Run the command that asked again, under the rights that the sender has now."""
    questions = request.memory.questions
    question = questions.pop(request.sender, None)
    room = request.work.world.rooms.get(question.room_id) if question else None
    if question is None or room is None:
        raise RefusedError("command.nothing_to_confirm")
    request.work.if_unsaved(lambda: questions.update({request.sender: question}))
    replace(
        request,
        said=replace(question.said, sender=request.person),
        command=request.registry[question.command],
        words=question.words,
        room=room,
        confirmed=question.about,
    ).run()


def _asked(request: Request) -> list[Offer]:
    """Return the offers made to the speaker. A bare word in a room answers only a fresh one."""
    is_talk = not (request.prefixed or request.private or request.said.addressed)
    offers = request.registry.offers(request)
    return [offer for offer in offers if not offer.is_open and (offer.is_fresh or not is_talk)]


def _check_is_an_answer(request: Request) -> None:
    """Refuse a sentence that only starts like an answer, such as "no idea how to play"."""
    if not request.prefixed and _own_words(request):
        raise RefusedError("command.unknown")


def _words(request: Request) -> set[str]:
    return {fold(word).strip(",.!?") for word in request.text.split()}


def _own_words(request: Request) -> bool:
    return not _words(request) <= _COURTESIES


def _answer(request: Request, commands: list[str]) -> None:
    _check_is_an_answer(request)
    _run_one(request if _own_words(request) else replace(request, words=""), commands)


def _run_one(request: Request, commands: list[str]) -> None:
    if len(set(commands)) > 1:
        raise _which(commands)
    request.run_as(commands[0], request.words)


def _which(commands: list[str]) -> RefusedError:
    choices = joined(map(typed, dict.fromkeys(commands)), Line("who.or"))
    return RefusedError("answer.which", choices=choices)


def _is_asked(request: Request) -> bool:
    return request.sender in request.memory.questions or bool(_asked(request))


_PASSED_ON = Usage(text=FreeText("WHO"))  # to the command that gives the answer

FEATURE = Feature(
    [
        Command("confirm", confirm, _YES, _PASSED_ON, everyday=("yes",), overheard=_BARE_YES),
        Command("no", no, _NO[1:], _PASSED_ON, everyday=("no",), overheard=_BARE_NO),
        Command("join", join, usage=_PASSED_ON, everyday=("join",)),
    ],
    ordinary=[
        OrdinaryWords((*_YES, *_NO), _is_asked),
        OrdinaryWords(("join",), lambda request: bool(request.registry.offers(request))),
    ],
)
