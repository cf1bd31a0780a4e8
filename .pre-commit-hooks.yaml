- id: itemforge-validate
  name: itemforge validate
  description: Check every item in items/.
  language: python
  # The whole bank and not the changed files, because sets and repeats reach across files.
  entry: itemforge validate
  args: [items]
  pass_filenames: false
  # pre-commit does not count a deleted file as changed, and deleting a story or a trap breaks a bank too.
  always_run: true
