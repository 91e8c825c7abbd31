"""What people really type: answers, starts of words, `/me`, questions, and any keyboard."""

import pytest

from adapters.events import Person, Said
from tests.referee.club import guest


def last_action(club, decker):
    says = club.last_flourish(decker.live_duel.id)
    return club.store.history.log(decker.live_duel.id)[-1] | ({"says": says} if says else {})


@pytest.mark.parametrize("words", ["!yes", "yes", "Yes please!", "ｙｅｓ", "!yes razor", "!join"])
async def test_yes_accepts(razor, moth, words):
    await razor.say("!challenge moth")
    await moth.say(words)
    assert moth.live_duel


@pytest.mark.parametrize("words", ["!no", "no", "nope", "No, thanks."])
async def test_no_declines(razor, moth, words):
    await razor.say("!challenge moth")
    assert (await moth.say(words)).has("challenge.declined")


async def test_a_bare_answer_is_talk_unless_they_were_just_asked(club, razor, moth, op):
    await razor.say("!challenge moth")
    assert not await op.say("yes")
    assert not await op.say("!no")
    assert not await moth.say("yes I saw that film")
    assert (await moth.msg("no idea how this works")).has("command.unknown")
    await club.wait(61)
    assert not await moth.say("yes")
    await moth.say("!yes")
    assert moth.live_duel


async def test_yes_and_no_answer_a_question(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("!jackout?")
    assert (await razor.say("no")).has("answer.dropped")
    assert not await razor.say("yes")
    await razor.say("!jackout?")
    assert (await razor.say("yes")).has("duel.end.jackout")


async def test_a_bare_yes_to_two_things_is_asked_about(razor, boss):
    await boss.say("!ref season two")
    await razor.say("!challenge boss")
    assert (await boss.say("yes")).has("answer.which", choices="!confirm or !accept")
    assert (await boss.say("!yes")).has("ref.season")


async def test_join(club, razor, moth, op):
    assert not await moth.say("!join")
    assert (await moth.say("join", addressed=True)).has("answer.nothing_to_join")
    await op.say("!ref tourney open knockout")
    assert (await op.say("!join")).has("tourney.joined")
    await razor.say("!challenge")
    assert not await moth.say("!yes")
    assert (await moth.say("!join")).has("answer.which")
    assert (await moth.say("!join the tournament")).has("tourney.joined")
    await moth.say("!join razor")
    assert moth.live_duel


async def test_yes_answers_a_tables_call_but_a_bare_one_is_in_character(razor, moth):
    await razor.say("!table open checks")
    await razor.say("!call moth 3")
    assert not await moth.say("yes")
    assert await moth.say("!yes")
    assert not await moth.say("!yes")


@pytest.mark.parametrize(
    ("words", "action"),
    [
        *[("!a", "attack"), ("!ATT", "attack"), ("!move", "moves"), ("!tr", "trick")],
        *[("!tau", "taunt"), ("!p", "pose"), ("!r 5 a c", "reprogram")],
        *[("！attack", "attack"), ("！ａｔｔａｃｋ。", "attack"), ("!TRİCK", "trick")],
        *[("\u200e\ufeff!at\u00adta\u200dck\u200b", "attack"), ("\u2060!\ufe0f pose", "pose")],
        ("Netduel：attack", "attack"),
    ],
)
async def test_a_turn_as_it_is_typed(club, razor, moth, words, action):
    await club.fight(razor, moth)
    await razor.say(words)
    assert last_action(club, razor)["action"] == action


async def test_a_flourish_keeps_its_own_marks(club, razor, moth):
    await club.fight(razor, moth)
    await razor.say("！a 食らえ！ 👩\u200d💻 می\u200cزنم")
    assert last_action(club, razor)["says"] == "食らえ！ 👩\u200d💻 می\u200cزنم"


async def test_a_doubtful_start_is_never_guessed(club, razor, moth, op):
    await club.fight(razor, moth)
    assert (await razor.say("!ta")).has("command.which_action", choices="!taunt or !tap")
    for words in ("!j", "!jack", "!jackou"):
        assert (await razor.say(words)).has("command.near_miss", command="jackout")
    await razor.say("a question for you", addressed=True)
    assert (await razor.msg("a")).has("command.needs_prefix")
    assert (await razor.say("!rep")).has("decker.rep")
    assert not await op.say("!a")
    assert razor.live_duel.duel.turns == 0


async def test_me_is_a_move_only_from_the_decker_who_is_up(club, razor, moth, op):
    await club.fight(razor, moth)
    for who, words in [
        *[(moth, "attacks"), (op, "attacks"), (razor, "moves to the kitchen")],
        *[(razor, "taps her foot"), (razor, "poses a question"), (razor, "!attack")],
    ]:
        assert not await who.say(words, emote=True)
    assert (await razor.say("jacks out", emote=True)).has("command.confirm")
    await razor.say("attacks with a fish", emote=True)
    assert last_action(club, razor)["says"] == "attacks with a fish"


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("how do I play?", "guide.start"),
        ("hello", "guide.start"),
        ("¿cómo se juega?", "guide.start"),
        ("how do I bid", "help.bid"),
        ("can I bid in time, or give it a call?", "guide.start"),
        ("what is armor?", "rules.stats"),
        ("what are the rules?", "rules.overview"),
        ("help how do I jack out", "help.jackout"),
    ],
)
async def test_a_question(razor, words, key):
    assert (await razor.say(words, addressed=True)).has(key)
    assert not await razor.say(words)


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "ශ්\u200dරී", "प्रिया", "สมชาย", "李", "Nguyễn", "שרה"]
)
async def test_an_ordinary_name_is_a_good_handle(club, razor, moth, name):
    await razor.say(f"!handle \u200f{name}\u200e")
    assert razor.decker.handle == name
    assert (await moth.say(f"!handle {name.replace(chr(0x200C), '')}")).has("handle.taken")
    assert (await moth.say(f"!challenge {name}")).has("challenge.direct")


@pytest.mark.parametrize("name", ["モー娘。", '"Ace"', "No"])
async def test_a_stored_handle_that_looks_like_more_is_still_found(club, razor, moth, name):
    await razor.say("!handle Edge")
    club.store.deckers.rename(razor.decker.id, name)
    assert (await moth.say(f"!rep {name}")).has("decker.rep", name=name)


async def test_a_name_before_another_scripts_comma(razor, moth):
    assert (await razor.say("！challenge moth、 friendly 勝負！")).has(
        "challenge.talk", words="勝負！"
    )


async def test_a_first_handle_keeps_its_joiner(club):
    ali = club.join(Person("علی\u200cرضا", "ali"))
    await ali.say("!challenge")
    assert ali.decker.handle == "علی\u200cرضا"


async def test_a_right_to_left_name_stays_in_its_place(club, razor, moth):
    await razor.say("!handle שרה")
    await club.beat(razor, moth)
    assert "1. \u200eשרה\u200e 16,400 · 2. Moth" in await moth.say("!top")
    await club.open(voice="plain")
    assert "\u200e" not in await moth.say("!top")


@pytest.mark.parametrize(
    ("words", "stakes", "talk"),
    [
        ("moth: you owe me money", "rated", "you owe me money"),
        ("moth, friendly: you owe me!", "asked", "you owe me!"),
        ("friendly moth", "asked", ""),
        ("moth to a friendly duel.", "asked", ""),
        ("moth: to the death", "rated", "to the death"),
        ("moth: how friendly are you", "rated", "how friendly are you"),
        ("moth: ask @op:example.org", "rated", "ask someone"),
        ("moth: " + "{name}<b>" * 50, "rated", ("{name}<b>" * 50)[:200]),
        ("anyone: who dares", "rated", "who dares"),
    ],
)
async def test_trash_talk(razor, moth, words, stakes, talk):
    told = await razor.say(f"!challenge {words}")
    assert told.has(f"stakes.{stakes}")
    assert [line["words"] for line in told.lines("challenge.talk")] == ([talk] if talk else [])


async def test_a_rematch(club, razor, moth):
    assert (await razor.say("!rematch")).has("challenge.no_rematch")
    await club.beat(razor, moth)
    told = await moth.say("!rematch: that was luck")
    assert told.has("stakes.grudge")
    assert told.has("challenge.talk", words="that was luck")
    await razor.say("!rematch")
    assert razor.live_duel.duel.grudge


async def test_a_rematch_of_a_friendly_is_friendly(club, razor, moth):
    await club.beat(razor, moth, "friendly")
    assert (await moth.say("!rematch")).has("stakes.asked")
    assert (await moth.say("!rematch rated")).has("stakes.rated")


@pytest.fixture
def named(club, monkeypatch):
    """Join with a display name, as on Matrix."""
    shown, find = {}, club.net.find

    def find_shown(room, name):
        return [*find(room, name), *(p for p, own in shown.items() if own.lower() == name.lower())]

    def named(nick, name):
        player = club.join(nick)
        shown[player.person] = name
        return player

    monkeypatch.setattr(club.net, "find", find_shown)
    return named


async def test_a_display_name_with_spaces_works_for_any_who(club, razor, op, named):
    kite = named("pk", "Paper Kite")
    told = await razor.say("!challenge Paper Kite friendly you owe me")
    assert told.has("challenge.direct", defender="pk")
    assert told.has("challenge.talk", words="you owe me")
    await kite.say("!no")
    await kite.say("!challenge")
    await razor.say("!accept paper kite")
    for words, key in [
        ("status Paper Kite", "status.line"),
        ("rep Paper Kite?", "decker.rep"),
        ("ref extend Paper Kite 2m", "ref.extended"),
        ("ref forfeit Paper Kite rude", "ref.forfeited"),
        ("ref rp Paper Kite +5 kind", "ref.adjusted"),
        ("ref match Paper Kite razor", "ref.matched"),
        ("ref tourney open knockout", "ref.announcement"),
        ("ref tourney add Paper Kite", "ref.tourney_added"),
        ("table open spellpunk", "table.*"),
        ("table gm Paper Kite", "table.*"),
        ("block Paper Kite", "block.added"),
        ('ref ban "Paper Kite" 1d', "ref.banned"),
    ]:
        told = await op.say(f"!{words}")
        assert told.has(key)
        assert not told.has("command.to")


async def test_a_shared_display_name_is_asked_about(club, razor, op, named):
    kite = named("pk", "Paper Kite")
    named("copy", "Paper Kite")
    await club.fight(kite, razor)
    for words in ("challenge", "rep", "status", "ref forfeit"):
        assert (await op.say(f"!{words} Paper Kite")).has("who.which", choices="net/pk or net/copy")


async def test_a_display_name_cannot_swallow_the_words_after_a_nick(club, razor, named):
    club.join(guest("Moth"))
    named("troll", "moth friendly")
    assert (await razor.say("!challenge moth friendly")).has("who.which")
    assert (await razor.say("!challenge net/Moth friendly")).has(
        "challenge.direct", defender="Moth"
    )


async def test_the_referees_name_needs_no_colon_before_a_whole_command(club, razor, moth, op):
    assert (await op.say("@Netduel rep")).has("decker.rep")
    for talk in ("netduel rules the channel", "Netduel is slow", "Netduel attack is broken"):
        assert not await op.say(talk)
    await club.fight(razor, moth)
    assert (await razor.say("Netduel attack is broken")).has("command.needs_prefix")
    await razor.say("Netduel attack")
    assert last_action(club, razor)["action"] == "attack"


async def test_each_pasted_line_is_a_command_and_acts_once(club, razor):
    def line(words, **more):
        return Said(razor.person, razor.room, words, event_id="$1", **more)

    later = (line("only talk"), *(line(f"!handle Razor{number}") for number in range(2, 9)))
    told = await razor.say("!handle Razor1", event_id="$1", next_lines=later)
    assert razor.decker.handle == "Razor5" and len(told.lines("command.too_many_lines")) == 1
    assert not (await razor.say("!handle Razor1", event_id="$1", next_lines=later)).has(
        "handle.changed"
    )
