"""The servers under measurement: how each starts, and how a client talks to it."""

import json
import shutil
import subprocess
import sys
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from aiohttp import ClientSession

from benchmarks import peers
from benchmarks.clients import AgUi, Client, GraphQL, GraphQLVisitor, LangGraph
from benchmarks.processes import PROGRAMS, Program
from tests.support.services import HOST, Postgres, Redis

_REJOINDER = Path(sys.executable).with_name("rejoinder")
_CONFIG = """
[models.mock]
provider = "openai"
name = "mock"
base_url = "{url}/v1"

[agents.default]
model = "mock"

[agents.website]
model = "mock"
instructions = "You answer a shop's customers."
tools = ["shop:find_order"]

[widgets.site]
key = "pk_site"
agent = "website"
allowed_origins = ["{origin}"]
page_context = true
visitor_budget = {{ tokens = 1_000_000 }}
daily_budget = {{ tokens = 1_000_000_000 }}
"""
_ORIGIN = "https://shop.example"


class Model(Program):
    programs = ("model",)

    def _arguments(self) -> list[str | Path]:
        return [sys.executable, PROGRAMS / "model.py", str(self.port)]


@dataclass(frozen=True, slots=True)
class Stage:
    """The services that every measured server uses. Only one server runs at a time."""

    model: Model
    postgres: Postgres
    redis: Redis


class Server(Program):
    title: str
    uses_stores = False
    is_peer = False
    """A server to measure. A wrong reply fails the measure, but a peer's is only counted."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self.replies = self.wrong_replies = 0
        self.database_url = stage.postgres.create_database() if self.uses_stores else ""

    @abstractmethod
    async def connect(self, http: ClientSession) -> Client: ...

    async def visit(self, http: ClientSession) -> Client:
        """Returns a visitor of the website's agent."""
        raise TypeError(f"{self.title} has no conversations")

    @contextmanager
    def as_website(self) -> Iterator[Sequence[int]]:
        """Runs as it would behind a website. Yields the ids of its processes."""
        yield [self.pid]

    def _environment(self) -> dict[str, str]:
        model = {"OPENAI_BASE_URL": f"{self.stage.model.url}/v1", "OPENAI_API_KEY": "unused"}
        return super()._environment() | model


class Rejoinder(Server):
    """As deployed: PostgreSQL, Redis, the worker and authentication."""

    title = "Rejoinder"
    programs = ("rejoinder",)
    ready_path = "/readyz"
    uses_stores = True

    async def connect(self, http: ClientSession) -> Client:
        return await self.graphql(http)

    async def graphql(self, http: ClientSession) -> GraphQL:
        return await GraphQL(http, self.url, self.key).connect()

    async def visit(self, http: ClientSession) -> Client:
        url = next(self._visited)
        body, origin = {"widgetKey": "pk_site"}, {"Origin": _ORIGIN}
        async with http.post(f"{url}/widget/session", json=body, headers=origin) as response:
            return await GraphQLVisitor(http, url, (await response.json())["token"]).connect()

    @contextmanager
    def as_website(self, pairs: int = 1) -> Iterator[Sequence[int]]:
        """Runs as this many API nodes and as many workers, if it has the stores for that."""
        if not self.uses_stores:
            self._visited = cycle([self.url])
            yield [self.pid]
            return
        self.stop()
        with ExitStack() as stack:
            apis = [stack.enter_context(_Node(self, "serve", "--no-worker")) for _ in range(pairs)]
            workers = [stack.enter_context(_Node(self, "worker")) for _ in range(pairs)]
            self._visited = cycle([each.url for each in apis])
            yield [each.pid for each in (*apis, *workers)]

    def _prepare(self) -> None:
        config = _CONFIG.format(url=self.stage.model.url, origin=_ORIGIN)
        (self.folder / "rejoinder.toml").write_text(config)
        shutil.copy(PROGRAMS / "shop.py", self.folder)
        self.key = self.new_key("benchmark@example.com")

    def empty_database(self) -> None:
        """Stops the server, and gives it a new database for its next start."""
        self.stop()
        self.database_url = self.stage.postgres.create_database()
        self.key = self.new_key("benchmark@example.com")

    def new_key(self, user: str) -> str:
        command = [_REJOINDER, "keys", "create", "--user", user]
        key = subprocess.check_output(command, cwd=self.folder, env=self._environment(), text=True)
        return key.strip()

    def _environment(self) -> dict[str, str]:
        settings = {
            "REJOINDER_GENERATE_TITLES": "false",
            "REJOINDER_GUEST_VISITORS_PER_MINUTE": "1000",  # They all have one address.
        }
        if self.uses_stores:
            settings |= {
                "REJOINDER_DATABASE_URL": self.database_url,
                "REJOINDER_REDIS_URL": self.stage.redis.url,
                "REJOINDER_SECRET_KEY": "a secret that guards nothing but a benchmark",
            }
        return super()._environment() | settings

    def _arguments(self) -> list[str | Path]:
        return [_REJOINDER, "serve", "--port", str(self.port)]


class _Node(Program):
    """One more process of a Rejoinder deployment."""

    programs = ("rejoinder",)
    ready_path = "/readyz"

    def __init__(self, deployment: Rejoinder, *command: str) -> None:
        super().__init__()
        self._deployment = deployment
        self._subcommand = command

    def _environment(self) -> dict[str, str]:
        return self._deployment._environment()

    def _arguments(self) -> list[str | Path]:
        config = self._deployment.folder / "rejoinder.toml"
        return [_REJOINDER, *self._subcommand, "--config", config, "--port", str(self.port)]


class RejoinderAgUi(Rejoinder):
    title = "Rejoinder, AG-UI"

    async def connect(self, http: ClientSession) -> Client:
        return AgUi(http, f"{self.url}/ag-ui/agent/default/run", self.key)


class RejoinderEmbedded(Rejoinder):
    title = "Rejoinder, embedded"
    uses_stores = False


class Floor(Server):
    title = "Floor relay"
    programs = ("floor",)
    ready_path = "/ready"

    async def connect(self, http: ClientSession) -> Client:
        return AgUi(http, f"{self.url}/run")

    def _arguments(self) -> list[str | Path]:
        return [sys.executable, PROGRAMS / "floor.py", str(self.port)]


class Aegra(Server):
    title = f"Aegra {peers.AEGRA_VERSION}"
    programs = ("aegra",)
    is_peer = True
    ready_path = "/ready"
    uses_stores = True

    async def connect(self, http: ClientSession) -> Client:
        return LangGraph(http, self.url)

    async def visit(self, http: ClientSession) -> Client:
        return LangGraph(http, self.url, visits=True)

    def _prepare(self) -> None:
        self._python = peers.aegra_python()
        shutil.copy(PROGRAMS / "aegra_graph.py", self.folder)
        graphs = {
            "graphs": {"default": "./aegra_graph.py:graph", "website": "./aegra_graph.py:website"}
        }
        (self.folder / "aegra.json").write_text(json.dumps(graphs))

    def _environment(self) -> dict[str, str]:
        return super()._environment() | {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.stage.redis.url,
            "REDIS_BROKER_ENABLED": "true",
            "AUTH_TYPE": "noop",
            "ENV_MODE": "PRODUCTION",
            "LOG_LEVEL": "WARNING",
        }

    def _arguments(self) -> list[str | Path]:
        options = ["--host", HOST, "--port", str(self.port), "--no-access-log"]
        return [self._python, "-m", "uvicorn", "aegra_api.main:app", *options]


class CopilotKit(Server):
    title = f"CopilotKit {peers.COPILOTKIT_VERSION}"
    programs = ("copilotkit",)
    is_peer = True
    ready_path = "/api/info"

    async def connect(self, http: ClientSession) -> Client:
        return AgUi(http, f"{self.url}/api/agent/default/run")

    async def visit(self, http: ClientSession) -> Client:
        return AgUi(http, f"{self.url}/api/agent/website/run", visits=True)

    def _prepare(self) -> None:
        self._node = peers.node()
        (self.folder / "node_modules").symlink_to(peers.copilotkit_modules())
        shutil.copy(PROGRAMS / "copilotkit.mjs", self.folder)

    def _environment(self) -> dict[str, str]:
        return super()._environment() | {"NODE_ENV": "production"}

    def _arguments(self) -> list[str | Path]:
        return [self._node, "copilotkit.mjs", str(self.port)]


SERVERS: dict[str, type[Server]] = {
    "rejoinder": Rejoinder,
    "ag-ui": RejoinderAgUi,
    "embedded": RejoinderEmbedded,
    "floor": Floor,
    "aegra": Aegra,
    "copilotkit": CopilotKit,
}
PEERS = {name for name, server in SERVERS.items() if server.is_peer}
