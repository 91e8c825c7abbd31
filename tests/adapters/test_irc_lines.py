"""Lines with no socket: faults that a real server cannot be made to show, and fuzzing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.events import Changed, Delivered, Person, RoomDown, RoomUp, Said
from adapters.irc.connection.inbound import Inbound
from adapters.irc.protocol.lines import LineBuffer, parse, unformat
from adapters.irc.render import render
from adapters.irc.sending.confirmations import Piece, Sent
from adapters.irc.sending.learnt_limits import LearntLimits
from adapters.irc.sending.pace import Bucket
from adapters.irc.settings import IrcSettings, Pace
from adapters.text import Look, Part, Span, bare, clean
from tests.adapters.stage import Recorder

MODERN = ("account-tag", "account-notify", "extended-join")


class Script:
    """An `Outlet` that only takes notes, around a bot that has just joined #a."""

    def __init__(self, caps=MODERN):
        self.events, self.queued, self.callbacks = Recorder(), [], []
        self.slowed = 0
        self.inbound = Inbound(IrcSettings("net", "host", 1, False, "Bot"), self, self.events)
        self.inbound.dialect.caps = set(caps)
        self.roster = self.inbound.roster
        self.read(":s 005 Bot WHOX PREFIX=(ohv)@%+ :are supported")
        self.inbound.rooms.want(["#a", "#b"])
        self.read("@time=2 :Bot!b@h JOIN #a", ":s 353 Bot = #a :Bot al!a@h bo")

    def up(self):
        self.read(":s 354 Bot 77 #a b h s bo 0", ":s 315 Bot #a :End")
        return self

    def read(self, *lines):
        for line in lines:
            self.inbound.read(parse(line))

    def queue(self, line):
        self.queued.append(line)

    def fence(self, then):
        self.callbacks.append(then)

    def later(self, seconds, then):
        self.callbacks.append(then)

    def echoed(self, serial):
        pass

    def slow_down(self):
        self.slowed += 1

    def tick(self):
        due, self.callbacks = self.callbacks, []
        for then in due:
            then()


def test_a_stale_who_undoes_neither_an_op_nor_a_logout_nor_a_quit():
    script = Script()
    script.read(":s MODE #a +o al", ":al!a@h ACCOUNT *", ":bo!b@h QUIT :bye")
    script.read(":s 352 Bot #a a h s al H :0 Al", ":s 354 Bot 77 #a a h s al Boss")
    script.up()
    assert script.roster.member("al").ranks == {"#a": {"o"}}
    assert script.roster.locate("boss") is None
    assert script.roster.member("bo") is None


def test_what_is_said_during_the_join_waits_until_its_speaker_is_known():
    script = Script(["account-notify"])
    script.read("@time=1 :al!a@h PRIVMSG #a :old", "@time=3 :al!a@h PRIVMSG #a :new")
    assert script.events.all == []
    script.read(":s 354 Bot 77 #a a h s al Al")
    al = Person("al", "al", "al!a@h")
    assert script.up().events.all == [RoomUp("#a"), Said(al, "#a", "new")]


def test_emotes_bots_and_relayed_names_are_marked():
    script = Script().up()
    script.read(
        ":al!a@h PRIVMSG #a :\x01ACTION ducks\x01",
        "@bot :al!a@h PRIVMSG #a :beep",
        "@draft/relaymsg=al;account=boss :eve/web!r@h PRIVMSG #a :!rep",
        ":eve/web!r@h PRIVMSG #a :!top",
    )
    al, eve = Person("al", None, "al!a@h"), Person("eve/web", None, "eve/web!r@h")
    assert script.events.of(Said) == [
        Said(al, "#a", "ducks", emote=True),
        Said(al, "#a", "beep", from_bot=True),
        Said(eve, "#a", "!rep", relayed_by=al),
        Said(eve, "#a", "!top", relayed_by=Person("")),
    ]
    assert script.roster.route(eve.key) is None


def test_a_repeated_message_id_is_dropped():
    script = Script().up()
    script.read(*[f"@msgid={each} :al!a@h PRIVMSG #a :!attack" for each in "xyx"])
    assert [said.event_id for said in script.events.of(Said)] == [None, None]


@pytest.mark.parametrize("source", ["al!a@h", "stranger!s@h"])
def test_an_account_first_seen_in_a_tag_is_a_change(source):
    script = Script(["account-tag"]).up()
    script.read(f":{source} PRIVMSG Bot :a", f"@account=Ace :{source} PRIVMSG Bot :b")
    _, first, change, second = script.events.all
    assert change == Changed(first.sender, second.sender)
    assert (first.sender.key, second.sender.key) == (source, "ace")


def test_an_account_is_not_believed_where_a_logout_would_go_unseen():
    script = Script([])
    script.read(":s 354 Bot 77 #a a h s al Al")
    assert script.up().roster.member("al").person.account is None


def test_an_unanswered_join_is_reported_and_tried_again():
    script = Script().up()
    script.tick()
    assert script.events.of(RoomDown) == [RoomDown("#b", "the server did not answer the JOIN")]
    script.tick()
    assert script.queued.count("JOIN #b") == 2


def test_a_late_change_of_case_mapping_loses_nobody():
    script = Script().up()
    script.read(":[x]!x@h JOIN #a Ace :x", ":s 005 Bot CASEMAPPING=ascii :are supported")
    script.read(":[x]!x@h QUIT :bye")
    assert script.roster.locate("ace") is None


def test_an_unanswered_who_is_asked_again():
    script = Script()
    script.tick()
    script.up().tick()
    assert script.queued.count("WHO #a %tcuhsna,77") == 2


def test_the_echo_of_an_earlier_twin_does_not_vouch_for_a_refused_line():
    script = Script().up()
    for serial, transaction in enumerate(["first", "second"]):
        script.inbound.confirmations.sent(Sent(serial, "#a", Piece("\x02same\x0f", transaction)), 1)
    script.read(":Bot!b@h PRIVMSG #a :same", ":s 404 Bot #a :Cannot send")
    script.tick()
    assert script.events.of(Delivered) == [Delivered("first")]
    assert "PRIVMSG #a :\x02same\x0f" in script.queued


def test_an_endless_line_is_dropped_without_being_kept():
    buffer = LineBuffer()
    for _ in range(100):
        assert buffer.feed(b"x" * 10_000) == []
    assert len(buffer._partial) < 10_000
    assert buffer.feed(b"tail\r\nPING :\xc3") == []
    assert buffer.feed(b"\xa9\n") == ["PING :é"]


def test_the_bucket_allows_a_burst_and_then_its_rate():
    now = 0
    bucket = Bucket(Pace(per_second=2, burst=3), lambda: now)
    assert [bucket.reserve(1) for _ in range(5)] == [0, 0, 0, 0.5, 1]
    now = 100
    assert [bucket.reserve(3), bucket.reserve(2)] == [0, 1]


VOCABULARY = """
    Bot al AL bo #a #b @#a * 0 77 +o -o+v +x -x chathistory al!a@h @+bo = : é
    CASEMAPPING=ascii PREFIX= PREFIX=(o CHANMODES=b NICKLEN=²
"""
WORDS = st.sampled_from([*VOCABULARY.split(), ":a.b c.d"])
LINES = st.builds(
    lambda tags, source, command, params: f"{tags}{source}{command} {' '.join(params)}",
    st.sampled_from(["", "", "@account=Al ", "@account=bo;time=9 ", "@batch=x;msgid=\\s ", "@ "]),
    st.sampled_from([":al!a@h ", ":AL!x@y ", ":bo!b@h ", ":Bot!b@h ", ":s ", ":! ", ":al ", ""]),
    st.sampled_from(
        sorted(Script().inbound._handlers)
        + ["PRIVMSG", "JOIN", "NICK", "QUIT"] * 6
        + ["404", "439"]
    ),
    st.lists(WORDS | st.text(max_size=4), max_size=8),
)


@settings(max_examples=150)
@given(st.lists(LINES | st.just("tick") | st.text(), min_size=10, max_size=40))
def test_no_lines_raise_or_bring_control_characters_in(lines):
    script = Script().up()
    for line in lines:
        script.tick() if line == "tick" else script.read(line)
    for said in script.events.of(Said):
        assert clean(said.words + said.sender.name) == said.words + said.sender.name


def test_listed_and_quoted_names_highlight_nobody_and_a_call_uses_the_current_nick():
    script = Script().up()
    script.read(":al!a@h NICK ace")
    text = (
        Span("Moth ", Look.LISTED),
        Span("hey ACE, [bo] bob ", Look.QUOTED),
        Span("al", Look.CALL, "al!a@h"),
        Span(" or "),
        Span("gone", Look.CALL, "nobody"),
    )
    expected = "ace: M\u200both hey A\u200bCE, [b\u200bo] bob ace or gone"
    assert render(text, script.roster, 400) == [expected]


ROSTER = Script().up().roster
AL, BO = Span("Alice", Look.CALL, "al!a@h"), Span("Bob", Look.CALL, "bo!b@h")


@pytest.mark.parametrize(
    ("text", "limit", "lines"),
    [
        (["A hit. ", AL, ", you're up."], 400, ["al: A hit. al, you're up."]),
        ([AL, ", 30s left."], 400, ["al: 30s left."]),
        ([Span("[#3] ", part=Part.LABEL), AL, ", 30s left."], 400, ["al: [#3] 30s left."]),
        ([AL, ", ", BO, ": it is over."], 400, ["al,bo: it is over."]),
        ([AL, ", 30s left. | ", BO, ", go."], 400, ["al,bo: al, 30s left. | bo, go."]),
        (
            ["Round 1: ", AL, " waits a while, then ", BO],
            32,
            ["al: Round 1: al waits a while, ", "bo: ... then bo"],
        ),
    ],
)
def test_a_line_starts_with_whom_it_calls_on(text, limit, lines):
    spans = tuple(Span(each) if isinstance(each, str) else each for each in text)
    assert render(spans, ROSTER, limit) == lines


@pytest.mark.parametrize(
    ("token", "most"),
    [("TARGMAX=KICK:1,PRIVMSG:4", 4), ("MAXTARGETS=20", 20), ("TARGMAX=KICK:3", 1), ("X", 1)],
)
def test_the_most_targets_of_a_line_are_read_from_isupport(token, most):
    script = Script()
    script.read(f":s 005 Bot {token} :are supported")
    assert script.inbound.dialect.most_targets == most


@given(st.lists(st.builds(Span, st.text(), st.sampled_from([Look.PLAIN, Look.CALL]))))
def test_the_plain_voice_gains_no_invisible_characters(spans):
    expected = "".join(clean(span.text) for span in spans)
    assert "".join(render(tuple(spans), ROSTER, 100_000)) == expected


@given(
    st.lists(
        st.builds(
            Span,
            st.text(" ,15xé⚡😀", max_size=120),
            st.sampled_from([Look.PLAIN, Look.BOLD, Look.GOOD]),
        ),
        max_size=6,
    ),
    st.integers(30, 90),
)
def test_split_lines_fit_and_lose_nothing(spans, limit):
    lines = render(tuple(spans), ROSTER, limit)
    assert all(len(line.encode()) <= limit for line in lines)
    assert all(line.startswith("... ") for line in lines[1:])
    assert "".join(unformat(line).removeprefix("... ") for line in lines) == bare(tuple(spans))


def test_the_limits_that_a_release_stored_as_its_position_are_still_read():
    stored = (
        '{"host": "h", "configured": 1, "tls_port": 6697, "tls_until": 9e9, '
        '"per_second": 0.5, "burst": 2, "slow_until": 9e9}'
    )
    settings = IrcSettings("net", "h", 6667, False)
    learnt = LearntLimits.read(stored, settings)
    assert (learnt.ceiling, learnt.secured(settings).port) == (Pace(0.5, 2), 6697)
