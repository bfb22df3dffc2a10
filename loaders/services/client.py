"""Calls to a web service: paced, retried, and explained in one line when they fail."""

import threading
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

import requests
import tenacity

from kg.errors import LitbridgeError

T = TypeVar("T")

ATTEMPTS = 5
FIRST_WAIT = 1.0
MOST_BYTES = 200_000_000
_LONGEST_WAIT = 120
_TIMEOUTS = (10, 120)  # To connect, and for each piece of the reply.
_QUOTED_CHARACTERS = 300


class Count(NamedTuple):
    """How many records a search finds, and what the service did not understand of it."""

    found: int
    warnings: tuple[str, ...] = ()


class Hiccup(Exception):
    """A failure that may pass. `wait` is how many seconds the service asks for."""

    def __init__(self, cause: str, wait: int = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Pace:
    """Keeps this process's requests to one service apart."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last = float("-inf")

    def wait(self, seconds: float) -> None:
        with self._lock:
            time.sleep(max(0, self._last + seconds - time.monotonic()))
            self._last = time.monotonic()


class Client:
    """No message shows the `secret`, which some replies quote."""

    def __init__(self, name: str, url: str, pace: Callable[[], None], secret: str = "") -> None:
        self._name = name
        self._url = url.rstrip("/")
        self._pace = pace
        self._secret = secret
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "litbridge"

    def close(self) -> None:
        self._session.close()

    def call(
        self, method: str, path: str, fields: Mapping[str, str | int], parse: Callable[[bytes], T]
    ) -> T:
        """The parsed reply. `parse` raises `Hiccup` for a failure that came with status 200."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Hiccup),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_back_off,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._reply(method, path, fields)))
        except Hiccup as error:
            raise LitbridgeError(
                f"{self._name} failed {ATTEMPTS} times: {self._quoted(str(error))}. "
                "Try the same command later; it goes on where this one stopped."
            ) from None

    def _reply(self, method: str, path: str, fields: Mapping[str, str | int]) -> bytes:
        self._pace()
        try:
            with self._session.request(
                method,
                f"{self._url}/{path}",
                params=fields if method == "GET" else None,
                data=fields if method == "POST" else None,
                timeout=_TIMEOUTS,
                allow_redirects=False,  # A redirect could take the secret to another host.
                stream=True,
            ) as reply:
                content = self._content(reply)
        except ValueError:
            raise LitbridgeError(f"{self._url!r} is no address for {self._name}.") from None
        except requests.exceptions.SSLError:
            raise LitbridgeError(
                f"There is no secure connection to {self._url}. Behind a proxy with its own "
                "certificate, name that file in REQUESTS_CA_BUNDLE."
            ) from None
        except requests.RequestException:
            raise Hiccup(f"no answer came from {self._url}; check the network") from None
        if reply.status_code == 200:
            return content
        is_page = "html" in reply.headers.get("Content-Type", "")
        said = reply.reason if is_page or not content else content.decode(errors="replace")
        cause = f"HTTP {reply.status_code} {said}"
        if reply.status_code == 429 or reply.status_code >= 500:
            wait = reply.headers.get("Retry-After", "")
            raise Hiccup(cause, int(wait) if wait.isdecimal() else 0)
        raise LitbridgeError(f"{self._name} refused the request: {self._quoted(cause)}.")

    def _content(self, reply: requests.Response) -> bytes:
        content = bytearray()
        for piece in reply.iter_content(1 << 16):
            content += piece
            if len(content) > MOST_BYTES:
                raise LitbridgeError(f"{self._name} sent a reply of over {MOST_BYTES:,} bytes.")
        return bytes(content)

    def _quoted(self, message: str) -> str:
        if self._secret:
            message = message.replace(self._secret, "(hidden)")
        return " ".join(message.split())[:_QUOTED_CHARACTERS].rstrip(".")


def _back_off(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = min(error.wait, _LONGEST_WAIT) if isinstance(error, Hiccup) else 0
    return max(asked, tenacity.wait_exponential(FIRST_WAIT)(state))
