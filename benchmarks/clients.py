"""A client for each protocol. Each yields a reply's text, and raises unless the reply ends well."""

import itertools
from collections.abc import AsyncIterator
from typing import Any, Protocol
from uuid import uuid4

import aiohttp
import orjson

_SEND = """mutation ($input: SendMessageInput!) {
  sendMessage(input: $input) { conversation { id } reply { id } run { id } }
}"""
_RUN_EVENTS = """subscription ($runId: ID!) {
  runEvents(runId: $runId) {
    __typename cursor
    ... on TextDelta { text }
    ... on TextReset { text }
    ... on RunEnded { status errorMessage }
  }
}"""


class WrongReply(Exception):
    pass


class Client(Protocol):
    def reply_to(self, prompt: str) -> AsyncIterator[str]:
        """Sends the prompt, and yields the reply's text.

        Each prompt starts a conversation, unless the client is a visitor. Those have only one.
        """


class GraphQL:
    """Mutations go over HTTP, and subscriptions over a socket that stays open."""

    def __init__(self, http: aiohttp.ClientSession, url: str, key: str) -> None:
        self._http = http
        self._url = f"{url}/graphql"
        self._headers = {"Authorization": f"Bearer {key}"}
        self._ids = map(str, itertools.count())

    async def connect(self) -> "GraphQL":
        self._socket = await self._http.ws_connect(self._url, protocols=["graphql-transport-ws"])
        await self._socket.send_json({"type": "connection_init", "payload": self._headers})
        await self.receive("connection_ack")
        return self

    async def ask(self, query: str, **variables: object) -> Any:
        body = {"query": query, "variables": variables}
        async with self._http.post(self._url, json=body, headers=self._headers) as response:
            return _root_field(await response.json())

    async def subscribe(self, query: str, **variables: object) -> None:
        payload = {"query": query, "variables": variables}
        await self._socket.send_json(
            {"id": next(self._ids), "type": "subscribe", "payload": payload}
        )

    async def receive(self, kind: str) -> Any:
        frame = await self._socket.receive()
        message = orjson.loads(frame.data) if frame.type == aiohttp.WSMsgType.TEXT else {}
        if message.get("type") != kind:
            raise WrongReply(f"Expected {kind}, and got {frame.data}")
        return message.get("payload")

    async def send(self, prompt: str, **place: str | None) -> Any:
        return await self.ask(_SEND, input={"agentId": "default", "text": prompt, **place})

    async def follow(self, run_id: str) -> AsyncIterator[str]:
        await self.subscribe(_RUN_EVENTS, runId=run_id)
        while (event := _root_field(await self.receive("next")))["__typename"] != "RunEnded":
            if "text" in event:
                yield event["text"]
        if event["status"] != "COMPLETED":
            raise WrongReply(f"The run ended with {event}")
        await self.receive("complete")

    async def reply_to(self, prompt: str) -> AsyncIterator[str]:
        async for text in self.follow((await self.send(prompt))["run"]["id"]):
            yield text


class GraphQLVisitor(GraphQL):
    """Sends what the widget sends: a key, the page and `MERGE`."""

    _conversation_id: str | None = None

    async def reply_to(self, prompt: str) -> AsyncIterator[str]:
        page = {"page": {"title": "Your orders", "url": "https://shop.example/orders"}}
        given = {"agentId": "website", "text": prompt, "conversationId": self._conversation_id}
        given |= {"idempotencyKey": uuid4().hex, "ifBusy": "MERGE"}
        turn = await self.ask(_SEND, input={**given, "context": page})
        self._conversation_id = turn["conversation"]["id"]
        async for text in self.follow(turn["run"]["id"]):
            yield text


class AgUi:
    def __init__(
        self, http: aiohttp.ClientSession, url: str, key: str | None = None, *, visits: bool = False
    ) -> None:
        self._thread_id = str(uuid4()) if visits else None
        self._history: list[dict[str, str]] = []
        self._http = http
        self._url = url
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    async def reply_to(self, prompt: str) -> AsyncIterator[str]:
        asked, reply = {"id": str(uuid4()), "role": "user", "content": prompt}, ""
        body = {
            "threadId": self._thread_id or str(uuid4()),
            "runId": str(uuid4()),
            "messages": [*self._history, asked],
            "tools": [],
            "context": [],
            "state": {},
            "forwardedProps": {},
        }
        event: dict[str, Any] = {}
        async with self._http.post(self._url, json=body, headers=self._headers) as response:
            async for _, event in _events(response):
                if event["type"] in ("TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK"):
                    reply += event.get("delta", "")
                    yield event.get("delta", "")
        if event.get("type") != "RUN_FINISHED":
            raise WrongReply(f"The stream ended with {event}")
        if self._thread_id:
            self._history += [asked, {"id": str(uuid4()), "role": "assistant", "content": reply}]


class LangGraph:
    def __init__(self, http: aiohttp.ClientSession, url: str, *, visits: bool = False) -> None:
        self._thread_id = uuid4() if visits else None
        self._http = http
        self._url = url

    async def reply_to(self, prompt: str) -> AsyncIterator[str]:
        body = {
            "assistant_id": "website" if self._thread_id else "default",
            "input": {"messages": [{"role": "user", "content": prompt}]},
            "stream_mode": ["messages-tuple"],
            "on_disconnect": "continue",
        }
        name, data = "", None
        url = f"{self._url}/threads/{self._thread_id or uuid4()}/runs/stream"
        async with self._http.post(url, json=body) as response:
            async for name, data in _events(response):
                if name == "messages" and data[0]["type"] == "AIMessageChunk":
                    yield data[0]["content"]
        if name != "end" or data["status"] != "success":
            raise WrongReply(f"The stream ended with {name}: {data}")


def _root_field(response: dict[str, Any]) -> Any:
    if response.get("errors"):
        raise WrongReply(response["errors"][0]["message"])
    (value,) = response["data"].values()
    return value


async def _events(response: aiohttp.ClientResponse) -> AsyncIterator[tuple[str, Any]]:
    """Yields server-sent events. Each one's data must be one line of JSON."""
    response.raise_for_status()
    name = ""
    async for line in response.content:
        if line.startswith(b"event:"):
            name = line[6:].strip().decode()
        elif line.startswith(b"data:"):
            yield name, orjson.loads(line[5:])
