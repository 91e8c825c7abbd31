"""Who meets whom, and which matches can be played now."""

from collections.abc import Collection

from rules.tournament.state import Match, Tournament


def knockout(entrants: tuple[int, ...]) -> tuple[Match, ...]:
    """The standard bracket: the best seeds meet as late as they can, and get the byes."""
    seeds = [0]
    while len(seeds) < len(entrants):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    rounds = [[tuple(entrants[seed] for seed in pair if seed < len(entrants)) for pair in pairs]]
    while len(rounds[-1]) > 1:
        rounds.append([()] * (len(rounds[-1]) // 2))
    return _numbered(rounds)


def round_robin(entrants: tuple[int, ...]) -> tuple[Match, ...]:
    """The circle method. The two best seeds meet in the last round; an odd one out rests."""
    count = len(entrants)
    circle = list(range(count + count % 2))
    rounds = []
    for _ in circle[1:]:
        pairs = (sorted((circle[at], circle[-1 - at])) for at in range(len(circle) // 2))
        rounds.append([tuple(entrants[s] for s in pair) for pair in pairs if pair[1] < count])
        circle.insert(1, circle.pop())
    return _numbered(rounds)


def ready(tournament: Tournament, busy: Collection[int] = ()) -> tuple[Match, ...]:
    """Matches that can all be called now, earliest first, leaving out anyone who is `busy`."""
    taken = {*busy, *(player for match in tournament.in_play for player in match.players)}
    matches = []
    for match in tournament.matches:
        if match.playable and taken.isdisjoint(match.players):
            matches.append(match)
            taken.update(match.players)
    return tuple(matches)


def current_match(tournament: Tournament, who: int) -> Match | None:
    """The match that `who` is playing, or else their next, whose opponent may not be known yet."""
    undecided = (match for match in tournament.matches if match.verdict is None)
    matches = (*tournament.in_play, *ready(tournament), *undecided)
    return next((match for match in matches if who in match.players), None)


def _numbered(rounds: list[list[tuple[int, ...]]]) -> tuple[Match, ...]:
    pairs = ((number, pair) for number, pairs in enumerate(rounds, 1) for pair in pairs)
    return tuple(Match(number, *pair) for number, pair in enumerate(pairs, 1))
