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
    bids = b"%d,%d,%d,%d;%d,%d,%d,%d;" % (*duel.challenger.bid, *duel.defender.bid)

    def face(number: int) -> int:
        digest = hmac.digest(secret, b"%b%d" % (bids, number), "sha256")
        return int.from_bytes(digest) % DIE + 1

    return face
