"""How long `rejoinder migrate` takes on a large database of 0.1.0.

python -m benchmarks.upgrade [MESSAGES]
"""

import asyncio
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from uuid import UUID

import asyncpg

from benchmarks.seeding import fill
from tests.compatibility.site import RELEASES
from tests.support.server import EXECUTABLE
from tests.support.services import Postgres

MESSAGES = 1_000_000
RECORDS = RELEASES / "0.1.0"

# Every run is given the JSON of one that 0.1.0 really made, and its last step. One turn in five
# also gets the steps of its tool call, and one conversation in a hundred a file of 64 KiB.
_AS_IN_USE = """
CREATE TEMPORARY TABLE sample AS SELECT * FROM runs WHERE status = 'COMPLETED' AND step_count = 4;

UPDATE runs SET request = sample.request, recipe = sample.recipe, usage = sample.usage
FROM sample WHERE runs.id IN (SELECT run_id FROM turns);

INSERT INTO run_steps (run_id, number, attempt, kind, entry, detail)
SELECT turns.run_id, number, 1, kind, entry, detail
FROM turns, run_steps step WHERE step.run_id = (SELECT id FROM sample) AND (turn = 3 OR number = 4);

INSERT INTO attachments
  (id, conversation_id, owner_key, name, media_type, size, created_at, content)
SELECT gen_random_uuid(), id, owner_key, 'photo.jpg', 'image/jpeg', 65536, at,
  (SELECT string_agg(sha256(int4send(i)), '') FROM generate_series(1, 2048) i)
FROM plan WHERE n % 100 = 9;
"""


async def seed(url: str, file: Path, messages: int) -> int:
    """Gives both databases the same rows, and returns the size of PostgreSQL's in bytes."""
    db = await asyncpg.connect(url)
    await db.execute((RECORDS / "postgresql.sql").read_text("utf-8") + "SET search_path = public")
    people = await db.fetch("SELECT id::text FROM users WHERE email IS NOT NULL")
    large, small, other = (each["id"] for each in people)
    await fill(db, messages, _AS_IN_USE, large=large, small=small, other=other)
    with closing(sqlite3.connect(file)) as copy:
        copy.executescript((RECORDS / "sqlite.sql").read_text("utf-8"))
        await _copy_rows(db, copy)
    await db.execute("CHECKPOINT")  # Or the migration would pay for writing the seeded pages.
    size: int = await db.fetchval("SELECT pg_database_size(current_database())")
    await db.close()
    return size


async def _copy_rows(db: asyncpg.Connection, copy: sqlite3.Connection) -> None:
    copy.execute("PRAGMA cache_size = -300000")
    tables = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        columns = [f'"{each[1]}"' for each in copy.execute(f"PRAGMA table_info({table})")]
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
        copy.execute(f"DELETE FROM {table}")
        async with db.transaction():
            cursor = await db.cursor(f"SELECT {', '.join(columns)} FROM {table}")
            while rows := await cursor.fetch(2000):
                copy.executemany(insert, ([*map(_for_sqlite, row)] for row in rows))
    copy.commit()


def _for_sqlite(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S.%f}"
    return value.hex if isinstance(value, UUID) else value


def seconds_to_migrate(url: str, folder: str) -> float:
    started = time.perf_counter()
    env = {"REJOINDER_DATABASE_URL": url}
    subprocess.run([*EXECUTABLE, "migrate"], cwd=folder, env=env, stdout=sys.stderr, check=True)
    return time.perf_counter() - started


def main() -> None:
    messages = int(sys.argv[1]) if sys.argv[1:] else MESSAGES
    with Postgres(durable=True) as postgres, tempfile.TemporaryDirectory() as folder:
        url, file = postgres.create_database(), Path(folder, "rejoinder.db")
        size = asyncio.run(seed(url, file, messages))
        measured = [
            ("PostgreSQL", size, seconds_to_migrate(url, folder)),
            ("SQLite", file.stat().st_size, seconds_to_migrate(f"sqlite:///{file}", folder)),
        ]
    print("| Database | Messages | Size before, MiB | Seconds |\n|---|---|---|---|")
    for database, size, seconds in measured:
        print(f"| {database} | {messages:,} | {size / 2**20:,.0f} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
