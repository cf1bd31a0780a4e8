"""Settings are only inspected here: nothing is sent."""

import inspect
from typing import get_args

import pytest

from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.llm.server import DEFAULT_MODEL, MissingKey, find_server


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def test_flags_outrank_the_settings_file_which_outranks_the_environment(workspace, monkeypatch):
    def found(*flags):
        server = find_server(workspace, *flags, needs_key=False)
        return server.model, server.address

    assert found() == (DEFAULT_MODEL, "https://api.openai.com/v1")
    monkeypatch.setenv("OPENAI_MODEL", "a")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1/")
    assert found() == ("a", "http://127.0.0.1:1/v1")
    (workspace.root / "itemforge.toml").write_text('[model]\nname = "b"\nbase_url = "http://127.0.0.1:2/v1"')
    assert found() == ("b", "http://127.0.0.1:2/v1")
    assert found("c", "http://me:secret@127.0.0.1:3/v1/chat/completions") == ("c", "http://127.0.0.1:3/v1")


def test_only_hosted_services_need_a_key(workspace, monkeypatch):
    with pytest.raises(MissingKey, match="export OPENAI_API_KEY"):
        find_server(workspace)
    with pytest.raises(MissingKey, match="export AZURE_OPENAI_API_KEY"):
        find_server(workspace, "m", "https://example.openai.azure.com")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "for-azure-alone")
    assert find_server(workspace, "m", "http://127.0.0.1:8080/v1").key == ""


@pytest.mark.parametrize("url", ["localhost:8080", "ftp://127.0.0.1", "http://", "http://127.0.0.1:x", "http://[::1"])
def test_a_bad_address_is_explained(workspace, url):
    with pytest.raises(ItemforgeError, match="Write it like"):
        find_server(workspace, "m", url)


def test_the_sdk_lists_the_default_model_without_a_shutdown_date():
    from openai.types.shared import chat_model

    assert DEFAULT_MODEL in get_args(chat_model.ChatModel)
    assert f'"{DEFAULT_MODEL}"' not in inspect.getsource(chat_model).partition("Deprecated values")[2]
