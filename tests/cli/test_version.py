import json
import tomllib
from importlib.metadata import version

from tests.support.paths import ROOT
from tests.support.server import run_command


def test_the_version_is_printed(tmp_path):
    ended = run_command(tmp_path, "--version")

    assert (ended.returncode, ended.stdout) == (0, f"rejoinder {version('rejoinder')}\n")


def test_the_client_has_the_servers_version():
    server = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    client = json.loads((ROOT / "web/sdk/package.json").read_text("utf-8"))

    assert client["version"] == server["version"]
