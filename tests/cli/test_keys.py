import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import Client, Refused
from tests.support.server import Server, run_command

USUAL = '["agent:execute","conversation:manage","conversation:read","conversation:write"]'


def create(folder, *arguments):
    return run_command(folder, "keys", "create", *arguments)


def stored_keys(folder):
    with closing(sqlite3.connect(folder / ".rejoinder/rejoinder.db")) as db:
        return db.execute(
            "SELECT email, scopes FROM api_keys JOIN users ON users.id = user_id "
            "ORDER BY api_keys.created_at"
        ).fetchall()


async def test_a_key_is_printed_alone_and_works_until_it_is_revoked(tmp_path, http):
    made = create(tmp_path, "--user", "ada@example.com")

    assert (made.returncode, made.stderr) == (0, "")
    assert re.fullmatch(r"rk_[\w-]{43}\n", made.stdout)
    key = made.stdout.strip()
    assert not any(key.encode() in file.read_bytes() for file in tmp_path.glob(".rejoinder/*"))
    with Server(tmp_path) as server:
        client = Client(http, server.url, key)
        assert await client.ask("{ agents { id } }") == [{"id": "guide"}]

        revoked = run_command(tmp_path, "keys", "revoke", stdin=made.stdout)

        assert (revoked.stdout, revoked.stderr) == ("Revoked.\n", "")
        with pytest.raises(Refused, match="UNAUTHENTICATED"):
            await client.ask("{ agents { id } }")


def test_a_key_has_all_that_its_user_may_do_but_trust_unless_scopes_are_named(tmp_path):
    create(tmp_path, "--user", "ada@example.com")
    create(tmp_path, "--user", " Ada@Example.com", "--admin")
    create(tmp_path, "--user", "ada@example.com", "--scope", "agent:trusted", "--scope", "admin")

    assert stored_keys(tmp_path) == [
        ("ada@example.com", USUAL),
        ("ada@example.com", USUAL.replace("[", '["admin",')),
        ("ada@example.com", '["admin","agent:trusted"]'),
    ]


@pytest.mark.slow
def test_a_refusal_prints_its_cause_and_no_key(tmp_path):
    for arguments, cause in [
        (["create", "--user", "ada"], "not an email address"),
        (["create", "--user", "ada@example.com", "--scope", "admin"], "needs an admin"),
        (["create", "--user", "ada@example.com", "--scope", "everything"], "agent:execute"),
        (["revoke", "--key", "rk_unknown"], "no such API key"),
    ]:
        ended = run_command(tmp_path, "keys", *arguments)
        assert (bool(ended.returncode), ended.stdout, cause in ended.stderr) == (True, "", True)
        assert "Traceback" not in ended.stderr

    assert stored_keys(tmp_path) == []
