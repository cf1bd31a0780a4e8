"""What a person has typed and not yet confirmed, kept so that closing the program does not lose it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from itemforge.errors import ItemforgeError
from itemforge.files.locks import locked
from itemforge.files.writing import atomic_write


class UnsavedText:
    """Texts by name, in a hidden file beside `log`. The file is no record: nothing in it is merged or counted."""

    def __init__(self, log: Path) -> None:
        self._file = log.with_name(f".{log.stem}.unsaved")
        self._texts = self._read()
        self._changed: dict[str, str] = {}

    def __bool__(self) -> bool:
        return any(self._texts.values())

    def get(self, name: str, default: str = "") -> str:
        return self._texts.get(name) or default

    def update(self, texts: Mapping[str, str]) -> None:
        """An empty text removes its name."""
        changed = {name: text for name, text in texts.items() if text != self.get(name)}
        self._texts |= changed
        self._changed |= changed

    def drop(self, prefix: str) -> None:
        self.update({name: "" for name in self._texts if name.startswith(prefix)})

    def write(self) -> bool:
        """Write what has changed, beside what other windows wrote. False where the disk refuses."""
        with suppress(ItemforgeError, OSError):
            if self._changed:
                with locked(self._file):
                    if texts := {name: text for name, text in (self._read() | self._changed).items() if text}:
                        with atomic_write(self._file, force=True) as stream:
                            stream.write(msgspec.json.encode(texts))
                    else:
                        self._file.unlink(missing_ok=True)
                self._changed = {}
        return not self._changed

    def _read(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])
        except (OSError, ValueError, msgspec.DecodeError):
            return {}
