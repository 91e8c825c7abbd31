"""Dice that the host commits to before any bid, and that anyone can check afterwards."""

import hashlib
import hmac
from collections.abc import Callable

from rules.duel.ruleset import DIE
from rules.duel.state import Duel

# The face of roll number n of a duel, counted from 0.
Dice = Callable[[int], int]

SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def committed(secret: bytes, duel: Duel) -> Dice:
    """The bids are mixed in, so that the host cannot pick a secret for its rolls."""

    def face(number: int) -> int:
        bids = [",".join(map(str, side.bid)) for side in (duel.challenger, duel.defender)]
        digest = hmac.digest(secret, f"{bids[0]};{bids[1]};{number}".encode(), "sha256")
        return int.from_bytes(digest) % DIE + 1

    return face
