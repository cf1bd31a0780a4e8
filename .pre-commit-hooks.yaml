- id: itemforge-validate
  name: itemforge validate
  description: Check every item in items/ when an item, a story or the settings change.
  language: python
  # The whole bank and not the changed files, because sets and repeats reach across files.
  entry: itemforge validate
  args: [items]
  pass_filenames: false
  files: ^(items/.*\.jsonl|stories/.*\.toml|itemforge\.toml)$
