"""When another server is known to have had a prompt, and to have been heard from, in time."""

import pytest

from adapters.matrix.server.evidence import Evidence

ROOM, MOTH = "!room:home", "@moth:away"
EPOCH = 1_900_000_000
ASKED, DUE = 10, 70


class Rig:
    """The bot says something at 0 s, and a prompt at `ASKED`, whose time is up at `DUE`."""

    def __init__(self):
        self.now = 0
        self.evidence = Evidence("@bot:home", lambda: self.now, lambda: EPOCH + self.now)
        self.evidence.spoke(ROOM, "$older")
        self.now = ASKED
        self.evidence.spoke(ROOM, "$prompt")

    def receipt(self, event_id, *, at, user=MOTH):
        self.now = at
        content = {event_id: {"m.read": {user: {"ts": (EPOCH + at) * 1000}}}}
        self.evidence.take({"ephemeral": {"events": [{"content": content}]}})

    def message(self, *, at, stamped=None):
        self.now = at
        event = {"sender": MOTH, "origin_server_ts": (EPOCH + (stamped or at)) * 1000}
        self.evidence.take({"timeline": {"events": [event]}})

    def vouches(self, user=MOTH):
        self.now = 80
        return self.evidence.vouches_for(user, [ROOM], self.now - ASKED, self.now - DUE)


def test_the_bots_own_server_needs_no_evidence_and_any_other_does():
    rig = Rig()
    assert rig.vouches("@razor:home")
    assert not rig.vouches()


@pytest.mark.parametrize(
    ("read", "at", "reader", "vouched"),
    [
        ("$prompt", 12, MOTH, True),
        ("$prompt", 12, "@neighbour:away", True),
        ("$prompt", 12, "@stranger:elsewhere", False),
        ("$older", 12, MOTH, False),
        ("$unknown", 12, MOTH, False),
        ("$prompt", 41, MOTH, False),
    ],
)
def test_their_server_must_have_read_the_prompt_with_half_the_time_left(read, at, reader, vouched):
    rig = Rig()
    rig.receipt(read, at=at, user=reader)
    rig.message(at=75)
    assert rig.vouches() is vouched


@pytest.mark.parametrize(
    ("at", "stamped", "vouched"),
    [(75, 75, True), (75, 65, False), (65, 65, False), (65, 75, False), (75, 3600, False)],
)
def test_their_server_must_be_heard_from_after_the_deadline_by_a_credible_stamp(
    at, stamped, vouched
):
    rig = Rig()
    rig.receipt("$prompt", at=12)
    rig.message(at=at, stamped=stamped)
    assert rig.vouches() is vouched
