"""Keys for people who speak through a relay bot, of whom the network itself knows nothing."""

from adapters.events import Person
from bot.names import fold

RELAYED = "relay:"  # no nick, account or Matrix id starts like this


def relayed_person(relay: str, name: str) -> Person:
    """Make the person whom a relay calls `name`, which may end in something like `/discord`.

    `relay` is the relay's entry in the config, which outlasts its nick.
    """
    return Person(name.partition("/")[0], account=f"{RELAYED}{relay.lower()} {fold(name)}")


def is_relayed(key: str) -> bool:
    return key.startswith(RELAYED)


def relay_and_name(key: str) -> tuple[str, str]:
    relay, _, name = key.removeprefix(RELAYED).partition(" ")
    return relay, name
