"""Merging stored definitions into the file's catalog. An invalid one is out of service."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from rejoinder.agents.providers.base import Model
from rejoinder.config import build
from rejoinder.config.catalog import Catalog, CatalogEntry, Definition, DefinitionKind, Widget
from rejoinder.config.errors import ConfigError, look_up, validate
from rejoinder.config.model_secrets import ModelSecrets
from rejoinder.config.schema import (
    AgentConfig,
    ModelConfig,
    ToolServerConfig,
    WebhookConfig,
    WidgetConfig,
)
from rejoinder.config.tool_servers import ToolServerSecrets, tool_server_of
from rejoinder.crypto import DecryptionFailed, Keyring
from rejoinder.knowledge.embeddings.models import LOCAL, EmbeddingModel, LocalModel
from rejoinder.text import JsonObject

Key = tuple[DefinitionKind, str]

SEARCH_SETTINGS: Key = (DefinitionKind.SETTINGS, "knowledge")
"""The stored counterpart of the config file's `[knowledge]` table."""

_WRONG_SECRET_KEY = (
    "was saved under another REJOINDER_SECRET_KEY; "
    "list that in REJOINDER_PREVIOUS_SECRET_KEYS, or enter it again"
)


@dataclass(frozen=True, slots=True)
class StoredDefinition:
    kind: DefinitionKind
    id: str
    body: JsonObject
    sealed_secret: str | None = None
    draft: JsonObject | None = None

    @property
    def key(self) -> Key:
        return self.kind, self.id


class Overlay:
    """The file's catalog combined with the stored definitions.

    It gets no environment and imports no modules, so a stored definition can reach neither.
    """

    def __init__(self, file: Catalog, stored: Iterable[StoredDefinition], keyring: Keyring) -> None:
        self.errors: dict[Key, ConfigError] = {}
        self._blocked: dict[Key, str] = {}
        """Why a definition that is itself valid is out of service for now."""
        self._file = file
        self._stored = sorted(stored, key=lambda each: each.key)
        self._keyring = keyring
        self._models = dict(file.models)
        self._agents = dict(file.agents)
        self._widgets: dict[str, Widget] = {}
        self._webhooks = dict(file.webhooks)
        self._toolbox = replace(file.toolbox, mcp=dict(file.toolbox.mcp))
        self._disabled_models: set[str] = set()
        self._with_only_headers: set[Key] = set()
        """The models whose sealed secret holds no API key."""

        taken = {(each.kind, each.id) for each in file.definitions}
        self._candidates = [each for each in self._stored if each.key not in taken]
        for kind, name in taken.intersection(each.key for each in self._stored):
            fix = f"the config file now has its own {kind.noun} {name!r}; delete this one"
            self.errors[kind, name] = ConfigError("", fix)
        self._add_models()
        self._add_tool_servers()
        self._add_agents()
        self._add_widgets()
        self._add_webhooks()
        self._embeddings = file.embeddings or self._stored_embeddings()

    def models(self) -> dict[str, Model]:
        """Returns the models in service, and disabled ones too so that they can be tested."""
        return {
            name: each
            for name, each in self._models.items()
            if self._in_service(DefinitionKind.MODEL, name)
        }

    def catalog(self) -> Catalog:
        """Returns the file's catalog with every stored definition that is in service."""
        # The demo page shows the first widget that allows it, so the built-in one comes last.
        in_file, stored = dict(self._file.widgets), self._widgets
        catalog = replace(
            self._file,
            models={n: m for n, m in self.models().items() if n not in self._disabled_models},
            agents={
                n: a for n, a in self._agents.items() if self._in_service(DefinitionKind.AGENT, n)
            },
            widgets=in_file | stored if self._file.file else stored | in_file,
            webhooks=self._webhooks,
            toolbox=self._toolbox,
            embeddings=self._embeddings,
            definitions=(
                *map(self._with_agent_problem, self._file.definitions),
                *map(self.definition, self._stored),
            ),
        )
        return replace(catalog, drafts=self._drafts(catalog))

    def definition(self, stored: StoredDefinition) -> Definition:
        error = self.errors.get(stored.key)
        problem = str(error) if error else self._blocked.get(stored.key)
        has_secret = stored.sealed_secret is not None and stored.key not in self._with_only_headers
        return self._with_agent_problem(
            Definition(stored.kind, stored.id, stored.body, has_secret, True, problem, stored.draft)
        )

    def _with_agent_problem(self, definition: Definition) -> Definition:
        """Marks an enabled widget whose agent is disabled as out of service.

        It stays open, so that its visitors can still read, and reach a person.
        """
        values = definition.values
        if definition.kind != DefinitionKind.WIDGET or not values.get("enabled", True):
            return definition
        entry = self._agents.get(values.get("agent", ""))
        if definition.problem or entry is None or entry.enabled:
            return definition
        return replace(definition, problem=f"its agent {entry.agent.id!r} is disabled")

    def _drafts(self, catalog: Catalog) -> dict[str, CatalogEntry]:
        drafts = {}
        for stored in self._of_kind(DefinitionKind.AGENT):
            if stored.draft:
                values = {**stored.draft, "enabled": stored.body.get("enabled", True)}
                with suppress(ConfigError):
                    drafts[stored.id] = build.entry_in(catalog, stored.id, values)
        return drafts

    def _add_models(self) -> None:
        for stored in self._of_kind(DefinitionKind.MODEL):
            with self._recording_errors(stored):
                body = dict(stored.body)
                if not body.pop("enabled", True):
                    self._disabled_models.add(stored.id)
                noun = "API key or header" if body.pop("headers", None) else "API key"
                secrets = ModelSecrets.parse(self._secret(stored, noun))
                if secrets.headers and not secrets.api_key:
                    self._with_only_headers.add(stored.key)
                model = build.model_of(validate(ModelConfig, body))
                self._models[stored.id] = replace(
                    model, api_key=secrets.api_key, headers=secrets.headers
                )

    def _add_tool_servers(self) -> None:
        for stored in self._of_kind(DefinitionKind.TOOL_SERVER):
            with self._recording_errors(stored):
                body = {key: value for key, value in stored.body.items() if key != "secrets"}
                config = validate(ToolServerConfig, body)
                text = self._secret(stored, "API key or signing secret") or "{}"
                # Its agents stay in service, as they do while it cannot be reached.
                config.enabled &= stored.key not in self._blocked
                secrets = ToolServerSecrets.model_validate_json(text)
                self._toolbox.mcp[stored.id] = tool_server_of(stored.id, config, secrets)

    def _add_agents(self) -> None:
        valid: list[tuple[StoredDefinition, AgentConfig]] = []
        collections = {each.id: each for each in self._of_kind(DefinitionKind.COLLECTION)}
        for stored in self._of_kind(DefinitionKind.AGENT):
            with self._recording_errors(stored):
                config = validate(AgentConfig, stored.body)
                for name in config.collections:
                    look_up("collections", name, collections)
                # An agent can do without a fallback, so it stays in service when one is not.
                config.fallback_models = [
                    name
                    for name in config.fallback_models
                    if name not in self._disabled_models
                    and self._in_service(DefinitionKind.MODEL, name)
                ]
                entry = build.entry_of(stored.id, config, self._models, self._toolbox)
                self._agents[stored.id] = replace(entry, stored=True)
                valid.append((stored, config))
                if config.model in self._disabled_models:
                    self._blocked[stored.key] = f"its model {config.model!r} is disabled"
                elif config.model:
                    self._block_if_out_of_service(stored, DefinitionKind.MODEL, config.model)
        # A child runs without its own children, so a problem with those does not reach its parent.
        out_of_service = {
            each.id
            for each in self._of_kind(DefinitionKind.AGENT)
            if not self._in_service(*each.key)
        }
        for stored, config in valid:
            with self._recording_errors(stored):
                for child in sorted(out_of_service.intersection(config.children)):
                    self._block_if_out_of_service(stored, DefinitionKind.AGENT, child)
                children = (
                    c for c in config.children if c in self._agents or c not in out_of_service
                )
                entry = build.with_children(self._agents[stored.id], children, self._agents)
                self._agents[stored.id] = entry

    def _add_widgets(self) -> None:
        for stored in self._of_kind(DefinitionKind.WIDGET):
            with self._recording_errors(stored):
                config = validate(WidgetConfig, stored.body)
                widget = build.widget_of(stored.id, config, self._secret(stored, "secret"))
                # A widget that is out of service stays as a disabled one, so that its retention
                # still applies.
                self._widgets[stored.id] = replace(widget, stored=True, enabled=False)
                # One whose only problem is its agent stays open, so that visitors reach a person.
                is_open = stored.key not in self._blocked
                self._block_if_out_of_service(stored, DefinitionKind.AGENT, config.agent)
                if config.agent in self._agents or self._in_service(
                    DefinitionKind.AGENT, config.agent
                ):
                    build.check_widget(widget, self._agents, self._file.widgets.values())
                if is_open:
                    self._widgets[stored.id] = replace(widget, stored=True)

    def _add_webhooks(self) -> None:
        for stored in self._of_kind(DefinitionKind.WEBHOOK):
            with self._recording_errors(stored):
                config = validate(WebhookConfig, stored.body)
                secret = self._secret(stored, "secret")
                if stored.key not in self._blocked:
                    self._webhooks[stored.id] = build.webhook_of(stored.id, config, secret or "")

    def _stored_embeddings(self) -> EmbeddingModel | None:
        for stored in self._of_kind(DefinitionKind.SETTINGS):
            if (name := stored.body["embeddings"]) == LOCAL:
                return LocalModel()
            if name in self._disabled_models:
                self._blocked[stored.key] = f"the model {name!r} is disabled"
            self._block_if_out_of_service(stored, DefinitionKind.MODEL, name)
            if stored.key not in self._blocked:
                with self._recording_errors(stored):
                    return build.embedding_model(name, self._models)
        return None

    def _of_kind(self, kind: DefinitionKind) -> list[StoredDefinition]:
        return [each for each in self._candidates if each.kind == kind]

    def _in_service(self, kind: DefinitionKind, name: str) -> bool:
        if name in (self._file.models if kind == DefinitionKind.MODEL else self._file.agents):
            return True
        return (kind, name) not in self.errors and (kind, name) not in self._blocked

    def _block_if_out_of_service(
        self, stored: StoredDefinition, kind: DefinitionKind, name: str
    ) -> None:
        if not self._in_service(kind, name):
            self._blocked.setdefault(stored.key, f"the {kind} {name!r} is out of service")

    def _secret(self, stored: StoredDefinition, noun: str) -> str | None:
        try:
            return stored.sealed_secret and self._keyring.unseal(stored.sealed_secret)
        except DecryptionFailed:
            self._blocked[stored.key] = f"its {noun} {_WRONG_SECRET_KEY}"
            return None

    @contextmanager
    def _recording_errors(self, stored: StoredDefinition) -> Iterator[None]:
        try:
            yield
        except ConfigError as error:
            self.errors[stored.key] = error
