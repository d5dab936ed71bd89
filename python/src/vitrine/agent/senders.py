import json
import uuid
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from mimetypes import guess_type
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from vitrine.agent.local_files import is_file_uri, resolve_local_file
from vitrine.agent.task_client import TaskClient, read_chunks
from vitrine.connection import given
from vitrine.errors import VitrineError

# Vitrine may not read it, cannot read it, or has another file at that path.
NOT_IN_PLACE = ("forbidden", "unreadable_file", "conflict", "invalid_request")


@dataclass(frozen=True)
class Details:
    name: str
    description: str | None = None
    mime_type: str | None = None
    tags: Sequence[str] | None = None
    metadata: Mapping[str, Any] | None = None
    json_type: str | None = None

    def labels(self) -> dict[str, Any]:
        labels = given(description=self.description, tags=self.tags, metadata=self.metadata, json_type=self.json_type)
        return dict(as_json(labels))


def as_json(value: Any) -> Any:
    """Also takes dataclasses, dates, paths and NumPy's values. NaN and the infinities become null."""
    return json.loads(to_json(value, inf_nan_mode="null", fallback=_from_numpy))


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")
    return value.tolist()


class Senders:
    """With a task credential, a result goes into Vitrine's catalog first, which gives it its id, and the A2A artifact
    only names it. Any other caller gets the result itself. `publish` takes an artifact event in A2A 1.0's wire form.
    """

    def __init__(self, publish: Callable[[dict[str, Any]], Awaitable[None]], vitrine: TaskClient | None) -> None:
        self.publish, self.vitrine = publish, vitrine

    async def json(self, payload: Any, details: Details) -> str:
        plain = as_json(payload)
        return await self._send(details, {"json_body": plain}, {"data": plain})

    async def text(self, text: str, details: Details) -> str:
        return await self._send(details, {"text_body": text}, {"text": text})

    async def reference(self, uri: str | None, details: Details) -> str:
        if not uri:
            citation = replace(details, tags=list(dict.fromkeys([*(details.tags or []), "citation"])))
            return await self._send(citation, {}, {"text": details.description or details.name})
        if not (self.vitrine and is_file_uri(uri)):
            return await self._send(details, {"uri": uri}, {"url": uri})
        try:
            file = resolve_local_file(uri)
        except OSError as not_ours:
            # The file may lie where only Vitrine can read it. Failing that, our reason says more.
            try:
                return await self._send(details, {"uri": uri}, {})
            except VitrineError as error:
                raise (not_ours if error.code in NOT_IN_PLACE else error) from None
        try:
            return await self._send(details, {"uri": uri}, {}, same_as=file)
        except VitrineError as error:
            if error.code not in NOT_IN_PLACE:
                raise
        # A reference's name is often a title, and the viewer is chosen by the extension.
        has_extension = details.name.lower().endswith(file.suffix.lower())
        return await self.file(file, details if has_extension else replace(details, name=details.name + file.suffix))

    async def file(self, file: Path, details: Details) -> str:
        if not file.is_file():
            raise FileNotFoundError(f"{file.name} is missing or cannot be read.")
        if self.vitrine:
            artifact_id = await self.vitrine.upload(file, details.name, details.mime_type, details.labels())
            return await self._announce(artifact_id, details, {"url": f"artifact:{artifact_id}"})

        artifact_id = str(uuid.uuid4())
        details = replace(details, mime_type=details.mime_type or guess_type(details.name)[0])

        def piece(chunk: bytes) -> dict[str, Any]:
            return _artifact(artifact_id, details, {"raw": b64encode(chunk).decode(), "filename": details.name})

        await self.publish({"artifact": piece(b"")})
        async for chunk in read_chunks(file, file.stat().st_size):
            await self.publish({"artifact": piece(chunk), "append": True})
        await self.publish({"artifact": piece(b""), "append": True, "lastChunk": True})
        return artifact_id

    async def _send(
        self, details: Details, body: dict[str, Any], part: dict[str, Any], same_as: Path | None = None
    ) -> str:
        if not self.vitrine:
            return await self._announce(str(uuid.uuid4()), details, part)
        entry = {**given(name=details.name, mime_type=details.mime_type), **details.labels(), **body}
        artifact_id = await self.vitrine.register(entry, same_as)
        return await self._announce(artifact_id, details, {"url": f"artifact:{artifact_id}"})

    async def _announce(self, artifact_id: str, details: Details, part: dict[str, Any]) -> str:
        await self.publish({"artifact": _artifact(artifact_id, details, part), "lastChunk": True})
        return artifact_id


def _artifact(artifact_id: str, details: Details, part: dict[str, Any]) -> dict[str, Any]:
    labels = details.labels()
    metadata = {**labels.get("metadata", {}), **given(tags=labels.get("tags"), json_type=details.json_type)}
    parts = [{**part, **given(mediaType=details.mime_type)}]
    return given(
        artifactId=artifact_id, name=details.name, description=details.description, metadata=metadata, parts=parts
    )
