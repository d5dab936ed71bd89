import httpx


class VitrineError(Exception):
    """`code` is one of the API's error codes, or `unreachable`. `status` is the HTTP status, if there was an answer."""

    def __init__(self, code: str, message: str, status: int | None = None) -> None:
        super().__init__(code, message, status)
        self.code = code
        self.message = message
        self.status = status

    def __str__(self) -> str:
        return self.message

    @property
    def is_outage(self) -> bool:
        """Whether Vitrine is away, as in a restart. A proxy answers for it then, without one of our codes."""
        from_proxy = self.code == "unexpected_answer" and self.status in (502, 503, 504)
        return from_proxy or self.code in ("unreachable", "unavailable", "storage_unavailable")


def refusal(response: httpx.Response) -> VitrineError:
    """The error for a response that has been read."""
    try:
        error = response.json()["error"]
        return VitrineError(error["code"], error["message"], response.status_code)
    except (ValueError, KeyError, TypeError):
        origin = f"{response.url.scheme}://{response.url.netloc.decode()}"
        message = f"{origin} answered {response.status_code}, but not as Vitrine does. Check the address."
        return VitrineError("unexpected_answer", message, response.status_code)
