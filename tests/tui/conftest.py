import pytest

from itemforge.tui import stray_keys


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    """The driver types a word all at once, so the app need not wait long for its next letter."""
    monkeypatch.setattr(stray_keys, "_WITHIN_A_WORD", 0.03)
