"""`create_app` under uvicorn, on the test's own event loop."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext

import uvicorn
from fastapi import FastAPI

import rejoinder
from rejoinder.server.process import KEEP_ALIVE_SECONDS
from tests.support.client import eventually


@asynccontextmanager
async def hosted(deployment, *, under="", uvicorn_options=None, **options):
    """Serves a deployment in this process, not in its own. `options` go to `create_app`.

    With `under`, it is mounted at that path in another app.
    """
    config, settings = deployment.folder / "rejoinder.toml", deployment.settings
    app = inner = rejoinder.create_app(config=config, settings=settings, **options)
    if under:
        app = FastAPI(lifespan=inner.router.lifespan_context)
        app.mount(under, inner)
    usual = {"log_config": None, "access_log": False, "timeout_keep_alive": KEEP_ALIVE_SECONDS}
    server = uvicorn.Server(uvicorn.Config(app, **usual, **uvicorn_options or {}))
    server.capture_signals = nullcontext

    async def started():
        return server.started or serving.done()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        deployment.api.url = f"http://127.0.0.1:{listener.getsockname()[1]}{under}"
        deployment.services = inner.state.services
        serving = asyncio.create_task(server.serve([listener]))
        try:
            await eventually(started)
            yield deployment
        finally:
            server.should_exit = True
            await serving
