import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import settings

from itemforge.cli import cli

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# A shell starts background jobs with Ctrl-C ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_real_server(monkeypatch):
    """A developer's own key or address must never reach a test."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "AZURE_OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `itemforge ARGS` in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, status=0, input=None):
        result = CliRunner().invoke(cli, [str(arg) for arg in args], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
