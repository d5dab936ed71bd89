from dataclasses import dataclass, field
from typing import Any

from a2a.server.agent_execution import RequestContext
from google.protobuf.json_format import MessageToDict

from vitrine.agent.artifact_reference import ArtifactReference


@dataclass(frozen=True)
class Credential:
    base_url: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Call:
    """What the caller sent. An answer to a question keeps the parameters and files of the messages before it."""

    message: str
    history: list[str]
    """The earlier messages of this task, when this one answers a question."""
    params: dict[str, Any]
    artifact_ids: list[str]
    """The artifacts that the caller named."""
    artifacts: list[ArtifactReference]
    """The conversation's catalog, oldest first."""
    links: dict[str, str] = field(repr=False)
    credential: Credential | None = field(repr=False)


def read_call(context: RequestContext) -> Call:
    latest = MessageToDict(context.message) if context.message else {}
    stored = map(MessageToDict, context.current_task.history if context.current_task else [])
    earlier = [one for one in stored if one.get("role") == "ROLE_USER" and one["messageId"] != latest.get("messageId")]

    params: dict[str, Any] = {}
    links: dict[str, str] = {}
    for part in (part for message in [*earlier, latest] for part in message.get("parts", [])):
        if isinstance(part.get("data"), dict):
            params |= _with_integers(part["data"])
        if "url" in part and (linked_id := part.get("metadata", {}).get("artifact_id")):
            links[str(linked_id)] = part["url"]

    entries = params.setdefault("artifacts", [])
    if not isinstance(entries, list) or not all(isinstance(one, dict) and "artifact_id" in one for one in entries):
        raise ValueError("`artifacts` must be a list of catalog entries.")
    named = list(dict.fromkeys(filter(None, [params.get("artifact_id"), *links])))
    params["artifact_id"] = named[0] if named else None
    return Call(
        message=_words_of(latest),
        history=[_words_of(message) for message in earlier],
        params=params,
        artifact_ids=named,
        artifacts=[ArtifactReference.from_dict(entry) for entry in entries],
        links=links,
        credential=_credential_in(latest.get("metadata", {}).get("vitrine")),
    )


def _with_integers(value: Any) -> Any:
    """The SDK holds every JSON number as a float, and `range(params["steps"])` must work."""
    if isinstance(value, dict):
        return {key: _with_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_integers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53 else value


def _words_of(message: dict[str, Any]) -> str:
    return "\n".join(part["text"] for part in message.get("parts", []) if "text" in part)


def _credential_in(value: object) -> Credential | None:
    match value:
        case {"baseUrl": str(base_url), "token": str(token)}:
            return Credential(base_url, token)
    return None
