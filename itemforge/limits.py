"""Sizes past which input is refused. Each is far above real use, and bounds time and memory on odd files."""

MAX_LINE_BYTES = 1_000_000
MAX_QUESTION_CHARS = 20_000
MAX_REPLY_CHARS = 500_000
MAX_NESTING = 32
MAX_DIGITS = 100
MAX_TOML_BYTES = 5_000_000
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_DOCUMENT_BYTES = 500_000_000  # one JSON document, which is held in memory whole
