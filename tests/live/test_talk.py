"""A duel on a real server in the words of people who have read no manual, one behind a relay."""


async def test_a_duel_in_plain_words(scene, ngircd):
    scene.add_irc(ngircd)
    razor, bridge = await scene.on_irc("Razor", "bridge")
    await scene.start(prefix=".", relays=[f"net/{bridge.name}!*@*"])

    await bridge.asks(f"<alice> {scene.nick}: how do I play?", r"Say \.practice")
    await razor.asks(".challenge alice: you owe me money", r"relay.* \.accept.*“you owe me money”")
    await bridge.asks("<alice> yes", "Duel #1")
    await razor.hears("Bid Style", private=True)
    await razor.whisper("bid style 60 armor 30")
    await bridge.hears("alice, your budget")
    await bridge.say("<alice> bid 105 10 25 10")
    await razor.hears("left for Chrome and Wires", private=True)
    await razor.whisper("10 10")
    await razor.hears("you're up")
    await razor.asks("\x01ACTION attacks\x01", r"Attack \d+\+10=")
    await bridge.asks("<alice> .ref abort 1", "operators")
    await bridge.asks("<alice> ．ｔｒ", r"Trick \d+\+")
    assert not razor.heard(r"![a-z]")
    assert not bridge.heard(private=True)
