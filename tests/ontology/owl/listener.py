"""A listener of the test's own on loopback, to show that no request is made."""

import select
import socket
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def never_called() -> Iterator[str]:
    """Gives a URL, and fails if anything has connected to it by the end."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/thing"
        assert not select.select([server], [], [], 0)[0], "something connected"
