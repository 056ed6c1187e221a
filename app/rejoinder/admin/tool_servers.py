"""Saving a tool server, listing what it offers, and trying one of its tools."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass, replace

from rejoinder.access import audit
from rejoinder.access.principal import Principal
from rejoinder.admin.definitions import MAX_SECRET_CHARS, DefinitionService, body_of, not_found
from rejoinder.agents.tool_servers import (
    OfferedTool,
    ToolServer,
    ToolServerClients,
    ToolsUnavailable,
)
from rejoinder.agents.tools.definition import OutcomeUnknown, ToolContext, ToolError
from rejoinder.config.catalog import Definition, DefinitionKind
from rejoinder.config.errors import ConfigError, look_up, validate
from rejoinder.config.field_types import is_sendable
from rejoinder.config.live_catalog import LiveCatalog, read_stored
from rejoinder.config.overlay import StoredDefinition
from rejoinder.config.schema import ToolServerConfig
from rejoinder.config.tool_servers import ToolServerSecrets, tool_server_of
from rejoinder.crypto import DecryptionFailed, Keyring
from rejoinder.ids import new_id
from rejoinder.storage.database import Database
from rejoinder.text import JsonObject, clean, clean_json, dumps

_KIND = DefinitionKind.TOOL_SERVER
_MAX_SHOWN_CHARS = 20_000
_IN_DOUBT = "It may have taken effect."


@dataclass(frozen=True, slots=True)
class ToolTest:
    ok: bool
    text: str


class ToolServerService:
    """In `given` secrets, None keeps the stored one and an empty text removes it."""

    def __init__(
        self, db: Database, catalog: LiveCatalog, keyring: Keyring, definitions: DefinitionService
    ) -> None:
        self._db = db
        self._catalog = catalog
        self._keyring = keyring
        self._definitions = definitions

    async def save(
        self,
        who: Principal,
        name: str,
        values: JsonObject,
        given: ToolServerSecrets,
        expected: str | None = None,
    ) -> Definition:
        body = body_of(ToolServerConfig, values)

        def change(before: StoredDefinition | None) -> StoredDefinition:
            secrets = self._secrets(given, body, before)
            names = sorted(secrets.model_dump(exclude_none=True))
            sealed = self._keyring.seal(secrets.model_dump_json()) if names else None
            return StoredDefinition(_KIND, name, {**body, "secrets": names}, sealed)

        return await self._definitions.save(who, (_KIND, name), "save", change, expected)

    async def discover(
        self, who: Principal, name: str, values: JsonObject, given: ToolServerSecrets
    ) -> list[OfferedTool] | str:
        """Returns what a server offers, before or after it is saved, or why it cannot say."""
        if (server := self._catalog.file.toolbox.mcp.get(name)) is None:
            address = {key: values[key] for key in ("url", "openapi", "api_key_header", "bound")}
            body = body_of(ToolServerConfig, {**address, "tools": ["*"]})  # None is picked yet.
            async with self._db.read() as session:
                before = (await read_stored(session)).get((_KIND, name))
            secrets = self._secrets(given, body, before)
            server = tool_server_of(name, validate(ToolServerConfig, body), secrets)
        await audit.record_read(self._db, who, _KIND, clean(name[:64]), "discover")
        async with aclosing(ToolServerClients()) as clients:
            try:
                return list((await clients.offered(server)).values())
            except ToolsUnavailable as error:
                return f"{error} {error.advice}"

    async def test_tool(
        self, who: Principal, name: str, tool: str, arguments: JsonObject
    ) -> ToolTest:
        """Really calls a tool, as the admin, who also fills in its bound arguments."""
        server = (await self._catalog.refresh()).toolbox.mcp.get(name)
        if server is None:
            raise not_found(_KIND, name)
        look_up("tool", tool, dict.fromkeys(server.tools))
        async with self._db.write() as tx:
            await audit.record(tx, who, f"{_KIND}.test", name)
        context = ToolContext(who.as_caller(), idempotency_key=new_id())
        try:
            text = await _call(server, tool, clean_json(arguments), context)
        except ToolsUnavailable as error:
            return ToolTest(False, f"{error} {error.advice}")
        except OutcomeUnknown as error:
            return ToolTest(False, f"{error} {_IN_DOUBT}")
        except ToolError as error:
            return ToolTest(False, clean(str(error)[:_MAX_SHOWN_CHARS]))
        except TimeoutError:
            return ToolTest(False, f"The call timed out. {_IN_DOUBT}")
        return ToolTest(True, clean(text[:_MAX_SHOWN_CHARS]))

    def _secrets(
        self, given: ToolServerSecrets, body: JsonObject, before: StoredDefinition | None
    ) -> ToolServerSecrets:
        """Merges the secrets. None is carried to another address, where it could be read off."""
        secrets = {}
        for key, value in given.model_dump().items():
            if value is None and before and key in before.body["secrets"]:
                if before.body["url"] != body.get("url"):
                    raise ConfigError(key, "is not kept for a new address; enter it or remove it")
                try:
                    text = self._keyring.unseal(before.sealed_secret or "")
                except DecryptionFailed:
                    raise ConfigError(key, "cannot be read; enter it or remove it") from None
                value = getattr(ToolServerSecrets.model_validate_json(text), key)
            value = (value or "").strip()
            if len(value) > MAX_SECRET_CHARS or not is_sendable(value):
                fix = f"must be one line of at most {MAX_SECRET_CHARS} ASCII characters"
                raise ConfigError(key, fix)
            secrets[key] = value or None
        return ToolServerSecrets(**secrets)


async def _call(server: ToolServer, name: str, arguments: JsonObject, context: ToolContext) -> str:
    async with aclosing(ToolServerClients()) as clients:
        tool = (await clients.tools(replace(server, bound={})))[server.tools.index(name)]
        async with asyncio.timeout(tool.timeout_seconds):
            result = await tool.function(tool.parse(arguments), context)
    return result if isinstance(result, str) else dumps(result)
