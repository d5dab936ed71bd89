from __future__ import annotations

import builtins
import os
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import httpx

from vitrine.connection import CONNECT_SECONDS, Connection, given
from vitrine.download import Download, place_in
from vitrine.errors import VitrineError
from vitrine.shapes import Artifact, Progress, Project, Reply, Share
from vitrine.upload import Upload

DEFAULT_URL = "http://127.0.0.1:3000"
PAGE_SIZE = 200
# An agent may work for hours before the answer's first byte.
PATIENT = httpx.Timeout(None, connect=CONNECT_SECONDS)


class Client:
    """Vitrine's API, for scripts and notebooks. The defaults are `VITRINE_URL` and `VITRINE_API_KEY`.

    A transfer that has begun waits out an outage of up to `retry_seconds`. Failures are `VitrineError`s.
    """

    def __init__(self, url: str | None = None, api_key: str | None = None, *, retry_seconds: float = 300) -> None:
        url = url or os.environ.get("VITRINE_URL") or DEFAULT_URL
        api_key = (api_key or os.environ.get("VITRINE_API_KEY") or "").strip()
        if not url.lower().startswith(("http://", "https://")):
            raise VitrineError("invalid_request", f"Vitrine's address must begin with http:// or https://: {url}")
        if not api_key:
            raise VitrineError("unauthenticated", "Set VITRINE_API_KEY. Keys are made under Settings, API keys.")
        self._connection = Connection(url, api_key, retry_seconds)

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.http.close()

    def request(self, method: str, path: str, json: Any = None, **query: Any) -> Any:
        """Calls any other route, and gives its JSON."""
        response = self._connection.send(method, path, json=json, params=given(**query) or None)
        return response.json() if response.content else None

    def upload(
        self,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        content_type: str | None = None,
        project_id: str | None = None,
        conversation_id: str | None = None,
        replaces: str | None = None,
        progress: Progress | None = None,
    ) -> Artifact:
        """If it is cut off, the same call goes on where it stopped, also in another process."""
        file = Path(path).expanduser()
        place = given(projectId=project_id, conversationId=conversation_id, replaces=replaces)
        labels = given(filename=name or file.name, filetype=content_type, **place)
        artifact_id = Upload(self._connection, file, labels, progress).run()
        return self._connection.retrying(lambda: self.metadata(artifact_id))

    def download(
        self, artifact_id: str, path: str | os.PathLike[str] = ".", *, progress: Progress | None = None
    ) -> Path:
        """Saves to `path`. In a folder, the file gets its own name, numbered if that is taken."""
        artifact = self.metadata(artifact_id)
        target = Path(path).expanduser()
        if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            target = place_in(target, artifact["fileName"])
        Download(self._connection, artifact, progress).save(target)
        return target

    def metadata(self, artifact_id: str) -> Artifact:
        return cast(Artifact, self._connection.json("GET", f"{_artifact_path(artifact_id)}/metadata"))

    def pin(self, artifact_id: str) -> Artifact:
        """Keeps the file from expiring."""
        return cast(Artifact, self._connection.json("PATCH", _artifact_path(artifact_id), json={"pinned": True}))

    def list(
        self,
        q: str | None = None,
        *,
        kind: str | None = None,
        project_id: str | None = None,
        conversation_id: str | None = None,
        limit: int | None = None,
    ) -> builtins.list[Artifact]:
        """All that match, newest first, or the first `limit` of them."""
        query = given(q=q, kind=kind, projectId=project_id, conversationId=conversation_id, limit=PAGE_SIZE)
        found: builtins.list[Artifact] = []
        while True:
            page = self._connection.json("GET", "/api/artifacts", params=query)
            found += page["artifacts"]
            query["cursor"] = page["nextCursor"]
            if not page["nextCursor"] or (limit is not None and len(found) >= limit):
                return found[:limit]

    def projects(self) -> builtins.list[Project]:
        return cast(builtins.list[Project], self._connection.json("GET", "/api/projects")["projects"])

    def run_tool(
        self, name: str, input: Mapping[str, Any] | None = None, *, conversation_id: str | None = None
    ) -> dict[str, Any]:
        """Waits for a tool that runs as a job. One that awaits a person's approval gives `{"action": …}` at once."""
        path, query = f"/api/tools/{quote(name, safe='')}", given(conversationId=conversation_id)
        result: dict[str, Any] = self._connection.json("POST", path, json=input or {}, params=query, timeout=PATIENT)
        if not (action := result.get("action")):
            return result
        path = f"/api/actions/{action['id']}"
        while action["status"] != "awaiting_approval":
            action = self._connection.retrying(lambda: self._connection.json("GET", path))
            if action["status"] in ("done", "sent"):
                return dict(action.get("result") or {})
            if action["status"] not in ("queued", "running", "awaiting_approval"):
                error = action.get("error") or {"code": action["status"], "message": f"{name}: {action['status']}."}
                raise VitrineError(error["code"], error["message"])
            time.sleep(1)
        return {"action": action}

    def send_message(
        self,
        text: str,
        *,
        conversation_id: str | None = None,
        artifact_ids: Sequence[str] = (),
        project_id: str | None = None,
    ) -> Reply:
        """Waits for the reply. Without `conversation_id`, a new chat is begun, in the project if one is named."""
        if not conversation_id:
            conversation_id = self._connection.json("POST", "/api/conversations", json=given(projectId=project_id))[
                "id"
            ]
        path = f"/api/conversations/{quote(str(conversation_id), safe='')}/messages"
        reply = self._connection.json(
            "POST", path, json={"text": text, "artifactIds": [*artifact_ids]}, timeout=PATIENT
        )
        return cast(Reply, {**reply, "conversationId": conversation_id})

    def share(self, artifact_id: str, *, expires_at: datetime | None = None) -> Share:
        """Makes a public link. A time without a zone is local."""
        body = given(expiresAt=expires_at.astimezone().isoformat() if expires_at else None)
        return cast(Share, self._connection.json("POST", f"{_artifact_path(artifact_id)}/shares", json=body))


def _artifact_path(artifact_id: str) -> str:
    return f"/api/artifacts/{quote(artifact_id, safe='')}"
