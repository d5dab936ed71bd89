import hashlib
import os
import re
import uuid
from pathlib import Path
from typing import BinaryIO

from vitrine.connection import Connection
from vitrine.errors import VitrineError
from vitrine.shapes import Artifact, Progress

MAX_NAME_BYTES = 240


def place_in(folder: Path, file_name: str) -> Path:
    """A free path in the folder. A name is another's label, so it neither leaves the folder nor replaces a file."""
    label = Path(re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", file_name).strip(". ") or "file")
    suffix = label.suffix[:20]
    stem = label.stem.encode()[: MAX_NAME_BYTES - len(suffix.encode())].decode(errors="ignore")
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem} ({number}){suffix}"
    return path


class Download:
    """Goes on from where a broken connection left it. The target appears only when it is whole."""

    def __init__(self, connection: Connection, artifact: Artifact, progress: Progress | None) -> None:
        self.connection, self.artifact, self.progress = connection, artifact, progress
        self.digest = hashlib.sha256()
        self.etag = ""

    def save(self, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".vitrine-{uuid.uuid4().hex}.part")
        try:
            with partial.open("wb") as file:
                self.connection.retrying(lambda: self.receive_rest(file), file.tell)
            if self.artifact["body"] == "bytes" and self.artifact["sha256"] != self.digest.hexdigest():
                raise VitrineError("corrupt", f"{self.artifact['fileName']} arrived with a wrong SHA-256. Try again.")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def receive_rest(self, file: BinaryIO) -> None:
        headers = {"Accept": "*/*", "Accept-Encoding": "identity"}
        if file.tell() and self.etag:
            headers |= {"Range": f"bytes={file.tell()}-", "If-Range": self.etag}
        with self.connection.stream("GET", f"/api/artifacts/{self.artifact['id']}", headers=headers) as response:
            if response.status_code != 206:
                file.seek(0)
                file.truncate()
                self.digest = hashlib.sha256()
            self.etag = response.headers.get("ETag", "")
            size = file.tell() + int(response.headers.get("Content-Length", self.artifact["sizeBytes"]))
            for chunk in response.iter_bytes():
                file.write(chunk)
                self.digest.update(chunk)
                if self.progress:
                    self.progress(file.tell(), size)
