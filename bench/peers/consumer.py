"""A Channels group, as in its tutorial. A POST sends its body to every socket."""

from typing import Any

from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter

GROUP = "match"


class Viewer(AsyncWebsocketConsumer):  # type: ignore[misc]
    groups = [GROUP]

    async def score_changed(self, event: dict[str, Any]) -> None:
        await self.send(text_data=event["text"])


class Publisher(AsyncHttpConsumer):  # type: ignore[misc]
    async def handle(self, body: bytes) -> None:
        await self.channel_layer.group_send(GROUP, {"type": "score.changed", "text": body.decode()})
        await self.send_response(200, b"")


application = ProtocolTypeRouter({"http": Publisher.as_asgi(), "websocket": Viewer.as_asgi()})
