"""What `rejoinder serve` leaves unloaded, to start quickly and keep its idle memory low."""

import pytest

from tests.support.configs import SMALLEST_SITE
from tests.support.deployment import ORIGIN, Deployment
from tests.support.fake_model import call, say
from tests.support.server import EXECUTABLE

TOOL = '''
import sys

from rejoinder import tool

@tool
def look() -> str:
    """Say which of these the server has loaded, and then use one."""
    unused = {"sqlalchemy.orm", "rich", "watchfiles", "fastapi", "opentelemetry.sdk"}
    unused |= {"sqlalchemy.dialects.postgresql", "jwt", "email_validator"}
    loaded = sorted(unused & set(sys.modules))
    from rich.text import Text

    return Text(f"loaded: {loaded}").plain
'''


@pytest.mark.slow
async def test_serve_loads_no_unused_package_and_a_tool_can_still_import_one(tmp_path, model, http):
    config = SMALLEST_SITE.replace('model = "main"', 'model = "main"\ntools = ["modules:look"]')
    config = config.format(url=model.url, origin=ORIGIN)
    (tmp_path / "modules.py").write_text(TOOL)
    model.script(call("look"), say("ok"))

    server = Deployment(tmp_path, config, program=EXECUTABLE)
    server.command("migrate")  # Alembic loads every dialect.

    with server:
        await (await server.user(http)).turn()

    assert model.requests[-1]["messages"][-1]["content"] == "loaded: []"
