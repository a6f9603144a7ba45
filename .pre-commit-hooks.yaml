- id: rhachet-hooks
  name: rhachet-hooks
  description: Syncs coding agents' hook configs with the roles that declare them, and stages the fix.
  # the committed bundle needs only node, so the framework has nothing to install
  language: script
  entry: dist/cli.js pre-commit
  pass_filenames: false
  always_run: true
  # a hook that passes is otherwise silent about what it staged
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
