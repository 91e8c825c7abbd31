"""The least that nio can do: `python -m benchmarks.echo_bot URL USER TOKEN ROOM`."""

import asyncio
import sys

import nio


async def main(url: str, user: str, token: str, room_id: str) -> None:
    client = nio.AsyncClient(url)
    client.user_id, client.access_token = user, token

    async def echo(room: nio.MatrixRoom, event: nio.RoomMessageText) -> None:
        if event.body.startswith("!"):
            content = {"msgtype": "m.notice", "body": f"echo {event.body}"}
            await client.room_send(room.room_id, "m.room.message", content)

    await client.join(room_id)
    client.add_event_callback(echo, nio.RoomMessageText)
    await client.sync_forever(30_000)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
