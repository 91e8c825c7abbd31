"""Why a tournament says no."""

from enum import StrEnum, auto


class Refusal(StrEnum):
    TOO_FEW = auto()
    TOO_MANY = auto()
    ENTERED_TWICE = auto()
    FINISHED = auto()
    NO_SUCH_MATCH = auto()
    ALREADY_DECIDED = auto()
    NO_OPPONENT_YET = auto()
    ALREADY_PLAYING = auto()
    NOT_CALLED = auto()
    NOT_IN_MATCH = auto()
    NOT_ENTERED = auto()
    ALREADY_OUT = auto()
    NO_MATCH_LEFT = auto()
    NOT_OPEN = auto()
    NOT_SWISS = auto()
    NOT_MELEE = auto()
    BELL_RUNG = auto()
    FINAL_DRAWN = auto()
    BAD_ROUNDS = auto()
    LAST_ROUND = auto()
    NOT_DUE = auto()
    NOT_DECIDED = auto()
    SAME_RESULT = auto()
    NO_DRAWS = auto()
    LATER_BEGUN = auto()
