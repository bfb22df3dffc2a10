"""Where the server is, and sessions with it whose failures are told in one line."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kg.errors import LitbridgeError

if TYPE_CHECKING:
    import neo4j

# The two properties that `sync` adds for its own use: whose a node is, and what was last written.
WORKSPACE = "_litbridge_workspace"
DIGEST = "_litbridge_digest"

# The driver logs the errors that it raises, and with no handler Python would print them too.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Neo4jSettings:
    """Safe to print: the URI holds no password, and the repr leaves it out."""

    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        if "@" in self.uri:
            raise LitbridgeError(
                "A Neo4j URI cannot hold a login: use NEO4J_USERNAME and NEO4J_PASSWORD."
            )

    @classmethod
    def resolve(cls, uri: str | None) -> "Neo4jSettings | None":
        """The settings for this URI or else NEO4J_URI, or None if there is neither."""
        if not (uri := uri or os.environ.get("NEO4J_URI")):
            return None
        return cls(
            uri,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD") or None,
            os.environ.get("NEO4J_DATABASE") or None,
        )


@contextmanager
def connect(settings: Neo4jSettings, *, writes: bool) -> Iterator["neo4j.Session"]:
    """A session. Any transaction that is left open in it is rolled back."""
    # The driver is slow to import, and most commands only ask whether there are settings.
    import neo4j
    from neo4j import exceptions

    server = f"Neo4j at {settings.uri}"
    try:
        driver = neo4j.GraphDatabase.driver(
            settings.uri,
            auth=(settings.username, settings.password) if settings.password else None,
            connection_timeout=10,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        with _ctrl_c_prevailing(), driver:
            driver.verify_connectivity()
            session = driver.session(
                database=settings.database,
                default_access_mode=neo4j.WRITE_ACCESS if writes else neo4j.READ_ACCESS,
            )
            # Not a `with`. Ctrl-C can leave the driver in mid-message, where it cannot roll back,
            # so then the connection is just dropped, and the server rolls back.
            try:
                with _ctrl_c_prevailing():
                    yield session
            except Exception:
                session.close()
                raise
            session.close()
    except exceptions.AuthError:
        raise LitbridgeError(
            f"{server} refused the login of {settings.username!r}: "
            "check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired):
        raise LitbridgeError(
            f"Cannot reach {server}: check that it is running, then repeat the command."
        ) from None
    except exceptions.Neo4jError as error:
        first_line = (error.message or str(error)).strip().splitlines()[0]
        raise LitbridgeError(f"Neo4j: {first_line}") from None
    except (exceptions.DriverError, ValueError, OverflowError) as error:
        raise LitbridgeError(f"Cannot use {server}: {' '.join(str(error).split())}") from None


@contextmanager
def _ctrl_c_prevailing() -> Iterator[None]:
    """The driver's clean-up can fail after Ctrl-C, and raise its own error in place of that."""
    try:
        yield
    except Exception as error:
        earlier: BaseException | None = error
        while earlier := earlier and earlier.__context__:
            if isinstance(earlier, KeyboardInterrupt):
                raise KeyboardInterrupt from None
        raise
