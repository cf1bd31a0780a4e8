"""A model's name as others may read it. A local server names its model by the path of its weights."""

import re
from collections import Counter
from collections.abc import Iterable

_PATH = re.compile(r"^(?:[/~.]|[A-Za-z]:/)|\\|/.*/|\.(?:gguf|ggml|bin|safetensors|pth?|onnx|llamafile)$", re.IGNORECASE)


def public_model_name(name: str) -> str:
    """`name` without the folders of a path. A hub's `owner/model` is no path."""
    return re.split(r"[/\\]", name.rstrip("/\\"))[-1] if _PATH.search(name) else name


def public_model_names(names: Iterable[str]) -> dict[str, str]:
    """The public name of each. Different models that would share one are numbered."""
    public = {name: public_model_name(name) for name in names}
    sharing, seen = Counter(public.values()), Counter[str]()
    for name, short in public.items():
        if sharing[short] > 1:
            seen[short] += 1
            public[name] = f"{short} ({seen[short]})"
    return public
