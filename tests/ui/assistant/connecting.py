"""The SDK's client, connected to `rulewright mcp` over real pipes, for tests that are not async."""

import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

COMMAND = str(Path(sys.executable).with_name("rulewright"))


class Assistant:
    def __init__(self, portal, client):
        self.wait, self.client = portal.call, client

    def result(self, tool, **arguments):
        return self.wait(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refused(self, tool, **arguments):
        """The first error or mistake."""
        result = self.result(tool, **arguments)
        assert result.is_error and "Traceback" not in result.content[0].text
        found = result.structured_content
        return (found.get("errors") or found["mistakes"])[0]


@contextmanager
def connected(*arguments, command=COMMAND):
    server = StdioServerParameters(command=command, args=["mcp", *map(str, arguments)], env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Assistant(portal, client)
