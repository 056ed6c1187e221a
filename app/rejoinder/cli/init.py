"""`rejoinder init`: writes a starter config file, an example tool and a test case."""

from collections.abc import Mapping
from pathlib import Path

from rejoinder.config.environment import ConfigEnvironment
from rejoinder.config.schema import ModelConfig
from rejoinder.errors import SetupError
from rejoinder.text import dumps

_CONFIG = """\
[models.main]
provider = "{provider}"
name = {name}
# The key is read from {variable}_API_KEY, in the environment or in .env. For a local server:
# base_url = "http://127.0.0.1:8080/v1"

[agents.assistant]
name = "Assistant"
model = "main"
instructions = "You are a helpful assistant. Be brief."
tools = ["agent_tools:opening_hours"]
max_steps = 20
# knowledge = ["docs/"]

[widgets.site]
key = "pk_site"
agent = "assistant"
allowed_origins = ["self"]  # This server's own front page. Add your site: "https://example.com"
page_context = true  # Tell the agent the title and address of the visitor's page.
daily_budget = {{ tokens = 1_000_000 }}
"""

_TOOLS = '''\
from rejoinder import tool


@tool(read_only=True)
def opening_hours(weekday: str) -> str:
    """When the shop is open on a day of the week."""
    return "Closed" if weekday.lower() == "sunday" else "9:00 to 17:00"
'''

_CASES = """\
# Run these with: rejoinder eval
[[cases]]
name = "Knows that the shop is closed on Sundays"
agent = "assistant"
message = "Are you open on Sunday?"
tool_results = [{ tool = "opening_hours", result = "Closed" }]
checks = [{ calls = "opening_hours" }, { has = "closed" }]
"""


def write_starter(folder: Path, environment: Mapping[str, str]) -> list[str]:
    """Writes the files and returns their names. It writes none if the config or tool exists."""
    model = ConfigEnvironment(folder, environment).default_model()
    model = model or ModelConfig(provider="openai", name="gpt-5.4-mini")
    config = _CONFIG.format(
        provider=model.provider, name=dumps(model.name), variable=model.provider.upper()
    )
    files = {"rejoinder.toml": config, "agent_tools.py": _TOOLS}
    for name in files:
        if (folder / name).exists():
            raise SetupError(f"{name} exists already; move it away to start afresh")
    if not (folder / "cases.toml").exists():
        files["cases.toml"] = _CASES
    try:
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"cannot write in {folder}: {error.strerror}") from None
    return list(files)
