import asyncio
import hashlib
import os
import re
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from vitrine.agent.local_files import cache_folder, setting

DEFAULT_MAX_BYTES = 10 * 2**30
ABANDONED_SECONDS = 24 * 3600
# The folder may hold other things too: only files named like ours are ever removed.
ENTRY = re.compile(r"[0-9a-f]{40}(\.\w+)?")
PARTIAL = re.compile(r"partial-[0-9a-f-]{36}")


class CachedFile:
    """While a task holds this, the entry stays, however full the cache is: a solver may open it hours later."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.filling = asyncio.Lock()


_in_use: WeakValueDictionary[Path, CachedFile] = WeakValueDictionary()


async def cached(name: str, extension: str, fill: Callable[[Path], Awaitable[object]]) -> CachedFile:
    """On a miss, `fill` writes the entry, once for all who are waiting. Nothing is kept of a fill that fails."""
    folder = cache_folder()
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:40]
    path = folder / (digest + (extension if re.fullmatch(r"\.\w{1,16}", extension) else ""))
    entry = _in_use.setdefault(path, CachedFile(path))
    async with entry.filling:
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            partial = folder / f"partial-{uuid.uuid4()}"
            try:
                await fill(partial)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            _trim(folder)
        os.utime(path, (time.time(), path.stat().st_mtime))
    return entry


def _trim(folder: Path) -> None:
    """Removes the entries used longest ago, until the rest fit."""
    entries = []
    for file in folder.iterdir():
        with suppress(FileNotFoundError):
            if ENTRY.fullmatch(file.name):
                entries.append((file.stat(), file))
            elif PARTIAL.fullmatch(file.name) and time.time() - file.stat().st_mtime > ABANDONED_SECONDS:
                file.unlink()
    max_bytes = int(setting("Artifacts__CacheMaxBytes") or DEFAULT_MAX_BYTES)
    excess = sum(status.st_size for status, _ in entries) - max_bytes
    for status, file in sorted(entries, key=lambda entry: entry[0].st_atime):
        if excess > 0 and file not in _in_use:
            file.unlink(missing_ok=True)
            excess -= status.st_size
