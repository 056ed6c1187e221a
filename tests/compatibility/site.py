"""A deployment whose database can be dumped as text and restored.

Its worker is a separate process on both databases, so that runs can be left queued.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from tests.support.deployment import ORIGIN, Deployment
from tests.support.server import Server

RELEASES = Path(__file__).with_name("releases")
PASSWORD = "a password from an earlier release"
MODEL_KEY = "a key that was stored sealed"

# Every release's database is opened with these, so add to them but change nothing.
_SECRET_KEY = "the secret key of every stored database"
_CONFIG = f"""
[models.main]
provider = "openai"
name = "main-model"
base_url = "http://model.invalid/v1"
input_price = 1.0
output_price = 2.0

[agents.support]
name = "Support"
model = "main"
tools = ["shop:find_order", "shop:refund"]

[widgets.site]
key = "pk_site"
agent = "support"
allowed_origins = ["{ORIGIN}"]
handoff = true
daily_budget = {{ tokens = 1000000 }}
"""
_TOOLS = '''
from rejoinder import tool


@tool(read_only=True)
def find_order(order: str) -> str:
    """Looks an order up."""
    return f"Order {order} has shipped"


@tool(needs_approval=True)
def refund(order: str) -> str:
    """Pays an order back."""
    return f"Refunded {order}"
'''
_MODEL_URL = "http://model.invalid"
_WEBSITE_URL = "http://website.invalid"


class Site(Deployment):
    def __init__(self, folder, model, redis, postgres=None, website=None):
        self.model = model
        self.website = website
        self.kind = "postgresql" if postgres else "sqlite"
        self._postgres = postgres
        self._file = folder / "rejoinder.db"
        self._url = postgres.create_database() if postgres else f"sqlite:///{self._file}"
        (folder / "shop.py").write_text(_TOOLS)
        super().__init__(
            folder,
            self.local(_CONFIG),
            database_url=self._url,
            redis_url=redis.url,
            secret_key=_SECRET_KEY,
            webhook_url=f"{model.root_url}/webhook",
            webhook_secret="whsec_" + "A" * 32,
            max_query_rows=10**9,
        )
        self.api = Server(folder, "--no-worker", env=self.env)
        self.worker = Server(folder, env=self.env, command="worker")
        self.nodes = [self.api, self.worker]

    def __enter__(self):
        """Enters without starting any process."""
        return self

    def portable(self, text):
        text = text.replace(self.model.root_url, _MODEL_URL)
        return text.replace(self.website.origin, _WEBSITE_URL).replace(
            str(self.folder), "/srv/shop"
        )

    def local(self, text):
        text = text.replace(_WEBSITE_URL, self.website.origin) if self.website else text
        return text.replace(_MODEL_URL, self.model.root_url)

    def dump(self):
        """Dumps the table definitions and rows, so that restoring needs no current migration."""
        if self._postgres is None:
            with closing(sqlite3.connect(self._file)) as database:
                return "\n".join(database.iterdump()) + "\n"
        file = self._postgres.folder / "dump.sql"
        options = ["--column-inserts", "--no-owner", "--no-comments", f"--file={file}"]
        self._postgres._run("pg_dump", *options, self._url)
        # Drops the comments, and the commands that only psql knows.
        return re.sub(r"(?m)^(--.*|\\.*)\n+", "", file.read_text("utf-8"))

    async def restore(self, dump):
        if self._postgres is None:
            with closing(sqlite3.connect(self._file)) as database:
                database.executescript(self.local(dump))
            return
        connection = await asyncpg.connect(self._url)
        await connection.execute(self.local(dump))
        await connection.close()
