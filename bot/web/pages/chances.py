"""The review's chart of a finished duel. It holds numbers alone, so no rewrite outdates it."""

import json
from functools import lru_cache

from bot.web.render import render
from rules.duel.state import Seat


@lru_cache(64)
def chart(record: str) -> str:
    from bot.records.review import review_record  # it loads the house's weights

    # The rolls are the store's own, so they are not checked against the secret again.
    chances = review_record(json.dumps(json.loads(record) | {"dice": None})).chances(
        Seat.CHALLENGER
    )
    points = " ".join(
        f"{100 * at / (len(chances) - 1):.2f},{100 - 100 * chance:.2f}"
        for at, chance in enumerate(chances)
    )
    return render("parts/chances", "/", points=points)
