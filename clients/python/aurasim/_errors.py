from collections.abc import Mapping

from ._values import plain


class Error(Exception):
    """A call failed. The message names the call and the reason, and `code` is such as "REJECTED" or "LIMIT"."""

    def __init__(self, message: str, code: str = "INVALID") -> None:
        super().__init__(message)
        self.code = code


class Disconnected(Error, ConnectionError):
    """The server cannot be reached, or has closed the connection."""

    def __init__(self, message: str, code: str = "UNAVAILABLE") -> None:
        super().__init__(message, code)


def describe_call(name: str, fields: Mapping[str, object]) -> str:
    """Such as "move(unit=7, x=100, y=0)"."""
    given = ", ".join(f"{key}={plain(value)!r}" for key, value in fields.items() if value is not None)
    return f"{name}({given if len(given) <= 200 else given[:200] + '...'})"
