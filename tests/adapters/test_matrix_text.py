"""Reading and writing Matrix messages, with no server."""

import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.events import Person, Said
from adapters.matrix.inbound import Earlier, translate
from adapters.matrix.room_state import STATE_TYPES, Room
from adapters.matrix.sending.render import render
from adapters.matrix.settings import parse_room_name
from adapters.text import Look, Part, Span, clean
from bot.narration.line import Line, listing
from bot.narration.voice import Voice
from bot.narration.voice_files import built_in

BOT, MOTH = "@netduel:example.org", "@moth:example.org"
REPLY = {"m.relates_to": {"m.in_reply_to": {"event_id": "$0"}}}


def event(body="", markup=None, **content):
    if markup:
        content |= {"format": "org.matrix.custom.html", "formatted_body": markup}
    content = {"msgtype": "m.text", "body": body, **content}
    return {"type": "m.room.message", "sender": MOTH, "event_id": "$1", "content": content}


def pill(user, label):
    return f'<a href="https://matrix.to/#/{user}">{label}</a>'


def test_a_sender_is_known_by_user_id():
    said = translate(event("!attack"), "#arena", BOT, backlog=True)
    assert said == Said(Person("moth", MOTH), "#arena", "!attack", False, "$1", True)


@pytest.mark.parametrize(
    ("message", "words", "addressed"),
    [
        (event("> <@razor:example.org> !jackout\n> more\n\n!attack", **REPLY), "!attack", False),
        (event("x", "<mx-reply><blockquote>!no</blockquote></mx-reply>!pose"), "!pose", False),
        (event("!trick", **{"m.relates_to": {"rel_type": "m.thread"}}), "!trick", False),
        (event("!trick", **{"m.relates_to": "nonsense"}), "!trick", False),
        (event("> !jackout"), "> !jackout", False),
        (event("x", "<blockquote><p>!jackout</p></blockquote><p>ha</p>"), "ha", False),
        (event("x", f"{pill(BOT, 'The Ref')}: attack"), "attack", True),
        (event("x", f"{pill('%40netduel%3Aexample.org?via=a', 'R')} top"), "top", True),
        (event("x", '<a href="matrix:u/netduel:example.org">R</a>, top'), "top", True),
        (event("NetDuel, status"), "status", True),
        (event("the ref: status"), "status", True),
        (event(f"{BOT} status"), "status", True),
        (event("x", f"{pill('@netduel:other.org', 'R')}: hi"), "@netduel:other.org: hi", False),
        (event("x", f"!challenge {pill(MOTH, 'Razor')}"), f"!challenge {MOTH}", False),
        (event("x", "<b>!bid</b> a&lt;3 c 4"), "!bid a<3 c 4", False),
        (event("!attack\x1b now"), "!attack now", False),
        (event("!roll d6*2+d4*2", "!roll d6<em>2+d4</em>2"), "!roll d6*2+d4*2", False),
        (event("!roll d6\\*2", "!roll d6*2"), "!roll d6*2", False),
        (event("!rep _moth_", "!rep <em>moth</em>"), "!rep _moth_", False),
        (event("`!bid auto`", "<code>!bid auto</code>"), "!bid auto", False),
        (event("```\n!pose\n```", "<pre><code>!pose\n</code></pre>"), "!pose", False),
        (event("R: roll d6*2*3", f"{pill(BOT, 'R')}: roll d6<em>2</em>3"), "roll d6*2*3", True),
        (event("!challenge a", f"!challenge {pill(MOTH, 'a')}"), f"!challenge {MOTH}", False),
        (
            event(f"!rep [M](https://matrix.to/#/{MOTH})", f"!rep {pill(MOTH, 'M')}"),
            f"!rep {MOTH}",
            False,
        ),
        (
            event("> so\n!jackout\n\nha", "<blockquote>so<br>!jackout</blockquote><p>ha</p>"),
            "ha",
            False,
        ),
    ],
)
def test_what_people_type(message, words, addressed):
    said = translate(message, None, BOT, "The Ref")
    assert (said.words, said.addressed) == (words, addressed)


@pytest.mark.parametrize(
    "message",
    [event("!rep\r\n\nNetduel: top"), event("x", f"<p>!rep</p><p>{pill(BOT, 'R')} top</p>")],
)
def test_each_line_is_read_by_itself(message):
    said = translate(message, None, BOT)
    lines = [(each.words, each.addressed) for each in (said, *said.next_lines)]
    assert lines == [("!rep", False), ("top", True)]


@pytest.mark.parametrize(
    "message",
    [
        event("!attack", msgtype="m.notice"),
        event("!attack", msgtype="m.image"),
        event("!attack", **{"m.relates_to": {"rel_type": "m.replace", "event_id": "$0"}}),
        {**event("!attack"), "sender": BOT},
        {**event("!attack"), "state_key": ""},
        {**event(), "content": {}},
    ],
)
def test_what_never_acts(message):
    assert translate(message, None, BOT) is None


MARKUP = st.lists(
    st.sampled_from(["<", "<![", "<!", "&#", "9" * 5000, "<a href", "</a>", ">", pill(BOT, "x")])
    | st.text(max_size=5)
).map("".join)
KEYS = st.sampled_from(
    "body m.relates_to rel_type m.in_reply_to users events users_default events_default "
    f"membership displayname room_version additional_creators replacement_room {MOTH}".split()
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(MARKUP, st.dictionaries(KEYS, JSON))
def test_any_message_is_one_clean_line_or_nothing(markup, content):
    message = event("words", markup)
    message["content"] |= content
    said = translate(message, None, BOT)
    assert said is None or said.words == clean(said.words)


@given(st.lists(st.tuples(st.sampled_from(STATE_TYPES), st.sampled_from(["", MOTH]), JSON)))
def test_no_state_makes_a_stranger_a_moderator_or_gives_them_a_private_room(changes):
    room = Room("!r")
    for kind, key, content in changes:
        room.apply({"type": kind, "state_key": key, "sender": MOTH, "content": content})
    assert room.may_speak(MOTH) in (True, False)
    assert not room.is_moderator("@stranger:example.org")
    assert not room.is_private(BOT, "@stranger:example.org")


def test_additional_creators_are_moderators_only_from_version_12():
    def is_moderator(version):
        room = Room("!r", joined={MOTH: ""})
        content = {"room_version": version, "additional_creators": [MOTH]}
        room.apply({"type": "m.room.create", "state_key": "", "sender": BOT, "content": content})
        return room.is_moderator(MOTH)

    assert (is_moderator("11"), is_moderator("12")) == (False, True)


def test_a_call_is_a_pill_and_the_only_mention():
    text = (Span("64", Look.BOLD), Span(f" @room {BOT} ", Look.QUOTED), Span("M", Look.CALL, MOTH))
    assert render(text, {MOTH, BOT}) == [
        {
            "msgtype": "m.text",
            "body": f"64 @room {BOT} M",
            "format": "org.matrix.custom.html",
            "formatted_body": f"<strong>64</strong> @room {BOT} {pill(MOTH, 'M')}",
            "m.mentions": {"user_ids": [MOTH]},
        }
    ]


def test_each_part_has_its_own_line_and_merged_messages_are_ruled_apart():
    turn = (
        Span("[#3] ", part=Part.LABEL),
        Span("A hit.", part=Part.TALE),
        Span(" "),
        Span("A0", part=Part.STATS, wide="Armor 0"),
    )
    (content,) = render((*turn, Span(" | ", Look.BREAK), Span("M", Look.FOR, MOTH)), {MOTH})
    assert content["body"] == "[#3] A hit.\nArmor 0\n\nM"
    assert content["formatted_body"] == f"[#3] A hit.<br>Armor 0<hr>{pill(MOTH, 'M')}"
    assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})


@pytest.mark.parametrize(
    ("row", "body", "markup"),
    [
        ("{n} {name}", "• 1 <a>\n• 2 b c", "<ul><li>1 &lt;a&gt;</li><li>2 b c</li></ul>"),
        (
            "{n}< |\t>{name}",
            "1 <a>\n2 b c",
            "<table><tr><td>1</td><td>&lt;a&gt;</td></tr><tr><td>2</td><td>b c</td></tr></table>",
        ),
    ],
)
def test_a_list_is_bullets_or_a_table_that_no_name_can_add_to(row, body, markup):
    voice = Voice({**built_in("plain").lines, "row": [row], "top": ["Top: {rows}. Bye."]}, True)
    rows = listing([Line("row", n=1, name="<a>"), Line("row", n=2, name="b\nc")])
    (content,) = render(voice.render(Line("top", rows=rows)), {MOTH})
    assert content["body"] == f"Top:\n{body}\nBye."
    assert content["formatted_body"].replace("&nbsp; ", "") == f"Top:{markup}Bye."


@given(st.lists(st.builds(Span, MARKUP, st.sampled_from(Look), st.just("@absent:example.org"))))
def test_words_stay_words_and_fit_in_events(spans):
    contents = render(tuple(spans), {MOTH})
    words = "".join(clean(span.text) for span in spans if span.look is not Look.BREAK)
    assert re.sub("[ \n]", "", "".join(c["body"] for c in contents)) == words.replace(" ", "")
    for content in contents:
        assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})
        ours = r'</?(strong|em|code|span|a)( data-mx-color="#\w{6}"| href="https://matrix.to/#/[^"<>]*")?>'
        inside = re.sub(ours, "", content["formatted_body"]).replace("<hr>", "\n\n")
        assert "<" not in inside
        assert html.unescape(inside) == content["body"]
        assert len(json.dumps(content)) * 4 / 3 < 60_000


EARLIER = {
    "$0": Earlier("!r", BOT),
    "$2": Earlier("!r", MOTH, "$root"),
    "$3": Earlier("!r", "@x:y"),
}
MENTION = {"m.mentions": {"user_ids": [BOT]}}
IN_THREAD = {"rel_type": "m.thread", "event_id": "$0", **REPLY["m.relates_to"]}


@pytest.mark.parametrize(
    ("message", "words", "how"),
    [
        (event("status", **MENTION), "status", "addressed"),
        (event("status, The Ref!", **MENTION), "status", "addressed"),
        (event("The Ref status", **MENTION), "status", "addressed"),
        (event("x", f"status {pill(BOT, 'R')} "), "status", "addressed"),
        (event("x", f"ask {pill(BOT, 'R')} then"), f"ask {BOT} then", "in passing"),
        (event("x", f"!challenge {pill(BOT, 'R')}", **MENTION), f"!challenge {BOT}", None),
        (event("x", f"hi {pill(BOT + '.uk', 'R')}"), f"hi {BOT}.uk", None),
        (event("ask the ref"), "ask the ref", None),
        (event("attack", **REPLY), "attack", "in passing"),
        (event("attack", **REPLY, **MENTION), "attack", "in passing"),
        (event("attack", **{"m.relates_to": IN_THREAD}), "attack", "in passing"),
        (event("ha", **{"m.relates_to": {**IN_THREAD, "is_falling_back": True}}), "ha", None),
        (event("ha", **{"m.relates_to": {"m.in_reply_to": {"event_id": "$3"}}}), "ha", None),
    ],
)
def test_mentions_and_replies_address_the_bot(message, words, how):
    said = translate(message, "#arena", BOT, "The Ref", earlier=EARLIER)
    assert (said.words, said.addressed, said.in_passing) == (words, bool(how), how == "in passing")


def test_an_edit_is_its_new_words_in_the_thread_of_the_senders_own_message():
    def edit(original):
        change = {"m.relates_to": {"rel_type": "m.replace", "event_id": original}}
        message = event("* !pose", **change, **{"m.new_content": event("!pose")["content"]})
        return translate(message, None, BOT, earlier=EARLIER)

    assert (edit("$2").words, edit("$2").edits, edit("$2").thread) == ("!pose", "$2", "$root")
    assert edit("$3") is None


def test_spoilers_and_emotes_are_marked():
    hidden = "<span data-mx-spoiler>style 40</span>"
    assert translate(event("x", f"!bid {hidden}"), None, BOT).spoiler
    assert not translate(event("x", f"<mx-reply>{hidden}</mx-reply>!pose"), None, BOT).spoiler
    assert translate(event("attacks", msgtype="m.emote"), None, BOT).emote


@pytest.mark.parametrize(
    ("name", "parsed"),
    [
        ("#a?:x.org", ("#a?:x.org", [])),
        ("!id?via=a.org&via=b.org:8448", ("!id", ["a.org", "b.org:8448"])),
        ("https://matrix.to/#/%23a%3Ax.org", ("#a:x.org", [])),
        ("https://matrix.to/#/!id:x.org/$event?via=a.org", ("!id:x.org", ["a.org"])),
        ("matrix:roomid/id?via=a.org&action=join", ("!id", ["a.org"])),
        ("https://matrix.to/#/@moth:x.org", None),
        ("arena", None),
    ],
)
def test_the_ways_to_name_a_room(name, parsed):
    assert parse_room_name(name) == parsed
