import pytest

from fuzz.sample import lay_out, sample


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The current folder holds one file of every kind."""
    lay_out(sample(), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path
