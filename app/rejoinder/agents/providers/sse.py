"""Decodes server-sent events from chunks of bytes that may be split anywhere."""

import re
from codecs import BOM_UTF8

from rejoinder.agents.providers.base import ProviderError

MAX_EVENT_BYTES = 8 * 2**20
MAX_STREAM_BYTES = 128 * 2**20
MAX_STRAY_BYTES = 64 * 2**10

_IGNORED = (b":", b"event:", b"id:", b"retry:")
# The repeated group is atomic because Python before 3.11.5 mismatches a possessive `(?:...)`.
_WHOLE_EVENTS = re.compile(rb"(?>data: \{[^\r\n]*\}\n\n)++")


class EventDecoder:
    """Returns each event's data. Names are dropped, since the APIs repeat them in the data."""

    def __init__(self) -> None:
        self.stray = bytearray()
        """The first lines that are not SSE. Some servers report errors that way."""
        self._line = bytearray()
        self._data = bytearray()
        self._after_cr = False
        self._received = 0

    def feed(self, chunk: bytes) -> list[str]:
        if not chunk:
            return []
        self._received += len(chunk)
        buffered = len(self._line) + len(self._data)
        if buffered > MAX_EVENT_BYTES or self._received > MAX_STREAM_BYTES:
            raise ProviderError("The model server's answer is too large.")
        if not (buffered or self._after_cr) and _WHOLE_EVENTS.fullmatch(chunk):
            return chunk[6:-2].decode(errors="replace").split("\n\ndata: ")  # The usual case.

        if self._after_cr:  # The LF of a CRLF that was split between chunks.
            chunk = chunk.removeprefix(b"\n")
        self._after_cr = chunk.endswith(b"\r")
        lines = chunk.splitlines()
        unfinished = lines.pop() if lines and not chunk.endswith((b"\n", b"\r")) else b""
        if lines and self._line:
            lines[0] = bytes(self._line) + lines[0]
            self._line.clear()
        self._line += unfinished
        return self._read(lines)

    def close(self) -> list[str]:
        """Returns the last event, if the server left out the blank line after it."""
        return self._read([bytes(self._line), b""])

    def _read(self, lines: list[bytes]) -> list[str]:
        events = []
        for line in lines:
            line = line.removeprefix(BOM_UTF8)
            if line.startswith(b"data:"):
                self._data += line[5:].removeprefix(b" ") + b"\n"
            elif not line:
                if data := self._data.strip():
                    events.append(data.decode(errors="replace"))
                self._data.clear()
            elif not line.startswith(_IGNORED):
                self.stray += (line + b"\n")[: MAX_STRAY_BYTES - len(self.stray)]
        return events
