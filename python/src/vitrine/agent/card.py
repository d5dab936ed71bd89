from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Skill:
    """Something that the agent can do. Models read the description, so name the `params` in it."""

    name: str
    description: str = ""
    examples: Sequence[str] = ()
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class Card:
    name: str
    description: str
    version: str
    skills: Sequence[Skill | Mapping[str, Any]]

    def to_json(self, url: str) -> dict[str, Any]:
        """One card for both protocol versions: each ignores the other's fields."""
        skills = [asdict(skill) if isinstance(skill, Skill) else skill for skill in self.skills]
        return {
            "name": self.name,
            "description": self.description,
            "version": self.version,
            "url": url,
            "protocolVersion": "0.3.0",
            "preferredTransport": "JSONRPC",
            "supportedInterfaces": [
                {"url": url, "protocolBinding": "JSONRPC", "protocolVersion": version} for version in ("1.0", "0.3")
            ],
            "capabilities": {"streaming": True},
            "defaultInputModes": ["*/*"],
            "defaultOutputModes": ["*/*"],
            "skills": [_completed(skill) for skill in skills],
        }


def _completed(skill: Mapping[str, Any]) -> dict[str, Any]:
    """The protocol wants an id, a description and a tag, and the SDK warns where one is empty."""
    name = skill["name"]
    return {"id": name, "description": name, "tags": [name], **{key: value for key, value in skill.items() if value}}
