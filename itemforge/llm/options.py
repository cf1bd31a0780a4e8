"""What a user chooses about a model and how hard to press it. Every command imports this, so it stays light."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from itemforge.bank.workspace import Workspace
    from itemforge.llm.budget import Limits
    from itemforge.llm.server import Server


class ModelOptions(NamedTuple):
    model: str | None = None
    base_url: str | None = None
    concurrency: int = 8
    max_requests: int | None = None
    max_tokens: int | None = None
    timeout: float | None = None
    reasoning_effort: str | None = None
    request_options: Mapping[str, Any] = {}

    def server(self, workspace: "Workspace", *, needs_key: bool = True) -> "Server":
        from itemforge.llm.server import find_server

        effort = {"reasoning_effort": self.reasoning_effort} if self.reasoning_effort else {}
        options = {**self.request_options, **effort}
        return find_server(workspace, self.model, self.base_url, needs_key=needs_key, options=options)

    def limits(self) -> "Limits":
        from itemforge.llm.budget import Limits

        return Limits(self.concurrency, self.max_requests, self.max_tokens, self.timeout)
