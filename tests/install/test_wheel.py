"""The packages, as a user gets them: an sdist, the wheel made from it, and that installed."""

import ast
import re
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.client import Client, text_of
from tests.support.paths import ROOT
from tests.support.server import Server, run_command


def build(source, target, into):
    """Builds a package with no npm on PATH, so that it packs the pages that `make web` built."""
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", into]
    subprocess.run(command, cwd=source, env={"PATH": ""}, check=True)
    (made,) = into.iterdir()
    return made


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    return build(ROOT, "sdist", tmp_path_factory.mktemp("sdist"))


@pytest.fixture(scope="module")
def wheel(sdist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    subprocess.run(["tar", "-xf", sdist, "-C", folder], check=True)
    return build(next(folder.iterdir()), "wheel", tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def installed(wheel, tmp_path):
    """The installed command. Its environment uses this one's libraries, but not its Rejoinder."""
    home = tmp_path / "an environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "--isolated"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel], check=True)
    # Python ignores .pth files in a folder added by a .pth file, so the editable install stays
    # hidden.
    (libraries,) = home.glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return [home / "bin/rejoinder"]


async def test_the_wheel_migrates_answers_from_the_manual_and_serves_every_page(
    installed, tmp_path, http
):
    alone = {"program": installed, "env": {"PYTHONPATH": None}}
    with Server(tmp_path, **alone) as server:
        key = run_command(tmp_path, "keys", "create", "--user", "ada@example.com", **alone).stdout
        ada = Client(http, server.url, key.strip())
        turn = await ada.turn("How do I connect a model?", agentId="guide")
        assert "(/manual/first-agent.md" in text_of(turn["events"])

        files = ["widget.js", "widget/chat.js", "widget/languages/fr.json"]
        for page in ("", "explorer", "graphql"):
            async with http.get(f"{server.url}/{page}", headers={"Accept": "text/html"}) as reply:
                named = re.findall(r'"(static/[^"]+)"', await reply.text())
            assert named, page
            files += named
        for file in files:
            async with http.head(f"{server.url}/{file}") as reply:
                assert reply.status == 200, file


def test_the_packages_hold_the_licences_and_nothing_stray(sdist, wheel):
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for bundle in ("explorer", "playground", "widget"):
        assert b"MIT" in files[f"rejoinder/static/{bundle}/LICENSES.md"]
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in files)

    with tarfile.open(sdist) as archive:
        files |= {each.name: archive.extractfile(each).read() for each in archive}
    stray = re.compile(r"(^|/)(node_modules|tests|__pycache__|\.env|\.rejoinder|\.venv)(/|$)")
    assert [name for name in files if stray.search(name)] == []
    assert [name for name, content in files.items() if f"{ROOT}/app".encode() in content] == []


def test_the_dependencies_are_what_is_imported():
    imported = set()
    for file in [*ROOT.glob("app/**/*.py"), *ROOT.glob("migrations/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Import(names=names):
                    imported |= {each.name.partition(".")[0] for each in names}
                case ast.ImportFrom(module=module, level=0):
                    imported.add(module.partition(".")[0])
    imported -= {*sys.stdlib_module_names, "_typeshed", "rejoinder"}
    imported.remove("pydantic_core")  # Pydantic pins it.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    required = [*project["dependencies"], *extras["embeddings"], *extras["heic"]]
    declared = {canonicalize_name(Requirement(each).name) for each in required}
    homes = packages_distributions()
    providers = {name: set(map(canonicalize_name, homes[name])) for name in imported}

    assert [name for name, each in providers.items() if not each & declared] == []
    loaded_by_others = {"httptools", "tzdata", "websockets"}
    assert declared - set().union(*providers.values()) == loaded_by_others


def locked_in(file):
    """Returns the packages that the requirements files named in a Dockerfile or a rule pin."""
    names = re.findall(r"-r (requirements(?!-dev)\S*\.txt)", (ROOT / file).read_text("utf-8"))
    pins = "".join((ROOT / name).read_text("utf-8") for name in names)
    return set(re.findall(r"^([\w-]+)==", pins, re.M))


def test_the_image_exports_spans_and_only_make_run_adds_the_heic_decoder():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    otel, heic = (
        {Requirement(each).name for each in project["optional-dependencies"][extra]}
        for extra in ("otel", "heic")
    )

    assert otel <= locked_in("Dockerfile")
    assert locked_in("Makefile") - locked_in("Dockerfile") == heic
