"""A killed worker's runs do not wait for their leases, and a live worker keeps its own."""

import asyncio
import signal

import asyncpg
import pytest
import sqlalchemy as sa

from rejoinder.events.redis_bus import RedisBus
from rejoinder.runs.dead_workers import DEAD, DeadWorkers
from rejoinder.storage.instance_lock import InstanceLock
from rejoinder.storage.tables import runs
from rejoinder.storage.types import Clock
from tests.runs.harness import ending, watch
from tests.support.client import eventually
from tests.support.fake_model import Gate, say
from tests.support.server import Server, run_command

NEVER = 3600
"""A lease that outlasts the test."""
ADVISORY_LOCKS = """SELECT pid FROM pg_locks JOIN pg_database ON oid = database
    WHERE locktype = 'advisory' AND datname = current_database()"""


async def half_answered(server, owner):
    gate = Gate()
    run = await server.start(owner, say("Half", gate, " done"))
    await gate.reached()
    return run, gate


async def several_sweeps(owner, run):
    async with watch(owner, run) as events:
        await events.until(lambda _: sum(e["type"] == "Heartbeat" for e in events.seen) == 8)


@pytest.mark.parametrize("setup", ["embedded", "cluster"])
async def test_a_killed_workers_run_goes_on_without_waiting_for_its_lease(deploy, http, setup):
    with deploy(setup, lease_seconds=NEVER) as server:
        owner = await server.user(http)
        run, gate = await half_answered(server, owner)
        server.worker.kill()
        gate.open()
        await asyncio.to_thread(server.worker.start)
        assert ending(await owner.follow(run.id)) == ("COMPLETED", "Half done")


async def test_a_death_is_noticed_while_redis_is_down(deploy, http, redis_class):
    with redis_class() as redis, deploy("cluster", lease_seconds=NEVER, redis=redis) as server:
        owner = await server.user(http)
        run, gate = await half_answered(server, owner)
        await asyncio.to_thread(server.add_worker().start)
        redis.stop()
        server.worker.kill()
        gate.open()
        assert ending(await owner.follow(run.id)) == ("COMPLETED", "Half done")


@pytest.mark.slow
async def test_a_dead_workers_lease_is_ended_even_if_it_ran_out_during_an_outage(deploy, http):
    with deploy("cluster", lease_seconds=NEVER) as server:
        run, _ = await half_answered(server, await server.user(http))
        server.worker.kill()
        bus = RedisBus(server.settings.redis_url.get_secret_value())
        async with server.database() as db, bus.open():
            async with db.write() as tx:
                await tx.execute(sa.update(runs).values(lease_expires_at=Clock(-1)))
            dead_workers = DeadWorkers(db, bus, InstanceLock(db, exclusive=False), NEVER)

            async def is_ended():
                await dead_workers.expire_their_leases()
                return (await server.row(run)).lease_expires_at == DEAD

            await eventually(is_ended)


@pytest.mark.parametrize(
    "restarted", [["redis"], ["postgres"], ["redis", "postgres"]], ids="+".join
)
async def test_a_restart_is_not_taken_for_the_death_of_a_worker_too_busy_to_reconnect(
    deploy, http, redis_class, postgres_class, restarted
):
    with redis_class() as redis, postgres_class() as postgres:
        services = {"redis": redis, "postgres": postgres}
        with deploy("cluster", lease_seconds=NEVER, **services) as server:
            owner = await server.user(http)
            run, gate = await half_answered(server, owner)
            await asyncio.to_thread(server.add_worker().start)
            server.worker.signal(signal.SIGSTOP)
            for name in restarted:
                services[name].stop()
                await asyncio.to_thread(services[name].start)
            await several_sweeps(owner, run)
            server.worker.signal(signal.SIGCONT)

            gate.open()
            await server.stored(run, lambda row: row.ended_at)
            assert ((await server.row(run)).attempt, len(run.prompts)) == (1, 1)


async def test_a_server_without_redis_is_still_alone_after_postgresql_restarts(
    tmp_path, postgres_class
):
    async def has_locks():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(ADVISORY_LOCKS)
        finally:
            await connection.close()

    with postgres_class() as postgres:
        env = {"REJOINDER_DATABASE_URL": (url := postgres.create_database())}
        with Server(tmp_path, env=env) as first:
            postgres.stop()
            await asyncio.to_thread(postgres.start)
            await eventually(has_locks)
            second = run_command(tmp_path, "serve", "--port", "0", env=env)
            assert (second.returncode, "another server is using" in second.stderr) == (1, True)
            assert first.alive


async def test_a_server_that_lost_its_place_while_postgresql_restarted_stops(
    tmp_path, postgres_class
):
    with postgres_class() as postgres:
        env = {"REJOINDER_DATABASE_URL": postgres.create_database()}
        with Server(tmp_path, env=env) as first:
            first.signal(signal.SIGSTOP)
            postgres.stop()
            await asyncio.to_thread(postgres.start)
            with Server(tmp_path, env=env) as second:
                first.signal(signal.SIGCONT)
                await asyncio.to_thread(first.wait)
                assert ("another server is using" in first.output, second.alive) == (True, True)


def test_on_sqlite_servers_with_and_without_redis_refuse_each_other(tmp_path, redis):
    with_redis = {"REJOINDER_REDIS_URL": redis.url, "REJOINDER_SECRET_KEY": "s" * 32}
    for first, second in ((with_redis, {}), ({}, with_redis)):
        with Server(tmp_path, env=first):
            refused = run_command(tmp_path, "serve", "--port", "0", env=second)
        assert (refused.returncode, "is using SQLite" in refused.stderr) == (1, True)
