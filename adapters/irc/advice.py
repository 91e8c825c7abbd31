"""The warnings of `netduel check --connect`: settings that would cause trouble in an event."""

from collections.abc import Iterator
from dataclasses import replace

from adapters.irc.connection.inbound import Inbound
from adapters.irc.settings import IrcSettings
from adapters.irc.state.rooms import Room


def about_network(settings: IrcSettings, inbound: Inbound) -> Iterator[str]:
    dialect = inbound.dialect
    if not dialect.has_accounts:
        yield (
            "this server shows no accounts, so everyone is a guest, and loses their decker with "
            "their user@host"
        )
    if dialect.login_skipped:
        yield (
            f"the login was not tried, since {settings.nick} is in use and may be the running bot; "
            "stop that to try it"
        )
    if settings.on_connect:
        yield "the on_connect lines were not sent, since they might disturb a running bot"
    if dialect.account and dialect.fold(dialect.nick) == dialect.account != dialect.fold(
        settings.nick
    ):
        yield f"the server gave the bot its account's name; set `nick: {dialect.nick}`"


def about_room(settings: IrcSettings, inbound: Inbound, room: Room) -> Iterator[str]:
    software, modes = inbound.dialect.software, room.modes
    # If the bot is running, it is the one who must have voice.
    if (running := inbound.roster.member(settings.nick)) and room.name in running.ranks:
        modes = replace(modes, own=running.ranks[room.name])
    if not modes.own:
        if "m" in modes.flags:
            yield "the channel is moderated (+m), and the bot has no voice, so it cannot be heard"
        if software.diverts_to_ops and "z" in modes.flags:
            yield "under +z, a mute sends lines to the ops alone, with no error; voice the bot"
        if software.throttles_unvoiced:
            yield (
                "the bot has no voice, so this server will drop its lines when the channel is busy "
                "or many people need a private message; voice the bot"
            )
    if software.shares_limit and modes.own.isdisjoint(inbound.dialect.operator_modes):
        yield (
            "this server drops the moves of players without voice when the channel is busy, and "
            "the bot is no op, so it cannot voice them; op the bot, or voice the players yourself"
        )
    if hiding := "".join(sorted(modes.flags.intersection(software.hiding_modes))):
        yield (
            f"members are hidden (+{hiding}), so nobody can be challenged until they have spoken, "
            "and a player may leave unseen"
        )
