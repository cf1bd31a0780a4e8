"""Sizes past which input is refused. Each is far above real use, and bounds time and memory on odd files."""

MAX_LINE_BYTES = 1_000_000
MAX_QUESTION_CHARS = 20_000
MAX_REPLY_CHARS = 500_000
MAX_REPEATS = 1_000
MAX_MODEL_SEED = 2**53
MAX_NESTING = 32
MAX_DIGITS = 100
MAX_TOML_BYTES = 5_000_000
MAX_ENCODING_SAMPLE_BYTES = 64_000_000  # how much of a text file shows its encoding
MAX_UNPACKED_BYTES = 500_000_000  # a .gz or Parquet file
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_DOCUMENT_BYTES = 500_000_000  # one JSON document, which is held in memory whole
MAX_IRT_CELLS = 6_000_000  # respondents by traps in one 2PL fit, which takes about 25 bytes for each
MAX_FORMULA_CHARS = 4_000
MAX_FORMULA_DEPTH = 100  # operations applied one to the result of another
MAX_FORMULA_NAMES = 40
MAX_FORMULA_EVENTS = 8
MAX_FORMULA_CLASSES = 12
MAX_FORMULA_TERMS = 10_000  # in one sum or product
MAX_FORMULA_DIGITS = 4_000  # in any number that is worked out
MAX_FORMULA_SECONDS = 3  # of the processor's time
