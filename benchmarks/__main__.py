"""Measures Rejoinder beside the floor relay and, when asked, its peers. Needs Linux.

    python -m benchmarks --peers                       everything
    python -m benchmarks burst -s rejoinder -s floor   a quick run, for tuning

Repeats differ by 10 to 30%, so compare figures only within one run. It exits with 1 if a
target is missed or a measure fails.
"""

import argparse
import resource
import sys
import traceback
from collections.abc import Callable, Coroutine, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import uvloop

from benchmarks import measures
from benchmarks.flood import flood
from benchmarks.history import history
from benchmarks.measures import Figures
from benchmarks.plot import plot
from benchmarks.report import ROWS, Results, hardware, number, table, verdict
from benchmarks.servers import PEERS, SERVERS, Model, Server, Stage
from benchmarks.website import nodes, website
from tests.support.services import Postgres, Redis

Measure = Callable[[Any], Coroutine[None, None, Figures]]

# Each measure, with the servers it applies to. A slow one runs only on those in its target.
MEASURES: dict[str, tuple[Measure, Sequence[str]]] = {
    "website": (website, ["rejoinder", "embedded", "aegra", "copilotkit"]),
    "burst": (measures.burst, [*SERVERS]),
    "paced": (measures.paced, [*SERVERS]),
    "latency": (measures.latency, [*SERVERS]),
    "capacity": (measures.capacity, ["rejoinder", "aegra"]),
    "idle": (measures.idle, [*SERVERS]),
    "subscribers": (measures.subscribers, ["rejoinder"]),
    "history": (history, ["rejoinder"]),
    "nodes": (nodes, ["rejoinder"]),
    "flood": (flood, ["rejoinder"]),
    "soak": (measures.soak, ["rejoinder"]),
    "start": (measures.start, [*SERVERS]),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("measures", nargs="*", help=f"default: all of {', '.join(MEASURES)}")
    add("-s", "--server", action="append", choices=SERVERS, help="default: all but the peers")
    add("--peers", action="store_true", help="add Aegra and CopilotKit, installing them if need be")
    add("--out", type=Path, default=Path("benchmarks/results"), help="default: %(default)s")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.measures if name not in MEASURES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(MEASURES)}")
    chosen = arguments.server or SERVERS.keys() - PEERS
    arguments.servers = [n for n in SERVERS if n in chosen or (arguments.peers and n in PEERS)]
    return arguments


def run(measure_names: Sequence[str], server_names: Sequence[str]) -> tuple[Results, list[str]]:
    """Returns the figures and the failures. Each measure gets a new server, one at a time."""
    results: dict[str, Figures] = {name: {} for name in server_names}
    failures = []
    with (
        Model() as model,
        Postgres(durable=True) as postgres,
        Redis() as redis,
        ExitStack() as stack,
    ):
        servers: dict[str, Server] = {}
        for name in server_names:
            servers[name] = stack.enter_context(SERVERS[name](Stage(model, postgres, redis)))
            servers[name].stop()
        for measure_name in measure_names:
            measure, applies_to = MEASURES[measure_name]
            for name in (each for each in server_names if each in applies_to):
                print(f"{measure_name}, {name}:", end=" ", file=sys.stderr, flush=True)
                try:
                    results[name] |= _take(measure, servers[name])
                except Exception:  # The other figures are still worth having.
                    traceback.print_exc()
                    failures.append(f"The {measure_name} measure failed on {servers[name].title}.")
    for name, server in servers.items():
        results[name] |= {"replies": server.replies, "wrong_replies": server.wrong_replies}
    return results, failures


def _take(measure: Measure, server: Server) -> Figures:
    server.stage.redis.restart()  # Drops what the previous server left.
    server.start()
    try:
        figures = uvloop.run(measure(server))
    finally:
        server.stop()
    print(*(f"{name}={number(value)}" for name, value in figures.items()), file=sys.stderr)
    return figures


def main() -> None:
    arguments = parse_arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # The servers inherit it.

    results, failures = run(arguments.measures or [*MEASURES], arguments.servers)

    page = "\n\n".join([table(results), *failures, f"Measured on {hardware()}."]) + "\n"
    arguments.out.mkdir(parents=True, exist_ok=True)
    (arguments.out / "benchmark.md").write_text(page)
    (arguments.out / "benchmark.svg").write_text(plot(results))
    print(f"\n{page}")
    if failures or any(verdict(row, results) == "missed" for row in ROWS):
        sys.exit(1)


if __name__ == "__main__":
    main()
