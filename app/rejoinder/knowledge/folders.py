"""A folder as a source of passages, with the location and URL that users see for each file."""

import asyncio
import os
import stat
import time
from collections.abc import AsyncIterator, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

import structlog

from rejoinder.knowledge.models import Change, Passage
from rejoinder.knowledge.parsing.chunking import ParsedDocument, passages_of
from rejoinder.knowledge.parsing.files import (
    BINARY,
    DELIMITED,
    SUFFIXES,
    LeftOut,
    check_file,
    parse,
)
from rejoinder.storage.database import Database
from rejoinder.text import clean

log = structlog.get_logger()

MAX_FILES = 20_000
HIDDEN = "it is hidden"

_PAGE = "{page}"
_URL_SIGNS = "%/:?#[]@!$&'*+,;="
_LARGE_BYTES = 2**20
_NAMED_FILES = 20
_SCAN_PAUSE_FACTOR = 20
"""The pause after a scan for changes, as a multiple of the scan's duration.

Scanning thus takes at most a twentieth of the time, however many files there are.
"""


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    relative: Path | None
    """None if the file was listed by itself."""
    location: str
    size: int
    version: tuple[int, int]
    """The modification and change times, which differ once the file is written or replaced."""


@dataclass(frozen=True, slots=True)
class Skipped:
    location: str
    reason: str


@dataclass(frozen=True, slots=True)
class KnowledgeFolder:
    """A folder, or a single file."""

    path: Path
    label: str
    """The prefix of its documents' locations."""
    url: str | None = None

    def reader(self, db: Database | None) -> "_FolderReader":
        return _FolderReader(self)

    def files(self) -> list[File]:
        return [each for each in self.scan() if isinstance(each, File)]

    def scan(self) -> Iterator[File | Skipped]:
        """Yields everything in the folder, without opening any file."""
        count = 0
        for each in self._walk():
            if isinstance(each, File) and (count := count + 1) > MAX_FILES:
                yield Skipped(self.label or ".", f"only its first {MAX_FILES:,} files are read")
                return
            yield each

    async def read(self, file: File) -> list[Passage] | Skipped:
        try:
            check_file(file.location, file.size)
            document = await parse(file.location, await asyncio.to_thread(file.path.read_bytes))
            url = self._link(file, document)
            return await asyncio.to_thread(passages_of, document, file.location, url)
        except LeftOut as reason:
            return Skipped(file.location, str(reason))
        except OSError as error:
            return Skipped(file.location, f"it cannot be read: {error.strerror}")
        except Exception as error:  # One bad file must not hide the others.
            return Skipped(file.location, f"reading it failed with {type(error).__name__}")

    def _walk(self) -> Iterator[File | Skipped]:
        # Resolved each time, as a deploy may repoint a symlink.
        root = Path(os.path.realpath(self.path))
        if root.is_file():
            yield _file(root, None, self.label)
            return

        def location(path: Path) -> str:
            return clean(Path(self.label, path.relative_to(root)).as_posix())

        errors: list[OSError] = []
        for folder, folders, names in os.walk(root, onerror=errors.append):
            for name in sorted(folders + names):
                path = Path(folder, name)
                if reason := _reason_to_skip(path, root, is_folder=name in folders):
                    yield Skipped(location(path), reason)
                elif name not in folders:
                    yield _file(path, path.relative_to(root), location(path))
            folders[:] = sorted(name for name in folders if not name.startswith("."))
        for error in errors:
            yield Skipped(location(Path(error.filename)), f"it cannot be read: {error.strerror}")

    def _link(self, file: File, document: ParsedDocument) -> str | None:
        if self.url and file.relative is None:
            return self.url
        base = self.url and self.url.partition(_PAGE)[0]
        if document.address and (own := _web_address(base, document.address)):
            return own
        if self.url is None or file.relative is None:
            return None
        page = file.relative.with_suffix("") if _PAGE in self.url else file.relative
        if slug := document.slug:  # With a leading slash, it replaces the folders too.
            page = Path(slug.lstrip("/")) if slug.startswith("/") else page.parent / slug
        quoted = quote(os.fsencode(page.as_posix())) if page.parts else ""
        if _PAGE in self.url:
            return self.url.replace(_PAGE, quoted)
        return f"{self.url.rstrip('/')}/{quoted}"


async def warn_of_office_files(folders: Iterable[KnowledgeFolder]) -> None:
    """Logs the files of the kinds that 0.1.0 skipped, in case any was not meant for visitors."""
    for folder in folders:
        files = await asyncio.to_thread(folder.files)
        if names := [f.location for f in files if f.location.lower().endswith(BINARY + DELIMITED)]:
            log.warning(
                "knowledge includes PDF, Word or spreadsheet files, which are readable by whoever "
                "can talk to the agent, visitors included",
                count=len(names),
                files=names[:_NAMED_FILES],
            )


class _FolderReader:
    is_busy = False

    def __init__(self, folder: KnowledgeFolder) -> None:
        self._folder = folder
        self._next_scan = 0.0

    async def changes(self, indexed: Mapping[str, Hashable]) -> AsyncIterator[Change]:
        if time.monotonic() < self._next_scan:
            return
        files = await asyncio.to_thread(self._scan)
        for gone in indexed.keys() - files:
            yield Change(gone, None)
        for key, file in files.items():
            if indexed.get(key) != file.version:
                read = await self._folder.read(file)
                if isinstance(read, Skipped):
                    log.warning("knowledge file left out", file=read.location, cause=read.reason)
                yield Change(key, file.version, () if isinstance(read, Skipped) else read)

    async def is_large(self) -> bool:
        files = await asyncio.to_thread(self._folder.files)
        has_binary = any(each.location.lower().endswith(BINARY) for each in files)
        return has_binary or sum(each.size for each in files) > _LARGE_BYTES

    def _scan(self) -> dict[str, File]:
        is_first, began = not self._next_scan, time.thread_time()
        files = self._folder.files()
        self._next_scan = time.monotonic() + _SCAN_PAUSE_FACTOR * (time.thread_time() - began)
        if is_first and len(files) == MAX_FILES:
            log.warning("knowledge has too many files", limit=MAX_FILES)
        # The slow ones come last, so that the rest can be searched meanwhile.
        files.sort(key=lambda each: each.location.lower().endswith(BINARY))
        return {str(each.path): each for each in files}


def _file(path: Path, relative: Path | None, location: str) -> File | Skipped:
    try:
        found = path.stat()
    except OSError as error:  # It has just been deleted, or is a link to nothing.
        return Skipped(location, f"it cannot be read: {error.strerror}")
    if not stat.S_ISREG(found.st_mode):
        return Skipped(location, "it is not an ordinary file")
    return File(path, relative, location, found.st_size, (found.st_mtime_ns, found.st_ctime_ns))


def _reason_to_skip(path: Path, root: Path, *, is_folder: bool) -> str | None:
    if path.name.startswith("."):
        return HIDDEN
    if is_folder:
        return "it is a link to a folder" if path.is_symlink() else None
    if path.name.startswith("~$"):
        return "it is Office's lock file"
    if not path.name.lower().endswith(SUFFIXES):
        return "its kind of file is not read"
    if path.is_symlink() and not _stays_inside(path, root):
        return "it is a link to something outside the folder, or that is not read"
    return None


def _stays_inside(link: Path, root: Path) -> bool:
    target = Path(os.path.realpath(link))
    if not (target.is_relative_to(root) and target.name.lower().endswith(SUFFIXES)):
        return False
    *folders, name = target.relative_to(root).parts
    # Kubernetes mounts each file as a link into a folder whose name begins with two dots.
    return name[0] != "." and not any(part[0] == "." and part[1] != "." for part in folders)


def _web_address(base: str | None, address: str) -> str | None:
    """Resolves a page's own address. Returns None unless the result is an http or https URL."""
    try:
        parts = urlsplit(url := urljoin(base or "", address.strip()))
    except ValueError:
        return None
    is_pattern = "/:" in parts.path or "{" in url  # Such as /:year/:title, for a site generator.
    is_web = parts.scheme in ("http", "https") and parts.hostname
    return quote(url, _URL_SIGNS) if is_web and not is_pattern else None
