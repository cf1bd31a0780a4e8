"""Author and validate test sets of reasoning traps. A key is proved, or itemforge says that it is not.

The names in `__all__` are the public interface, with those of `itemforge.family`. The subpackages are internal, and
change without notice.
"""

from typing import TYPE_CHECKING, Any

__all__ = [
    "Answer",
    "Finding",
    "Item",
    "ItemforgeError",
    "Origin",
    "Report",
    "Results",
    "Scored",
    "Solution",
    "Status",
    "Table",
    "analyse",
    "export",
    "generate",
    "import_items",
    "load",
    "report",
    "run",
    "save",
    "score",
    "solve",
    "status",
    "validate",
]

if TYPE_CHECKING:
    from itemforge._api import (
        Answer,
        Finding,
        Item,
        ItemforgeError,
        Origin,
        Report,
        Results,
        Scored,
        Solution,
        Status,
        Table,
        analyse,
        export,
        generate,
        import_items,
        load,
        report,
        run,
        save,
        score,
        solve,
        status,
        validate,
    )
else:

    def __getattr__(name: str) -> Any:
        # Imported on first use, so that the command line starts quickly.
        if name not in __all__:
            raise AttributeError(f"module 'itemforge' has no attribute {name!r}")
        from itemforge import _api

        return getattr(_api, name)

    def __dir__() -> list[str]:
        return list(__all__)
