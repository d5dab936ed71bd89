"""Resumable upload, by tus 1.0: https://tus.io/protocols/resumable-upload"""

import hashlib
import json
import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import httpx

from vitrine.connection import Connection
from vitrine.errors import VitrineError
from vitrine.shapes import Progress

REQUEST_BYTES = 64 * 2**20
READ_BYTES = 2**20
TUS = {"Tus-Resumable": "1.0.0"}


class Upload:
    def __init__(self, connection: Connection, file: Path, labels: dict[str, str], progress: Progress | None) -> None:
        if not file.is_file():
            raise FileNotFoundError(f"{file} is not a file.")
        self.connection, self.file, self.labels, self.progress = connection, file, labels, progress
        self.version = version_of(file)
        self.size = self.version[0]
        self.offset = 0
        self.path = ""
        self.artifact_id = ""
        # The bookmark lets a later process go on with the same file.
        identity = json.dumps([connection.url, connection.api_key, str(file.resolve()), self.version, labels])
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self.bookmark = caches / "vitrine" / "uploads" / hashlib.sha256(identity.encode()).hexdigest()

    def run(self) -> str:
        """Gives the artifact's id."""
        if not self.resume():
            self.create()
        self.connection.retrying(self.send_rest, lambda: self.offset)
        with suppress(OSError):
            self.bookmark.unlink()
        if self.progress:
            self.progress(self.size, self.size)
        return self.artifact_id

    def resume(self) -> bool:
        try:
            self.path = self.bookmark.read_text()
            self.note(self.connection.send("HEAD", self.path, headers=TUS))
        except (OSError, VitrineError):
            return False
        return True

    def create(self) -> None:
        metadata = ",".join(f"{key} {b64encode(value.encode()).decode()}" for key, value in self.labels.items())
        headers = {**TUS, "Upload-Length": str(self.size), "Upload-Metadata": metadata}
        response = self.connection.send("POST", "/api/uploads", headers=headers)
        # The location names the public address, which need not be the one that reaches Vitrine from here.
        self.path = f"/api/uploads/{response.headers.get('Location', '').rpartition('/')[2]}"
        self.note(response)
        # A cluster's home folder may be read-only; the upload then resumes only within this process.
        with suppress(OSError):
            self.bookmark.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.bookmark.write_text(self.path)

    def send_rest(self) -> None:
        self.note(self.connection.send("HEAD", self.path, headers=TUS))
        while not self.artifact_id:
            length = min(REQUEST_BYTES, self.size - self.offset)
            headers = {
                **TUS,
                "Content-Type": "application/offset+octet-stream",
                "Content-Length": str(length),
                "Upload-Offset": str(self.offset),
            }
            self.note(self.connection.send("PATCH", self.path, headers=headers, content=self.read(length)))

    def read(self, length: int) -> Iterator[bytes]:
        with self.file.open("rb") as source:
            source.seek(self.offset)
            for done in range(0, length, READ_BYTES):
                chunk = source.read(min(READ_BYTES, length - done))
                if version_of(self.file) != self.version:
                    message = f"{self.file} changed during its upload. Send it again when it is complete."
                    raise VitrineError("file_changed", message)
                yield chunk
                if self.progress:
                    self.progress(self.offset + done + len(chunk), self.size)

    def note(self, response: httpx.Response) -> None:
        self.offset = int(response.headers.get("Upload-Offset", 0))
        self.artifact_id = response.headers.get("Artifact-Id", "")


def version_of(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns
