"""The figures as a Markdown table, with each target and whether Rejoinder meets it."""

import os
import platform
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.flood import WAITING
from benchmarks.history import DEPTH, LONG, SHORT
from benchmarks.measures import SOAK_TURNS, SUBSCRIBERS, Figures
from benchmarks.servers import SERVERS
from benchmarks.website import PROCESSES

Results = Mapping[str, Figures]
"""Each server's figures, keyed by its name."""

X = "\N{MULTIPLICATION SIGN}"


@dataclass(frozen=True, slots=True)
class Target:
    words: str
    holds: Callable[[Results, str], bool]
    """Takes the results and the name of the row's figure, and returns whether the target is met."""


@dataclass(frozen=True, slots=True)
class Row:
    figure: str
    title: str
    targets: tuple[Target, ...] = ()

    def among(self, results: Results) -> dict[str, float]:
        return {name: each[self.figure] for name, each in results.items() if self.figure in each}


def _at_most(limit: float) -> Target:
    return Target(f"at most {limit}", lambda results, row: results["rejoinder"][row] <= limit)


def _within(words: str, factor: float, server: str, figure: str | None = None) -> Target:
    """At most `factor` times another server's figure, by default that in the same row."""
    return Target(
        words,
        lambda results, row: results["rejoinder"][row] <= factor * results[server][figure or row],
    )


def _aegra_over(divisor: int) -> Target:
    return _within(f"Aegra ÷ {divisor}", 1 / divisor, "aegra")


def _floor_times(factor: float, figure: str | None = None) -> Target:
    return _within(f"{factor} {X} the floor{', paced' if figure else ''}", factor, "floor", figure)


_EMBEDDED_NO_MORE = Target(
    "embedded no more", lambda results, row: results["embedded"][row] <= results["rejoinder"][row]
)
_TEN_AEGRAS = Target(
    f"10 {X} Aegra",
    lambda results, row: results["rejoinder"][row] >= 10 * max(results["aegra"][row], 1),
)
_COUNTED = {
    "redis_commands": "Redis commands",
    "redis_kib": "Redis traffic, KiB,",
    "statements": "SQL statements",
}

ROWS = (
    Row(
        "website_cpu",
        "Server CPU per turn, website, ms",
        (_floor_times(3, "paced_cpu"), _EMBEDDED_NO_MORE),
    ),
    Row("paced_cpu", "Server CPU per turn, paced, ms", (_floor_times(1.6), _EMBEDDED_NO_MORE)),
    Row("burst_cpu", "Server CPU per turn, burst, ms", (_floor_times(2.5), _EMBEDDED_NO_MORE)),
    Row("website_postgres", "PostgreSQL's CPU per turn, website, ms"),
    Row("website_redis", "Redis's CPU per turn, website, ms"),
    Row("burst_stores", "PostgreSQL + Redis CPU per turn, burst, ms", (_aegra_over(2),)),
    Row("burst_postgres", "… PostgreSQL"),
    Row("burst_redis", "… Redis"),
    Row("paced_stores", "PostgreSQL + Redis CPU per turn, paced, ms", (_aegra_over(2),)),
    Row("paced_postgres", "… PostgreSQL"),
    Row("paced_redis", "… Redis"),
    Row(
        "first_token",
        "Added time to first token, p50, ms",
        (_within(f"1.5 {X} CopilotKit", 1.5, "copilotkit"),),
    ),
    Row("word_delay_p99", "Delay of a later word, p99, ms", (_at_most(50),)),
    Row("word_delay", "… the longest"),
    Row("streams", "Paced streams held, at most 10% late", (_TEN_AEGRAS,)),
    Row("idle", "Idle memory, MiB", (_at_most(143),)),
    Row("subscriber", f"Memory per idle subscriber at {SUBSCRIBERS:,}, KiB", (_at_most(100),)),
    Row("subscribers_cpu", "… and the CPU that they take, % of a core"),
    Row("growth", f"Memory growth over {SOAK_TURNS:,} turns, MiB", (_at_most(5),)),
    Row("long", f"A turn after {LONG:,} messages ÷ one after {SHORT}", (_at_most(1.3),)),
    Row("deep", f"A turn {DEPTH} branches deep ÷ one after {SHORT} messages", (_at_most(1.3),)),
    Row(
        "flood_overtaken",
        f"Of {WAITING:,} waiting runs of one key, those that start ahead of another user's",
        (_at_most(0),),
    ),
    Row("flood_accept", "… time to accept that user's message, p50, ms"),
    Row("flood_delay", "… time from an answer's end to that user's model request, p50, ms"),
    *(
        row
        for name, words in _COUNTED.items()
        for row in (
            *(Row(f"{name}_{n}", f"{words} per website turn, {n} processes") for n in PROCESSES),
            Row(f"{name}_spread", "… the most ÷ the least", (_at_most(1.2),)),
        )
    ),
    Row("start", "Start to ready, s", (_within("no slower than Aegra", 1, "aegra"),)),
    Row("replies", "Replies checked under load"),
    Row("wrong_replies", "… with a word or the ending wrong"),
)


def verdict(row: Row, results: Results) -> str:
    """Says whether the row's target is met. That needs a figure for every server it names."""
    found = "met" if row.targets else ""
    for target in row.targets:
        try:
            if not target.holds(results, row.figure):
                return "missed"
        except KeyError:
            found = "not compared"
    return found


def table(results: Results) -> str:
    lines = [["Measure", *(SERVERS[name].title for name in results), "Target", "Result"]]
    lines.append(["---", *["--:"] * len(results), "---", "---"])
    for row in ROWS:
        if figures := row.among(results):
            cells = [number(figures[name]) if name in figures else "" for name in results]
            targets = ", and ".join(target.words for target in row.targets)
            lines.append([row.title, *cells, targets, verdict(row, results)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def number(value: float) -> str:
    if isinstance(value, int) or value >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def hardware() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor}, Python {platform.python_version()}"
    )
