import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from vitrine.agent.artifact_reference import ArtifactReference
from vitrine.agent.file_cache import CachedFile, cached
from vitrine.agent.local_files import is_file_uri, resolve_local_file
from vitrine.agent.remote_files import download_remote
from vitrine.agent.task_client import TaskClient
from vitrine.errors import VitrineError


class ArtifactFiles:
    """Gives one task its artifacts as paths on the agent's machine."""

    def __init__(self, vitrine: TaskClient | None, links: Mapping[str, str]) -> None:
        self.vitrine, self.links = vitrine, links
        self.held: list[CachedFile] = []

    async def path_of(self, artifact_id: str, catalog: Iterable[ArtifactReference]) -> Path:
        if not artifact_id:
            raise FileNotFoundError("No file was named. Attach one, or give its id.")
        listed = next((entry for entry in catalog if entry.artifact_id == artifact_id), None)
        if self.vitrine:
            try:
                return await self._through_vitrine(self.vitrine, artifact_id)
            except VitrineError as error:
                if error.status not in (404, 410):
                    raise
                # An agent may pass entries of its own, which Vitrine has never heard of.
                if not listed or listed.conversation_id or artifact_id in self.links:
                    raise FileNotFoundError(f"{artifact_id}: {error}") from error
        if not listed and artifact_id not in self.links:
            raise FileNotFoundError(f"There is no artifact {artifact_id} in this conversation.")
        return await self._from_entry(listed or ArtifactReference(artifact_id))

    async def _through_vitrine(self, vitrine: TaskClient, artifact_id: str) -> Path:
        # Asked every time, so that the cache serves only those who may still read the file.
        entry = await vitrine.entry(artifact_id)
        name = f"{vitrine.credential.base_url} {artifact_id}"
        if entry.uri and is_file_uri(entry.uri):
            with suppress(OSError):
                if (file := resolve_local_file(entry.uri)).stat().st_size == entry.size_bytes:
                    return file
            # It lies on Vitrine's machine, where it may change, so the copy serves this task alone.
            name += vitrine.credential.token
        return await self._cached(name, _extension_of(entry), lambda file: vitrine.download(artifact_id, file))

    async def _from_entry(self, entry: ArtifactReference) -> Path:
        if uri := self.links.get(entry.artifact_id) or entry.uri:
            if is_file_uri(uri):
                return resolve_local_file(uri)
            name = f"{entry.artifact_id} {uri}"
            return await self._cached(name, _extension_of(entry), lambda file: download_remote(uri, file))
        body = entry.text_body if entry.json_body is None else json.dumps(entry.json_body, indent=2, ensure_ascii=False)
        if body is None:
            raise FileNotFoundError(f"{entry.name or entry.artifact_id} has no body to read.")
        name, data = f"{entry.artifact_id} {body}", body.encode()
        return await self._cached(name, _extension_of(entry), lambda file: asyncio.to_thread(file.write_bytes, data))

    async def _cached(self, name: str, extension: str, fill: Callable[[Path], Awaitable[object]]) -> Path:
        entry = await cached(name, extension, fill)
        self.held.append(entry)
        return entry.path


def _extension_of(entry: ArtifactReference) -> str:
    if not entry.uri:
        return ".txt" if entry.json_body is None else ".json"
    return PurePosixPath(urlsplit(entry.uri).path).suffix or PurePosixPath(entry.name or "").suffix
