"""Records the present version: its schema, and a used database of each kind."""

import asyncio
import json
import tempfile
import tomllib
from pathlib import Path

from rejoinder.api.graphql.schema import schema
from tests.compatibility.populate import use_everything
from tests.compatibility.site import RELEASES, Site
from tests.compatibility.snapshot import read_everything
from tests.support.client import http_session
from tests.support.fake_model import FakeModel
from tests.support.mail import MailServer
from tests.support.services import Postgres, Redis
from tests.support.website import Website


async def record(release, folder, model, redis, postgres):
    async with http_session() as http, Website() as website:
        with MailServer() as smtp, Site(folder, model, redis, postgres, website) as site:
            made = await use_everything(site, http, smtp)
            dump = site.dump()  # First, since reading adds to the audit log.
            made["answers"] = await read_everything(site, http, made)
    (release / f"{site.kind}.sql").write_text(site.portable(dump), "utf-8")
    text = json.dumps(made, ensure_ascii=False, indent=1)
    (release / f"{site.kind}.json").write_text(site.portable(text) + "\n", "utf-8")


def freeze(release):
    if release.exists():
        raise SystemExit(
            f"{release} exists, and a release's records never change. Raise the version in "
            "pyproject.toml or, if this version is not released yet, delete that folder."
        )
    release.mkdir(parents=True)
    (release / "schema.graphql").write_text(f"{schema}\n", "utf-8")
    with Postgres() as postgres, Redis() as redis:
        for database in (None, postgres):
            with FakeModel() as model, tempfile.TemporaryDirectory() as folder:
                asyncio.run(record(release, Path(folder).resolve(), model, redis, database))
    print(f"Recorded {release}")


if __name__ == "__main__":
    project = tomllib.loads((RELEASES.parents[2] / "pyproject.toml").read_text("utf-8"))
    freeze(RELEASES / project["project"]["version"])
