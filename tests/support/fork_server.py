"""Starts `rejoinder` by forking a parent that has done its imports, which saves seconds each time.

The result is a real process that runs the command's own `main`, with its own id, folder,
environment, streams, signals and exit code. It shares the parent's hash seed, and has every lazy
import done, so a test of start-up time, memory or imports must start the executable instead.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

_PRELOADED = (
    "rejoinder.cli.commands",
    "rejoinder.server.process",
    "rejoinder.api.app",
    "rejoinder.cli.chat",
    "rejoinder.events.redis_bus",
    "rejoinder.runs.backends.docket",
    "rejoinder.agents.providers.openai.provider",
    "rejoinder.agents.remote.turn",
    "alembic.command",
    "alembic.config",
    "asyncpg",
    "filelock",
    "filelock._sqlite",
    "jwt",
    "mcp",
    "sqlalchemy.dialects.postgresql.asyncpg",
    "sqlite3",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
    "uvloop",
)
_MAX_REQUEST_BYTES = 2**20


class Parent:
    """The parent process, which has done the imports. It ends with the test process."""

    def __init__(self, env):
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            # Its children inherit these streams' buffering, which must be that of a pipe.
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__],
                env=env,
                stdin=theirs,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
        atexit.register(self._close)

    def fork(self, command, folder, env, streams):
        """Forks a child, and returns it. `streams` are its stdin, stdout and stderr descriptors.

        `command` starts with the executable, or with `python -m`.
        """
        request = json.dumps([command, os.path.realpath(folder, strict=True), env]).encode()
        reading, writing = os.pipe()
        with suppress(ConnectionError):
            socket.send_fds(self._requests, [request], [*streams, writing])
        os.close(writing)
        status_pipe = os.fdopen(reading)
        if not (pid := status_pipe.readline()):
            raise RuntimeError(f"rejoinder cannot be imported:\n{self._startup_output()}")
        return Child(command, int(pid), status_pipe)

    @cache  # noqa: B019  It lives as long as we do anyway.
    def _startup_output(self):
        return self._process.stdout.read()

    def _close(self):
        self._requests.close()
        self._process.stdout.close()
        self._process.wait()


class Child:
    """A forked process, with the parts of `subprocess.Popen` that the tests use."""

    def __init__(self, command, pid, status_pipe):
        self.args = command
        self.pid = pid
        self.returncode = None
        self._watcher = threading.Thread(target=self._watch, args=[status_pipe], daemon=True)
        self._watcher.start()

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._watcher.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _watch(self, status_pipe):
        with status_pipe:
            self.returncode = int(status_pipe.readline())


def _fork_on_request():
    """Forks for each request. Returns only in the child, with its command, folder and env."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Leaves no zombies.
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            request, descriptors, *_ = socket.recv_fds(requests, _MAX_REQUEST_BYTES, 4)
            if not request:
                os._exit(0)
            if os.fork() == 0:
                break
            for descriptor in descriptors:
                os.close(descriptor)

    # Only a parent can read an exit code, so fork once more and have this process report it.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, status_pipe = descriptors
    if pid := os.fork():
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            for stream in streams:
                os.close(stream)
            threading.Thread(target=_kill_when_unread, args=[status_pipe, pid], daemon=True).start()
            os.write(status_pipe, b"%d\n" % pid)
            os.write(status_pipe, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for descriptor in descriptors:
        os.close(descriptor)
    return json.loads(request)


def _kill_when_unread(status_pipe, pid):
    """Kills the child if the test process dies, which closes the other end of the pipe."""
    poller = select.poll()
    poller.register(status_pipe, select.POLLERR)
    poller.poll()
    os.kill(pid, signal.SIGKILL)


def _main():
    gc.disable()
    for name in _PRELOADED:
        importlib.import_module(name)
    gc.freeze()  # A collection in a child would copy every page.
    gc.enable()

    sys.argv, folder, env = _fork_on_request()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = map(os.path.realpath, filter(None, env.get("PYTHONPATH", "").split(os.pathsep)))
    if sys.argv[1:2] == ["-m"]:
        sys.path.insert(0, folder)
        del sys.argv[:2]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.exit(sys.modules["rejoinder.cli"].main())


if __name__ == "__main__":
    _main()
