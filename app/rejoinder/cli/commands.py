"""The subcommands and their options. Each imports only what it needs, to start quickly."""

import asyncio
import gc
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from rejoinder.access.principal import Scope
from rejoinder.access.roles import Role
from rejoinder.errors import RejoinderError, SetupError
from rejoinder.imports import import_lean
from rejoinder.logs import configure_logging
from rejoinder.settings import environment, export_library_variables, load_settings

if TYPE_CHECKING:
    from rejoinder.server.container import Container
    from rejoinder.storage.database import Transaction

T = TypeVar("T")

app = typer.Typer(
    help="A GraphQL server that runs AI agents on stored, branching conversations.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Its tables cut long option names short.
)
keys = typer.Typer(help="Manage API keys.", no_args_is_help=True)
app.add_typer(keys, name="keys")
users = typer.Typer(help="Manage users.", no_args_is_help=True)
app.add_typer(users, name="users")

Config = Annotated[Path | None, typer.Option(help="Default: rejoinder.toml, if there is one.")]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"rejoinder {version('rejoinder')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    export_library_variables()


@app.command()
def init() -> None:
    """Write a starter rejoinder.toml, a tool and a test case here."""
    from rejoinder.cli.init import write_starter

    written = write_starter(Path.cwd(), environment())
    print(f"Wrote {', '.join(written)}. Next: 'rejoinder check', then 'rejoinder serve'.")


@app.command()
def check(config: Config = None) -> None:
    """Try the config, database, Redis, knowledge and models. Each model gets one tiny request."""
    settings = load_settings()
    configure_logging("error")
    from rejoinder.cli.check import diagnose
    from rejoinder.config.load import load_catalog

    async def print_findings() -> bool:
        all_ok = True
        async for finding in diagnose(settings, load_catalog(config, environment())):
            print(
                f"{'ok' if finding.ok else 'FAILED':6}  {finding.subject}: {finding.detail}",
                flush=True,
            )
            all_ok &= finding.ok
        return all_ok

    if not _run(print_findings()):
        raise typer.Exit(1)


@app.command("eval")
def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Default: cases.toml and *.cases.toml, beside the config file."),
    ] = None,
    config: Config = None,
    agent: Annotated[str | None, typer.Option(help="Default: the one that a case names.")] = None,
    model: Annotated[str | None, typer.Option(help="Default: the agent's own.")] = None,
    judge: Annotated[
        str | None, typer.Option(help="The model that judges rubrics. Default: the agent's own.")
    ] = None,
    repeat: Annotated[
        int | None, typer.Option(min=1, help="Try each case this often. Default: as it says.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="How many tries to run at once.")] = 4,
    allow_read_only_tools: Annotated[
        bool,
        typer.Option("--allow-read-only-tools", help="Run them when a case has no result for one."),
    ] = False,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML to this file.")] = None,
) -> None:
    """Run test cases, with no server. Exits with 1 unless all pass."""
    configure_logging("error")
    from rejoinder.cli import eval as runner
    from rejoinder.config.load import load_catalog

    options = runner.EvalOptions(
        files=files or (),
        agent=agent,
        model=model,
        judge=judge,
        repeat=repeat,
        jobs=jobs,
        allow_read_only=allow_read_only_tools,
        junit=junit,
    )
    if not _run(runner.evaluate(load_catalog(config, environment()), options)):
        raise typer.Exit(1)


@app.command()
def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    config: Config = None,
    no_worker: Annotated[
        bool, typer.Option("--no-worker", help="Leave running agents to 'rejoinder worker'.")
    ] = False,
) -> None:
    """Migrate, then serve the API and run agents."""
    container = _load_container(config, needs_redis="--no-worker" if no_worker else None)
    from rejoinder.server import process

    _run(process.as_whole_process(process.serve(container, host, port, with_worker=not no_worker)))


@app.command()
def worker(
    host: str = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve /metrics and the probes on it.")
    ] = None,
    config: Config = None,
) -> None:
    """Run agents only."""
    container = _load_container(config, needs_redis="a worker")
    from rejoinder.server import process

    _run(process.as_whole_process(process.work(container, host, port)))


@app.command()
def migrate() -> None:
    """Bring the database up to date. Also move its secrets to the current secret key."""

    async def no_change(_: "Transaction") -> None:
        pass

    _in_database(no_change)
    print("The database is up to date.")
    settings = load_settings()
    if settings.previous_secret_keys:
        from rejoinder.admin.key_rotation import reseal_database

        print(f"Values moved to the current secret key: {_run(reseal_database(settings))}.")


@keys.command("create")
def create(
    user: Annotated[str, typer.Option(metavar="EMAIL", help="Created if new.")],
    admin: Annotated[bool, typer.Option("--admin", help="Make the user an admin.")] = False,
    scope: Annotated[
        list[Scope] | None,
        typer.Option(help="Repeatable. Default: all that the user may do, less agent:trusted."),
    ] = None,
) -> None:
    """Print a new key. It cannot be shown again."""
    from rejoinder.access.auth.key_store import NewKey, create_key

    new = NewKey(user, Role.ADMIN if admin else None, set(scope or ()))
    print(_in_database(lambda tx: create_key(tx, new)))


@keys.command()
def revoke(key: Annotated[str, typer.Option(help="Default: asked for, or piped in.")] = "") -> None:
    """Stop a key from working. Its open subscriptions end within seconds."""
    from rejoinder.access.auth.key_store import revoke_key

    if not key:
        key = typer.prompt("Key", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
    _in_database(lambda tx: revoke_key(tx, key.strip()))
    print("Revoked.")


@users.command()
def invite(
    user: Annotated[str, typer.Option(metavar="EMAIL", help="Created when the link is used.")],
    role: Annotated[Role | None, typer.Option(help="Default: the present one, or user.")] = None,
    url: Annotated[str, typer.Option(help="The server's address.")] = "http://127.0.0.1:8000",
) -> None:
    """Print a link that signs someone in, once, to set a password. It lasts seven days."""
    from rejoinder.access.users import invitations

    _, code = _in_database(lambda tx: invitations.invite(tx, user, role))
    print(invitations.link(url, code))


@app.command()
def chat(
    message: Annotated[str | None, typer.Argument(help="Send only this, then leave.")] = None,
    url: str = "http://127.0.0.1:8000",
    agent: Annotated[str | None, typer.Option(help="Default: the first.")] = None,
    key: Annotated[
        str | None,
        typer.Option(help="Default: REJOINDER_API_KEY, or a day's key in this folder's database."),
    ] = None,
) -> None:
    """Talk to an agent of a running server."""
    from rejoinder.cli.chat import Chat

    with asyncio.Runner() as runner:
        session = Chat(url, runner)
        session.sign_in(key or environment().get("REJOINDER_API_KEY") or _local_key())
        agent = agent or session.first_agent()
        if not (
            session.send_from_stdin(agent) if message is None else session.send(agent, message)
        ):
            raise typer.Exit(1)


def main() -> None:
    try:
        app()
    except (SetupError, RejoinderError) as error:
        sys.exit(f"rejoinder: {error}")


def _load_container(config: Path | None, needs_redis: str | None) -> "Container":
    gc.disable()  # Until `server.process` has loaded everything. Start-up is a fifth faster.
    # Docket's result store, which is unused, would spend 0.1 s compiling its type checks.
    os.environ.setdefault("PY_KEY_VALUE_DISABLE_BEARTYPE", "true")
    settings = load_settings()
    if needs_redis and not settings.redis_url:
        raise SetupError(f"{needs_redis} needs REJOINDER_REDIS_URL, by which runs reach workers")
    configure_logging(settings.log_level)
    import_lean("uvicorn")
    if settings.redis_url:
        import_lean("redis")
    from rejoinder.config.load import load_catalog

    catalog = load_catalog(config, environment())
    from rejoinder.crypto import load_keyring

    with ThreadPoolExecutor() as threads:
        keyring = threads.submit(load_keyring, settings)  # Slow by design, so beside the imports.
        from rejoinder.server.container import Container

    return Container(settings, catalog, keyring.result())


def _local_key() -> str:
    from rejoinder.access.auth.key_store import NewKey, create_key

    settings = load_settings()
    if settings.database_url is None and not settings.data_dir.is_dir():
        raise SetupError("run this in the server's folder, or give a key with --key")
    new_key = NewKey("chat@localhost", lifetime=timedelta(days=1))
    return _in_database(lambda tx: create_key(tx, new_key))


def _in_database(change: Callable[["Transaction"], Awaitable[T]]) -> T:
    settings = load_settings()
    from rejoinder.storage.database import Database
    from rejoinder.storage.engines import create_engines
    from rejoinder.storage.migrate import migrate as migrate_database

    async def migrate_and_apply() -> T:
        async with aclosing(Database(create_engines(settings))) as db:
            await migrate_database(db.engines)
            async with db.write() as tx:
                return await change(tx)

    configure_logging("error")
    return _run(migrate_and_apply())


def _run(main_task: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(main_task)
    import uvloop

    return uvloop.run(main_task)
