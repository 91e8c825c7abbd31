"""Sound inputs for the fuzzer to start from, and words for it to put into them."""

import json
import re
from random import Random
from typing import Any

from benchmarks.figures import CHECKOUT
from bot.config.loader import EXAMPLE
from bot.narration.voice_files import built_in

BOT = "@bot:x"
RECORD = json.loads((CHECKOUT / "tests/records/valid.jsonl").read_text().partition("\n")[0])
CONFIG = {
    "data": "data",
    "networks": {
        "net": {
            "type": "irc",
            "url": "ircs://127.0.0.1:1",
            "nick": "Bot",
            "tls_ca": "input.yaml",
            "sasl": {"account": "bot", "password": "secret"},
            "throttle": {"per_second": 1, "burst": 5, "commands_per_minute": 30},
        },
        "home": {"type": "matrix", "url": "http://127.0.0.1:1", "user": BOT, "password": "secret"},
    },
    "arenas": {
        "main": {
            "rooms": ["net/#a", "home/#a:x"],
            "rules": {"preset": "league", "style_cap": 75, "turn_limit": 9},
            "clocks": {"turn": "1m30s", "slow": "2d"},
            "voice": "own.yaml",
            "admins": ["net/al"],
            "prefix": ".",
            "relays": ["net/bridge"],
            "threads": True,
            "web_chat": "https://chat.example.org/",
        }
    },
    "web": {"listen": "127.0.0.1:1", "public_url": "http://127.0.0.1:1"},
}
CAMPAIGN = {
    "campaign": "Neon Rain",
    "kind": "spellpunk",
    "gm": "al",
    "scene": 2,
    "options": {"style_points": "on", "bonus": 2},
    "coin": {"holder": "bo", "mark": 20},
    "players": [
        {
            "player": "bo",
            "name": "Kit",
            "sheet": {"avoirdupois": 2, "gym": 2, "motivation": 1},
            "scratches_taken": 1,
            "acting": {"skill": "gym", "uses": 1},
        }
    ],
    "characters": [{"name": "Goon", "hidden": True, "sheet": {"sport": 1}, "out": True}],
    "journal": "night,time,topic,player,total,target,words\n1,2030-01-31,check,bo,12,9,over\n",
}
_DICE = """4d6kh3 | 5d6+2 k4 | d20+5 adv to hit | 3d6 slashing + 2d6[fire] # why | 6 4d6 d1
    | floor((2d6!+1)*3/2) | 10d6 e6 k8 r2 | 5d10>=8f1 | 4dF; d% x 10 | 3d6!!>4 | 8d6mi2ro<=2
    | 4d6 drop lowest ! strength | 3x d8!p | 6d10 t7 f1 ie10"""


def _state(kind: str, key: str = "", **content: object) -> dict[str, Any]:
    return {"type": f"m.room.{kind}", "state_key": key, "sender": "@al:x", "content": content}


def _said(number: int, kind: str = "message", **content: object) -> dict[str, Any]:
    event = {"type": f"m.room.{kind}", "sender": "@al:x", "event_id": f"${number}"}
    return event | {"origin_server_ts": 1, "content": {"msgtype": "m.text", **content}}


_MEMBERS = [_state("member", user, membership="join", displayname="Bot") for user in (BOT, "@al:x")]
_HTML = '<mx-reply>x</mx-reply><a href="https://matrix.to/#/@bot:x">Bot</a>: <b>rep</b> &#65;<br>'
_TALK = [
    _said(1, body="> quote\nBot: rep", **{"m.relates_to": {"m.in_reply_to": {"event_id": "$0"}}}),
    _said(2, body="!rep", format="org.matrix.custom.html", formatted_body=_HTML),
    _said(3, "encrypted", ciphertext="x"),
    _state("member", "@bo:x", membership="join"),
]
_RULES = [
    _state("create", room_version="12", additional_creators=["@bo:x"]),
    _state("power_levels", users={"@al:x": 50}, users_default=0, events={}, events_default=0),
    _state("tombstone", replacement_room=""),
]
SYNC = json.loads(
    json.dumps(
        {
            "rooms": {
                "join": {
                    "!a": {"state": {"events": _MEMBERS + _RULES}, "timeline": {"events": _TALK}},
                    "!p": {"state": {"events": _MEMBERS}, "timeline": {"events": _TALK[:2]}},
                },
                "leave": {"!l": {"timeline": {"events": _MEMBERS[:1]}}},
                "invite": {"!i": {"invite_state": {"events": _MEMBERS}}},
            }
        }
    )
)

_DUEL = "0!challenge bo|1!accept|4bid style 40 armor 30|5bid a=30 c=60 s=35 w=15|4bid c 50 w 10"
_TALKS = (
    "4practice easy|4bid style 40 armor 30|4bid chrome 50 wires rest|4!attack|4status|4!taunt",
    f"{_DUEL}|0!pose hi|1!reprogram 20 armor chrome|0!tap chrome 5|0!odds|1!jackout|3!replay 1",
    f"{_DUEL}|2!ref pause al|2!ref extend 1 2m|restart|2!ref resume 1|0leave|wait|wait|0return",
    f"{_DUEL}|0!jackout|2!ref void 1|2!ref rp al +500 why|2!ref ban bo 1d|2!ref season 2|2!yes",
    "2!ref set style_cap 75|2!ref match al cy|0!accept|3!accept|2!ref abort 1|2!ref attach cy al",
    "2!ref tourney open knockout|0!tourney join|1!tourney join|2!ref tourney start|wait|3!tourney",
    "0!handle Al2|4link|0!rep bo|0!top 2|0!history al|0!help bid|0!rules pose|0!reboot|2!ref log",
    "0!table open spellpunk|1!sheet set moxy 3 gymnastics 2|1!check gymnastics vs 2 +1 with moxy"
    "|1!motivate reroll|0!hurt bo 2|1!cede half|0!npc ogre moxy 2|0!table undo|1!lastact vs 2: go",
    "0!table open checks 2d6|1!sheet set climb 2|1!roll 2d6+1|0!call bo climb vs 7|1!in climb style"
    "|0!give bo coin 2|0!contest bo|1!in|0!group climb vs 7 bo cy|0!montage|0!scene|0!session end",
    "0!challenge bo slow you wish|1!yes|4bid #1 style: 40, armor=30|5bid auto|4bid 10 rest"
    "|0!attack #1 go|1leave|restart|1return|0!challenge cy friendly|3!no|2!ref forfeit bo #1",
    "0Netduel: challenge bo please|1yes|4bid again|4bid 40 style and 30 armor|5bid 105 10 25 10"
    "|4bid 10 10|0/me attacks wildly|1!jackout?|1!yes|0!rematch|1!join|0!proof 1|4!review|0!recap",
    "4!avatar three raccoons|4!signature Kernel Panic|4!block bo|4!unblock bo|0!rivals|0!hint"
    "|0!practice vanity|4bid auto|1!practice hard|2!practice|3!practice|3!status|3!withdraw"
    "|0Netduel: what is armor?|2!ref demo|wait|2!ref demo stop|2!ref set prefix .|0.help",
    "2!ref tourney open swiss 3 rated in 1m Neon Cup|0!join|1!join|2!join|3!join|wait|0!accept"
    "|2!ref tourney advance al|2!ref tourney correct al beat boss|0!standings|0!bracket 1",
    "2!ref tourney open round robin slow at 20:00 Cup|2!ref tourney add al|2!ref tourney add bo"
    "|2!ref tourney start at 8pm|2!ref tourney start|2!ref tourney pause|2!ref tourney resume"
    "|2!ref tourney replace bo cy|2!ref tourney name Night|2!ref tourney drop al",
    f"{_DUEL}|0!attack rude|1!jackout|2!ref mute al 1d why|2!ref rename al Ann why|2!ref redact 1"
    "|2!ref redact bo|2!yes|2!ref merge bo boss|2!yes|2!ref unmerge bo|5!forget|5!yes",
    "0!table open spellpunk|0!call all but bo moxy + gym vs 12 -1: up|1!in with speed to climb"
    '|0!order add the Ogre and al|0!give Big Sal, al a style point|1!lastact sport vs Ogre "bye"',
    "8<dee> !rep|8[discord] <fay> !help|8<eve> !challenge dee|8<dee> !accept"
    "|8<eve> !bid style 40 armor 30|8<dee> !bid auto|8<eve> !bid auto|8<eve> !attack|8leave",
    "0!table open spellpunk Neon Rain|1!sheet set moxy 3 gym 2|1!sheet name Kit|1!sheet add gym +1"
    '|0!npc "Big Sal" moxy 2|0!npc copy Big Sal 2|0!order bo Big Sal|0!next|1!note hi|1!roll 3d6!'
    "|1!flourish up|0!party|0!table recap 1|0!table close|0!table list|0!table delete Neon Rain",
)
_IRC = """@time=3;account=al;msgid=1;x=\\s :al!a@h PRIVMSG #a :Bot: \x02rep\x0304,01 x
:cy!c@h JOIN #a cy :Cy
:cy!c@h NICK dee
:dee!c@h ACCOUNT *
:dee!c@h CHGHOST d i
:s MODE #a +ov-h+k al bo al key
:s 005 Bot CASEMAPPING=rfc1459 PREFIX=(qo)~@ NICKLEN=9 CHANMODES=b,k,l,m WHOX :are supported
:s BATCH +1 chathistory #a
:bo!b@h QUIT :one.test two.test
tick
:s 312 Bot bo two.test :x
:s 404 Bot #a :Cannot send
:Bot!b@h JOIN #b
:s 352 Bot #b a h s al H@ :0 Al
:s 315 Bot #b :End
:al!a@h KICK #a Bot :out
:al!a@h PART #b"""
_VOICE = """extends: plain
duel:
  bid: ["<b>{actor}</b> bids {points}.", &a '{actor} <i>bids</i>']
  sealed: *a
  end: {flatline: "{loser} is out."}
"""

_RULES_OF_A_TALE = """tale:
  places: {pier: on a pier}
  lines:
    - {on: jack_in, remember: place=pier, say: "{actor} meets {their_avatar}."}
    - on: hit, taunt.win
      when: place=pier, not holed, said=cat|dog
      remember: holed
      say: ["{actor} holes {target}.", "{signature}!"]
  asides: [{on: failure, when: not holed, say: The sea sniggers.}]
  callbacks: [{on: win, when: not turned_on=holed, say: "{points} on turn {turn}."}]
"""

SEEDS = {
    "commands": [talk.replace("|", "\n") for talk in _TALKS],
    "grammar": [line for talk in _TALKS for line in talk.split("|") if line[1:2] == "!"],
    "config": [re.sub(r"(?m)^\s*#.*\n", "", EXAMPLE.read_text()), "=url 0 irc://a\nturn 0 9"],
    "voice": [_VOICE, _RULES_OF_A_TALE],
    "record": [json.dumps(RECORD), "=rp 0 2300\nrolls 1 [1, 2]\nhandle 0 al"],
    "dice": [each.strip() for each in _DICE.split("|")],
    "campaign": [json.dumps(CAMPAIGN), "=kind 0 checks\nscratches_taken 0 0"],
    "irc": [*_IRC.split("\ntick\n"), _IRC],
    "matrix": [
        f"formatted_body 0 {_HTML}\norigin_server_ts 1 1",
        "body 0 Bot: x\nusers 0 {}",
        f"origin_server_ts 0 {10**300}",
    ],
}
_AWKWARD = (
    *("9" * 19, "9" * 400, "-1", "0", "1e999", "nan", "²", "٣", "İ", "\u202e", "{", "}", "{0}"),
    *('"\\ud800"', '"\\u0000"', '"\\n"', "null", "[]", "{}", "true", "<![", "&#", "%s", "~", "${"),
)


def words(name: str) -> list[str]:
    sound = {"config": CONFIG, "record": RECORD, "campaign": CAMPAIGN, "matrix": SYNC}.get(name)
    text = " ".join(SEEDS[name])
    if name in ("commands", "grammar"):
        return [*_AWKWARD, *(f" {word}" for word in set(_ARGUMENTS))]
    keys = [f"\n{key} 0 " for key in set(re.findall(r'"([\w.]+)":', json.dumps(sound)))]
    return [*_AWKWARD, *keys, *set(re.findall(r"\S{2,20}", text))]


_COMMANDS = [key[5:].replace("_", " ") for key in built_in("plain").lines if key[:5] == "help."]
_LINES = [line for talk in _TALKS for line in talk.split("|")]
_ARGUMENTS = [word for line in _LINES for word in line.split()[1:]]


def a_command(random: Random, *like: str) -> str:
    """Make up a line, since bytes changed at random seldom get past a command's name."""
    start = random.choice(
        (random.choice(_LINES), f"{random.randrange(8)}!{random.choice(_COMMANDS)}", *like)
    )
    parts = start.split() or ["0"]
    for _ in range(random.choice((0, 0, 1, 1, 2, 4))):
        word, at = random.choice(random.choice((_ARGUMENTS, _ARGUMENTS, _AWKWARD))), len(parts)
        at = random.choice((at, random.randint(1, at)))
        parts[at : at + random.randrange(2)] = [word]
    return " ".join(parts)


def with_a_command(talk: bytes, random: Random) -> bytes:
    lines = talk.split(b"\n")
    lines.insert(random.randint(0, len(lines)), a_command(random).encode())
    return b"\n".join(lines)
