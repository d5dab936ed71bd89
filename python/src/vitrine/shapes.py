"""What the API answers with. These are plain dicts, spelt as in the API; the main keys are listed."""

from collections.abc import Callable
from typing import Any, TypedDict

Progress = Callable[[int, int], object]
"""Called with the bytes done and the bytes in all."""


class Artifact(TypedDict):
    id: str
    fileName: str
    contentType: str
    sizeBytes: int
    url: str
    publicUrl: str
    sha256: str | None
    kind: str
    body: str
    description: str | None
    tags: list[str]
    metadata: dict[str, Any]
    producerAgentId: str | None
    conversationId: str | None
    projectId: str | None
    seriesId: str
    version: int
    derivedFrom: list[str]
    pinned: bool
    expiresAt: str | None
    createdAt: str


class Project(TypedDict):
    id: str
    name: str


class Reply(TypedDict):
    id: str
    conversationId: str
    status: str
    text: str
    artifacts: list[Artifact]


class Share(TypedDict):
    id: str
    url: str
    downloadUrl: str
    expiresAt: str | None
