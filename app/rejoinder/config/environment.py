"""Resolving what only the config file may use: variables, modules, commands and folders."""

import os
import pkgutil
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from rejoinder.agents.providers.base import Model
from rejoinder.agents.tool_servers import ToolServer
from rejoinder.agents.tools.definition import Tool, tool
from rejoinder.agents.tools.hooks import Hooks
from rejoinder.config.build import model_of, webhook_of
from rejoinder.config.catalog import Webhook
from rejoinder.config.errors import ConfigError
from rejoinder.config.field_types import address, is_sendable
from rejoinder.config.schema import (
    FileToolServerConfig,
    HooksConfig,
    KnowledgeConfig,
    ModelConfig,
    WebhookConfig,
)
from rejoinder.config.tool_servers import ToolServerSecrets, tool_server_of
from rejoinder.config.toolbox import Toolbox
from rejoinder.errors import SetupError
from rejoinder.knowledge.embeddings.models import LOCAL_FILES, LocalModel
from rejoinder.knowledge.folders import KnowledgeFolder
from rejoinder.knowledge.parsing.files import SUFFIXES

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ConfigEnvironment:
    folder: Path
    environment: Mapping[str, str]

    def secret(self, key: str, variable: str) -> str:
        if variable in self.environment:
            return self.environment[variable]
        if variable.isidentifier() and variable.isupper():
            raise ConfigError(key, f"{variable} is not set; set it in the environment or in .env")
        # Not quoted, because it may be the secret itself.
        raise ConfigError(key, "must be the name of an environment variable that is set")

    def authorization(self, api_key_env: str | None) -> str | None:
        if api_key_env is None:
            return None
        return f"Bearer {self._header_value('api_key_env', api_key_env)}"

    def model(self, config: ModelConfig) -> Model:
        model = model_of(config)
        if config.base_url is None:  # Send the provider's default key only to its default address.
            prefix = config.provider.upper()
            model = replace(
                model,
                base_url=self._address_in(f"{prefix}_BASE_URL"),
                api_key=self.environment.get(f"{prefix}_API_KEY"),
            )
        if config.api_key_env:
            model = replace(model, api_key=self.secret("api_key_env", config.api_key_env))
        secret_headers = {
            name: self._header_value(f"headers_env.{name}", variable)
            for name, variable in config.headers_env.items()
        }
        return replace(model, headers=config.headers | secret_headers)

    def default_model(self) -> ModelConfig | None:
        """Returns the model that the providers' standard variables describe, if any."""
        given = self.environment.get
        if given("OPENAI_API_KEY") or given("OPENAI_BASE_URL"):
            return ModelConfig(provider="openai", name=given("OPENAI_MODEL", "gpt-5.4-mini"))
        if given("ANTHROPIC_API_KEY"):
            name = given("ANTHROPIC_MODEL", "claude-haiku-4-5")
            return ModelConfig(provider="anthropic", name=name)
        return None

    def server(self, name: str, config: FileToolServerConfig) -> ToolServer:
        if bool(config.command) == bool(config.url):
            raise ConfigError("", "needs either command or url")
        key, signing = config.api_key_env, config.signing_secret_env
        secrets = ToolServerSecrets(
            api_key=key and self._header_value("api_key_env", key),
            signing_secret=signing and self.secret("signing_secret_env", signing),
        )
        env = {each: self.secret("pass_env", each) for each in config.pass_env}
        return tool_server_of(
            name, config, secrets, self.folder, command=tuple(config.command), env=env
        )

    def webhook(self, name: str, config: WebhookConfig) -> Webhook:
        if bool(config.url) == bool(config.url_env):
            raise ConfigError("", "needs either url or url_env")
        if config.url_env:
            self.secret("url_env", config.url_env)
            config = config.model_copy(update={"url": self._address_in(config.url_env)})
        return webhook_of(name, config, self.secret("secret_env", config.secret_env or ""))

    def hooks(self, config: HooksConfig) -> Hooks:
        named = config.model_dump().items()
        return Hooks(
            **{key: [self._import(key, path, _as_hook) for path in paths] for key, paths in named}
        )

    def fill_toolbox(
        self, toolbox: Toolbox, tools: Iterable[str], knowledge: Iterable[KnowledgeConfig]
    ) -> None:
        toolbox.tools.update({path: self._import("tools", path, _as_tool) for path in tools})
        for config in knowledge:
            knowledge_folder = self._knowledge_folder(config)
            if toolbox.knowledge.setdefault(config.path, knowledge_folder) != knowledge_folder:
                raise ConfigError(
                    "knowledge", f"give {config.path!r} the same url wherever it is listed"
                )

    def local_model(self, folder: str | None) -> LocalModel:
        if folder is None:
            return LocalModel()
        for name in LOCAL_FILES:
            if not os.path.isfile(self.folder / folder / name):  # noqa: PTH113
                raise ConfigError("model_folder", f"{folder!r} has no file {name}")
        return LocalModel(self.folder / folder)

    def _header_value(self, key: str, variable: str) -> str:
        secret = self.secret(key, variable).strip()
        if not is_sendable(secret):
            raise ConfigError(key, f"{variable} must hold one line of ASCII text")
        return secret

    def _import(self, key: str, path: str, convert: Callable[[Any], T]) -> T:
        if ":" not in path:
            raise ConfigError(key, f"write {path!r} as module:function, such as shop:find_order")
        if str(self.folder) not in sys.path:
            sys.path.insert(0, str(self.folder))
        try:
            return convert(pkgutil.resolve_name(path))
        except Exception as error:
            problem = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise ConfigError(key, f"cannot load {path!r} from {self.folder} ({problem})") from None

    def _knowledge_folder(self, config: KnowledgeConfig) -> KnowledgeFolder:
        path = self.folder / config.path
        try:
            is_folder, is_file = path.is_dir(), path.is_file()
        except OSError as error:
            raise ConfigError(
                "knowledge", f"cannot read {config.path!r}: {error.strerror}"
            ) from None
        if not (is_folder or is_file):
            raise ConfigError(
                "knowledge", f"there is no folder or file {config.path!r} in {self.folder}"
            )
        if is_file and not path.name.lower().endswith(SUFFIXES):
            raise ConfigError("knowledge", f"save {config.path!r} as one of: {', '.join(SUFFIXES)}")
        return KnowledgeFolder(path, Path(config.path).name.removeprefix(".."), config.url)

    def _address_in(self, variable: str) -> str | None:
        try:
            return address(self.environment[variable]) if variable in self.environment else None
        except ValueError:
            raise SetupError(f"{variable} must be an address such as http://host:8080/v1") from None


def _as_tool(found: Any) -> Tool:
    return found if isinstance(found, Tool) else tool(found)


def _as_hook(found: Any) -> Any:
    if not callable(found):
        raise TypeError("it is not a function")
    return found
