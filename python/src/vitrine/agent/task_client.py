import asyncio
import json
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from ssl import SSLContext
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from vitrine.agent.artifact_reference import ArtifactReference
from vitrine.agent.call import Credential
from vitrine.errors import VitrineError, refusal

CATALOG_PATH = "/api/task/artifacts"
CHUNK_BYTES = 2**20
OUTAGE_SECONDS = 3600
MAX_PAUSE_SECONDS = 10

Result = TypeVar("Result")


class TaskClient:
    """The calls that a task's credential allows. They wait for a Vitrine that is restarting."""

    def __init__(self, credential: Credential) -> None:
        self.credential = credential
        self.was_reached = False

    async def greet(self) -> None:
        """Tells a later outage, which is waited out, from an address that never worked, which is reported at once."""
        with suppress(httpx.HTTPError, httpx.InvalidURL):
            async with self._connect() as http:
                self.was_reached = (await http.get("/api/health", timeout=5)).is_success

    async def entry(self, artifact_id: str) -> ArtifactReference:
        answer = await self._json(lambda http: http.get(f"{CATALOG_PATH}/{quote(artifact_id, safe='')}"))
        return ArtifactReference.from_dict(answer)

    async def download(self, artifact_id: str, target: Path) -> None:
        async def receive(http: httpx.AsyncClient) -> None:
            async with http.stream("GET", f"{CATALOG_PATH}/{quote(artifact_id, safe='')}/content") as response:
                if not response.is_success:
                    await response.aread()
                    raise refusal(response)
                with target.open("wb") as file:
                    async for chunk in response.aiter_bytes():
                        file.write(chunk)

        await self._patiently(receive)

    async def register(self, entry: dict[str, Any], same_as: Path | None = None) -> str:
        """With `same_as`, Vitrine refuses a `file://` URI that names another file on its machine."""
        status = same_as.stat() if same_as else None
        query = {"sizeBytes": status.st_size, "modifiedSeconds": int(status.st_mtime)} if status else {}
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        answer = await self._json(lambda http: http.post(CATALOG_PATH, json=entry, params=query, headers=headers))
        return str(answer["artifact_id"])

    async def upload(self, file: Path, name: str, mime_type: str | None, details: dict[str, Any]) -> str:
        size = file.stat().st_size
        query = {"fileName": name, "details": json.dumps(details)}
        headers = {
            "Idempotency-Key": str(uuid.uuid4()),
            "Content-Type": mime_type or "application/octet-stream",
            "Content-Length": str(size),
        }
        answer = await self._json(
            lambda http: http.post("/api/task/files", params=query, headers=headers, content=read_chunks(file, size))
        )
        return str(answer["artifact_id"])

    def _connect(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            base_url=self.credential.base_url,
            headers={"Authorization": f"Bearer {self.credential.token}"},
            # Vitrine may first fetch a remote file, for up to half an hour.
            timeout=httpx.Timeout(1900, connect=15),
            verify=trusted_certificates(),
        )

    async def _json(self, send: Callable[[httpx.AsyncClient], Awaitable[httpx.Response]]) -> Any:
        async def ask(http: httpx.AsyncClient) -> Any:
            response = await send(http)
            if not response.is_success:
                raise refusal(response)
            return response.json()

        return await self._patiently(ask)

    async def _patiently(self, step: Callable[[httpx.AsyncClient], Awaitable[Result]]) -> Result:
        deadline, pause = time.monotonic() + OUTAGE_SECONDS, 0.25
        while True:
            try:
                return await self._attempt(step)
            except VitrineError as error:
                if not (error.is_outage and self.was_reached and time.monotonic() < deadline):
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, MAX_PAUSE_SECONDS)

    async def _attempt(self, step: Callable[[httpx.AsyncClient], Awaitable[Result]]) -> Result:
        try:
            async with self._connect() as http:
                return await step(http)
        except httpx.TransportError as cause:
            message = f"Vitrine could not be reached at {self.credential.base_url}. Check Artifacts__PublicBaseUrl."
            raise VitrineError("unreachable", message) from cause


@cache
def trusted_certificates() -> SSLContext:
    """Loading them takes longer than a request does."""
    return httpx.create_ssl_context()


async def read_chunks(file: Path, size: int) -> AsyncIterator[bytes]:
    """The first `size` bytes, since a log may grow while it is sent."""
    with file.open("rb") as source:
        while size > 0:
            chunk = await asyncio.to_thread(source.read, min(CHUNK_BYTES, size))
            if not chunk:
                raise OSError(f"{file.name} became shorter while it was being sent.")
            size -= len(chunk)
            yield chunk
