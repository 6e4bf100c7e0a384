- id: dotrig-doctor
  name: dotrig doctor
  description: Check the project's Claude Code and Codex configuration
  language: node
  entry: dotrig doctor --project
  args: [--strict]
  pass_filenames: false
  # Deleting or moving any file can break a hook or an import.
  always_run: true
