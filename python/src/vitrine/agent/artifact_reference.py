from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any


@dataclass
class ArtifactReference:
    """An entry of a conversation's catalog. `uri` is `artifact:{id}` for bytes that Vitrine stores."""

    artifact_id: str
    conversation_id: str | None = None
    name: str | None = None
    description: str | None = None
    uri: str | None = None
    mime_type: str | None = None
    json_type: str | None = None
    json_body: Any = None
    text_body: str | None = None
    size_bytes: int | None = None
    producer_agent_id: str | None = None
    created_at: str | None = None
    tags: list[str] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, entry: Mapping[str, Any]) -> "ArtifactReference":
        """Fields that it does not know are left out."""
        return cls(**{known.name: entry[known.name] for known in fields(cls) if entry.get(known.name) is not None})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
