"""One chaos run: apply load, inject faults, let it settle, and check."""

import asyncio
import os
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from rejoinder.access.auth.key_store import NewKey, create_key
from rejoinder.access.roles import Role
from tests.chaos import checks, effects, recovery
from tests.chaos.clients import Pace, SimulatedUser
from tests.chaos.cluster import Cluster
from tests.chaos.faults import ROUND, SETTLE_SECONDS, Faults
from tests.chaos.script import Script
from tests.support.client import Client, eventually, http_session
from tests.support.deployment import ORIGIN
from tests.support.fake_model import FakeModel
from tests.support.logs import logged_errors

_PROGRESS_SECONDS = 60


@dataclass(frozen=True)
class Plan:
    """The size of a chaos run. It goes on until both `runs` and `faults` are reached."""

    seed: int = 1
    runs: int = 20_000
    faults: int = 300
    users: int = 40
    pace: int = 6
    """The most exchanges that begin in a second. One comes to about two runs.

    Lower it if the cores are full, since a recovery's time is then mostly a wait for the CPU.
    """
    kinds: tuple = ROUND
    settings: dict = field(default_factory=dict)
    sabotage: str | None = None


@dataclass
class Report:
    seconds: float = 0
    faults: Counter = field(default_factory=Counter)
    recoveries: list = field(default_factory=list)
    statuses: Counter = field(default_factory=Counter)
    effects: int = 0
    reconnects: int = 0
    counts: Counter = field(default_factory=Counter)
    violations: list = field(default_factory=list)

    def recovery_seconds(self, *, in_outage=False):
        return [each.seconds for each in self.recoveries if each.in_outage == in_outage]

    def __str__(self):
        exercised = {name: n for name, n in self.counts.items() if name != "stayed open"}
        in_outage = recovery.summary(self.recovery_seconds(in_outage=True))
        lines = [
            f"took        {self.seconds / 60:.1f} min",
            f"runs        {self.statuses.total()} {dict(self.statuses)}",
            f"faults      {self.faults.total()} {dict(self.faults)}",
            f"effects     {self.effects} {dict(sorted(exercised.items()))}",
            f"reconnects  {self.reconnects}",
            f"recovery    {recovery.summary(self.recovery_seconds())}",
            f"  apart     {in_outage}, with the database or the other worker out as well",
            f"stayed open {self.counts['stayed open']} times, a subscription through a run",
            f"violations  {len(self.violations)} {dict(Counter(k for k, _ in self.violations))}",
            *(f"  {guarantee}: {seen[:300]}" for guarantee, seen in self.violations[:10]),
        ]
        return "\n".join(lines)


async def run(plan, folder, say=lambda _: None, interrupted=None):
    """Runs the plan and returns a report. Setting the event `interrupted` ends the faults early.

    The seed fixes the faults and the clients' choices, but not how processes interleave.
    """
    report, started = Report(), time.monotonic()
    with FakeModel() as model:
        script = Script()
        model.default, model.requests = script.reply_to, deque(maxlen=0)
        cluster = Cluster(
            folder, model.url, plan.settings, plan.sabotage, detached=interrupted is not None
        )
        async with cluster.running():
            async with http_session() as http:
                users = await _create_users(plan, cluster, http, script)
                injector = _Injector(plan, cluster, users, report, say)
                await _run_under_faults(users, injector.run(interrupted or asyncio.Event()))
            rows = await cluster.rows(checks.STORED_RUNS)
            report.effects = len(ledger := effects.read_ledger(folder))
            report.violations += checks.violations(
                users, rows, ledger, cluster.settings, report.counts
            )
            report.violations += [("valid prompts", each) for each in model.rejections]
            report.violations += _dead_nodes(cluster)
    report.violations += _errors(users, [node.output for node in cluster.nodes])
    report.statuses = Counter(row.status for row in rows)
    report.reconnects = sum(user.reconnects for user in users)
    report.seconds = time.monotonic() - started
    return report


def _dead_nodes(cluster):
    return [("nodes stay up", node.output[-300:]) for node in cluster.nodes if not node.alive]


def _errors(users, logs):
    """Yields a violation for each error that a client got or a node logged."""
    for user in users:
        yield from (("clients get only UNAVAILABLE", error) for error in user.errors)
    for log in logs:
        for entry in logged_errors(log):
            if entry["event"] != "run given up":  # The checks judge that run's ending.
                yield "no error is logged", str(entry)


async def _create_users(plan, cluster, http, script):
    """Creates the users: half with keys, half guests. Each tries to read a neighbour's runs."""
    urls, users = [node.url for node in cluster.apis], []
    pace = Pace(plan.pace)

    def clients(credential):
        return [Client(http, url, credential) for url in urls]

    async with cluster.db.write() as tx:
        staff = clients(await create_key(tx, NewKey("admin@example.com", Role.ADMIN)))
    for number in range(plan.users):
        is_guest = number % 4 >= 2
        if not is_guest:
            async with cluster.db.write() as tx:
                credential = await create_key(tx, NewKey(f"user{number}@example.com"))
        else:
            session = {"json": {"widgetKey": "pk_site"}, "headers": {"Origin": ORIGIN}}
            async with http.post(f"{urls[0]}/widget/session", **session) as response:
                credential = (await response.json())["token"]
        random = Random(f"{plan.seed}/{number}")
        users.append(
            SimulatedUser(clients(credential), staff, script, pace, random, is_guest=is_guest)
        )
    for number, user in enumerate(users):
        user.neighbour = users[number - 1]
    return users


async def _run_under_faults(users, injecting):
    enough = asyncio.Event()

    async def all_received():
        return all(task.done() for task in talking) and all(p.is_up_to_date for p in users)

    async with asyncio.TaskGroup() as group:
        watching = [group.create_task(p.watch(each)) for p in users for each in p.watchers]
        talking = [group.create_task(user.talk(enough)) for user in users]
        await injecting
        enough.set()
        with suppress(TimeoutError):  # The checks will name what is missing.
            await eventually(all_received, SETTLE_SECONDS)
        for task in watching + talking:
            task.cancel()


class _Injector:
    """Injects one fault after another, and says between them how the run is going."""

    def __init__(self, plan, cluster, users, report, say):
        self._plan, self._cluster, self._users = plan, cluster, users
        self._report, self._say = report, say
        self._random = Random(plan.seed)
        self._faults = Faults(cluster, users, Random(f"{plan.seed}/faults"))
        self._early_checks = checks.EarlyChecks(users)
        self._said = set()
        self._log_read = Counter()
        self._started = time.monotonic()

    async def run(self, interrupted):
        plan, random, done = self._plan, self._random, self._report.faults
        # Shuffled rounds of every kind, so that even a short run has them all.
        kinds = (kind for each in cycle([plan.kinds]) for kind in random.sample(each, len(each)))

        async def under_way():
            return sum(turn.ended for turn in self._turns()) >= plan.users

        await eventually(under_way, SETTLE_SECONDS)
        progress_at = self._started + _PROGRESS_SECONDS
        while done.total() < plan.faults or len(self._turns()) < plan.runs:
            await asyncio.sleep(random.uniform(0.03, 0.2) * self._cluster.settings.lease_seconds)
            if interrupted.is_set():
                return
            if plan.kinds:
                await self._inject(next(kinds))
            if time.monotonic() >= progress_at:
                progress_at += _PROGRESS_SECONDS
                await self._say_progress()

    def _turns(self):
        return [turn for user in self._users for turn in user.turns]

    async def _inject(self, kind):
        report, cluster, began, found = self._report, self._cluster, time.time(), []
        try:
            name = await self._faults.inject(kind)
        except Exception as error:
            name = kind
            found.append(("the cluster gets over each fault", f"{kind}: {error!r}"))
        found += _dead_nodes(cluster)
        await self._faults.start_dead_nodes()
        report.faults[kind] += 1
        report.violations += found
        self._say_violations(found)

        recoveries = await recovery.measure(cluster, self._turns, self._faults)
        report.recoveries += recoveries
        for each in recoveries:
            if not each.in_outage and each.seconds > recovery.MEDIAN_SECONDS:
                self._say(
                    f"slow: {each.run_id} took {each.seconds:.1f} s after {name}, and was claimed "
                    f"in {each.claimed_seconds:.1f} s; load average {os.getloadavg()[0]:.1f}"
                )
        with (cluster.folder / "faults.log").open("a") as log:
            at = time.strftime("%H:%M:%S", time.gmtime(began))
            seconds = recovery.summary([each.seconds for each in recoveries])
            log.write(f"{at} {time.time() - began:4.1f} s  {name}; recovered: {seconds}\n")

    async def _say_progress(self):
        report, turns, logs = self._report, self._turns(), []
        for node in self._cluster.nodes:
            logs.append(node.output[self._log_read[node] :])
            self._log_read[node] += len(logs[-1])
        approved = [turn.approved for turn in turns if turn.approved]
        self._say_violations(
            effects.violations(effects.read_ledger(self._cluster.folder), approved)
        )
        self._say_violations(_errors(self._users, logs))
        self._say_violations(await self._early_checks.violations(self._cluster))
        self._say(
            f"{(time.monotonic() - self._started) / 60:4.1f} min: {len(turns)} runs, "
            f"{report.faults.total()} faults, {len(self._said)} violations so far; "
            f"recovery: {recovery.summary(report.recovery_seconds())}"
        )

    def _say_violations(self, violations):
        for guarantee, seen in violations:
            if (guarantee, seen) not in self._said:
                self._said.add((guarantee, seen))
                self._say(f"VIOLATION {guarantee}: {seen[:300]}")
