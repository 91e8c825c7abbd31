"""What a network's pace and load leave room for. Features ask here, and read neither."""

from adapters.interface import Allowance
from adapters.text import Text
from bot.engine.outbox.message import MANY_LINES_BYTES, size
from bot.engine.places import Network

_ROUND_SECONDS = 4  # in which every game of a network should be able to tell a turn
_THINKING_SECONDS = 16  # about what a person takes over a turn, which is one line
_TERSE_TURN_BYTES = 150
_PROMPT_SECONDS = 40  # in which every game should be able to send a private prompt
_PRIVATE_ROUND_SECONDS = 8  # for a round of every game, if all their players answer at once
_GAME_MESSAGES = 1.5  # that one game takes of such a round
_GAMES_WITH_AN_EVENT = 2  # quick players in a third would fill a network of a line a second
_LIGHT_LOAD, _HEAVY_LOAD = 0.6, 0.75
_SLOW_PACE = 3  # seconds a message, at which no line is ever to spare
_MOST_READERS = 20  # of one game, in private
_FRESH_MESSAGES = 120  # for how long a busy room remembers what it was told


def games_carried(allowance: Allowance, *, apart: bool = False) -> float:
    """Return how many games in rooms it carries. Turns share a message, and prompts cannot.

    Games that may be told `apart` from their room crowd no reader, so they fill the network.
    """
    pace = allowance.seconds_per_message
    if not pace:
        return float("inf")
    if apart and allowance.readers > 1:
        return max(1, int(_THINKING_SECONDS / pace))
    turns = max(1, _ROUND_SECONDS / pace) * (allowance.longest // _TERSE_TURN_BYTES)
    return max(1, int(min(turns, _PROMPT_SECONDS / pace)))


def seconds_to_be_heard(network: Network) -> float:
    """Return about how long a prompt waits to be sent, while an event keeps the network busy."""
    return network.adapter.allowance.seconds_per_message


def fits_game(network: Network, games: int, *, apart: bool) -> bool:
    """Whether another game fits beside the `games` in the network's rooms."""
    return games < games_carried(network.adapter.allowance, apart=apart)


def fits_beside_event(network: Network, games: int) -> bool:
    """Whether another game would leave an event its speed, in a room that has these `games`."""
    return games < _GAMES_WITH_AN_EVENT or network.outbox.load < _LIGHT_LOAD


def fits_private_game(
    network: Network, games: int, private_games: int, *, event: bool, stretch: bool
) -> bool:
    """Whether another game in private fits into what the `games` in rooms leave over.

    One always does, unless an `event` needs the lines. With `stretch` twice as many fit, while
    people are so slow that the network has time.
    """
    pace = network.adapter.allowance.seconds_per_message
    if not pace:
        return True
    is_light = network.outbox.load < _LIGHT_LOAD
    if event and not is_light:
        return False
    if is_busy(network):
        return not private_games
    places = max(1, _PRIVATE_ROUND_SECONDS / pace // _GAME_MESSAGES - games)
    return private_games < places * (2 if stretch and is_light else 1)


def fits_whisper(network: Network, *, event: bool) -> bool:
    """Whether a private prompt would cost no more of a wait than the same words in the room.

    An `event`'s would wait for each other. On a slow network one costs a whole message, where the
    room's rides on the next that is sent anyway.
    """
    is_slow = network.adapter.allowance.seconds_per_message >= _SLOW_PACE
    return not (is_limited(network) if event else is_slow and is_busy(network))


def affords_threads(network: Network) -> bool:
    """Whether each game can have a thread. Threads cannot share a message."""
    return network.adapter.has_threads and not is_limited(network)


def affords_private_telling(network: Network) -> bool:
    """Whether telling a game to its two players costs no more than telling a room."""
    adapter = network.adapter
    return not adapter.has_threads and (adapter.allowance.readers > 1 or not is_limited(network))


def fits_watcher(network: Network, readers: int, shares_line: bool) -> bool:
    """Whether one more person can be told, in private, a game that has so many `readers`."""
    allowance = network.adapter.allowance
    if readers >= _MOST_READERS or allowance.seconds_per_message >= _SLOW_PACE:
        return False
    # The last line for them may have room for another name.
    is_free = shares_line and readers % allowance.readers > 0
    return is_free or network.outbox.load < _LIGHT_LOAD


def fits_one_message(network: Network, text: Text) -> bool:
    return size(text) <= network.adapter.allowance.longest


def has_many_lines(network: Network) -> bool:
    """Whether one message may be a screenful, with many things merged in it."""
    return network.adapter.allowance.longest >= MANY_LINES_BYTES


def fits_receipt(network: Network) -> bool:
    """Whether a message that only confirms something would hold up nothing that matters more."""
    return not is_limited(network) or (network.outbox.is_idle and network.outbox.load < _LIGHT_LOAD)


def is_limited(network: Network) -> bool:
    """Whether the network is known to limit the referee's messages at all."""
    return network.adapter.allowance.seconds_per_message > 0


def is_busy(network: Network) -> bool:
    """Whether one more message would hold up another, so that it pays to be brief."""
    return network.outbox.is_saturated


def has_spare_line(network: Network) -> bool:
    """Whether a message that nobody needs would go at once, and soon be made up for."""
    return network.adapter.allowance.seconds_per_message < _SLOW_PACE and network.outbox.is_idle


def is_worth_repeating(network: Network, seconds_ago: float) -> bool:
    """Whether a room should hear again an explanation that it had so long ago."""
    fresh = _FRESH_MESSAGES * network.adapter.allowance.seconds_per_message
    return seconds_ago >= fresh or network.outbox.load <= _HEAVY_LOAD
