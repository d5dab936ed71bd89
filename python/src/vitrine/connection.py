import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx

from vitrine.errors import VitrineError, refusal

CONNECT_SECONDS = 15
MAX_PAUSE_SECONDS = 10

Result = TypeVar("Result")


class Connection:
    """Requests under one API key. Every failure is a `VitrineError`."""

    def __init__(self, url: str, api_key: str, retry_seconds: float) -> None:
        self.url = url.rstrip("/")
        self.api_key = api_key
        self.retry_seconds = retry_seconds
        self.http = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {api_key}", "Accept": "application/json"},
            timeout=httpx.Timeout(300, connect=CONNECT_SECONDS),
        )

    @contextmanager
    def stream(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        try:
            with self.http.stream(method, path, **options) as response:
                if not response.is_success:
                    response.read()
                    raise refusal(response)
                yield response
        except httpx.TransportError as cause:
            raise VitrineError("unreachable", f"Vitrine could not be reached at {self.url}: {cause}") from cause

    def send(self, method: str, path: str, **options: Any) -> httpx.Response:
        with self.stream(method, path, **options) as response:
            response.read()
            return response

    def json(self, method: str, path: str, **options: Any) -> Any:
        response = self.send(method, path, **options)
        try:
            return response.json()
        except ValueError as cause:
            raise refusal(response) from cause

    def retrying(self, step: Callable[[], Result], position: Callable[[], int] = lambda: 0) -> Result:
        """Repeats a step through an outage. The patience starts again whenever `position` has moved on."""
        furthest, failures, deadline = -1, 0, 0.0
        while True:
            try:
                return step()
            except VitrineError as error:
                if position() > furthest:
                    furthest, failures, deadline = position(), 0, time.monotonic() + self.retry_seconds
                # A conflict is the server still holding the request that was cut off.
                if not (error.is_outage or error.status in (409, 423, 429)) or time.monotonic() >= deadline:
                    raise
            time.sleep(min(0.25 * 2**failures, MAX_PAUSE_SECONDS))
            failures += 1


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
