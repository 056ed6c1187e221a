"""Saving and deleting definitions. A change that would not load is refused, and writes nothing."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace

import sqlalchemy as sa

from rejoinder.access import audit
from rejoinder.access.principal import Principal
from rejoinder.admin.model_check import ModelCheck, check_embeddings, check_model
from rejoinder.agents.providers.base import Model
from rejoinder.config import versions
from rejoinder.config.build import check_secret, embedding_model
from rejoinder.config.catalog import Catalog, Definition, DefinitionKind, revision_of
from rejoinder.config.errors import ConfigError, validate
from rejoinder.config.field_types import is_sendable
from rejoinder.config.live_catalog import LiveCatalog, lock_definitions, read_stored
from rejoinder.config.model_secrets import ModelSecrets
from rejoinder.config.overlay import SEARCH_SETTINGS, Key, Overlay, StoredDefinition
from rejoinder.config.schema import (
    AgentConfig,
    CollectionConfig,
    ConfigTable,
    ModelConfig,
    WebhookConfig,
    WidgetConfig,
)
from rejoinder.config.toolbox import Toolbox
from rejoinder.crypto import DecryptionFailed, Keyring
from rejoinder.errors import BadInput, Conflict, Forbidden, LimitExceeded, NotFound
from rejoinder.events import topics
from rejoinder.events.bus import Bus
from rejoinder.knowledge.collections import repository as collections
from rejoinder.knowledge.collections.source import Collection
from rejoinder.knowledge.embeddings.models import LOCAL, LocalModel
from rejoinder.runs.orphaned_approvals import (
    announce_availability,
    void_for_deleted_agent,
    void_for_deleted_widget,
)
from rejoinder.storage.database import Database, Transaction
from rejoinder.storage.tables import definitions
from rejoinder.text import JsonObject, clean, clean_json
from rejoinder.webhooks import deliveries

MAX_DEFINITIONS = 1000
MAX_SECRET_CHARS = 8192

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_REFERENCE_KEYS = {
    DefinitionKind.MODEL: ("model", "fallback_models", "embeddings"),
    DefinitionKind.AGENT: ("children", "agent"),
    DefinitionKind.WIDGET: (),
    DefinitionKind.WEBHOOK: (),
    DefinitionKind.TOOL_SERVER: ("mcp",),
    DefinitionKind.COLLECTION: ("collections",),
    DefinitionKind.SETTINGS: (),
}
"""For each kind, the config keys through which other definitions can refer to it."""


class DefinitionService:
    """Saves and deletes agents, models, widgets, webhooks and collections.

    `values` has the same keys as a section of the config file. A bad value raises `ConfigError`.
    """

    def __init__(self, db: Database, bus: Bus, catalog: LiveCatalog, keyring: Keyring) -> None:
        self._db = db
        self._bus = bus
        self._catalog = catalog
        self._keyring = keyring

    async def definitions(self, who: Principal, kind: DefinitionKind) -> list[Definition]:
        await audit.record_read(self._db, who, "definitions")
        catalog = await self._catalog.refresh()
        return [each for each in catalog.definitions if each.kind == kind]

    async def toolbox(self, who: Principal) -> Toolbox:
        await audit.record_read(self._db, who, "definitions")
        return (await self._catalog.refresh()).toolbox

    async def save_agent(
        self, who: Principal, agent_id: str, values: JsonObject, expected: str | None = None
    ) -> Definition:
        key, body = (DefinitionKind.AGENT, agent_id), body_of(AgentConfig, values)

        def change(before: StoredDefinition | None) -> StoredDefinition:
            return with_draft(StoredDefinition(*key, body), before.draft if before else None)

        return await self.save(who, key, "save", change, expected)

    async def save_model(
        self,
        who: Principal,
        model_id: str,
        values: JsonObject,
        api_key: str | None,
        expected: str | None = None,
    ) -> Definition:
        """Saves a model. A null key or header keeps its stored value, unless the server changed."""
        values = dict(values)
        enabled, given = values.pop("enabled"), values.get("headers")
        kept: set[str] = set()
        if isinstance(given, dict):
            kept = {name.lower() for name, value in given.items() if value is None}
            values["headers"] = {n: "" if value is None else value for n, value in given.items()}
        body = {**body_of(ModelConfig, values), "enabled": enabled}
        headers = {n: None if n in kept else value for n, value in body.get("headers", {}).items()}
        if headers:
            body["headers"] = dict.fromkeys(headers)
        model = StoredDefinition(DefinitionKind.MODEL, model_id, body)
        if api_key and not is_sendable(api_key := api_key.strip()):
            raise ConfigError("api_key", "must be one line of ASCII text")

        def change(before: StoredDefinition | None) -> StoredDefinition:
            same = before if before and _server(before) == _server(model) else None
            return replace(model, sealed_secret=self._seal_model_secrets(api_key, headers, same))

        return await self.save(who, model.key, "save", change, expected)

    async def save_widget(
        self, who: Principal, widget_id: str, values: JsonObject, expected: str | None = None
    ) -> Definition:
        body = body_of(WidgetConfig, {**values, "key": f"pk_{secrets.token_hex(12)}"})

        def change(before: StoredDefinition | None) -> StoredDefinition:
            kept = {}
            if values.get("page_context") is None:
                kept["page_context"] = before is None or before.body.get("page_context", False)
            if before is None:
                return StoredDefinition(DefinitionKind.WIDGET, widget_id, body | kept)
            return replace(before, body={**body, **kept, "key": before.body["key"]})

        return await self.save(who, (DefinitionKind.WIDGET, widget_id), "save", change, expected)

    async def set_widget_secret(
        self, who: Principal, widget_id: str, secret: str | None
    ) -> Definition:
        sealed = None if secret is None else self._seal("secret", check_secret("secret", secret))

        def change(before: StoredDefinition | None) -> StoredDefinition:
            if before is None:
                raise not_found(DefinitionKind.WIDGET, widget_id)
            return replace(before, sealed_secret=sealed)

        return await self.save(who, (DefinitionKind.WIDGET, widget_id), "set_secret", change)

    async def save_webhook(
        self,
        who: Principal,
        webhook_id: str,
        values: JsonObject,
        secret: str | None,
        expected: str | None = None,
    ) -> Definition:
        """Saves a webhook. With no `secret` the stored one is kept."""
        key, body = (DefinitionKind.WEBHOOK, webhook_id), body_of(WebhookConfig, values)
        sealed = self._seal("secret", secret)

        def change(before: StoredDefinition | None) -> StoredDefinition:
            kept = before.sealed_secret if before and secret is None else sealed
            return StoredDefinition(*key, body, kept)

        return await self.save(who, key, "save", change, expected)

    async def save_collection(
        self, who: Principal, collection_id: str, values: JsonObject
    ) -> Definition:
        body = body_of(CollectionConfig, values)
        collection = StoredDefinition(DefinitionKind.COLLECTION, collection_id, body)
        return await self.save(who, collection.key, "save", lambda _: collection)

    async def set_embeddings(self, who: Principal, name: str | None) -> None:
        """Chooses the embedding model, once it has answered a request. None means words only."""
        if name is None:
            with suppress(NotFound):
                await self.delete(who, *SEARCH_SETTINGS)
            return
        if self._catalog.file.embeddings:
            raise Forbidden("The config file chooses the embeddings, so they are read-only")
        models = (await self._catalog.refresh()).models
        check = await check_embeddings(
            LocalModel() if name == LOCAL else embedding_model(name, models)
        )
        if not check.ok:
            raise ConfigError("embeddings", check.message)
        choice = StoredDefinition(*SEARCH_SETTINGS, {"embeddings": name})
        await self.save(who, choice.key, "save", lambda _: choice)

    async def delete(self, who: Principal, kind: DefinitionKind, name: str) -> None:
        async with self._db.write() as tx:
            stored = await self._lock(tx)
            if stored.pop((kind, name), None) is None:
                self._refuse_if_in_file((kind, name))
                raise not_found(kind, name)
            # If the config file now defines this id, references to it mean the file's definition.
            if not self._is_in_file((kind, name)) and (
                dependents := [*_dependents(kind, name, stored)]
            ):
                raise BadInput(f"The {kind.noun} {name!r} is used by {', '.join(dependents)}")
            await tx.execute(sa.delete(definitions).filter_by(kind=kind.value, id=name))
            if kind == DefinitionKind.WEBHOOK and not self._is_in_file((kind, name)):
                await deliveries.delete_for_webhook(tx, name)
            if kind == DefinitionKind.COLLECTION:
                for agent_id, entry in self._catalog.file.agents.items():
                    if Collection(name) in entry.knowledge:
                        raise BadInput(
                            f"The {kind.noun} {name!r} is used by the agent {agent_id!r}"
                        )
                await collections.delete(tx, self._bus, name)
            await audit.record(tx, who, f"{kind}.delete", name)
        await self._catalog.refresh()
        if self._is_in_file((kind, name)):
            return
        if kind == DefinitionKind.AGENT:
            await void_for_deleted_agent(self._db, self._bus, name)
            await announce_availability(self._db, self._bus, [name])
        elif kind == DefinitionKind.WIDGET:
            await void_for_deleted_widget(self._db, self._bus, name)

    async def test_model(self, who: Principal, model_id: str) -> ModelCheck:
        model = await self._model(model_id)
        await audit.record_read(self._db, who, "model", model_id, "test")
        if isinstance(model, str):
            return ModelCheck(False, f"The model is out of service: {model}.")
        if self._catalog.snapshot.only_embeds(model_id):
            return await check_embeddings(model)
        return await check_model(model)

    async def _model(self, model_id: str) -> Model | str:
        """Returns the model, even if it is disabled, or the reason why it is out of service."""
        async with self._db.read() as session:
            stored = await read_stored(session)
        overlay = self._catalog.overlay(stored.values())
        if model := overlay.models().get(model_id):
            return model
        if (DefinitionKind.MODEL, model_id) not in stored:
            raise not_found(DefinitionKind.MODEL, model_id)
        return str(overlay.definition(stored[DefinitionKind.MODEL, model_id]).problem)

    async def save(
        self,
        who: Principal,
        key: Key,
        verb: str,
        change: Callable[[StoredDefinition | None], StoredDefinition],
        expected: str | None = None,
    ) -> Definition:
        """Stores what `change` makes of a definition, and the agents' versions that result.

        With `expected`, it is refused unless that is the stored revision. Empty means none.
        """
        kind, name = key
        if expected == "" and self._is_in_file(key):
            raise _id_taken(kind)
        self._refuse_if_in_file(key)
        if not _SLUG.fullmatch(name):
            fix = "must be 1 to 64 lower-case letters, digits, - or _, and begin with neither sign"
            raise ConfigError("id", fix)
        before = await self._catalog.refresh()
        async with self._db.write() as tx:
            stored = await self._lock(tx)
            if expected is not None:
                _check_revision(kind, stored.get(key), expected)
            if key not in stored and len(stored) >= MAX_DEFINITIONS:
                raise LimitExceeded(f"There are {MAX_DEFINITIONS} definitions; delete one first")
            saved = change(stored.get(key))
            overlay = self._validate_change(saved, stored)
            await versions.record(tx, versions.contents_of(overlay.catalog()), who.user_id)
            await tx.execute(sa.delete(definitions).filter_by(kind=kind.value, id=name))
            await tx.insert(definitions, {**asdict(saved), "kind": kind.value})
            if kind == DefinitionKind.COLLECTION:
                await collections.create(tx, name)
            await audit.record(tx, who, f"{kind}.{verb}", name)
        after = await self._catalog.refresh()
        if changed := _runnable(before) ^ _runnable(after):
            await announce_availability(self._db, self._bus, changed)
        return overlay.definition(saved)

    def _validate_change(
        self, saved: StoredDefinition, stored: Mapping[Key, StoredDefinition]
    ) -> Overlay:
        """Returns all definitions after the change. Raises if it is invalid, or breaks another."""
        before = self._catalog.overlay(stored.values())
        after = self._catalog.overlay({**stored, saved.key: saved}.values())
        if saved.key in after.errors:
            raise after.errors[saved.key]
        for (kind, name), error in after.errors.items():
            was_in_service = before.definition(stored[kind, name]).problem is None
            if was_in_service:
                raise BadInput(f"This would break the {kind.noun} {name!r}: {error.fix}")
        return after

    async def _lock(self, tx: Transaction) -> dict[Key, StoredDefinition]:
        tx.after_commit(lambda: self._bus.publish(topics.CATALOG))
        return await lock_definitions(tx)

    def _seal(self, key: str, secret: str | None) -> str | None:
        _check_length(key, secret or "")
        return self._keyring.seal(clean(secret)) if secret else None

    def _seal_model_secrets(
        self,
        api_key: str | None,
        headers: Mapping[str, str | None],
        before: StoredDefinition | None,
    ) -> str | None:
        """Seals a model's key and headers. Each that is None takes its value from `before`."""
        if before and api_key is None and headers == before.body.get("headers", {}):
            return before.sealed_secret
        stored = ModelSecrets()
        if before and before.sealed_secret:
            try:
                stored = ModelSecrets.parse(self._keyring.unseal(before.sealed_secret))
            except DecryptionFailed:
                if api_key is None:
                    raise ConfigError("api_key", "cannot be read; enter it or remove it") from None
        values = {}
        for name, given in headers.items():
            if (value := stored.headers.get(name) if given is None else given) is None:
                raise ConfigError("headers", f"{name} has no stored value for this server; add one")
            values[name] = value
        _check_length("api_key", api_key or "")
        _check_length("headers", "".join([*values, *values.values()]))
        text = ModelSecrets(stored.api_key if api_key is None else api_key, values).text
        return self._keyring.seal(text) if text else None

    def _is_in_file(self, key: Key) -> bool:
        return any((each.kind, each.id) == key for each in self._catalog.file.definitions)

    def _refuse_if_in_file(self, key: Key) -> None:
        if self._is_in_file(key):
            kind, name = key
            raise Forbidden(
                f"The {kind.noun} {name!r} is built in or in the config file, so read-only"
            )


def body_of(schema: type[ConfigTable], values: JsonObject) -> JsonObject:
    given = {key: value for key, value in values.items() if value is not None}
    body = validate(schema, clean_json(given)).model_dump(exclude_defaults=True)
    for key in ("url", "base_url", "openapi"):
        if re.match("[^/]*//[^/?#]*@", body.get(key, "")):
            raise ConfigError(key, "must hold no password, since an address is not kept secret")
    return body


def _check_revision(kind: DefinitionKind, stored: StoredDefinition | None, expected: str) -> None:
    if stored is None:
        if expected:
            raise Conflict(f"The {kind.noun} has been deleted since it was read")
    elif not expected:
        raise _id_taken(kind)
    elif expected != revision_of(stored.body, stored.draft):
        raise Conflict(f"The {kind.noun} has been changed since it was read")


def _id_taken(kind: DefinitionKind) -> Conflict:
    return Conflict.in_field("id", f"another {kind.noun} has this one", ": ")


def _check_length(key: str, secret: str) -> None:
    if len(secret) > MAX_SECRET_CHARS:
        raise ConfigError(key, f"must have at most {MAX_SECRET_CHARS} characters")


def with_draft(agent: StoredDefinition, draft: JsonObject | None) -> StoredDefinition:
    """Returns the agent with this draft, or with none if the draft would change nothing."""
    published = {key: value for key, value in agent.body.items() if key != "enabled"}
    return replace(agent, draft=None if draft == published else draft)


def _server(model: StoredDefinition) -> tuple[str, str]:
    return model.body["provider"], model.body.get("base_url", "").rstrip("/")


def _runnable(catalog: Catalog) -> set[str]:
    return set(filter(catalog.runnable, catalog.agents))


def _dependents(
    kind: DefinitionKind, name: str, stored: Mapping[Key, StoredDefinition]
) -> Iterator[str]:
    def refers(body: JsonObject) -> bool:
        references = (body.get(key) for key in _REFERENCE_KEYS[kind])
        return any(name in each if isinstance(each, list) else name == each for each in references)

    for _, other in sorted(stored.items()):
        if refers(other.body):
            yield f"the {other.kind} {other.id!r}"
        elif other.draft and refers(other.draft):
            yield f"the draft of the {other.kind} {other.id!r}"


def not_found(kind: DefinitionKind, name: str) -> NotFound:
    return NotFound(f"There is no {kind.noun} {clean(name[:100])!r}")
