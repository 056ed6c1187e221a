"""Fills PostgreSQL with conversations by SQL, since a million real turns would take hours."""

import random
import re
from pydoc_data.topics import topics

import asyncpg

from rejoinder.access.principal import ANONYMOUS_USER_ID

COMMON, OCCASIONAL, RARE = "value", "overcharged", "marmalade"
TURNS = 5
SMALL_SHARE = 100
"""Conversations."""

_SENTENCES = 50_000

# Of every ten conversations, one is the large user's and six are visitors'. The rare word and the
# small user's conversations are spread evenly, and their number is the same at any database size.
# One in twelve of the visitors' conversations needs attention, so that queue grows with the rest.
# Another one in twelve has a reply that is rated down.
_PLAN = f"""
CREATE TEMPORARY TABLE plan AS
SELECT n, gen_random_uuid() AS id, owner,
  coalesce(owner, '{ANONYMOUS_USER_ID}') AS user_id,
  coalesce(owner::text, '{ANONYMOUS_USER_ID}|' || gen_random_uuid()) AS owner_key,
  CASE WHEN owner IS NULL THEN 'site' END AS widget_id,
  n % ({{count}} / 5) IN (0, 1, 5) AS has_rare,
  n % 20 = 7 AS is_waiting,
  now() - ({{count}} - n) * interval '1 minute' AS at
FROM generate_series(0, {{count}} - 1) n, LATERAL (SELECT CASE
  WHEN n % 10 = 0 THEN '{{large}}'
  WHEN n % ({{count}} / {SMALL_SHARE}) = 1 THEN '{{small}}'
  WHEN n % 10 < 4 THEN '{{other}}' END::uuid AS owner) _;

CREATE TEMPORARY TABLE turns AS
SELECT plan.*, 2 * t - 1 AS turn,
  gen_random_uuid() AS asked_id, gen_random_uuid() AS reply_id, gen_random_uuid() AS run_id,
  ARRAY[{", ".join([f"floor(random() * {_SENTENCES})::int"] * 5)}] AS picks
FROM plan, generate_series(1, {TURNS}) t ORDER BY n, t;

INSERT INTO conversations (id, user_id, owner_key, widget_id, title, last_sequence, revision,
  created_at, updated_at, handoff, handoff_at)
SELECT id, user_id, owner_key, widget_id, left(sentence(n % {_SENTENCES}), 40),
  {2 * TURNS}, {2 * TURNS}, at, at, waiting.*
FROM plan LEFT JOIN LATERAL (SELECT 'WAITING', at AS asked_at) waiting ON is_waiting;

INSERT INTO messages (id, conversation_id, sequence, turn, role, status, text,
  author_id, agent_id, parent_id, run_id, created_at, rating)
SELECT m.id, turns.id, m.sequence, turn, role, 'COMPLETE', text, user_id, agent, parent, run, at,
  CASE WHEN n % 20 = 8 AND m.sequence = 2 THEN 'DOWN' END
FROM turns, LATERAL (VALUES
  (asked_id, turn, 'USER', NULL, NULL::uuid, NULL::uuid, concat(sentence(picks[1]),
    CASE WHEN random() < 0.2 THEN ' Order ' || floor(random() * 1e8)::int END,
    CASE WHEN random() < 0.002 THEN ' I was {OCCASIONAL}.' END,
    CASE WHEN has_rare AND turn = 3 THEN ' Is there {RARE}?' END)),
  (reply_id, turn + 1, 'AGENT', 'support', asked_id, run_id, concat_ws(' ',
    sentence(picks[2]), sentence(picks[3]), sentence(picks[4]), sentence(picks[5])))
) m (id, sequence, role, agent, parent, run, text);

INSERT INTO runs (id, conversation_id, position, message_id, reply_id, detail_id, agent_id,
  agent_name, owner_key, executor_id, widget_id, status, attempt, created_at, ended_at, request)
SELECT run_id, id, turn, asked_id, reply_id, reply_id, 'support', 'Support', owner_key, user_id,
  widget_id, 'COMPLETED', 1, at, at, 'null'
FROM turns;
""".replace("sentence(", "pg_temp.sentence(")

# Apart from the plan, which fits 0.1.0's tables too.
_ATTENTION = """
UPDATE conversations SET first_handoff_at = handoff_at, attention_since = handoff_at,
  attention = json_build_object('PERSON_REQUESTED', handoff_at)
WHERE handoff = 'WAITING';
"""


def sentences(count: int) -> list[str]:
    """Returns sentences of words from Python's language reference, for realistic frequencies."""
    words, dice = re.findall(r"[A-Za-z]{2,}", " ".join(topics.values())), random.Random(count)
    drawn = (" ".join(dice.choices(words, k=dice.randint(6, 20))) for _ in range(count))
    return [f"{each.capitalize()}." for each in drawn]


async def fill(
    db: asyncpg.Connection, messages: int, then: str = _ATTENTION, **user_ids: str
) -> None:
    """Fills the database with conversations of the users `large`, `small` and `other`.

    `then` is further SQL, which may read the temporary tables `plan` and `turns`.
    """
    await db.execute("SET maintenance_work_mem = '512MB'; SET temp_buffers = '256MB'")
    await db.execute("CREATE TEMPORARY TABLE sentences (n int PRIMARY KEY, text text)")
    await db.copy_records_to_table("sentences", records=enumerate(sentences(_SENTENCES)))
    await db.execute(
        "CREATE FUNCTION pg_temp.sentence(int) RETURNS text LANGUAGE sql STABLE "
        "AS 'SELECT text FROM sentences WHERE n = $1'"
    )
    # These are many times quicker to build at the end.
    indexes = await db.fetch("SELECT * FROM pg_indexes WHERE indexname LIKE 'ix_%_search'")
    async with db.transaction():
        for index in indexes:
            await db.execute(f"DROP INDEX {index['indexname']}")
        await db.execute(_PLAN.format(count=messages // (2 * TURNS), **user_ids))
        await db.execute(then)
        for index in indexes:
            await db.execute(index["indexdef"])
    await db.execute("VACUUM ANALYZE")  # Autovacuum would have done this while the tables grew.
