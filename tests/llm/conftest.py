import asyncio

import pytest

from itemforge.bank.workspace import Workspace
from itemforge.llm import client as client_module
from itemforge.llm.budget import Limits
from itemforge.llm.client import Client
from itemforge.llm.journal import Journal
from itemforge.llm.server import find_server


@pytest.fixture(autouse=True)
def _no_waits(monkeypatch):
    monkeypatch.setattr(client_module, "FIRST_WAIT", 0)


@pytest.fixture
def ask(tmp_path):
    """Sends requests with a fresh client on one journal, and returns the replies and the client."""

    def send(url, *requests, options=None, **limits):
        replies = {}

        async def main():
            server = find_server(Workspace(tmp_path), "m", url, options=options)
            async with Client(server, Limits(**limits), Journal(tmp_path / "journal.jsonl")) as client:

                async def work(place):
                    replies[place] = await client.ask(requests[place])

                await client.each(range(len(requests)), work)
            return client

        client = asyncio.run(main())
        return [replies[place] for place in sorted(replies)], client

    return send
