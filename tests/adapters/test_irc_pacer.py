"""The IRC pacer, on scripted time and with no server."""

import pytest

from adapters.irc.sending.pace import PaceEstimate
from adapters.irc.sending.pacer import Pacer
from adapters.irc.settings import Pace


class Rig:
    """A pacer, and the clock that it is given. `written` holds each line with its time."""

    def __init__(self, pace):
        self.now, self.written, self._calls = 100.0, [], []
        self.estimate = PaceEstimate("net", pace) if pace else None
        self.pacer = Pacer(self.estimate, self._write, self)

    def _write(self, line):
        self.written.append((round(self.now - 100, 3), line))

    def time(self):
        return self.now

    def call_later(self, seconds, callback):
        self._calls.append((self.now + seconds, callback))

    def wait(self, seconds):
        end = self.now + seconds
        while due := [call for call in self._calls if call[0] <= end]:
            self.now, callback = call = min(due, key=lambda call: call[0])
            self._calls.remove(call)
            callback()
        self.now = end

    def queue(self, *lines):
        for line in lines:
            self.pacer.queue(line)

    def times(self, command):
        return [at for at, line in self.written if line.startswith(command)]

    def answer_ping(self):
        self.pacer.answered([line for _, line in self.written if "PING" in line][-1][6:])


async def test_a_burst_goes_at_once_and_the_rest_at_the_pace():
    rig = Rig(Pace(per_second=0.5, burst=3))
    rig.queue(*["WHO #a"] * 5)
    rig.wait(10)
    assert rig.times("WHO") == [0, 0, 0, 2, 4]


@pytest.mark.parametrize(
    ("command", "tokens"),
    [("MODE", 1), ("JOIN", 2), ("WHOIS", 2), ("WHOWAS", 2), ("NICK", 4), ("PART", 5)],
)
async def test_a_command_waits_for_as_many_tokens_as_servers_charge_for_it(command, tokens):
    rig = Rig(Pace(per_second=1, burst=1))
    rig.queue("AWAY", f"{command} x", "AWAY")
    rig.wait(10)
    assert [at for at, _ in rig.written] == [0, tokens, tokens + 1]


@pytest.mark.parametrize(("line", "fit"), [("WHO #a", 10), ("WHO " + "a" * 300, 3)])
async def test_only_so_many_lines_and_bytes_go_unanswered_whatever_the_pace(line, fit):
    rig = Rig(Pace(per_second=100, burst=100))
    rig.queue(*[line] * (fit + 2))
    rig.wait(60)
    assert (len(rig.times("WHO")), len(rig.times("PING"))) == (fit, 1)
    rig.answer_ping()
    assert rig.times("WHO")[fit:] == [60, 60]


async def test_a_server_that_answers_late_slows_the_pace():
    rig = Rig(Pace(per_second=1, burst=5))
    rig.queue("WHO #a")
    rig.pacer.fence(lambda: None)
    rig.wait(8)
    assert rig.pacer.unanswered_for == 8
    rig.answer_ping()
    assert (rig.pacer.seconds_per_line, rig.pacer.unanswered_for) == (2, 0)


async def test_an_unthrottled_pacer_holds_nothing_back():
    rig = Rig(None)
    rig.queue(*["PART #a"] * 50)
    assert rig.times("PART") == [0] * 50
