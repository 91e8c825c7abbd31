"""What a person sees and can press in a Matrix client."""

from urllib.parse import quote

from tests.live.duelling import Duel


async def set_name(player, name):
    where = f"/profile/{quote(player.client.id)}/displayname"
    await player.client.api("PUT", where, {"displayname": name})


async def react(player, message, key):
    relation = {"rel_type": "m.annotation", "event_id": message.id, "key": key}
    where = f"/rooms/{message.room}/send/m.reaction/{quote(message.id + key, safe='')}"
    await player.client.api("PUT", where, {"m.relates_to": relation})


async def test_thumbs_answer_challenges_between_people_known_by_their_display_names(scene, synapse):
    moth, razor, twin = await scene.add_matrix(synapse, "u7f3a", "u9c21", "twin", encrypted=True)
    for player, name in ((moth, "Ada Lovelace"), (razor, "Razor"), (twin, moth.name)):
        await set_name(player, name)
    await scene.start()
    await moth.say("!challenge Razor friendly")
    await react(razor, await razor.client.expect("AdaLovelace challenges Razor"), "👎🏽")
    await moth.hears("Razor declines")
    await twin.say("!challenge Razor friendly")  # the name that it shows is another member's
    await react(razor, await razor.client.expect(f"{twin.name} challenges Razor"), "👍️")
    await twin.hears(r"Duel #1\.")


async def test_a_ruling_names_its_operator_as_the_room_sees_them(scene, synapse):
    op, moth = await scene.add_matrix(synapse, "u7f3a", "moth")
    await set_name(op, "Ada Lovelace")
    await scene.start()
    await op.say("!ref close")
    await moth.hears("Operator Ada Lovelace closed")
    await moth.say("!roll d6")
    await moth.hears(rf"^{moth.name} rolls")
    await moth.say("!handle Kite")
    await op.say("!ref rename Kite Crow")
    await moth.hears("Operator Ada Lovelace .*Crow")
    await set_name(moth, "Ada Lovelace")
    await moth.say("!roll d6")
    await moth.hears("^Crow rolls")
    await op.say("!ref open")
    await moth.hears(f"Operator {op.name} ")


async def test_the_bot_has_a_face_and_its_private_room_leads_back(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor")
    await scene.start()
    duel = await Duel.begin(moth, razor)
    await moth.hears(f"Bid taken.* {scene.alias}", private=True)
    state = await moth.client.api("GET", f"/rooms/{moth.client.invitations[0]}/state")
    contents = {event["type"]: event["content"] for event in state}
    assert "Netduel" in contents["m.room.name"]["name"]
    assert f"https://matrix.to/#/%23{scene.alias[1:]}" in contents["m.room.topic"]["topic"]
    profile = await moth.client.api("GET", f"/profile/{quote(moth.bot)}")
    assert profile["displayname"] == "Netduel" and profile["avatar_url"].startswith("mxc://")

    await duel.lost_by(moth)
    result = await moth.client.expect("the duel is over")
    assert result.content["msgtype"] == "m.text"
    assert set(result.content["m.mentions"]["user_ids"]) == {moth.client.id, razor.client.id}
