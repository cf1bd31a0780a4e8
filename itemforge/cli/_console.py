"""Where tables are printed."""

from rich.console import Console

_PIPE_WIDTH = 200


class PlainConsole(Console):
    """Prints text as it is, and does not squeeze a table that goes to a file or a pipe."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, highlight=False, emoji=False)
        if not self.is_terminal:
            self.width = _PIPE_WIDTH

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # so that it ends as every other command does
