"""A terminal client. It uses only the public API, so it is also an example of `runEvents`."""

import asyncio
import re
import sys
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, aclosing, suppress
from itertools import repeat

import aiohttp

from rejoinder import outbound
from rejoinder.errors import SetupError
from rejoinder.text import JsonObject, dumps, loads

_RECONNECTS = 30
_RETRY_COMMAND = "/retry"
_WITHDRAW_COMMAND = "/withdraw"
_DECISIONS = {"APPROVED": "approved by an operator", "DENIED": "declined by an operator"}
# Removed from output, so that an agent's text cannot control the terminal.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

_SEND = """mutation ($input: SendMessageInput!) {
  sendMessage(input: $input) { conversation { id } run { id } }
}"""
_CANCEL = "mutation ($id: ID!) { cancelRun(runId: $id) { id } }"
_RETRY = "mutation ($id: ID!) { retryReply(replyId: $id) { run { id } } }"
_REPLY = """query ($id: ID!) {
  run(id: $id) {
    reply {
      id canRetry byRemoteAgent
      pendingCall {
        id tool arguments canAnswer decision
        earlierCalls { tool arguments outcome }
        linkedRun { id }
      }
    }
  }
}"""
_ANSWER = """mutation ($id: ID!, $approve: Boolean!) {
  answerApproval(approvalId: $id, approve: $approve) { linkedRun { id } }
}"""
_WITHDRAW = "mutation ($id: ID!) { withdrawApproval(approvalId: $id) { id } }"
_EVENTS = """subscription ($id: ID!, $after: String) {
  runEvents(runId: $id, after: $after) {
    __typename cursor
    ... on TextDelta { text }
    ... on TextReset { text }
    ... on ToolStarted { name }
    ... on ToolFinished { summary outcome repeat }
    ... on RunEnded { status errorMessage }
  }
}"""


class Chat:
    def __init__(self, url: str, runner: asyncio.Runner) -> None:
        self._url = url.rstrip("/").removesuffix("/graphql") + "/graphql"
        self._headers: dict[str, str] = {}
        self._run = runner.run
        self._conversation_id: str | None = None
        self._last_run_id: str | None = None
        self._with_staff: dict[str, str] = {}
        """The ids of the approvals that wait for an operator, by their run's id."""
        # Check that the server is up, before a key is created for it.
        self._run(self._execute("{ __typename }"))

    def sign_in(self, key: str) -> None:
        self._headers["Authorization"] = f"Bearer {key.strip()}"

    def first_agent(self) -> str:
        agents = self._run(self._execute("{ agents { id } }"))["agents"]
        if not agents:
            raise SetupError("the server has no enabled agent")
        return str(agents[0]["id"])

    def send_from_stdin(self, agent_id: str) -> bool:
        """Takes each line of input. Returns False if input is piped and any turn stayed failed."""
        if not sys.stdin.isatty():
            return self._converse(agent_id, sys.stdin)
        with suppress(ImportError):
            import readline  # noqa: F401  Gives `input` its line editing.
        print(f"Talking to {agent_id}. Ctrl-C stops a reply; Ctrl-D leaves.")
        with suppress(EOFError, KeyboardInterrupt):
            self._converse(agent_id, map(input, repeat("\n> ")))
        print()
        return True

    def send(self, agent_id: str, text: str) -> bool:
        """Sends a message and prints the reply. Returns whether the turn succeeded."""
        message = {"agentId": agent_id, "text": text, "conversationId": self._conversation_id}
        turn = self._run(self._execute(_SEND, input=message))["sendMessage"]
        self._conversation_id = turn["conversation"]["id"]
        return self._follow_turn(turn["run"])

    def _converse(self, agent_id: str, lines: Iterable[str]) -> bool:
        succeeded: list[bool] = []

        def ended(turn_succeeded: bool) -> None:
            succeeded.append(turn_succeeded)
            if not turn_succeeded:
                self._offer_retry()

        for line in map(str.strip, lines):
            if line == _RETRY_COMMAND:
                if run := self._retry():
                    succeeded.pop()
                    ended(self._follow_turn(run))
                continue
            if line == _WITHDRAW_COMMAND:
                self._withdraw()
            for run in self._answered_by_staff():
                ended(self._follow_turn(run))
            if line and line != _WITHDRAW_COMMAND:
                ended(self.send(agent_id, line))
        return all(succeeded)

    def _retry(self) -> JsonObject | None:
        if not (reply := self._last_reply()).get("canRetry"):
            _write("[there is no reply that can be tried again]\n")
            return None
        run: JsonObject = self._run(self._execute(_RETRY, id=reply["id"]))["retryReply"]["run"]
        return run

    def _withdraw(self) -> None:
        """Withdraws the newest approval that waits for an operator."""
        if self._with_staff:
            self._run(self._execute(_WITHDRAW, id=next(reversed(self._with_staff.values()))))
        else:
            _write("[no call waits for an operator]\n")

    def _answered_by_staff(self) -> Iterator[JsonObject]:
        """Prints how each approval that no longer waits has ended, and yields its linked run."""
        for run_id in list(self._with_staff):
            if (call := self._reply(run_id).get("pendingCall")) and call["decision"]:
                del self._with_staff[run_id]
                ending = _DECISIONS.get(call["decision"], "withdrawn or cancelled")
                _write(f"[{call['tool']}: {ending}]\n")
                if call["linkedRun"]:
                    yield call["linkedRun"]

    def _follow_turn(self, run: JsonObject | None) -> bool:
        """Prints a run and its linked runs. Returns whether the turn succeeded."""
        while run:
            self._last_run_id = run["id"]
            if (status := self._wait_for_run(run["id"])) != "WAITING_FOR_USER":
                return status == "COMPLETED"
            run = self._approve(run["id"])
        return True

    def _last_reply(self) -> JsonObject:
        """Returns the newest reply as it is now, or {} if there is none."""
        return self._reply(self._last_run_id) if self._last_run_id else {}

    def _reply(self, run_id: str) -> JsonObject:
        run = self._run(self._execute(_REPLY, id=run_id))["run"]
        reply: JsonObject = run["reply"] if run else {}
        return reply

    def _offer_retry(self) -> None:
        if (reply := self._last_reply()).get("canRetry"):
            warning = "; a remote agent may repeat what it has done" * reply["byRemoteAgent"]
            _write(f"[type {_RETRY_COMMAND} to try again{warning}]\n")

    def _wait_for_run(self, run_id: str) -> str:
        try:
            return self._run(self._print_events(run_id))
        except KeyboardInterrupt:
            self._run(self._execute(_CANCEL, id=run_id))
            _write("\n[stopped]\n")
            if not sys.stdin.isatty():
                raise  # Otherwise the next piped line would be sent.
            return "CANCELLED"

    def _approve(self, run_id: str) -> JsonObject | None:
        call = self._reply(run_id).get("pendingCall")
        if not call or call["decision"]:
            _write("[the call no longer waits for approval]\n")
            return None
        if not call["canAnswer"]:
            self._with_staff[run_id] = call["id"]
            _write("[waiting for an operator's approval]\n")
            if sys.stdin.isatty():
                _write(f"[press Enter to check on it, or type {_WITHDRAW_COMMAND}]\n")
            return None
        for earlier in call["earlierCalls"]:
            _write(
                f"Another version of this turn ran {earlier['tool']} with {earlier['arguments']} "
                f"({earlier['outcome'].lower()}).\n"
            )
        _write(f"Run {call['tool']} with {call['arguments']}? [y/N] ")
        approve = sys.stdin.readline().strip().lower() in ("y", "yes")
        answered = self._run(self._execute(_ANSWER, id=call["id"], approve=approve))
        linked: JsonObject | None = answered["answerApproval"]["linkedRun"]
        return linked

    async def _print_events(self, run_id: str) -> str:
        cursor, failures = None, 0
        while failures < _RECONNECTS:
            with suppress(aiohttp.ClientError):
                async with aclosing(self._events(run_id, cursor)) as events:
                    async for event in events:
                        cursor, failures = event["cursor"], 0
                        _write(_render(event))
                        if event["__typename"] == "RunEnded":
                            return str(event["status"])
            failures += 1
            await asyncio.sleep(1)
        raise SetupError(f"lost the connection to {self._url}")

    async def _execute(self, query: str, **variables: object) -> JsonObject:
        try:
            async with self._post(query, variables) as response:
                return _data(await response.json(loads=loads))
        except aiohttp.ClientSSLError as error:
            raise SetupError(f"TLS failed with {self._url}: {error.__cause__}") from None
        except (aiohttp.ClientError, AttributeError, KeyError, ValueError):
            # No server, or not a Rejoinder: its JSON may be empty, or not an object.
            advice = "start one with 'rejoinder serve'"
            with suppress(ValueError):
                if outbound.proxy_for(self._url):
                    advice += ", or bypass the proxy with NO_PROXY"
            raise SetupError(f"no Rejoinder answers at {self._url}; {advice}") from None

    async def _events(self, run_id: str, after: str | None) -> AsyncGenerator[JsonObject, None]:
        variables = {"id": run_id, "after": after}
        async with self._post(_EVENTS, variables, accept="text/event-stream") as response:
            async for line in response.content:
                if line.startswith(b"data: {"):
                    yield _data(loads(line.removeprefix(b"data: ")))["runEvents"]

    def _post(
        self, query: str, variables: JsonObject, accept: str = "*/*"
    ) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        return outbound.request(
            "POST",
            self._url,
            data=dumps({"query": query, "variables": variables}),
            headers={**self._headers, "Accept": accept, "Content-Type": "application/json"},
            allow_redirects=True,
            timeout=aiohttp.ClientTimeout(connect=5, sock_read=60),
            read_bufsize=2**20,
        )


def _data(response: JsonObject) -> JsonObject:
    if response.get("errors"):
        raise SetupError(response["errors"][0]["message"])
    data: JsonObject = response["data"]
    return data


def _render(event: JsonObject) -> str:
    match event:
        case {"__typename": "TextDelta", "text": str(text)}:
            return text
        case {"__typename": "TextReset", "text": text}:
            return f"\n[starting again]\n{text}"
        case {"__typename": "ToolStarted", "name": name}:
            return f"[{name}]\n"
        case {"__typename": "ToolFinished", "repeat": str(), "summary": summary}:
            return f"[{summary}]\n"
        case {"__typename": "ToolFinished", "outcome": "DENIED"}:
            return "[declined]\n"
        case {"__typename": "ToolFinished", "outcome": "UNKNOWN"}:
            return "[it may or may not have taken effect]\n"
        case {"__typename": "RunEnded", "errorMessage": error}:
            return f"\n[{error}]\n" if error else "\n"
    return ""


def _write(text: str) -> None:
    print(_CONTROLS.sub("", text), end="", flush=True)
